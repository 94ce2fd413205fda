"""Reruns both papers' experiments: prints the tables of docs/papers.md and draws its plots.

uv run --group papers python -m benchmarks.papers DATA
"""

from pathlib import Path

import click
from threadpoolctl import threadpool_limits

from benchmarks import papers_guo, papers_qian


@click.command()
@click.argument("data", type=Path)
@click.option("--plots", type=Path, default="docs/img")
def main(data: Path, plots: Path) -> None:
    """DATA holds catalogs/cars_us_used.csv and catalogs/pc_mcginty_smyth.csv."""
    plots.mkdir(parents=True, exist_ok=True)
    with threadpool_limits(1):
        for paper in (papers_qian, papers_guo):
            for table in paper.rerun(data / "catalogs", plots):
                print(table, end="\n\n", flush=True)


if __name__ == "__main__":
    main()
