"""WooCommerce's product CSV, which is written in the shop's own language, or its JSON as such."""

import re
from dataclasses import replace

import numpy as np

from engine.catalog import cells
from engine.catalog.cells import Mask
from engine.catalog.model import Role
from engine.importer.shops import export
from engine.importer.shops.export import AVAILABILITY, PRICE, Export, Options, Products
from engine.importer.table import Hint, Table
from engine.notation.words import Terms

_ATTRIBUTES = range(1, 31)
_ATTRIBUTE = "(attribute|attribut|atributo|атрибута)"
_SPELLINGS = {
    "id": "id",
    "type": "type typ tipo тип",
    "sku": "sku artikelnummer ugs артикул",
    "name": "name nom nombre nome имя",
    "published": "published veroffentlicht publie publicado опубликован",
    "visibility": "visibility_in_catalog(ue)? sichtbarkeit_im_katalog visibilite_dans_le_catalogue"
    " visibilidad_en_el_catalogo видимость_в_каталоге",
    "description": "description beschreibung descripcion описание",
    "summary": "short_description kurzbeschreibung description_courte descripcion_corta"
    " краткое_описание",
    "sale starts": "date_sale_price_starts datum_an_dem_angebotspreis_beginnt",
    "sale ends": "date_sale_price_ends datum_an_dem_angebotspreis_endet",
    "in stock": "in_stock vorratig en_stock en_inventario en_existencias? в_наличии",
    "sale": "sale_price angebotspreis tarif_promo precio_rebajado акционная_цена",
    "price": "regular_price regularer_preis tarif_regulier precio_normal базовая_цена",
    "categories": "categories kategorien categorias категории",
    "tags": "tags schlagworter etiquettes etiquetas метки",
    "photo": "images bilder imagenes изображения",
    "parent": "parent ubergeordnetes_produkt superior родительский",
    "group": "grouped_products gruppierte_produkte groupes_de_produits productos_agrupados"
    " сгруппированные_товары",
    "link": "external_url externe_url url_externe url_externa внешний_url permalink",
    "brands": "brands? marken marques marcas бренды",
    "weight": "(weight|gewicht|poids|peso|вес)(_*)?",
    **{
        f"{part} {n}": f"{_ATTRIBUTE}_{n}_({spelled}) ({spelled})_(de_l|del)?_{_ATTRIBUTE}_{n}"
        for n in _ATTRIBUTES
        for part, spelled in (
            ("name", "name|nom|nombre|название|имя"),
            ("values", "value_s|wert_e|valeur_s|valor_es|значения|значение_я"),
        )
    },
}
_HINTS = {
    "id": Hint(Role.ID),
    "name": Hint(Role.TITLE),
    "description": Hint(Role.DESCRIPTION),
    "summary": Hint(Role.DESCRIPTION),
    "price": PRICE,
    "sale": Hint(Role.NUMBER, "Sale price"),
    "categories": Hint(Role.CATEGORY, "Category", is_kind=True),
    "tags": Hint(Role.TAGS),
    "photo": Hint(Role.PHOTO),
    "link": Hint(Role.LINK),
    "brands": Hint(Role.CATEGORY, "Brand"),
    "weight": export.SHIPPING_WEIGHT,
    **dict.fromkeys(("published", "in stock"), AVAILABILITY),
}
_SHOWN = Terms(
    "^(rating|length|width|height|lange|breite|hohe|longueur|largeur|hauteur|longitud|anchura"
    "|altura|длина|ширина|высота)"
)
_TYPES = re.compile("simple|variable|variation|grouped|external")
_VISIBILITIES = ("visible", "catalog", "search", "hidden")
# Runs of columns that no version has split. A blank stands for one that is not needed.
_FIRST = "id,type,sku"
_FROM_NAME = "name,published,,visibility,summary,description,sale starts,sale ends,,,in stock"
_FROM_WEIGHT = (
    "weight,length,width,height,,,sale,price,categories,tags,,photo,,,parent,group,,,link"
)
_COMMA = re.compile(r"(?<!\\),\s*")


