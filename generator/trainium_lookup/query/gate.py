"""Compare a fleet with a baseline, to find the models that lost a pass.

This is the *gate* that `check --baseline` puts in CI. The *baseline* is either an earlier stack, or
a file that `check --json` saved. The *target* is the stack that is checked now.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.catalog.changes import loses_pass
from trainium_lookup.catalog.model import Verdict
from trainium_lookup.inputs.lists.model_list import Entry
from trainium_lookup.inputs.saved_check import SavedModel
from trainium_lookup.query import fleet
from trainium_lookup.query.fleet import ListedModel, ModelKey
from trainium_lookup.query.stack_choice import dataset_first, with_compiler
from trainium_lookup.records import Stack, Status
from trainium_lookup.support import console
from trainium_lookup.support.errors import Problem
from trainium_lookup.support.text import counted, listed, one_line


@dataclass(frozen=True, slots=True)
class StackPair:
    """The two stacks between which a model is compared."""

    before: Stack
    after: Stack


@dataclass(frozen=True, slots=True)
class ComparedModel:
    """A model's status in the baseline, and its verdict now."""

    name: str
    before: Status
    before_stack_id: str
    now: Verdict
    was_own_result: bool = False

    @property
    def loses_pass(self) -> bool:
        return loses_pass(self.before, self.now.status)

    @property
    def awaits_own_run(self) -> bool:
        """Tell whether the team recorded its pass, and has not run it on the target yet."""
        own = self.now.model.own.values() if self.now.model else ()
        still_recorded = any(result.status is Status.PASS for result in own)
        return self.was_own_result and still_recorded and not self.now.ran


@dataclass(frozen=True)
class Gate:
    """What the comparison found. The gate fails if there are any `lost_passes`."""

    models: Sequence[ComparedModel]

    @property
    def passed_before(self) -> list[ComparedModel]:
        return [each for each in self.models if each.before is Status.PASS]

    @property
    def lost_passes(self) -> list[ComparedModel]:
        """Return the models that passed and no longer do. Each is `regressed` or `lost`."""
        return [each for each in self.models if each.loses_pass]

    @property
    def regressed(self) -> list[ComparedModel]:
        """Return the models that passed, and now have a run that did not."""
        return [each for each in self.lost_passes if each.now.ran]

    @property
    def lost(self) -> list[ComparedModel]:
        """Return the models that passed, and now have no run."""
        return [each for each in self.lost_passes if not each.now.ran]

    @property
    def fixed(self) -> list[ComparedModel]:
        return [each for each in self.models if each.now.passed and each.before is not Status.PASS]


@dataclass(frozen=True)
class StackGate(Gate):
    """A comparison with an earlier stack.

    Both sides use the same library version if they can, so the target's compiler may also have a
    newer one. The passes lost with that one are `lost_on_newest`, and do not fail the gate.
    """

    pairs: Sequence[StackPair] = ()
    lost_on_newest: dict[Stack, list[ComparedModel]] = field(default_factory=dict)


@dataclass(frozen=True)
class SavedGate(Gate):
    """A comparison with a saved file.

    `added` are listed and not in the file. `removed` are in the file and no longer listed.
    """

    file: str = ""
    added: Sequence[ListedModel] = ()
    removed: Sequence[ComparedModel] = ()


def against_file(
    catalog: Catalog,
    entries: Sequence[ListedModel],
    stacks: Sequence[Stack],
    file: str,
    saved: Sequence[SavedModel],
) -> SavedGate:
    """Compare each model with its status in a saved file, whatever the stacks.

    A model that has left the list is still looked up on `stacks`, so that a typo or a line that
    is no longer read cannot hide a lost pass.
    """
    now = {each.key: each for each in fleet.distinct(entries)}
    before = _saved_by_key(saved, now)
    if now.keys().isdisjoint(before):
        raise Problem(
            f"No listed model is in the baseline {one_line(file, 200)}, so nothing was compared.\n"
            "Was it saved from another list? Save it again with `check --json`."
        )
    compared = [
        _compare_with_saved(before[key], each.verdict) for key, each in now.items() if key in before
    ]
    removed = []
    for key, each in before.items():
        if key not in now:
            entry = Entry(each.model_id or each.query, path=each.path)
            removed.append(_compare_with_saved(each, fleet.verdict_for(catalog, entry, stacks)))
    compared += (each for each in removed if each.loses_pass)
    added = [each for key, each in now.items() if key not in before]
    gate = SavedGate(compared, file, added, removed)
    if not gate.passed_before:
        console.warn(f"No listed model passed in {one_line(file, 200)}, so no pass can be lost.")
    return gate


