"""What `show` prints: what the model's page says, from the same values."""

import shlex
from collections.abc import Iterator, Sequence

from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.catalog.evidence import Evidence, RelatedResults
from trainium_lookup.catalog.hardware import instance_of
from trainium_lookup.catalog.model import Model
from trainium_lookup.cli.layout import columns, spelled_out, wrapped
from trainium_lookup.present import formats, related, wording
from trainium_lookup.present.caveats import caveats
from trainium_lookup.present.logs import shown_log
from trainium_lookup.present.steps import Step, steps_for
from trainium_lookup.query.subject import Subject
from trainium_lookup.records import Result, Stack, Status
from trainium_lookup.support.text import listed, one_line

COLOURS = {Status.PASS: "green", Status.FAIL: "red", Status.OTHER: "yellow"}
_MOST_PASSES = 6


def headline(subject: Subject) -> str:
    verdict = subject.verdict
    name = verdict.model.id if verdict.model else one_line(verdict.query, 200)
    return wrapped(f"{name}: {wording.HEADLINES[verdict.status]}")


def body(catalog: Catalog, subject: Subject, getting_script: Step) -> Iterator[str]:
    model, result = subject.verdict.model, subject.verdict.result
    yield from map(wrapped, _verdict(catalog, subject))
    if facts := related.facts(subject.facts, subject.gated):
        yield ""
        yield from columns(facts)
    if subject.kin:
        yield from _related(subject, subject.kin)
    if model and result and result.status is Status.PASS:
        yield from _recipe(catalog, model, result, getting_script)
    elif model and model.was_run:
        yield from _error(catalog, result) if result and result.ran else ()
        yield from _passes(model)


def command_for(model: Model, stack: Stack) -> str:
    """The `show` that names this stack, on lines that fit."""
    return " \\\n    ".join(
        shlex.join(one_line(word, 300) for word in words)
        for words in (
            ("trainium-lookup", "show", model.id),
            ("--neuronx-cc", stack.neuronx_cc),
            ("--library", stack.library, "--library-version", stack.library_version),
        )
    )


def _verdict(catalog: Catalog, subject: Subject) -> Iterator[str]:
    verdict = subject.verdict
    model, result = verdict.model, verdict.result
    yield from (related.blocker(catalog, each) for each in subject.blockers)
    if subject.is_checkpoint:
        yield related.OWN_CHECKPOINT
        return
    if model is None:
        near = f" Near names: {listed(verdict.near)}." if verdict.near else ""
        yield f"The dataset has no model of this id. That is not a failure.{near}"
        yield "For evidence from its relatives, give its folder or its config.json."
        return
    is_newest = verdict.stack == model.stack
    yield wording.answer(model) if is_newest else f"It {wording.outcome(result, verdict.stack)}."
    if verdict.passed and (instance := instance_of(result)):
        yield f"The smallest instance for that is {instance} (derived, not tested)."
    yield from caveats(model, verdict.stack)
    yield wording.meaning(result)


def _recipe(catalog: Catalog, model: Model, result: Result, getting_script: Step) -> Iterator[str]:
    if (recipe := catalog.recipe(result)) is None:
        return
    yield "\nThe tested versions"
    yield from columns(
        [(one_line(name, 40), one_line(version)) for name, version in result.versions]
    )
    steps = steps_for(model, result, recipe, getting_script)
    yield f"\n{steps.title}"
    for number, step in enumerate(steps.steps, start=1):
        yield wrapped(spelled_out((*step.lead, " ", *step.rest)), f"{number}. ")
        if step.command:
            yield f"\n     {step.command}\n"
        yield from (wrapped(spelled_out(note), "   ") for note in step.notes)


def _error(catalog: Catalog, result: Result) -> Iterator[str]:
    if cause := catalog.cause(result):
        yield f"\n{wrapped(one_line(cause.title, 300), 'Cause: ')}"
    if result.error:
        yield ""
        log = shown_log(result.error)
        lines = log.excerpt.text.strip("\n").split("\n")
        yield from (wrapped(line, "  | ", "  |   ") for line in lines if line.strip())
        if log.excerpt != log:
            yield "This is cut from a longer log: see --json, or the snapshot."


def _passes(model: Model) -> Iterator[str]:
    if (newest := model.newest_pass) is None:
        yield "\nIt passes on no tested stack."
        return
    yield "\nIt passes with:"
    yield from (f"  {one_line(str(each.stack), 200)}" for each in model.passes[:_MOST_PASSES])
    if (more := len(model.passes) - _MOST_PASSES) > 0:
        yield f"  and on {more:,} more"
    yield f"For the steps of its newest pass:\n  {command_for(model, newest.stack)}"


def _related(subject: Subject, kin: RelatedResults) -> Iterator[str]:
    if weights := related.weights(subject.facts):
        yield f"\n{wrapped(weights)}"
    yield f"\n{related.title(kin)}"
    for base in kin.bases:
        declared = f"{related.derivative(base.declared)} of {base.declared.id}"
        yield wrapped(f"It declares itself {declared}{related.state_of(base)}.")
    yield wrapped(" ".join(related.relatives(kin)))
    if shown := related.shown(kin):
        yield ""
        yield from _table(shown)
        yield f"\n{related.ABOUT_OTHERS}"
    if kin.passing:
        nearest = kin.passing[0]
        yield wrapped(f"The recipe of {nearest.model.id} is that model’s own:")
        yield f"  {command_for(nearest.model, nearest.run.stack)}"


def _table(evidence: Sequence[Evidence]) -> Iterator[str]:
    rows = [
        (
            each.run.status + " (older)" * bool(each.model.older_run),
            formats.parameters(each.model.facts.parameters),
            formats.number(each.run.neuron_cores),
            each.relation.removeprefix("same-").replace("architecture", "family"),
            each.model.id,
        )
        for each in evidence
    ]
    return columns([("Result", "Size", "Cores", "Shares", "Model"), *rows])
