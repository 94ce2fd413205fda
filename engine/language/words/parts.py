"""Tokens as parts: the longest phrases that the phrasebook or the catalog knows."""

from dataclasses import dataclass, field

from engine.catalog.model import Catalog
from engine.catalog.stems import stem
from engine.catalog.word_index import word_index
from engine.language.words.lexicon import Fit, Lexicon, Match, lexicon_of, speller_of
from engine.language.words.phrasebook import CONCEPTS, Sense, phrasebook
from engine.language.words.tokens import Token, tokenize
from engine.notation import units
from engine.notation.quantity import Quantity

COMPARISONS = ("at-most", "at-least", "below", "above", "before", "after", "since")
MOST_GUESSES = 12  # So many typos are looked into in one message.
MOST_REWRITES = 12


@dataclass(eq=False, slots=True)
class Part:
    """A phrase with all that it may mean. Its neighbours decide which it does."""

    tokens: list[Token]
    senses: list[Sense] = field(default_factory=list)
    says: frozenset[str] = frozenset()  # Its meanings in the grammar.
    columns: dict[str, float] = field(default_factory=dict)
    matches: dict[str, Match] = field(default_factory=dict)
    quantity: Quantity | None = None
    follows: frozenset[str] = frozenset()  # What the part before it says, filler included.
    stance: str = ""  # Whether its clause is a request (""), "told" or "over".
    is_item_word: bool = False  # It has no meaning of its own, but some item's text has it.
    start: int = field(init=False)
    end: int = field(init=False)
    kind: str = field(init=False)  # The kind of its only token, or else "word".
    words: str = field(init=False)
    _meanings: dict[str, str] = field(init=False)  # The first in each of the phrasebook's tables.
    _hints: set[str] = field(init=False)

    def __post_init__(self) -> None:
        self.start, self.end = self.tokens[0].start, self.tokens[-1].end
        self.kind = self.tokens[0].kind if len(self.tokens) == 1 else "word"
        self.words = " ".join([token.word for token in self.tokens])
        self._meanings = dict(reversed(self.senses))
        self._hints = {meaning for table, meaning in self.senses if table == "hints"}

    def meaning(self, table: str) -> str | None:
        return self._meanings.get(table)

    def hints(self, *meanings: str) -> bool:
        return not self._hints.isdisjoint(meanings)

    def any_of(self, *meanings: str) -> bool:
        return not self.says.isdisjoint(meanings)

    @property
    def units(self) -> tuple[str, ...]:
        found = [sense.meaning for sense in self.senses if sense.table == "units"]
        return tuple(dict.fromkeys(filter(None, (units.symbol(self.words), *found))))

    @property
    def is_comparative(self) -> bool:
        return phrasebook().fits("comparative", self.tokens[-1].word)

    @property
    def is_bound(self) -> bool:
        """Whether it surely compares, as "under" does. A "from" may be only filler."""
        return self.any_of(*COMPARISONS) and not self.any_of("filler")

    @property
    def is_level(self) -> bool:
        return bool(self.matches) and any(x.fit > Fit.NAMED for x in self.matches.values())

    @property
    def is_unknown(self) -> bool:
        """Whether it is a word that means nothing to the rules. An item's text may have it."""
        known = self.says or self.columns or self.is_level or self.quantity
        return self.kind == "word" and not (known or self.meaning("qualities"))


NOTHING = Part([Token("sign", "", 0, 0)], says=frozenset({"stop"}))


def at(parts: list[Part], place: int) -> Part:
    """Past either end, a message reads as a full stop."""
    return parts[place] if 0 <= place < len(parts) else NOTHING


def parts_of(tokens: list[Token], catalog: Catalog) -> list[Part]:
    lexicon = lexicon_of(catalog)
    tokens, parts, place = list(tokens), list[Part](), 0
    guessed, longest = dict[int, bool](), len(tokens) + MOST_REWRITES
    while place < len(tokens):
        part, token = _longest(tokens, place, lexicon), tokens[place]
        if _takes_too_much(part, tokens, place, lexicon):
            part = _longest(tokens[: place + 1], place, lexicon)
        if (rewrite := part.meaning("rewrites")) and not part.is_level and len(tokens) < longest:
            new = [x._replace(start=part.start, end=part.end) for x in tokenize(rewrite)]
            tokens[place : place + len(part.tokens)] = new
            continue
        is_strange = part.kind == "word" and not (part.senses or part.columns or part.is_level)
        part.is_item_word = is_strange and word_index(catalog).knows(stem(part.words))
        may_be_typo = is_strange and not (part.matches or part.units or part.is_item_word)
        if may_be_typo and token.start not in guessed and len(guessed) < MOST_GUESSES:
            guess = speller_of(catalog).guess(token.word)
            guessed[token.start] = not guess or guess.sure
            meant = token._replace(word=guess.word) if guess else token
            is_level = not token.is_capital and _longest([meant], 0, lexicon).is_level
            if guess and (guess.sure or is_level):
                tokens[place] = meant
                place -= len(parts.pop().tokens) if parts else 0  # It may end a phrase.
                continue
        if part.is_level and not guessed.get(token.start, True):
            part = Part(part.tokens, matches=_at_most(part.matches, Fit.LOOSE))
        parts.append(part)
        place += len(part.tokens)
    return parts


