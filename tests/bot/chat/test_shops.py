import pytest

from engine.store import backups
from tests.support.market import answer, is_card, load, named

SHOP = [
    {"Handle": f"h{n}", "Title": f"Car {n}", "Type": ["Snowboards", "Boots"][n % 2]}
    | {"Vendor": "XYZ"[n % 3], "Variant Price": 100 + n, "Published": "true"}
    | {"Variant Compare At Price": 300 if n == 1 else ""}
    for n in range(40)
]


@pytest.fixture
async def shop(bot):
    await load(bot, SHOP, "snow")
    return [row | {"title": row["Title"]} for row in SHOP]


@pytest.fixture
async def asking(rows, operator, ann):
    """Ann is looking at an item, in a catalog that takes questions."""
    await operator.say("/front")
    await operator.tap("Turn on")
    await ann.say("under 30k, low mileage")
    await ann.say("/top")
    return named(await ann.tap("1 ›"), rows)[0]


async def ask(person, text="Is it <b>still</b> there?"):
    await person.tap("Ask about this")
    return await person.say(text)


async def test_a_catalog_has_a_name_a_greeting_and_a_language(telegram, shop, operator, ann):
    assert "/front" in (await operator.say("/help")).text
    await operator.say("/manage snow")
    await operator.tap("Name, greeting")
    await operator.tap("Name")
    assert "at most 60" in (await operator.say("x" * 61)).text
    await operator.say("Snow <Devil>")
    assert "rank Snow <Devil> for you" in (await ann.say("/start")).text
    await operator.tap("Greeting")
    await operator.say("Welcome to the hill!")
    await operator.tap("Español")
    opening = (await telegram.person(7, language="de").say("/start")).text
    assert opening.startswith("Welcome to the hill!")
    assert "¿De qué tipo?" in opening
    assert "Your top in Snow <Devil>" in (await ann.say("/top")).text


@pytest.mark.parametrize("listed", [True, False])
async def test_a_link_opens_one_kind(bot, operator, ann, listed):
    await load(bot, SHOP, "snow", listed=listed)
    text = (await operator.say("/front")).text
    payload = text.partition("Boots: ")[2].split()[0].partition("=")[2]
    assert "Boots\nWhat are you looking for" in (await ann.say(f"/start {payload}")).text
    assert "Boots, out of 20" in (await ann.say("/top")).text


async def test_a_markdown_shows_its_old_price(shop, ann):
    await ann.say("boots under 102")
    assert "101 (was 300)" in (await ann.say("/top")).text
    assert "101 (was 300)" in (await ann.tap("1 ›")).text


async def test_questions_are_off_until_an_operator_turns_them_on(bot, rows, ann):
    await ann.say("/top")
    details = await ann.tap("1 ›")
    assert not details.button("Ask about")
    await ann.forge("q:1:" + details.button("Save").data.split(":")[2])
    assert "takes no questions" in (await ann.wait_for("question")).text


async def test_a_question_is_confirmed_passed_on_and_answered(bot, asking, operator, ann):
    before = len(operator.messages)
    confirmation = await ask(ann)
    assert confirmation.labels[0].startswith("Yes")
    await bot.idle()
    assert len(operator.messages) == before
    await ann.tap("Yes")
    await ann.press("Yes", confirmation)
    received = await operator.wait_for("asks about")
    await bot.idle()
    assert len(operator.messages) == before + 1
    assert received.text in confirmation.text
    for part in ("Ann", asking["title"], "<b>still</b>", "under $30,000", "lower mileage"):
        assert part in received.text
    assert str(ann.id) not in received.html + received.button("Reply").data

    await operator.tap("Reply")
    await operator.say("Yes, until Friday.")
    assert "until Friday" in (await ann.wait_for("replies about")).text
    await ann.tap("Reply")
    await ann.say("I'll come by.")
    await operator.wait_for("come by")


@pytest.mark.parametrize("for_shop", [True, False])
async def test_text_straight_after_a_reply_is_asked_about(bot, asking, operator, ann, for_shop):
    await ask(ann)
    await ann.tap("Yes")
    await operator.wait_for("asks about")
    await operator.tap("Reply")
    await operator.say("Yes.")
    await ann.wait_for("replies about")
    assert "Send this to cars?" in (await ann.say("only diesel")).text
    await ann.tap("Yes" if for_shop else "No")
    await bot.idle()
    assert ("only diesel" in operator.last.text) == for_shop
    assert ("Fuel: Diesel" in (await ann.say("/wishes")).text) != for_shop


