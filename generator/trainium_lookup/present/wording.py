"""Put results and stacks into words, as plain text for pages, link previews and the feed."""

from collections.abc import Sequence
from datetime import datetime

from trainium_lookup.catalog.catalog import Catalog, StackResults
from trainium_lookup.catalog.changes import ChangeKind, Comparison
from trainium_lookup.catalog.model import Verdict
from trainium_lookup.present.formats import day, percent
from trainium_lookup.records import Result, Stack, Status
from trainium_lookup.support.text import brief, counted, one_line
from trainium_lookup.upstream import DESCRIBED_TASKS, MAIN_LIBRARY

HEADLINES = {
    Status.PASS: "Passed on Trainium2",
    Status.FAIL: "Failed on Trainium2",
    Status.EXCLUDED: "Excluded from testing",
    Status.OTHER: "Other result",
    Status.UNTESTED: "Untested",
}
SAMPLE_MARK = "Made-up sample: "
OWN_RESULT_MEANING = "Your team recorded this result. It is not from Hugging Face or AWS."
# The title and the explanation of each way in which a model's result can differ between two stacks.
CHANGES = {
    ChangeKind.REGRESSED: ("Regressed", "Passed before, and fails now."),
    ChangeKind.FIXED: ("Fixed", "Failed before, and passes now."),
    ChangeKind.NEWLY_RUN: ("Newly run", "Not run before, so there is nothing to compare with."),
    ChangeKind.NO_LONGER_RUN: (
        "No longer run",
        "Run before, and not now. It may or may not still work.",
    ),
    ChangeKind.CORES: ("Cores changed", "Run both times, on a different number of cores."),
    ChangeKind.UNCLEAR: ("Unclear", "One of the two results is neither a pass nor a failure."),
}


def when(moment: datetime | None) -> str:
    """Return " on" and the day, or nothing if the day is unknown."""
    return f" on {day(moment)}" if moment else ""


def outcome(result: Result | None, stack: Stack | str) -> str:
    """Say what happened to a model on a stack, in words that follow its name or "it"."""
    if result is None:
        return f"is untested with {stack}"
    dated = when(result.tested_at)
    if result.status is Status.PASS:
        cores = f", using {counted(result.neuron_cores, 'core')}" if result.neuron_cores else ""
        return f"passed with {stack}{dated}{cores}"
    if result.status is Status.FAIL:
        return f"failed with {stack}{dated}"
    if result.status is Status.EXCLUDED:
        reason = f" ({brief(result.exclusion)})" if result.exclusion else ""
        return f"was excluded{dated}{reason}, so it was not run with {stack}"
    label = f"the label “{one_line(result.label)}”" if result.label else "no label"
    return f"got {label} with {stack}{dated}, which does not count as a pass"


def status(verdict: Verdict) -> str:
    """Return a verdict's status as a word, marked if the site's team recorded the result."""
    return f"{verdict.status} (own result)" if verdict.source == "own" else verdict.status


def meaning(result: Result) -> str:
    """Explain what a run's status tells the reader, and what it does not."""
    if result.is_own:
        return OWN_RESULT_MEANING
    if result.status is Status.PASS:
        return (
            f"{_how_it_passed(result)} A pass says nothing about throughput or longer generations."
        )
    if result.status is Status.FAIL:
        return "The model was run unmodified, and this result holds for this stack only."
    if result.disputed:
        return (
            "This run passed, but the dataset has another run of the model that did not, and "
            "that may have been on the same stack. So this does not count as a pass."
        )
    return "This site does not know that label, and makes no guess."


def _how_it_passed(result: Result) -> str:
    """Say what the test checked, which depends on the kind of model and on its cores."""
    if result.stack.library != MAIN_LIBRARY or result.task not in (None, *DESCRIBED_TASKS):
        return (
            "The published method (32 tokens, compared with a CPU run or, when sharded, only "
            "judged fluent) is for text generation. For this kind of model, see the dataset’s card."
        )
    if result.neuron_cores == 1:
        return "It generated 32 tokens on one core, and they were compared with a CPU run."
    if result.neuron_cores:
        return (
            "It generated 32 tokens. As it was sharded across cores, they were only judged fluent, "
            "not compared with a CPU run."
        )
    return (
        "It generated 32 tokens. On one core they are compared with a CPU run; "
        "when sharded, only judged fluent."
    )


def summary(catalog: Catalog, tested: StackResults) -> str:
    """Say how many of the models that were run on a stack passed."""
    passed, run = tested.counts[Status.PASS], tested.run_count
    if not run:
        return f"No model was run with {tested.stack}."
    rate = "a partial stack" if tested.stack in catalog.partial else percent(passed, run)
    return f"{passed:,} of the {counted(run, 'model')} run ({rate}) passed with {tested.stack}."


def not_run(catalog: Catalog, tested: StackResults) -> str | None:
    """Say how many of the library's models were not run on a stack."""
    stack, excluded = tested.stack, tested.counts[Status.EXCLUDED]
    absent = sum(
        model.stack.library == stack.library and stack not in model.results
        for model in catalog.models.values()
        if not model.is_private
    )
    total = excluded + absent
    if not total:
        return None
    sentence = f"Another {total:,} {'was' if total == 1 else 'were'} not run"
    if excluded and absent:
        return f"{sentence}: {excluded:,} excluded, and {absent:,} not in the dataset."
    return f"{sentence}."


def provenance(catalog: Catalog) -> str:
    """Say which commit of the dataset this is, and when it was pulled."""
    origin = catalog.snapshot.origin
    if not origin.revision:
        return "Built from local files, so the commit and the date of the pull are unknown."
    commit = f"{'Made-up commit' if catalog.sample else 'Commit'} {one_line(origin.revision[:12])}"
    dated = f"of {day(origin.committed_at)}" if origin.committed_at else "(date unknown)"
    return f"{commit} {dated}, pulled {day(origin.pulled_at)}."


def changes_summary(comparisons: Sequence[Comparison]) -> str:
    """Count the changes of each kind since each older stack."""
    sentences = []
    for comparison in comparisons:
        counts = [
            f"{len(changes):,} {CHANGES[kind][0].lower()}"
            for kind, changes in comparison.changes.items()
            if changes or kind is ChangeKind.REGRESSED
        ]
        sentences.append(f"Since {comparison.baseline}: {', '.join(counts)}.")
    return " ".join(sentences) or "It is the oldest stack of its library."
