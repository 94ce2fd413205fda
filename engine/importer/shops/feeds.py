"""Feeds with a row for each offer: Google Merchant's, and Yandex's YML."""

from collections import Counter
from dataclasses import replace
from functools import partial

from engine.catalog import cells
from engine.catalog.cells import Mask
from engine.catalog.model import Role
from engine.catalog.notes import Note
from engine.importer.shops import export
from engine.importer.shops.export import HINTS, ShopTable
from engine.importer.table import Hint, Record, Schema, Table
from engine.importer.values import levels
from engine.importer.variants.gathering import SOLD_OUT, Family, Products, rows_by_key, shared_title
from engine.notation.words import Terms, fold

_MERCHANT_FIELDS = (
    "id title description link image_link price sale_price size sale_price_effective_date pause"
    " availability item_group_id product_type google_product_category expiration_date"
    " shipping_weight"
)
_MERCHANT = {name: f"(g_)?{name}" for name in _MERCHANT_FIELDS.split()} | {"colour": "(g_)?colou?r"}
_SOLD_OUT = Terms("out_of_stock sold_out discontinued")
_HOUSEKEEPING = Terms(
    "^(g_)?(custom_(label|number)|shipping|tax|ads|adwords|identifier|item_group|mpn|gtin|cost_of|auto_pricing|promotion|excluded|included|availability|sale_price_effective|unit_pricing|additional|mobile_link|canonical|adult|is_bundle|installment|loyalty|size_(system|type)|m(in|ax)_handling|quantity|inventory|guid|pub_date|updated)*"
)
_YANDEX = {
    **{name: name for name in ("id", "price", "description", "disabled", "archived")},
    "title": "name",
    "link": "url",
    "image_link": "picture",
    "brand": "vendor",
    "product_type": "category",
    "shipping_weight": "weight",
    "availability": "available",
    "old price": "old_price price_old",
    "quantity": "count (stock_)?quantity quantity_in_stock",
    "item_group_id": "group_id",
    "size": "param_(размер|розмір|size)",
    "colour": "param_(цвет|колір|colou?r)",
}
# An offer's other elements are about delivery, bids and codes.
_SHOWN = Terms(
    "^param ^currency_id$ ^country(_of_origin)?$ ^condition_(type|quality)$ ^author$ ^publisher$"
    " ^series$ ^year$ ^language$ ^binding$ ^page_extent$ ^artist$ ^director$ ^media$"
)


def merchant_products(table: Table) -> Products | None:
    shop = ShopTable(table, _MERCHANT)
    if not shop.has("id", "title", "price", "image_link"):
        return None
    shop.clear("sale_price", shop.where("sale_price_effective_date", _is_outside))
    numbered = shop.where("google_product_category", str.isdecimal)  # Ids in Google's taxonomy.
    if numbered.sum() > shop.column("google_product_category").filled.sum() / 2:
        category = Hint(Role.IGNORED, note=Note.CODE)
    else:
        shop.clear("google_product_category", numbered)
        has_types = shop.where("product_type", bool).any()
        category = Hint(note=Note.SECOND_KIND) if has_types else HINTS["category"]
    shop.set_hints(partial(_is_free, table), google_product_category=category)
    reasons = {
        SOLD_OUT: shop.where("availability", _SOLD_OUT.exactly),
        "as expired": shop.where("expiration_date", export.is_over),
        "as paused": shop.where("pause", {"ads", "all"}.__contains__),
    }
    shop.add_old_prices("sale_price", "price")
    return _grouped_products(shop, reasons)


def _is_outside(span: str) -> bool:
    """Whether now is outside `start/end`. If the dates have slashes, the middle one divides."""
    parts = span.split("/")
    half = (len(parts) + 1) // 2
    return export.is_to_come("/".join(parts[:half])) or export.is_over("/".join(parts[half:]))


def _is_free(table: Table, header: str) -> bool:
    """Custom labels are for bidding on ads, unless they hold lists of keywords."""
    is_tags = "label" in header.lower() and levels.is_tags(cells.sample(table.columns[header]))
    return is_tags or not _HOUSEKEEPING.within(header)


def with_categories(table: Table, categories: list[Record]) -> Table:
    """Names each offer's category. Its parent tells apart those that share a name."""
    names = {node.get("id"): " ".join((node[""] or "").split()) for node in categories}
    usage, labels = Counter(names.values()), dict(names)
    for node in categories:
        if usage[name := names[node.get("id")]] > 1 and node.get("parentId", "") in names:
            labels[node.get("id")] = f"{names[node['parentId']]} > {name}"
    kinds = cells.mapped(table.column("categoryId"), lambda ids: labels.get(ids.split(" ")[0], ""))
    return table.with_column("category", kinds) if kinds.filled.any() else table


def yandex_products(table: Table) -> Products | None:
    if table.schema is not Schema.YANDEX:
        return None
    # An offer of the type `vendor.model` has no name, and is called by its parts.
    parts = [table.column(name) for name in ("name", "typePrefix", "vendor", "model", "title")]
    titles = cells.combined(parts, lambda name, *rest: name or " ".join(filter(None, rest)))
    shop = ShopTable(table.replacing("name", titles), _YANDEX)
    weight = replace(HINTS["shipping_weight"], unit="kg")
    shop.set_hints(_SHOWN.within, size=Hint(Role.OPTIONS, "Size"), shipping_weight=weight)
    shop.table = replace(shop.table, hints=table.hints | shop.table.hints)
    hidden = shop.where("disabled", "true".__eq__) | shop.where("archived", "true".__eq__)
    sold_out = shop.numbers("quantity") <= 0
    shop.add_old_prices("price", "old price")
    # Yandex defines available="false" as made to order, so it is still on offer.
    if (to_order := shop.where("availability", "false".__eq__) & ~hidden & ~sold_out).any():
        marks = cells.encode(["yes" if is_to_order else "no" for is_to_order in to_order])
        shop.table = shop.table.with_column("Made to order", marks, Hint(Role.YES_NO))
        shop.own.append("Made to order")
    return _grouped_products(shop, {"as unpublished": hidden, SOLD_OUT: sold_out})


def _grouped_products(shop: ShopTable, reasons: dict[str, Mask]) -> Products:
    """Joins the rows of each group. `reasons` has the rows that are not on offer, by cause.

    Shops misuse the group for a whole category, so its rows must share a title, options aside.
    """
    titles, groups = shop.texts("title"), shop.texts("item_group_id")
    colours = shop.texts("colour")
    chosen = [set(fold(" ".join(x)).split()) for x in zip(shop.texts("size"), colours, strict=True)]
    grouped = rows_by_key(
        (group, frozenset(fold(title).split()) - chosen[row]) if group and chosen[row] else row
        for row, (group, title) in enumerate(zip(groups, titles, strict=True))
    )
    for rows in (rows for rows in grouped if rows[1:]):
        titles[rows[0]] = shared_title([titles[row] for row in rows])
        # A colour is a taste until some product comes in several.
        if len({colours[row] for row in rows}) > 1:
            shop.table.hints[shop.headers["colour"]] = Hint(Role.OPTIONS, "Colour")
    shop.add_queries(shop.table.column(""))
    shop.table = shop.table.replacing(shop.headers["title"], cells.encode(titles))
    return shop.products([Family(rows, rows) for rows in grouped], reasons)
