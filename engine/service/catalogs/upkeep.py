"""Long work on a database, for the command line or a child of the bot. Each takes the lock."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from engine.catalog.model import Catalog
from engine.service.alerts.screening import announce
from engine.service.catalogs import correcting, crowd, loading, publishing, rescaling
from engine.service.catalogs.loading import Delivery
from engine.service.catalogs.lock import exclusive
from engine.service.catalogs.requests import Accept, Fix, Load, Loaded, Progress, Remove, Restore
from engine.service.channels import loading as channel_loading
from engine.store import catalogs, chores, erasure
from engine.store.database import connect


def load(
    database: Path, order: Load, delivery: Delivery | None, progress: Callable[[Progress], None]
) -> Loaded:
    with exclusive(database, create=True) as db:
        announce(db)
        export = delivery.table.export if delivery and delivery.table else None
        if export or order.channel:
            loaded = channel_loading.load(db, order, export)
        else:
            loaded = loading.load(db, order, delivery, progress)
        announce(db)
    return loaded


def fix(database: Path, *orders: Fix) -> None:
    with exclusive(database) as db:
        announce(db)
        correcting.fix(db, orders)


def preview(database: Path, *orders: Fix) -> Catalog:
    with exclusive(database) as db:
        return correcting.preview(db, orders)


def change(database: Path, order: Accept | Remove | Restore) -> Loaded:
    with exclusive(database) as db:
        announce(db)
        match order:
            case Accept():
                loaded = loading.accept(db, order)
            case Remove():
                loaded = loading.remove(db, order)
            case Restore():
                loaded = loading.roll_back(db, order)
        announce(db)
    return loaded


def send_news(database: Path) -> None:
    with exclusive(database) as db:
        announce(db)


def tidy(database: Path) -> None:
    with closing(connect(database)) as db:
        if rescaling.any_is_due(db, set()):
            _rescale(database)
        crowd.catch_up(db)  # Without the lock: a long sweep must not hold up a load.
    with exclusive(database) as db:
        catalogs.purge_dropped(db)
        if erasure.is_due(db):
            erasure.complete(db)


def _rescale(database: Path) -> None:
    with exclusive(database) as db:
        announce(db)
        for entry in catalogs.published(db):
            if entry.id in chores.without_offers(db):
                publishing.join_again(db, entry)
            elif rescaling.is_due(db, entry):
                rescaling.rescale(db, entry)
