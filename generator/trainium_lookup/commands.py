"""What each command does, step by step."""

import sys
import time
from collections.abc import Sequence
from pathlib import Path

from trainium_lookup import console, outputs, sources
from trainium_lookup.catalog.assemble import assemble
from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.check import model_list, verdicts
from trainium_lookup.check.choice import choose_stacks
from trainium_lookup.errors import Problem
from trainium_lookup.read.dataset import VERDICTS, read
from trainium_lookup.server import SiteServer
from trainium_lookup.sources import Source
from trainium_lookup.text import MADE_UP, counted, duration, size


def pull(source: Source, *, allow_removed: bool, restore: str | None) -> None:
    started = time.perf_counter()
    snapshot, dataset = sources.pull(source, allow_removed=allow_removed, restore=restore)
    facts = [
        counted(len(dataset.results), "row"),
        counted(len(snapshot.listings.rankings), "ranking"),
        size(sum(map(len, snapshot.files.values()))),
    ]
    _summarize(f"Stored {source.stored}", assemble(snapshot, dataset.results), facts, started)


def build(source: Source, *, out: Path, site_url: str | None, allow_removed: bool) -> None:
    started = time.perf_counter()
    outputs.check_site_folder(out, source.stored, source.path, source.config)
    catalog = _catalog(source, allow_removed)
    written = outputs.write_site(catalog, out, source.config, site_url)
    facts = [counted(written.pages, "page"), size(written.size)]
    _summarize(f"Built {out}", catalog, facts, started)


def serve(
    source: Source, *, port: int, out: Path, site_url: str | None, allow_removed: bool
) -> None:
    # The port is taken first, so that a busy one does not cost a build.
    with SiteServer(out, port, site_url) as server:
        build(source, out=out, site_url=site_url, allow_removed=allow_removed)
        console.answer(f"Serving {server.url} (Ctrl+C stops it)")
        server.serve_until_interrupted()


def mirror(source: Source, *, out: Path, site_url: str | None, allow_removed: bool) -> None:
    started = time.perf_counter()
    outputs.check_mirror_file(out, source.stored, source.path, source.config)
    catalog = _catalog(source, allow_removed)
    written = outputs.write_mirror(catalog, out, source.config, site_url)
    facts = [
        counted(written.pages, "page"),
        f"{size(out.stat().st_size)} ({size(written.size)} unzipped)",
    ]
    _summarize(f"Wrote {out}", catalog, facts, started)


def check(
    source: Source,
    *,
    models: Sequence[str],
    files: Sequence[str],
    neuronx_cc: str | None,
    library: str | None,
    library_version: str | None,
    as_json: bool,
) -> bool:
    queries = [model for model in models if model.strip()]
    queries += [entry for name in files for entry in _listed_in(name)]
    if not queries:
        raise Problem("There are no models to check. Name some, or give a list with --file.")
    snapshot, dataset = sources.load(source, VERDICTS)
    catalog = assemble(snapshot, dataset.results)
    stacks = choose_stacks(catalog.stacks, neuronx_cc, library, library_version)
    found = verdicts.check(catalog, queries, stacks)
    console.answer(
        (verdicts.as_json if as_json else verdicts.as_text)(found, sample=catalog.sample)
    )
    return verdicts.all_pass(found)


def inspect(source: Source) -> None:
    dataset = read(sources.fetch(source), source.settings)
    console.answer(f"{MADE_UP}\n\n{dataset.report}" if dataset.made_up else str(dataset.report))
    dataset.require_usable()
    if source.strict:
        sources.report_doubts(dataset, strict=True)


def _catalog(source: Source, allow_removed: bool) -> Catalog:
    pulled = sources.pull(source, allow_removed=allow_removed) if source.is_hub else None
    snapshot, dataset = pulled or sources.load(source)
    return assemble(snapshot, dataset.results)


def _listed_in(name: str) -> list[str]:
    content = sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes()
    source = "Standard input" if name == "-" else name
    if entries := model_list.parse(model_list.decode(content, source)):
        return entries
    raise Problem(f"{source} lists no models. An empty list is not a pass.")


def _summarize(done: str, catalog: Catalog, facts: Sequence[str], started: float) -> None:
    counts = [counted(len(catalog.stacks), "stack"), counted(len(catalog.models), "model"), *facts]
    console.answer(f"{done}: {', '.join(counts)}, in {duration(time.perf_counter() - started)}.")
    if catalog.sample:
        console.answer(MADE_UP)