def _takes_too_much(part: Part, tokens: list[Token], place: int, lexicon: Lexicon) -> bool:
    """Whether a phrase took a word of the next, as "and under" does in "diesel and under 20k"."""
    end = place + len(part.tokens)
    if not part.any_of("or-more", "or-less", "onwards") or end in (place + 1, len(tokens)):
        return False
    first, after = _longest(tokens[: place + 1], place, lexicon), _longest(tokens, end, lexicon)
    leads_on = after.columns or after.units or after.kind == "number" or after.any_of("than", "to")
    return first.any_of("and") and bool(leads_on or after.meaning("qualities"))


def _longest(tokens: list[Token], start: int, lexicon: Lexicon) -> Part:
    book, best = phrasebook(), Part([tokens[start]])
    words, key, opened = "", "", 0
    for end in range(start, len(tokens)):
        token = tokens[end]
        inside = key in lexicon.openings
        glued = token.start == tokens[end - 1].end and token.word != "."
        if end > start and (inside or glued) and token.word in "/&+()-.":
            opened += (token.word == "(") - (token.word == ")")
            continue  # As in "w/o", "St. Louis" and "Work & Meetings".
        words = f"{words} {token.word}".lstrip(" ")
        key = f"{key} {book.keys([token])[0]}".lstrip(" ")
        senses = [*book.written.get(words, ()), *book.inflected.get(key, ())]
        senses += [Sense("nouns", key)] if key in lexicon.nouns else []
        concepts = [sense for sense in senses if sense.table in CONCEPTS]
        columns = lexicon.named(key, [x for x in concepts if x.table != "nouns"])
        matches = lexicon.matches(key, concepts)
        # "4k" is a screen only where there are such screens.
        is_amount = tokens[start].kind == "number" and senses == concepts
        if columns or matches or (senses and not is_amount):
            closes = opened > 0 and [x.word for x in tokens[end + 1 : end + 2]] == [")"]
            best = _part(tokens[start : end + 1 + closes], senses, columns, matches, lexicon)
        if not (words in book.openings or key in book.openings or key in lexicon.openings):
            break
    return best


def _part(
    tokens: list[Token],
    senses: list[Sense],
    columns: dict[str, float],
    matches: dict[str, Match],
    lexicon: Lexicon,
) -> Part:
    """Drops the unlikely meanings. A word that means something is seldom a piece of a name."""
    says = {sense.meaning for sense in senses if sense.table == "grammar"}
    tables = {sense.table for sense in senses}
    if tokens[0].kind != "word" and len(tokens) == 1:
        return Part(tokens, senses, frozenset(says))
    is_whole = any(match.fit is Fit.WHOLE for match in matches.values())
    if says and is_whole and tokens[0].is_capital and "not" not in says and tokens[0].word != "i":
        says, tables, senses = set(), set(), []  # A diamond's "Ideal", or the state "OR".
    if "nouns" in tables:
        whole = (name for name, match in matches.items() if match.fit is Fit.WHOLE)
        matches = {x: matches[x] for x in whole if lexicon.columns[x].role != "tags"}
        says |= set() if matches else {"filler"}
    # Where a shop has such sizes, "M" is not a stray letter and "double" is not a number.
    if is_size := is_whole and any(lexicon.columns[name].role == "options" for name in matches):
        senses = [sense for sense in senses if sense.table != "numbers"]
    is_level = is_whole or any(lexicon.columns[name].is_kind for name in matches)
    if (says or is_level or tables & {"qualities", "numbers"}) and "columns" not in tables:
        least = 0.9 if "values" in tables else 1
        columns = {name: score for name, score in columns.items() if score >= least}
    if says - {"high", "low", "good"} or (len(tokens[0].word) == len(tokens) == 1 and not is_size):
        matches = _at_most(matches, Fit.NAMED)
    elif says or columns or tables & {"qualities", "columns", "numbers", "sayings", "hints"}:
        pieces = {name: match for name, match in matches.items() if match.fit < Fit.WHOLE}
        matches |= {} if "values" in tables and not says else _at_most(pieces, Fit.NAMED)
    return Part(tokens, senses, frozenset(says), columns, matches)


def _at_most(matches: dict[str, Match], fit: Fit) -> dict[str, Match]:
    return {name: match._replace(fit=min(match.fit, fit)) for name, match in matches.items()}
