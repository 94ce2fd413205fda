"""What passes between a front end (Telegram or the terminal) and the conversation."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path
from typing import Protocol

from engine.service.channels.following import Channel, Post
from engine.service.mailbox import Claim, Write


@dataclass(frozen=True)
class Upload:
    id: str
    name: str
    size: int | None
    seconds: int = 0  # Of a voice message.


@dataclass(frozen=True)
class Origin:
    """The message whose button was tapped."""

    id: int
    has_picture: bool = False


@dataclass(frozen=True)
class Event:
    """Something that happened in a chat. One with no content is a sticker or the like."""

    chat: int
    user: int = 0  # 0 for anonymous admins and channels.
    name: str = ""
    language: str = ""
    group: str | None = None  # The group's title; None in a private chat.
    topic: int | None = None
    command: str | None = None  # Lower case, without "/" or "@bot"; also from a caption.
    text: str = ""  # What follows the command, or the whole message.
    button: str | None = None
    origin: Origin | None = None  # None if the tapped message is gone or holds a file.
    upload: Upload | None = None  # Attached to the message or to the one it replies to.
    quoted: tuple[str, ...] | None = None  # The buttons' data of the message that it replies to.
    location: tuple[float, float] | None = None
    is_caption: bool = False  # The text came under a photo or a video.
    reachable: bool | None = None  # The bot was blocked or removed (False), or let back in.
    added: bool = False  # The bot has just been put into this group.
    moved_to: int | None = None  # The group became a supergroup with this id.
    left_user: int | None = None  # This member left the group.
    voice: Upload | None = None
    consulted: bytes | None = None  # The language model is done with this consultation.
    channel: Channel | None = None  # The user has made the bot its admin,
    forwarded: Post | None = None  # or has forwarded this post from it.


@dataclass(frozen=True)
class Button:
    label: str
    data: str = ""  # Comes back as `Event.button`.
    url: str = ""


@dataclass(frozen=True)
class Attachment:
    name: str
    content: bytes


@dataclass(frozen=True)
class Screen:
    """With photos or an attachment, `text` is a caption."""

    text: str  # Telegram's HTML.
    buttons: Sequence[Sequence[Button]] = ()
    photos: tuple[str | None, ...] = ()  # One URL, or two to show side by side as A and B.
    picture: Attachment | None = None
    document: Attachment | None = None


@dataclass(frozen=True)
class Reply:
    chat: int
    screen: Screen
    topic: int | None = None
    replaces: Origin | None = None
    slot: str | None = None  # A later reply with the same slot replaces this one: progress.
    lasting: bool = False  # The slot outlives a restart. For text only.
    moves: bool = False  # It is sent anew, and the message that held the slot is deleted.
    names: tuple[int, ...] = ()  # People in it. It is dropped if one is forgotten before it leaves.
    receipt: "Receipt | None" = None


@dataclass(frozen=True)
class Receipt:
    """What a sender is told of the replies that carry their message, once its fate is known."""

    arrived: Reply  # As soon as one of them has.
    lost: Reply  # When none can any more.
    delayed: Reply  # Meanwhile, if that takes a while.
    witnesses: tuple[Reply, ...] = ()  # For others, once it has arrived.
    counted_in: int | None = None  # The enquiry in which a lost one does not await an answer.


@dataclass
class Outcome:
    """All that an event does. Its writes and replies are committed together or not at all."""

    writes: list[Write] = field(default_factory=list)
    replies: list[Reply] = field(default_factory=list)
    toast: str = ""
    forget: bool = False  # Leave no trace of the chat in the queues or the log, then reply.


@dataclass(frozen=True)
class Notice:
    """An unprompted message that is due. Its words are written only when its turn comes."""

    chat: int
    write: Callable[[], Awaitable[Outcome]]  # The writes are committed after the replies leave.
    postpone: Callable[[float], Write]  # Until this Unix time.


class Presence(Enum):
    """What Telegram says of whether somebody is in a group."""

    IN = auto()
    OUT = auto()
    HIDDEN = auto()  # The group hides its members from a bot that is no admin.
    UNSEEN = auto()  # The bot is no longer in the group.
    UNKNOWN = auto()  # Telegram did not say, and may do so next time.

    @property
    def admits(self) -> bool:
        return self in (Presence.IN, Presence.HIDDEN)


class FrontEnd(Protocol):
    """What the conversation needs from whatever carries it."""

    @property
    def username(self) -> str: ...

    async def post(self, outcome: Outcome) -> None:
        """Commits an outcome that no event is waiting for, and delivers its replies."""

    async def follow_up(self, event: Event, is_due: Claim) -> None:
        """Puts an event in its chat's queue, if `is_due` says so in the same transaction."""

    async def download(self, upload: Upload, target: Path) -> None:
        """Raises RatherError with the cause."""

    async def presence(self, group: int, user: int) -> Presence: ...

    async def channel(self, which: int | str) -> Channel | str:
        """By its id or @username, if the bot can follow it. Otherwise the message that says why
        not."""

    async def headcount(self, group: int) -> int | None:
        """Everyone in it but this bot. None where that cannot be known."""

    def record_pick(self, seconds: float, timed_out: bool) -> None:
        """Is told how long each question took to choose, and whether the deadline cut it short."""
