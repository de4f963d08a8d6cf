"""Put a plan into words, for the terminal, the Markdown, the CSV and the Check page alike.

A plan tells a team what to do about each model of its list, on one choice of stacks. A model "can
run" on a stack if it passes there, or if it is a quantized copy whose original passes there.

The Check page is given these same templates, and check/plan-words.js fills them in.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.catalog.next_step import Action
from trainium_lookup.present import answer_text, next_steps, related, wording
from trainium_lookup.present.stack_names import names_of, short_versions
from trainium_lookup.query.answer import Answer
from trainium_lookup.query.best_stack import Fit
from trainium_lookup.query.fleet import ListedModel
from trainium_lookup.query.plan import Plan
from trainium_lookup.records import Stack
from trainium_lookup.support.text import counted, one_line


@dataclass(frozen=True, slots=True)
class Group:
    """The heading of the models that need one kind of step, and what holds for all of them."""

    title: str
    caveat: str = ""


TITLE = "Migration plan for Trainium2"
GROUPS = {
    Action.RUN: Group("Run as they are"),
    Action.USE_ORIGINAL: Group(
        "Run the original in place of a quantized copy",
        "Quantized checkpoints are not tested. An original needs more memory than its copy.",
    ),
    Action.PIN: Group(
        "Run on another stack", "A model that needs another stack needs an environment of its own."
    ),
    Action.TRY: Group(
        "Try first",
        "A similar model’s script is only a place to start. It has never run on yours.",
    ),
    Action.REPLACE: Group(
        "Replace",
        "A replacement is another model for the same task. Its pass says nothing of its quality.",
    ),
    Action.IDENTIFY: Group("Identify first"),
}

# The opening.
DECISION = "Use {stacks}: {passing} there."
ON_STACKS = "{passing} with {stacks}."
ON_SEVERAL = "{passing}, each on the stack that its row names."
WITH_ORIGINALS = "With originals in place of quantized copies, {running} can run."
IS_BEST = "This is the best stack for these models."
IS_BEST_ALLOWED = "This is the best of the stacks that were allowed."
NO_BEST = "No stack has a pass for any of these models."
BETTER = "The best stack for these models is {stacks}, where {gain}."
GAIN_IN_RUNNING = "{there} can run instead of {here}"
FEWER_RUNNING = "{there} can run on one compiler with complete results, against {here} here"
GAIN_IN_BASES = "as many can run, and {more} more of the rest {have} a base that passes"
NO_GAIN = "as many can run. It comes first only as the newest complete stack"
PASS_MEANS = (
    "A pass means that a short test of the unmodified model ran on Trainium2. It says nothing "
    "about throughput or the quality of long outputs."
)
VERSIONS = "The exact versions:"
OWN_COUNT = (
    "Own results count here, for {models}. Your team recorded them, and not Hugging Face or AWS."
)
ONE_SKIPPED = "1 item of the list was skipped, and not checked."
SKIPPED = "{count} items of the list were skipped, and not checked."
NEEDS_COLUMNS = ("What must be done", "Models")
INSTANCES = "The instances that these steps lead to (derived, not tested): {instances}."
NO_INSTANCE = "none known"

# The tables of models.
MODEL_COLUMN = "Model"
UNTITLED_COLUMN = "Column {number}"
OUR_COLUMNS = {
    "stack": "Checked on",
    "status": "Test result",
    "step": "Next step",
    "instance": "Instance",
    "remarks": "Remarks",
}
CSV_COLUMNS = tuple(
    f"trainium_{name}" for name in ("status", "stack", "instance", "next_step", "detail")
)
OTHER_LICENCE = "The replacement has another licence: the Hub gives “{theirs}”, not “{ours}”."
PINS = "The exact versions: {compiler} {library}."
OWN = "own result"
PARTIAL_STACK = "partial stack"
OWN_STACK = "own results only"

# The comparison of stacks, and the end.
MOST_CHOICES = 3
CHOICES_TITLE = "The best stacks for these models"
CHOICE_COLUMNS = ("Stack, best first", "Pass", "Run as the original", "Only the base passes")
DIFFERENCES = "These models can run on some of those stacks, and not on others:"
ORIGINAL_PASSES = "its original passes"
OTHER_VERSIONS = "The exact versions of the other stacks:"
SKIPPED_TITLE = "Skipped, and not checked"


@dataclass(frozen=True, slots=True)
class StackWords:
    """The ways in which a plan names one stack. Each says if the stack is partial."""

    short: str
    with_sdk: str
    # The two halves of the short name, such as "neuronx-cc 2.28" and "diffusers 0.36".
    compiler_alone: str
    library_alone: str
    # The two exact versions, as pip takes them.
    compiler_pin: str
    library_pin: str
    partial_note: str


@lru_cache(maxsize=4)
def stack_words(catalog: Catalog) -> dict[Stack, StackWords]:
    """Name every stack that can be asked for."""
    names, words = names_of(catalog), {}
    for stack, (compiler, version) in short_versions(catalog.askable_stacks).items():
        own = f" ({OWN_STACK})" if stack in catalog.own_stacks else ""
        words[stack] = StackWords(
            short=names.name(stack) + own,
            with_sdk=names.name_with_sdk(stack) + own,
            compiler_alone=f"neuronx-cc {compiler}",
            library_alone=f"{stack.library} {version}{names.partial_mark(stack)}{own}",
            compiler_pin=f"neuronx-cc=={stack.neuronx_cc}",
            library_pin=f"{stack.library}=={stack.library_version}",
            partial_note=names.partial_note(stack),
        )
    return words


def choice_name(catalog: Catalog, stacks: Sequence[Stack]) -> str:
    """Name stacks that share a compiler: "neuronx-cc 2.28 and transformers 5.20, plus timm 1.0"."""
    words = stack_words(catalog)
    first, *others = (words[stack] for stack in stacks)
    return ", plus ".join([first.with_sdk, *(each.library_alone for each in others)])


def shown_name(model: ListedModel) -> str:
    """Return a listed model's name as one line of harmless text."""
    return one_line(model.name, 200)


