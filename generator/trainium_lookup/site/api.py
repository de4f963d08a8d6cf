"""The JSON API. templates/schema.json describes it. Within v1, keys are only ever added."""

import json
from typing import Any

from trainium_lookup.catalog.catalog import Catalog, Sweep
from trainium_lookup.catalog.model import Model
from trainium_lookup.catalog.recipe import requirements
from trainium_lookup.records import Result
from trainium_lookup.site import urls
from trainium_lookup.site.formats import instant
from trainium_lookup.site.renderer import Renderer


def write_index(renderer: Renderer) -> None:
    catalog, origin = renderer.catalog, renderer.catalog.snapshot.origin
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
            "counts": sweep.counts,
            "tested_at": instant(sweep.tested_at),
        }
        for stack, sweep in catalog.sweeps.items()
    ]
    renderer.writer.json(urls.API_INDEX, {"dataset": dataset, "stacks": stacks})
    renderer.writer.json(urls.API_SCHEMA, json.loads(renderer.render("schema.json")))


def write_stack(renderer: Renderer, sweep: Sweep) -> None:
    results = [
        {"model_id": model.id, "task": result.task or model.task}
        | _outcome(result)
        | {"page": urls.result(model.id, sweep.stack)}
        for model, result in zip(sweep.models, sweep.results, strict=True)
    ]
    renderer.writer.json(urls.stack_json(sweep.stack), {"id": sweep.stack.id, "results": results})


def write_model(renderer: Renderer, model: Model) -> None:
    document = {
        "model_id": model.id,
        "task": model.task,
        "status": model.status,
        "stack": model.stack.id,
        "results": [_result(renderer.catalog, model, each) for each in model.results.values()],
        "superseded": [_row(row) for rows in model.superseded.values() for row in rows],
        "other_targets": [_row(row) for row in model.other_targets],
    }
    renderer.writer.json(urls.model_json(model.id), document)


def _outcome(result: Result) -> dict[str, Any]:
    return {
        "status": result.status,
        "result": result.label,
        "neuron_cores": result.neuron_cores,
        "wall_time_s": result.wall_time_s,
        "hbm_peak_gb": result.hbm_peak_gb,
        "tested_at": instant(result.tested_at),
        "exclusion": result.exclusion,
    }


def _row(result: Result) -> dict[str, Any]:
    return {
        "stack": result.stack.id,
        **_outcome(result),
        "target": result.target,
        "error": result.error,
        "extra": result.extra,
    }


def _result(catalog: Catalog, model: Model, result: Result) -> dict[str, Any]:
    recipe = catalog.recipe(result)
    return _row(result) | {
        "versions": dict(result.versions),
        "packages": None if result.packages is None else requirements(result.packages),
        "install_command": recipe.install.command if recipe else None,
        "neff_cache_command": recipe.cache.command if recipe else None,
        "page": urls.result(model.id, result.stack),
        "run_py": urls.run_py(model.id, result.stack) if result.run_py else None,
    }
