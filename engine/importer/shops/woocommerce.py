"""WooCommerce's product CSV, which is written in the shop's own language, or its JSON as such."""

import re
from collections.abc import Callable
from urllib.parse import urlencode

import numpy as np

from engine.catalog import cells
from engine.catalog.cells import Mask
from engine.catalog.model import IS_FROM, Cells, Role
from engine.importer.shops import export
from engine.importer.shops.export import ShopTable
from engine.importer.table import Hint, Schema, Table
from engine.importer.variants import gathering
from engine.importer.variants.gathering import QUERY, SOLD_OUT, Family, Options, Products
from engine.notation.words import Terms

_ATTRIBUTES = range(1, 31)
_ATTRIBUTE = "(attribute|attribut|atributo|атрибута)"
_SPELLINGS = {
    "id": "id",
    "type": "type typ tipo тип",
    "sku": "sku artikelnummer ugs артикул",
    "title": "name nom nombre nome имя",
    "published": "published veroffentlicht publie publicado опубликован",
    "visibility": "visibility_in_catalog(ue)? sichtbarkeit_im_katalog visibilite_dans_le_catalogue"
    " visibilidad_en_el_catalogo видимость_в_каталоге",
    "description": "description beschreibung descripcion описание",
    "summary": "short_description kurzbeschreibung description_courte descripcion_corta"
    " краткое_описание",
    "sale starts": "date_sale_price_starts datum_an_dem_angebotspreis_beginnt",
    "sale ends": "date_sale_price_ends datum_an_dem_angebotspreis_endet",
    "availability": "in_stock vorratig en_stock en_inventario en_existencias? в_наличии",
    "sale_price": "sale_price angebotspreis tarif_promo precio_rebajado акционная_цена",
    "price": "regular_price regularer_preis tarif_regulier precio_normal базовая_цена",
    "category": "categories kategorien categorias категории",
    "tags": "tags schlagworter etiquettes etiquetas метки",
    "image_link": "images bilder imagenes изображения",
    "parent": "parent ubergeordnetes_produkt superior родительский",
    "group": "grouped_products gruppierte_produkte groupes_de_produits productos_agrupados"
    " сгруппированные_товары",
    "link": "external_url externe_url url_externe url_externa внешний_url permalink",
    "lowest": "price_is_lowest",  # These two come only from the APIs.
    "query": "variation_query",
    "brand": "brands? marken marques marcas бренды",
    "shipping_weight": "(weight|gewicht|poids|peso|вес)(_*)?",
    **{
        f"{part} {n}": f"{_ATTRIBUTE}_{n}_({spelled}) ({spelled})_(de_l|del)?_{_ATTRIBUTE}_{n}"
        for n in _ATTRIBUTES
        for part, spelled in (
            ("name", "name|nom|nombre|название|имя"),
            ("values", "value_s|wert_e|valeur_s|valor_es|значения|значение_я"),
            ("global", "global|глобальный"),
        )
    },
}
_SHOWN = Terms(
    "^(rating|length|width|height|lange|breite|hohe|longueur|largeur|hauteur|longitud|anchura"
    "|altura|длина|ширина|высота)"
)
_TYPES = re.compile("simple|variable|variation|grouped|external")
_VISIBILITIES = ("visible", "catalog", "search", "hidden")
# Runs of columns that no version has split. A blank stands for one that is not needed.
_FIRST = "id,type,sku"
_FROM_NAME = "title,published,,visibility,summary,description,sale starts,sale ends,,,availability"
_FROM_WEIGHT = (
    "shipping_weight,length,width,height,,,sale_price,price,category,tags,,image_link,,,parent,"
    "group,,,link"
)
_LISTS: dict[str, Callable[[list[str]], str]] = {
    "category": lambda paths: max(paths, key=lambda path: path.count(">"), default=""),
    "brand": ", ".join,
    # Even a lone tag ends in a bar, or its own comma would be taken for the separator.
    "tags": lambda tags: " ".join(f"{tag} |" for tag in tags),
}
_COMMA = re.compile(r"(?<!\\),\s*")


