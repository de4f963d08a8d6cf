"""Look each model up."""

from collections.abc import Sequence

from rapidfuzz import fuzz, process, utils

from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.catalog.model import Verdict
from trainium_lookup.names.ids import id_named_by, plain_id
from trainium_lookup.query.stack_choice import StackOptions
from trainium_lookup.records import Stack


def stacks_for(catalog: Catalog, queries: Sequence[str], options: StackOptions) -> Sequence[Stack]:
    """The stacks that the options mean for these models."""
    models = (catalog.model(id_named_by(query, catalog.model) or "") for query in queries)
    libraries = (
        [model.stack.library for model in models if model] if options.env is not None else []
    )
    return options.stacks(catalog.stacks, libraries or [catalog.home.library])


def newest_of(stacks: Sequence[Stack], library: str) -> Stack:
    return next((each for each in stacks if each.library == library), stacks[0])


def check(catalog: Catalog, queries: Sequence[str], stacks: Sequence[Stack]) -> list[Verdict]:
    """Each model on the newest of `stacks` that has its own library, or else the newest."""
    ids = [model.id for model in catalog.models.values()]
    names = [model_id.rpartition("/")[2] for model_id in ids]
    verdicts = []
    for query in queries:
        model_id = id_named_by(query, catalog.model)
        model = catalog.model(model_id) if model_id else None
        stack = newest_of(stacks, (model.stack if model else catalog.home).library)
        near = [] if model else _suggested(catalog, query, ids, names)
        verdicts.append(
            Verdict(query, model, stack, model.results.get(stack) if model else None, near)
        )
    return verdicts


def distinct(verdicts: Sequence[Verdict]) -> list[Verdict]:
    """One verdict for each model, however often and in whatever form it was named."""
    by_name = {_identity(verdict).lower(): verdict for verdict in verdicts}
    return list(by_name.values())


def _identity(verdict: Verdict) -> str:
    if verdict.model:
        return verdict.model.id
    return id_named_by(verdict.query, lambda _: False) or verdict.query


def _suggested(catalog: Catalog, query: str, ids: Sequence[str], names: Sequence[str]) -> list[str]:
    plain = plain_id(query, catalog.model)
    if plain and (model := catalog.model(plain.id)):
        return [model.id]
    name = (plain.id if plain else query).rpartition("/")[2]
    found = process.extract(
        name, names, scorer=fuzz.ratio, processor=utils.default_process, limit=3, score_cutoff=75
    )
    return [ids[index] for _, _, index in found]
