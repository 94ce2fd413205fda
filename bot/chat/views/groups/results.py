"""A group's ranking, its winner, and the outcome of its vote."""

from collections.abc import Sequence

from markupsafe import Markup

from bot.chat.buttons import Act
from bot.chat.views import items, results
from bot.chat.views.groups.board import tally
from bot.chat.views.groups.standing import disputes, names, standing_remarks
from bot.chat.views.text import lines, title
from bot.chat.views.words import Words
from bot.events import Button, Screen
from engine.service.groups.board import Board
from engine.service.groups.ranking import Group, is_short
from engine.service.records import Listing, Page


def top(
    words: Words, found: Board, page: Page, listings: Sequence[Listing], link: str, note: str | None
) -> Screen:
    group, entry = found.group, found.visit.entry
    voters = names([voter.name for voter in group.voters or group.members])
    onward = [
        Button(words.plain("button-join"), url=link),
        words.button("button-leave", Act.LEAVE),
        words.button("button-alerts", Act.ALERTS, entry.id),
    ]
    closing = disputes(words, group.disputes())
    if unknown := [member.name for member in group.members if not member.is_known]:
        closing.append(words("group-unknown", names=names(unknown)))
    closing.append(_rule(words, group))
    return results.top(
        words,
        entry.id,
        listings,
        found.visit.leading_columns(),
        page,
        heading=[note, words("group-top", name=entry.label, count=found.among, names=voters)],
        closing=[] if page.number else closing,
        onward=[onward],
    )


def winners(words: Words, found: Board, listings: Sequence[Listing]) -> Screen:
    group, visit, (winner, *others) = found.group, found.visit, listings
    columns = visit.leading_columns()
    parts: list[str | None] = [
        words("group-winner", title=title(winner.item)),
        items.facts(words, winner.item, columns, winner.regular_price),
        *_why(words, group, listings),
    ]
    if others:
        parts += ["", words("group-runners-up")]
    for number, listing in enumerate(others, 2):
        parts += [
            Markup(f"{number}. {title(listing.item)}"),
            items.facts(words, listing.item, columns, listing.regular_price),
            *standing_remarks(words, listing.standing),
        ]
    parts += ["", *disputes(words, group.disputes()), *_left_out(words, found), _rule(words, group)]
    details = [
        words.button("button-details", Act.DETAILS, visit.entry.id, x.id, 0, True, number=at)
        for at, x in enumerate(listings, 1)
    ]
    return Screen(lines(*parts), [details] if columns else [])


def outcome(words: Words, found: Board) -> Screen:
    assert found.chosen
    counts = list(found.votes.values())
    parts: list[str] = [words("group-chosen", title=title(found.chosen))]
    if any(counts):
        parts += ["", *tally(found)]
    if counts.count(max(counts)) > 1:
        parts.append(words("group-vote-tied" if any(counts) else "group-vote-empty"))
    return Screen(lines(*parts))


def _why(words: Words, group: Group, listings: Sequence[Listing]) -> list[str]:
    """What speaks for the winner, and who pays for it."""
    standing = listings[0].standing
    if standing is None or len(standing.places) < 2:
        return []
    said: list[str] = []
    if standing.average is not None:
        place = words.amount(round(standing.average, 1))
        said.append(words("group-best-average", place=place, total=standing.among))
    (best, _), (worst, _) = standing.places[0], standing.places[-1]
    fans, critics = ([x for at, x in standing.places if at == end] for end in (best, worst))
    if standing.is_agreed:
        said.append(words("group-agree", rank=worst))
    if best < worst or standing.unknown:
        said.append(words("group-fans", names=names(fans), rank=best))
    backers = group.preferring(listings[0].item, listings[1].item) if listings[1:] else 0
    if backers > (total := len(group.members)) / 2:
        other = title(listings[1].item)
        said.append(words("group-majority", count=backers, total=total, title=other))
    if standing.unknown:  # Any of them may give up more.
        return said
    if best < worst:
        said.append(
            words(
                "group-gives-up",
                names=names(critics),
                count=len(critics),
                rank=worst,
                total=standing.among,
            )
        )
    elif worst > 1:
        said.append(words("group-gives-up-alike", rank=worst))
    return said


def _left_out(words: Words, found: Board) -> list[str]:
    said: list[str] = []
    if ruled_out := len(found.visit.catalog) - found.among:
        said.append(words("group-ruled-out", count=ruled_out, total=len(found.visit.catalog)))
    if late := [member.name for member in found.group.members if not member.has_finished]:
        said.append(words("group-not-waited-for", names=names(late)))
    return said


def _rule(words: Words, group: Group) -> str:
    return words("group-rule-short" if is_short(group.visit.catalog) else "group-rule-long")
