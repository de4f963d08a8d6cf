"""Compare a new snapshot with earlier ones, so that no link to the site stops working.

A snapshot is a stored copy of the dataset, and a *pull* makes a new one. Models that the dataset
has dropped are remembered, so that they keep their pages. A pull that would drop a whole *stack* (a
compiler and library version that were tested together), or most of its rows, is refused.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from trainium_lookup.records import Result
from trainium_lookup.snapshot.contents import History, HubModel, Snapshot
from trainium_lookup.support import console
from trainium_lookup.support.errors import Problem
from trainium_lookup.support.text import counted, listed


def lost_stacks(results: Sequence[Result], earlier: Sequence[Snapshot]) -> list[str]:
    """Return the ids of the stacks that an earlier snapshot had, and `results` lack."""
    known = {stack for snapshot in earlier for stack in snapshot.history.stacks}
    return sorted(known - _stack_ids(results))


def refuse_lost_stacks(results: Sequence[Result], earlier: Sequence[Snapshot]) -> None:
    """Refuse a pull whose `results` lack a stack that an earlier snapshot had."""
    if lost := lost_stacks(results, earlier):
        raise Problem(
            f"This pull would drop stacks that the snapshot has: {listed(lost)}.\n"
            "People may have linked to them, so nothing was changed. "
            "Pass --allow-removed to drop them."
        )


def check_lost_rows(results: Sequence[Result], before: Sequence[Result], *, allowed: bool) -> None:
    """Warn of each stack that has fewer rows than `before`.

    Unless that is `allowed`, refuse a pull in which a stack has lost over half of its rows.
    """
    new_counts = _rows_by_stack(results)
    losses, losses_over_half = [], []
    for stack, old_count in sorted(_rows_by_stack(before).items()):
        new_count = new_counts[stack]
        # A stack with no rows left is for `refuse_lost_stacks` to report.
        if 0 < new_count < old_count:
            loss = f"{stack} loses {old_count - new_count:,} of its {counted(old_count, 'row')}"
            losses.append(loss)
            if new_count < old_count / 2:
                losses_over_half.append(loss)
    if losses_over_half and not allowed:
        raise Problem(
            f"In this pull, {'; '.join(losses_over_half)}.\n"
            "The upload may be unfinished, so nothing was changed. "
            "Pass --allow-removed to drop them."
        )
    for loss in losses:
        console.warn(f"In this pull, {loss}.")


def with_history(new: Snapshot, results: Sequence[Result], earlier: Sequence[Snapshot]) -> Snapshot:
    """Return `new` with a history of its own models and stacks, and the `earlier` models too.

    `results` are the rows of `new`. `earlier` goes oldest first. A stack keeps the time of the pull
    that first had it, and a model keeps the latest that the Hub said about it.
    """
    # Models are keyed by their id in lower case, since the Hub ignores its case.
    model_ids: dict[str, str] = {}
    hub_models: dict[str, HubModel] = {}
    first_seen: dict[str, datetime | None] = {}
    for snapshot in (*earlier, new):
        model_ids |= {model_id.lower(): model_id for model_id in snapshot.history.model_ids}
        hub_models |= {model.id.lower(): model for model in snapshot.listings.models}
        for stack, seen_at in snapshot.history.stacks.items():
            first_seen.setdefault(stack, seen_at)
    model_ids |= {result.model_id.lower(): result.model_id for result in results}
    stacks = sorted(_stack_ids(results))
    history = History(
        model_ids=tuple(model_ids[key] for key in sorted(model_ids)),
        stacks={stack: first_seen.get(stack, new.origin.pulled_at) for stack in stacks},
    )
    listings = replace(new.listings, models=tuple(hub_models[key] for key in sorted(hub_models)))
    return replace(new, history=history, listings=listings)


def _rows_by_stack(results: Sequence[Result]) -> Counter[str]:
    """Count the rows for Trainium2 on each stack, by the stack's id."""
    return Counter(result.stack.id for result in results if result.is_for_trn2)


def _stack_ids(results: Sequence[Result]) -> set[str]:
    """Return the ids of the stacks that get pages, which are those with a row for Trainium2."""
    return set(_rows_by_stack(results))
