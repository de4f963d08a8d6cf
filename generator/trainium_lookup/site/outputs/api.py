"""The JSON API."""

import json
from collections.abc import Callable, Iterator

from trainium_lookup.present import shapes, urls
from trainium_lookup.site.renderer import Job, Renderer


def jobs(renderer: Renderer) -> Iterator[Job]:
    catalog = renderer.catalog

    def job(path: str, shape: Callable[..., shapes.Json], *subject: object) -> Job:
        return lambda: renderer.writer.json(path, shape(*subject))

    yield job(urls.API_INDEX, shapes.index, catalog)
    yield job(urls.API_SCHEMA, json.loads, renderer.render("schema.json"))
    yield job(urls.API_MODELS, shapes.models, catalog)
    for stack, sweep in catalog.sweeps.items():
        yield job(urls.stack_json(stack), shapes.stack, catalog, sweep)
    for model in catalog.models.values():
        yield job(urls.model_json(model.id), shapes.model, catalog, model)