def headline(plan: Plan) -> str:
    """Say which stack the plan is for, and how many of its models pass there."""
    compilers = {stack.neuronx_cc for stack in plan.stacks}
    libraries = {stack.library for stack in plan.stacks}
    if len(compilers) > 1 or len(libraries) < len(plan.stacks):
        template = ON_SEVERAL
    elif plan.is_on_best and plan.best.running:
        template = DECISION
    else:
        template = ON_STACKS
    return template.format(stacks=choice_name(plan.catalog, plan.stacks), passing=passing(plan))


def passing(plan: Plan) -> str:
    """Say how many of the models pass: "5 of 25 models pass"."""
    count, total = plan.fits[Fit.PASSES], len(plan.models)
    verb = "passes" if 1 in (count, total) else "pass"
    return f"{count:,} of {counted(total, 'model')} {verb}"


def with_originals(plan: Plan) -> str:
    """Say how many models run once originals are counted, if any original is."""
    if not plan.fits[Fit.ORIGINAL_PASSES]:
        return ""
    return WITH_ORIGINALS.format(running=f"{plan.running:,}")


def against_best(plan: Plan) -> str:
    """Say in one line that the plan is for the best stack, or what the best one would gain."""
    best = plan.best
    if not any(choice.fits for choice in plan.ranking):
        return NO_BEST
    if plan.is_on_best:
        return IS_BEST if len(plan.allowed) == len(plan.catalog.askable_stacks) else IS_BEST_ALLOWED
    more_bases = best.fits[Fit.BASE_PASSES] - plan.fits[Fit.BASE_PASSES]
    counts = {"there": f"{best.running:,}", "here": f"{plan.running:,}"}
    if best.running > plan.running:
        gain = GAIN_IN_RUNNING.format_map(counts)
    elif best.running < plan.running:
        gain = FEWER_RUNNING.format_map(counts)
    elif more_bases > 0:
        have = "has" if more_bases == 1 else "have"
        gain = GAIN_IN_BASES.format(more=f"{more_bases:,}", have=have)
    else:
        gain = NO_GAIN
    return BETTER.format(stacks=choice_name(plan.catalog, best.stacks), gain=gain)


def own_count(plan: Plan) -> str:
    """Say for how many models the team has results of its own, if it has any."""
    count = sum(bool(each.verdict.model and each.verdict.model.own) for each in plan.models)
    return OWN_COUNT.format(models=counted(count, "model")) if count else ""


def skipped(count: int) -> str:
    """Say how many things in the list were skipped, if any was."""
    if count == 1:
        return ONE_SKIPPED
    return SKIPPED.format(count=f"{count:,}") if count else ""


def instances(plan: Plan) -> str:
    """Say which instances the next steps lead to, the commonest first."""
    counts = plan.instances
    names = sorted((name for name in counts if name), key=lambda name: (-counts[name], name))
    parts = [f"{name} for {counts[name]:,}" for name in names]
    if unknown := counts[None]:
        parts.append(f"{NO_INSTANCE} for {unknown:,}")
    return INSTANCES.format(instances=", ".join(parts))


def provenance(catalog: Catalog) -> str:
    """Say which dataset the plan was made from, and how old that is."""
    return f"Data: {catalog.snapshot.origin.id}. {wording.provenance(catalog)}"


def next_step(answer: Answer) -> next_steps.Sentence:
    """Put a model's next step into words, with short names for stacks."""
    return next_steps.sentence(answer.catalog, answer.next_step, names_of(answer.catalog).name)


def why_no_pass(answer: Answer) -> str:
    """Say why a model has no pass: the cause of its failure, or what keeps it out of the tests."""
    if answer.verdict.ran:
        return answer_text.cause(answer)
    return " ".join(related.blocker(answer.catalog, each) for each in answer.profile.blockers)


def remarks(answer: Answer) -> list[str]:
    """Return all that a row adds to a model's status and step."""
    return [*cautions(answer), *notes(answer)]


def notes(answer: Answer) -> list[str]:
    """Return an answer's notes, but for one about the very pass that its next step names.

    They leave out the causes of failures on other stacks, which the model's page has.
    """
    texts = [note.text for note in answer_text.notes(answer, with_causes=False)]
    for note, text in zip(answer.notes, list(texts), strict=False):
        if note.result is answer.next_step.result:
            texts.remove(text)
    return texts


def cautions(answer: Answer) -> list[str]:
    """Return what a team must know before it takes a model's next step."""
    step, base = answer.next_step, answer.profile.adapter_base
    if step.action is Action.REPLACE:
        ours, theirs = answer.facts.license, step.model.facts.license if step.model else None
        if ours and theirs and ours != theirs:
            return [OTHER_LICENCE.format(theirs=one_line(theirs), ours=one_line(ours))]
    elif base and not answer.verdict.passed:
        return [f"It is an adapter, so merge it into {one_line(base)} first."]
    return []
