"""The rest of a sentence: words to search for or to rule out."""

from engine.catalog import own_columns, wishes
from engine.catalog.limits import Limit, Mask
from engine.catalog.wishes import as_wishes
from engine.catalog.word_index import stems_of
from engine.language.sentence.claims import Claims, is_waived
from engine.language.sentence.statement import NEGATIONS, SOFT, Statement
from engine.language.words.parts import Part
from engine.language.words.scope import Scope

NEARLY_ALL = 0.9  # A word that so many items have tells none of them apart.


def claims_of_words(scope: Scope, statement: Statement, among: Mask) -> Claims:
    """Only words that some of the items `among` which the person is choosing have."""
    moods = statement.moods
    is_excess = "too" in statement.parts[0].follows and not moods & NEGATIONS
    if statement.problem or "unclear" in moods or is_waived(moods) or is_excess:
        return []
    if moods & NEGATIONS:
        return _ruled_out(scope, statement, among)
    words = [word for part in statement.parts for word in _words(scope, part, among)]
    return [wishes.search_wish(dict.fromkeys(words))] if words else []


def is_common(scope: Scope, word: str, among: Mask) -> bool:
    return scope.index.share(word, among) > NEARLY_ALL


def _words(scope: Scope, part: Part, among: Mask) -> list[str]:
    """A small number counts only beside a word that items have beside it too, as "size 12"."""
    is_letter = not part.words[1:] and not scope.text.startswith("-", part.end)  # Not "F-150".
    is_small = part.says or part.hints("vague") or part.meaning("ordinals") or is_letter
    pieces = [] if is_small else [part]
    if part.quantity:
        number, text = scope.typed(part), scope.text
        pairs = [*text[: part.start].split()[-1:], number], [number, *text[part.end :].split()[:1]]
        is_named = any(scope.index.having(stems_of(" ".join(x))).any() for x in pairs if x[1:])
        is_telling = is_named or len(part.words) > 2
        pieces = [Part([token]) for token in part.tokens if token.kind != "sign" and is_telling]
    found = filter(None, (scope.spelled(piece, among) for piece in pieces))
    return [word for x in found if not is_common(scope, x, among) for word in x.split()]


def _ruled_out(scope: Scope, statement: Statement, among: Mask) -> Claims:
    """ "No rocker" is about a thing, but "I don't ride much" and "I refuse to share" are not."""
    parts, first, markers = statement.parts, statement.parts[0], statement.markers
    is_verb = scope.text[: first.start].endswith(" to ") or any(x.hints("asks") for x in markers)
    phrase = " ".join(x.words for x in parts) if parts[1:] else scope.spelled(first, among)
    if not phrase or is_verb or first.says or first.hints("vague"):
        return []
    limit = Limit((column := own_columns.has_word(phrase)).name, wanted=(False,))
    is_soft = statement.moods & SOFT or "too" in first.follows
    return [*as_wishes(limit, column)] if is_soft else [limit]
