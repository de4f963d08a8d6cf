"""What `show` prints: what the model's page says, from the same values."""

import shlex
from collections.abc import Iterator

from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.catalog.evidence import RelatedResults
from trainium_lookup.catalog.hardware import instance_of
from trainium_lookup.catalog.model import Model
from trainium_lookup.catalog.next_step import Action
from trainium_lookup.cli.layout import columns, numbered, wrapped
from trainium_lookup.cli.show import trial
from trainium_lookup.present import formats, next_steps, related, wording
from trainium_lookup.present.caveats import caveats
from trainium_lookup.present.logs import shown_log
from trainium_lookup.present.steps import Step, steps_for
from trainium_lookup.query.checkpoints import SizeSource, path_note
from trainium_lookup.query.subject import Subject
from trainium_lookup.records import Result, Stack, Status
from trainium_lookup.support.text import listed, one_line

COLOURS = {Status.PASS: "green", Status.FAIL: "red", Status.OTHER: "yellow"}
_MOST_PASSES = 6


def headline(subject: Subject) -> str:
    verdict = subject.verdict
    name = verdict.model.id if verdict.model else one_line(verdict.query, 200)
    own = " (own result)" if verdict.source == "own" else ""
    return wrapped(f"{name}: {wording.headline(verdict.status, subject.profile.blockers)}{own}")


def body(catalog: Catalog, subject: Subject, getting_script: Step) -> Iterator[str]:
    model, result = subject.verdict.model, subject.verdict.result
    yield from map(wrapped, _verdict(catalog, subject))
    yield from _next_step(subject)
    about = subject.size is not None and subject.size.source is SizeSource.ESTIMATED
    if facts := related.facts(subject.facts, model.gated if model else None, about=about):
        yield ""
        yield from columns(facts)
    if subject.related:
        notes = related.notes(catalog, subject.facts, subject.profile.blockers, about=about)
        yield from (f"\n{wrapped(note)}" for note in notes)
        yield from _related(catalog, subject, subject.related)
    if model and subject.verdict.passed:
        if passed := model.pass_on(subject.verdict.stack):
            yield from _recipe(catalog, model, passed, getting_script)
        return
    if subject.next_step.action is Action.TRY:
        yield from trial.lines(catalog, subject, getting_script)
    if model and (model.was_run or model.own):
        yield from _error(catalog, result) if result and result.ran else ()
        yield from _passes(model)
    if model or subject.checkpoint:
        yield from _alternatives(subject)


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
    blockers = () if verdict.ran else subject.profile.blockers
    yield from (related.blocker(catalog, each) for each in blockers)
    if subject.checkpoint:
        yield related.OWN_CHECKPOINT
    elif model is None:
        near = f" Near names: {listed(verdict.near)}." if verdict.near else ""
        yield f"The dataset has no model of this id. That is not a failure.{near}"
    elif blockers and not model.was_run:
        yield from (*caveats(model, verdict.stack), wording.BLOCKED)
    else:
        is_newest = verdict.stack == model.stack and not model.own
        yield (
            wording.answer(model) if is_newest else f"It {wording.outcome(result, verdict.stack)}."
        )
        yield from (*caveats(model, verdict.stack), wording.meaning(result))
    if result and result.is_own and (note := result.extra.get("note")):
        yield f"Its note: {one_line(note, 500)}"


def _next_step(subject: Subject) -> Iterator[str]:
    step, sentence = subject.next_step, next_steps.sentence(subject.next_step)
    yield f"\n{wrapped(str(sentence), 'Next step: ', '  ')}"
    if step.action is Action.IDENTIFY:
        yield f"  {next_steps.command('show', 'path/to/config.json')}"
    elif step.action is Action.TRY and step.result:
        yield "  The steps are below."
    elif step.model and step.result and step.action is not Action.RUN:
        yield f"  {command_for(step.model, step.result.stack)}"
    elif step.action is Action.TRY:
        yield f"  {sentence.link}"


def _recipe(catalog: Catalog, model: Model, result: Result, getting_script: Step) -> Iterator[str]:
    if (recipe := catalog.recipe(result)) is None:
        return
    yield "\nThe tested versions"
    yield from columns(
        [(one_line(name, 40), one_line(version)) for name, version in result.versions]
    )
    yield from numbered(steps_for(model, result, recipe, getting_script))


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
    if not model.standing_passes:
        yield "\nIt passes on no tested stack."
        return
    yield "\nIt passes with:"
    for each in model.standing_passes[:_MOST_PASSES]:
        yield f"  {one_line(str(each.stack), 200)}{' (own result)' * each.is_own}"
    if (more := len(model.standing_passes) - _MOST_PASSES) > 0:
        yield f"  and on {more:,} more"


def _related(catalog: Catalog, subject: Subject, kin: RelatedResults) -> Iterator[str]:
    bases = [
        f"{related.declaration(base.declared)} {base.declared.id}{related.state_of(base)}"
        for base in kin.profile.bases
    ]
    path = path_note(catalog, subject.checkpoint) if subject.checkpoint else None
    if sentences := " ".join(filter(None, (*bases, path, *related.relatives(kin)))):
        yield f"\n{related.TITLE}\n{wrapped(sentences)}"
    if rows := [
        (
            f"{each.run.status}{'*' if related.aside(each.model) else ''}",
            formats.parameters(each.model.facts.parameters),
            formats.number(each.run.neuron_cores),
            each.relation.removeprefix("same-").replace("architecture", "family"),
            each.model.id,
        )
        for each in related.shown(kin)
    ]:
        yield ""
        yield from columns([("Result", "Size", "Cores", "Shares", "Model"), *rows])
        yield ""
        yield from (
            wrapped(f"{each.model.id} {related.record_of(each.model)}.", "* ")
            for each in related.shown(kin)
            if related.aside(each.model)
        )
        yield related.ABOUT_OTHERS


def _alternatives(subject: Subject) -> Iterator[str]:
    if not subject.alternatives:
        yield f"\n{wrapped(next_steps.why_none(subject.profile))}"
        return
    yield f"\n{next_steps.TITLE}\n{wrapped(next_steps.OTHER_MODELS)}\n"
    for each in subject.alternatives:
        known, differs = each.model.facts, next_steps.licence_differs(each, subject.facts.license)
        details = (
            next_steps.why(each, subject.profile.is_by_name),
            known.parameters and formats.parameters(known.parameters),
            known.license and one_line(known.license) + " (another licence)" * differs,
            instance_of(each.result),
        )
        yield f"  {each.model.id}"
        yield wrapped("; ".join(detail for detail in details if isinstance(detail, str)), " " * 4)
