"""Why a column is left out. The chat words each code in the operator's language."""

from enum import StrEnum, auto


class Note(StrEnum):
    TURNED_OFF = auto()
    EMPTY = auto()
    CONSTANT = auto()
    SPARSE = auto()
    FREE_TEXT = auto()
    CROWDED = auto()
    REPEATS = auto()
    VOLATILE = auto()
    PRIVATE = auto()
    HOUSEKEEPING = auto()
    AVAILABILITY = auto()
    CODE = auto()
    POSTCODE = auto()
    CONTACT = auto()
    OTHER_NAME = auto()
    OTHER_LINK = auto()
    PARTIAL_LINKS = auto()
    ABOUT_PHOTO = auto()
    SECOND_TITLE = auto()
    SECOND_DESCRIPTION = auto()
    SECOND_LINK = auto()
    SECOND_PHOTO = auto()
    SECOND_KIND = auto()
    FORMER_PRICE = auto()
    UNIT_PRICE = auto()
    IN_PRICE = auto()
    CURRENCY = auto()
    UNIT = auto()
    JOINED = auto()
    HALF_PLACE = auto()
    SPLIT = auto()
    VARIES = auto()
    ABOUT_LISTING = auto()
    POSTED = auto()


# Left off cards only for want of room, so still searched.
SPARE = frozenset(
    {Note.CONSTANT, Note.SPARSE, Note.CROWDED, Note.REPEATS}
    | {Note.SECOND_TITLE, Note.SECOND_DESCRIPTION}
)

# As `rather inspect` prints them, and as schema 1 stored them: reword only the chat's messages.
_ENGLISH = {
    Note.TURNED_OFF: "The operator turned it off.",
    Note.EMPTY: "It is empty.",
    Note.CONSTANT: "It is the same for every item.",
    Note.SPARSE: "Few items have it.",
    Note.FREE_TEXT: "Nearly every item has its own value.",
    Note.CROWDED: "A dozen other attributes were chosen.",
    Note.REPEATS: "It says much the same as “{}”.",
    Note.VOLATILE: "It changes from one export to the next.",
    Note.PRIVATE: "Shops do not show this to customers.",
    Note.HOUSEKEEPING: "The shop uses it, and customers do not see it.",
    Note.AVAILABILITY: "It says what is on offer.",
    Note.CODE: "It is a code, not a quality.",
    Note.POSTCODE: "It is a postcode.",
    Note.CONTACT: "It holds contact details.",
    Note.OTHER_NAME: "It names someone or something other than the item.",
    Note.OTHER_LINK: "It links to something other than the item.",
    Note.PARTIAL_LINKS: "It holds no full web addresses.",
    Note.ABOUT_PHOTO: "It describes the photo, not the item.",
    Note.SECOND_TITLE: "Another column gives the title.",
    Note.SECOND_DESCRIPTION: "Another column gives the description.",
    Note.SECOND_LINK: "Another column gives the link.",
    Note.SECOND_PHOTO: "Another column gives the photo.",
    Note.SECOND_KIND: "The shop's own product type is used.",
    Note.FORMER_PRICE: "It is a price that no longer applies.",
    Note.UNIT_PRICE: "It follows from the price and the size.",
    Note.IN_PRICE: "It is part of the price in “{}”.",
    Note.CURRENCY: "It gives the price's currency.",
    Note.UNIT: "It gives the unit of “{}”.",
    Note.JOINED: "It is joined with “{}”.",
    Note.HALF_PLACE: "Coordinates need a latitude and a longitude.",
    Note.SPLIT: "Its fields are columns of their own.",
    Note.VARIES: "It differs between an item's “{}”.",
    Note.ABOUT_LISTING: "It is about the listing or its seller, not the item.",
    Note.POSTED: "It says when the item was first posted.",
}


def in_english(note: Note, about: str | None) -> str:
    return _ENGLISH[note].format(about)


def from_english(text: str) -> tuple[Note | None, str | None]:
    """The note that a sentence words, and the column that it names."""
    before, quote, rest = text.partition("“")
    sentence = f"{before}“{{}}”." if quote else text
    note = next((note for note, english in _ENGLISH.items() if english == sentence), None)
    return note, rest.removesuffix("”.") or None
