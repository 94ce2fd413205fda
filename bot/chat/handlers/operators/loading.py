"""/load: as a file's caption, as a reply to a file, or with an address."""

import re
from typing import Any

from bot.chat.context import Context
from bot.chat.handlers.general import say
from bot.chat.handlers.operators import channels
from bot.chat.job_queue import submit
from engine.errors import CatalogError
from engine.service.catalogs.options import from_stored_addresses, ignored_option, sources_to_choose
from engine.service.catalogs.requests import (
    Load,
)

_SWITCHES = {
    "merge": {"merge": True},
    "listed": {"listed": True},
    "link-only": {"listed": False},
    "accept": {"accept": True},
}
_CHANNEL = re.compile(r"(?:@|(?:https?://)?t\.me/(?:s/)?)(\w{4,32})/?")
_AMOUNTS = {"every": "refresh_hours", "expire": "expire_days"}


async def load(context: Context) -> None:
    name, *rest = context.event.text.split() or [""]
    if not name or "://" in name or name.startswith("@"):
        say(context, "load-how")
        return
    upload, options = context.event.upload, dict[str, Any]()
    channel = None
    for word in rest:
        option = word.lower().lstrip("-—–")  # A phone turns "--" into a dash.
        if named := _CHANNEL.fullmatch(word):
            channel = f"@{named[1]}"
        elif "://" in word:
            options["url"] = word
        elif option in _SWITCHES:
            options |= _SWITCHES[option]
        elif option.startswith("source="):
            options["source"] = option.removeprefix("source=")
        elif amount := re.fullmatch(r"(every|expire)=([0-9]*\.?[0-9]+)", option):
            options[_AMOUNTS[amount[1]]] = float(amount[2])
        else:
            say(context, "load-unknown-word", word=word[:40])
            return
    try:
        order = Load(name, upload.name if upload else "", **options)
    except CatalogError as error:
        say(context, "job-refused", cause=str(error))
        return
    if channel and not (upload or order.url):
        await channels.follow(context, order, channel, names_source="source" in options)
        return
    service, orders = context.service, [order]
    if not (upload or order.url):
        orders = from_stored_addresses(service, order, of_all="source" not in options)
    elif "source" not in options and (names := sources_to_choose(service, order)):
        say(context, "load-which-source", names=", ".join(names)[:1000])
        return
    if not orders:
        say(context, "load-how")
    elif channel or (upload and order.url):
        say(context, "load-file-and-address")
    elif ignored := next(filter(None, (ignored_option(service, order) for order in orders)), None):
        say(context, f"load-ignores-{ignored}")
    else:
        for order in orders:
            submit(context, order)
