"""The gate for an upgrade: of the models that passed on a baseline, which no longer do."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.catalog.changes import loses_pass
from trainium_lookup.catalog.model import Verdict
from trainium_lookup.query.stack_choice import dataset_first, with_compiler
from trainium_lookup.query.verdicts import distinct
from trainium_lookup.records import Stack
from trainium_lookup.support import console
from trainium_lookup.support.errors import Problem
from trainium_lookup.support.text import listed, one_line


@dataclass(frozen=True, slots=True)
class Move:
    before: Stack
    after: Stack


@dataclass(frozen=True)
class Gate:
    """`verdicts` are on the target. `moves` has one for each library that the baseline has.

    `library` is the one that was asked for, if any. `on_newest` are the verdicts on the
    target's newest library version, which the baseline may lack.
    """

    verdicts: list[Verdict]
    moves: dict[str, Move]
    library: str | None
    on_newest: Sequence[Verdict] = ()

    def before(self, verdict: Verdict) -> Verdict:
        """The same model on the baseline. With none for its library, it is untested there."""
        move = self.moves.get(_library_of(verdict, self.library))
        return verdict.on(move.before) if move else Verdict(verdict.query, None, verdict.stack)

    @cached_property
    def compared(self) -> list[Verdict]:
        return [each for each in distinct(self.verdicts) if self.before(each).passed]

    @property
    def not_compared(self) -> list[Verdict]:
        return [each for each in distinct(self.verdicts) if not self.before(each).passed]

    @cached_property
    def worse(self) -> list[Verdict]:
        return [each for each in self.compared if loses_pass(self.before(each).status, each.status)]

    @cached_property
    def worse_on_newest(self) -> dict[Stack, list[Verdict]]:
        """The passes that are lost on a newer stack than the compared one. They fail no gate."""
        compared = {move.after for move in self.moves.values()}
        found: dict[Stack, list[Verdict]] = {}
        for each in distinct(self.on_newest):
            if each.stack not in compared and loses_pass(self.before(each).status, each.status):
                found.setdefault(each.stack, []).append(each)
        return found

    @property
    def regressed(self) -> list[Verdict]:
        return [each for each in self.worse if each.ran]

    @property
    def lost(self) -> list[Verdict]:
        return [each for each in self.worse if not each.ran]


def gate_for(
    catalog: Catalog,
    verdicts: Sequence[Verdict],
    targets: Sequence[Stack],
    baseline: str,
    asked_library: str | None,
) -> Gate:
    """`baseline` is a stack's id, or a compiler's version or its start."""
    as_id = baseline.strip().replace("+", "_")
    named = [each for each in catalog.askable_stacks if each.id == as_id]
    earlier = named or dataset_first(
        catalog, lambda each: with_compiler(each, "--baseline", baseline)
    )
    moves = {}
    for library, newest in {
        _library_of(each, asked_library): each.stack for each in verdicts
    }.items():
        before = [each for each in earlier if each.library == library]
        after = [
            each
            for each in ([newest] if named else targets)
            if (each.neuronx_cc, each.library) == (newest.neuronx_cc, library)
        ]
        # At one library version if there is one, so that only the compiler changes.
        shared = (
            Move(old, new)
            for new in after
            for old in before
            if old.library_version == new.library_version
        )
        if before:
            moves[library] = next(shared, Move(before[0], newest))
    moved = [
        verdict.on(move.after)
        if (move := moves.get(_library_of(verdict, asked_library)))
        else verdict
        for verdict in verdicts
    ]
    gate = Gate(moved, moves, asked_library, verdicts)
    for caution in _cautions(catalog, gate):
        console.warn(caution)
    if not gate.compared:
        raise Problem(
            f"No listed model passed on the baseline {one_line(baseline)}, so nothing was compared."
            "\nCheck the list and the baseline, or leave out --baseline to see each status."
        )
    return gate


def _cautions(catalog: Catalog, gate: Gate) -> Iterator[str]:
    """Why a green gate may mean less than it seems to."""
    for move in gate.moves.values():
        name = one_line(move.before.id)
        if whole := catalog.partial.get(move.before):
            yield (
                f"The baseline {name} is partial, so a lost pass can go unseen. "
                f"The last whole stack is {one_line(whole.stack.id)}."
            )
        if move.before == move.after:
            yield f"The baseline and the target are the same stack, {name}, so no pass can be lost."
    for stack, verdicts in gate.worse_on_newest.items():
        version = one_line(stack.library_version)
        names = listed([each.model.id for each in verdicts if each.model])
        yield (
            f"With the target’s newest {one_line(stack.library)}, {version}, a pass is lost by "
            f"{names}. To fail on that, add --library-version {version}."
        )


def _library_of(verdict: Verdict, asked: str | None) -> str:
    """Its own, even if the target has no stack of it: its pass is then lost."""
    return verdict.model.stack.library if verdict.model and not asked else verdict.stack.library
