"""/load: as a file's caption, as a reply to a file, or with an address."""

import re
from dataclasses import replace
from typing import Any

from bot.handlers.general import say
from bot.operations.jobs import submit
from bot.turn import Turn
from engine.errors import CatalogError
from engine.service.orders import Load
from engine.store import catalogs

_SWITCHES = {"merge": {"merge": True}, "listed": {"listed": True}, "link-only": {"listed": False}}
_AMOUNTS = {"every": "refresh_hours", "expire": "expire_days"}


async def load(turn: Turn) -> None:
    name, *rest = turn.event.text.split() or [""]
    if not name or "://" in name:
        say(turn, "load-how")
        return
    upload, options = turn.event.upload, dict[str, Any]()
    for word in rest:
        option = word.lower().lstrip("-—–")  # A phone turns "--" into a dash.
        if "://" in word:
            options["url"] = word
        elif option in _SWITCHES:
            options |= _SWITCHES[option]
        elif amount := re.fullmatch(r"(every|expire)=([0-9]*\.?[0-9]+)", option):
            options[_AMOUNTS[amount[1]]] = float(amount[2])
        else:
            say(turn, "load-unknown-word", word=word[:40])
            return
    try:
        order = Load(name, upload.name if upload else "", **options)
    except CatalogError as error:
        say(turn, "job-refused", cause=str(error))
        return
    known = catalogs.by_name(turn.db, order.name)
    if upload or order.url:
        submit(turn, load=order)
    elif known and known.url:
        submit(turn, load=replace(order, url=known.url, merge=order.merge or bool(known.merges)))
    else:
        say(turn, "load-how")
