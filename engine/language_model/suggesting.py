"""From what someone says of their life to wishes on a catalog's columns and words."""

import asyncio
from dataclasses import replace
from typing import NamedTuple

import msgspec
import numpy as np

from engine.catalog import limits, own_columns
from engine.catalog.limits import Mask
from engine.catalog.model import Catalog, Column, Role
from engine.catalog.wishes import Wish, Wishes, WishKind, suits, wish_on
from engine.catalog.word_index import stems_of, word_index
from engine.errors import ModelError
from engine.language_model import briefing
from engine.language_model.client import FLAG, TEXT, LanguageModel, Prompt, list_of, one_of, record
from engine.language_model.contacts import fit_to_show, has_contact
from engine.language_model.explaining import ANSWER_LENGTH

MOST_SUGGESTIONS = 6
MOST_WORDS = 24  # In a group.
_WANTS = {
    "at_least": WishKind.WITHIN,
    "at_most": WishKind.WITHIN,
    **{kind: WishKind(kind) for kind in ("more", "less", "like", "dislike")},
}
_INSTRUCTIONS = """\
You help a buyer search a catalog. They describe their life, a purpose or the thing that they \
want. Use what you know of the world to say what that means for these items. Suggest only what \
follows from the message, at most {most} things in all, the most important first. If nothing \
follows, leave the lists empty.
- need: their purpose in at most 8 words of {language}, like "For studies and light games".
- wishes: on the catalog's columns. For a number use at_least or at_most with `number` in the \
column's unit, or else more or less. For a category or tags use like or dislike, with `levels` \
spelled as in the catalog. For yes/no use like or dislike. For the price, only less.
- groups: for what no column says. Each has up to {words} alternative words or short phrases that \
titles or descriptions would contain, in the catalog's language, such as the models that are \
pickup trucks. An item matches if it has any one of them. `name` says what they are in 1 to 4 \
words of {language}. Set `avoid` if such items are unwanted.
- essential: true only if an item that fails this is of no use to them.
- not_literal: those of the searched words that would find wrong items, because they are about \
the buyer's life or about something unwanted.
- judge: true if wishes and groups cannot tell which items fit, so that each must be read.
- answer: empty, unless they only ask what something means. Then two sentences of {language}.
{distrust}"""


class Suggestions(NamedTuple):
    need: str
    wishes: Wishes
    not_literal: tuple[str, ...]  # Words of the person's search that should leave it.
    needs_judging: bool  # Columns alone do not express the need.
    answer: str


class _Wish(msgspec.Struct):
    column: str
    want: str
    number: float | None = None
    levels: list[str] = []
    essential: bool = False


class _Group(msgspec.Struct):
    name: str
    words: list[str]
    avoid: bool = False
    essential: bool = False


class _SuggestionsReply(msgspec.Struct):
    need: str
    wishes: list[_Wish]
    groups: list[_Group]
    not_literal: list[str] = []
    judge: bool = False
    answer: str = ""


