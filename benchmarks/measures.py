"""Take each measure of the benchmark, and compare it with its target.

docs/performance.md gives the method. The datasets have the names that `__main__` gives them:
"usual" has 20,000 rows on 4 stacks, "few-runs" has as many with few models run, "many-stacks" has
48 stacks, and "large" has ten times the usual rows. A stack is a compiler and library version.
"""

import sys
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from benchmarks import browser, datasets, peers
from benchmarks.processes import Usage, run_build, run_query, summarize_runs
from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.present import urls
from trainium_lookup.records import Status
from trainium_lookup.snapshot import folders
from trainium_lookup.support.text import size

KB, MB = 10**3, 10**6
# A query takes under a second, so it is run this many times in each round.
QUERIES_PER_ROUND = 5

_OUR_COMMAND = (sys.executable, "-m", "trainium_lookup")
_ONLY_PAGES_OF_RUNS = "plugins:\n  - trainium-lookup: {result_pages: runs}\n"


@dataclass(frozen=True, slots=True)
class Figure:
    """A line of the report. `is_met` is None if nothing was measured."""

    name: str
    value: str
    target: str
    is_met: bool | None


@dataclass(frozen=True, slots=True)
class Built:
    """The site or mirror that a build wrote, and the time and memory that the build took."""

    out: Path
    usage: Usage


class Workspace:
    """Stores and builds the datasets in a temporary folder, for all the measures to share.

    `given` has the path that the user gave for each dataset, if any. `rounds` is how often each
    build is timed.
    """

    def __init__(self, folder: Path, given: Mapping[str, Path | None], rounds: int) -> None:
        self.folder, self.given, self.rounds = folder, given, rounds
        self._first_builds: dict[str, Built] = {}
        self._output_count = 0

    def snapshot(self, dataset: str) -> Path:
        """Return the folder of a dataset's snapshot, which is stored on first use."""
        folder = self.folder / dataset
        if not folder.exists():
            datasets.store(dataset, self.given[dataset], folder)
        return folder

    @cached_property
    def usual_catalog(self) -> Catalog:
        return datasets.catalog_of(folders.load(self.snapshot("usual")))

    def new_output(self) -> Path:
        """Return a path that no build has used. Deleting an old site would slow the next build."""
        self._output_count += 1
        return self.folder / f"output-{self._output_count}"

    def build(self, dataset: str, command: str = "build") -> Built:
        """Run `build` or `mirror` on a dataset."""
        out = self.new_output()
        options = ["--offline", f"--snapshot={self.snapshot(dataset)}", f"--out={out}"]
        options.append("--site-url=https://example.org/trainium/")
        if dataset == "many-stacks":
            config = self.folder / "only-pages-of-runs.yml"
            config.write_text(_ONLY_PAGES_OF_RUNS)
            options.append(f"--config={config}")
        built = Built(out, run_build([*_OUR_COMMAND, command, *options]))
        if command == "build":
            self._first_builds.setdefault(dataset, built)
        return built

    def any_build(self, dataset: str) -> Built:
        """Return an earlier build of a dataset, or make one if there is none."""
        return self._first_builds.get(dataset) or self.build(dataset)


def answers(work: Workspace) -> Iterator[Figure]:
    """Time `check` and `show` against a pandas query, running each in turn."""
    passing, failing = _model_with(work, Status.PASS), _model_with(work, Status.FAIL)
    source = ("--offline", f"--snapshot={work.snapshot('usual')}")
    commands = {
        "pandas": peers.pandas_query(work.snapshot("usual"), passing),
        "`check` of one model": [*_OUR_COMMAND, "check", passing, *source],
        "`show` of a pass": [*_OUR_COMMAND, "show", passing, *source],
        "`show` of a failure": [*_OUR_COMMAND, "show", failing, *source],
    }
    runs: dict[str, list[Usage]] = {name: [] for name in commands}
    for _ in range(work.rounds * QUERIES_PER_ROUND):
        for name, command in commands.items():
            runs[name].append(run_query(command))
    query = summarize_runs(runs.pop("pandas"))
    for name, ours in runs.items():
        yield _time_figure(f"{name}, against a pandas query", summarize_runs(ours), query, most=1.6)


