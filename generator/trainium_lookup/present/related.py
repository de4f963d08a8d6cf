"""Put a model's facts, blockers and evidence into words. None of them says that it will pass.

A blocker is a fact that puts a model outside what is tested. Evidence is the result of a relative:
the model's base, or another model of its architecture. A family is the models of one architecture.
"""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from trainium_lookup.catalog.blockers import Blocker
from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.catalog.evidence import Evidence, Family, RelatedResults, Relation
from trainium_lookup.catalog.hardware import MOST_TESTED_CORES, weights_of
from trainium_lookup.catalog.lineage import Base
from trainium_lookup.catalog.model import Model
from trainium_lookup.present.formats import gigabytes, parameters
from trainium_lookup.query.checkpoints import GUESS
from trainium_lookup.records import Result, Status
from trainium_lookup.snapshot.contents import Facts, Parent
from trainium_lookup.support.text import counted, listed, one_line

MOST_EVIDENCE_SHOWN = 6
BY_NAME = "matched by name"
RELATIONS = {
    Relation.BASE: "Declared base",
    Relation.SAME_SIZE: "Same architecture and size",
    Relation.SAME_ARCHITECTURE: "Same architecture",
}
TITLE = "Related evidence"
OWN_CHECKPOINT = "The dataset has no result for this checkpoint."
ABOUT_OTHERS = "These results are about other models, and do not change this one’s status."
UNKNOWN_BASE = ", for which there is no result here."
NO_RELATIVE = "No relative of this model was run."
CANNOT_COMPARE = "No relative can be found, as the architectures to compare are not known."
SIZE_UNKNOWN = "Its own size is not known, and a larger model can fail where a smaller one passes."
LARGER = "At {size}, it is larger than any that passed (at most {largest})."
UNUSED_CODE = (
    "It comes with code of its own, which would go unused: Transformers has its own for this "
    "architecture, and runs that."
)
DECLARATIONS = {
    "finetune": "It declares itself a fine-tune of",
    "quantized": "It declares itself a quantization of",
    "adapter": "It declares itself an adapter of",
    "merge": "It declares itself a merge of",
    # A model's own config names that very model.
    "source": "Its config says that it is, or was made from,",
}
STATUS_VERBS = {Status.PASS: "passed", Status.FAIL: "failed", Status.OTHER: "got another result"}


@lru_cache(maxsize=16)
def blocker(catalog: Catalog, which: Blocker) -> str:
    """Say why a model is outside the tests."""
    return {
        Blocker.QUANTIZED: "Quantized checkpoints are not tested.",
        Blocker.TOO_LARGE: f"It is too large for the {MOST_TESTED_CORES} cores that tests may use.",
        Blocker.CUSTOM_CODE: (
            "It needs custom code (trust_remote_code), which likely keeps it out of the tests."
        ),
        Blocker.TASK: tested_tasks(catalog),
    }[which]


def tested_tasks(catalog: Catalog) -> str:
    """Say which tasks are tested."""
    tasks = listed(catalog.tested_tasks, 8)
    return f"Only {_with_and(tasks)} models are tested."


def facts(known: Facts, gated: bool | None, *, qualifier: str = "") -> list[tuple[str, str]]:
    """List the known facts by name. `qualifier` goes before a size, as "about " does."""
    values = {
        "Architecture": known.architecture,
        "Parameters": qualifier + parameters(known.parameters) if known.parameters else None,
        "Licence": known.license,
        "Access": "Gated" if gated else None,
        "Quantization": known.quantization,
        "Custom code": "Included" if known.custom_code else None,
    }
    return [(name, one_line(value)) for name, value in values.items() if value is not None]


def notes(
    catalog: Catalog, known: Facts, blockers: tuple[Blocker, ...], *, qualifier: str = ""
) -> Iterator[str]:
    """Yield what follows from the facts of a model that nobody ran."""
    is_unused = known.custom_code and catalog.scope.has_code_for(known)
    if is_unused and Blocker.CUSTOM_CODE not in blockers:
        yield UNUSED_CODE
    weights = weights_of(known)
    # An instance is no use to a model of another task, and a quantized one is not in bfloat16.
    if weights and Blocker.TASK not in blockers and Blocker.QUANTIZED not in blockers:
        fit = "No single trn2 instance holds them"
        if weights.instance:
            fit = f"The smallest instance that holds them is {weights.instance}"
        size = qualifier + gigabytes(weights.size / 1e9)
        yield f"Its weights take {size} in bfloat16. {fit} (derived, not tested)."


