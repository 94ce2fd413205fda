"""RSS, Atom, Yandex YML and any other XML in which an element repeats."""

import html
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from html.entities import html5
from itertools import chain, filterfalse
from typing import Any

from lxml import etree

from engine.errors import CatalogError
from engine.importer.columns import vocabulary as words
from engine.importer.formats.records import TOO_DEEP, from_records
from engine.importer.shops.feeds import with_categories
from engine.importer.table import NoItemsError, Record, Schema, Table, check_bytes, check_size

_ITEMS = ("item", "entry", "product", "offer", "listing", "row", "record", "ad", "shopitem")
_SCHEMAS = dict.fromkeys(("rss", "feed", "RDF"), Schema.FEED) | {"yml_catalog": Schema.YANDEX}
_HTML = frozenset({"a", "b", "br", "div", "em", "i", "li", "p", "span", "strong", "sup", "ul"})
_PROSE = frozenset({"title", "description", "summary", "content"})
_CHUNK = 1 << 18
_MAX_ELEMENTS = 20_000  # In one item.
_SAMPLE = 20  # This many elements are looked at to judge all those of one name.
_LONGEST_GAP = 10_000_000
# What feeds get wrong. libxml2 can skip these too, but it drops text as it does.
_SLIP = re.compile(
    rb"<!\[CDATA\[.*?(?:\]\]>|\Z)|<!--.*?(?:-->|\Z)|<[bh]r>|<(?=[\s\d=$])"
    rb"|&(?!(?:amp|lt|gt|quot|apos);)(#\d{1,7};|#x[\da-fA-F]{1,6};|[\w.-]{1,40};)?",
    re.DOTALL,
)
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_PROLOG = re.compile(rb"\s*(?:<\?xml\s[^>]*>)?")
_PARSING: dict[str, Any] = {
    "resolve_entities": "internal",  # libxml2 bounds how far they expand.
    "no_network": True,
    "remove_comments": True,
    "remove_pis": True,
    "recover": True,  # For prefixes that were never declared. Any fatal error is refused.
}


def read_xml(pieces: Iterable[str]) -> Table:
    text = _mended(pieces)
    if b"<" not in text:
        raise CatalogError("The XML is cut off after its first line.")
    head = re.sub(r"(?s)<!--.*?-->", "", text[:10_000].decode(errors="replace"))
    root = re.search(r"<(?:\w+:)?(\w+)[\s/>]", head)
    schema = _SCHEMAS.get(root[1]) if root else None
    if root and root[1] == "feed" and not re.search("Atom|<entry|<item", head):
        schema = None  # Portals call their own formats a feed too.
    # YML's promotions name <product>s too.
    known = ("offer", "item") if schema is Schema.YANDEX else _ITEMS
    names = {case(name) for name in known for case in (str, str.title, str.upper)}
    categories: list[Record] = []
    records = _records(text, names if schema else _item_names(text) or names, categories)
    table = replace(from_records(records), schema=schema)
    return with_categories(table, categories) if schema is Schema.YANDEX else table


