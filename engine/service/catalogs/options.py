"""What a load's options mean for the sources that its catalog already has."""

from dataclasses import replace

from engine.catalog.model import MAIN
from engine.service.catalogs.requests import Load
from engine.service.directory import Directory
from engine.store import catalogs, sources


def from_stored_addresses(directory: Directory, order: Load, *, of_all: bool) -> list[Load]:
    """For an order with neither a file nor an address: its source's, or those of all sources."""
    entry = catalogs.by_name(directory.db, order.name)
    return [
        replace(
            order,
            source=source.name,
            url=source.url,
            merge=order.merge or bool(source.merges),
            channel=source.channel,
        )
        for source in (sources.of(directory.db, entry.id) if entry else ())
        if (source.url or source.channel) and (of_all or source.name == order.source)
    ]


def ignored_option(directory: Directory | None, order: Load) -> str | None:
    """An option that would have no effect: "expire" or "every"."""
    may_be_posts = order.channel or order.file_name.lower().endswith(".json")
    if order.expire_days is not None and not (order.merge or may_be_posts):
        return "expire"
    known = directory and sources.by_name(directory.db, order.name, order.source)
    has_address = order.url or (order.merge and known and known.url)
    return "every" if order.refresh_hours and not has_address else None


def sources_to_choose(directory: Directory, order: Load) -> list[str]:
    """For an order that names no source: the catalog's, if it would add one beside them."""
    entry = catalogs.by_name(directory.db, order.name)
    own = sources.of(directory.db, entry.id) if entry else []
    may_be_export = order.file_name.lower().endswith(".json") and any(x.channel for x in own)
    names = [source.name for source in own]
    return [] if MAIN in names or may_be_export else names
