"""Carry forward what earlier snapshots knew, so that no link stops working."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from trainium_lookup.records import Result
from trainium_lookup.snapshot.contents import History, Snapshot
from trainium_lookup.support import console
from trainium_lookup.support.errors import Problem
from trainium_lookup.support.text import counted, listed


def lost_stacks(results: Sequence[Result], earlier: Sequence[Snapshot]) -> list[str]:
    """Return the ids of the stacks that an earlier snapshot had, and `results` lack."""
    known = {stack for snapshot in earlier for stack in snapshot.history.stacks}
    return sorted(known - _stack_ids(results))


def refuse_lost_stacks(results: Sequence[Result], earlier: Sequence[Snapshot]) -> None:
    if lost := lost_stacks(results, earlier):
        raise Problem(
            f"This pull would drop stacks that the snapshot has: {listed(lost)}.\n"
            "People may have linked to them, so nothing was changed. "
            "Pass --allow-removed to drop them."
        )


def check_lost_rows(results: Sequence[Result], before: Sequence[Result], *, allowed: bool) -> None:
    """Refuse a stack that has lost over half of its rows, and tell of any smaller loss."""
    now, then = _rows_by_stack(results), _rows_by_stack(before)
    losses = {
        stack: f"{stack} loses {rows - now[stack]:,} of its {counted(rows, 'row')}"
        for stack, rows in sorted(then.items())
        if 0 < now[stack] < rows
    }
    over_half = [loss for stack, loss in losses.items() if 2 * now[stack] < then[stack]]
    if over_half and not allowed:
        raise Problem(
            f"In this pull, {'; '.join(over_half)}.\n"
            "The upload may be unfinished, so nothing was changed. "
            "Pass --allow-removed to drop them."
        )
    for loss in losses.values():
        console.warn(f"In this pull, {loss}.")


def with_history(new: Snapshot, results: Sequence[Result], earlier: Sequence[Snapshot]) -> Snapshot:
    """Return `new` with a history of its own models and stacks, and the `earlier` models too.

    `results` are the rows of `new`. `earlier` goes oldest first. A stack keeps the time of the pull
    that first had it, and a model keeps the latest that the Hub said about it.
    """
    snapshots = [*earlier, new]
    ids = {name.lower(): name for each in snapshots for name in each.history.model_ids}
    ids |= {result.model_id.lower(): result.model_id for result in results}
    hub_models = {model.id.lower(): model for each in snapshots for model in each.listings.models}
    first_seen = {
        stack: seen for each in reversed(snapshots) for stack, seen in each.history.stacks.items()
    }
    stacks = _stack_ids(results)
    history = History(
        tuple(ids[key] for key in sorted(ids)),
        {stack: first_seen.get(stack, new.origin.pulled_at) for stack in sorted(stacks)},
    )
    listings = replace(new.listings, models=tuple(hub_models[key] for key in sorted(hub_models)))
    return replace(new, history=history, listings=listings)


def _rows_by_stack(results: Sequence[Result]) -> Counter[str]:
    return Counter(result.stack.id for result in results if result.is_for_trn2)


def _stack_ids(results: Sequence[Result]) -> set[str]:
    """Return the ids of the stacks that get pages, which are those with a row for Trainium2."""
    return set(_rows_by_stack(results))
