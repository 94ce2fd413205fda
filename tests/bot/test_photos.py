import asyncio
from io import BytesIO

import pytest
from PIL import Image

from bot.photos import album, collage
from bot.photos.album import Photos
from simulation.standin.rules import check_photo
from simulation.standin.site import photo


def encoded(image, format, **options):
    buffer = BytesIO()
    image.save(buffer, format, **options)
    return buffer.getvalue()


def tile(content):
    return Image.open(BytesIO(collage.shrink(content)))


@pytest.mark.parametrize(
    ("mode", "format"),
    [("CMYK", "JPEG"), ("L", "JPEG"), ("P", "GIF"), ("RGB", "WEBP"), ("1", "PNG"), ("LA", "PNG")],
)
def test_common_kinds_of_photo_are_read(mode, format):
    image = tile(encoded(Image.new(mode, (40, 20)), format))
    assert (image.mode, image.size) == ("RGB", (collage.SIDE, collage.SIDE // 2))


def test_transparency_is_white_and_a_turned_photo_stands_up():
    assert tile(encoded(Image.new("RGBA", (9, 9)), "PNG")).getpixel((5, 5)) == (255, 255, 255)
    exif = Image.Exif()
    exif[0x0112] = 6
    assert tile(encoded(Image.new("RGB", (40, 20)), "JPEG", exif=exif)).width == collage.SIDE // 2


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("side", [6_000, 10_000, 14_000])
def test_a_small_file_that_unpacks_large_is_refused(side):
    assert collage.shrink(encoded(Image.new("1", (side, side)), "PNG")) is None


@pytest.mark.parametrize(
    "content", [b"", b"<svg/>", photo("red")[:700], photo("red", format="TIFF")], ids=range(4)
)
def test_what_is_no_whole_web_photo_is_refused(content):
    assert collage.shrink(content) is None


@pytest.mark.parametrize("size", [(1, 1), (5000, 10), (10, 5000)])
def test_any_shape_makes_a_picture_that_telegram_takes(size):
    shrunk = collage.shrink(photo("red", size))
    check_photo(collage.compose([shrunk]))
    check_photo(collage.compose([None, shrunk]))


def test_only_a_pair_is_marked():
    white = collage.shrink(photo("white"))
    pair, single = (Image.open(BytesIO(collage.compose([white] * n))).convert("L") for n in (2, 1))
    a, b = (pair.crop((x, 0, x + 128, 128)) for x in (0, collage.SIDE + collage.GAP))
    assert max(a.getextrema()[0], b.getextrema()[0]) < 60
    assert a.tobytes() != b.tobytes()
    assert single.getextrema()[0] > 240


async def test_each_url_is_fetched_once_and_the_cache_is_bounded(site, monkeypatch):
    monkeypatch.setattr(album, "CACHE_BYTES", 3 * len(collage.shrink(photo("red"))))
    cache = Photos(["127.0.0.1"])
    urls = [site.put(f"/{number}", photo("red")) for number in range(6)]
    dead = site.put("/dead", 500)
    for url in urls:
        await asyncio.gather(cache.picture([url, dead]), cache.picture([url]))
    assert len(site.requests) == 7
    assert cache.at_hand(urls) == (None, None, None, *urls[3:])


async def test_a_private_photo_is_not_fetched(site):
    picture = await Photos([]).picture([site.put("/red", photo("red"))])
    assert picture == collage.compose([None])
    assert not site.requests
