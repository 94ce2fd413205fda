"""Turns photos into the one JPEG that a card carries."""

from collections.abc import Sequence
from functools import cache
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont, ImageOps

SIDE = 636  # Two of them and the gap make the 1280 pixels that Telegram keeps.
GAP = 8
MIN_HEIGHT = 420
MAX_PIXELS = 25_000_000  # As decoded; a JPEG is decoded at down to an eighth of its size.
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF")


def shrink(content: bytes) -> bytes | None:
    """An upright JPEG that fits a tile, or None for what is no photo or unpacks too large."""
    try:
        with Image.open(BytesIO(content), formats=_FORMATS) as source:
            source.draft("RGB", (SIDE, SIDE))
            if source.width * source.height > MAX_PIXELS:
                return None
            source.thumbnail((2 * SIDE, 2 * SIDE))
            photo = ImageOps.exif_transpose(source).convert("RGBA")
        photo = ImageOps.contain(photo, (SIDE, SIDE))
    except Exception:  # Each of Pillow's decoders fails in its own way.
        return None
    tile = Image.new("RGB", photo.size, "white")
    tile.paste(photo, mask=photo)
    return _jpeg(tile)


def compose(tiles: Sequence[bytes | None]) -> bytes:
    """Side by side, with a placeholder for each None. Two are marked A and B."""
    photos = [Image.open(BytesIO(tile)) if tile else _placeholder() for tile in tiles]
    height = max(MIN_HEIGHT, *(photo.height for photo in photos))
    picture = Image.new("RGB", (len(photos) * (SIDE + GAP) - GAP, height), "white")
    for place, photo in enumerate(photos):
        left = place * (SIDE + GAP)
        picture.paste(photo, (left + (SIDE - photo.width) // 2, (height - photo.height) // 2))
        if len(photos) == 2:
            badge = _badge("AB"[place])
            picture.paste(badge, (left + 16, 16), badge)
    return _jpeg(picture)


@cache
def _badge(letter: str) -> Image.Image:
    badge = Image.new("RGBA", (192, 192), (255, 255, 255, 0))
    draw = ImageDraw.Draw(badge)
    draw.ellipse((0, 0, 191, 191), fill="#1f2933", outline="white", width=8)
    font = ImageFont.load_default(120)
    draw.text((96, 96), letter, fill="white", font=font, anchor="mm", stroke_width=3)
    return badge.reduce(2)  # Drawn large, since Pillow does not smooth a circle's edge.


@cache
def _placeholder() -> Image.Image:
    """Hills and a sun, which need no translating."""
    tile = Image.new("RGB", (2 * SIDE, 2 * MIN_HEIGHT), "#eceff3")
    draw = ImageDraw.Draw(tile)
    x, y, ink = SIDE, MIN_HEIGHT, "#c3cad4"
    hills = [(-180, 120), (-60, -50), (20, 60), (80, 0), (180, 120)]
    draw.polygon([(x + right, y + down) for right, down in hills], fill=ink)
    draw.ellipse((x + 60, y - 130, x + 140, y - 50), fill=ink)
    return tile.reduce(2)


def _jpeg(image: Image.Image) -> bytes:
    buffer = BytesIO()
    image.save(buffer, "JPEG", quality=85)
    return buffer.getvalue()
