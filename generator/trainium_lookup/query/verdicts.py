"""Look each model up."""

from collections.abc import Sequence

from msgspec.structs import replace

from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.catalog.model import Model, Verdict
from trainium_lookup.inputs.checkpoint import listed_folder
from trainium_lookup.names.ids import id_named_by
from trainium_lookup.query.near_names import near_names
from trainium_lookup.query.stack_choice import StackOptions
from trainium_lookup.records import Stack


def stacks_for(catalog: Catalog, queries: Sequence[str], options: StackOptions) -> Sequence[Stack]:
    """The stacks that the options mean for these models."""
    models = (model_named(catalog, query) for query in queries)
    libraries = (
        [model.stack.library for model in models if model] if options.env is not None else []
    )
    return options.stacks_in(catalog, libraries or [catalog.home.library])


def model_named(catalog: Catalog, query: str) -> Model | None:
    """A folder of that name may hold any weights, so it is not the model."""
    model = catalog.model(query) or catalog.model(id_named_by(query, catalog.model) or "")
    return None if listed_folder(query) else model


def newest_of(stacks: Sequence[Stack], library: str) -> Stack:
    return next((each for each in stacks if each.library == library), stacks[0])


def check(catalog: Catalog, queries: Sequence[str], stacks: Sequence[Stack]) -> list[Verdict]:
    """Each model on the newest of `stacks` that has its own library, or else the newest."""
    verdicts = []
    for query in queries:
        model = model_named(catalog, query)
        stack = newest_of(stacks, (model.stack if model else catalog.home).library)
        verdicts.append(Verdict(query, model, stack, model.standing.get(stack) if model else None))
    return verdicts


def with_near_names(catalog: Catalog, verdicts: Sequence[Verdict]) -> list[Verdict]:
    near = near_names(catalog, [each.query for each in verdicts if not each.model])
    return [each if each.model else replace(each, near=near[each.query]) for each in verdicts]


def distinct(verdicts: Sequence[Verdict]) -> list[Verdict]:
    """One verdict for each model, however often and in whatever form it was named."""
    by_name = {identity(verdict): verdict for verdict in verdicts}
    return list(by_name.values())


def identity(verdict: Verdict) -> str:
    named = verdict.model.id if verdict.model else id_named_by(verdict.query, lambda _: False)
    return (named or verdict.query).lower()
