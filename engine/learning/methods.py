"""The default method or a paper's, by name."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from engine.catalog.model import Catalog
from engine.errors import StrategyError

if TYPE_CHECKING:
    from engine.learning.papers import Strategy

DEFAULT = "default"

Method = Callable[[Catalog], "Strategy"]


def method_named(name: str) -> Method | None:
    """A paper's method, or None for the default."""
    if name == DEFAULT:
        return None
    from engine.learning.papers import STRATEGIES  # Slow to import.

    if name not in STRATEGIES:
        known = ", ".join([DEFAULT, *STRATEGIES])
        raise StrategyError(f"Unknown strategy {name!r}. Choose from: {known}.")
    return STRATEGIES[name]
