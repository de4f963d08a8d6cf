"""Put the next step and the alternatives into words.

The next step is the one thing to do about a model. An alternative is another model that passed, for
the same task. No sentence names the model that it is about, so that many models can share one.

A model's base is the one that it was made from. A quantized copy's original is the model whose
weights it holds.
"""

import shlex
from collections.abc import Callable
from dataclasses import dataclass

from trainium_lookup import upstream
from trainium_lookup.catalog.alternatives import Alternative, OfferReason
from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.catalog.hardware import instance_of
from trainium_lookup.catalog.next_step import Action, NextStep
from trainium_lookup.catalog.profile import Profile
from trainium_lookup.present import related, urls
from trainium_lookup.present.related import BY_NAME
from trainium_lookup.present.stack_names import names_of
from trainium_lookup.records import Stack
from trainium_lookup.support.text import one_line

TITLE = "Models to run instead"
OTHER_MODELS = "Each is another model that passed. That says nothing of quality, or of this one."
WHY = {
    OfferReason.ORIGINAL: "Its original",
    OfferReason.SAME_PUBLISHER: "Same publisher",
    OfferReason.SAME_ARCHITECTURE: "Same architecture",
    OfferReason.SAME_TASK: "Same task",
}
NO_TASK = "No other model can be offered, as its task is not known."
NONE_PASSED = "No other model can be offered, as none that passed here is known to have its task."

# Each step that leads to a pass, as what to do and the rest of the sentence.
STEPS = {
    Action.RUN: ("Run it", "{instance}."),
    Action.PIN: ("Pin {stack}", ", with which it passed."),
    Action.USE_ORIGINAL: ("Run the original, {model}", "{how}{where}."),
    Action.REPLACE: ("Run {model} instead", ", another model that passed."),
    Action.TRY: ("Try it yourself", ", starting from the script of {model}{where}."),
}
TRY_ANOTHER_STACK = (
    "Try it with {stack}",
    ". Nobody has run it there, and its base, {model}, passes there.",
)
# These fill {how} and {where} above, if the original was guessed or the pass is on another stack.
HOW = f" ({BY_NAME})"
WHERE = ", which passed with {stack}"


@dataclass(frozen=True, slots=True)
class Sentence:
    """A next step in words. `lead` says what to do, and `rest` goes on from it.

    On a page the lead links to `link`, which is a path on the site or a whole address.
    """

    lead: str
    rest: str
    link: str

    def __str__(self) -> str:
        return self.lead + self.rest


def sentence(
    catalog: Catalog, step: NextStep, name: Callable[[Stack], str] | None = None
) -> Sentence:
    """Put a next step into words. A stack is named by `name`, or else by its exact versions."""
    if not (step.model and step.result):
        return without_a_pass(catalog, step.action)
    passed, instance = step.result, instance_of(step.result)
    stack = name(passed.stack) if name else exact_name(catalog, passed.stack)
    parts = {
        "model": step.model.id,
        "stack": stack,
        "how": HOW if step.by_name else "",
        "where": "" if passed.stack == step.asked_stack else WHERE.format(stack=stack),
        "instance": f" on {instance}" if instance else "",
    }
    # After the model's own failure, the step is to try it on a stack where its base passes.
    templates = TRY_ANOTHER_STACK if step.after_failure else STEPS[step.action]
    lead, rest = (each.format_map(parts) for each in templates)
    if passed.is_own:
        recorded = " Your team recorded that pass." if step.action is Action.PIN else ""
        return Sentence(lead, rest + recorded, f"{urls.model(step.model.id)}#own")
    # A link to another model lands at the top of its page, where its name is in view.
    anchor = "#run" if step.action in (Action.RUN, Action.PIN) else ""
    return Sentence(lead, rest, urls.result(step.model.id, passed.stack) + anchor)


def without_a_pass(catalog: Catalog, action: Action) -> Sentence:
    """Put into words a next step that leads to no pass."""
    if action is Action.REPLACE:
        rest = ", as none can be offered in its place."
        return Sentence("Look among the models that pass", rest, f"{urls.MODELS}?status=pass")
    if action is Action.TRY:
        rest = " with AWS’s guide, as no relative’s script fits it."
        return Sentence("Try it yourself", rest, upstream.SETUP_URL)
    # What is left is Action.IDENTIFY, for a model of which nothing is known.
    if not catalog.tested_tasks:
        return Sentence("Give its config.json", " to see how similar models did.", urls.CHECK)
    rest = (
        f". {related.tested_tasks(catalog)} If it is one of those, give its config.json to see "
        "how similar models did."
    )
    return Sentence("Find out what it is", rest, urls.CHECK)


def exact_name(catalog: Catalog, stack: Stack) -> str:
    """Name a stack by the versions that one would pin, and say so if it is partial."""
    return one_line(str(stack), 200) + names_of(catalog).partial_mark(stack)


def why(alternative: Alternative, by_name: bool) -> str:
    """Say why a model is offered. `by_name` is whether the original was matched by its name."""
    is_guess = by_name and alternative.why is OfferReason.ORIGINAL
    return f"{WHY[alternative.why]}, {BY_NAME}" if is_guess else WHY[alternative.why]


def why_none(profile: Profile) -> str:
    """Say why no other model is offered."""
    return NONE_PASSED if profile.task else NO_TASK


def licence_differs(alternative: Alternative, licence: str | None) -> bool:
    """Tell whether an alternative is known to have another licence than the given one."""
    return licence is not None and alternative.model.facts.license not in (None, licence)


def command(*words: str) -> str:
    """Return a `trainium-lookup` command that is safe to paste into a shell."""
    return shlex.join(one_line(word, 1000) for word in ("trainium-lookup", *words))


def stack_options(stack: Stack) -> list[str]:
    """Return the options that ask a command for exactly this stack."""
    library = ["--library", stack.library, "--library-version", stack.library_version]
    return ["--neuronx-cc", stack.neuronx_cc, *library]
