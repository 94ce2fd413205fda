"""The same conversation in a terminal, with no token and no network."""

import asyncio
import os
import re
import sys
import threading
from collections.abc import AsyncIterator, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from tempfile import mkdtemp
from typing import TYPE_CHECKING

from bot.chat.buttons import Act, read_button
from bot.chat.conversation import Conversation
from bot.chat.views.text import plain
from bot.chat.views.words import words_for
from bot.events import Button, Event, Outcome, Presence, Screen, Upload
from bot.settings import Settings
from bot.wiring import open_conversation
from engine.errors import RatherError
from engine.service import consulting
from engine.service.catalogs.schedule import waiting_jobs
from engine.service.mailbox import Claim, Mailbox, open_mailbox

if TYPE_CHECKING:
    from bot.photos.album import Photos

CHAT = 1
PHOTO_SECONDS = 5  # How long leaving waits for photos that are still on their way.
_STYLES = {"b": "1", "i": "3", "s": "9", "code": "36"}


async def converse(
    settings: Settings,
    name: str,
    language: str,
    strategy: str,
    *,
    photos: bool,
) -> None:
    async with open_mailbox(settings.database) as mailbox:
        terminal = Terminal(settings, mailbox, language, photos=photos)
        async with open_conversation(settings, terminal, strategy) as conversation:
            start = Event(CHAT, CHAT, language=language, command="start", text=name)
            print(terminal.words.plain("terminal-how"))
            await terminal.post(await conversation.handle(start))
            async for line in _lines():
                if event := terminal.read(line, replace(start, command=None, text="")):
                    await terminal.post(await conversation.handle(event))
                await _catch_up(terminal, conversation)
                for notice in conversation.due_notices(1, ()):
                    await terminal.post(await notice.write())
            await terminal.finish()


async def _catch_up(terminal: "Terminal", conversation: Conversation) -> None:
    """The next line waits for whatever the last one set going."""
    service = conversation.host.service
    while waiting_jobs(service) or consulting.waiting(service) or terminal.follow_ups:
        await asyncio.sleep(0.05)
        while terminal.follow_ups:
            await terminal.post(await conversation.handle(terminal.follow_ups.pop(0)))


class Terminal:
    username = "your_bot"

    def __init__(
        self, settings: Settings, mailbox: Mailbox, language: str, *, photos: bool
    ) -> None:
        self.words = words_for(language)
        self._settings, self._mailbox, self._fetches_photos = settings, mailbox, photos
        self._buttons: list[Button] = []
        self._files = 0
        self.follow_ups: list[Event] = []
        self._drawing: list[asyncio.Task[None]] = []

    async def post(self, outcome: Outcome) -> None:
        await self._mailbox.commit(*outcome.writes)
        if outcome.forget:
            await self._mailbox.commit(*self._mailbox.purged(CHAT))
            await self._mailbox.scrub()
            await self._mailbox.scrub_backups(CHAT)
        if outcome.toast:
            print(f"({outcome.toast})")
        for reply in outcome.replies:
            self._show(reply.screen)
            if reply.receipt:
                self._show(reply.receipt.arrived.screen)
        sys.stdout.flush()

    async def follow_up(self, event: Event, is_due: Claim) -> None:
        await self._mailbox.commit(lambda db: self.follow_ups.extend([event] * is_due(db)))

    async def download(self, upload: Upload, target: Path) -> None:
        raise RatherError("A terminal cannot send files. Start again with: rather try FILE")

    async def presence(self, group: int, user: int) -> Presence:
        """A terminal has no groups."""
        return Presence.HIDDEN

    async def channel(self, which: int | str) -> str:
        return "channel-unknown"

    async def headcount(self, group: int) -> None:
        """A terminal has no groups."""

    def record_pick(self, seconds: float, timed_out: bool) -> None:
        """A terminal keeps no metrics."""

    def read(self, line: str, blank: Event) -> Event | None:
        if line.startswith("/"):
            command, _, text = line[1:].partition(" ")
            return replace(blank, command=command.lower(), text=text.strip())
        if line.lower() in ("a", "b"):
            on_card = self._buttons and read_button(self._buttons[0].data)[0] == Act.ANSWER
            if not on_card:
                return replace(blank, command="next")
            return replace(blank, button=self._buttons["ab".index(line.lower())].data)
        if re.fullmatch("[0-9]{1,2}", line) and 0 < int(line) <= len(self._buttons):
            return replace(blank, button=self._buttons[int(line) - 1].data)
        return replace(blank, text=line) if line else None

    async def finish(self) -> None:
        if self._drawing:
            await asyncio.wait(self._drawing, timeout=PHOTO_SECONDS)

    def _show(self, screen: Screen) -> None:
        print("\n" + _styled(screen.text))
        for attachment in filter(None, (screen.picture, screen.document)):
            self._next_file(attachment.name).write_bytes(attachment.content)
        if any(screen.photos) and self._fetches_photos:
            path = self._next_file("photo.jpg")
            self._drawing.append(asyncio.create_task(self._draw(screen.photos, path)))
        elif any(screen.photos):
            print(self.words.plain("terminal-photos"))
        if screen.buttons:
            self._buttons = []
        for row in screen.buttons:
            print("  ".join(map(self._number, row)))

    def _number(self, button: Button) -> str:
        if button.url:
            return f"{button.label}: {button.url}"
        self._buttons.append(button)
        return f"[{len(self._buttons)}] {button.label}"

    def _next_file(self, name: str) -> Path:
        self._files += 1
        path = self._folder / f"{self._files}-{name}"
        print(self.words.plain("terminal-saved", path=str(path)))
        return path

    async def _draw(self, urls: Sequence[str | None], path: Path) -> None:
        await asyncio.to_thread(path.write_bytes, await self._photos.picture(urls))

    @cached_property
    def _folder(self) -> Path:
        return Path(mkdtemp(prefix="rather-pictures-"))

    @cached_property
    def _photos(self) -> "Photos":
        from bot.photos.album import Photos  # aiohttp is slow to import.

        return Photos(self._settings.allow_hosts)


def _styled(markup: str) -> str:
    markup = re.sub(r'<a href="([^"]*)">(.*?)</a>', r"\2 (\1)", markup)
    if sys.stdout.isatty() and not os.environ.get("NO_COLOR"):
        for tag, code in _STYLES.items():
            markup = markup.replace(f"<{tag}>", f"\x1b[{code}m").replace(f"</{tag}>", "\x1b[0m")
    return plain(markup)


async def _lines() -> AsyncIterator[str]:
    """Lines from the keyboard, or from a pipe: those are echoed, to make a transcript."""
    loop, lines = asyncio.get_running_loop(), asyncio.Queue[bytes]()

    def read() -> None:
        # Not sys.stdin: a daemon thread that holds its lock crashes the interpreter's exit.
        with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as source:
            for line in source:
                loop.call_soon_threadsafe(lines.put_nowait, line)
        loop.call_soon_threadsafe(lines.put_nowait, b"")

    threading.Thread(target=read, daemon=True).start()
    while True:
        if sys.stdin.isatty():
            print("> ", end="", flush=True)
        if not (line := await lines.get()):
            return
        text = line.decode("utf-8-sig", "replace").strip()
        if not sys.stdin.isatty():
            print(f"> {text}")
        yield text
