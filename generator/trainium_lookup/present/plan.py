"""A plan in words, as the terminal, the Markdown, the CSV and the Check page all say it."""

from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.catalog.next_step import Action
from trainium_lookup.present import answer_text, related, wording
from trainium_lookup.query.answer import Answer
from trainium_lookup.query.plan import Plan
from trainium_lookup.records import Stack, Status
from trainium_lookup.support.text import counted, one_line

TITLE = "Migration plan for Trainium2"
NEEDS = {
    Action.RUN: "Run as they are",
    Action.PIN: "Need another stack pinned",
    Action.USE_ORIGINAL: "Need the original in place of a quantized copy",
    Action.REPLACE: "Need a replacement",
    Action.TRY: "Must be tried",
    Action.IDENTIFY: "Must be identified first",
}
HEADLINE = "**{running} of {models} can run as they are**, with {stacks}."
UNCHECKED = "{count} skipped, and not checked."
NEEDS_COLUMNS = ("What they need", "Models")
NO_INSTANCE = "none known"
INSTANCES = "The instances that these steps lead to (derived, not tested): {instances}."
OWN_COUNT = (
    "Own results count here, for {models}. They were recorded by the team, and not by Hugging "
    "Face or AWS."
)
OWN = "own result"
OWN_STACK = "own results only"
MODELS_TITLE = "Models"
MODEL_COLUMNS = ("Model", "Status", "Next step", "Instance", "Cause")
PASSED_OVER = "Skipped, and not checked"
STACKS_TITLE = "Which stack to pin"
STACK_COLUMNS = ("No.", "Stack, newest first", "Pass")
# With more stacks, the grid in Markdown has a mark for each, and no column.
MOST_COLUMNS = 6
LIMITS = (
    "A pass means that a short test ran, and says nothing about throughput. A replacement is "
    "another model, and a relative’s script has never run on the model that it is offered for."
)
BEST = "Pin {stack}, on which the most pass: {passes} of {models}."
NO_BEST = "No stack has a pass for any of these models."
LACKS = "It still lacks {models}:"
MARKS = {
    Status.PASS: "+",
    Status.FAIL: "x",
    Status.OTHER: "?",
    Status.EXCLUDED: "-",
    Status.UNTESTED: ".",
}
KEY = ", ".join(f"{mark} {status}" for status, mark in MARKS.items())
MARKS_ARE = "The marks are {key}."
CSV_COLUMNS = tuple(
    f"trainium_{name}" for name in ("status", "stack", "instance", "next_step", "detail")
)


def name_of(answer: Answer) -> str:
    verdict = answer.verdict
    return one_line(verdict.model.id if verdict.model else verdict.query, 200)


def stack_name(catalog: Catalog, stack: Stack) -> str:
    name = one_line(str(stack), 200)
    return f"{name} ({OWN_STACK})" if stack in catalog.own_stacks else name


def provenance(catalog: Catalog) -> str:
    return f"Data: {catalog.snapshot.origin.id}. {wording.provenance(catalog)}"


def instances(plan: Plan) -> str:
    known = sorted((-count, name) for name, count in plan.instances.items() if name)
    parts = [f"{name} for {-count:,}" for count, name in known]
    if unknown := plan.instances[None]:
        parts.append(f"{NO_INSTANCE} for {unknown:,}")
    return INSTANCES.format(instances=", ".join(parts))


def best(plan: Plan) -> str:
    if not (passes := plan.passes[plan.best_stack]):
        return NO_BEST
    stack, models = stack_name(plan.catalog, plan.best_stack), counted(len(plan.models), "model")
    return BEST.format(stack=stack, passes=f"{passes:,}", models=models)


def strip(statuses: list[Status]) -> str:
    """A mark for each stack, in groups of five, so that any number of them fit on a line."""
    marks = "".join(map(MARKS.__getitem__, statuses))
    return " ".join(marks[start : start + 5] for start in range(0, len(marks), 5))


def obstacle(answer: Answer) -> str:
    """Say why a model has no pass: the cause of its failure, or what keeps it out of the tests."""
    if answer.verdict.ran:
        return answer_text.cause(answer)
    return " ".join(related.blocker(answer.catalog, each) for each in answer.profile.blockers)


def notes_of(answer: Answer) -> list[str]:
    return [note.text for note in answer_text.notes(answer)]
