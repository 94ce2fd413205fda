"""What a message's statements come to together: limits, wishes, doubts and what is unread."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import reduce
from itertools import groupby

from engine.catalog import limits, own_columns, wishes
from engine.catalog.limits import Limit, Limits
from engine.catalog.model import Role
from engine.catalog.wishes import Wish, Wishes, WishKind, as_wishes, with_wish
from engine.catalog.word_index import stems_of
from engine.language.heard import Doubt, Heard
from engine.language.sentence.claims import NEARLY_ALL, Claims, claims_of, claims_of_words
from engine.language.sentence.statement import Form, Statement
from engine.language.words.scope import Scope


def heard_in(scope: Scope, statements: list[Statement]) -> Heard:
    taken_back = {x: found for x in statements if (found := _taken_back(scope, x))}
    valued = {x.columns[0] for x in statements if x.placements}  # The "rating" of "3 star rating".
    repeats = [x for x in statements if x.form is Form.COLUMN and x.columns[0] in valued]
    statements = [x for x in statements if x not in taken_back and (x.moods or x not in repeats)]
    claims = _claims_of_each(scope, statements)
    unsure = (x for x in statements if len(x.placements) == len(claims[x]) == 2)
    doubts = {x: Doubt(scope.text[x.start : x.end], (claims[x][0], claims[x][1])) for x in unsure}
    claims |= {x: [] for x in statements if len(x.placements) == 2}
    every = _reconciled(scope, [claim for x in statements for claim in claims[x]])
    used = {claim.column for claim in every}
    unread = [x for x in statements if not (claims[x] or x in doubts or _is_idle(scope, x, used))]
    gone = [claim for found in taken_back.values() for claim in found]
    cleared = [Limit(x.column) for x in gone if isinstance(x, Limit) and x.unwanted]
    return Heard(
        (*cleared, *_joined([*gone, *every], scope, statements)),
        _wishes(every),
        tuple(doubts.values()),
        unread=tuple(_runs(scope.text, unread, statements)),
        problems=tuple(x.problem for x in unread if x.problem),
        withdrawn=tuple(x for x in gone if isinstance(x, Wish)),
    )


def _taken_back(scope: Scope, statement: Statement) -> Claims:
    """What "forget the Toyota" leaves of a limit in force, and the wishes that it withdraws."""
    if not statement.moods & {"lift", "needless"}:
        return []
    typed = set(stems_of(" ".join(part.words for part in statement.parts)))
    levels = {y for part in statement.parts for x in part.matches.values() for y in x.wider}
    names, found = {x.name for x in statement.columns if statement.form is not Form.LEVEL}, Claims()
    for old in scope.limits:
        if old.column in names or typed & {*stems_of(own_columns.word_of(old.column) or "")}:
            found.append(Limit(old.column))
        elif levels & {*old.wanted, *old.unwanted}:
            rest = [tuple(y for y in x if y not in levels) for x in (old.wanted, old.unwanted)]
            found.append(Limit(old.column, wanted=rest[0], unwanted=rest[1]))
    for wish in scope.wishes:
        words = own_columns.searched(wish.column) or [own_columns.word_of(wish.column) or ""]
        if group := own_columns.group_of(wish.column):  # It goes as a whole.
            found += [wish] if typed.intersection(stems_of(" ".join([wish.label, *group]))) else []
        elif named := [word for word in words if typed.intersection(stems_of(word))]:
            found.append(wishes.search_wish(named))
        elif wish.column in names or levels & {*wish.levels}:
            found.append(replace(wish, levels=tuple(levels & {*wish.levels} or wish.levels)))
    return found


def _claims_of_each(scope: Scope, statements: list[Statement]) -> dict[Statement, Claims]:
    """Each statement's claims. Words come last, to be looked for in the kind that is chosen."""
    claims = {x: claims_of(scope, x) for x in statements if x.form is not Form.WORD}
    among = _of_chosen_kind(scope, [claim for found in claims.values() for claim in found])
    for statement in statements:
        # A colour in stock cannot be a wish, and a column's name may also be in titles.
        is_left = not claims.get(statement) and statement.form is not Form.WISH
        if statement.form is Form.COLUMN and statement.columns[0].name not in scope.lexicon.mined:
            is_left = is_left and scope.in_titles(statement.parts[0])
        if (is_left and not statement.placements[1:]) or "searched" in statement.moods:
            claims[statement] = claims.get(statement, []) + claims_of_words(scope, statement, among)
    return claims


