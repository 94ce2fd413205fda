"""Catalogs, learning and storage. Knows nothing of Telegram."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from engine.catalog.model import Catalog, Item
    from engine.learning.answers import Answer, Question
    from engine.learning.learner import Learner
    from engine.learning.prior import Prior
    from engine.learning.stree import STree

__all__ = ["Answer", "Catalog", "Item", "Learner", "Prior", "Question", "STree"]

# Imported on first use, so that `rather --help` does not wait for numpy.
_HOMES = {
    "Answer": "learning.answers",
    "Catalog": "catalog.model",
    "Item": "catalog.model",
    "Learner": "learning.learner",
    "Prior": "learning.prior",
    "Question": "learning.answers",
    "STree": "learning.stree",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'engine' has no attribute {name!r}")
    return getattr(import_module(f"engine.{_HOMES[name]}"), name)
