"""What a version holds: the catalog that people see, and what each source gave to it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import msgspec
from msgspec.structs import replace as replace_fields

from engine.catalog.model import Catalog
from engine.catalog.packing import pack_catalog, unpack_catalog
from engine.importer.memory import share_weight
from engine.importer.packing import pack_source, unpack_source
from engine.importer.refresh import Edition
from engine.importer.sources.joining import Contribution as Member
from engine.importer.sources.joining import admit, join, named
from engine.learning.features.scaling import Scaling
from engine.service.catalogs import shares
from engine.service.catalogs.recognising import LookUp, recognise
from engine.service.catalogs.rescaling import add_scaling
from engine.service.catalogs.shares import Share
from engine.service.catalogs.succession import Move, item_ids, moves_of
from engine.store import versions
from engine.store.database import Connection
from engine.store.departures import Departure


class Portion(NamedTuple):
    member: Member
    share: Share
    cells: bytes | None = None  # Packed, until a version of its own holds them.

    @staticmethod
    def of(member: Member, edition: Edition, previous: int | None = None) -> "Portion":
        about = len(member.catalog), len(edition.left_out or ()), edition.has_all_rows
        share = Share(
            *about, weight=share_weight(edition.table.columns.values()), previous=previous
        )
        member = member._replace(catalog=named(member.catalog, member.source))
        return Portion(member, share, pack_source(edition))

    def edition(self, db: Connection) -> Edition:
        cells = self.cells or versions.part(db, self.share.version or 0, "source")
        return unpack_source(cells, self.member.catalog)


Portions = dict[str, Portion]  # By source, the earliest first.


class Admission(NamedTuple):
    """The portions after one source has changed, and what became of that source's listings."""

    portions: Portions
    source: str
    edition: Edition | None
    departures: list[Departure]
    moves: list[Move]
    copies: dict[str, str]  # New items that only repeat old ones.


def read(db: Connection, version: int) -> Portions:
    portions = {}
    for source, share in shares.of(db, version).items():
        holder = share.version or version
        catalog = named(unpack_catalog(versions.part(db, holder, f"catalog{share.suffix}")), source)
        names = {c.name: share.names.get(c.name, c.name) for c in catalog.columns}
        cells = versions.part(db, holder, f"source{share.suffix}") if share.suffix else None
        share = replace_fields(share, suffix="", version=None if share.suffix else holder)
        portions[source] = Portion(Member(source, catalog, names), share, cells)
    return portions


def whole(portions: Portions) -> Catalog:
    return join([portion.member for portion in portions.values()])


def first(source: str, edition: Edition) -> Portions:
    return {source: Portion.of(admit([], source, edition.catalog, {})[0], edition)}


def with_edition(
    portions: Portions,
    source: str,
    before: Edition | None,
    edition: Edition | None,
    look_up: LookUp,
    chosen: Mapping[str, str] | None = None,
) -> Admission:
    """Replaces or removes one source's items, and decides again which of them the other sources
    have too. `chosen` has the operator's names for some of its columns."""
    past = recognise(source, before, edition, look_up)
    rest = {name: portion for name, portion in portions.items() if name != source}
    if edition is None:
        return Admission(rest, source, None, past.departures, [], {})
    settled: dict[str, str] = {}
    if source in portions:
        member = portions[source].member
        is_first = source == next(iter(portions))  # The others go by its names.
        was, now = _meanings(member.catalog), _meanings(edition.catalog)
        settled = {
            own: member.names[own]
            for own in was
            if own in now and (is_first or was[own] == now[own])
        }
    chosen = chosen or {}
    settled = {own: name for own, name in settled.items() if name not in chosen.values()}
    others = [portion.member for portion in rest.values()]
    member, twins = admit(others, source, edition.catalog, {**settled, **chosen}, past.former)

    theirs = {item for other in others for item in other.catalog.ids}
    ids = item_ids(
        edition.catalog.ids,
        past,
        twins,
        theirs,
        lambda x: (y.item_id for y in look_up("item_id", x)),
    )
    if ids != edition.catalog.ids:
        edition = replace(edition, catalog=replace(edition.catalog, ids=ids))
    previous = portions[source].share.previous if source in portions else None
    portion = Portion.of(member._replace(catalog=edition.catalog), edition, previous)
    copies = {ids[row]: original for row, original in past.copies.items()}
    moves = moves_of(source, past, ids)
    return Admission(portions | {source: portion}, source, edition, past.departures, moves, copies)


def write(
    db: Connection, catalog_id: int, portions: Portions, catalog: Catalog, like: int | None
) -> int:
    """A version that nothing points at yet. `catalog` is the whole of the portions."""
    scaling = _scaling(db, catalog_id, catalog, like)
    parts, listed = {}, {}
    for source, (member, share, cells) in portions.items():
        if member.catalog is catalog:  # A lone source is the whole.
            parts["source"] = cells or versions.part(db, share.version or 0, "source")
            listed[source] = replace_fields(
                share, names={}, readable=[], version=None, previous=None
            )
            continue
        holder = share.version or _alone(db, catalog_id, scaling, portions[source])
        used = [c.name for c in member.catalog.columns if c.name in member.catalog.cells]
        listed[source] = replace_fields(
            share, names=dict(member.names), readable=used, version=holder
        )
    parts |= {"catalog": pack_catalog(catalog), "sources": msgspec.json.encode(listed)}
    version = versions.add(db, catalog_id, scaling, len(catalog), parts)
    shares.keep(db, version)
    return version


def hold(db: Connection, catalog_id: int, source: str, edition: Edition, like: int) -> int:
    """A version with one source's refresh, which people never see as it is."""
    portion = Portion.of(Member(source, edition.catalog, {}), edition)
    return _alone(db, catalog_id, versions.scaling_of(db, like), portion)


def _alone(db: Connection, catalog_id: int, scaling: int, portion: Portion) -> int:
    member, share, cells = portion
    listed = {member.source: replace_fields(share, previous=None)}
    parts = {"catalog": pack_catalog(member.catalog), "source": cells or b""}
    parts["sources"] = msgspec.json.encode(listed)
    return versions.add(db, catalog_id, scaling, share.size, parts)


def _scaling(db: Connection, catalog_id: int, catalog: Catalog, like: int | None) -> int:
    """Version `like`'s scaling if it still suits, so that stored beliefs stay good as they are."""
    if like is not None:
        kept = versions.scaling_of(db, like)
        if Scaling.unpack(versions.scaling(db, kept)).suits(catalog):
            return kept
    return add_scaling(db, catalog_id, catalog)


def _meanings(catalog: Catalog) -> dict[str, object]:
    return {c.name: (c.read_as or c.role, c.is_price) for c in catalog.columns}