def declaration(parent: Parent) -> str:
    """Return the words that go before the name of a base."""
    return DECLARATIONS.get(parent.relation or "", "Its base is given as")


def how_base_did(base: Base) -> str:
    """Return the words that follow the name of a base, and say how it did."""
    if base.model:
        return f", which {how_it_did(base.model)}."
    return UNKNOWN_BASE + (GUESS.format(model=base.guessed_model.id) if base.guessed_model else "")


def how_it_did(model: Model) -> str:
    """Say how a model did, in the dataset and in the team's runs. It follows the model's name."""
    parts = []
    if run := model.last_run:
        parts.append(_how_it_did_in_dataset(model, run))
    if own := next(iter(model.own.values()), None):
        parts.append(f"{STATUS_VERBS[own.status]} in your team’s newest own run")
    return ", and ".join(parts) or "was not run either"


def _how_it_did_in_dataset(model: Model, run: Result) -> str:
    if run.status is Status.PASS:
        return "passed on an older stack" if model.older_run else "passed"
    earlier = f", and passed on {counted(len(model.passes), 'other stack')}" if model.passes else ""
    return f"{STATUS_VERBS[run.status]} in its newest run{earlier}"


def status_remark(model: Model) -> str:
    """Say what the status of a relative's newest run leaves out, if anything."""
    if model.passes and model.last_run not in model.passes:
        return "passed on another stack"
    return "on an older stack" if model.older_run else ""


def sizes(family: Family) -> str | None:
    """Return the range of sizes in a family, such as "0.6B to 34B"."""
    if not family.sizes:
        return None
    smallest, largest = parameters(family.sizes[0]), parameters(family.sizes[-1])
    return smallest if smallest == largest else f"{smallest} to {largest}"


def family_tally(family: Family) -> str:
    """Say how many of an architecture's models passed and failed."""
    models = counted(family.counts.total(), f"{one_line(family.architecture, 60)} model")
    sentence = f"Of the {models} run"
    if size_range := sizes(family):
        sentence += f", from {size_range}" if " to " in size_range else f", at {size_range}"
    sentence += f", {_tally(family.counts)}, going by each one’s newest run."
    if len(family.passed) > family.counts[Status.PASS]:
        sentence += f" Counting every stack, {len(family.passed):,} passed."
    return sentence


def evidence_to_show(related: RelatedResults) -> tuple[Evidence, ...]:
    """Return the evidence to show. For a model that has a blocker, relatives tell nothing."""
    return () if related.profile.blockers else related.evidence[:MOST_EVIDENCE_SHOWN]


def evidence_summary(related: RelatedResults) -> Iterator[str]:
    """Yield the sentences that sum up the evidence, and say where it does not apply."""
    family, size = related.family, related.profile.parameters
    if related.profile.blockers:
        return
    if not related.evidence:
        yield NO_RELATIVE if related.can_compare else CANNOT_COMPARE
    if family is None:
        return
    yield family_tally(family)
    if same := family.statuses_at_size(size):
        yield f"Of the {same.total():,} of its size, {_tally(same)}."
    its_size, largest = parameters(size), parameters(family.largest_pass)
    if not size:
        yield SIZE_UNKNOWN
    elif 0 < family.largest_pass < size and its_size != largest:
        yield LARGER.format(size=its_size, largest=largest)


def _tally(counts: Counter[Status]) -> str:
    """Put counts of statuses into words, such as "3 passed and 1 failed"."""
    parts = [f"{counts[each]:,} {verb}" for each, verb in STATUS_VERBS.items() if counts[each]]
    return _with_and(", ".join(parts))


def _with_and(items: str) -> str:
    """Put "and" in place of a list's last comma."""
    return " and ".join(items.rsplit(", ", 1))
