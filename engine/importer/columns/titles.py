"""Names each item: by its title column, or from the other columns."""

import re
from urllib.parse import unquote

import numpy as np

from engine.catalog import cells
from engine.catalog.model import Catalog, Cells, Column, Role
from engine.catalog.notes import Note
from engine.importer.columns import vocabulary as words
from engine.importer.columns.draft import Draft
from engine.importer.values import quantities
from engine.notation import units
from engine.notation.words import any_within

_TEXT = (Role.CATEGORY, Role.DESCRIPTION, Role.TAGS, Role.NUMBER)


def choose_title(drafts: list[Draft]) -> None:
    """Gives the title role to the column that best names the items, if one does."""
    if titles := [draft for draft in drafts if draft.role is Role.TITLE]:
        guessed = [draft for draft in titles if not draft.fix.role]
        for draft in guessed if guessed != titles else ():  # The operator named another.
            draft.leave_out(Note.SECOND_TITLE)
        return
    free = [d for d in drafts if d.role in _TEXT and not (d.told or d.earlier) and d.texts]
    first = next((d for d in free if d.role is not Role.NUMBER or d.length >= 15), None)
    ranks = {draft: _rank(draft, is_first=draft is first) for draft in free}
    if ranks and max(ranks.values()) > 0:
        max(ranks, key=ranks.__getitem__).set(role=Role.TITLE)


def _rank(draft: Draft, is_first: bool) -> float:
    name = draft.header
    fill = draft.filled / len(draft.raw.codes)
    if fill < 0.5 or words.PERSON.within(name):
        return 0
    # A few short texts that repeat can group items, but cannot name them.
    is_label = len(draft.raw.distinct) <= 12 and draft.variety <= 0.4 and draft.length < 25
    if is_label and not words.MODEL.within(name):  # A car's "title" is clean or salvage.
        return 2 * _is_one_model(draft)
    if words.TITLE.exactly(name):
        return 7 + draft.variety
    if words.TITLE.within(name) and words.PRODUCT.within(name) and not words.NOTABLE.within(name):
        return 5 + draft.variety
    if draft.length > 150 or (draft.role is Role.NUMBER and draft.length < 15):
        return 0
    if any_within(name, words.BRAND, words.KIND, words.NOTABLE):
        return 0
    if words.TITLE.within(name) and (draft.variety > 0.5 or words.MODEL.within(name)):
        return 3 + 2 * draft.variety
    if words.PRODUCT.exactly(name) or words.MODEL.exactly(name):
        return 3 + draft.variety
    if words.DESCRIPTION.within(name):
        return 3 + draft.variety if draft.length < 40 and draft.variety > 0.1 else 0
    if draft.role is Role.NUMBER:  # "2-room flat, 54 m², 4th floor", unlike an engine's figures.
        is_name = draft.length > 25 and not quantities.is_numeric(draft.texts)
        return 0.9 * (is_name and is_first and draft.variety > 0.05)
    if draft.role is not Role.CATEGORY or fill <= 0.9 or draft.length <= 2:
        return 0
    if words.ADDRESS.within(name) and draft.variety >= 0.6:
        return 1.5 + draft.variety / 2
    return 1 if draft.variety >= 0.9 else 0.8 * (is_first and draft.variety >= 0.6)


def _is_one_model(draft: Draft) -> bool:
    """Whether every ad has the same title, as they do after a search for one model."""
    is_constant = len(draft.raw.distinct) == 1 and draft.variety <= 0.4 and draft.length < 25
    return is_constant and words.TITLE.exactly(draft.header) and not draft.raw[0].isalpha()


def title_parts(drafts: list[Draft], previous: Catalog | None) -> list[Draft]:
    """The columns whose values, in this order, make a title."""
    readable = {d.name: d for d in drafts if d.values and d.role is not Role.IGNORED}
    parts = [draft for draft in readable.values() if draft.role is Role.TITLE]
    if previous and previous.title_from and set(previous.title_from) <= readable.keys():
        before = [readable[name] for name in previous.title_from]
        if set(parts) <= set(before) and all(part.role is part.earlier_role for part in before):
            return before
    is_model = bool(parts) and (words.MODEL.within(parts[0].header) or _is_one_model(parts[0]))
    if parts and (parts[0].told or (words.TITLE.within(parts[0].header) and not is_model)):
        return parts
    others = [draft for draft in readable.values() if draft not in parts]
    brand = [d for d in others if d.role is Role.CATEGORY and words.BRAND.exactly(d.header)][:1]
    brand += [d for d in others if is_model and words.SERIES.exactly(d.header)][:1]
    if parts:
        year = [d for d in others if d.column.unit == "year" and is_model][:1]
        is_partial = is_model or parts[0].variety < 0.9 or words.DESCRIPTION.within(parts[0].header)
        parts = [*brand, *parts, *year] if is_partial else parts
        kinds = [d for d in others if d.role is Role.CATEGORY and d not in parts]
        is_vague = is_model and len(parts) == 1 and _variety(parts) < 0.2
        return parts + kinds[:1] if is_vague else parts
    parts = _described(brand, others)
    links = [_page_name(link) for d in others if d.role is Role.LINK for link in d.texts]
    if _variety(parts) < 0.5 < len(set(links)) / max(len(links), 1):
        return []  # Each item is named by its address.
    prose = [d for d in others if d.role is Role.DESCRIPTION and d.fill > 0.9][:1]
    return prose if prose and _variety(parts) < min(0.5, _variety(prose)) else parts