async def suggest(
    model: LanguageModel,
    catalog: Catalog,
    allowed: Mask,
    message: str,
    searched: tuple[str, ...],
    language: str,
) -> Suggestions:
    """Raises ModelError."""
    columns = briefing.by_handle(catalog.attributes)
    wish = record(
        column=one_of(*columns),
        want=one_of(*_WANTS),
        number={"type": ["number", "null"]},
        levels=list_of(TEXT),
        essential=FLAG,
    )
    schema = record(
        need=TEXT,
        wishes=list_of(wish),
        groups=list_of(record(name=TEXT, words=list_of(TEXT), avoid=FLAG, essential=FLAG)),
        not_literal=list_of(TEXT),
        judge=FLAG,
        answer=TEXT,
    )
    instructions = _INSTRUCTIONS.format(
        most=MOST_SUGGESTIONS,
        words=MOST_WORDS,
        language=briefing.LANGUAGES[language],
        distrust=briefing.DISTRUST,
    )
    # The message comes last, so that a server can reuse its work on the rest.
    material = f"{briefing.digest(catalog, allowed)}\n\n{message}"
    material += f"\nSearched words: {', '.join(searched)}" * bool(searched)
    reply = await model.ask(
        Prompt("suggestions", instructions, material, schema), _SuggestionsReply
    )

    need, proposed = fit_to_show(reply.need, 60).rstrip(".:"), reply.wishes[:MOST_SUGGESTIONS]
    on_columns = [x for each in proposed if (x := _on_column(catalog, columns, each))]
    if 2 * len(on_columns) < len(proposed):
        raise ModelError("The model's reply made no sense for this catalog.")
    on_columns = _with_ranges(on_columns)
    on_words = [await _on_words(catalog, allowed, x) for x in reply.groups[:MOST_SUGGESTIONS]]
    found = sorted([*on_columns, *filter(None, on_words)], key=lambda x: not x.is_essential)
    wishes = tuple(replace(x, need=need) for x in found[:MOST_SUGGESTIONS] if need)
    figurative = {stem for word in reply.not_literal[:MOST_WORDS] for stem in stems_of(word[:40])}
    figurative &= set(stems_of(message))  # An earlier message's words are not for it to judge.
    return Suggestions(
        need,
        wishes,
        tuple(word for word in searched if figurative.issuperset(stems_of(word))),
        bool(need and (reply.judge or reply.groups or searched)),
        fit_to_show(reply.answer, ANSWER_LENGTH),
    )


def _on_column(catalog: Catalog, columns: dict[str, Column], said: _Wish) -> Wish | None:
    """None if the catalog has no such column, level or amount. A budget is for people to name."""
    column, kind = columns.get(said.column), _WANTS.get(said.want)
    if not (column and kind) or (column.is_price and kind is not WishKind.LESS):
        return None
    wish = replace(wish_on(column, kind), is_essential=said.essential)
    if kind is WishKind.WITHIN:
        if column.role is not Role.NUMBER or said.number is None:
            return None
        amounts = limits.amounts(catalog, column)
        if not ((amounts >= said.number).any() and (amounts <= said.number).any()):
            return None
        is_low = said.want == "at_least"
        return replace(wish, low=said.number) if is_low else replace(wish, high=said.number)
    if column.role is Role.YES_NO:
        is_no = {level.casefold() for level in said.levels} in ({"no"}, {"false"})
        wish = replace(wish, levels=(not is_no,))
    elif kind in (WishKind.LIKE, WishKind.DISLIKE) and column.role not in limits.RANGE_ROLES:
        named = {level.casefold() for level in said.levels}
        known = (x for x in limits.levels(catalog, column) if str(x).casefold() in named)
        if not (levels := tuple(x for x in known if not has_contact(x))[:MOST_WORDS]):
            return None
        wish = replace(wish, levels=levels)
    return wish if suits(wish, column) else None


def _with_ranges(found: list[Wish]) -> list[Wish]:
    """A least and a most for one column become one wish."""
    lows = {wish.column: wish.low for wish in found if wish.low is not None}
    highs = {wish.column: wish.high for wish in found if wish.high is not None}
    joined = (
        replace(x, low=lows.get(x.column), high=highs.get(x.column))
        if x.kind is WishKind.WITHIN
        else x
        for x in found
    )
    return list({(wish.column, wish.kind): wish for wish in joined}.values())


async def _on_words(catalog: Catalog, allowed: Mask, group: _Group) -> Wish | None:
    """A wish on those of the group's words that some allowed item has, the commonest first. None
    if all the allowed items have one, or none has."""
    index, label = word_index(catalog), fit_to_show(group.name, 40)
    words = (fit_to_show(word, 30) for word in group.words[:MOST_WORDS])
    found = {}
    for word in filter(None, words):
        found[word] = index.mentioning(word) & allowed
        await asyncio.sleep(0)  # In a large catalog, all of them together would hold up taps.
    kept = sorted((x for x in found if found[x].any()), key=lambda x: -int(found[x].sum()))
    if not kept or np.any([found[word] for word in kept], axis=0)[allowed].all():
        return None
    kind = WishKind.DISLIKE if group.avoid else WishKind.LIKE
    wish = wish_on(own_columns.has_any(label or kept[0], kept), kind)
    return replace(wish, levels=(True,), is_essential=group.essential)
