"""Measure the build beside its peers, and the pages in a browser. See docs/performance.md."""

import os
import platform
import statistics
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import click

from benchmarks import pages, peers, workload
from benchmarks.processes import Run, measure, timed, typical
from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.present import urls
from trainium_lookup.records import Status
from trainium_lookup.support.text import size

QUICK_ROUNDS = 15
FOLDER = click.Path(exists=True, path_type=Path)
LOOKUP = (sys.executable, "-m", "trainium_lookup")

# What was measured, and the figure.
Row = tuple[str, str]


def build(snapshot: Path, out: Path, command: str = "build") -> Run:
    site_url = ("--site-url", "https://example.org/trainium/")
    return measure(
        [*LOOKUP, command, "--offline", f"--snapshot={snapshot}", f"--out={out}", *site_url]
    )


def answers(catalog: Catalog, work: Path) -> Iterator[Row]:
    """`check` and `show` beside a pandas query, and a long list beside a list of one."""
    results = catalog.by_stack[catalog.home].results
    passing = next(each.model_id for each in results if each.status is Status.PASS)
    failing = next(each.model_id for each in results if each.status is Status.FAIL)
    ids = [model.id for model in catalog.models.values()][:5000]
    (work / "one.txt").write_text(passing)
    (work / "many.txt").write_text("\n".join(ids))
    asked = {
        "`check` of one model": ("check", passing),
        "`show` of a pass": ("show", passing),
        "`show` of a failure": ("show", failing),
        "one": ("check", f"--file={work / 'one.txt'}"),
        "many": ("check", f"--file={work / 'many.txt'}"),
    }
    source = ("--offline", f"--snapshot={work / 'usual'}")
    commands = [peers.pandas_query(work / "usual", passing)]
    commands += [[*LOOKUP, *arguments, *source] for arguments in asked.values()]
    rounds = [list(map(timed, commands)) for _ in range(QUICK_ROUNDS)]
    query, *ours, one, many = map(statistics.median, zip(*rounds, strict=True))
    for name, seconds in zip(asked, ours, strict=False):
        yield f"{name}, against a pandas query", _times(seconds, query)
    yield f"`check` of {len(ids):,} models, against a list of one", _times(many, one)


def _times(ours: float, peer: float) -> str:
    return f"{ours / peer:.2f} times as long ({ours:.2f} s against {peer:.2f} s)"


def against_peers(catalog: Catalog, work: Path, count: int) -> Iterator[Row]:
    """They all take turns, so that a slow minute on the machine falls on all of them."""
    page_count = peers.write_sources(catalog, work / "markdown")
    rounds = [
        (
            build(work / "usual", work / f"site-{number}"),
            measure(["cp", "-r", str(work / f"site-{number}"), str(work / f"copy-{number}")]),
            build(work / "usual", work / f"mirror-{number}.zip", "mirror"),
            measure(peers.hugo(work / "markdown", work / f"hugo-{number}")),
            measure(peers.material(work / "markdown", work / f"material-{number}")),
        )
        for number in range(count)
    ]
    ours, copy, mirror, hugo, material = map(typical, zip(*rounds, strict=True))
    for name, peer in (("Hugo", hugo), ("Material", material)):
        if len(list((work / f"{name.lower()}-0").rglob("index.html"))) < page_count:
            raise SystemExit(f"{name} did not write all {page_count:,} pages.")
        ratio = peer.seconds / ours.seconds
        figure = f"{ratio:.1f} times faster ({ours.seconds:.1f} s against {peer.seconds:.1f} s)"
        yield f"Build, against {name}", figure
    yield "Build, against `cp -r` of its output", _times(ours.seconds, copy.seconds)
    yield "`mirror`, against a build", _times(mirror.seconds, ours.seconds)
    yield "Peak memory", size(ours.peak_bytes)
    total = sum(path.stat().st_size for path in (work / "site-0").rglob("*") if path.is_file())
    yield "Sum of file sizes", size(total)


