"""Answers a question about items from what their listings say, and from nothing else."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.catalog import limits, offers, own_columns
from engine.catalog.model import Column, Item, Role, Value
from engine.catalog.quoting import best_sentence
from engine.catalog.word_index import stems_of
from engine.language.heard import Ask
from engine.language.words.lexicon import lexicon_of
from engine.language.words.phrasebook import Sense, phrasebook
from engine.language.words.tokens import tokenize
from engine.learning.insights.pricing import Pricing, pricing
from engine.learning.insights.ranking import Ranking
from engine.service.chats.results import Results
from engine.service.chats.visit import Visit
from engine.service.records import Listing

MOST_FACTS = 6
TELLING_LENGTH = 9  # A word as long as "negotiable" is seldom filler.
_CONCEPTS = {
    "price": ("price",),
    "value": ("price",),
    "who": ("author", "director"),
    "place": ("address", "district", "city"),
    "distance": ("distance",),
}


class Stock(NamedTuple):
    options: str  # Such as "King / Oak".
    is_held: bool
    link: str | None


class ListingSays(NamedTuple):
    """What one listing has to say."""

    listing: Listing
    facts: list[tuple[Column, Value]]
    stock: list[Stock]
    sentence: str | None
    link: str | None
    pricing: Pricing | None
    rank: int | None  # If they asked why it is where it is. 0 if it is outside their limits.
    unsaid: list[str]  # Such as the warranty, where it gives only the battery that was named too.

    @property
    def is_empty(self) -> bool:
        return not any(self[1:-1]) and self.rank is None


class Term(NamedTuple):
    """A column that has a word, with its commonest levels or its least and greatest values."""

    column: Column
    values: list[Value]


def replies(visit: Visit, ask: Ask, items: Sequence[Item]) -> list[ListingSays]:
    results, asked = Results(visit), _columns_asked(visit, ask)
    return [_reply(results, ask, asked, listing) for listing in results.explained(items)]


def _reply(results: Results, ask: Ask, asked: list[Column], listing: Listing) -> ListingSays:
    visit, catalog, item = results.visit, results.visit.catalog, listing.item
    row = catalog.rows[item.id]
    values = {x.name: catalog.cells[x.name][row] for x in catalog.readable} | item.values
    own = [x.name for x in asked if own_columns.named(x.name) and x.name not in values]
    values |= own_columns.with_values(catalog, row, own).values
    facts = {x: values[x.name] for x in asked if values.get(x.name) not in (None, ())}
    words = [*ask.words, *(x.label for x in asked if x not in facts and x.name in ask.columns[:1])]
    stock, stock_facts = _stock(results, row, ask)
    facts |= stock_facts
    for level in ask.levels:
        column, value = visit.column(level.column), values.get(level.column)
        if column and value and column.role not in (Role.TAGS, Role.OPTIONS):
            facts[column] = value
    mentions = _mentions(visit, values, ask)
    facts, sentence = mentions | facts, None if mentions else best_sentence(catalog, row, words)
    is_why = bool(ask.topics & {"why", "value"}) and not sentence
    priced = pricing(visit.space, row) if is_why and catalog.price in asked else None
    return ListingSays(
        listing,
        list(facts.items())[:MOST_FACTS],
        stock,
        sentence,
        item.link if "link" in ask.topics else None,
        priced,
        _rank(results.ranking, row) if is_why and not priced else None,
        [] if mentions or sentence else [word for word in ask.words if _is_telling(word)],
    )


def _stock(results: Results, row: int, ask: Ask) -> tuple[list[Stock], dict[Column, Value]]:
    """Whether one offer has all the options that were asked about and the chat's other ones. Also
    the choice that there is of each, and that offer's price if it is another than was shown."""
    catalog, facts = results.visit.catalog, dict[Column, Value]()
    columns = {c.name: c for c in catalog.options if catalog.cells[c.name][row]}
    asked = [level for level in ask.levels if level.column in columns]
    if "stock" in ask.topics and not (ask.levels or ask.columns or ask.words):
        asked = [x for x in results.limits if x.column in columns and x.wanted]
    if not asked:
        return [], facts
    kept = tuple(x for x in results.limits if all(x.column != level.column for level in asked))
    open_ = limits.suiting(catalog, kept, offers.of_row(catalog, row))
    best = next(iter(limits.suiting(catalog, tuple(asked), open_)), None)
    names = []
    for level in asked:
        held = (x for x in level.wanted if best and x in best.options.get(level.column, ()))
        names.append(str(next(held, level.wanted[0])))
        in_stock = {value for offer in open_ for value in offer.options.get(level.column, ())}
        every = catalog.cells[level.column][row]
        facts[columns[level.column]] = tuple(value for value in every if value in in_stock)
    if not best:  # It may well be in stock in another of the chat's options.
        names += [str(x.wanted[0]) for x in kept if x.column in columns and x.wanted]
    if best and catalog.price and best.price != catalog.cells[catalog.price.name][row]:
        facts = {catalog.price: best.price} | facts
    return [Stock(" / ".join(names), bool(best), best.link if best else None)], facts


