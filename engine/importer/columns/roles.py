"""Gives each column a role."""

import re
from collections.abc import Callable, Sequence

from engine.catalog.cells import mostly, share
from engine.catalog.model import Role
from engine.catalog.notes import Note
from engine.importer.columns import numeric, titles
from engine.importer.columns import vocabulary as words
from engine.importer.columns.draft import Draft
from engine.importer.values import compound, dates, levels, quantities, texts
from engine.notation import numbers, units
from engine.notation.words import any_within, fold

_SECRETS = (words.PRIVATE, words.TRADE)
_DIGIT = re.compile(r"\d")
_FIGURES = re.compile(r"[\d\W]+")  # Sizes or free days.
_RECORDS = re.compile(r"""\[?\{ ?["'][^"']+["'] ?:""")
_EMISSION_NORM = re.compile(r"euro ?\d(?![\d.,])", re.IGNORECASE)
_API = re.compile(r"/api[./]")
_EPOCH = re.compile(r"1\d{9}(?:\d{3}|\.\d+)?")
_MOMENT = re.compile(r"\d{4}|\d[-/.:]\d\d?[-/.:]\d|\d ?\w+ (?:ago|назад)")
_STAMP = re.compile(r"[\d./-]{8,10}[T ,]+\d\d?:\d\d:(?!00)")  # Only programs note the second.
_AGO = re.compile(
    r"\b(?:ago|назад|today|yesterday|сегодня|вчера|heute|gestern)\b|^(?:vor|il y a) \d"
)
_CONTACT = re.compile(
    r"\+\d[\d ()-]{8,18}|(?:\d[ -]?)?\(\d{2,5}\) ?[\d -]{6,12}|\d{3}([-.])\d{3}\1\d{4}"
    r"|0\d[\d /-]{7,14}|[\w.+-]{1,64}@[\w-]+\.[\w.-]+"
)
_DIGIT_CODE = re.compile(r"'?\d{12,}|'\d+|0\d{3,}")
# "zpid", but not "paid" or "bid".
_NUMBERED = re.compile(r"(?:(?<![aeiou])(?<!b)(?<!br)id|number|num|^listing|^ad)$")
_ROUND = re.compile(r"(?:00|99)$")
_SERIAL = re.compile(r"\d{4,}")
_NOT_THE_ITEM = (words.PERSON, words.BRAND, words.KIND, words.NOTABLE, words.PHOTO, words.GROUP)


def assign_roles(drafts: list[Draft]) -> None:
    public = [draft for draft in drafts if not any_within(draft.header, *_SECRETS)]
    prices = [draft for draft in public if words.PRICE.within(draft.header)]
    retitled = any(draft.fix.role is Role.TITLE for draft in drafts)
    for draft in drafts:
        if retitled and draft.earlier_role is Role.TITLE and not draft.fix.role:
            draft.earlier = None  # It is free to be something else.
        role, note = _role(draft, prices)
        if draft is drafts[0] and role is Role.NUMBER and _counts_rows(draft):
            role, note = Role.IGNORED, Note.VOLATILE
        draft.set(role=role, note=note)
        if draft.earlier and not draft.fix.role:
            # This is kept so that a good file gives a column back the role that a bad one took.
            lost = draft.earlier.lost_role or draft.earlier.role
            draft.set(lost_role=None if lost in (role, Role.IGNORED) else lost)
    worded = {d.name: d for d in drafts if d.role is Role.CATEGORY and not d.told}
    for draft in (draft for draft in drafts if draft.role is Role.NUMBER):
        for name in numeric.unit_columns(draft.name, worded, words.PRICE.within(draft.header)):
            worded[name].leave_out(Note.UNIT, draft.name)
    for draft in worded.values() if prices else ():
        if words.FORMER.within(draft.header):  # It reads as text where most items have none.
            draft.leave_out(Note.FORMER_PRICE)
    _keep_one(drafts, Role.ID, _id_rank, Note.CODE)
    _keep_one(drafts, Role.LINK, _link_rank, Note.SECOND_LINK)
    _keep_one(drafts, Role.PHOTO, lambda draft: draft.filled, Note.SECOND_PHOTO)
    titles.choose_title(drafts)
    _keep_one(drafts, Role.DESCRIPTION, _description_rank, Note.SECOND_DESCRIPTION)


