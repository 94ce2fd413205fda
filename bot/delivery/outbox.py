"""Replies are stored with the writes that caused them, then sent in order, a chat at a time."""

import asyncio
import itertools
import logging
import time
from dataclasses import dataclass, replace

import msgspec
from telegram.error import TelegramError

from bot import metrics
from bot.delivery.api import Api
from bot.delivery.faults import demanded_wait, is_permanent, news_of, pause
from bot.delivery.inbox import Inbox
from bot.delivery.messenger import Delivered, Messenger
from bot.delivery.pacing import Pacing
from bot.delivery.repairs import cut
from bot.delivery.tasks import Tasks
from bot.events import Event, Outcome, Receipt, Reply
from bot.photos.album import Photos
from engine.service.mailbox import Mailbox, Write
from engine.service.shops.enquiries import uncount_message

log = logging.getLogger(__name__)

BEHIND = 4  # With more replies than this waiting, a chat is flooding.
MAX_WAITING = 30
MAX_FAILURES = 30
SCRUB_SECONDS = 5
ANSWER_SECONDS = 5
RECEIPT_SECONDS = 0.7
PARTNER_SECONDS = 1.5  # How long a photo that has come waits for the other one.


@dataclass(eq=False)
class _Letter:
    reply: Reply
    row: int | None = None  # None if it is not stored.
    tapped_at: float | None = None
    is_swap: bool = False  # Only brings the photos of a card that is already showing.
    failures: int = 0
    tried_at: float = 0
    withdrawn: bool = False


def _target(reply: Reply) -> str | int | None:
    """Of two replies with the same target, the later hides the earlier."""
    if reply.screen.document:
        return None
    return reply.slot or (reply.replaces.id if reply.replaces else None)


