"""Who has joined, and what a group can do about one of them."""

from collections.abc import Sequence

from bot.chat.buttons import Act, button, key
from bot.chat.views.groups.standing import names
from bot.chat.views.limits import describe
from bot.chat.views.text import cut, in_rows, lines
from bot.chat.views.words import Words
from bot.events import Button, Screen
from engine.service.groups.members import Member, Veto
from engine.service.groups.ranking import Group

PAGE_SIZE = 20
RESTORE = -1  # In place of a column's key: all of a member's limits count again.


def newcomers(words: Words, members: Sequence[Member], name: str, *, unchecked: bool) -> Screen:
    people = names([member.name for member in members], 30)
    joined = words("group-newcomers", names=people, count=len(members), name=name)
    return Screen(lines(joined, words("group-unchecked") if unchecked else None))


def members(words: Words, group: Group, page: int) -> Screen:
    """The latest to join come first: an intruder is likeliest among them."""
    catalog, every = group.visit.entry.id, group.members[::-1]
    page = page if 0 <= page * PAGE_SIZE < len(every) else 0
    shown = every[page * PAGE_SIZE :][:PAGE_SIZE]
    rows = in_rows([_remove(words, member) for member in shown], 2)
    rows += [
        [_about(words, "button-restore-limits", member, Act.SET_ASIDE, RESTORE)]
        for member in shown
        if member.set_aside
    ]
    if len(every) > PAGE_SIZE:
        rows.append([words.button("button-more", Act.MEMBERS, catalog, page + 1)])
    rows += [
        [
            words.button("button-renew-link", Act.RENEW, catalog),
            words.button("button-leave", Act.LEAVE),
        ],
        [words.button("button-previous", Act.BOARD, catalog)],
    ]
    return Screen(lines(words("group-members", count=len(every))), rows)


def impasse(words: Words, group: Group) -> Screen:
    """For when nothing is left: whose limit it is, and the ways out."""
    culprits = group.culprits()
    if not culprits:
        return Screen(lines(words("limits-all-hidden")))
    said = [
        words("group-culprit", name=names([x.member.name]), limit=veto_text(words, x), count=freed)
        for x, freed in culprits
    ]
    catalog, rows = group.visit.entry.id, []
    for veto, _ in culprits:
        label = words.plain("button-set-aside", limit=cut(veto_text(words, veto), 30))
        rows.append([button(label, Act.SET_ASIDE, catalog, veto.member.user, key(veto.column))])
    rows.append([_remove(words, member) for member in dict.fromkeys(x.member for x, _ in culprits)])
    return Screen(lines(words("group-impasse"), *said), rows)


def veto_text(words: Words, veto: Veto) -> str:
    if veto.limit is None:
        return words.plain("group-hidden-items")
    return describe(words, veto.member.visit.catalog, veto.limit)


def _remove(words: Words, member: Member) -> Button:
    return _about(words, "button-remove-member", member, Act.REMOVE)


def _about(words: Words, label: str, member: Member, act: Act, *numbers: int) -> Button:
    text = words.plain(label, name=names([member.name]))
    return button(text, act, member.visit.entry.id, member.user, *numbers)
