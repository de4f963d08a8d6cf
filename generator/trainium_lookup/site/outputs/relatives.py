"""What the Check page needs to answer for a checkpoint: all that does not turn on its size."""

from collections.abc import Iterator
from dataclasses import astuple
from typing import Any

from trainium_lookup.catalog import hardware
from trainium_lookup.catalog.alternatives import MOST_ALTERNATIVES, Why
from trainium_lookup.catalog.blockers import Blocker
from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.catalog.evidence import MOST_EVIDENCE
from trainium_lookup.catalog.lineage import Base
from trainium_lookup.catalog.model import Model, offered_passes
from trainium_lookup.catalog.next_step import Action
from trainium_lookup.inputs import checkpoint_config as config
from trainium_lookup.inputs.checkpoint import NOT_JSON
from trainium_lookup.names.vocabulary import QUANTIZATION_KEYS
from trainium_lookup.present import next_steps, related
from trainium_lookup.query import checkpoints
from trainium_lookup.records import Result
from trainium_lookup.site.renderer import Job, Renderer
from trainium_lookup.snapshot.contents import Parent

_KIND = (
    "parameters",
    "architecture",
    "task",
    "makers",
    "blockers",
    "record",
    "copyOf",
    "isPrivate",
)


def jobs(renderer: Renderer) -> Iterator[Job]:
    yield lambda: renderer.script_data("relatives", _data(renderer.catalog))


def _data(catalog: Catalog) -> dict[str, Any]:
    kinds: dict[tuple[Any, ...], int] = {}  # Many models are alike but for their ids.
    models = [
        (model.id, kinds.setdefault(_kind(catalog, model), len(kinds)))
        for model in catalog.originals_first
    ]
    passes: dict[tuple[Any, ...], int] = {}
    runs = [
        (m.id, _run(m, run), [passes.setdefault(each, len(passes)) for each in _passes(m)])
        for m in catalog.run_models
        if (run := m.last_run)
    ]
    families = {
        name: {
            "tally": related.family_tally(family),
            "ids": [model.id for model in family.runs],
            "largestPass": family.largest_pass,
        }
        for name, family in catalog.families.items()
    }
    return {
        "models": models,
        "kinds": [dict(zip(_KIND, kind, strict=True)) for kind in kinds],
        "runs": runs,
        "passes": [dict(zip(("stack", "cores", "instance"), each, strict=True)) for each in passes],
        "families": list(families.items()),
        "usualTasks": list(catalog.usual_tasks.items()),
        "testedTasks": catalog.tested_tasks,
        "reasons": list(Why),
        "limits": {
            "sameSize": checkpoints.SAME_SIZE,
            "estimateError": checkpoints.ESTIMATE_ERROR,
            "perCore": hardware.CORE_BYTES // hardware.BYTES_PER_PARAMETER,
            "mostCores": hardware.MOST_TESTED_CORES,
            "mostEvidence": MOST_EVIDENCE,
            "mostAlternatives": MOST_ALTERNATIVES,
        },
        "config": {
            "taskMarks": config.TASK_MARKS,
            "dimensions": config.DIMENSIONS,
            "otherDesigns": config.OTHER_DESIGNS,
            "otherFormats": config.OTHER_FORMATS,
            "quantizationKeys": QUANTIZATION_KEYS,
            "mostParameters": config.MOST_PARAMETERS,
        },
        "words": _words(catalog),
    }


def _kind(catalog: Catalog, model: Model) -> tuple[Any, ...]:
    own, root = catalog.profile(model), catalog.lineage.copied_from(model)
    record = related.state_of(Base(Parent(model.id), model))
    copy_of = root and (root.model.id, root.by_name)
    lent = own.parameters, own.architecture, own.task, own.makers, own.blockers
    return *lent, record, copy_of, model.is_private


def _passes(model: Model) -> list[tuple[Any, ...]]:
    passes = sorted(
        offered_passes(model), key=lambda each: each.stack.library != model.stack.library
    )
    return [(each.stack.id, each.neuron_cores, hardware.instance_of(each)) for each in passes]


def _run(model: Model, run: Result) -> dict[str, Any]:
    return {
        "parameters": model.facts.parameters,
        "architecture": model.facts.architecture,
        "task": model.task,
        "status": run.status,
        "cores": run.neuron_cores,
        "aside": related.aside(model),
        "license": model.facts.license,
    }


def _words(catalog: Catalog) -> dict[str, Any]:
    return {
        "stacks": {
            stack.id: next_steps.exact_name(catalog, stack) for stack in catalog.askable_stacks
        },
        "steps": next_steps.STEPS,
        "withoutAPass": {
            action: astuple(next_steps.without_a_pass(catalog, action))
            for action in (Action.REPLACE, Action.TRY, Action.IDENTIFY)
        },
        "how": next_steps.HOW,
        "where": next_steps.WHERE,
        "byName": related.BY_NAME,
        "why": next_steps.WHY,
        "instead": next_steps.TITLE,
        "otherModels": next_steps.OTHER_MODELS,
        "noTask": next_steps.NO_TASK,
        "nonePassed": next_steps.NONE_PASSED,
        "blockers": {each: related.blocker(catalog, each) for each in Blocker},
        "relations": related.RELATIONS,
        "declarations": related.DECLARATIONS,
        "shown": related.SHOWN,
        "evidence": related.TITLE,
        "ownCheckpoint": related.OWN_CHECKPOINT,
        "unknownBase": related.UNKNOWN_BASE,
        "aboutOthers": related.ABOUT_OTHERS,
        "hasFamilies": bool(catalog.families),
        "noRelative": related.NO_RELATIVE,
        "blind": related.BLIND,
        "sizeUnknown": related.SIZE_UNKNOWN,
        "larger": related.LARGER,
        "unusedCode": related.UNUSED_CODE,
        "guess": checkpoints.GUESS,
        "path": checkpoints.LOCAL_PATH,
        "nothingStated": checkpoints.NOTHING_STATED,
        "notJson": NOT_JSON,
    }
