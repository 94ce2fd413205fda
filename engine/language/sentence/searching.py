"""The rest of a sentence: words to search for or to rule out."""

from engine.catalog import own_columns, wishes
from engine.catalog.limits import Limit, Mask
from engine.catalog.wishes import as_wishes
from engine.language.sentence.claims import Claims, is_waived
from engine.language.sentence.statement import NEGATIONS, SOFT, Statement
from engine.language.words.parts import Part
from engine.language.words.phrasebook import phrasebook
from engine.language.words.scope import Scope

NEARLY_ALL = 0.9  # A word that so many items have tells none of them apart.


def claims_of_words(scope: Scope, statement: Statement, among: Mask | None) -> Claims:
    """Only words that some of the items `among` which the person is choosing have."""
    moods = statement.moods
    is_excess = "too" in statement.parts[0].follows and not moods & NEGATIONS
    if statement.problem or "unclear" in moods or is_waived(moods) or is_excess:
        return []
    if moods & NEGATIONS:
        return _ruled_out(scope, statement, among)
    words = [word for part in statement.parts for word in _words(scope, part, among)]
    return [wishes.search_wish(dict.fromkeys(words))] if words else []


def _words(scope: Scope, part: Part, among: Mask | None) -> list[str]:
    """A small number counts only beside a word that items have beside it too, as "size 12"."""
    typed, text, small = scope.typed(part), scope.text, phrasebook().small_words
    is_letter = part.words.isalpha() and not part.words[1:] and not text.startswith("-", part.end)
    is_bound = part.quantity and part.quantity.relation in ("low", "high")
    if part.says or part.hints("vague") or part.meaning("ordinals") or is_letter or is_bound:
        return []
    pairs = [*text[: part.start].split()[-1:], typed], [typed, *text[part.end :].split()[:1]]
    pieces = [Part([x]) for x in part.tokens if x.kind != "sign"] if part.quantity else [part]
    found = [scope.spelled(x, among) for x in pieces if part.words[2:] or not part.quantity]
    phrases = (" ".join(pair) for pair in pairs if pair[1:] and small.isdisjoint(pair))
    if not any(found) and any(scope.index.share(x, among) for x in phrases):
        found = [part.words]
    kept = (x for x in found if x and scope.index.share(x, among) <= NEARLY_ALL)
    return [word for phrase in kept for word in phrase.split()]


def _ruled_out(scope: Scope, statement: Statement, among: Mask | None) -> Claims:
    """ "No rocker" is about a thing, but "I don't ride much" and "I refuse to share" are not."""
    parts, first, markers = statement.parts, statement.parts[0], statement.markers
    is_verb = scope.text[: first.start].endswith(" to ") or any(x.hints("asks") for x in markers)
    phrase = " ".join(x.words for x in parts) if parts[1:] else scope.spelled(first, among)
    if not phrase or is_verb or first.says or first.hints("vague"):
        return []
    limit = Limit((column := own_columns.has_word(phrase)).name, wanted=(False,))
    is_soft = statement.moods & SOFT or "too" in first.follows
    return [*as_wishes(limit, column)] if is_soft else [limit]
