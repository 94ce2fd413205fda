"""A channel that keeps posting and selling cars, and a subscriber who wants to hear of each."""

import random
import re
from collections import Counter

from engine.catalog.model import Catalog
from simulation.standin import Channel, Telegram

NAME, SUBSCRIBER = "lot", 800
MAKES = ("Toyota Yaris", "Honda Jazz", "Mazda Demio", "Kia Ceed", "Ford Focus", "Seat Leon")
_POST = re.compile(r"t\.me/car_lot/(\d+)")


class CarLot:
    def __init__(self, telegram: Telegram, seed: int) -> None:
        self._operator, self._subscriber = telegram.person(1), telegram.person(SUBSCRIBER)
        self._channel, self._dice = Channel(telegram), random.Random(seed)
        self.on_sale: dict[int, tuple[str, int]] = {}  # Each post's text and price.

    async def open(self) -> None:
        self._channel.add_bot(self._operator)
        self._operator.send(f"/load {NAME} @car_lot link-only")
        post = await self._operator.wait_for("No need to scroll", 60)
        await self._subscriber.say(f"/start {post.button('Find mine').url.partition('=')[2]}")
        await self._subscriber.say("/alerts all")

    def trade(self) -> None:
        """Posts a car or, now and then, marks one as sold."""
        dice = self._dice
        if len(self.on_sale) > 5 and dice.random() < 0.3:
            post = dice.choice(list(self.on_sale))
            self._channel.edit(post, f"SOLD\n{self.on_sale.pop(post)[0]}")
            return
        price, mileage = dice.randrange(6000, 14_000, 50), 30_000 + 137 * len(self._channel.posts)
        text = (
            f"🚗 {dice.choice(MAKES)}\nYear: {dice.randint(2012, 2022)}\nMileage: {mileage} km\n"
            f"Price: ${price:,}\n☎️ +1 202 555 0101"
        )
        self.on_sale[self._channel.post(text)] = text, price

    def mistakes(self, catalog: Catalog) -> dict[str, int]:
        listed = {(_posts_in(x.link or "")[0], catalog.price_of(x)) for x in catalog.items}
        offered = {(post, float(price)) for post, (_, price) in self.on_sale.items()}
        return {
            "posts unlike their channel's": len(listed ^ offered),
            "posts never announced": len(self.on_sale.keys() - self._announced().keys()),
        }

    def alerts_repeated(self) -> int:
        """One that was on its way at a kill, or whose answer was lost, is sent again."""
        return self._announced().total() - len(self._announced())

    def _announced(self) -> Counter[int]:
        return Counter(post for x in self._subscriber.messages for post in _posts_in(x.html))


def _posts_in(text: str) -> list[int]:
    return list(map(int, _POST.findall(text)))