def against_stack(
    catalog: Catalog,
    entries: Sequence[ListedModel],
    targets: Sequence[Stack],
    baseline: str,
    asked_library: str | None,
) -> tuple[StackGate, list[ListedModel]]:
    """Compare each model with itself on an earlier stack.

    `baseline` is a stack's id, or a compiler's version or its start. Beside the gate, return the
    entries on the stacks where they were compared, which need not be the newest of `targets`.
    """
    as_id = baseline.strip().replace("+", "_")
    named_by_id = [each for each in catalog.askable_stacks if each.id == as_id]
    earlier = named_by_id or dataset_first(
        catalog, lambda stacks: with_compiler(stacks, "--baseline", baseline)
    )
    pairs: dict[ModelKey, StackPair | None] = {}
    compared: list[ComparedModel] = []
    lost_on_newest: dict[Stack, list[ComparedModel]] = {}
    for each in fleet.distinct(entries):
        newest = each.verdict
        # A baseline that is one exact stack is compared with one exact stack.
        its_targets = [newest.stack] if named_by_id else targets
        pair = _stacks_to_compare(catalog, newest, earlier, its_targets, asked_library)
        pairs[each.key] = pair
        if pair is None:
            compared.append(ComparedModel(each.name, Status.UNTESTED, newest.stack.id, newest))
            continue
        compared.append(_compare_verdicts(each.name, newest.on(pair.before), newest.on(pair.after)))
        on_newest = _compare_verdicts(each.name, newest.on(pair.before), newest)
        if newest.stack != pair.after and on_newest.loses_pass:
            lost_on_newest.setdefault(newest.stack, []).append(on_newest)

    distinct_pairs = list(dict.fromkeys(pair for pair in pairs.values() if pair))
    gate = StackGate(compared, distinct_pairs, lost_on_newest)
    for warning in _warnings(catalog, gate, list(pairs.values())):
        console.warn(warning)
    if not gate.passed_before:
        raise Problem(
            f"No listed model passed on the baseline {one_line(baseline)}, so nothing was compared."
            "\nCheck the list and the baseline, or leave out --baseline to see each status."
        )
    as_compared = []
    for each in entries:
        pair = pairs[each.key]
        as_compared.append(each.on(pair.after) if pair else each)
    return gate, as_compared


def _saved_by_key(
    saved: Sequence[SavedModel], listed_keys: Collection[ModelKey]
) -> dict[ModelKey, SavedModel]:
    """Return each saved model under the key that it has in today's list.

    A model whose `path` has changed is still the same row of the list. So is one in a file of an
    earlier release, which saved no paths. If a model was saved twice, its pass is kept.
    """
    by_key: dict[ModelKey, SavedModel] = {}
    for each in saved:
        key = fleet.key_of(each.model_id or each.query, each.path)
        if key not in by_key or each.status is Status.PASS:
            by_key[key] = each

    new_keys = {key.model_id: key for key in listed_keys if key not in by_key}
    for old_key in list(by_key):
        if old_key not in listed_keys and old_key.model_id in new_keys:
            by_key[new_keys.pop(old_key.model_id)] = by_key.pop(old_key)
    return by_key


def _compare_with_saved(saved: SavedModel, now: Verdict) -> ComparedModel:
    name = now.model.id if now.model else saved.model_id or saved.query
    return ComparedModel(name, saved.status, saved.stack, now, saved.source == "own")


def _compare_verdicts(name: str, before: Verdict, now: Verdict) -> ComparedModel:
    return ComparedModel(name, before.status, before.stack.id, now, before.source == "own")


def _stacks_to_compare(
    catalog: Catalog,
    verdict: Verdict,
    earlier: Sequence[Stack],
    targets: Sequence[Stack],
    asked_library: str | None,
) -> StackPair | None:
    """Choose the two stacks to compare a model on. Return None if the baseline lacks its library.

    They have the same library version if they can, so that only the compiler changes.
    """
    newest = verdict.stack
    # A model keeps its library even if the target has no stack of it. Its pass is then lost.
    library = verdict.model.stack.library if verdict.model and not asked_library else newest.library
    before = [each for each in earlier if each.library == library]
    after = [
        each for each in targets if (each.neuronx_cc, each.library) == (newest.neuronx_cc, library)
    ]
    before = _without_partial(catalog, verdict, before)
    for new in _without_partial(catalog, verdict, after):
        for old in before:
            if old.library_version == new.library_version:
                return StackPair(old, new)
    return StackPair(before[0], newest) if before else None


def _without_partial(catalog: Catalog, verdict: Verdict, stacks: list[Stack]) -> list[Stack]:
    """Leave out the partial stacks that have not run a model, unless there are no others."""
    usable = [each for each in stacks if each not in catalog.partial or verdict.on(each).ran]
    return usable or stacks


def _warnings(catalog: Catalog, gate: StackGate, pairs: list[StackPair | None]) -> Iterator[str]:
    """Yield the reasons why a gate that passes may mean less than it seems to.

    `pairs` has an item for each model, which is None if the model could not be compared.
    """
    for stack in dict.fromkeys(pair.before for pair in gate.pairs):
        complete = catalog.partial.get(stack)
        if complete:
            yield (
                f"The baseline {one_line(stack.id)} is partial, so a lost pass can go unseen. "
                f"The newest complete stack before it is {one_line(complete.stack.id)}."
            )
    for pair in gate.pairs:
        if pair.before == pair.after:
            yield (
                f"For {counted(pairs.count(pair), 'model')}, the baseline and the target are the "
                f"same stack, {one_line(pair.before.id)}, so no pass can be lost."
            )
    for stack, models in gate.lost_on_newest.items():
        version = one_line(stack.library_version)
        yield (
            f"With the target’s newest {one_line(stack.library)}, {version}, a pass is lost by "
            f"{listed(each.name for each in models)}. To fail on that, add "
            f"--library-version {version}."
        )