async def test_what_is_sent_is_what_was_confirmed(asking, ann):
    confirmation = await ask(ann)
    await ann.say("no diesel")
    again = await ann.tap("Yes", confirmation)
    assert "Send this" in again.text
    assert "not Diesel" in again.text


@pytest.mark.parametrize("by_operator", [False, True])
async def test_either_side_can_end_it(asking, operator, ann, by_operator):
    await ask(ann)
    sent = await ann.tap("Yes")
    received = await operator.wait_for("asks about")
    await (operator if by_operator else ann).press("End")
    for person, message in ((ann, sent), (operator, received)):
        await person.wait_for("has ended")
        assert "has ended" in (await person.tap((0, 0), message)).text


async def test_nobody_else_can_write_in_a_conversation(asking, operator, ann, bob):
    await ask(ann)
    sent = await ann.tap("Yes")
    received = await operator.wait_for("asks about")
    for person, message in ((bob, sent), (bob, received), (ann, received)):
        await person.say("/help")
        await person.forge(message.buttons[0][0].data)
        await person.wait_for("has ended")


async def test_questions_and_messages_are_limited(asking, ann):
    details = ann.last
    for _ in range(5):
        await ann.tap("Ask about this", details)
        await ann.say("Hello?")
        await ann.tap("Yes")
    for _ in range(2):
        await ann.tap("Add a message")
        await ann.say("Anyone?")
    assert "wait for their reply" in (await ann.tap("Add a message")).text
    assert "5 items today" in (await ann.tap("Ask about this", details)).text


async def test_forget_erases_a_question(bot, telegram, asking):
    person = telegram.person(900100200, name="Wilhelmina")
    await person.say("/top")
    await person.tap("1 ›")
    await ask(person)
    await person.tap("Yes")
    await bot.idle()
    assert b"Wilhelmina" in bot.stored_bytes()
    await person.say("/forget")
    await person.tap("Yes")
    await bot.idle()
    assert b"Wilhelmina" not in bot.stored_bytes()


async def test_forget_withdraws_a_question_that_has_yet_to_leave(bot, telegram, asking, operator):
    person = telegram.person(900100200, name="Wilhelmina")
    await person.say("/top")
    await person.tap("1 ›")
    await ask(person)
    telegram.fail("sendMessage", 429, chat=operator.id, times=1000, retry_after=1)
    await person.tap("Yes")
    assert b"Wilhelmina" in backups.take(bot.settings.database).read_bytes()
    await person.say("/forget")
    await person.tap("Yes")
    stored = bot.stored_bytes()
    telegram.faults.clear()
    await bot.idle()
    assert b"Wilhelmina" not in stored
    assert "Wilhelmina" not in operator.last.text


async def test_stats_follow_each_kind_and_period(bot, telegram, shop, operator, ann, bob):
    assert is_card(await ann.say("boots under 130"))
    await answer(ann, shop, 3, lambda row: -row["Variant Price"])
    best = named(await ann.say("/top"), shop)[0]
    await ann.tap("1 ›")
    await ann.tap("Save")
    await bob.say("boots under 110")
    await telegram.person(9).say("snowboards")
    bot.query("UPDATE steps SET day = day - 10 WHERE chat = ?", bob.id)
    stats = (await operator.say("/stats")).text
    boots, boards = stats.partition("Boots\n")[2].split("Snowboards\n")
    steps = (
        "Started: 1 / 2\nReached results: 1 / 1\nOpened details: 1 / 1\nSaved: 1 / 1\nAsked: 0 / 0"
    )
    assert boots.startswith(steps)
    assert "(110–130)" in boots
    assert boards.startswith("Started: 1 / 1\nReached results: 0 / 0")
    assert f"1. {best['title']} (1)" in stats


async def test_an_unmet_wish_shows_once_five_people_share_it(telegram, shop, operator):
    for number in range(5):
        assert "not in stock" not in (await operator.say("/stats")).text
        for _ in range(2):
            await telegram.person(50 + number).say("waterproof boots under 60")
    assert "not in stock: Price ≤ 60 (5), waterproof (5)" in (await operator.say("/stats")).text


@pytest.fixture
async def two_questions(bot, asking, operator, ann, bob):
    """Ann's and then Bob's, as the operator has them."""
    await bob.say("/top")
    await bob.tap("1 ›")
    for person in (ann, bob):
        await ask(person)
        await person.tap("Yes")
    await bot.idle()
    return operator.messages[-2:]


def replies(person):
    return [m.text.splitlines()[-1] for m in person.messages if "replies about" in m.text]


