"""From one row an item to a catalog: roles, values, attributes, ids and titles."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise
from urllib.parse import quote

from engine.catalog import cells
from engine.catalog.checks import checks
from engine.catalog.links import parameters, with_query, without_parameters
from engine.catalog.model import IS_FROM, MAIN, SOURCE, TASTE_ROLES, VARIANT, Catalog, Offers, Role
from engine.catalog.offers import with_offers
from engine.importer import identity
from engine.importer.columns import contents, headers, price, roles, selection, titles
from engine.importer.columns.draft import Draft, Drafter
from engine.importer.corrections import PLACEHOLDER, Corrections
from engine.importer.shops.specifications import with_specifications
from engine.importer.table import Schema, Table
from engine.importer.variants.gathering import QUERY, VARIANTS, spread_out

_NOT_OF_THE_FILE = (VARIANTS, VARIANT, QUERY, IS_FROM)


def build(table: Table, corrections: Corrections, previous: Catalog | None) -> Catalog:
    if table.schema is not Schema.CHANNEL:  # Its labelled lines are columns already.
        table = with_specifications(table, previous)
    drafts, link_warnings = _read_columns(table, corrections, previous)
    warnings = list(table.warnings)
    for draft in drafts:
        if draft.role is not Role.IGNORED:
            warnings += filter(None, [draft.column.doubt, *draft.warnings])
    values = {draft.name: draft.values for draft in drafts if draft.values}
    basis = identity.Basis.of([draft.column for draft in drafts], table.columns)
    ids = identity.new_ids(table, basis, values)
    if basis.id:
        column = values[basis.id]
        shared = (cells.counts(column) > 1)[column.codes] & column.filled
        warnings += table.about(shared, f"Kept as separate items that share their “{basis.id}”")
    warnings += link_warnings
    parts = titles.title_parts(drafts, previous)
    catalog = Catalog(
        columns=tuple(draft.column for draft in drafts),
        ids=ids,
        titles=titles.make_titles(parts, drafts, ids),
        cells=values,
        warnings=tuple(warnings),
        title_from=tuple(part.name for part in parts),
    )
    if table.column(VARIANTS).filled.any():
        catalog = _with_variants(catalog, table, corrections)
    return replace(catalog, warnings=(*warnings, *(check.warning for check in checks(catalog))))


def _read_columns(
    table: Table, corrections: Corrections, previous: Catalog | None
) -> tuple[list[Draft], list[str]]:
    """A finished draft for each column, and any warnings about the link template."""
    own = {name: raw for name, raw in table.columns.items() if name not in _NOT_OF_THE_FILE}
    drafter = Drafter(replace(table, columns=own), corrections, previous)
    drafts = [drafter.draft(name, raw, Role.IGNORED) for name, raw in own.items()]
    roles.assign_roles(drafts)
    drafts = contents.read_values(drafts)
    drafts += contents.from_prose(drafts, drafter)
    price.choose_price(drafts, corrections.currency)
    drafts += price.apply_discount(drafts)
    selection.choose_attributes(drafts)
    _finish(drafts)
    template = corrections.link_template or ""
    warnings = _add_link(drafts, drafter, template) if template else []
    link = next((draft for draft in drafts if draft.role is Role.LINK), None)
    if link and link.values and QUERY in table.columns:
        # A template's own parameters are the operator's choice.
        named = dict(parameters(template)[1])
        kept = cells.mapped(table.column(QUERY), lambda x: without_parameters(f"?{x}", named)[1:])
        link.values = cells.combined([link.values, kept], with_query)
    return drafts, warnings


def _with_variants(catalog: Catalog, table: Table, corrections: Corrections) -> Catalog:
    """Reads the variants' cells in the way that their products' were read."""
    prose = (Role.DESCRIPTION, Role.TEXT, Role.TAGS)
    skipped = {c.name for c in catalog.columns if (c.read_as or c.role) in prose}
    table = replace(table, columns={k: x for k, x in table.columns.items() if k not in skipped})
    shared = [column.name for column in catalog.columns if column.role in (Role.LINK, Role.PHOTO)]
    rows, owners = spread_out(table, shared)
    drafts = {draft.name: draft for draft in _read_columns(rows, corrections, catalog)[0]}
    # A column that only a dearer variant fills, such as its old price, was blank in the products.
    found = {name: draft.values for name, draft in drafts.items() if draft.values}
    each = Catalog(tuple(draft.column for draft in drafts.values()), [], [], found)
    gained = {c.name: c for c in each.offered if c.name not in catalog.cells and not c.is_price}
    columns = tuple(({column.name: column for column in catalog.columns} | gained).values())
    catalog = replace(catalog, columns=columns, cells=catalog.cells | {x: found[x] for x in gained})
    own = {
        c.name: found.get(c.name) or cells.at(catalog.cells[c.name], owners)
        for c in catalog.offered
    }
    own |= {VARIANT: rows.columns[VARIANT], IS_FROM: cells.mapped(rows.column(IS_FROM), bool)}
    return with_offers(catalog, Offers(owners, own | {SOURCE: cells.constant(MAIN, len(rows))}))


def _finish(drafts: list[Draft]) -> None:
    """Tells attributes with one label apart, and applies what the operator said of each column."""
    shown = [draft for draft in drafts if draft.role in TASTE_ROLES and not draft.fix.label]
    usage = Counter(draft.column.label for draft in shown)
    for draft in shown:
        if usage[draft.column.label] > 1 and not draft.column.is_price:
            draft.set(label=headers.label(draft.header))
    for draft in drafts:
        fix, column = draft.fix, draft.column
        draft.set(label=fix.label or column.label, real_zero=fix.real_zero or column.real_zero)
        if fix.direction is not None:
            draft.set(direction=fix.direction)
        if fix.unit is not None:
            draft.set(unit=fix.unit or None)


def _add_link(drafts: list[Draft], drafter: Drafter, template: str) -> list[str]:
    """Puts a column of links before any that the file has. Returns warnings."""
    headers, pieces = PLACEHOLDER.findall(template), PLACEHOLDER.split(template)[::2]
    if lost := [name for name in headers if name not in drafter.table.columns]:
        return [f"The link template needs the column “{lost[0]}”, which the file no longer has."]

    def link(*texts: str) -> str:
        filled = pieces[0]
        for text, (before, after) in zip(texts, pairwise(pieces), strict=True):
            if text.startswith("/"):  # A path that is already fit for an address.
                filled += quote(text[before.endswith("/") :], "/?=&%") + after
            else:
                filled += quote(text, "") + after
        return filled if all(texts) else ""

    links = cells.combined([drafter.table.columns[name] for name in headers], link)
    name = "Link from template" + "*" * ("Link from template" in drafter.table.columns)
    draft = drafter.draft(name, links, Role.LINK, headers[0])
    draft.values = cells.mapped(links, lambda text: text or None)
    at = next((at for at, other in enumerate(drafts) if other.role is Role.LINK), len(drafts))
    drafts.insert(at, draft)
    return []