def _variety(parts: list[Draft]) -> float:
    """The share of titles made of these columns that differ."""
    first = cells.groups([part.values for part in parts if part.values]) if parts else np.zeros(0)
    return len(np.unique(first)) / max(len(first), 1)


def _described(parts: list[Draft], others: list[Draft]) -> list[Draft]:
    """Adds categories and then numbers to `parts`, until most items can be told apart."""
    others = [d for d in others if d not in parts and not words.PERSON.within(d.header)]
    amounts = [d for d in others if d.role is Role.NUMBER and not d.column.is_price]
    amounts = [draft for draft in amounts if not units.is_money(draft.column.unit)]
    amounts.sort(key=lambda draft: not words.KEY.within(draft.header))
    kinds = [draft for draft in others if draft.role is Role.CATEGORY]
    kinds.sort(key=_tells, reverse=True)
    candidates = kinds[: 3 - any(words.KEY.within(draft.header) for draft in amounts)] + amounts
    for draft in candidates[: 4 - len(parts)]:
        if len(parts) > 1 and _variety(parts) > 0.9:
            break
        parts.append(draft)
    return parts


def _tells(draft: Draft) -> int:
    """How much a category says about which item this is."""
    name = draft.header
    is_name = words.TITLE.exactly(name) or words.PRODUCT.exactly(name)
    score = 4 * is_name + 2 * words.CITY.within(name) + words.NOTABLE.within(name)
    return score - bool(draft.column.order)


def make_titles(parts: list[Draft], drafts: list[Draft], ids: list[str]) -> list[str]:
    """A row without a title is named by what else it has, and only then by its id."""
    titles = _joined(parts, len(ids))
    if not all(titles):
        others = [draft for draft in drafts if draft.values and draft not in parts]
        spare = _joined(_described([], others), len(ids))
        links = _joined([draft for draft in others if draft.role is Role.LINK][:1], len(ids))
        names = zip(titles, spare, map(_page_name, links), ids, strict=True)
        titles = [own or page or other or f"Item {item}" for own, other, page, item in names]
    return titles


def _joined(parts: list[Draft], rows: int) -> list[str]:
    main = next((at for at, part in enumerate(parts) if part.role is Role.TITLE), None)
    columns = [_written(part.column, part.values) for part in parts if part.values]
    if not columns:
        return [""] * rows
    if main is None:
        by_row = zip(*map(cells.decode, columns), strict=True)
        return [", ".join(filter(None, texts)) for texts in by_row]

    def joined(*texts: str) -> str:
        title = f" {texts[main]} ".casefold()  # "BMW" and "BMW X5" give "BMW X5".
        kept = (t for at, t in enumerate(texts) if at == main or f" {t.casefold()} " not in title)
        return " ".join(filter(None, kept))

    return cells.decode(columns[0] if len(columns) == 1 else cells.combined(columns, joined))


def _written(column: Column, values: Cells) -> Cells:
    before = after = ""
    if column.order or (column.role is Role.NUMBER and not column.unit):
        before = f"{column.label} "
    elif column.unit not in (None, "year"):
        after = f" {column.unit}"
    texts = values.distinct
    if column.role is Role.DESCRIPTION:
        texts = [text and _opening(text) for text in texts]
    if column.role is Role.NUMBER:
        large = ".0f" if column.unit == "year" else ",.0f"
        texts = [n if n is None else format(n, ".4g" if -1e3 < n < 1e3 else large) for n in texts]
    return cells.recode(values, [f"{before}{text}{after}" if text else "" for text in texts])


def _opening(text: str) -> str:
    text = " ".join(text[:200].split())
    return text if len(text) <= 60 else text[:60].rsplit(" ", 1)[0].rstrip(",.;:-") + "…"


def _page_name(link: str) -> str:
    """The words that many sites put into an item's address."""
    pages = [re.findall(r"[^\W_]+", part) for part in unquote(link).split("?")[0].split("/")[3:]]
    page = max(pages, key=len, default=[])
    return _opening(" ".join(page).capitalize()) if len(page) > 2 else ""
