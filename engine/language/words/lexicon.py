"""The words of one catalog: what its columns and levels may be called."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from enum import IntEnum
from itertools import chain, islice
from typing import NamedTuple

from engine.catalog import limits, own_columns
from engine.catalog.model import Catalog, Column, Role
from engine.catalog.per_catalog import per_catalog
from engine.catalog.sizes import Sizes, sizes_of
from engine.catalog.spelling import SHORTEST, Speller
from engine.language.words.phrasebook import Sense, phrasebook
from engine.language.words.tokens import Token, key_of, tokenize
from engine.notation import numbers, units

LEVEL_ROLES = (Role.CATEGORY, Role.TAGS, Role.OPTIONS)
LONGEST = 8  # Words in a name.
MOST_MATCHES = 60  # A word that more levels share says nothing.
MOST_COLUMNS = 12  # One phrase may name, or be a level of, so many columns.
MOST_NUMBERED = 300
MOST_TITLES, MOST_DESCRIPTIONS = 5000, 300  # The speller knows the words of so many.
_COLOUR = Sense("columns", "colour")
_NONE = frozenset({"no", "none", "without", "sin", "ninguno", "нет", "без", "sans", "aucun"})


class Fit(IntEnum):
    """How well some words stand for a level."""

    NAMED = 0  # Only beside its column's name, as "M" and "OR" do.
    LOOSE = 1  # Enough for a wish, as one word of a long level is.
    PART = 2
    WHOLE = 3


class Match(NamedTuple):
    fit: Fit
    levels: tuple[str, ...]  # Those that fit best.
    wider: tuple[str, ...]  # These, and the levels that have the words among others.
    is_colour: bool = False


class Numbered(NamedTuple):
    """A level such as "10.5" or "158cm"."""

    level: str
    amount: float
    unit: str | None


class Lexicon:
    def __init__(self, catalog: Catalog) -> None:
        self.columns = {column.name: column for column in (*catalog.facts, *catalog.texts)}
        self.sizes: dict[str, Sizes] = {}
        self.numbered: dict[str, list[Numbered]] = {}
        self.absent: dict[str, tuple[str, ...]] = {}  # Levels such as "None reported".
        self.mined = {x.name for x in catalog.facts if _is_mined(catalog, x)}
        titles = (x.label for x in catalog.columns if x.name in catalog.title_from)
        # The "hotel" of "Hotel name" is what every item is.
        self.nouns = {key_of(words[0].word) for words in map(_words, titles) if words[1:]}
        self.openings: set[str] = set()  # Every name's first keys, to know when to read on.
        self.words: dict[str, None] = {}  # All that occur in names and levels, in order.
        self._names: dict[str | Sense, dict[str, float]] = defaultdict(dict)
        self._levels: dict[str | Sense, dict[str, dict[str, Fit]]] = defaultdict(dict)
        self._measuring: dict[str | None, list[Column]] = defaultdict(list)
        for column in sorted(self.columns.values(), key=lambda column: not column.is_kind):
            self._add_column(column)
            if column.role in LEVEL_ROLES:
                self._add_levels(column, limits.levels(catalog, column).most_common())
            elif column.role in limits.RANGE_ROLES and (sizes := sizes_of(catalog, column)):
                self.sizes[column.name] = sizes
                unit = "years" if sizes.year else column.unit
                self._measuring[units.measures(unit) or unit].append(column)
        self._add_prices_per_area(catalog)
        self.capacities = {name: self._capacity_side(self.columns[name]) for name in self.sizes}
        for name, levels in self.numbered.items():
            for measure in {units.measures(level.unit) for level in levels}:
                self._measuring[measure].append(self.columns[name])

    def named(self, key: str, senses: Iterable[Sense] = ()) -> dict[str, float]:
        """The columns that a phrase may name, best first, with its share of each name."""
        found = dict(self._names.get(key, {}))
        for sense in senses:
            others = (Sense("columns", x) for x in phrasebook().listed("stand_ins", sense.meaning))
            known = next((self._names[x] for x in (sense, *others) if x in self._names), {})
            for name, score in known.items():
                found[name] = max(found.get(name, 0), score * 0.95)
        return dict(sorted(found.items(), key=lambda pair: -pair[1])[:MOST_COLUMNS])

    def matches(self, key: str, senses: Iterable[Sense] = ()) -> dict[str, Match]:
        """The levels that a phrase may stand for, by column, best first."""
        names: list[str | Sense] = [key, *senses]
        known = [self._levels[name] for name in names if name in self._levels]
        found = {}
        for column in islice(dict.fromkeys(chain.from_iterable(known)), MOST_COLUMNS):
            fits: dict[str, Fit] = {}
            for levels in (by_column.get(column, {}) for by_column in known):
                for level, fit in levels.items():
                    if fit is Fit.WHOLE or len(levels) <= MOST_MATCHES:
                        fits[level] = max(fit, fits.get(level, fit))
            if fits:
                best = max(fits.values())
                chosen = tuple(x for x, fit in fits.items() if fit is best or best < Fit.WHOLE)
                is_colour = column in self._names.get(_COLOUR, ())
                found[column] = Match(best, chosen, tuple(fits), is_colour)
        return dict(sorted(found.items(), key=lambda pair: -pair[1].fit)) if found else {}

    def has(self, concept: Sense) -> bool:
        return concept in self._names

    def measuring(self, unit: str) -> list[Column]:
        """The columns whose unit this one converts to."""
        return [x for x in self._measuring.get(units.measures(unit) or unit, ()) if not x.is_price]

    def _capacity_side(self, column: Column) -> int:
        """1 if the column says how many fit at most, so that two guests need two or more. -1 if
        it is a minimum, so that three nights need three or less. Otherwise 0."""
        book, words = phrasebook(), column.label.lower().split()
        says = {sense.meaning for word in words for sense in book.written.get(word, ())}
        capacities = [Sense("columns", name) for name in book.listed("lists", "capacities")]
        holds = column.name in self.named("", capacities)
        if column.is_price or column.unit or not (holds or says & {"or-more", "or-less"}):
            return 0
        return -1 if "or-more" in says else 1

    def _add_prices_per_area(self, catalog: Catalog) -> None:
        named = self.named("", [Sense("columns", "area")])
        areas = sorted(self._measuring["area"], key=lambda column: column.name not in named)
        areas += [self.columns[x] for x in named if x in self.sizes and not self.columns[x].unit]
        for unit in ("m²", "sq ft") if areas and catalog.price else ():
            money = (catalog.price_unit or "").partition("/")[0]
            column = own_columns.price_per(areas[0].name, f"{money}/{unit}")
            if sizes := sizes_of(catalog, column):
                self.columns[column.name], self.sizes[column.name] = column, sizes
                self._names[Sense("columns", f"per {unit}")] = {column.name: 1}

    def _add_column(self, column: Column) -> None:
        def enter(name: str | Sense, score: float) -> None:
            scores = self._names[name]
            if len(scores) < 2 * MOST_COLUMNS or score >= 1:
                scores[column.name] = max(score, scores.get(column.name, 0))

        book, label = phrasebook(), _words(column.label)
        covered = defaultdict[Sense, set[Token]](set)  # All of "Review score" says rating.
        for key, run in self._runs(label):
            share = len(run) / len(label)
            if share == 1 or (_stands_alone(run) and run[0].kind == "word" and len(key) > 2):
                enter(key, share)
            senses = set() if column.is_price else set(book.concepts.get(key, ()))
            for sense in senses:  # "Memory" is less surely the RAM than "RAM" is.
                if sense.table == "columns" or share == 1 or column.role is Role.YES_NO:
                    covered[sense].update(run)
                    enter(sense, len(covered[sense]) / len(label) * 0.9 ** (len(senses) > 1))
        enter(" ".join(book.keys(_words(column.name))), 0.9)
        if column.is_price:
            self._names[Sense("columns", "price")] = {column.name: 1}
        holds = {"year": column.unit == "year", "date": column.role is Role.DATE}
        for concept in (name for name, x in (holds | {"kind": column.is_kind}).items() if x):
            enter(Sense("columns", concept), 0.5)

    def _add_levels(self, column: Column, counts: list[tuple[str, int]]) -> None:
        def enter(name: str | Sense, level: str, fit: Fit) -> None:
            levels = self._levels[name].setdefault(column.name, {})
            fit = Fit.NAMED if column.name in self.mined else fit
            if len(levels) <= MOST_MATCHES * (1 + (fit is Fit.WHOLE)):
                levels[level] = max(fit, levels.get(level, fit))

        book, is_colour = phrasebook(), column.name in self._names.get(_COLOUR, ())
        colours, scenery = book.listed("lists", "colours"), book.listed("lists", "scenery")
        is_brand = column.name in self._names.get(Sense("columns", "brand"), ())
        # Where levels hardly repeat, as addresses, a piece of one is a word to search for.
        repeats = column.is_kind or 2 * len(counts) <= sum(count for _, count in counts)
        # The "reported" of "None reported" and "Accident reported" tells nothing.
        repeats &= len(counts) != 2 or not any(_denies(_words(x)) for x, _ in counts)
        for level, _ in counts:
            words = _words(level)
            if amount := _numbered(level, words):
                known = self.numbered.setdefault(column.name, [])
                known += [amount][: MOST_NUMBERED - len(known)]
                continue
            if column.role is not Role.TAGS and len(counts) < 20 and _denies(words):
                self.absent[column.name] = (*self.absent.get(column.name, ()), level)
            if is_brand and words and (origin := book.origins.get(words[0].word)):
                enter(Sense("values", origin), level, Fit.LOOSE)
            for key, run in self._runs(words):
                fit = Fit.PART if len(run) * 3 >= len(words) else Fit.LOOSE
                fit = Fit.WHOLE if len(run) == len(words) else fit
                # The "dark" of "Dark Moss" is not a colour that anybody asks for.
                is_name = _stands_alone(run) and _is_telling(run, words)
                senses = book.concepts.get(key, ())
                is_hue = any(sense.meaning in colours for sense in senses)
                is_name = is_name and repeats and not (is_colour or is_hue)
                if fit is Fit.WHOLE or is_name:
                    enter(key, level, fit)
                if fit is Fit.WHOLE and " " in key:
                    enter(key.replace(" ", ""), level, fit)
                for sense in senses:
                    is_value = sense.table == "values" and len(key) > 2 and is_colour == is_hue
                    is_value &= column.role is Role.TAGS or sense.meaning not in scenery
                    if is_value or (fit is Fit.WHOLE and sense.table != "columns"):
                        enter(sense, level, max(fit, Fit.PART))

    def _runs(self, words: list[Token]) -> Iterator[tuple[str, list[Token]]]:
        """Each beginning of a name, and each run of up to three of its words."""
        keys = phrasebook().keys(words)
        self.words.update((token.word, None) for token in words)
        self.openings.update(" ".join(keys[:end]) for end in range(1, len(keys)))
        for end in range(4, len(words) + 1):
            yield " ".join(keys[:end]), words[:end]
        for start in range(len(words)):
            for end in range(start + 1, min(start + 3, len(words)) + 1):
                if end - start > 1:
                    self.openings.add(" ".join(keys[start : end - 1]))
                yield " ".join(keys[start:end]), words[start:end]


lexicon_of = per_catalog(Lexicon)


@per_catalog
def speller_of(catalog: Catalog) -> Speller:
    """It corrects a typo to a word of the columns and levels, the phrasebook or some items."""
    own, names = list(lexicon_of(catalog).words), _sampled(catalog.titles, MOST_TITLES, LONGEST)
    if text := catalog.first(Role.DESCRIPTION):
        found = _sampled(catalog.cells[text.name].distinct, MOST_DESCRIPTIONS, 200)
        names += [word for word in found if len(word) > SHORTEST]
    return Speller((own, phrasebook().telling_words, names), [*own, *names])


def _sampled(texts: list[str], most: int, longest: int) -> list[str]:
    """The first words of some of these texts, commonest first."""
    some = filter(None, texts[:: len(texts) // most + 1])
    pieces = Counter(piece for text in some for piece in text.split(maxsplit=longest)[:longest])
    counts = Counter[str]()
    for piece, count in pieces.items():
        for token in tokenize(piece, longest):
            counts[token.word] += count
    return [word for word, _ in counts.most_common()]


def _is_mined(catalog: Catalog, column: Column) -> bool:
    """Whether a column was taken from prose, which may say the same of others in other words.
    Numbers that nearly every item has are as good as a column of their own."""
    prose = [c.name for c in catalog.columns if c.role in (Role.TITLE, Role.DESCRIPTION, Role.TEXT)]
    if column.is_price or column.source not in (*prose, *catalog.title_from):
        return False
    return column.role is not Role.NUMBER or bool(catalog.cells[column.name].filled.mean() <= 0.8)


def _words(name: str) -> list[Token]:
    return [token for token in tokenize(name, 3 * LONGEST) if token.kind != "sign"][: 2 * LONGEST]


def _stands_alone(run: list[Token]) -> bool:
    return phrasebook().small_words.isdisjoint((run[0].word, run[-1].word))


def _is_telling(run: list[Token], words: list[Token]) -> bool:
    """Whether a piece of a level could be meant for it: "i7", "2WD" and "2 in 1" can, "10" not."""
    if run[0].kind == "word":
        return len(run) > 1 or len(run[0].word) > 2 or not run[0].word.isalpha()
    is_code = run[0].end == run[-1].start and not units.symbol(run[-1].word)
    return run[0] is words[0] and (len(run) > 2 or is_code)


def _denies(words: list[Token]) -> bool:
    return bool(words) and words[0].word in _NONE


def _numbered(level: str, words: list[Token]) -> Numbered | None:
    if not 0 < len(words) < 3 or words[0].kind != "number":
        return None
    amount, rest = numbers.value(words[0].word, "."), level[words[0].end :].strip()
    unit = units.symbol(rest)
    return Numbered(level, amount, unit) if amount is not None and (unit or not rest) else None
