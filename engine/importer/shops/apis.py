"""Shopify's and WooCommerce's JSON, rewritten as the rows of the same shop's CSV export."""

import html
from functools import lru_cache
from itertools import zip_longest
from typing import Any
from urllib.parse import urlencode

from engine.importer.shops import export
from engine.importer.table import Record, Schema, number_text
from engine.notation import numbers

Row = dict[str, str]
_REST_ONLY = {"permalink", "stock_status", "catalog_visibility", "price_html"}


def recognise(products: list[Any]) -> Schema | None:
    """The schema that any of a feed's first records shows."""
    for product in map(_unwrapped, products):
        variant = next(iter(_members(product, "variants")), {})
        is_shopify = "price" in variant and ("handle" in product or "option1" in variant)
        if "title" in product and is_shopify:
            return Schema.SHOPIFY
        is_store = "currency_minor_unit" in _object(product, "prices")
        is_rest = {"price", "regular_price"} <= product.keys() and product.keys() & _REST_ONLY
        if "name" in product and (is_store or is_rest):
            return Schema.WOOCOMMERCE
    return None


def rows(schema: Schema, product: object) -> list[Row]:
    return (_shopify if schema is Schema.SHOPIFY else _woocommerce)(_unwrapped(product))


def _shopify(product: Record) -> list[Row]:
    """The storefront's products.json and product.js, and the REST and GraphQL admin APIs."""
    variants = _members(product, "variants") or [{}]
    names = _names(product, "options") or _names(variants[0], "selectedOptions")
    photos = [_object(product, "image"), _object(product, "featuredImage")]
    photos += _members(product, "images")
    is_hidden = any(product.get(key, "") is None for key in ("published_at", "publishedAt"))
    head = {
        "Handle": _text(product, "handle", "id"),
        "Title": _text(product, "title"),
        "Body (HTML)": _text(product, "body_html", "descriptionHtml", "description"),
        "Vendor": _text(product, "vendor"),
        "Type": _text(product, "product_type", "productType", "type"),
        "Tags": _text(product, "tags") or ", ".join(_names(product, "tags")),
        "Published": "false" if is_hidden else "true",
        "Status": _text(product, "status"),
        "Image Src": next(filter(None, (_text(one, "src", "url", "name") for one in photos)), ""),
        "URL": _text(product, "onlineStoreUrl", "url"),
        **{f"Option{n} Name": x for n, x in zip_longest("123", names[:3], fillvalue="")},
    }
    places = 2 if "price_varies" in product else 0  # product.js counts cents.
    by_id = {_text(photo, "id"): _text(photo, "src") for photo in photos if "id" in photo}
    first, *others = [_shopify_variant(variant, places, by_id) for variant in variants]
    return [head | first, *[{"Handle": head["Handle"]} | row for row in others]]


def _shopify_variant(variant: Record, places: int, photos: dict[str, str]) -> Row:
    quantity = _text(variant, "inventory_quantity", "inventoryQuantity")
    is_counted = variant.get("inventory_management", True)
    is_counted = _object(variant, "inventoryItem").get("tracked", is_counted)
    available = variant.get("available", variant.get("availableForSale"))
    if isinstance(available, bool):  # The shop's own verdict.
        is_counted, quantity = not available, "0"
    chosen = [_text(option, "value") for option in _members(variant, "selectedOptions")]
    chosen = chosen or [_text(variant, f"option{n}") for n in "123"]
    old_price = variant.get("compare_at_price") or variant.get("compareAtPrice")
    photo = _text(_object(variant, "featured_image") or _object(variant, "image"), "src", "url")
    return {
        "Variant ID": _text(variant, "id").rpartition("/")[2],  # GraphQL's is a path.
        "Variant Image": photo or photos.get(_text(variant, "image_id"), ""),
        **{f"Option{n} Value": x for n, x in zip_longest("123", chosen[:3], fillvalue="")},
        "Variant Grams": _text(variant, "grams"),
        "Variant Inventory Tracker": "shopify" if is_counted else "",
        "Variant Inventory Qty": quantity,
        "Variant Inventory Policy": _text(variant, "inventory_policy", "inventoryPolicy"),
        "Variant Price": _money(variant.get("price"), places),
        "Variant Compare At Price": _money(old_price, places),
    }


def _money(price: object, places: int) -> str:
    if isinstance(price, dict):
        return _decimal(_text(price, "amount"), places, _text(price, "currencyCode"))
    return _decimal(price, places) if isinstance(price, str) else ""


