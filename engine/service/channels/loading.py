"""Makes a source's items from its channel's stored posts. The caller holds `lock.exclusive`."""

import time
from dataclasses import replace

from engine.errors import CatalogError
from engine.importer.channel.posts import Export
from engine.importer.channel.sorting import Fate, sort_posts
from engine.importer.channel.table import table_of
from engine.importer.refresh import refresh
from engine.importer.table import Table
from engine.service.catalogs import contents
from engine.service.catalogs.loading import corrections_of, succeeded
from engine.service.catalogs.publishing import SourceChange, publish
from engine.service.catalogs.requests import Load, Loaded
from engine.store import catalogs, channels, sources
from engine.store.channels import StoredChannel
from engine.store.database import Connection

EXPIRE_DAYS = 30.0
FEWEST_READ = 300  # Older posts still show what the channel's listings look like.
_DAY = 86400


def load(db: Connection, order: Load, export: Export | None) -> Loaded:
    """With an export, its posts are added first."""
    channel, now = export.channel.id if export else order.channel, time.time()
    old = catalogs.by_name(db, order.name)
    own = [x for x in sources.with_channel(db, channel or 0) if x.catalog_name == order.name]
    source = own[0] if own else sources.by_name(db, order.name, order.source)
    if order.scheduled and not own:
        raise CatalogError(f"{order.name} no longer comes from this channel.")
    if source and not own and not order.accept:
        raise CatalogError(
            f"{order.name}/{source.name} has other items. To keep them, give the channel a"
            " source of"
            " its own: add source=NAME in the chat, or --source NAME. To replace them, add accept."
        )
    days = order.expire_days or (own[0].expire_days if own else EXPIRE_DAYS)
    if export:
        channels.add(db, export.channel)
        # An export in which everything has expired is of a quiet channel, and still worth showing.
        idle = now - max(post.time for post in export.posts)
        channels.add_history(db, export.channel.id, export.posts, idle * (idle > days * _DAY))
    if not (known := channels.get(db, channel)):
        raise CatalogError("The channel is no longer followed.")
    name = source.name if source else order.source
    portions = contents.read(db, old.version) if old else {}
    before = portions[name].edition(db) if name in portions else None
    table = _table(db, known, now - days * _DAY, days)
    edition = refresh(
        before, table, corrections_of(source), now=now, prefix=f"{name}:" if old else ""
    )
    fields = succeeded(None, False, now) | {
        "channel": known.id,
        "changes_read": known.changes,
        "expire_days": days,
    }
    if own and not (known.is_followed or export):  # Its trouble is that no posts come.
        fields |= {"trouble": own[0].trouble, "reminded_at": own[0].reminded_at}

    def remember(catalog: int) -> None:
        sources.put(db, catalog, name, **fields)
        catalogs.update(db, catalog, **{} if old else {"title": known.title[:60] or None})
        if order.listed is not None:
            catalogs.update(db, catalog, listed=order.listed)

    loaded = publish(db, order.name, old, portions, SourceChange(name, before, edition), remember)
    return replace(loaded, channel=known.id)


def _table(db: Connection, channel: StoredChannel, oldest: float, days: float) -> Table:
    stored = {
        x.post.id: x for x in channels.posts(db, channel.id, oldest - days * _DAY, FEWEST_READ)
    }
    posts = [x.post for x in stored.values()]
    verdicts = {post: bool(x.verdict) for post, x in stored.items() if x.verdict is not None}
    read, currency = sort_posts(posts, verdicts)
    for one in read:
        if one.fate is Fate.LISTED and stored[one.post.id].renewed_at < oldest:
            one.fate = Fate.EXPIRED
    fates = [(x.post.id, x.fate) for x in read if x.fate != stored[x.post.id].fate]
    channels.note_fates(db, channel.id, fates)
    return table_of(channel.channel, posts, read, currency)
