"""Print the answer about one model in the terminal, in the same words as the model's page.

Most functions yield the lines of one section. Their `source` holds the options, such as `--sample`,
with which a command that we print reads the same data as this one.
"""

import shlex
from collections.abc import Iterator, Sequence

from trainium_lookup.catalog.evidence import RelatedResults, Relation
from trainium_lookup.catalog.hardware import instance_of
from trainium_lookup.catalog.next_step import Action
from trainium_lookup.cli.show.saving import Saved
from trainium_lookup.cli.terminal import columns, numbered, wrapped
from trainium_lookup.present import answer_text, formats, next_steps, related
from trainium_lookup.present.logs import shown_log
from trainium_lookup.query.answer import Answer
from trainium_lookup.query.checkpoints import path_note
from trainium_lookup.query.trying import adapted_script, adapted_steps, why_no_script
from trainium_lookup.recipes.script import NotAdaptable
from trainium_lookup.recipes.steps import Code, Step, steps_for
from trainium_lookup.records import Result, Status
from trainium_lookup.support.text import one_line

COLOURS = {Status.PASS: "green", Status.FAIL: "red", Status.OTHER: "yellow"}
_MOST_PASSES_LISTED = 6
# Short enough for a table in a terminal. A model of the same size has the same architecture too.
_RELATIONS = {
    Relation.BASE: "its base",
    Relation.SAME_SIZE: "same size",
    Relation.SAME_ARCHITECTURE: "same architecture",
}


def headline(answer: Answer) -> str:
    """Return the first line, which has the model's name and its status."""
    verdict = answer.verdict
    name = verdict.model.id if verdict.model else one_line(verdict.query, 200)
    return wrapped(f"{name}: {answer_text.headline(answer)}")


def body(answer: Answer, saved: Saved | None, source: Sequence[str]) -> Iterator[str]:
    """Yield the lines under the headline. `saved` is the script that `--save` wrote, if any."""
    yield from _verdict(answer)
    yield from _next_step(answer, source)
    yield from _facts(answer)
    if answer.related:
        yield from _related(answer, answer.related)
    if not answer.verdict.passed and answer.was_ever_run:
        yield from _error(answer)
        yield from _passes(answer)
    if saved and not saved.is_run_by_steps:
        yield ""
        yield wrapped(f"{saved.path} is the script of the dataset’s run on this stack.")
    else:
        yield from _recipe(answer, _getting_script(answer, saved, source), source)
    if not answer.verdict.passed and (answer.verdict.model or answer.profile.task):
        yield from _alternatives(answer)


def _verdict(answer: Answer) -> Iterator[str]:
    """Yield what happened on the stack, what that means, and the notes."""
    yield wrapped(answer_text.outcome(answer))
    yield from map(wrapped, answer_text.reasons(answer))
    if cause := answer_text.cause(answer):
        yield wrapped(cause, "Cause: ")
    yield wrapped(answer_text.meaning(answer))
    result = answer.verdict.result
    if result and result.is_own and result.extra.get("note"):
        yield wrapped(one_line(result.extra["note"], 500), "Your team’s note: ", "  ")
    for each in answer_text.notes(answer):
        yield wrapped(each.text, "Note: ")


def _next_step(answer: Answer, source: Sequence[str]) -> Iterator[str]:
    """Yield the next step, with the command or the link that starts it."""
    step = answer.next_step
    sentence = next_steps.sentence(answer.catalog, step)
    yield f"\n{wrapped(str(sentence), 'Next step: ', '  ')}"
    if step.action is Action.IDENTIFY:
        yield f"  {next_steps.command('show', 'path/to/config.json', *source)}"
    elif step.action is Action.TRY:
        yield "  The steps are below." if step.result else f"  {sentence.link}"
    elif step.result and step.action is not Action.RUN:
        yield f"  {_show_command(step.result, source)}"


def _show_command(result: Result, source: Sequence[str]) -> str:
    """Return the `show` command for a result, on lines that fit a terminal."""
    stack = next_steps.stack_options(result.stack)
    lines = (["trainium-lookup", "show", result.model_id], stack[:2], stack[2:], source)
    return " \\\n    ".join(
        shlex.join(one_line(word, 1000) for word in words) for words in lines if words
    )


def _facts(answer: Answer) -> Iterator[str]:
    """Yield the model's architecture, size and the like, and what follows from them."""
    model = answer.verdict.model
    qualifier = answer.size.qualifier if answer.size else ""
    if facts := related.facts(answer.facts, model.gated if model else None, qualifier=qualifier):
        yield ""
        yield from columns(facts)
    if answer.related:
        for note in related.notes(
            answer.catalog, answer.facts, answer.profile.blockers, qualifier=qualifier
        ):
            yield f"\n{wrapped(note)}"


def _getting_script(answer: Answer, saved: Saved | None, source: Sequence[str]) -> Step:
    """Return the step of the recipe that puts its script into the working folder."""
    step = answer.next_step
    if saved:
        return Step(
            ("Put the script on the instance.",), ("It is saved as ", Code(str(saved.path)), ".")
        )
    if answer.recipe and answer.recipe.is_adapted and answer.recipe.script_from:
        try:
            adapted_script(answer)
        except NotAdaptable as why:
            return _adapting_by_hand(answer, answer.recipe.script_from, str(why), source)
    if step.action is Action.PIN and step.result:
        return Step(("Get the script.",), (), _saving_command(step.result, source))
    return Step(("Get the script:",), ("repeat this command with ", Code("--save ."), "."))