class Outbox:
    def __init__(self, api: Api, mailbox: Mailbox, inbox: Inbox, photos: Photos) -> None:
        self._api = api
        self._mailbox = mailbox
        self._inbox = inbox
        self._photos = photos
        self._lanes: dict[int, list[_Letter]] = {}
        self._swaps: dict[tuple[int, int], asyncio.Task[None]] = {}
        self._sending = Tasks()
        self._chores = Tasks()
        self.pacing = Pacing()
        self._messenger = Messenger(api, photos, self.pacing, mailbox)
        unsent = mailbox.unsent_replies()
        self._rows = itertools.count(unsent[-1][0] + 1 if unsent else 1)
        for row, stored in unsent:
            self._queue(_Letter(msgspec.msgpack.decode(stored, type=Reply), row))
        # The last run may have died while it was forgetting someone.
        self._chores.start(mailbox.scrub())

    def __contains__(self, chat: object) -> bool:
        return chat in self._lanes

    async def post(self, outcome: Outcome, *also: Write, tapped_at: float | None = None) -> None:
        """Commits the outcome and `also` together. The replies leave in the background."""
        rows = [(next(self._rows), r.chat, msgspec.msgpack.encode(r)) for r in outcome.replies]
        await self._mailbox.commit(*outcome.writes, *also, self._mailbox.promised(rows))
        for (row, *_), reply in zip(rows, outcome.replies, strict=True):
            self._queue(_Letter(reply, row, tapped_at))
            tapped_at = None
        if receipt := next((reply.receipt for reply in outcome.replies if reply.receipt), None):
            self._chores.start(self._report_delay(receipt))

    async def forget(self, chat: int, outcome: Outcome) -> None:
        """Like `post`, but the database's files are left with no trace of the chat."""
        others = [reply for reply in outcome.replies if reply.chat != chat]
        for letter in self._waiting():
            if chat in letter.reply.names:
                letter.reply = replace(letter.reply, receipt=None)
                self._withdraw(letter)
        await self.post(replace(outcome, replies=others), *self._mailbox.purged(chat))
        for letter in self._lanes.get(chat, ())[:]:
            self._withdraw(letter)
        scrubs = self._mailbox.scrub(), self._mailbox.scrub_backups(chat)
        await asyncio.wait([*map(self._chores.start, scrubs)], timeout=SCRUB_SECONDS)
        for reply in outcome.replies:
            if reply.chat == chat:
                self._queue(_Letter(reply))

    def answer(self, tap: str, toast: str) -> None:
        self._sending.start(self._answer(tap, toast))

    async def send_now(self, reply: Reply, *, is_swap: bool = False) -> None:
        """One attempt, outside the queue. Raises TelegramError."""
        shown = await self._messenger.show(reply, edit_only=is_swap)
        for message in (shown.message, reply.replaces):
            if message and (swap := self._swaps.pop((reply.chat, message.id), None)):
                swap.cancel()
        if not shown.complete:
            swap = self._chores.start(self._swap(reply, shown))
            self._swaps[reply.chat, shown.message.id] = swap

    async def close(self, seconds: float) -> None:
        """What has not left after `seconds` stays stored for the next start."""
        await self._sending.finish(seconds)
        await self._chores.finish(0)
        await self._sending.finish(0)

    def _queue(self, letter: _Letter) -> None:
        chat, target = letter.reply.chat, _target(letter.reply)
        if chat not in self._lanes:
            self._lanes[chat] = []
            self._sending.start(self._drain(chat))
        lane = self._lanes[chat]
        for older in [o for o in lane if target is not None and _target(o.reply) == target]:
            self._withdraw(older)
        lane.append(letter)
        if len(lane) > MAX_WAITING:
            metrics.DROPPED.labels("flood").inc()
            self._withdraw(lane[0])

    def _withdraw(self, letter: _Letter, *, arrived: bool = False) -> None:
        if letter.withdrawn:
            return
        letter.withdrawn = True
        self._lanes[letter.reply.chat].remove(letter)
        if letter.row is None:
            return
        remove = self._mailbox.settled(letter.row)
        if news := self._news_for_sender(letter.reply.receipt, arrived):
            self._sending.start(self.post(news, remove))
        else:
            self._mailbox.defer(remove)

    def _news_for_sender(self, receipt: Receipt | None, arrived: bool) -> Outcome | None:
        """The first copy of a message to arrive settles its receipt, or else the last to fail."""
        if receipt is None:
            return None
        copies = [x for x in self._waiting() if x.reply.receipt == receipt]
        if not arrived:
            return (
                None if copies else Outcome([uncount_message(receipt.counted_in)], [receipt.lost])
            )
        for copy in copies:
            copy.reply = replace(copy.reply, receipt=None)
        return Outcome(replies=[receipt.arrived, *receipt.witnesses])

    async def _report_delay(self, receipt: Receipt) -> None:
        await asyncio.sleep(RECEIPT_SECONDS)
        if any(letter.reply.receipt == receipt for letter in self._waiting()):
            self._queue(_Letter(receipt.delayed))

    def _waiting(self) -> list[_Letter]:
        return [letter for lane in self._lanes.values() for letter in lane]

    async def _drain(self, chat: int) -> None:
        lane = self._lanes[chat]
        failures = 0
        try:
            while lane:
                if wait := self.pacing.reply_wait(chat, behind=len(lane) > BEHIND):
                    await asyncio.sleep(wait)
                elif await self._attempt(lane[0]):
                    failures = 0
                else:
                    await asyncio.sleep(pause(failures))
                    failures += 1
        finally:
            del self._lanes[chat]

    async def _attempt(self, letter: _Letter) -> bool:
        """False if the letter is worth another try."""
        try:
            await self.send_now(letter.reply, is_swap=letter.is_swap)
        except Exception as error:
            if isinstance(error, TelegramError) and (news := news_of(letter.reply.chat, error)):
                await self._redirect(news)
                return True
            # An outage counts against no letter, and neither does being told to wait.
            if self._api.last_success > letter.tried_at and not demanded_wait(error):
                letter.failures += 1
            letter.tried_at = time.monotonic()
            if not is_permanent(error) and letter.failures < MAX_FAILURES:
                return False
            if not letter.is_swap:
                log.error("Gave up on a reply.", exc_info=error)
                metrics.DROPPED.labels("refused").inc()
        else:
            if letter.tapped_at:
                metrics.TAP_SECONDS.observe(time.time() - letter.tapped_at)
            self._withdraw(letter, arrived=True)
        self._withdraw(letter)
        if not letter.reply.replaces:  # An edit is harmless to repeat after a crash; this is not.
            self._mailbox.flush()
        return True

    async def _redirect(self, news: Event) -> None:
        """The chat is gone or has moved, and its waiting replies go the same way."""
        letters = self._lanes[news.chat][:]
        await self._inbox.report(news)
        if news.moved_to:
            replies = [letter.reply for letter in letters if not letter.is_swap]
            moved = [replace(reply, chat=news.moved_to, replaces=None) for reply in replies]
            await self.post(Outcome(replies=moved))
        for letter in letters:
            self._withdraw(letter)

    async def _swap(self, reply: Reply, shown: Delivered) -> None:
        urls, message = reply.screen.photos, shown.message
        while not await self._photos.gather(urls, PARTNER_SECONDS):
            if self._photos.at_hand(urls) != shown.photos:
                break
        del self._swaps[reply.chat, message.id]
        # A newer screen may be waiting for this message, under its slot or its former id.
        waiting = [letter.reply for letter in self._lanes.get(reply.chat, ())]
        targets = {message.id, _target(reply)} - {None}
        if self._photos.at_hand(urls) != shown.photos and not targets & {*map(_target, waiting)}:
            self._queue(_Letter(replace(reply, replaces=message, slot=None), is_swap=True))

    async def _answer(self, tap: str, toast: str) -> None:
        """Only stops the button's spinner, so it gets one more try and no more."""
        for _ in range(2):
            try:
                await self._api.call(
                    "answerCallbackQuery", callback_query_id=tap, text=cut(toast, 200) or None
                )
                return
            except TelegramError as error:
                if is_permanent(error) or demanded_wait(error) > ANSWER_SECONDS:
                    return
                await asyncio.sleep(demanded_wait(error) or pause(0))
