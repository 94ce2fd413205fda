import csv
import io

from PIL import Image

from simulation.standin.site import photo
from tests.support.market import answer, car, cars, load, named, stored_answers, worth


async def test_pages_cover_the_ranking_once(bot, ann):
    rows = cars(12)
    await load(bot, rows)
    await answer(ann, rows, 4)
    seen = named(await ann.say("/top"), rows)
    while ann.last.button("More"):
        seen += named(await ann.tap("More"), rows)
    assert sorted(row["id"] for row in seen) == [row["id"] for row in rows]
    assert named(await ann.tap("Back"), rows) == seen[5:10]


async def test_a_reason_says_what_the_item_does_better_and_worse(bot, ann):
    cheap = car("cheap", price=6000, power=200, mileage=50000)
    rows = [cheap] + [row | {"price (USD)": 20000 + row["price (USD)"] // 10} for row in cars(40)]
    rows += [car(f"mid{n}", price=3000 * n, power=80 + n, mileage=190000) for n in range(3, 8)]
    await load(bot, rows)
    await answer(ann, rows, 10, lambda row: -row["price (USD)"])
    first = (await ann.say("/top")).text.split("\n\n")[1]
    assert first.startswith("1. Car cheap")
    assert "👍 cheaper" in first


async def test_near_copies_do_not_fill_the_page(bot, ann):
    copies = [car(f"copy{n}", price=4000 + n) | {"title": "Car twin"} for n in range(8)]
    rows = cars() + copies
    await load(bot, rows)
    await answer(ann, rows, 8)
    assert (await ann.say("/top")).text.count("Car twin") == 1
    assert (await ann.tap("More")).text.count("Car twin") == 1


async def test_not_for_me_hides_and_teaches_and_can_be_undone(bot, rows, ann):
    await answer(ann, rows, 5)
    best = named(await ann.say("/top"), rows)[0]
    before = bot.query("SELECT mean FROM estimates")
    assert best not in named(await ann.tap("Not for me"), rows)
    assert bot.query("SELECT mean FROM estimates") != before
    await ann.say("/saved")
    assert named(await ann.tap("Hidden"), rows) == [best]
    await ann.tap("Bring back")
    assert named(await ann.say("/top"), rows)[0] == best


async def test_saved_items_show_what_has_happened_to_them(bot, rows, ann):
    gone, cut, *_ = named(await ann.say("/top"), rows)
    for label in ("Save", "2 ›", "Save"):
        await ann.tap(label)
    await load(bot, [r | {"price (USD)": 999} if r is cut else r for r in rows if r is not gone])
    _, newest, oldest, _ = (await ann.say("/saved")).text.split("\n\n")
    assert f"The price was ${cut['price (USD)']:,}" in newest
    assert "$999" in newest
    assert "No longer listed" in oldest
    assert "No longer listed" in (await ann.tap("2 · Details")).text


async def test_details_have_the_photo_the_link_and_the_description(bot, site, ann):
    url = site.put("/car.jpg", photo("red"))
    more = {"photo": url, "description": "One careful owner, who drove it to church. " * 3}
    rows = [row | more | {"link": f"https://shop.test/{row['id']}"} for row in cars(20)]
    await load(bot, rows)
    assert (await ann.say("/next")).photo
    best = named(await ann.tap("My top"), rows)[0]
    details = await ann.tap("1 ›")
    assert details.photo
    assert "careful owner" in details.text
    assert f'href="{best["link"]}"' in details.html
    assert named(await ann.tap("Back to the top"), rows)[0] == best


async def test_taste_is_a_chart_and_has_figures_only_when_they_are_supported(rows, ann):
    assert "Answer 3 more" in (await ann.say("/taste")).text
    await answer(ann, rows, 3)
    assert "worth about" not in (await ann.say("/taste")).text
    await answer(ann, rows, 45)
    taste = await ann.say("/taste")
    assert Image.open(io.BytesIO(taste.photo)).format == "PNG"
    assert "cheaper" in taste.text
    assert "hp more is worth about $" in taste.text


async def test_a_contradiction_is_marked_and_can_be_flipped_or_removed(bot, ann):
    rows = [{"id": f"n{n}", "title": f"Car n{n}", "price": 100 * n + 100} for n in range(30)]
    await load(bot, rows)
    await answer(ann, rows, 6, lambda row: -row["price"])
    assert "⚠️" not in (await ann.say("/answers")).text
    await answer(ann, rows, 1, lambda row: row["price"])
    listed = await ann.say("/answers")
    assert "At odds with the rest: 7\n" in listed.text
    assert "⚠️" not in (await ann.tap("7 · Flip")).text
    await ann.press("7 · Flip", listed)
    assert "⚠️" not in (await ann.say("/answers")).text
    await ann.tap("5 · Remove")
    assert len(stored_answers(bot)) == 6


async def test_downloads_hold_the_answers_and_the_ranking_with_no_formula(bot, ann):
    rows = [row | {"id": f"={row['id']}"} for row in cars(30)]
    await load(bot, rows)
    await answer(ann, rows, 4)
    await ann.say("/data")
    await bot.idle()
    answers, ranking = (
        list(csv.DictReader(io.StringIO(message.document.content.decode("utf-8-sig"))))
        for message in ann.messages[-2:]
    )
    assert len(answers) == 4
    assert len(ranking) == 30
    assert ranking[0]["title"] == named(await ann.say("/top"), rows)[0]["title"]
    assert all(row["id"].startswith("'=") for row in ranking)
    assert ",'=n0" in await bot.command("export", "cars")


async def test_a_catalog_of_names_alone_is_ranked(bot, ann):
    rows = [{"title": f"Car {name}"} for name in ("ash", "birch", "cedar", "elm", "fir")]
    await load(bot, rows)
    await answer(ann, rows, 10, lambda row: row["title"])
    assert named(await ann.say("/top"), rows) == rows[::-1]
    for command in ("/taste", "/limits", "/wishes", "/answers", "cheap"):
        assert (await ann.say(command)).buttons


async def test_the_ranking_follows_each_person(rows, ann, bob):
    await answer(ann, rows, 12)
    await answer(bob, rows, 12, lambda row: -row["power (hp)"])
    assert worth(named(await ann.say("/top"), rows)[0]) > 1
    assert named(await bob.say("/top"), rows)[0]["power (hp)"] < 110


async def test_an_item_on_two_sites_shows_both_links(bot, ann):
    rows = [*cars(30), car("twin")]
    for site, part in (("one", rows), ("two", rows[-5:])):
        linked = [row | {"link": f"https://www.{site}.test/{row['id']}"} for row in part]
        await load(bot, linked, source=site)
    details = await ann.say("Car twin")
    assert 'href="https://www.one.test/twin"' in details.html
    assert 'Also on <a href="https://www.two.test/twin">two.test</a>' in details.html
