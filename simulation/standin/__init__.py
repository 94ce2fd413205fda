"""A strict stand-in for the Telegram Bot API on loopback, with people who use it."""

from simulation.standin.channel import Channel
from simulation.standin.chats import Button, Message
from simulation.standin.model import Model
from simulation.standin.people import Group, Person, until
from simulation.standin.running import BotInProcess, BotProcess
from simulation.standin.server import Telegram
from simulation.standin.site import Site

__all__ = [
    "BotInProcess",
    "BotProcess",
    "Button",
    "Channel",
    "Group",
    "Message",
    "Model",
    "Person",
    "Site",
    "Telegram",
    "until",
]
