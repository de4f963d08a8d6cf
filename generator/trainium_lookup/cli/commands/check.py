import json
from collections.abc import Sequence

from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.cli import check_text, gate_text
from trainium_lookup.lookup import checkpoint, verdicts
from trainium_lookup.lookup.baseline import gate_for
from trainium_lookup.lookup.brought import Brought, read_text
from trainium_lookup.lookup.model_list import NO_MODELS, ModelList, read_list
from trainium_lookup.lookup.stack_choice import StackOptions
from trainium_lookup.present import answers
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
    baseline: str | None,
    as_json: bool,
    **stack: str | None,
) -> bool:
    if stack["env"] == "-" and "-" in files:
        raise Problem("Only one of --file and --env can read standard input.")
    options = StackOptions.read(**stack)
    queries = [model for model in models if model.strip()]
    brought = [read_text(name) for name in files]
    if not queries and not brought:
        raise Problem("There are no models to check. Name some, or give a list with --file.")
    catalog = catalog_from(source, VERDICTS)
    lists = [(each.name, _listed_in(each, catalog)) for each in brought]
    queries += [entry for _, each in lists for entry in each.entries]
    stacks = verdicts.stacks_for(catalog, queries, options)
    found = verdicts.check(catalog, queries, stacks)
    gate = None if baseline is None else gate_for(catalog, found, stacks, baseline, options.library)
    found = gate.verdicts if gate else found
    if as_json:
        passed_over = [mention for _, each in lists for mention in each.passed_over]
        document = answers.check(found, passed_over, sample=catalog.sample)
        console.answer(json.dumps(document | (answers.gate(gate) if gate else {}), indent=2))
    else:
        text = check_text.as_text(found, dict(lists), sample=catalog.sample)
        console.answer("\n".join([text, *(gate_text.as_lines(gate) if gate else ())]))
    return not (gate.regressed or gate.lost) if gate else all(each.passed for each in found)


def _listed_in(brought: Brought, catalog: Catalog) -> ModelList:
    if checkpoint.is_config(brought.text):  # The base model that it names would pass for it.
        raise Problem(
            f"{brought.name} is a checkpoint’s config. Give it to `trainium-lookup show`."
        )
    try:
        found = read_list(brought.text, catalog.model)
    except Problem as problem:
        raise Problem(f"{brought.name}: {problem}") from problem
    if not found.entries:
        lines = [f"{brought.name} {NO_MODELS}", *check_text.passed_over(brought.name, found)]
        raise Problem("\n".join(lines))
    return found