def _item_names(text: bytearray) -> set[str]:
    """The names of the elements that are items. More is read if the first list has no prices."""
    for size in (_CHUNK // 4, _CHUNK * 8):
        parser = etree.XMLParser(**_PARSING)
        parser.feed(bytes(text[:size]))
        levels = _levels([] if (root := parser.close()) is None else [root])
        (repeats, priced, _), names = max(levels, default=((0, 0, 0), set()))
        if repeats and priced:
            break
    return names if repeats or priced else set()


def _levels(parents: list[etree._Element]) -> Iterator[tuple[tuple[int, int, int], set[str]]]:
    """For each level down the main branch, how much it looks like items and its elements' names.

    Agents repeat around their flats and rooms inside them, but the flats have the most fields.
    """
    groups = defaultdict(list)
    for child in chain(*parents):
        if len(child) or child.keys():
            groups[_local(str(child.tag))].append(child)
    fields, prices, sizes = {}, {}, {}
    for name in filterfalse(words.PHOTO.within, groups):
        sample = groups[name][:_SAMPLE]
        fields[name] = {key for one in sample for key in (*one.keys(), *(p.tag for p in one))}
        inside = Counter(key for one in sample for p in one.iter() for key in (p.tag, *p.keys()))
        prices[name] = sum(inside[key] for key in inside if words.PRICE.within(_local(str(key))))
        sizes[name] = inside.total() * len(groups[name]) / len(sample)
    if name := max(fields, key=lambda name: (prices[name] > 1, sizes[name]), default=""):
        group, own, is_known = groups[name], fields[name], name.lower() in _ITEMS
        alike = {other for other in fields if len(fields[other] & own) > len(own) / 2}
        yield (is_known or len(group) > len(parents), prices[name] > 0, len(own)), alike
        yield from () if is_known else _levels(group[:_SAMPLE])


def _mended(pieces: Iterable[str]) -> bytearray:
    """UTF-8 without the declaration, which may name another encoding, and without HTML's habits."""
    text, mended = bytearray(), bytearray()
    for piece in pieces:
        text += _CONTROL.sub("", piece).encode()
        check_bytes(len(text))
    declared = {name.decode() for name in re.findall(rb"<!ENTITY\s+([\w.-]+)", text[:_CHUNK])}
    at = prolog.end() if (prolog := _PROLOG.match(text)) else 0
    for slip in _SLIP.finditer(text, at):
        mended += memoryview(text)[at : slip.start()]
        mended += _mend(slip[0].decode(), declared).encode()
        at = slip.end()
        check_bytes(len(mended) // 2)
    mended += memoryview(text)[at:]
    return mended


def _mend(slip: str, declared: set[str]) -> str:
    if slip[0] == "<":
        return {"<": "&lt;", "<br>": "<br/>", "<hr>": "<br/>"}.get(slip, slip)
    name = slip[1:]
    if name[:-1] in declared:
        return slip
    if name in html5 or name[:1] == "#":
        return "".join(f"&#{ord(letter)};" for letter in _CONTROL.sub("", html.unescape(slip)))
    return f"&amp;{name}"


def _records(text: bytearray, names: set[str], rest: list[Record]) -> Iterator[Record]:
    """Each item as it streams past. `rest` receives the categories that stand beside them."""
    parser = etree.XMLPullParser(tag=[f"{{*}}{name}" for name in names], **_PARSING)
    quiet = found = 0
    for at in range(0, len(text), _CHUNK):
        parser.feed(bytes(text[at : at + _CHUNK]))
        _check(parser)
        items = [element for _, element in parser.read_events() if _is_item(element, names)]
        closing = f"</{_local(str(items[0].tag))}>".encode() if items and not found else None
        if closing and text.count(closing, 0, at + _CHUNK) == len(items):  # None is nested.
            check_size(text.count(closing), 0)  # Too many are refused before they are parsed.
        found += len(items)
        quiet = 0 if items else quiet + _CHUNK
        if quiet > _LONGEST_GAP:
            raise CatalogError("The XML runs for more than 10 MB without an item.")
        for item in items:
            if len(item) > _MAX_ELEMENTS:
                raise CatalogError(f"An item has more than {_MAX_ELEMENTS:,} elements.")
            yield _fields(item)
        if items:
            _forget_before(items[-1])
    root = parser.close()
    _check(parser)
    if not found:
        refusal = NoItemsError if _local(str(root.tag)) in _SCHEMAS else CatalogError
        raise refusal("The XML has no items: it needs an element that repeats, such as <item>.")
    rest += ({**found.attrib, "": found.text} for found in root.iterfind(".//categories/category"))


def _forget_before(item: etree._Element) -> None:
    """Drops the elements that were already read, so that the tree holds only one chunk."""
    for parent in item.iterancestors():
        for earlier in list(item.itersiblings(preceding=True)):
            if earlier.tag != "categories":
                earlier.clear()  # Far faster than removing it whole.
                parent.remove(earlier)
        item = parent


def _check(parser: "etree.XMLPullParser[Any]") -> None:
    for error in parser.feed_error_log.filter_from_fatals():
        if "depth" in error.message:
            raise CatalogError(TOO_DEEP)
        if "amplification" in error.message:
            raise CatalogError("The XML's entities expand to far more than the file's own size.")
        raise CatalogError(f"The XML is broken or cut off at line {error.line}: {error.message}.")


def _is_item(element: etree._Element, names: set[str]) -> bool:
    """Whether an element with an item's name is neither the root nor inside another item."""
    parents = [_local(str(parent.tag)) for parent in element.iterancestors()]
    return bool(parents) and names.isdisjoint(parents[:-1])


def _fields(element: etree._Element) -> Record:
    record: Record = {_local(key): text for key, text in element.items()}
    for child in element:
        name = _local(str(child.tag))
        value = _value(child, name) if len(child) or child.keys() else (child.text or "").strip()
        if name == "link":  # Atom has several, of which one is the item's page.
            name = child.get("rel", "alternate").replace("alternate", name)
        if name not in record:
            is_pair = isinstance(value, dict) and name in ("param", "PARAM", "product_detail")
            record[name] = [value] if is_pair else value
        elif isinstance(record[name], list):
            record[name].append(value)
        else:
            record[name] = [record[name], value]
    return record


def _value(element: etree._Element, name: str) -> Record | str:
    text = element.text or ""
    if len(element) and name in _PROSE and (text.strip() or _local(str(element[0].tag)) in _HTML):
        return text + "".join(etree.tostring(part, encoding="unicode") for part in element)
    record = _fields(element)
    text = (text + "".join(child.tail or "" for child in element)).strip()
    if "href" in record:
        return text or record["href"]
    return {**record, "": text} if text else record


@lru_cache(maxsize=4096)
def _local(tag: str) -> str:
    return tag.rpartition("}")[2].rpartition(":")[2]