def products(table: Table) -> Products | None:
    placed = _by_position(table)
    shop = ShopTable(table, {key: _SPELLINGS[key] for key in ("type", "title", "price")})
    shop.headers |= placed
    if not shop.has("type", "title", "price") or shop.where("type", _TYPES.search).mean() < 0.5:
        return None
    shop = ShopTable(table, _SPELLINGS)  # Looking for all of these would slow every other file.
    shop.headers = placed | shop.headers
    is_over = shop.where("sale ends", export.is_over)
    shop.clear("sale_price", is_over | shop.where("sale starts", export.is_to_come))
    hidden = shop.where("published", {"0", "-1", "'-1", "false", "2"}.__contains__)
    sold_out = shop.where("availability", {"0", "false"}.__contains__)
    is_variation = shop.where("type", lambda text: "variation" in text)

    ids = shop.texts("id")
    references = {sku: row for row, sku in enumerate(shop.texts("sku")) if sku}
    references |= {f"id:{id_}": row for row, id_ in enumerate(ids) if id_}
    families = {row: [row] for row in np.flatnonzero(~is_variation).tolist()}
    attributes, orphans = _attributes(shop), np.zeros(len(table), dtype=bool)
    for row, parent in enumerate(shop.texts("parent")):
        # The Store API names a variation with its product, and gives its price on a later page.
        if (last := references.get(f"id:{ids[row]}", row)) != row and is_variation[row]:
            attributes[last] = attributes[last] or attributes[row]
        elif is_variation[row]:
            head = references.get(parent, references.get(f"id:{parent}", -1))
            orphans[row] = head not in families
            families.setdefault(row if orphans[row] else head, []).append(row)

    groups, found, limits = shop.texts("group"), [], set[str]()
    for head, rows in families.items():
        members = [references[key] for key in _COMMA.split(groups[head]) if key in references]
        found.append(Family(rows, rows[1:] or members or rows))
        limits |= {name.casefold() for row in rows[1:] for name in attributes[row]}

    measures = [shop.headers.get(side) for side in ("length", "width", "height")]
    by_sku = {} if all(ids) else {"id": export.HOUSEKEEPING, "sku": Hint(Role.ID)}
    shop.set_hints(lambda name: _SHOWN.within(name) or name in measures, **by_sku)
    for key in filter(shop.has, _LISTS):
        lists = shop.column(key)
        texts = [_LISTS[key](_members(text)) for text in lists.distinct]
        shop.table = shop.table.replacing(shop.headers[key], cells.recode(lists, texts))
    shop.add_old_prices("sale_price", "price")
    shop.add_queries(_queries(shop, is_variation))
    # An external product's link leads to another shop, which counts this one's referrals.
    table = shop.table.cleared(QUERY, shop.where("type", lambda text: "external" in text))
    if shop.has("lowest"):
        table = table.replacing(IS_FROM, shop.column("lowest"))
    shop.table = gathering.with_options(table, attributes, limits)
    reasons = {"as unpublished": hidden, SOLD_OUT: sold_out}
    whole = shop.products(found, reasons)
    heads = list(families)
    withdrawn = {
        "as a variation whose product is not in the file": orphans[heads],
        # Unlike a draft, a hidden product is still sold as a part of a grouped one.
        "as hidden from the shop's catalog": shop.where("visibility", "hidden".__eq__)[heads],
        **{why: rows[heads] | whole.withdrawn[why] for why, rows in reasons.items()},
    }
    return Products(whole.table, withdrawn)


def _by_position(table: Table) -> dict[str, str]:
    """The headers of a full export, whose columns come in one order in every language."""
    names, first = list(table.columns), [column[0] for column in table.columns.values()]
    if len(names) < 36 or not _TYPES.search(first[1]):
        return {}
    seen = next((at for at in (6, 7) if first[at] in _VISIBILITIES), 0)
    weight = next((at for at in range(17, 21) if all(n[-1] == ")" for n in names[at : at + 4])), 0)
    if not seen or not weight:
        return {}
    runs = ((0, _FIRST), (seen - 3, _FROM_NAME), (weight, _FROM_WEIGHT))
    headers: dict[str, str] = {}
    for start, run in runs:
        headers |= zip(run.split(","), names[start:], strict=False)
    for n in _ATTRIBUTES:
        own = [name for name in names[weight + 21 :] if str(n) in name.split() and ":" not in name]
        headers |= zip((f"name {n}", f"values {n}", "", f"global {n}"), own, strict=False)
    return headers


def _members(text: str) -> list[str]:
    return [member.replace("\\,", ",") for member in _COMMA.split(text) if member]


def _attributes(shop: ShopTable) -> list[Options]:
    by_row: list[Options] = [{} for _ in range(len(shop.table))]
    for n in (n for n in _ATTRIBUTES if shop.has(f"name {n}")):
        named = zip(by_row, shop.texts(f"name {n}"), shop.texts(f"values {n}"), strict=True)
        for row, name, text in named:
            if name:
                row[name] = _members(text)
    return by_row


def _queries(shop: ShopTable, is_variation: Mask) -> Cells:
    """The parameters that open each variation. Shop-wide attributes go by slugs, which an export
    lacks, so they are made as WordPress makes them."""
    if shop.table.schema is Schema.WOOCOMMERCE:
        return shop.column("query")
    found: list[dict[str, str]] = [{} for _ in is_variation]
    for n in (n for n in _ATTRIBUTES if shop.has(f"name {n}")):
        names, values, shared = (shop.texts(f"{x} {n}") for x in ("name", "values", "global"))
        for row in (row for row in np.flatnonzero(is_variation).tolist() if values[row]):
            name, slug = (export.slug(text[row]) for text in (names, values))
            is_shared = shared[row] == "1"
            found[row][f"attribute_{'pa_' * is_shared}{name}"] = slug if is_shared else values[row]
    return cells.encode(list(map(urlencode, found)))
