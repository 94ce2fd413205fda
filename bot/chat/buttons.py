"""What a button's data means. It holds only an action and whole numbers, so it always fits."""

import re
from collections.abc import Iterable
from enum import StrEnum
from zlib import crc32

from bot.events import Button
from engine.catalog.model import Column


class Act(StrEnum):
    """Buttons stay in chats for years: never change or reuse a code."""

    OPEN = "op"
    HELP = "hp"
    FORGET = "fg"
    CANCEL = "no"
    DOWNLOAD = "dl"
    JOIN = "jn"
    LEAVE = "lv"
    ASK_WRITE = "qw"
    ASK_END = "qe"
    ASK_FOLLOW = "qf"
    ASK_CANCEL = "qc"
    LISTS = "is"
    FOLLOW = "cf"
    # These carry a catalog's id first.
    ANSWER = "a"
    UNDO = "u"
    NEXT = "n"
    ALL_LINES = "f"
    USUAL_WISH = "wu"
    WISHES = "ws"
    SOFTEN = "wl"
    HARDEN = "wh"
    UNWISH = "wx"
    UNSUGGEST = "wg"
    RESOLVE = "wr"
    SIMILAR = "si"
    COMPARE = "cp"
    KIND = "k"
    BUDGET = "b"
    RESET = "rs"
    TOP = "t"
    DETAILS = "d"
    MARK = "m"
    MARKED = "ms"
    TASTE = "ta"
    ANSWERS = "as"
    AMEND = "am"
    LIMITS = "ls"
    LIMIT = "l"
    BOUND = "lb"
    LEVEL = "ll"
    RADIUS = "lr"
    UNLIMIT = "lx"
    ASK = "q"
    ASK_SEND = "qs"
    BOARD = "gb"
    DECIDE = "gd"
    VOTE = "gv"
    CLOSE_VOTE = "gc"
    MEMBERS = "gm"
    REMOVE = "gr"
    RENEW = "gl"
    SET_ASIDE = "gs"
    AGAIN = "ga"
    SEARCH_ON = "gk"
    ALERTS = "al"
    ALERTS_ALL = "ae"
    ALERTS_SWITCH = "ao"
    ALERTS_TOP = "at"
    ALERTS_DAILY = "ad"
    ALERTS_QUIET = "aq"
    ALERTS_CLOCK = "ac"
    LIST = "il"
    LIST_ADD = "ia"
    LIST_REMOVE = "ix"
    LIST_UNDO = "iu"
    LIST_UNSHARE = "ig"
    LIST_DELETE = "id"
    # So do these, which are for operators.
    MANAGE = "om"
    COLUMNS = "oc"
    COLUMN = "o1"
    FIX = "of"
    PROMPT = "oq"
    STATS = "os"
    LISTING = "ol"
    SCHEDULE = "oh"
    ACCEPT = "oa"
    ROLLBACK = "or"
    UNDO_SOURCE = "osr"
    DROP = "od"
    AUDIENCE = "ov"
    FRONT = "op1"
    FRONT_PROMPT = "op2"
    FRONT_SPEAK = "op3"
    FRONT_ASKING = "op4"
    TUNE = "ot"
    TAKE_PROPOSAL = "otp"
    SOURCE = "ou"
    REMOVE_SOURCE = "ox"
    MATCH = "oy"
    DISMISS = "oz"
    EXPIRY = "ce"
    SUBSCRIBERS = "cs"
    PIN = "cn"
    POSTS = "cl"
    JUDGE_POST = "cj"


def button(label: str, act: Act, *numbers: int) -> Button:
    return Button(label, act + ":%d" * len(numbers) % numbers)


def read_button(data: str) -> tuple[str, list[int]]:
    """The action and its numbers. No action for data that no button of ours could hold."""
    if not re.fullmatch(r"\w+(:-?[0-9]{1,19})*", data):
        return "", []
    act, *texts = data.split(":")
    numbers = [int(text) for text in texts]
    return (act, numbers) if all(abs(number) < 2**63 for number in numbers) else ("", [])


def key(name: object) -> int:
    """Stands for a column or a level. Unlike a position, it means the same after a refresh."""
    return crc32(str(name).encode())


def keyed(columns: Iterable[Column], column_key: int) -> Column | None:
    return next((column for column in columns if key(column.name) == column_key), None)
