"""Amounts as they were typed, before it is known which column they are about."""

from typing import Literal, NamedTuple

# "plain" has no word such as "under". "choice" is "2 or 3".
Relation = Literal["plain", "low", "high", "range", "choice", "exact"]


class Amount(NamedTuple):
    readings: tuple[float, ...]  # Two for "15.000", with the person's own decimal mark first.
    scale: float = 1.0
    units: tuple[str, ...] = ()  # Two for "pounds".
    is_day: bool = False  # Then the reading is a `day_number`.

    @property
    def value(self) -> float:
        return self.readings[0] * self.scale

    @property
    def could_be_year(self) -> bool:
        return self.scale == 1 and self.value % 1 == 0 and 1800 <= self.value <= 2100


class Quantity(NamedTuple):
    amounts: tuple[Amount, ...]
    relation: Relation = "plain"
    strict: bool = False
    quality: str | None = None  # Of "newer than", which also says what it is about.
    period: str | None = None  # Of "80 a night".
    roughly: bool = False  # As in "up to about 20k".

    @property
    def units(self) -> tuple[str, ...]:
        return self.amounts[-1].units
