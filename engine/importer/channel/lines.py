"""A post's text as plain lines, without decoration or contact details."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from anyascii import anyascii

from engine.importer.channel import vocabulary as words
from engine.notation.words import NARROW

LONGEST_POST = 4096
FEWEST_REPEATS = 3
REPEATED_SHARE = 0.2  # Of all posts. A line in so many may be the channel's own, and no seller's.

_EMOJI = "[\U0001f000-\U0001faff\u2190-\u21ff\u2300-\u2bff\u2022\u203c\u2049]"
_BOXED_LETTER = re.compile("[\U0001f130-\U0001f189]")
_KEYCAPS = re.compile("(?:\\d\u20e3)+")
_UNSEEN = re.compile(
    "[\u200b\u200d-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff]|(?<![\\d*.,])\\*\\*|__"
)
# People start a line with an emoji, with or without a line break before it.
_LINE = re.compile(rf"((?:{_EMOJI}|[ \t])*)((?:(?!{_EMOJI}).)*)")
_SPACED_OUT = re.compile(r"\b(?:[A-ZА-Я] ){3,}[A-ZА-Я]\b")  # S O L D
_ADDRESS = re.compile(r"(?:https?://|www\.|\bt\.me/)\S+|\S+@\w+\.\w+|@[A-Za-z]\w{3,}")
_PHONE = re.compile(r"\+ ?\d(?:[ ()-]{0,2}\d){7,13}|(?<![\d.,])\(?\d(?:[ ()-]{0,2}\d){8,12}(?!\d)")
_LOCAL_PHONE = re.compile(r"\d(?:[ ().-]{0,2}\d){5,}")
_ROUND = re.compile(r"[1-9]\d{0,2}(?: \d{3})+(?<=000)|[1-9][\d ]*00 ?- ?[\d ]+00|[1-9]\d+00000")
_PHONE_MARKS = set("☎📞")
_PLAIN = NARROW | str.maketrans("يكأ", "یکا", "ـ")  # Keyboards differ in these Arabic letters.
_BULLETS = " \t-–—*·:;,|=_~>"


class Line(NamedTuple):
    mark: str  # The emoji before it.
    text: str
    contacts: tuple[str, ...]  # What was taken out of it.
    paragraph: int


def lines_of(text: str) -> list[Line]:
    text = _UNSEEN.sub("", text[:LONGEST_POST])
    text = _BOXED_LETTER.sub(lambda x: anyascii(x[0]).strip("[]():"), text)
    # Several keycaps in a row spell a number, and one alone is a bullet.
    text = _KEYCAPS.sub(lambda x: x[0].replace("\u20e3", "") if x[0][2:] else "•", text)
    text = unicodedata.normalize("NFKC", text).translate(_PLAIN)
    text = re.sub(r"(?<=\d) ?[💲💵](?! ?[^\W\d])|💲(?=\d)", "$", text)
    text = _SPACED_OUT.sub(lambda x: x[0].replace(" ", ""), text)
    text = words.UNSPACED.sub(r"\g<0> ", text)
    found: list[Line] = []
    for number, paragraph in enumerate(re.split(r"\n\s*\n", text)):
        for mark, rest in _LINE.findall(paragraph):
            line = _line(mark.replace(" ", ""), " ".join(rest.split()), number, is_first=not found)
            found += [line] if line.text or line.contacts else []
    return found


def _line(mark: str, text: str, paragraph: int, *, is_first: bool) -> Line:
    is_called = bool(_PHONE_MARKS & set(mark) or words.CONTACT.match(text))
    contacts: list[str] = []

    def taken(found: re.Match[str]) -> str:
        if _ROUND.fullmatch(found[0]):
            return found[0]
        contacts.append(re.sub(r"\W", "", found[0])[-9:])
        return ""

    for pattern in (_ADDRESS, _PHONE, *[_LOCAL_PHONE] * is_called):
        text = pattern.sub(taken, text)
    text = text.rstrip(" .,!/" * bool(contacts))
    # What led up to them, such as "Ring", is of no use without them. A first line is the title.
    if contacts and (lead := re.search(r"(?:^|(?<=[.!?,]))[^\d.!?,#]{0,30}$", text)):
        is_title = is_first and lead[0] == text and not is_called and ":" not in text
        text = text if is_title else text[: lead.start()]
    return Line(mark, text.strip(_BULLETS), tuple(contacts), paragraph)


def without_boilerplate(posts: Sequence[list[Line]]) -> list[list[Line]]:
    """Without the channel's slogans and footers: repeated lines that are long, come last or follow
    the contacts. Among the facts, a line such as "Petrol" is repeated just as often."""
    usage = Counter(text for lines in posts for text in {line.text for line in lines})
    least = max(FEWEST_REPEATS, REPEATED_SHARE * len(posts))

    def own(lines: list[Line]) -> list[Line]:
        is_usual = [not x.text or (usage[x.text] >= least and not _is_fact(x)) for x in lines]
        signed = next((at for at, line in enumerate(lines) if line.contacts), len(lines))
        # A last paragraph that only leads to a contact is a footer, even in a channel's first post.
        if signed < len(lines) - 1 and lines[-1].contacts:
            is_usual[-1] |= lines[-1].paragraph > lines[-2].paragraph
        particular = (x.paragraph for x, usual in zip(lines, is_usual, strict=True) if not usual)
        ending, kept = max(particular, default=math.inf), []
        for at, line in enumerate(lines):
            is_apart = at > signed or line.paragraph > ending or len(line.text) > 40
            if not (line.text and is_usual[at] and is_apart):
                kept.append(line)
        return kept

    return list(map(own, posts))


def _is_fact(line: Line) -> bool:
    """Many items may have the same tag, the same size or the same price."""
    is_short = len(line.text) < 40 and not line.contacts
    return is_short and bool(re.search(r"^#|: ?\S", line.text) or words.PRICE.match(line.text))
