"""The JSON API. Each model's own file is written with its page."""

import json
from collections.abc import Callable, Iterator

from trainium_lookup.present import api_json, urls
from trainium_lookup.site.renderer import Job, Renderer


def jobs(renderer: Renderer) -> Iterator[Job]:
    catalog = renderer.catalog

    def job(path: str, shape: Callable[..., api_json.Json], *subject: object) -> Job:
        return lambda: renderer.json(path, shape(*subject))

    yield job(urls.API_INDEX, api_json.index, catalog)
    yield job(urls.API_SCHEMA, json.loads, renderer.render("schema.json"))
    yield job(urls.API_MODELS, api_json.models, catalog)
    for stack, tested in catalog.by_stack.items():
        yield job(urls.stack_json(stack), api_json.stack, catalog, tested)
