"""The work that runs beside the bot: deciding alerts, and refitting the crowd prior."""

import csv
import random
import time
import tracemalloc
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks import population
from benchmarks.report import Row, least_seconds
from engine.catalog.limits import Bound, Limit, Limits
from engine.importer.reading import read_table
from engine.learning.belief import fit
from engine.learning.crowd import MOST_PEOPLE
from engine.service.alerts.screening import announce
from engine.service.catalogs import crowd, loading
from engine.service.catalogs.requests import Load
from engine.store import answers
from engine.store.database import Connection, connect
from simulation.shoppers import Shopper

ITEMS, CHATS, CHANGES, PEOPLE = 10_000, 100_000, 500, 2_000


def _budget(chat: int) -> Limits:
    """Two people in three have one, of 50 different amounts."""
    return (Limit("price", high=Bound(10_000 + 1000 * (chat % 50))),) if chat % 3 else ()


def _own_search(chat: int) -> str:
    """Every other person searches for one to three words of the descriptions."""
    dice = random.Random(chat)
    words = dice.sample(population.WORDS[:300], dice.randint(1, 3))
    return f"ideally with {' '.join(words)}" if chat % 2 else ""


def _changed(file: Path) -> bytes:
    """Half of the changes are price cuts, and half are new listings."""
    with file.open(encoding="utf-8", newline="") as source:
        rows = list(csv.DictReader(source))
    for row in rows[: CHANGES // 2]:
        row["price"] = f"${int(row['price'][1:].replace(',', '')) * 9 // 10:,}"
    for row in rows[CHANGES // 2 : CHANGES]:
        row |= {"id": f"N{row['id']}", "title": f"{row['title']} II", "url": f"{row['url']}&v=2"}
    with file.open("w", encoding="utf-8", newline="") as target:
        writer = csv.DictWriter(target, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    return file.read_bytes()


def _alerts(db: Connection, file: Path) -> list[Row]:
    loading.load(db, Load(population.NAME), loading.Delivery(read_table(_changed(file))))
    stock = population.current(db)
    features = stock.space.features
    stored = b"".join(mean for (mean,) in db.execute("SELECT mean FROM estimates"))
    means = np.frombuffer(stored, np.float32).reshape(CHATS, -1)
    scores = np.empty((500, ITEMS), np.float32)

    def product() -> None:
        for start in range(0, CHATS, len(scores)):
            np.matmul(means[start : start + len(scores)], features.T, out=scores)

    def decide() -> None:
        db.execute("DELETE FROM pending_alerts")
        before = stock.entry.announced, stock.entry.news_round
        db.execute("UPDATE catalogs SET announced = ?, news_round = ?", before)
        announce(db)

    ours, bare = least_seconds(decide, product, repeats=2, clock=time.perf_counter)
    assert db.execute("SELECT count(*) FROM pending_alerts").fetchone()[0]
    tracemalloc.start()
    decide()
    peak = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    what = (
        f"Deciding alerts for {CHATS:,} chats, half with a search of their own,"
        f" {ITEMS:,} items and {CHANGES} changes"
    )
    return [
        Row(f"{what}, beside the bare matrix product", ours, bare, "s"),
        Row("Its peak memory, beside that product's result", peak, CHATS * ITEMS * 4 / 1e6, "MB"),
    ]


def _refit(db: Connection, chats: range) -> Row:
    stock = population.current(db)

    def fit_each() -> None:
        for chat in chats[:MOST_PEOPLE]:
            fit(stock.prior, answers.history_of(db, chat, stock.entry.id))

    ours, once = least_seconds(lambda: crowd.refit(db, stock.entry), fit_each, repeats=1)
    return Row(
        f"A crowd refit over {MOST_PEOPLE:,} chats, beside fitting each once", ours, once, "s"
    )


def measure(_data: Path) -> list[Row]:
    with TemporaryDirectory() as folder:
        file, database = Path(folder, "cars.csv"), Path(folder, "rather.db")
        population.write_cars(file, ITEMS, described=True)
        population.publish(database, file)
        with closing(connect(database)) as db:
            catalog = population.current(db).catalog
            shoppers = [Shopper(catalog, seed) for seed in range(PEOPLE)]
            people = population.add_people(db, shoppers, 15, _budget, _own_search)
            chats = population.multiply(db, people, CHATS)
            return [*_alerts(db, file), _refit(db, chats)]
