"""Where a group's members put one item."""

from typing import NamedTuple


class Standing(NamedTuple):
    places: list[tuple[int, str]]  # With the members' names, keenest first.
    unknown: list[str]  # The members who have answered too little to have a place.
    among: int
    average: float | None  # On a short list.

    @property
    def is_agreed(self) -> bool:
        """Everyone has a place for it, and even the least keen has it near the top."""
        return not self.unknown and self.places[-1][0] <= min(10, (self.among + 2) // 3)
