"""A model's facts, blockers and evidence in words. None of them says that it will pass."""

from collections import Counter
from collections.abc import Iterator

from trainium_lookup.catalog.blockers import Blocker
from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.catalog.evidence import Evidence, Family, RelatedResults, Relation
from trainium_lookup.catalog.hardware import MOST_TESTED_CORES, weights_of
from trainium_lookup.catalog.model import Base
from trainium_lookup.present.formats import gigabytes, parameters
from trainium_lookup.records import Status
from trainium_lookup.snapshot.contents import Facts, Parent
from trainium_lookup.support.text import counted, listed, one_line

SHOWN = 6
RELATIONS = {
    Relation.BASE: "Declared base",
    Relation.SAME_SIZE: "Same architecture and size",
    Relation.SAME_ARCHITECTURE: "Same architecture",
}
TITLES = ("Related evidence", "Models to run instead")
OWN_CHECKPOINT = "Nobody has run this checkpoint, so it has no result. That is not a failure."
BASE_UNKNOWN = ", for which there is no result here"
BASE_NOT_RUN = ", which was not run either"
ABOUT_OTHERS = "These results are about other models, and do not change this one’s status."
INSTEAD = "These relatives passed. They say nothing about this model."
NOTHING_INSTEAD = "No relative of this model has passed."
NO_RELATIVE = "No relative of this model was run."
BLIND = "No relative can be found, as the architectures to compare are not known."
SIZE_UNKNOWN = "Its own size is not known, and a larger model can fail where a smaller one passes."
_DERIVATIVES = {
    "finetune": "a fine-tune",
    "quantized": "a quantization",
    "adapter": "an adapter",
    "merge": "a merge",
}


def blocker(catalog: Catalog, which: Blocker) -> str:
    return {
        Blocker.QUANTIZED: "Quantized checkpoints are not tested.",
        Blocker.TOO_LARGE: f"It is too large for the {MOST_TESTED_CORES} cores that tests may use.",
        Blocker.CUSTOM_CODE: "Models that need custom code (trust_remote_code) are not tested.",
        Blocker.TASK: f"Its task is not tested. These are: {listed(catalog.tested_tasks, 8)}.",
    }[which]


def facts(known: Facts, gated: bool | None) -> list[tuple[str, str]]:
    """The name and value of each that is known and worth a word."""
    values = {
        "Architecture": known.architecture,
        "Parameters": known.parameters and parameters(known.parameters),
        "Licence": known.license,
        "Access": gated and "Gated",
        "Quantization": known.quantization,
        "Custom code": known.custom_code and "Needed",
    }
    return [(name, one_line(value)) for name, value in values.items() if isinstance(value, str)]


def derivative(parent: Parent) -> str:
    return _DERIVATIVES.get(parent.relation or "", "a derivative")


def weights(known: Facts) -> str | None:
    if (found := weights_of(known)) is None:
        return None
    fit = (
        f"The smallest instance that holds them is {found.instance}"
        if found.instance
        else "No single trn2 instance holds them"
    )
    size = gigabytes(found.size / 1e9)
    return f"Its weights take {size} in bfloat16. {fit} (derived, not tested)."


def sizes(family: Family) -> str | None:
    if not family.sizes:
        return None
    smallest, largest = parameters(family.sizes[0]), parameters(family.sizes[-1])
    return smallest if smallest == largest else f"{smallest} to {largest}"


def family_tally(family: Family) -> str:
    span = sizes(family)
    span = f", {'from' if ' to ' in span else 'at'} {span}" if span else ""
    run = counted(family.counts.total(), f"{one_line(family.architecture, 60)} model")
    return f"Of the {run} run{span}, {_tally(family.counts)}."


def title(kin: RelatedResults) -> str:
    return TITLES[bool(kin.blockers)]


def shown(kin: RelatedResults) -> tuple[Evidence, ...]:
    """Behind a blocker, a relative is no evidence, but only something to run instead."""
    return kin.passing if kin.blockers else kin.evidence[:SHOWN]


def state_of(base: Base) -> str:
    """What follows a base's name. One that was run is among the evidence."""
    if base.model is None:
        return BASE_UNKNOWN
    return "" if base.model.was_run else BASE_NOT_RUN


def relatives(kin: RelatedResults) -> Iterator[str]:
    """What the evidence comes to, and how far it reaches."""
    family, size = kin.family, kin.facts.parameters
    if not kin.evidence:
        yield BLIND if kin.is_blind else NO_RELATIVE
    elif kin.blockers:
        yield INSTEAD if kin.passing else NOTHING_INSTEAD
    if family is None or kin.blockers:
        return
    yield family_tally(family)
    if same := kin.same_size:
        yield f"Of the {same.total():,} of its size, {_tally(same)}."
    if not size:
        yield SIZE_UNKNOWN
    elif 0 < family.largest_pass < size:
        yield (
            f"At {parameters(size)}, it is larger than any that passed "
            f"(at most {parameters(family.largest_pass)})."
        )


def _tally(counts: Counter[Status]) -> str:
    words = {Status.PASS: "passed", Status.FAIL: "failed", Status.OTHER: "got another result"}
    *rest, last = (f"{counts[status]:,} {word}" for status, word in words.items() if counts[status])
    return f"{', '.join(rest)} and {last}" if rest else last
