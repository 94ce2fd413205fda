"""Reads a typed message: its parts and clauses, any command or question, and its statements."""

from dataclasses import replace

from engine.catalog import distances, own_columns
from engine.catalog.limits import Limit, Limits
from engine.catalog.model import Catalog, Column, Role
from engine.catalog.packing import decode_all
from engine.catalog.wishes import Wishes
from engine.catalog.word_index import word_index
from engine.language.amounts.quantities import with_quantities
from engine.language.heard import Ask, Details, Heard, Similar, Subject
from engine.language.requests import commands, questions
from engine.language.sentence.clauses import clauses_of, rejoined
from engine.language.sentence.grammar import statements_of
from engine.language.sentence.meaning import heard_in
from engine.language.sentence.moods import with_moods
from engine.language.sentence.sureness import weighed
from engine.language.words.lexicon import lexicon_of, speller_of
from engine.language.words.parts import Part, parts_of
from engine.language.words.phrasebook import phrasebook
from engine.language.words.scope import Scope
from engine.language.words.tokens import Token, tokenize

MOST_CHARACTERS = 4096
MOST_TOKENS = 100  # Other chats wait while a message is read, so the rest is returned unread.


def prepare(catalog: Catalog) -> tuple[object, ...]:
    """Builds and returns what the first message would otherwise wait for. It is safe on another
    thread."""
    decode_all(catalog)
    return lexicon_of(catalog), word_index(catalog), speller_of(catalog), distances.points(catalog)


def read_message(
    catalog: Catalog,
    text: str,
    language: str = "en",
    *,
    limits: Limits = (),
    wishes: Wishes = (),
    asked: Column | None = None,
    opens_items: bool = True,
) -> Heard:
    """`limits` and `wishes` are those in force, and `asked` is the column that was just offered.
    Without `opens_items`, an item's name is searched for like any other words.

    Every language is understood. `language` says only how to read an unclear "1,500".
    """
    tokens, rest = _opening(text)
    parts = parts_of(tokens, catalog)
    distance = _pin(catalog, tokens, limits, wishes)
    scope = Scope(catalog, lexicon_of(catalog), text, limits, wishes, asked, distance)
    heard = commands.whole_reply(scope, parts)
    if not heard and opens_items and (item := commands.named_item(scope, parts)):
        heard = Heard(request=item)
    heard = heard or _read(scope, parts, phrasebook().languages[language]["decimal_mark"])
    return heard._replace(
        limits=tuple(_on_pin(limit, limits) for limit in heard.limits),
        unread=(*heard.unread, *filter(None, [rest])),
        wants_alerts=any(x.any_of("watch") for x in parts) and not isinstance(heard.request, Ask),
    )


def _read(scope: Scope, parts: list[Part], mark: str) -> Heard:
    request, clauses = commands.command(scope, clauses_of(scope.with_names(parts)))
    if not request:
        request, clauses = questions.question(scope, clauses)
    is_aside = request is not None and not isinstance(request, Similar | Details)
    parts = with_quantities(rejoined(clauses, is_aside=is_aside), mark)
    statements = with_moods(scope, statements_of(scope, parts))
    heard = heard_in(scope, weighed(scope, parts, statements))
    moods = [x.moods & {"comparative", "not"} for x in statements if "unclear" not in x.moods]
    if heard.wishes and isinstance(request, Details) and request.subject.numbers:
        request = Similar(request.subject)  # "#2, but cheaper"
    if isinstance(request, Similar):
        return heard._replace(wishes=(), request=replace(request, changes=heard.wishes))
    if not request and heard.wishes and all(mood == {"comparative"} for mood in moods):
        return heard._replace(request=Similar(Subject(), heard.wishes))
    if not (request or heard.changes_wants or heard.doubts or heard.problems):
        return heard._replace(request=commands.loose_saying(parts))
    return heard._replace(request=request, unread=() if request else heard.unread)


def _opening(text: str) -> tuple[list[Token], str]:
    """The tokens to read, and the text left over. It cuts at a pause, so that no "not" is lost."""
    tokens = tokenize(text[:MOST_CHARACTERS], MOST_TOKENS + 1)
    if len(tokens) <= MOST_TOKENS and len(text) <= MOST_CHARACTERS:
        return tokens, ""
    while tokens and tokens.pop().word not in ",.;!?\n":
        pass
    return tokens, text[tokens[-1].end if tokens else 0 :].strip(",.;!?\n ")


def _pin(catalog: Catalog, tokens: list[Token], limits: Limits, wishes: Wishes) -> Column | None:
    places = [x.near or own_columns.place_of(x.column) for x in limits]
    places += [own_columns.place_of(wish.column) for wish in wishes]
    known = [place for place in (*places, *(token.point for token in tokens)) if place]
    return own_columns.distance_to(known[-1]) if known and catalog.first(Role.COORDINATES) else None


def _on_pin(limit: Limit, in_force: Limits) -> Limit:
    """If the limit is on the distance to a pin that has a radius already, it replaces that."""
    for old in in_force:
        if old.near and limit.high and own_columns.distance_to(old.near).name == limit.column:
            return replace(old, low=limit.low, high=limit.high)
    return limit
