"""Measure speed, size and memory against their targets. See docs/performance.md.

Each dataset is a snapshot's folder, or a folder of Parquet files.
"""

import os
import platform
import tempfile
from pathlib import Path

import click

from benchmarks.measures import MEASURES, Workspace

_FOLDER = click.Path(exists=True, path_type=Path)
_IS_MET = {True: "yes", False: "**no**", None: "not measured"}


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(list(MEASURES)))
@click.option("--dataset", type=_FOLDER, help="20,000 rows on 4 stacks. Default: the sample.")
@click.option("--few-runs", type=_FOLDER, help="The same with 100 runs on each stack.")
@click.option("--many-stacks", type=_FOLDER, help="48 stacks with 300 runs each.")
@click.option("--large", type=_FOLDER, help="Ten times the rows. Default: the sample.")
@click.option("--rounds", type=click.IntRange(1), default=3, help="How often to time each build.")
def main(
    names: tuple[str, ...],
    dataset: Path | None,
    few_runs: Path | None,
    many_stacks: Path | None,
    large: Path | None,
    rounds: int,
) -> None:
    """Take the measures that are named, or else all of them, and print a Markdown table."""
    given = {"usual": dataset, "few-runs": few_runs, "many-stacks": many_stacks, "large": large}
    click.echo(f"{os.cpu_count()} cores, {platform.platform()}, Python {platform.python_version()}")
    click.echo(f"Usual size: {dataset or 'the sample'}. Ten times that: {large or 'the sample'}.")
    click.echo("\n| Measure | Figure | Target | Met |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        work = Workspace(Path(folder), given, rounds)
        for name in names or MEASURES:
            for figure in MEASURES[name](work):
                cells = (figure.name, figure.value, figure.target, _IS_MET[figure.is_met])
                click.echo(f"| {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
