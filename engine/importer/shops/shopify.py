"""Shopify's product CSV, with its older and its newer headers. Its JSON arrives as such rows."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from engine.catalog.model import Role
from engine.importer.shops import export
from engine.importer.shops.export import AVAILABILITY, PRICE, Export, Options, Products
from engine.importer.table import Hint, Table
from engine.importer.values import levels
from engine.notation.words import Terms

_SPELLINGS = {
    "handle": "handle url_handle",
    "title": "title",
    "description": "body_html body description",
    "vendor": "vendor",
    "type": "type custom_product_type product_type",
    "category": "product_category standardi[sz]ed_product_type standard_product_type",
    "tags": "tags",
    "published": "published published_on_online_store",
    "status": "status",
    "price": "variant_price price",
    "old price": "variant_compare_at_price compare_at_price",
    "grams": "variant_grams weight_value_grams",
    "tracker": "variant_inventory_tracker inventory_tracker",
    "quantity": "variant_inventory_qty variant_inventory_quantity inventory_quantity",
    "policy": "variant_inventory_policy continue_selling_when_out_of_stock",
    "photo": "image_src product_image_url",
    "variant photo": "variant_image variant_image_url",
    **{f"{part} {n}": f"option_{n}_{part}" for n in "123" for part in ("name", "value")},
}
_HINTS = {
    "handle": Hint(Role.ID),
    "title": Hint(Role.TITLE),
    "description": Hint(Role.DESCRIPTION, "Description"),
    "vendor": Hint(Role.CATEGORY, "Brand"),
    "type": Hint(Role.CATEGORY, is_kind=True),
    "category": Hint(Role.CATEGORY, "Category", is_kind=True),
    "tags": Hint(Role.TAGS),
    "price": PRICE,
    "grams": replace(export.SHIPPING_WEIGHT, label="Weight", unit="g"),
    "photo": Hint(Role.PHOTO),
    "variant photo": Hint(Role.PHOTO),
    **dict.fromkeys(("published", "status", "quantity"), AVAILABILITY),
}
_HOUSEKEEPING = Terms(
    "^variant ^option_\\d ^google_shopping ^image ^seo ^gift_card ^included ^price ^compare_at"
    " ^cost ^sku ^barcode ^inventory ^weight_unit ^requires ^fulfillment ^charge_tax ^tax_code"
    " ^unit_price ^continue_selling ^packed metafields_(mm_google|shopify_discovery|global|judgeme)"
)


def products(table: Table) -> Products | None:
    shop = Export(table, _SPELLINGS)
    variants = shop.has("value 1") or shop.headers.get("price", "").lower().startswith("variant")
    if not (shop.has("handle", "title", "price") and variants):
        return None
    grouped: defaultdict[str | int, list[int]] = defaultdict(list)
    for row, handle in enumerate(shop.texts("handle")):
        grouped[handle or row].append(row)
    families = list(grouped.values())

    is_variant = shop.where("price", bool) | shop.where("value 1", bool)
    counted = shop.where("tracker", bool) | (not shop.has("tracker"))
    oversells = shop.where("policy", lambda text: text == "continue" or levels.yes_no(text))
    in_stock = is_variant & ~(counted & (shop.numbers("quantity") <= 0) & ~oversells)
    stocked = [[row for row in family if in_stock[row]] for family in families]
    prices = shop.numbers("price").tolist()
    chosen = [export.cheapest(a or b, prices) for a, b in zip(stocked, families, strict=True)]

    hints = shop.hints(_HINTS, lambda header: not _HOUSEKEEPING.within(header))
    own, old_prices = shop.own("price", "old price", "grams"), shop.old_prices("price", "old price")
    merged = export.gather(replace(table, hints=hints), families, chosen, own, old_prices)
    if shop.has("grams"):  # Shopify writes 0 where no weight was entered.
        weightless = shop.numbers("grams")[chosen] == 0
        merged = export.without(merged, shop.headers["grams"], weightless)
    heads = [family[0] for family in families]
    hidden = shop.where("published", lambda text: levels.yes_no(text) is False)
    hidden |= shop.where("status", {"draft", "archived", "unlisted"}.__contains__)
    sold_out = [not a and is_variant[b].any() for a, b in zip(stocked, families, strict=True)]
    return Products(
        export.with_options(merged, _options(shop, heads, stocked)),
        {"as unpublished": hidden[heads], "as sold out": np.array(sold_out)},
    )


def _options(shop: Export, heads: list[int], stocked: list[list[int]]) -> list[Options]:
    options: list[Options] = [{} for _ in heads]
    for n in "123":
        names, values = shop.texts(f"name {n}"), shop.texts(f"value {n}")
        for product, head, rows in zip(options, heads, stocked, strict=True):
            if names[head].lower() not in ("", "title"):  # "Title" stands for no option.
                product[names[head]] = [values[row] for row in rows if values[row]]
    return options