def is_volatile(header: str, sample: Sequence[str]) -> bool:
    """Whether a column differs between two looks at one listing: a time, a counter, a position."""
    sample = [text for text in sample if text]
    if header in ("#", "Column 1") or words.ROW_NUMBER.exactly(header):
        return share(sample, str.isdecimal) == 1 and not mostly(sample, _ROUND.search, 0.5)
    if words.VOLATILE.within(header) and not words.PRICE.within(header):
        if words.MOMENT.within(header):  # A "run time" of 95 is no moment.
            return mostly(sample, _MOMENT.search, 0.5)
        # A quantity of `500 g` is the item's own, unlike one of 3 in stock.
        measured = [units.measures(numbers.affix_of(text).unit) for text in sample]
        is_fact = mostly(measured, lambda kind: kind not in (None, "time"), 0.5)
        is_fact = is_fact or any(map(texts.point, sample))
        return mostly(sample, _DIGIT.search, 0.5) and not is_fact
    if words.MOMENT.within(header) and mostly(sample, _EPOCH.fullmatch, 0.9):
        return True
    if mostly(sample, _STAMP.match, 0.6):
        return not words.POSTED.within(header)
    return mostly(sample, lambda text: len(text) < 30 and _AGO.search(text.lower()), 0.6)


def is_changing(header: str, sample: Sequence[str]) -> bool:
    """Whether a column may change while its listing stays the same listing."""
    groups = (words.PRICE, words.PRICE_LINKED, words.RATING, words.POSTED, words.AVAILABLE)
    return any_within(header, *groups) or is_volatile(header, sample)


def is_free_text(draft: Draft) -> bool:
    """Whether so few cells repeat that levels would teach nothing."""
    most = 0.9 if draft.filled < 200 else 0.6 if draft.filled < 10_000 else 0.3
    return draft.filled >= 30 and draft.variety > most


def _role(draft: Draft, prices: list[Draft]) -> tuple[Role, Note | None]:
    if draft.fix.role:
        return draft.fix.role, Note.TURNED_OFF if draft.fix.role is Role.IGNORED else None
    was_used = draft.earlier is not None and draft.earlier.role is not Role.IGNORED
    if draft.hint.role is Role.IGNORED and not was_used:
        return Role.IGNORED, draft.hint.note
    if draft.hint.role and draft.hint.role is not Role.IGNORED and draft.filled:
        return draft.hint.role, None
    if draft.earlier and draft.earlier.lost_role and _guess(draft)[0] is draft.earlier.lost_role:
        return draft.earlier.lost_role, None
    if draft.earlier_role and _still_fits(draft, draft.earlier_role):
        return draft.earlier_role, None
    if not draft.texts:
        return Role.IGNORED, Note.EMPTY
    if _is_private(draft, prices):
        return Role.IGNORED, Note.PRIVATE
    return _guess(draft)


def _is_private(draft: Draft, prices: list[Draft]) -> bool:
    """Whether a column is a shop's secret. A cost is one only beside a price that buyers pay."""
    if not any_within(draft.header, *_SECRETS):
        return False
    if not (words.PRICE.within(draft.header) or words.COST.within(draft.header)):
        return bool(prices) or words.PRIVATE.within(draft.header)
    least = numbers.usual_size(draft.texts[:50]) / 2
    return any(
        words.PRICE.exactly(price.column.label) or numbers.usual_size(price.texts[:50]) >= least
        for price in prices
    )