def needs_pin(visit: Visit, ask: Ask) -> bool:
    has_pin = any(own_columns.place_of(column.name) for column in visit.advisor.own)
    return "distance" in ask.topics and bool(visit.catalog.first(Role.COORDINATES)) and not has_pin


def terms(visit: Visit, ask: Ask) -> list[Term]:
    """There is no dictionary here, but the catalog shows how a word is used."""
    catalog, found = visit.catalog, []
    names = dict.fromkeys([*(level.column for level in ask.levels), *ask.columns])
    for column in (x for name in names for x in catalog.attributes if x.name == name):
        if column.role in limits.RANGE_ROLES:
            known = sorted(x for x in catalog.cells[column.name].distinct if x is not None)
            found.append(Term(column, [*known[:1], *known[-1:]]))
        else:
            found.append(
                Term(column, [x for x, _ in limits.levels(catalog, column).most_common(8)])
            )
    return found[:2]


def _columns_asked(visit: Visit, ask: Ask) -> list[Column]:
    catalog, lexicon = visit.catalog, lexicon_of(visit.catalog)
    concepts = [Sense("columns", x) for topic in ask.topics for x in _CONCEPTS.get(topic, ())]
    # "How much is the deposit?" is not about the price.
    is_other_sum = "price" in ask.topics and (ask.columns or ask.words)
    names = [*ask.columns, *(lexicon.named("", concepts) if not is_other_sum else ())]
    stems = {stem for word in ask.words for stem in stems_of(word)}
    found = [x for name in names if (x := own_columns.named(name) or lexicon.columns.get(name))]
    labelled = [x for x in catalog.readable if _is_fact(x) and stems & {*stems_of(x.label)}]
    found += sorted(labelled, key=lambda x: len({*stems_of(x.label)} ^ stems))[:1]
    if "who" in ask.topics and not (labelled or ask.columns):
        found += catalog.texts
    if "stock" in ask.topics and not (found or ask.levels):
        found += catalog.options
    if ask.topics & {"distance", "place"}:
        found += [x for x in visit.leading_columns() if own_columns.place_of(x.name)]
    if "place" in ask.topics:
        found += [column for column in catalog.facts if column.role is Role.COORDINATES]
    return list({column.name: column for column in found}.values())


def _is_fact(column: Column) -> bool:
    return column.role not in (Role.ID, Role.TITLE, Role.LINK, Role.PHOTO, Role.DESCRIPTION)


def _is_telling(word: str) -> bool:
    senses = phrasebook().concepts.get(" ".join(phrasebook().keys(tokenize(word))), ())
    return len(word) >= TELLING_LENGTH or any(sense.table == "columns" for sense in senses)


def _mentions(visit: Visit, values: dict[str, Value], ask: Ask) -> dict[Column, Value]:
    """The tags and levels that hold a word of the question."""
    stems = {stem for word in ask.words for stem in stems_of(word)}
    named = {name for level in ask.levels for name in level.wanted}
    found: dict[Column, Value] = {}
    for column in visit.catalog.worded:
        value, role = values[column.name], column.read_as or column.role
        tags = value if role is Role.TAGS else (value,) if role is Role.CATEGORY else None
        present = filter(None, tags or ())
        held = tuple(x for x in present if x in named or (stems and stems <= {*stems_of(x)}))
        if held:
            found[column] = held if role is Role.TAGS else value
    return found


def _rank(ranking: Ranking, row: int) -> int:
    return ranking.rank(row) if ranking.allowed[row] else 0
