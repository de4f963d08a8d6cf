"""Write the data with which the Check page answers for a pasted config.

A config tells a model's base, architecture and size, by which the page finds related models that
were run. All that does not depend on the config is worked out here. Each key of the data is
described in site_src/assets/js/check/relatives.d.ts.
"""

from collections.abc import Iterator
from dataclasses import astuple
from functools import partial
from typing import Any

from trainium_lookup.catalog import hardware
from trainium_lookup.catalog.alternatives import MOST_ALTERNATIVES
from trainium_lookup.catalog.blockers import Blocker
from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.catalog.evidence import MOST_EVIDENCE
from trainium_lookup.catalog.lineage import Base
from trainium_lookup.catalog.model import Model, offered_passes
from trainium_lookup.catalog.next_step import Action
from trainium_lookup.inputs.checkpoints import config as checkpoint_config
from trainium_lookup.inputs.checkpoints import size as checkpoint_size
from trainium_lookup.inputs.checkpoints.folder import NOT_JSON
from trainium_lookup.names.vocabulary import QUANTIZATION_KEYS
from trainium_lookup.present import answer_text, formats, next_steps, related, urls
from trainium_lookup.present.stack_names import names_of
from trainium_lookup.query import checkpoints
from trainium_lookup.query.notes import failure_near
from trainium_lookup.records import Result
from trainium_lookup.site.packed_results import DistinctValues
from trainium_lookup.site.renderer import Job, Renderer
from trainium_lookup.snapshot.contents import Parent


def jobs(renderer: Renderer) -> Iterator[Job]:
    yield partial(_write, renderer)


def _write(renderer: Renderer) -> None:
    """Write the script that holds the data."""
    catalog, names = renderer.catalog, names_of(renderer.catalog)
    families = [
        (
            name,
            {
                "tally": related.family_tally(family),
                "ids": [model.id for model in family.runs],
                "largestPass": family.largest_pass,
            },
        )
        for name, family in catalog.families.items()
    ]
    data = {
        **_models(catalog),
        **_failures(catalog),
        "stacks": [
            {
                "id": each.id,
                "exact": next_steps.exact_name(catalog, each),
                "short": names.name(each),
            }
            for each in catalog.askable_stacks
        ],
        "families": families,
        "usualTasks": list(catalog.usual_tasks.items()),
        "testedTasks": catalog.tested_tasks,
        **_rules(),
        "words": _words(catalog) | _try_it_yourself(renderer),
    }
    renderer.script_data("relatives", data)


def _models(catalog: Catalog) -> dict[str, Any]:
    """Describe every model as a possible base, and those that were run as possible relatives."""
    as_base, passes = DistinctValues(), DistinctValues()
    models = [
        (each.id, as_base.number(_as_base(catalog, each))) for each in catalog.originals_first
    ]
    runs = [
        (model.id, _newest_run(model, run), [passes.number(each) for each in _passes(model)])
        for model in catalog.models_that_ran
        if (run := model.last_run)
    ]
    return {"models": models, "asBase": as_base.values, "runs": runs, "passes": passes.values}


def _as_base(catalog: Catalog, model: Model) -> dict[str, Any]:
    """Return what a checkpoint takes over from a model that it was made from."""
    profile, original = catalog.profile(model), catalog.lineage.copied_from(model)
    return {
        "parameters": profile.parameters,
        "architecture": profile.architecture,
        "task": profile.task,
        "publisher": profile.publisher,
        "blockers": profile.blockers,
        "howItDid": related.how_base_did(Base(Parent(model.id), model)),
        "copyOf": (original.model.id, original.by_name) if original else None,
        "isPrivate": model.is_private,
    }


def _newest_run(model: Model, run: Result) -> dict[str, Any]:
    """Return what the table of related models shows of a model and of its newest run."""
    return {
        "parameters": model.facts.parameters,
        "architecture": model.facts.architecture,
        "task": model.task,
        "status": run.status,
        "cores": run.neuron_cores,
        "statusRemark": related.status_remark(model),
        "license": model.facts.license,
    }


def _passes(model: Model) -> list[dict[str, Any]]:
    """Return the passes that others may be sent to, those of the model's library first."""
    library = model.stack.library
    return [
        {"stack": each.stack.id, "cores": each.neuron_cores, "instance": hardware.instance_of(each)}
        for each in sorted(offered_passes(model), key=lambda each: each.stack.library != library)
    ]