def _still_fits(draft: Draft, role: Role) -> bool:
    sample = draft.texts
    if role is Role.IGNORED or not sample:
        return role is not Role.IGNORED
    match role:
        case Role.NUMBER:
            return mostly(sample, _DIGIT.search, 0.3) or len(sample) < 5
        case Role.YES_NO:
            return mostly(sample, lambda text: levels.yes_no(text) is not None, 0.9)
        case Role.DATE:
            return mostly(sample, dates.is_date, 0.5)
        case Role.LINK | Role.PHOTO:
            return mostly(sample, texts.is_url, 0.5)
        case Role.ID:
            return draft.variety >= 0.5
        case Role.CATEGORY:
            before = draft.earlier_values.distinct[:50] if draft.earlier_values else []
            had_words = not mostly(list(filter(None, before)), _DIGIT.search, 0.5)
            has_turned = had_words and mostly(sample, _DIGIT.search, 0.5)
            return not (is_free_text(draft) or (has_turned and _content(draft) is Role.NUMBER))
    return True


def _guess(draft: Draft) -> tuple[Role, Note | None]:
    name, sample = draft.header, draft.texts
    if mostly(sample, texts.is_url, 0.6):
        pictures = words.PHOTO.within(name) or mostly(sample, texts.PICTURE.search, 0.6)
        if any_within(name, words.PERSON, words.VIDEO):
            return Role.IGNORED, Note.OTHER_LINK
        return Role.PHOTO if pictures else Role.LINK, None
    if mostly(sample, texts.PICTURE.search, 0.6) or words.LINK.exactly(name):
        return Role.IGNORED, Note.PARTIAL_LINKS
    is_count = words.COUNT.within(name) and words.PHOTO.within(name)
    if is_count or any(map(words.PHOTO.exactly, name.split(".")[:-1])):  # Such as "images.width".
        return Role.IGNORED, Note.ABOUT_PHOTO
    if mostly(sample, _RECORDS.match, 0.5) or words.FOR_SEARCH.within(name):
        return Role.IGNORED, Note.CODE
    if is_volatile(name, sample):
        return Role.IGNORED, Note.VOLATILE
    if levels.is_yes_no(sample, draft.raw.distinct) and not (
        sample[0][0].isdigit() and any_within(name, words.COUNT, words.PRICE, words.ID)
    ):
        return Role.YES_NO, None
    if words.CURRENCY.exactly(name):
        return Role.IGNORED, Note.CURRENCY
    is_axis = any_within(name, words.LATITUDE, words.LONGITUDE)
    is_degrees = is_axis and mostly(sample, lambda text: texts.degrees(text) is not None, 0.8)
    if is_degrees or (words.PLACE.within(name) and mostly(sample, texts.point, 0.8)):
        return Role.COORDINATES, None
    if mostly(sample, dates.is_date, 0.8) and not words.CODE.within(name):
        is_dated = words.DATE.within(name) or words.POSTED.exactly(name)
        if not share(sample, dates.is_serial) or (is_dated and not words.PRICE.within(name)):
            return Role.DATE, None
    return _as_code(draft) or (_content(draft), None)


def _counts_rows(draft: Draft) -> bool:
    """Whether a first column with a header that says nothing just runs 1, 2, 3."""
    if draft.told or draft.earlier or draft.column.unit or not re.search(r"[^\W\d]{3}", draft.name):
        return False
    runs = any(draft.raw.distinct[:20] == [*map(str, range(x, x + 20))] for x in (0, 1))
    return runs and draft.variety == 1 and not numeric.liked_direction(draft.header, None)


def _content(draft: Draft) -> Role:
    name, sample = draft.header, draft.texts
    if words.GEARBOX.within(name) and share(sample, str.isdecimal) < 0.5:
        return Role.CATEGORY
    if mostly(sample, _EMISSION_NORM.match, 0.5) and not words.PRICE.within(name):
        return Role.CATEGORY
    expected = any_within(name, words.PRICE, words.YEAR, words.MILEAGE, words.FLOOR, words.RATING)
    expected = expected or mostly(sample, lambda t: units.is_money(numbers.affix_of(t).unit), 0.5)
    if quantities.is_numeric(sample, expected=expected or draft.column.unit is not None):
        banded = quantities.is_banded(draft.raw.distinct[:20]) and draft.variety <= 0.5
        is_category = words.MODEL.exactly(name) or (banded and not expected)
        return Role.CATEGORY if is_category else Role.NUMBER
    if words.DESCRIPTION.within(name) and not (draft.length < 25 and draft.variety < 0.1):
        return Role.DESCRIPTION
    if words.TAGS.within(name) and (levels.is_tags(sample) or draft.length < 200):
        return Role.TAGS
    if words.ADDRESS.within(name) or words.MODEL.within(name):
        return Role.CATEGORY
    if compound.is_compound(sample):
        return Role.NUMBER
    if levels.is_tags(sample) and not words.BRAND.exactly(name):
        is_choice = words.SIZES.exactly(name) or mostly(sample, _FIGURES.fullmatch, 0.9)
        is_choice = is_choice and not words.DATE.within(name)
        return Role.OPTIONS if is_choice else Role.TAGS
    return Role.DESCRIPTION if draft.length > 80 else Role.CATEGORY


