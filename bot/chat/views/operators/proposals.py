"""The corrections that a language model proposes for a new catalog."""

from collections.abc import Sequence

from markupsafe import Markup

from bot.chat.buttons import Act
from bot.chat.views.operators.sample import cautions, reading, sample_card
from bot.chat.views.operators.tuning import Panel
from bot.chat.views.text import cut, lines
from bot.chat.views.words import Words
from bot.events import Screen
from engine.catalog.model import Catalog
from engine.service.catalogs.requests import Fix
from engine.service.records import Entry


def sample(words: Words, catalog: Catalog) -> str:
    return lines(
        *sample_card(words, catalog),
        "",
        *reading(words, catalog),
        *cautions(words, catalog),
        most=2500,
    )


def offer(words: Words, entry: Entry, fixes: Sequence[Fix], corrected: str) -> Screen:
    """`corrected` is the `sample` of the catalog as the fixes would leave it."""
    changes = (f"• {cut(fix.column or '', 30)}: {_change(words, fix)}" for fix in fixes)
    text = lines(words("proposal", name=entry.name), *changes, "", Markup(corrected))
    yes = words.button("button-yes-proposal", Act.TAKE_PROPOSAL, entry.id)
    no = words.button("button-no-proposal", Act.TUNE, entry.id, Panel.SUMMARY)
    return Screen(text, [[yes], [no]])


def _change(words: Words, fix: Fix) -> str:
    if fix.setting in ("role", "direction"):
        return words.plain(f"{fix.setting}-{fix.value.replace('/', '-')}")
    return words.plain(f"proposal-{fix.setting}", value=fix.value)
