"""Verdicts in words. Plain text, because pages, link previews and the feed all use them."""

from collections.abc import Sequence

from trainium_lookup.catalog.catalog import Sweep
from trainium_lookup.catalog.changes import Comparison, Kind
from trainium_lookup.catalog.model import Model
from trainium_lookup.records import Result, Stack, Status, status_of
from trainium_lookup.site.formats import day, percent
from trainium_lookup.text import counted, one_line

HEADLINES = {
    Status.PASS: "Passed on Trainium2",
    Status.FAIL: "Failed on Trainium2",
    Status.EXCLUDED: "Excluded from testing",
    Status.OTHER: "Other result",
    Status.UNTESTED: "Untested",
}
CHANGES = {
    Kind.REGRESSED: ("Regressed", "Passed before, and fails now."),
    Kind.FIXED: ("Fixed", "Failed before, and passes now."),
    Kind.NEWLY_RUN: ("Newly run", "Not run before, so there is nothing to compare with."),
    Kind.NO_LONGER_RUN: ("No longer run", "A change in coverage. It may or may not still work."),
    Kind.CORES: ("Cores changed", "Run both times, on a different number of cores."),
    Kind.UNCLEAR: ("Unclear", "One side has a label that this site does not know."),
}


def outcome(result: Result | None, stack: Stack) -> str:
    """What happened to a model on a stack, to follow its name or "it"."""
    if result is None:
        return f"is untested with {stack}"
    when = f" on {day(result.tested_at)}" if result.tested_at else ""
    if result.status is Status.PASS:
        cores = f", using {counted(result.neuron_cores, 'core')}" if result.neuron_cores else ""
        return f"passed with {stack}{when}{cores}"
    if result.status is Status.FAIL:
        return f"failed with {stack}{when}"
    if result.status is Status.EXCLUDED:
        reason = f" ({one_line(result.exclusion)})" if result.exclusion else ""
        return f"was excluded{when}{reason}, so it was not run with {stack}"
    label = f"the label “{one_line(result.label)}”" if result.label else "no label"
    return f"got {label} with {stack}{when}, which does not count as a pass"


def answer(model: Model) -> str:
    """The newest stack's verdict and, if that did not run the model, the last that did."""
    sentence = f"{model.id} {outcome(model.result, model.stack)}"
    if older := model.older_run:
        return f"{sentence}; on an older stack, it {outcome(older, older.stack)}."
    return f"{sentence}."


def verdict_title(model: Model, result: Result | None) -> str:
    return f"{model.id}: {HEADLINES[status_of(result)]}"


def summary(sweep: Sweep) -> str:
    passed, run = sweep.counts[Status.PASS], sweep.run_count
    if not run:
        return f"No model was run with {sweep.stack}."
    return (
        f"{passed:,} of the {counted(run, 'model')} run ({percent(passed, run)}) "
        f"passed with {sweep.stack}."
    )


def changes_summary(comparisons: Sequence[Comparison]) -> str:
    sentences = []
    for comparison in comparisons:
        counts = [
            f"{len(changes):,} {CHANGES[kind][0].lower()}"
            for kind, changes in comparison.changes.items()
            if changes or kind is Kind.REGRESSED
        ]
        sentences.append(f"Since {comparison.baseline}: {', '.join(counts)}.")
    return " ".join(sentences) or "It is the oldest stack of its library."
