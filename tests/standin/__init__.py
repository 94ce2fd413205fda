"""A strict stand-in for the Telegram Bot API on loopback, with people who use it."""

from tests.standin.chats import Button, Message
from tests.standin.people import Group, Person, until
from tests.standin.running import BotInProcess, BotProcess
from tests.standin.server import Telegram
from tests.standin.site import Site

__all__ = [
    "BotInProcess",
    "BotProcess",
    "Button",
    "Group",
    "Message",
    "Person",
    "Site",
    "Telegram",
    "until",
]
