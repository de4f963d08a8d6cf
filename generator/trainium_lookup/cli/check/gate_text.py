"""What `check --baseline` adds to the list of verdicts."""

from collections.abc import Iterator

from trainium_lookup.catalog.model import Verdict
from trainium_lookup.query.gate import Gate, Move
from trainium_lookup.support.text import counted, one_line


def as_lines(gate: Gate) -> Iterator[str]:
    for move in gate.moves.values():
        yield f"\nThe baseline is {one_line(str(move.before), 200)}."
        yield _what_changed(move)
    groups = {
        "Regressed": gate.regressed,
        "No longer run": gate.lost,
        "Not compared, as they did not pass on the baseline": gate.not_compared,
    }
    for stack, verdicts in gate.worse_on_newest.items():
        newest = one_line(f"{stack.library} {stack.library_version}")
        groups[f"Not counted, but lost on the target’s newest library, {newest}"] = verdicts
    for title, verdicts in groups.items():
        if verdicts:
            yield f"{title}:"
            yield from (_line(gate.before(each), each) for each in verdicts)
    worse = len(gate.worse)
    yield f"Compared {counted(len(gate.compared), 'model')}: {worse or 'none'} lost a pass."


def _what_changed(move: Move) -> str:
    before, after = move.before, move.after
    if before.library != after.library:
        return f"No stack of {one_line(before.library)} fits the target."
    pairs = {
        "neuronx-cc": (before.neuronx_cc, after.neuronx_cc),
        after.library: (before.library_version, after.library_version),
    }
    changes = [
        one_line(f"{name} {old} to {new}") for name, (old, new) in pairs.items() if old != new
    ]
    openings = (
        "Nothing changed: it is the stack that is checked.",
        "One thing changed:",
        "Two things changed, so either may be the cause:",
    )
    return "\n  ".join([openings[len(changes)], *changes])


def _line(before: Verdict, after: Verdict) -> str:
    name = one_line(after.model.id if after.model else after.query, 200)
    return f"  {name} ({before.status}, now {after.status})"
