"""Why a column is left out. The chat words each code in the operator's language."""

from enum import StrEnum


class Note(StrEnum):
    """A code, and the sentence that `rather inspect` prints for it. Both have been stored (the
    sentence by schema 1), so reword only the chat's messages."""

    english: str

    def __new__(cls, code: str, english: str = "") -> "Note":
        note = str.__new__(cls, code)
        note._value_, note.english = code, english
        return note

    TURNED_OFF = "turned_off", "The operator turned it off."
    EMPTY = "empty", "It is empty."
    CONSTANT = "constant", "It is the same for every item."
    SPARSE = "sparse", "Few items have it."
    FREE_TEXT = "free_text", "Nearly every item has its own value."
    CROWDED = "crowded", "A dozen other attributes were chosen."
    REPEATS = "repeats", "It says much the same as “{}”."
    VOLATILE = "volatile", "It changes from one export to the next."
    PRIVATE = "private", "Shops do not show this to customers."
    HOUSEKEEPING = "housekeeping", "The shop uses it, and customers do not see it."
    AVAILABILITY = "availability", "It says what is on offer."
    CODE = "code", "It is a code, not a quality."
    POSTCODE = "postcode", "It is a postcode."
    CONTACT = "contact", "It holds contact details."
    OTHER_NAME = "other_name", "It names someone or something other than the item."
    OTHER_LINK = "other_link", "It links to something other than the item."
    PARTIAL_LINKS = "partial_links", "It holds no full web addresses."
    ABOUT_PHOTO = "about_photo", "It describes the photo, not the item."
    SECOND_TITLE = "second_title", "Another column gives the title."
    SECOND_DESCRIPTION = "second_description", "Another column gives the description."
    SECOND_LINK = "second_link", "Another column gives the link."
    SECOND_PHOTO = "second_photo", "Another column gives the photo."
    SECOND_KIND = "second_kind", "The shop's own product type is used."
    FORMER_PRICE = "former_price", "It is a price that no longer applies."
    UNIT_PRICE = "unit_price", "It follows from the price and the size."
    IN_PRICE = "in_price", "It is part of the price in “{}”."
    CURRENCY = "currency", "It gives the price's currency."
    UNIT = "unit", "It gives the unit of “{}”."
    JOINED = "joined", "It is joined with “{}”."
    HALF_PLACE = "half_place", "Coordinates need a latitude and a longitude."
    SPLIT = "split", "Its fields are columns of their own."
    VARIES = "varies", "It differs between an item's “{}”."
    ABOUT_LISTING = "about_listing", "It is about the listing or its seller, not the item."
    POSTED = "posted", "It says when the item was first posted."


# Left off cards only for want of room, so still searched.
SPARE = frozenset(
    {Note.CONSTANT, Note.SPARSE, Note.CROWDED, Note.REPEATS}
    | {Note.SECOND_TITLE, Note.SECOND_DESCRIPTION}
)


def in_english(note: Note, about: str | None) -> str:
    return note.english.format(about)


def from_english(text: str) -> tuple[Note | None, str | None]:
    """The note that a sentence words, and the column that it names."""
    before, quote, rest = text.partition("“")
    sentence = f"{before}“{{}}”." if quote else text
    note = next((note for note in Note if note.english == sentence), None)
    return note, rest.removesuffix("”.") or None