def _adapting_by_hand(answer: Answer, relative: Result, why: str, source: Sequence[str]) -> Step:
    """Return the step that takes the place of `--save`, where that would refuse to write try.py."""
    if answer.checkpoint and not answer.folder:
        return Step(("Get the script.",), (why,))
    advice = "That saves the tested script. Change it to load your model, and name it try.py."
    if answer.folder:
        advice += " Give it only a copy of your checkpoint: it may delete the folder that it loads."
    reason = why.splitlines()[0]
    command = _saving_command(relative, source)
    return Step(("Adapt the script by hand.",), (reason,), command, ((advice,),))


def _saving_command(result: Result, source: Sequence[str]) -> str:
    """Return the command that saves a result's script in the working folder."""
    stack = next_steps.stack_options(result.stack)
    return next_steps.command("show", result.model_id, *stack, *source, "--save", ".")


def _recipe(answer: Answer, getting_script: Step, source: Sequence[str]) -> Iterator[str]:
    """Yield the numbered steps that run or try this model. Another model's steps are left out."""
    model, step, recipe = answer.verdict.model, answer.next_step, answer.recipe
    if step.action is Action.TRY or (recipe and recipe.is_adapted):
        if steps := adapted_steps(answer, getting_script, source):
            yield from numbered(steps)
        elif recipe:
            yield f"\n{wrapped(why_no_script(answer) or '')}"
    elif model and step.model is model and recipe and recipe.script_from:
        passed = recipe.script_from
        if set_up := answer.catalog.recipe(passed):
            versions = [(one_line(name, 40), one_line(number)) for name, number in passed.versions]
            yield "\nThe tested versions"
            yield from columns(versions)
            yield from numbered(steps_for(model, passed, set_up, getting_script))


def _error(answer: Answer) -> Iterator[str]:
    """Yield the part of a failed run's log that shows its error."""
    result = answer.verdict.result
    if not (result and result.ran and result.error):
        return
    log = shown_log(result.error)
    yield "\nThe error"
    for line in log.excerpt.text.split("\n"):
        if line.strip():
            yield wrapped(line, "  | ", "  |   ")
    if log.excerpt != log:
        yield "This is cut from a longer log: see --json, or the snapshot."


def _passes(answer: Answer) -> Iterator[str]:
    """Yield the stacks on which the model passes."""
    if not answer.passes:
        yield "\nIt passes on no tested stack."
        return
    yield "\nIt passes with:"
    for each in answer.passes[:_MOST_PASSES_LISTED]:
        own = " (own result)" if each.is_own else ""
        yield f"  {next_steps.exact_name(answer.catalog, each.stack)}{own}"
    more = len(answer.passes) - _MOST_PASSES_LISTED
    if more > 0:
        yield f"  and on {more:,} more"


def _related(answer: Answer, relatives: RelatedResults) -> Iterator[str]:
    """Yield how related models did, in a paragraph and then a table with footnotes."""
    sentences = [
        f"{related.declaration(base.declared)} {base.declared.id}{related.how_base_did(base)}"
        for base in relatives.profile.bases
    ]
    local_base = path_note(answer.catalog, answer.checkpoint) if answer.checkpoint else None
    if local_base:
        sentences.append(local_base)
    sentences += related.evidence_summary(relatives)
    if sentences:
        yield f"\n{related.TITLE}\n{wrapped(' '.join(sentences))}"
    evidence = related.evidence_to_show(relatives)
    if not evidence:
        return
    rows = [("Result", "Size", "Cores", "Relation", "Model")]
    for each in evidence:
        status = f"{each.run.status}*" if related.status_remark(each.model) else each.run.status
        size = formats.parameters(each.model.facts.parameters)
        cores = formats.number(each.run.neuron_cores)
        rows.append((status, size, cores, _RELATIONS[each.relation], each.model.id))
    yield ""
    yield from columns(rows)
    yield ""
    for each in evidence:
        if related.status_remark(each.model):
            yield wrapped(f"{each.model.id} {related.how_it_did(each.model)}.", "* ")
    yield related.ABOUT_OTHERS


def _alternatives(answer: Answer) -> Iterator[str]:
    """Yield the other models that pass and could be run instead."""
    if not answer.alternatives:
        yield f"\n{wrapped(next_steps.why_none(answer.profile))}"
        return
    yield f"\n{next_steps.TITLE}\n{wrapped(next_steps.OTHER_MODELS)}\n"
    for each in answer.alternatives:
        facts = each.model.facts
        details = [next_steps.why(each, answer.profile.original_is_guessed)]
        if facts.parameters:
            details.append(formats.parameters(facts.parameters))
        if next_steps.licence_differs(each, answer.facts.license):
            details.append(f"{one_line(facts.license or '')} (another licence)")
        elif facts.license:
            details.append(one_line(facts.license))
        if instance := instance_of(each.result):
            details.append(instance)
        yield f"  {each.model.id}"
        yield wrapped("; ".join(details), " " * 4)
