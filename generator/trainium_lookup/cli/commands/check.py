import json
from collections.abc import Sequence

from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.cli import check_text
from trainium_lookup.lookup import verdicts
from trainium_lookup.lookup.brought import Brought, read_text
from trainium_lookup.lookup.model_list import NO_MODELS, ModelList, read_list
from trainium_lookup.lookup.stack_choice import choose_stacks
from trainium_lookup.present import shapes
from trainium_lookup.read.dataset import VERDICTS
from trainium_lookup.sources.loading import catalog_from
from trainium_lookup.sources.options import SourceOptions
from trainium_lookup.support import console
from trainium_lookup.support.errors import Problem


def run(
    source: SourceOptions,
    *,
    models: Sequence[str],
    files: Sequence[str],
    neuronx_cc: str | None,
    library: str | None,
    library_version: str | None,
    as_json: bool,
) -> bool:
    queries = [model for model in models if model.strip()]
    brought = [read_text(name) for name in files]
    if not queries and not brought:
        raise Problem("There are no models to check. Name some, or give a list with --file.")
    catalog = catalog_from(source, VERDICTS)
    lists = [(each.name, _listed_in(each, catalog)) for each in brought]
    queries += [entry for _, each in lists for entry in each.entries]
    stacks = choose_stacks(catalog.stacks, neuronx_cc, library, library_version)
    found = verdicts.check(catalog, queries, stacks)
    if as_json:
        passed_over = [mention for _, each in lists for mention in each.passed_over]
        document = shapes.check(found, passed_over, sample=catalog.sample)
        console.answer(json.dumps(document, indent=2))
    else:
        console.answer(check_text.as_text(found, dict(lists), sample=catalog.sample))
    return all(verdict.passed for verdict in found)


def _listed_in(brought: Brought, catalog: Catalog) -> ModelList:
    try:
        found = read_list(brought.text, catalog.model)
    except Problem as problem:
        raise Problem(f"{brought.name}: {problem}") from problem
    if not found.entries:
        lines = [f"{brought.name} {NO_MODELS}", *check_text.passed_over(brought.name, found)]
        raise Problem("\n".join(lines))
    return found
