"""Links, handles, phone numbers and coordinates, which neither go to a model nor come from one.

A listing could tell the model to advertise, and Telegram makes all of these tappable.
"""

import re
import unicodedata

from engine.errors import ModelError

_ADDRESS = re.compile(
    r"""\S*(?:://|\b(?:www\.|tg:)|@\w|\w\.\w+/\w|\d(?:\.\d{1,3}){3})\S*  # A link, handle or mail.
    |-?\d+\.(?:\d{2,},\s*\d+\.\d{2,}|\d+[,\s]+-\d+\.\d+|\d{4,})  # Coordinates.
    |\b1-8\d\d-\S+  # A phone number that ends in letters.""",
    re.VERBOSE | re.IGNORECASE,
)
_DIGITS = re.compile(r"\+?\(?\d(?:[\s()./·•_-]{0,3}\d){6,}")
_ROUND = r"(?:[1-9]\d{0,5}0|[1-9]\d{0,2}(?: \d{3})? 000|(?:19|20)\d\d)"
_AMOUNTS = re.compile(rf"{_ROUND} ?- ?{_ROUND}|[1-9]\d{{0,2}}( ?)\d{{3}}\1[0]00")
# People forget the space after a full stop, so these count only in a model's own words.
_COMMAND = re.compile(r"(?<![\w/])[/#][^\W\d]")
_DOTTED = re.compile(r"(?<=[^\W_])[.。]([^\W\d_]{2,})")
_UNSEEN = re.compile("[\u034f\ufe00-\ufe0f]")
_DASHES = str.maketrans("‐‑‒–—−", "------")


class ContactError(ModelError):
    """The model itself may well be working: a listing can cause this."""


def without_contacts(text: str, most: int) -> str:
    """The text as one line of at most so many characters, with "…" for each contact."""
    line = _ADDRESS.sub("…", _plain(text[: 2 * most]))
    return _DIGITS.sub(lambda x: x[0] if _AMOUNTS.fullmatch(x[0].lstrip("(")) else "…", line)[:most]


def has_contact(text: str) -> bool:
    """Two words around a full stop count as a site, unless they look like the name "ID.Buzz"."""
    line = _plain(text)
    is_site = any(not ending.istitle() for ending in _DOTTED.findall(line))
    return is_site or bool(_COMMAND.search(line)) or without_contacts(line, len(line)) != line


def fit_to_show(text: str, most: int) -> str:
    """A model's own words, as one line. If they hold a contact, none of its reply is trusted."""
    if has_contact(text[: 2 * most]):
        raise ContactError("The model's reply held a link, a handle or a phone number.")
    line = _DOTTED.sub(r". \1", _plain(text[: 2 * most]))  # Or Telegram would link the name.
    return line if len(line) <= most else line[: most - 1].rsplit(" ", 1)[0] + "…"


def _plain(text: str) -> str:
    """Removes wide letters and invisible marks, which would hide a contact from the patterns."""
    letters = _UNSEEN.sub("", unicodedata.normalize("NFKC", text)).translate(_DASHES)
    shown = (x for x in letters if x.isspace() or unicodedata.category(x)[0] != "C")
    return " ".join("".join(shown).split())
