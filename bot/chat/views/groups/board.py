"""The one message that is kept up to date: who has finished, then the vote, then its result."""

from markupsafe import Markup

from bot.chat.buttons import Act, button
from bot.chat.views.groups.members import impasse
from bot.chat.views.groups.standing import names
from bot.chat.views.text import cut, lines, title
from bot.chat.views.words import Words
from bot.events import Button, Screen
from engine.service.groups.board import Board
from engine.service.groups.deciding import JOINING_SECONDS

MOST_NAMED = 30

Part = tuple[list[str], list[list[Button]]]


def board(words: Words, found: Board, link: str, bot: str, note: str | None = None) -> Screen:
    entry = found.visit.entry
    join = Button(words.plain("button-join"), url=link)
    members = words.button("button-members", Act.MEMBERS, entry.id)
    top = words.button("button-group-top", Act.TOP, entry.id, 0, True)
    if found.chosen:
        said, rows = _chosen(words, found)
    elif not found.among:
        stalled = impasse(words, found.group)
        said, rows = [Markup(stalled.text)], [list(row) for row in stalled.buttons]
    elif found.state.is_searching:
        said, rows = _searching(words, found, link, bot)
    elif found.is_voting:
        said, rows = _ballot(words, found)
    else:
        said, rows = _waiting(words, found, link, bot)
        rows = [[join], *rows]
    if not (found.state.is_searching or entry.owner):
        rows.append([words.button("button-keep-searching", Act.SEARCH_ON, entry.id)])
    last_row = [top, members] if rows[:1] == [[join]] else [join, top, members]
    parts = [note, words("group-heading", name=entry.label), *_roster(words, found), "", *said]
    return Screen(lines(*parts), [*rows, last_row])


def tally(found: Board) -> list[str]:
    finalists = found.finalists
    return [
        Markup("{} — {}").format(title(finalists[position]), count)
        for position, count in found.votes.items()
    ]


def _roster(words: Words, found: Board) -> list[str]:
    finished = [member.name for member in found.finished]
    busy = [member.name for member in found.group.members if not member.has_finished]
    return [
        words(message, names=names(people, MOST_NAMED))
        for message, people in (("group-finished", finished), ("group-answering", busy))
        if people
    ]


def _waiting(words: Words, found: Board, link: str, bot: str) -> Part:
    said: list[str] = [words("group-invitation", link=link), ""]
    finished = len(found.finished)
    if not finished or finished < len(found.group.members):
        said.append(words("group-waiting", bot=bot))
    elif finished == 1:
        said.append(words("group-waiting-alone"))
    else:
        said.append(words("group-waiting-more", minutes=JOINING_SECONDS // 60))
    decide = words.button("button-decide", Act.DECIDE, found.visit.entry.id)
    return said, [[decide]] if finished and found.group.voters else []


def _searching(words: Words, found: Board, link: str, bot: str) -> Part:
    catalog = found.visit.entry.id
    row = [
        words.button("menu-group-saved", Act.MARKED, catalog),
        words.button("button-alerts", Act.ALERTS, catalog),
    ]
    decide = words.button("button-decide", Act.DECIDE, catalog)
    return [words("group-searching", bot=bot, link=link)], [row, [decide]]


def _ballot(words: Words, found: Board) -> Part:
    about = found.visit.entry.id, found.state.ballot or 0
    rows = [
        [button(f"🗳 {cut(item.title, 40)}", Act.VOTE, *about, position)]
        for position, item in found.finalists.items()
    ]
    rows.append([words.button("button-close-vote", Act.CLOSE_VOTE, *about)])
    cast = sum(found.votes.values())
    count = words("group-votes-cast", count=cast, total=len(found.group.members))
    return [words("group-vote"), *tally(found), "", count], rows


def _chosen(words: Words, found: Board) -> Part:
    assert found.chosen
    about = found.visit.entry.id, found.state.ballot or 0
    again = words.button("button-choose-another", Act.AGAIN, *about)
    return [words("group-chosen", title=title(found.chosen))], [[again]]
