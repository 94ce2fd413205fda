"""Shopify's product CSV, with its older and its newer headers. Its JSON arrives as such rows."""

from dataclasses import replace

import numpy as np

from engine.catalog import cells
from engine.catalog.model import Role
from engine.importer.shops.export import HINTS, ShopTable
from engine.importer.table import Hint, Table
from engine.importer.values import levels
from engine.importer.variants import gathering
from engine.importer.variants.gathering import SOLD_OUT, Family, Options, Products
from engine.notation.words import Terms

_SPELLINGS = {
    "id": "handle url_handle",
    "title": "title",
    "description": "body_html body description",
    "brand": "vendor",
    "product_type": "type custom_product_type product_type",
    "category": "product_category standardi[sz]ed_product_type standard_product_type",
    "tags": "tags",
    "published": "published published_on_online_store",
    "status": "status",
    "price": "variant_price price",
    "old price": "variant_compare_at_price compare_at_price",
    "shipping_weight": "variant_grams weight_value_grams",
    "tracker": "variant_inventory_tracker inventory_tracker",
    "quantity": "variant_inventory_qty variant_inventory_quantity inventory_quantity",
    "policy": "variant_inventory_policy continue_selling_when_out_of_stock",
    "image_link": "image_src product_image_url",
    "variant photo": "variant_image variant_image_url",
    "variant": "variant_id",
    **{f"{part} {n}": f"option_{n}_{part}" for n in "123" for part in ("name", "value")},
}
_HOUSEKEEPING = Terms(
    "^variant ^option_\\d ^google_shopping ^image ^seo ^gift_card ^included ^price ^compare_at"
    " ^cost ^sku ^barcode ^inventory ^weight_unit ^requires ^fulfillment ^charge_tax ^tax_code"
    " ^unit_price ^continue_selling ^packed metafields_(mm_google|shopify_discovery|global|judgeme)"
)


def products(table: Table) -> Products | None:
    shop = ShopTable(table, _SPELLINGS)
    variants = shop.has("value 1") or shop.headers.get("price", "").lower().startswith("variant")
    if not (shop.has("id", "title", "price") and variants):
        return None
    grouped = gathering.rows_by_key(handle or row for row, handle in enumerate(shop.texts("id")))
    is_variant = shop.where("price", bool) | shop.where("value 1", bool)
    families = [Family(x, [row for row in x if is_variant[row]] or x[:1]) for x in grouped]
    heads = np.zeros(len(table), np.intp)
    for family in families:
        heads[family.rows] = family.rows[0]

    counted = shop.where("tracker", bool) | (not shop.has("tracker"))
    oversells = shop.where("policy", lambda text: text == "continue" or levels.yes_no(text))
    hidden = shop.where("published", lambda text: levels.yes_no(text) is False)
    hidden |= shop.where("status", {"draft", "archived", "unlisted"}.__contains__)
    sold_out = is_variant & counted & (shop.numbers("quantity") <= 0) & ~oversells

    shop.set_hints(
        lambda name: not _HOUSEKEEPING.within(name),
        description=Hint(Role.DESCRIPTION, "Description"),
        shipping_weight=replace(HINTS["shipping_weight"], label="Weight", unit="g"),
    )
    # Shopify writes 0 where no weight was entered.
    shop.clear("shipping_weight", shop.numbers("shipping_weight") == 0)
    shop.own.append(shop.headers.get("shipping_weight", ""))
    _set_photos(shop, families)
    shop.add_old_prices("price", "old price")
    options = _options(shop, heads.tolist())
    ids = zip(shop.texts("variant"), options, strict=True)
    shop.add_queries(cells.encode([f"variant={x}" if x and chosen else "" for x, chosen in ids]))
    shop.table = gathering.with_options(shop.table, options)
    return shop.products(families, {"as unpublished": hidden[heads], SOLD_OUT: sold_out})


def _set_photos(shop: ShopTable, families: list[Family]) -> None:
    """A variant's photo is its own or the product's first. The gallery's others only happen to
    share its row."""
    gallery, photos = shop.texts("image_link"), shop.texts("variant photo")
    for family in families:
        first = next(filter(None, (x[row] for x in (gallery, photos) for row in family.rows)), "")
        for row in family.rows:
            photos[row] = photos[row] or first
    if header := shop.headers.setdefault("image_link", shop.headers.get("variant photo", "")):
        shop.table = shop.table.replacing(header, cells.encode(photos))
        shop.table.hints[header] = Hint(Role.PHOTO)


def _options(shop: ShopTable, heads: list[int]) -> list[Options]:
    """Each row's options, whose names are only in its product's first row."""
    options: list[Options] = [{} for _ in heads]
    for n in "123":
        names = shop.texts(f"name {n}")
        for chosen, head, value in zip(options, heads, shop.texts(f"value {n}"), strict=True):
            if value and names[head].lower() not in ("", "title"):  # "Title" stands for no option.
                chosen[names[head]] = [value]
    return options
