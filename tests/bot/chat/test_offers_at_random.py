"""Two sites that sell the same beds in several variants, refreshed at random."""

import random
import re
from dataclasses import dataclass, field
from itertools import product

import pytest

from simulation.standin.people import until
from tests.support.market import is_card, load

SIZES, COLOURS = ("Single", "Double", "King"), ("Red", "Green")
NAMES = [
    "Alder",
    "Birch",
    "Cedar",
    "Elm",
    "Fir",
    "Hazel",
    "Larch",
    "Maple",
    "Oak",
    "Pine",
    "Rowan",
    "Teak",
    "Walnut",
    "Yew",
    "Ash",
    "Lime",
]
ENTRY = re.compile(
    r'(?s)(?:\d\. |\n)<b><a href="([^"]+)">(\w+) bed</a></b>\n'
    r"(?:from )?\$([\d,]+)(.*?)(?:\n\n|$)"
)


@dataclass
class Offer:
    site: str
    bed: str
    size: str
    colour: str
    price: int
    is_sold_out: bool = False
    is_missing: bool = False
    history: set = field(default_factory=set)

    @property
    def link(self):
        return f"https://{self.site}.test/{self.bed}/{self.size}/{self.colour}"

    @property
    def is_on_offer(self):
        return not (self.is_sold_out or self.is_missing)


@dataclass
class Shopper:
    person: object
    size: str | None
    colour: str | None
    budget: int
    hidden: set = field(default_factory=set)
    saved: set = field(default_factory=set)
    drops: set = field(default_factory=set)

    def wants(self, offer):
        return self.size in (None, offer.size) and self.colour in (None, offer.colour)

    def prices(self, offers):
        """By bed, the lowest among the offers in their size and colour."""
        found = {}
        for offer in filter(self.wants, offers):
            found[offer.bed] = min(found.get(offer.bed, offer.price), offer.price)
        return found

    def affordable(self, offers):
        prices = self.prices(x for x in offers if x.is_on_offer)
        return {k: x for k, x in prices.items() if x <= self.budget and k not in self.hidden}


class Market:
    def __init__(self, rng):
        self.rng, self.offers, self.ids = rng, [], {}
        self.unlisted = list(NAMES)
        for _ in range(12):
            self.add("ab" if rng.random() < 0.7 else rng.choice("ab"))

    def add(self, sites):
        bed = self.unlisted.pop(0)
        for site in sites:
            self.ids[site, bed] = self.rng.randrange(10**6, 10**7)
            for size, colour in self.rng.sample(list(product(SIZES, COLOURS)), 4):
                price = 200 + 150 * SIZES.index(size) + self.rng.randrange(200)
                self.offers.append(Offer(site, bed, size, colour, price, history={price}))

    def rows(self, site):
        return [
            {
                "product_id": self.ids[site, x.bed],
                "title": f"{x.bed} bed",
                "size": x.size,
                "colour": x.colour,
                "price": f"${x.price}",
                "availability": "sold out" if x.is_sold_out else "in stock",
                "height (cm)": 30 + 3 * NAMES.index(x.bed),
                "slats": 10 + NAMES.index(x.bed) * 7 % 16,
                "url": x.link,
                "photo": f"https://maker.test/{x.bed}.jpg",
            }
            for x in self.offers
            if x.site == site and not x.is_missing
        ]

    def change(self, site):
        """Returns the offers that are new or back in stock."""
        rng, own = self.rng, [x for x in self.offers if x.site == site]
        listed, fresh = [x for x in own if x.is_on_offer], []
        bed = rng.choice(own).bed
        match rng.choice(["price", "price", "sell", "restock", "flap", "flap", "relist", "new"]):
            case "price":
                for offer in rng.sample(listed, 5):
                    offer.price = round(offer.price * rng.choice([0.7, 0.85, 0.85, 1.2]))
                    offer.history.add(offer.price)
            case "sell":
                for offer in rng.sample(listed, 3) + [x for x in listed if x.bed == bed]:
                    offer.is_sold_out = True
            case "restock":
                fresh = [x for x in own if x.is_sold_out and not x.is_missing]
                for offer in fresh:
                    offer.is_sold_out = False
            case "flap":
                were_missing = any(x.is_missing for x in own)
                beds, one = {x.bed for x in rng.sample(own, 3)}, rng.choice(own)
                for offer in own:
                    offer.is_missing = not were_missing and (offer.bed in beds or offer is one)
            case "relist":
                self.ids[site, bed] += 1
            case "new" if self.unlisted:
                self.add(site)
                fresh = self.offers[-4:]
        return fresh


