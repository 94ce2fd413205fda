import asyncio
from io import BytesIO

import pytest
from aiohttp import web
from PIL import Image

from bot.delivery import outbox
from bot.events import Outcome, Reply
from bot.photos import album
from simulation.standin import until
from simulation.standin.site import photo
from tests.support.toy import card


def colours(message):
    """Which of red and blue each half shows; None for a placeholder."""
    picture = Image.open(BytesIO(message.photo))
    pixels = [picture.getpixel((picture.width * x // 4, picture.height // 2)) for x in (1, 3)]
    return ["red" if r > b + 99 else "blue" if b > r + 99 else None for r, _, b in pixels]


def deal(toy, *pairs):
    """Each event gets the next card."""
    cards = (card(number, photos=pair) for number, pair in enumerate(pairs))

    async def script(event):
        return Outcome(replies=[Reply(event.chat, next(cards), replaces=event.origin)])

    toy.script = script


def held(site, colour):
    gate = asyncio.Event()

    async def answer(request):
        await gate.wait()
        return web.Response(body=photo(colour))

    return site.put(f"/slow-{colour}", answer), gate


@pytest.fixture
def red(site):
    return site.put("/red", photo("red"))


@pytest.fixture
def blue(site):
    return site.put("/blue", photo("blue"))


@pytest.fixture
def long_grace(monkeypatch):
    monkeypatch.setattr(album, "GRACE_SECONDS", 20)


async def test_pictures_swap_in_place_and_are_uploaded_once(
    telegram, toy, ann, site, red, blue, long_grace
):
    deal(toy, (red, blue), (blue, red), (red, blue))
    cards = [await ann.say("/start"), await ann.tap("Next"), await ann.tap("Next")]
    assert [colours(each) for each in cards] == [["red", "blue"], ["blue", "red"], ["red", "blue"]]
    assert len(ann.messages) == 1
    assert len(site.requests) == len(telegram.files) == 2


async def test_dead_and_missing_photos_become_placeholders(toy, ann, site, red, long_grace):
    deal(toy, (site.put("/gone", 404), red), (None, site.put("/page", "<html>")))
    assert colours(await ann.say("/start")) == [None, "red"]
    assert colours(await ann.tap("Next")) == [None, None]


async def test_slow_photos_join_the_card_as_they_come(toy, ann, site, monkeypatch):
    monkeypatch.setattr(outbox, "PARTNER_SECONDS", 0.02)
    (red, red_gate), (blue, blue_gate) = held(site, "red"), held(site, "blue")
    deal(toy, (red, blue))
    first = await ann.say("/start")
    assert colours(first) == [None, None]
    blue_gate.set()
    await ann.wait_for(lambda message: colours(message) == [None, "blue"])
    red_gate.set()
    full = await ann.wait_for(lambda message: colours(message) == ["red", "blue"])
    assert (full.id, full.html, full.buttons) == (first.id, first.html, first.buttons)


@pytest.mark.parametrize("next_photos", [(None, None), ()])
async def test_a_late_photo_never_brings_an_old_card_back(toy, toy_bot, ann, site, next_photos):
    slow, gate = held(site, "red")
    deal(toy, (slow, None), next_photos, (slow, None))
    ann.chat.too_old.add((await ann.say("/start")).id)
    await ann.tap("Next")
    await toy_bot.idle()
    before = ann.messages
    gate.set()
    await ann.say("/start")
    await until(lambda: colours(ann.last) == ["red", None])
    await toy_bot.idle()
    assert ann.messages[:-1] == before


async def test_a_file_id_that_telegram_forgot_is_uploaded_again(
    telegram, toy, ann, red, long_grace
):
    deal(toy, (red, red), (red, red))
    await ann.say("/start")
    telegram.files.clear()
    assert colours(await ann.tap("Next")) == ["red", "red"]


@pytest.mark.parametrize(
    "refusal",
    [
        "failed to get HTTP URL content",
        "wrong type of the web page content",
        "wrong file identifier/HTTP URL specified",
        "not enough rights to send photos to the chat",
    ],
)
async def test_a_refused_photo_leaves_the_card(telegram, toy, ann, red, refusal):
    deal(toy, (red, red))
    telegram.fail("sendPhoto", 400, refusal)
    message = await ann.say("/start")
    assert (message.text, message.labels, message.photo) == ("Card 0", ["Next"], None)
