"""The commands that only print what is published, for people and for scripts."""

import sys
from datetime import UTC, datetime
from typing import Any

import msgspec

from bot.chat.views.general import start_link
from bot.chat.views.text import cut
from bot.settings import read_settings
from engine.service.catalogs.health import Health
from engine.service.catalogs.inspecting import inspection, published
from engine.service.chats.chat import link_payload
from engine.service.directory import Directory, open_directory
from engine.service.records import Entry
from engine.web.redacting import shown


def items(name: str) -> None:
    with open_directory(read_settings().database) as directory:
        print_json(inspection(published(directory, directory.named(name))))


def catalogs(*, as_json: bool) -> None:
    with open_directory(read_settings().database) as directory:
        found: list[dict[str, Any]] = [
            {
                "name": entry.name,
                "items": entry.size,
                "listed": bool(entry.listed),
                "link": link_to(directory, entry),
                "sources": list(map(_source, directory.health(entry))),
            }
            for entry in directory.public()
        ]
        own_lists = len(directory.own_lists())
    if as_json:
        print_json(found)
        return
    for catalog in found:
        access = "listed" if catalog["listed"] else "link-only"
        print(
            f"{catalog['name']}: {catalog['items']:,} items",
            *filter(None, [access, catalog["link"]]),
            sep=", ",
        )
        for source in catalog["sources"]:
            origin = source["url"] or source["channel"] or "a file"
            origin += f" every {source['every_hours']:g} h" if source["every_hours"] else ""
            size, time = source["items"], source["loaded_at"]
            print(f"  {source['name']}: {size:,} items from {origin}, loaded {time}")
            if source["held"]:
                print(f"    ⚠️ Held; the old version is live. {source['trouble']}")
            elif source["stale"]:
                runner = "the bot" if source["every_hours"] else "the job that loads it"
                overdue = f"Its refresh is overdue. Is {runner} running?"
                print(f"    ⚠️ {source['trouble'] or overdue}")
    if not found:
        print("There are no catalogs yet.")
    if own_lists:
        print(f"People's own lists: {own_lists}. `rather lists` shows them.")


def lists(remove: str | None) -> None:
    with open_directory(read_settings().database) as directory:
        if remove:
            print(f"Deleted {directory.remove_list(remove).name}.")
            return
        found = directory.own_lists()
    for entry, groups in found:
        title = cut(entry.label, 60)
        print(f"{entry.name}: “{title}”, {entry.size} items, owner {entry.owner}, groups {groups}")
    if not found:
        print("Nobody has a list.")


def link_to(directory: Directory, entry: Entry) -> str | None:
    username = directory.username()
    return username and start_link(username, link_payload(entry))


def link_to_come(entry: Entry) -> str:
    return start_link("YOUR_BOT", link_payload(entry))


def print_json(data: object) -> None:
    sys.stdout.buffer.write(msgspec.json.encode(data) + b"\n")


def _source(own: Health) -> dict[str, Any]:
    source = own.source
    return {
        "name": source.name,
        "items": own.share.size,
        "url": source.url and shown(source.url),
        "channel": own.channel and own.channel.title,
        "every_hours": source.refresh_hours if own.is_scheduled else None,
        "loaded_at": f"{datetime.fromtimestamp(source.succeeded_at, UTC):%Y-%m-%dT%H:%M:%SZ}",
        "stale": own.is_stale,
        "held": source.held is not None,
        "trouble": source.trouble,
    }
