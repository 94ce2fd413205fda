import pytest

from engine.catalog.wishes import WishKind
from engine.language.heard import Ask, Compare, Details, Heard, MarkItems, Say, Similar, Subject
from engine.language.message import read_message


@pytest.mark.parametrize(
    ("text", "request_"),
    [
        ("what's the difference between 1 and 3", Compare(Subject((1, 3)))),
        ("сравни первый и третий", Compare(Subject((1, 3)))),
        ("#3", Details(Subject((3,)))),
        ("háblame del segundo", Details(Subject((2,)))),
        ("more like this", Similar(Subject())),
        ("A", Say("left")),
        ("I prefer the second one", Say("right")),
        ("neither of those appeals to me", Say("neither")),
        ("спасибо!", Say("thanks")),
        ("pls stop alerts", Say("alerts-off")),
        ("отключи уведомления", Say("alerts-off")),
        ("mándame todos los nuevos", Say("alerts-all")),
        ("hmm tough one, I guess skip", Say("skip")),
        ("I ride over the pass to my sister", None),
        ("ok thanks, show me the top", Say("top")),
        ("a diesel", None),
        ("more powerful and diesel", None),
        ("first owner", None),
        ("I don't like #2", MarkItems(Subject((2,)), "hide")),
        ("not 3", MarkItems(Subject((3,)), "hide")),
        ("сохрани первый", MarkItems(Subject((1,)), "save")),
        ("like 200 or 300 hp", None),
        ("Toyota Corolla", None),
    ],
)
def test_requests(cars, text, request_):
    assert read_message(cars, text).request == request_


@pytest.mark.parametrize("text", ["like #2 but newer", "как второй, только новее", "#2, newer"])
def test_the_changes_to_an_item_are_not_lasting_wishes(cars, text):
    heard = read_message(cars, text)
    assert heard.request.subject.numbers == (2,)
    assert [(x.column, x.kind) for x in heard.request.changes] == [("Year", WishKind.MORE)]
    assert heard.wishes == heard.unread == ()


def test_a_bare_comparative_is_both_a_wish_and_a_request(cars):
    heard = read_message(cars, "cheaper")
    assert [(x.column, x.kind) for x in heard.wishes] == [("Price", WishKind.LESS)]
    assert heard.request == Similar(Subject(), heard.wishes)
    assert read_message(cars, "cheap").request is None


@pytest.mark.parametrize("wording", ["{}", "do you have the {}?"])
def test_a_name_finds_the_item(cars, wording):
    heard = read_message(cars, wording.format(cars.titles[7].lower()))
    assert (heard.request, heard.limits) == (Details(Subject(rows=(7,))), ())


@pytest.mark.parametrize(
    ("text", "subject", "topic"),
    [
        ("¿es automático el 1?", (1,), None),
        ("does 2 come in red", (2,), "stock"),
        ("why is the first one so cheap", (1,), "why"),
        ("how many owners has 3 had", (3,), None),
        ("has 4 been in an accident, my last one was a Ford", (4,), None),
        ("а у второй пробег какой", (2,), None),
        ("how far is 3 from the opera", (3,), "distance"),
        ("ok ill take it, where do i buy", (), "link"),
        ("which of these has the lowest mileage", (), None),
        ("is 120k miles a lot", (), None),
        ("is Kia reliable?", (), None),
        ("what does hybrid mean", (), "term"),
    ],
)
def test_a_question_changes_nothing(cars, text, subject, topic):
    heard = read_message(cars, text)
    assert heard == Heard(request=heard.request) and isinstance(heard.request, Ask)
    assert heard.request.subject.numbers == subject
    assert topic is None or topic in heard.request.topics


def test_a_question_may_name_its_item(cars):
    assert not read_message(cars, "is the toyota any good in snow?").changes_wants
    asked = read_message(cars, "is the camry reliable?").request
    assert {cars.titles[row].split()[1] for row in asked.subject.rows} == {"Camry"}
    assert asked.words == ("reliable",)


@pytest.mark.parametrize(
    "text",
    [
        "is there a diesel?",
        "Can I have a diesel?",
        "are there any diesels",
        "what about a diesel",
        "do you have a diesel?",
        "diesel?",
        "I need a diesel. What is the phone number?",
    ],
)
def test_what_describes_a_want_is_a_statement(cars, text):
    assert [x.wanted for x in read_message(cars, text).limits] == [("Diesel",)]
