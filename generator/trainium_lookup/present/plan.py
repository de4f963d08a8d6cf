"""A plan in words, as the terminal, the Markdown, the CSV and the Check page all say it."""

from trainium_lookup.catalog.blockers import Blocker
from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.catalog.next_step import Action
from trainium_lookup.present import related
from trainium_lookup.query.plan import Plan
from trainium_lookup.query.subject import Subject
from trainium_lookup.records import Result, Status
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
INSTANCES = "The instances that these steps lead to (derived, not tested): {instances}."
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
CSV_COLUMNS = tuple(
    f"trainium_{name}" for name in ("status", "stack", "instance", "next_step", "detail")
)


def name_of(subject: Subject) -> str:
    verdict = subject.verdict
    return one_line(verdict.model.id if verdict.model else verdict.query, 200)


def instances(plan: Plan) -> str:
    known = sorted((-count, name) for name, count in plan.instances.items() if name)
    parts = [f"{name} for {-count:,}" for count, name in known]
    if unknown := plan.instances[None]:
        parts.append(f"none known for {unknown:,}")
    return INSTANCES.format(instances=", ".join(parts))


def best(plan: Plan) -> str:
    if not (passes := plan.passes[plan.best_stack]):
        return NO_BEST
    stack, models = one_line(str(plan.best_stack), 200), counted(len(plan.models), "model")
    return BEST.format(stack=stack, passes=f"{passes:,}", models=models)


def strip(statuses: list[Status]) -> str:
    """A mark for each stack, in groups of five, so that any number of them fit on a line."""
    marks = "".join(map(MARKS.__getitem__, statuses))
    return " ".join(marks[start : start + 5] for start in range(0, len(marks), 5))


def obstacle(catalog: Catalog, result: Result | None, blockers: tuple[Blocker, ...]) -> str:
    """Why a model has no pass: its failure's cause, or what blocks it."""
    if result and result.ran:
        cause = catalog.cause(result)
        return one_line(cause.title, 200) if cause else ""
    return " ".join(related.blocker(catalog, each) for each in blockers)
