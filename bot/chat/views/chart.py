"""A bar chart of what matters, drawn to be read on a phone."""

import io
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from PIL import Image, ImageDraw, ImageFont

from bot.chat.views.words import label
from bot.events import Attachment
from engine.service.records import Weight

WIDTH, MARGIN, ROW, HEAD, FOOT = 800, 32, 70, 88, 64
MOST_BARS = 10
INK, FAINT, BAR, RANGE = "#1c2733", "#66727f", "#3b8ede", "#cfe3f7"


def weights_chart(heading: str, legend: str, weights: Sequence[Weight]) -> Attachment:
    """Slow enough to belong on a thread."""
    weights = sorted(weights, key=lambda weight: -weight.share)[:MOST_BARS]
    image = Image.new("RGB", (WIDTH, HEAD + ROW * len(weights) + FOOT), "white")
    draw = ImageDraw.Draw(image)
    draw.text((MARGIN, 26), heading, INK, _font(34))
    scale = (WIDTH - 2 * MARGIN) / max(max(weight.high, weight.share, 0.01) for weight in weights)
    for index, weight in enumerate(weights):
        top = HEAD + index * ROW
        draw.text((MARGIN, top), label(weight.column, 36), INK, _font(26))
        draw.text((WIDTH - MARGIN, top), f"{weight.share:.0%}", FAINT, _font(26), anchor="ra")
        low, share, high = (MARGIN + scale * x for x in (weight.low, weight.share, weight.high))
        draw.rectangle((low, top + 33, high, top + 61), RANGE)
        draw.rectangle((MARGIN, top + 40, share, top + 54), BAR)
    bottom = image.height - FOOT + 18
    draw.rectangle((MARGIN, bottom, MARGIN + 40, bottom + 26), RANGE)
    draw.text((MARGIN + 52, bottom), legend, FAINT, _font(22))
    out = io.BytesIO()
    image.save(out, "PNG", compress_level=1)
    return Attachment("chart.png", out.getvalue())


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(str(files(__package__) / "fonts" / "DejaVuSans.ttf"), size)