def entries(messages):
    found = (entry for message in messages for entry in ENTRY.findall(message.html))
    return [(bed, int(price.replace(",", "")), link, rest) for link, bed, price, rest in found]


async def whole_top(person):
    pages = [await person.say("/top")]
    found = entries(pages)
    while any("More" in x for x in pages[-1].labels):
        pages.append(await person.tap("More"))
        found += entries(pages[-1:])
    return found


def check_shown(shopper, market, shown):
    prices = shopper.affordable(market.offers)
    for bed, price, link, _ in shown:
        (offer,) = [x for x in market.offers if x.link == link]
        assert offer.is_on_offer and shopper.wants(offer)
        assert offer.price == price == prices[bed]


@pytest.mark.parametrize("seed", range(4))
async def test_every_price_and_alert_is_that_of_an_offer_within_the_limits(bot, telegram, seed):
    rng = random.Random(seed)
    market, shoppers = Market(rng), []
    for site in "ab":
        await load(bot, market.rows(site), "beds", source=site)
    for number, (size, colour) in enumerate([(1, 1), (1, 0), (0, 0)]):
        wanted = size and rng.choice(SIZES), colour and rng.choice(COLOURS)
        shopper = Shopper(telegram.person(500 + number), *(x or None for x in wanted), 1)
        person, shopper.budget = shopper.person, rng.choice([520, 2000])
        for _ in range(8):
            assert is_card(await person.say("/next"))
            await person.tap("A")
        for name, value in (("size", shopper.size), ("colour", shopper.colour)):
            if value:
                await person.say(f"{name}: {value}")
        await person.say(f"price up to {shopper.budget}")
        await person.say("/alerts on")
        await person.tap("Top 30")
        for marked, label in ((shopper.hidden, "Not for me"), (shopper.saved, "Save")):
            if top := entries([await person.say("/top")]):
                marked.add(top[0][0])
                await person.tap(label)
        shoppers.append(shopper)

    for _ in range(20):
        site, were = rng.choice("ab"), [Offer(**vars(x)) for x in market.offers]
        lowest = [
            x.prices(Offer(**vars(y) | {"price": min(y.history)}) for y in were) for x in shoppers
        ]
        were = [Offer(**vars(x) | {"history": set(x.history)}) for x in were]
        fresh, counts = market.change(site), [len(x.person.messages) for x in shoppers]
        loaded = await load(bot, market.rows(site), "beds", source=site, accept=True)
        assert loaded.size == len({x.bed for x in market.offers if x.is_on_offer})
        await until(lambda: not bot.query("SELECT 1 FROM pending_alerts"))
        await bot.idle()
        cut = [now for was, now in zip(were, market.offers, strict=False) if now.price < was.price]

        for shopper, count, low in zip(shoppers, counts, lowest, strict=True):
            told, now = entries(shopper.person.messages[count:]), shopper.affordable(market.offers)
            before = shopper.prices(x for x in were if x.is_on_offer)
            check_shown(shopper, market, told)
            # Only an offer that was cut or came into stock is news, and only if it is their best.
            causes = shopper.prices([*cut, *fresh])
            allowed = {k for k, x in now.items() if causes.get(k) == x < before.get(k, 1e9)}
            needed = {k for k in allowed if now[k] <= 0.97 * low.get(k, 1e9)}
            needed |= {
                k
                for k in allowed & shopper.prices(fresh).keys()
                if now[k] <= 0.97 * before.get(k, 1e9)
            }
            assert needed <= {bed for bed, *_ in told} <= allowed
            assert len(told) == len({bed for bed, *_ in told})
            for bed, price, _, rest in told:
                if drop := re.search(r"<s>\$([\d,]+)</s>", rest):
                    known = (x.history for x in market.offers if x.bed == bed and shopper.wants(x))
                    assert price < int(drop[1].replace(",", "")) in set().union(*known)
                    assert (bed, price) not in shopper.drops
                    shopper.drops.add((bed, price))

        shopper = rng.choice(shoppers)
        top = await whole_top(shopper.person)
        check_shown(shopper, market, top)
        assert sorted(bed for bed, *_ in top) == sorted(shopper.affordable(market.offers))
        saved = await shopper.person.say("/saved")
        assert set(re.findall(r"(\w+) bed", saved.text)) == shopper.saved
        is_listed = any(x.is_on_offer and x.bed in shopper.saved for x in market.offers)
        assert ("No longer listed" in saved.text) == bool(shopper.saved and not is_listed)
