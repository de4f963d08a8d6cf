"""Put what `check --baseline` found into words, for the terminal and for the Markdown."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.present.next_steps import exact_name
from trainium_lookup.query.gate import ComparedModel, Gate, SavedGate, StackGate, StackPair
from trainium_lookup.records import Status
from trainium_lookup.support.text import counted, one_line

# Maps a title to its models. Each is a name, and what became of it, such as "pass, now fail".
Groups = dict[str, list[tuple[str, str]]]


@dataclass(frozen=True, slots=True)
class GateReport:
    """A comparison in words: lines that name the baseline, groups of models, and a last line."""

    opening: list[str]
    groups: Groups
    conclusion: str


def report(catalog: Catalog, gate: StackGate | SavedGate) -> GateReport:
    """Put a gate's findings into words, and leave out the groups that have no model."""
    lost_count = len(gate.lost_passes) or "none"
    passed_before = counted(len(gate.passed_before), "model")
    if isinstance(gate, SavedGate):
        opening = [f"The baseline is {one_line(gate.file, 200)}."]
        groups = _groups_of_lost_passes(gate) | _other_changes_since_file(gate)
        conclusion = f"{passed_before} passed in the baseline, and {lost_count} lost that pass."
        if any(groups.values()):
            conclusion += " To accept these changes, save the baseline again."
    else:
        opening = [line for pair in gate.pairs for line in _baseline_lines(catalog, pair)]
        groups = _groups_of_lost_passes(gate) | _not_counted(gate)
        conclusion = f"Compared {passed_before}: {lost_count} lost a pass."
    return GateReport(opening, {title: rows for title, rows in groups.items() if rows}, conclusion)


def as_lines(gate_report: GateReport) -> Iterator[str]:
    """Yield a report as lines for the terminal."""
    yield ""
    yield from gate_report.opening
    for title, rows in gate_report.groups.items():
        yield f"{title}:"
        yield from (f"  {one_line(name, 200)} ({change})" for name, change in rows)
    yield gate_report.conclusion


def _groups_of_lost_passes(gate: Gate) -> Groups:
    """Group the models that lost a pass by the reason."""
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


def _other_changes_since_file(gate: SavedGate) -> Groups:
    """Group the changes since a saved file that do not fail the gate."""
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


def _not_counted(gate: StackGate) -> Groups:
    """Group the models that cannot fail a comparison with a stack, by the reason."""
    no_pass = [each for each in gate.models if each.before is not Status.PASS]
    groups = {"Not compared, as they did not pass on the baseline": _rows(no_pass)}
    for stack, models in gate.lost_on_newest.items():
        library = one_line(f"{stack.library} {stack.library_version}")
        title = f"Not counted, but lost on the target’s newest library, {library}"
        groups.setdefault(title, []).extend(_rows(models))
    return groups


def _rows(models: Sequence[ComparedModel]) -> list[tuple[str, str]]:
    return [(each.name, f"{each.before}, now {each.now.status}") for each in models]


def _baseline_lines(catalog: Catalog, pair: StackPair) -> Iterator[str]:
    """Name a baseline stack, and say how the stack that is checked differs from it."""
    before, after = pair.before, pair.after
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