def _woocommerce(product: Record) -> list[Row]:
    """The Store API, which is public, and the REST API."""
    in_stock = product.get("is_in_stock", product.get("in_stock")) is not False
    in_stock &= _text(product, "stock_status") != "outofstock"
    is_locked = product.get("is_password_protected") is True or _text(product, "post_password")
    is_rated = _text(product, "average_rating").strip("0.")
    # Only a category's address tells how deep it lies, and the export's deepest is the kind.
    categories = sorted(_members(product, "categories"), key=lambda c: -_text(c, "link").count("/"))
    box = _object(product, "dimensions")
    offer = {"In stock?": str(int(in_stock)), **_woocommerce_prices(product)}
    head = {
        "ID": _text(product, "id", "sku", "slug", "permalink", "name"),
        "Type": "simple",
        "Name": html.unescape(_text(product, "name")),
        "Published": "1" if _text(product, "status") in ("", "publish") and not is_locked else "0",
        "Visibility in catalog": _text(product, "catalog_visibility"),
        "Short description": _text(product, "short_description"),
        "Description": _text(product, "description"),
        **offer,
        "Categories": _listed([_text(category, "name") for category in categories]),
        "Tags": _listed(_names(product, "tags")),
        "Brands": _listed(_names(product, "brands")),
        "Rating": _decimal(_text(product, "average_rating")) if is_rated else "",
        "Weight": _decimal(_text(product, "weight")),
        **{side.title(): _decimal(_text(box, side)) for side in ("length", "width", "height")},
        "Images": next((_text(image, "src") for image in _members(product, "images")), ""),
        "Permalink": _text(product, "permalink", "external_url"),
        "Parent": "",
    }
    if product.get("type") == "variation":
        own = {name: head[name] for name in ("ID", "Images", "Permalink")}
        return [own | offer | {"Type": "variation", "Parent": f"id:{_text(product, 'parent')}"}]
    varied: dict[int, Record] = {}
    for n, attribute in enumerate(_members(product, "attributes"), 1):
        name = {f"Attribute {n} name": html.unescape(_text(attribute, "name"))}
        values = _names(attribute, "terms") or _names(attribute, "options")
        head |= name | {f"Attribute {n} value(s)": _listed(values)}
        if attribute.get("has_variations", attribute.get("variation")) is True:
            varied[n] = attribute
    # The list has no variation's own price or stock, and the REST API not even its attributes.
    span = _object(_object(product, "prices"), "price_range")
    is_lowest = "prices" not in product or span.get("min_amount") != span.get("max_amount")
    shared = offer | {"Parent": f"id:{head['ID']}", "Price is lowest": "1" * is_lowest}
    variations = [x for x in _members(product, "variations") if "attributes" in x]
    variations = variations or [{"id": f"{head['ID']}-any"}]
    return [head, *(shared | _variation(x, varied) for x in variations if varied)]


def _variation(variation: Record, varied: dict[int, Record]) -> Row:
    """A variation's row. Its values are slugs, and blank where the buyer may choose any."""
    slugs = {_text(x, "name"): _text(x, "value") for x in _members(variation, "attributes")}
    row, query = {"ID": _text(variation, "id"), "Type": "variation"}, {}
    for n, attribute in varied.items():
        name = _text(attribute, "name")
        terms = {_text(term, "slug"): _text(term, "name") for term in _members(attribute, "terms")}
        key = _text(attribute, "taxonomy") or export.slug(name)
        if slug := slugs.get(name, ""):
            query[f"attribute_{key}"] = slug
        row[f"Attribute {n} name"] = html.unescape(name)
        row[f"Attribute {n} value(s)"] = _listed([slug and terms.get(slug, slug)])
    return row | {"Variation query": urlencode(query)}


def _woocommerce_prices(product: Record) -> Row:
    prices = _object(product, "prices") or product
    places = int(unit) if (unit := _text(prices, "currency_minor_unit")[:1]).isdecimal() else 0
    paid = _text(_object(prices, "price_range"), "min_amount") or _text(prices, "price")
    if product.get("is_purchasable") is False and not paid.strip("0"):
        paid = ""  # The Store API writes 0 where no price was entered.
    regular = _text(prices, "regular_price")
    on_sale = (numbers.parse(regular) or 0) > (numbers.parse(paid) or 0) > 0
    paid, regular = (_decimal(x, places, _text(prices, "currency_code")) for x in (paid, regular))
    return {"Sale price": paid * on_sale, "Regular price": regular if on_sale else paid}


@lru_cache(maxsize=4096)
def _decimal(amount: str, places: int = 0, currency: str = "") -> str:
    """Both shops always write a decimal point, so `1.250` is never a thousand."""
    try:
        return f"{number_text(float(amount) / 10**places)} {currency}".strip()
    except ValueError:
        return amount


def _listed(names: list[str]) -> str:
    return ", ".join(html.unescape(name).replace(",", "\\,") for name in names if name)


def _text(record: Record, *keys: str) -> str:
    """The first of these fields that holds text. The JSON reader gives numbers as text."""
    for key in keys:
        if (value := record.get(key)) and isinstance(value, str):
            return value
    return ""


def _object(record: Record, key: str) -> Record:
    return value if isinstance(value := record.get(key), dict) else {}


def _unwrapped(member: object) -> Record:
    """A list's member as a record: without GraphQL's node around it, or with text as its name."""
    if not isinstance(member, dict):
        return {"name": member}
    return _object(member, "node") or member


def _members(record: Record, key: str) -> list[Record]:
    found: Any = record.get(key)
    if isinstance(found, dict):
        found = found.get("nodes", found.get("edges"))
    return list(map(_unwrapped, found)) if isinstance(found, list) else []


def _names(record: Record, key: str) -> list[str]:
    return [_text(member, "name") for member in _members(record, key)]
