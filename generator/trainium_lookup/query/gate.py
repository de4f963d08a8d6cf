"""Compare a fleet with a baseline, to find the models that lost a pass.

The baseline is either an earlier stack, or a file that `check --json` saved.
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
class Move:
    """The two stacks between which a model is compared."""

    before: Stack
    after: Stack


@dataclass(frozen=True, slots=True)
class Compared:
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
        """Tell whether its pass was the team's own, and they have not run it on this stack."""
        own = self.now.model.own.values() if self.now.model else ()
        still_recorded = any(result.status is Status.PASS for result in own)
        return self.was_own_result and still_recorded and not self.now.ran


@dataclass(frozen=True)
class Gate:
    """What the comparison found. It fails if any model is `worse`."""

    models: Sequence[Compared]

    @property
    def passed_before(self) -> list[Compared]:
        return [each for each in self.models if each.before is Status.PASS]

    @property
    def worse(self) -> list[Compared]:
        return [each for each in self.models if each.loses_pass]

    @property
    def regressed(self) -> list[Compared]:
        """Return the models that passed, and now have a run that did not."""
        return [each for each in self.worse if each.now.ran]

    @property
    def lost(self) -> list[Compared]:
        """Return the models that passed, and now have no run."""
        return [each for each in self.worse if not each.now.ran]

    @property
    def fixed(self) -> list[Compared]:
        return [each for each in self.models if each.now.passed and each.before is not Status.PASS]


@dataclass(frozen=True)
class StackGate(Gate):
    """A comparison with an earlier stack.

    Both sides have one library version if they can, so the target may have a newer one that was
    not compared. The passes lost there are `worse_on_newest`, and they do not fail the gate.
    """

    moves: Sequence[Move] = ()
    worse_on_newest: dict[Stack, list[Compared]] = field(default_factory=dict)


@dataclass(frozen=True)
class SavedGate(Gate):
    """A comparison with a saved file.

    `added` are listed and not in the file. `removed` are in the file and no longer listed.
    """

    file: str = ""
    added: Sequence[ListedModel] = ()
    removed: Sequence[Compared] = ()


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
        _with_saved(before[key], each.verdict) for key, each in now.items() if key in before
    ]
    removed = []
    for key, each in before.items():
        if key not in now:
            entry = Entry(each.model_id or each.query, path=each.path)
            removed.append(_with_saved(each, fleet.verdict_for(catalog, entry, stacks)))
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
    named = [each for each in catalog.askable_stacks if each.id == as_id]
    earlier = named or dataset_first(
        catalog, lambda stacks: with_compiler(stacks, "--baseline", baseline)
    )
    moves: dict[ModelKey, Move | None] = {}
    compared: list[Compared] = []
    worse_on_newest: dict[Stack, list[Compared]] = {}
    for each in fleet.distinct(entries):
        newest = each.verdict
        move = _move(catalog, newest, earlier, [newest.stack] if named else targets, asked_library)
        moves[each.key] = move
        if move is None:
            compared.append(Compared(each.name, Status.UNTESTED, newest.stack.id, newest))
            continue
        compared.append(_between(each.name, newest.on(move.before), newest.on(move.after)))
        on_newest = _between(each.name, newest.on(move.before), newest)
        if newest.stack != move.after and on_newest.loses_pass:
            worse_on_newest.setdefault(newest.stack, []).append(on_newest)

    gate = StackGate(compared, list(dict.fromkeys(filter(None, moves.values()))), worse_on_newest)
    for caution in _cautions(catalog, gate, list(moves.values())):
        console.warn(caution)
    if not gate.passed_before:
        raise Problem(
            f"No listed model passed on the baseline {one_line(baseline)}, so nothing was compared."
            "\nCheck the list and the baseline, or leave out --baseline to see each status."
        )
    return gate, [each.on(move.after) if (move := moves[each.key]) else each for each in entries]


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


def _with_saved(saved: SavedModel, now: Verdict) -> Compared:
    name = now.model.id if now.model else saved.model_id or saved.query
    return Compared(name, saved.status, saved.stack, now, saved.source == "own")


def _between(name: str, before: Verdict, now: Verdict) -> Compared:
    return Compared(name, before.status, before.stack.id, now, before.source == "own")


def _move(
    catalog: Catalog,
    verdict: Verdict,
    earlier: Sequence[Stack],
    targets: Sequence[Stack],
    asked_library: str | None,
) -> Move | None:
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
    before = _that_count(catalog, verdict, before)
    for new in _that_count(catalog, verdict, after):
        for old in before:
            if old.library_version == new.library_version:
                return Move(old, new)
    return Move(before[0], newest) if before else None


def _that_count(catalog: Catalog, verdict: Verdict, stacks: list[Stack]) -> list[Stack]:
    """Leave out the partial stacks that have not run a model, unless there are no others."""
    counting = [each for each in stacks if each not in catalog.partial or verdict.on(each).ran]
    return counting or stacks


def _cautions(catalog: Catalog, gate: StackGate, moves: list[Move | None]) -> Iterator[str]:
    """Yield the reasons why a gate that passes may mean less than it seems to.

    `moves` has one for each model.
    """
    for stack in dict.fromkeys(move.before for move in gate.moves):
        if complete := catalog.partial.get(stack):
            yield (
                f"The baseline {one_line(stack.id)} is partial, so a lost pass can go unseen. "
                f"The newest complete stack before it is {one_line(complete.stack.id)}."
            )
    for move in gate.moves:
        if move.before == move.after:
            yield (
                f"For {counted(moves.count(move), 'model')}, the baseline and the target are the "
                f"same stack, {one_line(move.before.id)}, so no pass can be lost."
            )
    for stack, models in gate.worse_on_newest.items():
        version = one_line(stack.library_version)
        yield (
            f"With the target’s newest {one_line(stack.library)}, {version}, a pass is lost by "
            f"{listed(each.name for each in models)}. To fail on that, add "
            f"--library-version {version}."
        )
