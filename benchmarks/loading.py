"""Time and memory to read a catalog of 15 columns, beside pandas.read_csv of the same file.

Run: python -m benchmarks.loading [ROWS ...]
"""

import csv
import random
import resource
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

REPEATS = 5


def write_catalog(path: Path, rows: int, seed: int = 0) -> None:
    """Used cars as a scraper saves them, with a unique id, title, link and photo in each row."""
    rng = random.Random(seed)
    brands = [f"Brand{letter}{other}" for letter in "ABCDEFGH" for other in "aeiou"]
    extras = ["Sunroof", "Navigation", "Leather", "Tow bar", "Heated seats", "Camera", "Alloys"]
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        headers = "id title url photo price year mileage engine brand fuel colour features"
        writer.writerow([*headers.split(), "weight (kg)", "one owner", "listed"])
        for row in range(rows):
            brand = rng.choice(brands)
            writer.writerow(
                [
                    f"L{row:07}",
                    f"{brand} Model {rng.randrange(300)} no. {row}",
                    f"https://cars.example/listing/{row}?utm_source=feed",
                    f"https://cars.example/photos/{row}.jpg",
                    f"${rng.randrange(2_000, 90_000):,}",
                    rng.randrange(1998, 2026),
                    f"{rng.randrange(200_000):,} mi.",
                    f"{rng.randrange(70, 500)}HP {rng.randrange(10, 50) / 10}L V6",
                    brand,
                    rng.choice(["Petrol", "Diesel", "Hybrid", "Electric", "N/A"]),
                    rng.choice(["Black", "White", "Silver", "Red", "Blue", "Green"]),
                    ", ".join(rng.sample(extras, rng.randrange(4))),
                    rng.randrange(900, 2600),
                    rng.choice(["yes", "no"]),
                    f"2025-{rng.randrange(1, 13):02}-{rng.randrange(1, 29):02}",
                ]
            )


def _fastest(work: Callable[[], object]) -> float:
    seconds = []
    for _ in range(REPEATS):
        start = time.process_time()
        work()
        seconds.append(time.process_time() - start)
    return min(seconds)


def _peak_megabytes() -> float:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def measure_pandas(path: Path) -> dict[str, float]:
    import pandas

    before = _peak_megabytes()
    pandas.read_csv(path)
    return {"MB": _peak_megabytes() - before, "read": _fastest(lambda: pandas.read_csv(path))}


def measure_rather(path: Path) -> dict[str, float]:
    from engine.catalog import packing, reading, refresh
    from engine.catalog.corrections import NO_CORRECTIONS

    def load(previous: refresh.Edition | None = None) -> dict[str, bytes]:
        table = reading.read_table(reading.read_bytes(path))
        new = refresh.refresh(previous, table, NO_CORRECTIONS, merge=False, expire_days=0, now=0)
        if previous:
            refresh.compare(previous.catalog, new.catalog)
        return packing.pack(new)

    before = _peak_megabytes()
    parts = load()
    return {
        "MB": _peak_megabytes() - before,
        "read": _fastest(load),
        "refresh": _fastest(lambda: load(packing.unpack(parts))),
        "open": _fastest(lambda: packing.unpack_catalog(parts["catalog"])),
    }


def main(sizes: list[int]) -> None:
    print(
        "| Rows | File | pandas | Load | Ratio | Refresh | Open | Memory, pandas | Memory, load |"
    )
    print("| --- " * 9 + "|")
    # A fresh process for each measurement, since peak memory never falls.
    pool = ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1)
    with pool, tempfile.TemporaryDirectory() as folder:
        for rows in sizes:
            path = Path(folder, "cars.csv")
            write_catalog(path, rows)
            peer, ours = (
                pool.submit(job, path).result() for job in (measure_pandas, measure_rather)
            )
            print(
                f"| {rows:,} | {path.stat().st_size / 1e6:.1f} MB | {peer['read']:.3f} s"
                f" | {ours['read']:.2f} s | {ours['read'] / peer['read']:.1f}"
                f" | {ours['refresh']:.2f} s | {ours['open'] * 1000:.0f} ms"
                f" | {peer['MB']:.0f} MB | {ours['MB']:.0f} MB |"
            )


if __name__ == "__main__":
    main([int(rows) for rows in sys.argv[1:]] or [10_000, 100_000])
