"""Who in a group likes what."""

from collections.abc import Sequence

from markupsafe import Markup

from bot.chat.views.phrases import in_sentence
from bot.chat.views.text import cut
from bot.chat.views.words import Words, label
from engine.service.groups.ranking import Dispute
from engine.service.groups.standing import Standing

NAME_LENGTH = 20


def names(people: Sequence[str], most: int = 5) -> str:
    rest = f" +{len(people) - most}" if len(people) > most else ""
    return ", ".join(cut(name, NAME_LENGTH) for name in people[:most]) + rest


def standing_remarks(words: Words, standing: Standing | None) -> list[Markup]:
    if standing is None or len(standing.places) < 2:
        return []
    (best, fan), (worst, critic) = standing.places[0], standing.places[-1]
    said = []
    if standing.average is not None:
        said.append(words("group-average", place=words.amount(round(standing.average, 1))))
    if standing.is_agreed:
        said.append(words("group-agree", rank=worst))
    elif best == worst and standing.unknown:
        people = names([name for _, name in standing.places])
        said.append(words("group-alike-for", rank=worst, names=people))
    elif best == worst:
        said.append(words("group-alike", rank=worst))
    else:
        fan, critic = names([fan]), names([critic])
        said.append(words("group-split", fan=fan, best=best, critic=critic, worst=worst))
    return [Markup(" · ").join(said)]


def disputes(words: Words, found: Sequence[Dispute]) -> list[str]:
    return [
        words("group-dispute", label=in_sentence(label(column)), more=names(more), less=names(less))
        for column, more, less in found[:3]
    ]