def _is_idle(scope: Scope, statement: Statement, used: set[str]) -> bool:
    """Whether it was understood though it asks for nothing, as are the "spend" of "15k to spend"
    and a word that every item has."""
    if statement.markers or "unclear" in statement.moods:
        return False
    if statement.form is Form.COLUMN:
        return statement.columns[0].name in used or statement.columns[0].role is Role.TEXT
    return scope.index.share(statement.parts[0].words, _of_chosen_kind(scope, [])) > NEARLY_ALL


def _reconciled(scope: Scope, claims: Claims) -> Claims:
    """Softens a required level to a wish if another level of its column is welcome too."""
    likes = [x for x in claims if isinstance(x, Wish) and x.kind is WishKind.LIKE]
    liked = {(x.column, level) for x in likes for level in x.levels}
    wanted = {(x.column, level) for x in claims if isinstance(x, Limit) for level in x.wanted}
    columns = [scope.column(name) for name, _ in liked - wanted]
    softened = {x.name: x for x in columns if x.role is Role.CATEGORY and not x.is_kind}
    hard = [x for x in claims if isinstance(x, Limit) and x.wanted and x.column in softened]
    soft = (wish for limit in hard for wish in as_wishes(limit, softened[limit.column]))
    return [*soft, *(claim for claim in claims if claim not in hard)]


def _of_chosen_kind(scope: Scope, claims: Claims) -> limits.Mask | None:
    """The items of the kind that was chosen last, or None if none was."""
    kind = scope.catalog.kind.name if scope.catalog.kind else None
    known = [x for x in (*scope.limits, *claims) if isinstance(x, Limit) and x.column == kind]
    return limits.allowed(scope.catalog, known[-1:]) if known else None


def _joined(found: Claims, scope: Scope, statements: list[Statement]) -> Limits:
    """One limit for each column, in the order in which they were named."""
    joined: dict[str, Limit] = {}
    for limit in (claim for claim in found if isinstance(claim, Limit)):
        old = joined.get(limit.column)
        if old and limit.wanted and not isinstance(limit.wanted[0], bool):
            limit = replace(limit, wanted=tuple(dict.fromkeys(old.wanted + limit.wanted)))
        if old and not limit.lifts:
            limit = limits.with_limit((old,), limit)[0]
        joined[limit.column] = limit
    either = {x.columns[0].name for x in statements if "or" in x.moods and x.columns}
    for name, limit in joined.items():
        if scope.column(name).role is Role.TAGS and limit.wanted:
            joined[name] = replace(limit, every=name not in either)
    return tuple(joined.values())


def _wishes(claims: Claims) -> Wishes:
    """A column is not ignored if the message also minds it, as "any brand but Ford" does."""
    ignored = [x for x in claims if isinstance(x, Wish) and x.kind is WishKind.IGNORE]
    minded = {x.column for x in claims if x not in ignored and x != Limit(x.column)}
    kept = (x for x in claims if not (x in ignored and x.column in minded))
    return reduce(with_wish, (x for x in kept if isinstance(x, Wish)), Wishes())


def _runs(text: str, unread: list[Statement], statements: list[Statement]) -> Iterator[str]:
    """Unread statements with nothing that was understood, and no pause, between them."""
    for is_unread, group in groupby(statements, set(unread).__contains__):
        if is_unread and (run := list(group)):
            start, end = min(x.start for x in run), max(x.end for x in run)
            yield from filter(None, map(str.strip, re.split(r"[,.;!?]+(?!\d)|\n", text[start:end])))
