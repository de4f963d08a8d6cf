"""The next step and the alternatives in words. No sentence names the model that it is about."""

import shlex
from dataclasses import dataclass
from functools import lru_cache

from trainium_lookup import upstream
from trainium_lookup.catalog.alternatives import Alternative, Why
from trainium_lookup.catalog.hardware import instance_of
from trainium_lookup.catalog.next_step import Action, NextStep
from trainium_lookup.catalog.profile import Profile
from trainium_lookup.present import urls
from trainium_lookup.records import Stack
from trainium_lookup.support.text import one_line

TITLE = "Models to run instead"
OTHER_MODELS = "Each is another model that passed. That says nothing of quality, or of this one."
WHY = {
    Why.ORIGINAL: "Its original",
    Why.SAME_FAMILY: "Same makers",
    Why.SAME_ARCHITECTURE: "Same architecture",
    Why.SAME_TASK: "Same task",
}
BY_NAME = "matched by name"
NO_TASK = "No other model can be offered, as its task is not known."
NONE_PASSED = "No other model can be offered, as none that passed here is known to have its task."


@dataclass(frozen=True, slots=True)
class Sentence:
    """`lead` says what to do, and on a page it is the `link`: a path or a whole address."""

    lead: str
    rest: str
    link: str

    def __str__(self) -> str:
        return self.lead + self.rest


# The lead and the rest of each step that leads to a pass. The Check page fills them too.
STEPS = {
    Action.RUN: ("Run it", "{instance}."),
    Action.PIN: ("Pin {pins}", ", with which it passed."),
    Action.USE_ORIGINAL: ("Run the original, {model}", "{how}{where}."),
    Action.REPLACE: ("Run {model} instead", ", another model that passed."),
    Action.TRY: ("Try it yourself", ", starting from the script of {model}{where}."),
}
HOW = f" ({BY_NAME})"
WHERE = ", which passed with {pins}"
_OWN = "That pass is an own result."
_INSTANCE = " on {instance}, the smallest instance for it (derived, not tested)"
WITHOUT_A_PASS = {
    Action.REPLACE: Sentence(
        "Look among the models that pass",
        ", as none can be offered in its place.",
        f"{urls.MODELS}?status=pass",
    ),
    Action.TRY: Sentence(
        "Try it yourself", " with AWS’s guide, as no relative’s script fits it.", upstream.SETUP_URL
    ),
    Action.IDENTIFY: Sentence(
        "Give its config.json", " to find its relatives, as nothing is known of it.", urls.CHECK
    ),
}


@lru_cache(maxsize=4096)
def sentence(step: NextStep) -> Sentence:
    if not (step.model and step.result):
        return WITHOUT_A_PASS[step.action]
    stack, instance = step.result.stack, instance_of(step.result)
    pins = " and ".join(part for part in parts_of(stack) if part not in parts_of(step.asked))
    parts = {
        "model": step.model.id,
        "pins": pins,
        "how": HOW if step.by_name else "",
        "where": WHERE.format(pins=pins) if pins else "",
        "instance": _INSTANCE.format(instance=instance) if instance else "",
    }
    lead, rest = (each.format_map(parts) for each in STEPS[step.action])
    if step.result.is_own:
        return Sentence(lead, f"{rest} {_OWN}", f"{urls.model(step.model.id)}#own")
    return Sentence(lead, rest, f"{urls.result(step.model.id, stack)}#run")


def parts_of(stack: Stack) -> tuple[str, str]:
    """The two things that can be pinned."""
    compiler, library = f"neuronx-cc {stack.neuronx_cc}", f"{stack.library} {stack.library_version}"
    return one_line(compiler), one_line(library)


def why(alternative: Alternative, by_name: bool) -> str:
    """`by_name` is whether the original was matched so."""
    is_guess = by_name and alternative.why is Why.ORIGINAL
    return f"{WHY[alternative.why]}, {BY_NAME}" if is_guess else WHY[alternative.why]


def why_none(profile: Profile) -> str:
    return NONE_PASSED if profile.task else NO_TASK


def licence_differs(alternative: Alternative, own: str | None) -> bool:
    return own is not None and alternative.model.facts.license not in (None, own)


def command(*words: str) -> str:
    return shlex.join(one_line(word, 1000) for word in ("trainium-lookup", *words))