def _id_rank(draft: Draft) -> float:
    exact = 2 * (fold(draft.header) == "id") + words.ID.exactly(draft.header)
    return exact + words.ID.within(draft.header) + draft.variety


def _description_rank(draft: Draft) -> float:
    return words.DESCRIPTION.exactly(draft.header) + words.DESCRIPTION.within(draft.header)


def _link_rank(draft: Draft) -> float:
    named: float = words.LINK.exactly(draft.header) + words.LINK.within(draft.header)
    named -= 3 * mostly(draft.texts[:20], _API.search, 0.5)  # A person cannot read those.
    named -= len(draft.header) / 100  # Longer names are for links to do something, such as apply.
    return 4 * draft.variety * draft.filled / len(draft.raw.codes) + named / 2


def _keep_one(drafts: list[Draft], role: Role, rank: Callable[[Draft], float], note: Note) -> None:
    def claim(draft: Draft) -> tuple[bool, bool, bool, float]:
        had = draft.earlier is not None and draft.earlier.role is role
        return draft.fix.role is role, draft.told is role, had, rank(draft)

    for draft in sorted((d for d in drafts if d.role is role), key=claim, reverse=True)[1:]:
        draft.leave_out(note)


def _as_code(draft: Draft) -> tuple[Role, Note | None] | None:
    """Finds ids, postcodes, barcodes and phone numbers, which only look like quantities."""
    name, sample = draft.header, draft.texts
    if words.PRICE.within(name) or units.is_money(draft.column.unit):
        return None
    digits = share(sample, lambda text: sum(map(str.isdigit, text)) > len(text) / 2)
    if words.POSTCODE.within(name) and share(sample, _DIGIT.search) > 0.5:
        return Role.IGNORED, Note.POSTCODE
    is_numbered = _NUMBERED.search(fold(name)) and draft.variety >= 0.95
    if words.CODE.within(name) or (is_numbered and mostly(sample, _SERIAL.fullmatch, 0.8)):
        whole = draft.filled >= 0.8 * len(draft.raw.codes)
        least = 0.5 if words.ID.exactly(name) else 0.95
        if whole and draft.variety >= least and not any_within(name, *_NOT_THE_ITEM):
            return Role.ID, None
        if digits >= 0.5 or draft.variety > 0.5 or words.ID.within(name):
            return Role.IGNORED, Note.CODE
    if mostly(sample, _DIGIT_CODE.fullmatch, 0.1) and digits >= 0.9 and not draft.column.unit:
        return Role.IGNORED, Note.CODE
    if mostly(sample, _CONTACT.fullmatch, 0.6) or (words.CONTACT.within(name) and digits >= 0.5):
        return Role.IGNORED, Note.CONTACT
    if words.PERSON.within(name) and words.TITLE.within(name) and "author" not in name.lower():
        return (Role.IGNORED, Note.CONTACT) if words.CONTACT.within(name) else (Role.TEXT, None)
    # Serial numbers are long and of one length. Amounts repeat, are round or have a unit.
    if draft.column.unit or len(set(map(len, sample))) > 1 or not all(map(str.isdecimal, sample)):
        return None
    is_amount = numeric.liked_direction(name, None) or mostly(sample, _ROUND.search, 0.3)
    is_long = len(sample[0]) >= (7 if draft.filled >= 30 and draft.variety > 0.95 else 9)
    return (Role.IGNORED, Note.CODE) if is_long and not is_amount else None
