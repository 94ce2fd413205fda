"""What running the bot needs of the store: its queues, its writer and its housekeeping."""

from engine.store import backups, channels, enquiries, queues, shown, slots
from engine.store.backups import back_up
from engine.store.database import Connection, connect
from engine.store.private_files import locked
from engine.store.writer import Write, Writer, is_storage_fault, open_writer

__all__ = [
    "Connection", "Write", "Writer", "back_up", "backups", "channels", "connect", "enquiries",
    "is_storage_fault", "locked", "open_writer", "queues", "shown", "slots",
]  # fmt: skip
