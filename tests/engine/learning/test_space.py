import weakref
from concurrent.futures import ThreadPoolExecutor

from engine.catalog.wishes import Wish, WishKind
from engine.learning.advisor import Advisor
from engine.learning.features.scaling import Scaling
from engine.learning.history import History
from engine.learning.insights.reasons import reasons
from engine.learning.papers import STRATEGIES
from engine.learning.space import Space
from tests.support.samples import car_table, catalog_of

THRIFTY = History(wishes=(Wish("price", WishKind.LESS),))


def first_pair(space):
    return Advisor(space, space.initial, THRIFTY).pick(None, seed=1, budget_ms=1e6)[:2]


def test_a_space_can_be_used_while_another_thread_prepares_it():
    catalog = catalog_of(car_table(5000))
    scaling = Scaling.fit(catalog)
    space = Space(catalog, scaling)
    assert "encoded" not in vars(space)
    with ThreadPoolExecutor(1) as thread:
        preparing = thread.submit(space.prepare)
        assert first_pair(space) == first_pair(Space(catalog, scaling))
        preparing.result()


def test_no_cache_keeps_a_replaced_catalog_alive():
    catalog = catalog_of(car_table(3000))
    space = Space(catalog, Scaling.fit(catalog))
    advisor = Advisor(space, space.initial, THRIFTY)
    items = list(map(advisor.item, first_pair(space)))
    reasons(advisor, items, items)
    STRATEGIES["qian"](catalog), STRATEGIES["guo"](catalog)
    watched = weakref.ref(catalog)
    del catalog, space, advisor
    assert watched() is None
