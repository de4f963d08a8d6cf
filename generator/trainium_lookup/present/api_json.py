"""Make the JSON API's documents, and the parts of them that the commands print too.

templates/schema.json describes them. Within v1, keys are only ever added.
"""

from typing import Any

from trainium_lookup.catalog.catalog import Catalog, StackResults
from trainium_lookup.catalog.evidence import Evidence, RelatedResults
from trainium_lookup.catalog.hardware import instance_of
from trainium_lookup.catalog.model import Model
from trainium_lookup.catalog.recipe import requirements
from trainium_lookup.present import urls
from trainium_lookup.present.formats import instant
from trainium_lookup.query.answer import Answer
from trainium_lookup.records import Result
from trainium_lookup.snapshot.contents import Facts

Json = dict[str, Any]


def index(catalog: Catalog) -> Json:
    """Describe the dataset's commit and its stacks, for index.json."""
    origin = catalog.snapshot.origin
    dataset = {
        "id": origin.id,
        "revision": origin.revision,
        "committed_at": instant(origin.committed_at),
        "pulled_at": instant(origin.pulled_at),
    }
    stacks = [
        {
            "id": stack.id,
            "neuronx_cc": stack.neuronx_cc,
            "library": stack.library,
            "library_version": stack.library_version,
            "counts": tested.counts,
            "partial": stack in catalog.partial,
            "tested_at": instant(tested.tested_at),
        }
        for stack, tested in catalog.by_stack.items()
    ]
    return {"dataset": dataset, "stacks": stacks}


def stack(catalog: Catalog, tested: StackResults) -> Json:
    """List every result on one stack."""
    results = [
        {"model_id": model.id, "task": result.task}
        | _outcome(result)
        | {"page": _page_path(catalog, model, result)}
        for model, result in zip(tested.models, tested.results, strict=True)
    ]
    return {"id": tested.stack.id, "results": results}


def models(catalog: Catalog) -> Json:
    """List every model, with its status and its facts."""
    rows = [
        _id_and_status(model)
        | {
            "neuron_cores": model.result.neuron_cores if model.result else None,
            "instance": instance_of(model.result),
            "downloads": model.downloads,
        }
        | facts(model.facts, model.gated)
        for model in catalog.models.values()
    ]
    return {"models": rows}


def model(model: Model, answer: Answer) -> Json:
    """Describe one model in full.

    `answer` must be for `model.stack`, the stack that gives the model's status.
    """
    catalog = answer.catalog
    return {
        **_id_and_status(model),
        **facts(model.facts, model.gated),
        "blockers": answer.profile.blockers,
        "evidence": evidence(answer.related),
        **advice(answer),
        "results": [result(catalog, model, each) for each in model.results.values()],
        "own_results": [result(catalog, model, each) for each in model.own.values()],
        "superseded": [_row(row) for row in model.superseded],
        "other_tasks": [_row(row) for row in model.other_tasks],
        "other_targets": [_row(row) for row in model.other_targets],
    }


def facts(model_facts: Facts, gated: bool | None) -> Json:
    """Describe what the Hub or a checkpoint states about a model."""
    return {
        "architecture": model_facts.architecture,
        "parameters": model_facts.parameters,
        "license": model_facts.license,
        "gated": gated,
        "quantization": model_facts.quantization,
        "custom_code": model_facts.custom_code,
    }


def evidence(related: RelatedResults | None) -> list[Json]:
    """List the results of related models, which are given for a model that was never run."""
    return [_related_result(each) for each in related.evidence] if related else []


def _related_result(related: Evidence) -> Json:
    """Describe the run of one related model, and name a stack on which that model passes."""
    passed = related.model.newest_pass
    return {
        "model_id": related.model.id,
        "relation": related.relation,
        "stack": related.run.stack.id,
        "status": related.run.status,
        "parameters": related.model.facts.parameters,
        "neuron_cores": related.run.neuron_cores,
        "passes_on": passed.stack.id if passed else None,
    }


def advice(answer: Answer) -> Json:
    """Describe an answer's next step, and the other models that could take this one's place."""
    step = answer.next_step
    return {
        "next_step": {
            "action": step.action,
            "model_id": step.model.id if step.model else None,
            "stack": step.result.stack.id if step.result else None,
        },
        "alternatives": [
            {
                "model_id": each.model.id,
                "why": each.why,
                "stack": each.result.stack.id,
                "parameters": each.model.facts.parameters,
                "license": each.model.facts.license,
                "instance": instance_of(each.result),
            }
            for each in answer.alternatives
        ],
    }


def _id_and_status(model: Model) -> Json:
    """Return the keys with which every description of a model opens."""
    return {
        "model_id": model.id,
        "task": model.task,
        "status": model.status,
        "stack": model.stack.id,
    }


def _page_path(catalog: Catalog, model: Model, result: Result) -> str:
    """Return the path of a result's page, or of its model's if the site has none for it."""
    if catalog.has_url(result):
        return urls.result(model.id, result.stack)
    return urls.model(model.id)


def _outcome(result: Result) -> Json:
    """Describe how a result ended, with the keys that a short and a full description share."""
    return {
        "status": result.status,
        "result": result.label,
        "neuron_cores": result.neuron_cores,
        "wall_time_s": result.wall_time_s,
        "hbm_peak_gb": result.hbm_peak_gb,
        "tested_at": instant(result.tested_at),
        "exclusion": result.exclusion,
    }


def _row(result: Result) -> Json:
    """Describe a row of the dataset, without the cause and the recipe that we derive from it."""
    return {
        "stack": result.stack.id,
        "task": result.task,
        **_outcome(result),
        "target": result.target,
        "error": result.error,
        "extra": result.extra,
    }


def result(catalog: Catalog, model: Model, result: Result) -> Json:
    """Describe one result, with its cause and the commands that repeat it."""
    recipe, cause = catalog.recipe(result), catalog.cause(result)
    return _row(result) | {
        "instance": instance_of(result),
        "cause": cause.id if cause else None,
        "versions": dict(result.versions),
        "packages": None if result.packages is None else requirements(result.packages),
        "install_command": recipe.install.command if recipe else None,
        "neff_cache_command": recipe.cache.command if recipe else None,
        "page": _page_path(catalog, model, result),
        "run_py": urls.run_py(model.id, result.stack) if result.run_py else None,
    }
