"""Find the model that a name means, and the stack on which to answer for it."""

from collections.abc import Sequence
from dataclasses import replace

from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.catalog.model import Model, Verdict, default_stack
from trainium_lookup.inputs.checkpoints.folder import listed_folder
from trainium_lookup.names.ids import id_named_by
from trainium_lookup.query.near_names import near_names
from trainium_lookup.query.stack_choice import StackOptions
from trainium_lookup.records import Stack


def stacks_for(catalog: Catalog, queries: Sequence[str], options: StackOptions) -> Sequence[Stack]:
    """Return the stacks that the options mean for these models, newest first."""
    libraries = []
    if options.env is not None or options.library_version is not None:
        models = (model_named(catalog, query) for query in queries)
        libraries = [model.stack.library for model in models if model]
    return options.stacks_in(catalog, libraries or [catalog.overview_stack.library])


def model_named(catalog: Catalog, query: str) -> Model | None:
    """Return the model that a name means, unless a checkpoint's folder has that name.

    Such a folder may hold any weights, so the model's results do not count for it.
    """
    model = catalog.model(query) or catalog.model(id_named_by(query, catalog.model) or "")
    return None if listed_folder(query) else model


def stack_for(catalog: Catalog, model: Model | None, stacks: Sequence[Stack]) -> Stack:
    """Choose the one of `stacks` on which to answer for a model.

    That is the newest of the model's library, if `stacks` have that library at all. A partial
    stack counts only for the models that it has run.
    """
    library = model.stack.library if model else catalog.overview_stack.library
    of_library = [stack for stack in stacks if stack.library == library]
    return default_stack(of_library or stacks, catalog.partial, model.results if model else {})


def with_near_names(catalog: Catalog, verdicts: Sequence[Verdict]) -> list[Verdict]:
    """Give each verdict on an unknown name the ids that are similar to it."""
    near = near_names(catalog, [each.query for each in verdicts if not each.model])
    return [each if each.model else replace(each, near=near[each.query]) for each in verdicts]
