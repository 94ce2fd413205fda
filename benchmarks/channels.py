"""How well channels' posts are read, against labels.

    python -m benchmarks.channels FOLDER

The folder has Telegram Desktop exports, and beside each NAME.json a NAME.labels.json that gives
some posts' ids as {"listing": true, "price": 9400, "sold": false}.
"""

import json
import math
from collections import Counter
from pathlib import Path

import click

from benchmarks.report import markdown
from engine.importer.channel.posts import read_export
from engine.importer.channel.sorting import Fate, sort_posts

MEASURES = {
    "Prices right": ("right", "priced"),
    "Prices wrong": ("wrong", "priced"),
    "Other posts kept out": ("kept out", "other"),
    "Listings lost": ("lost", "listings"),
}


def count(export: Path, labels: Path) -> Counter[str]:
    """A listing that a repost has replaced counts as read. One marked as sold is an other post."""
    posts, currency = sort_posts(read_export(export.read_text(encoding="utf-8")).posts, {})
    by_id, counts = {str(read.post.id): read for read in posts}, Counter[str]()
    for post, label in json.loads(labels.read_text(encoding="utf-8")).items():
        read = by_id[post]
        is_in = read.fate in (Fate.LISTED, Fate.REPOSTED)
        if not label["listing"] or label["sold"]:
            counts.update({"other": 1, "kept out": not is_in})
            continue
        has_price = is_in and len(read.prices) == 1 and read.prices[0].currency in (currency, None)
        is_right = has_price and math.isclose(read.prices[0].amount, label["price"] or 0)
        counts.update({"listings": 1, "lost": not is_in, "priced": label["price"] is not None})
        counts.update({"right": is_right, "wrong": has_price and not is_right})
    return counts


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(folder: Path) -> None:
    counts = {}
    for labels in sorted(folder.glob("*.labels.json")):
        name = labels.name.removesuffix(".labels.json")
        counts[name] = count(folder / f"{name}.json", labels)
    counts["**All**"] = sum(counts.values(), Counter())
    rows = [
        [name, *(f"{own[part]} of {own[whole]}" for part, whole in MEASURES.values())]
        for name, own in counts.items()
    ]
    print(markdown(["Channel", *MEASURES], rows))


if __name__ == "__main__":
    main()