def at_ten_times(work: Path, usual: Path, count: int) -> Iterator[Row]:
    rounds = [
        (build(usual, work / f"small-{number}"), build(work / "large", work / f"large-{number}"))
        for number in range(count)
    ]
    small, large = map(typical, zip(*rounds, strict=True))
    ratio = large.seconds / small.seconds
    figure = f"{ratio:.1f} times ({large.seconds:.1f} s against {small.seconds:.1f} s)"
    yield "Ten times the rows: time", figure
    yield "Ten times the rows: memory", size(large.peak_bytes)


def in_a_browser(catalog: Catalog, site: Path) -> Iterator[Row]:
    scripted = (each for each in catalog.by_stack[catalog.home].results if each.run_py)
    result = max(scripted, key=lambda each: len(each.run_py or ""))
    sent = pages.first_visit_bytes(site, urls.result(result.model_id, result.stack))
    yield "First visit to a result page, gzipped", size(sent)

    ranking = max(catalog.snapshot.listings.rankings, key=lambda each: len(each.model_ids))
    path = urls.ranking(ranking.task, ranking.order, None)
    usual, worst = pages.filter_keystroke_ms(site, path, pages.queries_for(ranking.model_ids))
    name = f"Filtering {len(ranking.model_ids):,} rows, 95% of keystrokes"
    yield name, f"{usual:.0f} ms (the slowest: {worst:.0f} ms)"

    queries = pages.queries_for([model.id for model in catalog.models.values()])
    name, opened = f"All {len(catalog.models):,} models", pages.opening_ms(site, urls.MODELS)
    yield f"{name}, opening", f"{opened:.0f} ms"
    usual, worst = pages.filter_keystroke_ms(site, urls.MODELS, queries)
    figure = f"{usual:.0f} ms (the slowest: {worst:.0f} ms)"
    yield f"{name}, 95% of keystrokes", figure

    first, usual = pages.first_search_ms(site, queries[0]), pages.search_keystroke_ms(site, queries)
    name = f"Search of {len(catalog.models):,} models"
    yield f"{name}, first", f"{first:.0f} ms"
    yield f"{name}, 95% of keystrokes", f"{usual:.0f} ms"


def rows(work: Path, dataset: Path | None, large: Path | None, count: int) -> Iterator[Row]:
    usual = workload.prepare(dataset, workload.USUAL, work / "usual")
    yield from answers(usual, work)
    yield from against_peers(usual, work, count)
    baseline = work / "usual"
    if dataset and not large:
        # A ratio needs two datasets of one kind, so the sample gives both.
        baseline = work / "sample"
        workload.prepare(None, workload.USUAL, baseline)
    catalog = workload.prepare(large, workload.LARGE, work / "large")
    yield from at_ten_times(work, baseline, count)
    os.sync()
    yield from in_a_browser(catalog, work / "large-0")


@click.command(help=__doc__)
@click.option("--dataset", type=FOLDER, help="Anything that --from takes; else a larger sample.")
@click.option("--large", type=FOLDER, help="The same with ten times the rows.")
@click.option("--rounds", type=click.IntRange(1), default=3, help="How often each build is run.")
def main(dataset: Path | None, large: Path | None, rounds: int) -> None:
    if large and not dataset:
        raise click.UsageError("--large needs --dataset to compare with.")
    click.echo(
        f"{dataset or 'The sample, scaled up'}; for ten times the rows, {large or 'the sample'}."
    )
    click.echo(
        f"{os.cpu_count()} cores, {platform.platform()}, Python {platform.python_version()}.\n"
    )
    click.echo("| Measure | Figure |\n|---|---|")
    # Nothing is deleted before the end, because freeing files slows the next run's writing.
    with tempfile.TemporaryDirectory() as work:
        for name, figure in rows(Path(work), dataset, large, rounds):
            click.echo(f"| {name} | {figure} |")


if __name__ == "__main__":
    main()
