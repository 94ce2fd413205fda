import random
from functools import reduce

import numpy as np
import pytest

from engine.catalog import limits, wishes, word_index
from engine.catalog.packing import pack_catalog, unpack_catalog
from engine.language.message import read_message
from engine.language.words.phrasebook import LANGUAGES, phrasebook
from engine.service.chats.examples import example, usual_wishes

CATALOGS = ["cars", "laptops", "houses", "shop", "pisos", "mashiny"]


@pytest.mark.parametrize("name", CATALOGS)
def test_any_jumble_gives_what_can_be_stored_and_applied(request, name):
    catalog, rng = request.getfixturevalue(name), random.Random(0)
    own = [column.label for column in catalog.facts] + catalog.titles[:2]
    own += [str(catalog.cells[column.name][0]) for column in catalog.facts]
    amounts = "0 2 3 10 15.6 2018 20k 900 1,500 2020-02-30 42.03,-93.62 $ km gb , , : - + / ( #"
    pools = [own, amounts.split(), sorted(phrasebook().written), sorted(phrasebook().inflected)]
    understood = 0
    for _ in range(300):
        text = " ".join(rng.choice(rng.choice(pools)) for _ in range(rng.randint(1, 9)))
        heard = read_message(catalog, text, rng.choice(LANGUAGES))
        kept = reduce(limits.with_limit, heard.limits, ())
        assert limits.unpack(limits.pack(kept), catalog) == kept, text
        assert wishes.in_force(heard.wishes, catalog) == heard.wishes, text
        assert all(part and part in text for part in heard.unread), text
        understood += not limits.allowed(catalog, kept).all()
    assert understood > 20


def test_a_long_message_is_read_up_to_a_pause_and_the_rest_is_handed_back(cars):
    heard = read_message(cars, "diesel, " + "Ford or " * 500 + "Kia no")
    assert heard.limits == (limits.Limit("Fuel", wanted=("Diesel",)),)
    assert heard.unread == ("Ford or " * 500 + "Kia no",)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", CATALOGS)
def test_the_example_is_fully_understood(request, name, language):
    catalog = request.getfixturevalue(name)
    heard = read_message(catalog, example(catalog, language, np.ones(len(catalog), bool)), language)
    assert [limit.column for limit in heard.limits] == [catalog.price.name]
    assert heard.wishes and not (heard.unread or heard.doubts or heard.request)


def test_usual_wishes_leave_out_what_the_allowed_items_share(cars):
    def offered(allowed):
        return [f"{x.kind} {x.column}" for x in usual_wishes(cars, allowed)]

    years = cars.cells["Year"].numbers
    assert offered(years > 0) == ["less Price", "less Mileage", "more Year", "more Power"]
    assert "more Year" not in offered(years == 2015)
    assert offered(years < 0) == []


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", CATALOGS)
def test_the_example_does_not_wait_for_the_word_index(request, monkeypatch, name, language):
    catalog = unpack_catalog(pack_catalog(request.getfixturevalue(name)))
    monkeypatch.delattr(word_index, "WordIndex")
    assert example(catalog, language, np.ones(len(catalog), bool))