def products(table: Table) -> Products | None:
    if (shop := _recognise(table)) is None:
        return None
    off_sale = shop.where("sale ends", export.is_over) | shop.where(
        "sale starts", export.is_to_come
    )
    shop.table = export.without(table, shop.headers.get("sale"), off_sale)
    sale = shop.numbers("sale")
    prices = np.where(sale > 0, sale, shop.numbers("price")).tolist()
    hidden = shop.where("published", {"0", "-1", "'-1", "false", "2"}.__contains__)
    on_offer = ~hidden & ~shop.where("in stock", {"0", "false"}.__contains__)
    is_variation = shop.where("type", lambda text: "variation" in text)

    references = {sku: row for row, sku in enumerate(shop.texts("sku")) if sku}
    references |= {f"id:{id_}": row for row, id_ in enumerate(shop.texts("id")) if id_}
    families = {row: [row] for row in np.flatnonzero(~is_variation).tolist()}
    orphans = np.zeros(len(table), dtype=bool)
    for row, parent in enumerate(shop.texts("parent")):
        if is_variation[row]:
            head = references.get(parent, references.get(f"id:{parent}", -1))
            orphans[row] = head not in families
            families.setdefault(row if orphans[row] else head, []).append(row)

    groups = shop.texts("group")
    stocked, chosen = [], []
    for head, family in families.items():
        members = [references[key] for key in _COMMA.split(groups[head]) if key in references]
        stocked.append([row for row in family[1:] or members or family if on_offer[row]])
        chosen.append(export.cheapest(stocked[-1] or family, prices))

    measures = shop.own("length", "width", "height")
    hints = shop.hints(_HINTS, lambda name: _SHOWN.within(name) or name in measures)
    if not shop.where("id", bool).all():
        hints |= shop.hints({"id": export.HOUSEKEEPING, "sku": Hint(Role.ID)}, bool)
    table, old_prices = replace(shop.table, hints=hints), shop.old_prices("sale", "price")
    own = shop.own("price", "sale")
    merged = export.gather(table, list(families.values()), chosen, own, old_prices)
    for key, rewrite in (("categories", _main_category), ("brands", _brands), ("tags", _tags)):
        if header := shop.headers.get(key):
            merged = merged.replacing(header, cells.mapped(merged.columns[header], rewrite))
    heads = list(families)
    return Products(
        export.with_options(merged, *_options(shop, heads, stocked, is_variation)),
        {
            "as a variation whose product is not in the file": orphans[heads],
            "as unpublished": hidden[heads],
            # Unlike a draft, a hidden product is still sold as a part of a grouped one.
            "as hidden from the shop's catalog": shop.where("visibility", "hidden".__eq__)[heads],
            "as sold out": ~on_offer[heads] | np.array([not rows for rows in stocked]),
        },
    )


def _recognise(table: Table) -> Export | None:
    shop = Export(table, {key: _SPELLINGS[key] for key in ("type", "name", "price")})
    placed = _by_position(table)
    shop.headers |= placed
    if not shop.has("type", "name", "price") or shop.where("type", _TYPES.search).mean() < 0.5:
        return None
    shop = Export(table, _SPELLINGS)
    shop.headers = placed | shop.headers
    return shop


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
    headers = {
        key: name
        for start, run in runs
        for key, name in zip(run.split(","), names[start:], strict=False)
    }
    for n in _ATTRIBUTES:
        own = [name for name in names[weight + 21 :] if str(n) in name.split() and ":" not in name]
        headers |= zip((f"name {n}", f"values {n}"), own, strict=False)
    return headers


def _members(text: str) -> list[str]:
    return [member.replace("\\,", ",") for member in _COMMA.split(text) if member]


def _brands(text: str) -> str:
    return ", ".join(_members(text))


def _tags(text: str) -> str:
    """Even a lone tag ends in a bar, or its own comma would be taken for the separator."""
    return " ".join(f"{tag} |" for tag in _members(text))


def _main_category(text: str) -> str:
    """The first of the deepest paths, such as `Clothing > Hoodies`."""
    return max(_members(text), key=lambda path: path.count(">"), default="")


def _options(
    shop: Export, heads: list[int], stocked: list[list[int]], is_variation: Mask
) -> tuple[list[Options], set[str]]:
    """Each product's attributes, and the names of those that a buyer picks a variation by."""
    by_row: list[Options] = [{} for _ in range(len(shop.table))]
    for n in (n for n in _ATTRIBUTES if shop.has(f"name {n}")):
        for row, name, text in zip(
            by_row, shop.texts(f"name {n}"), shop.texts(f"values {n}"), strict=True
        ):
            if name:
                row[name] = _members(text)
    options, limits = [], set()
    for head, rows in zip(heads, stocked, strict=True):
        product = dict(by_row[head])
        variations = [by_row[row] for row in rows if is_variation[row]]
        for name, every in product.items():
            if any(name in variation for variation in variations):
                limits.add(name.casefold())
                # A variation that leaves an attribute blank comes in all its values.
                product[name] = [value for one in variations for value in one.get(name) or every]
        options.append(product)
    return options, limits
