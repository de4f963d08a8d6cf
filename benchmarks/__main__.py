"""Measure the build beside its peers, and the pages in a browser. See docs/performance.md."""

import os
import platform
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import click

from benchmarks import pages, peers, workload
from benchmarks.processes import Run, measure, typical
from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.present import urls
from trainium_lookup.records import Status
from trainium_lookup.support.text import size

ROUNDS = 3
FOLDER = click.Path(exists=True, path_type=Path)
LOOKUP = (sys.executable, "-m", "trainium_lookup")

# What was measured, the figure, the target, and whether it is met.
Row = tuple[str, str, str, bool]


def build(snapshot: Path, out: Path, command: str = "build") -> Run:
    site_url = ("--site-url", "https://example.org/trainium/")
    return measure(
        [*LOOKUP, command, "--offline", f"--snapshot={snapshot}", f"--out={out}", *site_url]
    )


def questions(catalog: Catalog, work: Path) -> dict[str, list[str]]:
    """Each command that answers a question, asked one to which the answer is yes."""
    results = catalog.by_stack[catalog.home].results
    passing = next(each.model_id for each in results if each.status is Status.PASS)
    log = work / "failed.log"
    log.write_text(next(each.error for each in results if each.error and catalog.cause(each)))
    source = ("--offline", f"--snapshot={work / 'usual'}")
    asked = {"check": passing, "show": passing, "explain": str(log)}
    return {name: [*LOOKUP, name, subject, *source] for name, subject in asked.items()}


def against_peers(catalog: Catalog, work: Path) -> Iterator[Row]:
    """They all take turns, so that a slow minute on the machine falls on all of them."""
    page_count = peers.write_sources(catalog, work / "markdown")
    asked = questions(catalog, work)
    rounds = [
        (
            build(work / "usual", work / f"site-{number}"),
            build(work / "usual", work / f"mirror-{number}.zip", "mirror"),
            measure(peers.hugo(work / "markdown", work / f"hugo-{number}")),
            measure(peers.material(work / "markdown", work / f"material-{number}")),
            *map(measure, asked.values()),
        )
        for number in range(ROUNDS)
    ]
    ours, mirror, hugo, material, *answers = map(typical, zip(*rounds, strict=True))
    for name, peer, target in (("Hugo", hugo, 5), ("Material", material, 10)):
        if len(list((work / f"{name.lower()}-0").rglob("index.html"))) < page_count:
            raise SystemExit(f"{name} did not write all {page_count:,} pages.")
        ratio = peer.seconds / ours.seconds
        figure = f"{ratio:.1f} times faster ({ours.seconds:.1f} s against {peer.seconds:.1f} s)"
        yield f"Build against {name}", figure, f"{target} times", ratio >= target
    yield "Peak memory", size(ours.peak_bytes), "500 MB", ours.peak_bytes <= 500e6
    total = sum(path.stat().st_size for path in (work / "site-0").rglob("*") if path.is_file())
    yield "Sum of file sizes", size(total), "230 MB", total <= 230e6
    ratio = mirror.seconds / ours.seconds
    yield "`mirror`", f"{ratio:.1f} times a build ({mirror.seconds:.1f} s)", "2 times", ratio <= 2
    for name, answer in zip(asked, answers, strict=True):
        share = answer.seconds / ours.seconds
        figure = f"{share:.0%} of a build ({answer.seconds:.1f} s)"
        yield f"`{name} --offline`", figure, "a quarter", share <= 1 / 4


def at_ten_times(work: Path, usual: Path) -> Iterator[Row]:
    rounds = [
        (build(usual, work / f"small-{number}"), build(work / "large", work / f"large-{number}"))
        for number in range(ROUNDS)
    ]
    small, large = map(typical, zip(*rounds, strict=True))
    ratio = large.seconds / small.seconds
    figure = f"{ratio:.1f} times ({large.seconds:.1f} s against {small.seconds:.1f} s)"
    yield "Ten times the rows: time", figure, "10 times", ratio <= 10
    yield "Ten times the rows: memory", size(large.peak_bytes), "1.2 GB", large.peak_bytes <= 1.2e9


def in_a_browser(catalog: Catalog, site: Path) -> Iterator[Row]:
    scripted = (each for each in catalog.by_stack[catalog.home].results if each.run_py)
    result = max(scripted, key=lambda each: len(each.run_py or ""))
    sent = pages.first_visit_bytes(site, urls.result(result.model_id, result.stack))
    yield "First visit to a result page, gzipped", size(sent), "150 kB", sent <= 150e3

    ranking = max(catalog.snapshot.listings.rankings, key=lambda each: len(each.model_ids))
    path = urls.ranking(ranking.task, ranking.order, None)
    usual, worst = pages.filter_keystroke_ms(site, path, pages.queries_for(ranking.model_ids))
    name = f"Filtering {len(ranking.model_ids):,} rows, 95% of keystrokes"
    yield name, f"{usual:.0f} ms (the slowest: {worst:.0f} ms)", "50 ms", usual <= 50

    queries = pages.queries_for([model.id for model in catalog.models.values()])
    name, opened = f"All {len(catalog.models):,} models", pages.opening_ms(site, urls.MODELS)
    yield f"{name}, opening", f"{opened:.0f} ms", "1 s", opened <= 1000
    usual, worst = pages.filter_keystroke_ms(site, urls.MODELS, queries)
    figure = f"{usual:.0f} ms (the slowest: {worst:.0f} ms)"
    yield f"{name}, 95% of keystrokes", figure, "50 ms", usual <= 50

    first, usual = pages.first_search_ms(site, queries[0]), pages.search_keystroke_ms(site, queries)
    name = f"Search of {len(catalog.models):,} models"
    yield f"{name}, first", f"{first:.0f} ms", "500 ms", first <= 500
    yield f"{name}, 95% of keystrokes", f"{usual:.0f} ms", "50 ms", usual <= 50


def rows(work: Path, dataset: Path | None, large: Path | None) -> Iterator[Row]:
    yield from against_peers(workload.prepare(dataset, workload.USUAL, work / "usual"), work)
    baseline = work / "usual"
    if dataset and not large:
        # A ratio needs two datasets of one kind, so the sample gives both.
        baseline = work / "sample"
        workload.prepare(None, workload.USUAL, baseline)
    catalog = workload.prepare(large, workload.LARGE, work / "large")
    yield from at_ten_times(work, baseline)
    os.sync()
    yield from in_a_browser(catalog, work / "large-0")


@click.command(help=__doc__)
@click.option("--dataset", type=FOLDER, help="Anything that --from takes; else a larger sample.")
@click.option("--large", type=FOLDER, help="The same with ten times the rows.")
def main(dataset: Path | None, large: Path | None) -> None:
    if large and not dataset:
        raise click.UsageError("--large needs --dataset to compare with.")
    click.echo(
        f"{dataset or 'The sample, scaled up'}; for ten times the rows, {large or 'the sample'}."
    )
    click.echo(
        f"{os.cpu_count()} cores, {platform.platform()}, Python {platform.python_version()}.\n"
    )
    click.echo("| Measure | Figure | Target | Met |\n|---|---|---|---|")
    # Nothing is deleted before the end, because freeing files slows the next run's writing.
    with tempfile.TemporaryDirectory() as work:
        for name, figure, target, met in rows(Path(work), dataset, large):
            click.echo(f"| {name} | {figure} | {target} | {'yes' if met else 'NO'} |")


if __name__ == "__main__":
    main()
