import subprocess
import sys

import msgspec
import pytest

from bot.chat.views.words import LANGUAGES, words_for
from engine.catalog.notes import Note, from_english, in_english
from engine.catalog.packing import pack_catalog, unpack_catalog
from engine.importer import packing
from engine.service.catalogs.inspecting import inspection
from tests.support.files import column, load

ROOMS = """[
{"name": "Inn", "price": 90, "sale price": 80, "views": 3, "rooms": [
  {"bed": "twin", "floor": 1, "side": "sea"}, {"bed": "king", "floor": 2, "side": "yard"}]},
{"name": "Lodge", "price": 70, "views": 5, "rooms": [{"bed": "king", "floor": 3, "side": "sea"}]}
]"""


@pytest.mark.parametrize("note", Note)
def test_a_note_is_worded_in_every_language_and_found_by_its_english(note):
    sentence = in_english(note, "Size “XL” {0}")
    assert from_english(sentence) == (note, "Size “XL” {0}" if "XL" in sentence else None)
    worded = {words_for(language)(f"note-{note}", about="Size") for language in LANGUAGES}
    assert len(worded) == len(LANGUAGES)


def as_schema_1(content, key):
    part = msgspec.msgpack.decode(content)
    for record in part[key].values() if key == "hints" else part[key]:
        about = record.pop("about")
        record["note"] = record["note"] and in_english(Note(record["note"]), about)
    return msgspec.msgpack.encode(part)


def test_notes_stored_as_sentences_unpack_to_codes():
    edition = load(ROOMS)
    catalog = unpack_catalog(as_schema_1(pack_catalog(edition.catalog), "columns"))
    old = packing.unpack_source(as_schema_1(packing.pack_source(edition), "hints"), catalog)
    assert (old.catalog.columns, old.table.hints) == (edition.catalog.columns, edition.table.hints)
    assert column(old.catalog, "views").note is Note.VOLATILE
    assert old.table.hints["rooms.bed"].about == "rooms"
    notes = [described.get("note") for described in inspection(old.catalog)["columns"]]
    assert "It is part of the price in “price”." in notes


def test_opening_a_stored_catalog_imports_no_parser():
    script = "import sys, engine.catalog.packing; sys.exit('engine.importer' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