def _failures(catalog: Catalog) -> dict[str, Any]:
    """Return, for each stack, what must be said of a model that failed if it is another's base."""
    words, failures = DistinctValues(), []
    for model in catalog.models.values():
        if model.was_run or model.own:
            runs = [failure_near(model, stack) for stack in catalog.askable_stacks]
            numbers = [
                words.number(answer_text.failure(catalog, run)) if run else None for run in runs
            ]
            if any(runs):
                failures.append((model.id, numbers))
    return {"failures": failures, "failureWords": words.values}


def _rules() -> dict[str, Any]:
    """Return the limits and tables with which `show` reads a config, for the page to use too."""
    return {
        "limits": {
            "sameSize": checkpoints.SAME_SIZE,
            "estimateError": checkpoints.ESTIMATE_ERROR,
            "perCore": hardware.CORE_BYTES // hardware.BYTES_PER_PARAMETER,
            "mostCores": hardware.MOST_TESTED_CORES,
            "mostEvidence": MOST_EVIDENCE,
            "shownEvidence": related.MOST_EVIDENCE_SHOWN,
            "mostAlternatives": MOST_ALTERNATIVES,
        },
        "config": {
            "taskMarks": checkpoint_config.TASK_MARKS,
            "statedTasks": checkpoint_config.STATED_TASKS,
            "otherFormats": checkpoint_config.OTHER_FORMATS,
            "quantizationKeys": QUANTIZATION_KEYS,
        },
        "size": {
            "dimensions": checkpoint_size.DIMENSIONS,
            "layerKinds": checkpoint_size.LAYER_KINDS,
            "hybridKeys": checkpoint_size.HYBRID_KEYS,
            "irregularKeys": checkpoint_size.IRREGULAR_KEYS,
            "mostParameters": checkpoint_size.MOST_PARAMETERS,
            "units": formats.PARAMETER_UNITS,
        },
    }


def _try_it_yourself(renderer: Renderer) -> dict[str, str]:
    """Return the command that saves a script for the reader's checkpoint, and a note on it."""
    source = renderer.data_source
    note = "Run this where your checkpoint is. It saves try.py, and prints the steps."
    if source == urls.SNAPSHOT:
        note = f"Put this site’s {urls.SNAPSHOT} in your working folder. {note}"
    command = next_steps.command("show", "./your-checkpoint", "--save", ".", "--from", source)
    return {"tryNote": note, "tryCommand": command}


def _words(catalog: Catalog) -> dict[str, Any]:
    """Return the sentences that the page shares with `show`."""
    return {
        "steps": next_steps.STEPS,
        "tryAnotherStack": next_steps.TRY_ANOTHER_STACK,
        "withoutAPass": {
            action: astuple(next_steps.without_a_pass(catalog, action))
            for action in (Action.REPLACE, Action.TRY)
        },
        "how": next_steps.HOW,
        "where": next_steps.WHERE,
        "byName": related.BY_NAME,
        "failedBase": answer_text.FAILED_BASE,
        "failedOriginal": answer_text.FAILED_ORIGINAL,
        "why": next_steps.WHY,
        "blockers": {each: related.blocker(catalog, each) for each in Blocker},
        "relations": related.RELATIONS,
        "declarations": related.DECLARATIONS,
        "instead": next_steps.TITLE,
        "otherModels": next_steps.OTHER_MODELS,
        "noTask": next_steps.NO_TASK,
        "nonePassed": next_steps.NONE_PASSED,
        "evidence": related.TITLE,
        "nobodyRanIt": answer_text.NOBODY_RAN_IT,
        "unknownBase": related.UNKNOWN_BASE,
        "aboutOthers": related.ABOUT_OTHERS,
        "noRelative": related.NO_RELATIVE,
        "cannotCompare": related.CANNOT_COMPARE,
        "sizeUnknown": related.SIZE_UNKNOWN,
        "larger": related.LARGER,
        "unusedCode": related.UNUSED_CODE,
        "guess": checkpoints.GUESS,
        "path": checkpoints.LOCAL_PATH,
        "nothingStated": checkpoints.NOTHING_STATED,
        "notJson": NOT_JSON,
    }
