"""Word what `check --baseline` found, for the terminal and for the Markdown."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.present.next_steps import exact_name
from trainium_lookup.query.gate import Compared, Gate, Move, SavedGate, StackGate
from trainium_lookup.records import Status
from trainium_lookup.support.text import counted, one_line


@dataclass(frozen=True, slots=True)
class GateReport:
    """`groups` maps a title to its models, each as a name and what became of it."""

    opening: list[str]
    groups: dict[str, list[tuple[str, str]]]
    conclusion: str


def report(catalog: Catalog, gate: StackGate | SavedGate) -> GateReport:
    """Put a gate's findings into words, and leave out the groups that have no model."""
    worse = len(gate.worse) or "none"
    passed_before = counted(len(gate.passed_before), "model")
    if isinstance(gate, SavedGate):
        opening = [f"The baseline is {one_line(gate.file, 200)}."]
        groups = _lost_passes(gate) | _other_changes_since_file(gate)
        conclusion = f"{passed_before} passed in the baseline, and {worse} lost that pass."
        if any(groups.values()):
            conclusion += " To accept these changes, save the baseline again."
    else:
        opening = [line for move in gate.moves for line in _move_lines(catalog, move)]
        groups = _lost_passes(gate) | _not_counted(gate)
        conclusion = f"Compared {passed_before}: {worse} lost a pass."
    return GateReport(opening, {title: rows for title, rows in groups.items() if rows}, conclusion)


def as_lines(found: GateReport) -> Iterator[str]:
    """Yield a report as lines for the terminal."""
    yield ""
    yield from found.opening
    for title, rows in found.groups.items():
        yield f"{title}:"
        yield from (f"  {one_line(name, 200)} ({change})" for name, change in rows)
    yield found.conclusion


def _lost_passes(gate: Gate) -> dict[str, list[tuple[str, str]]]:
    to_test, own_result_gone, no_longer_run = [], [], []
    for each in gate.lost:
        if each.awaits_own_run:
            to_test.append(each)
        elif each.was_own_result:
            own_result_gone.append(each)
        else:
            no_longer_run.append(each)
    return {
        "Regressed": _rows(gate.regressed),
        "No longer run": _rows(no_longer_run),
        "To be tested again, as your team’s pass is on another stack": _rows(to_test),
        "Your team’s pass was not found, so check that --own is given": _rows(own_result_gone),
    }


def _other_changes_since_file(gate: SavedGate) -> dict[str, list[tuple[str, str]]]:
    others = [
        each
        for each in gate.models
        if each.before != each.now.status and Status.PASS not in (each.before, each.now.status)
    ]
    return {
        "Fixed": _rows(gate.fixed),
        "Changed, and still no pass": _rows(others),
        "New in the list": [(each.name, f"{each.verdict.status}") for each in gate.added],
        "No longer in the list, but checked until the baseline is saved again": _rows(gate.removed),
    }


def _not_counted(gate: StackGate) -> dict[str, list[tuple[str, str]]]:
    no_pass = [each for each in gate.models if each.before is not Status.PASS]
    groups = {"Not compared, as they did not pass on the baseline": _rows(no_pass)}
    for stack, models in gate.worse_on_newest.items():
        library = one_line(f"{stack.library} {stack.library_version}")
        title = f"Not counted, but lost on the target’s newest library, {library}"
        groups.setdefault(title, []).extend(_rows(models))
    return groups


def _rows(models: Sequence[Compared]) -> list[tuple[str, str]]:
    return [(each.name, f"{each.before}, now {each.now.status}") for each in models]


def _move_lines(catalog: Catalog, move: Move) -> Iterator[str]:
    """Name a baseline stack, and say how the stack that is checked differs from it."""
    before, after = move.before, move.after
    yield f"The baseline is {exact_name(catalog, before)}."
    if before.library != after.library:
        yield f"No stack of {one_line(before.library)} fits the target."
        return
    versions = {
        "neuronx-cc": (before.neuronx_cc, after.neuronx_cc),
        after.library: (before.library_version, after.library_version),
    }
    changes = [f"{name} {old} to {new}" for name, (old, new) in versions.items() if old != new]
    if not changes:
        yield "Nothing changed: it is the stack that is checked."
    elif len(changes) == 1:
        yield "One thing changed:"
    else:
        yield "Two things changed, so either may be the cause:"
    yield from (f"  {one_line(change)}" for change in changes)
