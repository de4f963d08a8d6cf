"""Look up every entry of a team's list of models."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.catalog.model import Model, Verdict
from trainium_lookup.inputs.lists.model_list import Entry
from trainium_lookup.names.ids import id_named_by
from trainium_lookup.query import questions, verdicts
from trainium_lookup.query.answer import Answer
from trainium_lookup.records import Stack
from trainium_lookup.support import console
from trainium_lookup.support.errors import Problem
from trainium_lookup.support.text import one_line


class ModelKey(NamedTuple):
    """A model's id in lower case, and the folder of its weights if the list gives one."""

    model_id: str
    path: str | None


@dataclass(frozen=True)
class ListedModel:
    """An entry of the list, with the answer for it."""

    entry: Entry
    answer: Answer

    @property
    def verdict(self) -> Verdict:
        return self.answer.verdict

    @property
    def name(self) -> str:
        """Return the model's id, or the entry as it was written if no model has that id."""
        return self.verdict.model.id if self.verdict.model else self.verdict.query

    @cached_property
    def key(self) -> ModelKey:
        return key_of(self.name, self.entry.path)

    def on(self, stack: Stack) -> "ListedModel":
        """Return the same entry, answered on another stack."""
        return ListedModel(self.entry, replace(self.answer, verdict=self.verdict.on(stack)))


def key_of(name: str, path: str | None) -> ModelKey:
    """Return a key that is equal for all the ways to write one model, such as its id and URL."""
    model_id = id_named_by(name, lambda _: False) or name
    return ModelKey(model_id.lower(), path)


def distinct(models: Sequence[ListedModel]) -> list[ListedModel]:
    """Keep the first entry for each model, however often and in whatever form it was named."""
    first: dict[ModelKey, ListedModel] = {}
    for each in models:
        first.setdefault(each.key, each)
    return list(first.values())


def look_up(
    catalog: Catalog, entries: Sequence[Entry], stacks: Sequence[Stack], *, suggest: bool = False
) -> list[ListedModel]:
    """Answer for each entry, on the one of `stacks` that fits its model.

    With `suggest`, a name that is unknown gets the ids that are similar to it.
    """
    found = [verdict_for(catalog, entry, stacks) for entry in entries]
    with_names = verdicts.with_near_names(catalog, found) if suggest else found
    listed = []
    for entry, plain, suggested in zip(entries, found, with_names, strict=True):
        # An entry with a folder is the team's own, so its name is no misspelling.
        verdict = plain if entry.path else suggested
        listed.append(ListedModel(entry, _answer(catalog, entry, verdict)))
    return listed


def verdict_for(catalog: Catalog, entry: Entry, stacks: Sequence[Stack]) -> Verdict:
    """Find an entry's verdict, without reading any folder."""
    model = verdicts.model_named(catalog, entry.text)
    if model and entry.path:
        model = _without_the_dataset(catalog, model)
    return Verdict(entry.text, model, verdicts.stack_for(catalog, model, stacks))


def _without_the_dataset(catalog: Catalog, model: Model) -> Model | None:
    """Keep only a model's own results, since the dataset never ran the weights in a folder."""
    if model.is_private:
        return model
    if not model.own:
        return None
    stack = catalog.newest_complete[model.stack.library]
    return Model(model.id, stack, own=model.own, effective_results=model.own, is_private=True)


def _answer(catalog: Catalog, entry: Entry, verdict: Verdict) -> Answer:
    """Answer for an entry, from its checkpoint if it has a folder that can be read."""
    if entry.path is None:
        return questions.answer_for_entry(catalog, verdict, entry.base)
    try:
        folder = Path(entry.path).expanduser()
        return questions.answer_for_checkpoint(catalog, folder, verdict, entry.base)
    except (Problem, OSError, RuntimeError) as error:  # An unknown ~user is a RuntimeError.
        console.warn(f"The checkpoint of {one_line(entry.text)} could not be read: {error}")
    return questions.answer_for_verdict(catalog, verdict, entry.base)