def hugo(work: Workspace) -> Iterator[Figure]:
    """Time our build against Hugo's. They alternate, so that a busy machine slows both alike."""
    sources = work.folder / "markdown"
    peers.write_hugo_sources(work.usual_catalog, sources)
    our_runs, hugo_runs = [], []
    for _ in range(work.rounds):
        built, hugo_site = work.build("usual"), work.new_output()
        our_runs.append(built.usage)
        hugo_runs.append(run_build(peers.hugo(sources, hugo_site)))
    _require_same_page_count(built.out, hugo_site)
    ours, theirs = summarize_runs(our_runs), summarize_runs(hugo_runs)
    ratio = theirs.seconds / ours.seconds
    value = f"{ratio:.1f} times faster ({_both_times(ours, theirs)})"
    yield Figure("A build, against Hugo", value, "at least 8 times; the aim is 10", ratio >= 8)


def mirror(work: Workspace) -> Iterator[Figure]:
    """Time writing the site as one zip against writing it as a folder, running each in turn."""
    builds, mirrors = [], []
    for _ in range(work.rounds):
        builds.append(work.build("usual").usage)
        mirrors.append(work.build("usual", "mirror").usage)
    yield _time_figure(
        "A mirror, against a build", summarize_runs(mirrors), summarize_runs(builds), most=2
    )


def sizes(work: Workspace) -> Iterator[Figure]:
    """Add up the sizes of each site's files."""
    for name, dataset, most in (
        ("The usual site", "usual", 290 * MB),
        ("With 100 runs on each stack", "few-runs", 135 * MB),
        ("48 stacks with 300 runs each, and `result_pages: runs`", "many-stacks", 900 * MB),
    ):
        if work.given[dataset] or dataset in datasets.SAMPLE_SIZES:
            paths = work.any_build(dataset).out.rglob("*")
            yield _size_figure(
                name, sum(path.stat().st_size for path in paths if path.is_file()), most
            )
        else:
            yield Figure(name, f"needs --{dataset}", f"at most {size(most)}", None)


def memory(work: Workspace) -> Iterator[Figure]:
    """Find the peak memory of a build, at the usual size and at ten times the rows."""
    yield _size_figure("Peak memory", work.any_build("usual").usage.peak_bytes, 450 * MB)
    large = work.any_build("large").usage
    name = f"Peak memory at ten times the rows (built in {large.seconds:.0f} s)"
    yield _size_figure(name, large.peak_bytes, 1500 * MB)


def visit(work: Workspace) -> Iterator[Figure]:
    """Weigh a first visit to the page of the pass that has the longest script."""
    results = work.usual_catalog.by_stack[work.usual_catalog.overview_stack].results
    passes = [result for result in results if result.status is Status.PASS]
    longest = max(passes, key=lambda result: len(result.script_bytes or b""))
    page = urls.result(longest.model_id, longest.stack)
    sent = browser.first_visit_bytes(work.any_build("usual").out, page)
    yield _size_figure("A first visit to a result page, gzipped", sent, 55 * KB)


MEASURES: dict[str, Callable[[Workspace], Iterator[Figure]]] = {
    "answers": answers,
    "hugo": hugo,
    "mirror": mirror,
    "visit": visit,
    "sizes": sizes,
    "memory": memory,
}


def _model_with(work: Workspace, status: Status) -> str:
    """Return the id of the most downloaded model that has this status."""
    for model in work.usual_catalog.models.values():
        if model.status is status:
            return model.id
    raise SystemExit(f"The usual dataset has no model whose status is {status}.")


def _require_same_page_count(our_site: Path, hugo_site: Path) -> None:
    """Stop unless Hugo wrote as many pages as we wrote for models and results."""
    ours = len(list(our_site.glob("models/*/**/index.html")))
    theirs = len(list(hugo_site.rglob("index.html")))
    if ours != theirs:
        raise SystemExit(f"We wrote {ours:,} model and result pages, but Hugo wrote {theirs:,}.")


def _size_figure(name: str, measured: int, most: int) -> Figure:
    return Figure(name, size(measured), f"at most {size(most)}", measured <= most)


def _time_figure(name: str, ours: Usage, other: Usage, *, most: float) -> Figure:
    """Report how many times as long as `other` our command took, which may be at `most`."""
    ratio = ours.seconds / other.seconds
    value = f"{ratio:.2f} times as long ({_both_times(ours, other)})"
    return Figure(name, value, f"at most {most:g} times", ratio <= most)


def _both_times(ours: Usage, other: Usage) -> str:
    return (
        f"{ours.seconds:.2f} s against {other.seconds:.2f} s; "
        f"CPU time {ours.cpu_seconds:.2f} s against {other.cpu_seconds:.2f} s"
    )