@pytest.mark.parametrize("taps_first", [True, False])
async def test_a_reply_goes_to_the_message_that_it_quotes(
    bot, two_questions, operator, ann, bob, taps_first
):
    anns, bobs = two_questions
    if taps_first:
        await operator.tap("Reply", anns)
    assert "Sent to Bob" in (await operator.reply_to(bobs, "For Bob")).text
    await bob.reply_to(bob.last, "Thanks")
    await operator.wait_for("Thanks")
    assert (replies(ann), replies(bob)) == ([], ["For Bob"])


async def test_a_reply_to_an_earlier_prompt_goes_to_its_customer(
    bot, two_questions, operator, ann, bob
):
    prompts = [await operator.tap("Reply", question) for question in two_questions]
    await operator.reply_to(prompts[0], "For Ann")
    assert (replies(ann), replies(bob)) == (["For Ann"], [])


@pytest.mark.parametrize("doubt", ["no tap", "another question came", "quotes something else"])
async def test_an_operator_is_asked_whom_a_doubtful_reply_is_for(
    bot, two_questions, operator, ann, bob, doubt
):
    if doubt != "no tap":
        await operator.tap("Reply", two_questions[1])
    if doubt == "another question came":
        await ann.reply_to(ann.last, "Hello?")
    if doubt == "quotes something else":
        asked = await operator.reply_to(operator.messages[0], "Yes, it is")
    else:
        asked = await operator.say("Yes, it is")
    assert asked.text.startswith("Send this to Bob?")
    assert (replies(ann), replies(bob)) == ([], [])
    await operator.tap("No, to Ann")
    assert (replies(ann), replies(bob)) == (["Yes, it is"], [])


@pytest.mark.parametrize("announced", [True, False])
async def test_nobody_is_told_sent_of_a_question_that_reached_no_operator(
    bot, asking, operator, ann, announced
):
    await operator.say("/start")
    await ask(ann)
    operator.block(announce=announced)
    await bot.idle()
    told = (await ann.tap("Yes")).text
    assert ("cannot reach anyone" if announced else "did not reach cars") in told
    await bot.idle()
    assert not [message for message in ann.history if "Sent" in message.text]


async def test_one_reachable_operator_is_enough(bot, asking, operator, ann):
    await bot.restart(admins="1,2,3")  # The others have never opened the bot.
    await ask(ann)
    await ann.tap("Yes")
    await bot.idle()
    assert ann.last.text.startswith("Sent")


async def test_an_operator_hears_of_a_reply_that_is_late_or_lost(
    bot, telegram, two_questions, operator, ann, bob
):
    ann.block(announce=False)
    assert "did not reach Ann" in (await operator.reply_to(two_questions[0], "Hello")).text
    telegram.fail("sendMessage", 502, chat=bob.id, times=1000)
    waiting = await operator.reply_to(two_questions[1], "Hello")
    assert "on its way to Bob" in waiting.text
    telegram.faults.clear()
    assert (await operator.wait_for("Sent to Bob")).id == waiting.id


async def test_a_photo_is_refused_and_its_caption_is_not_sent_alone(two_questions, operator, ann):
    await operator.tap("Reply", two_questions[0])
    photo = [{"file_id": "p", "file_unique_id": "p", "width": 1, "height": 1}]
    assert "nothing was sent" in (await operator.say("Like this one", photo=photo)).text
    assert "Sent to Ann" in (await operator.say("It is red")).text
    assert replies(ann) == ["It is red"]


async def test_more_lines_after_a_reply_are_held_together(two_questions, operator, ann):
    await operator.reply_to(two_questions[0], "Yes")
    await operator.say("Come at 5")
    assert (await operator.say("or at 6")).text.startswith("Send this to Ann?")
    await operator.tap("Yes")
    assert replies(ann) == ["Yes", "Come at 5 or at 6"]


async def test_a_lost_message_is_not_counted_as_unanswered(bot, two_questions, operator, ann):
    sent = ann.last
    operator.block(announce=False)
    for _ in range(3):
        assert "did not reach" in (await ann.reply_to(sent, "Hello?")).text
    operator.unblock()
    assert (await ann.reply_to(sent, "Hello?")).text.startswith("Sent")


async def test_other_operators_hear_only_of_a_reply_that_arrived(
    bot, telegram, two_questions, operator, ann
):
    await bot.restart(admins="1,2")
    other = telegram.person(2)
    await other.say("/start")
    ann.block(announce=False)
    await operator.reply_to(two_questions[0], "For Ann")
    await operator.reply_to(two_questions[1], "For Bob")
    await other.wait_for("For Bob")
    assert not [message for message in other.messages if "For Ann" in message.text]
