"""Make the JSON API's documents, and the parts of them that the commands print too.

templates/schema.json describes them. Within v1, keys are only ever added.
"""

from typing import Any

from trainium_lookup.catalog.catalog import Catalog, StackResults
from trainium_lookup.catalog.evidence import RelatedResults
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
    """Describe the dataset's commit and its stacks."""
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
        | {"page": _page(catalog, model, result)}
        for model, result in zip(tested.models, tested.results, strict=True)
    ]
    return {"id": tested.stack.id, "results": results}


def models(catalog: Catalog) -> Json:
    """List every model, with its status and its facts."""
    rows = [
        _status(model)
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
    """Describe one model in full. `answer` is that on the model's default stack."""
    catalog = answer.catalog
    return {
        **_status(model),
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


def facts(known: Facts, gated: bool | None) -> Json:
    return {
        "architecture": known.architecture,
        "parameters": known.parameters,
        "license": known.license,
        "gated": gated,
        "quantization": known.quantization,
        "custom_code": known.custom_code,
    }


def evidence(related: RelatedResults | None) -> list[Json]:
    return [
        {
            "model_id": each.model.id,
            "relation": each.relation,
            "stack": each.run.stack.id,
            "status": each.run.status,
            "parameters": each.model.facts.parameters,
            "neuron_cores": each.run.neuron_cores,
            "passes_on": passed.stack.id if (passed := each.model.newest_pass) else None,
        }
        for each in (related.evidence if related else ())
    ]


def advice(answer: Answer) -> Json:
    """Return an answer's next step and alternatives."""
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


def _status(model: Model) -> Json:
    return {
        "model_id": model.id,
        "task": model.task,
        "status": model.status,
        "stack": model.stack.id,
    }


def _page(catalog: Catalog, model: Model, result: Result) -> str:
    if catalog.has_url(result):
        return urls.result(model.id, result.stack)
    return urls.model(model.id)


def _outcome(result: Result) -> Json:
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
    recipe = catalog.recipe(result)
    return _row(result) | {
        "instance": instance_of(result),
        "cause": cause.id if (cause := catalog.cause(result)) else None,
        "versions": dict(result.versions),
        "packages": None if result.packages is None else requirements(result.packages),
        "install_command": recipe.install.command if recipe else None,
        "neff_cache_command": recipe.cache.command if recipe else None,
        "page": _page(catalog, model, result),
        "run_py": urls.run_py(model.id, result.stack) if result.run_py else None,
    }
