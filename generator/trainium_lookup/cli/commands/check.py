import json
from collections.abc import Sequence

from trainium_lookup.lookup import model_list, verdicts
from trainium_lookup.lookup.brought import read_text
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
    queries += [entry for name in files for entry in _listed_in(name)]
    if not queries:
        raise Problem("There are no models to check. Name some, or give a list with --file.")
    catalog = catalog_from(source, VERDICTS)
    stacks = choose_stacks(catalog.stacks, neuronx_cc, library, library_version)
    found = verdicts.check(catalog, queries, stacks)
    if as_json:
        console.answer(json.dumps(shapes.check(found, sample=catalog.sample), indent=2))
    else:
        console.answer(verdicts.as_text(found, sample=catalog.sample))
    return all(verdict.passed for verdict in found)


def _listed_in(name: str) -> list[str]:
    brought = read_text(name)
    if entries := model_list.parse(brought.text):
        return entries
    raise Problem(f"{brought.name} lists no models. An empty list is not a pass.")
