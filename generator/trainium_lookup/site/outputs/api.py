"""Write the files of the API, except each model's JSON, which is written with the model's page."""

import json
from collections.abc import Iterator
from functools import partial

from trainium_lookup.present import api_json, urls
from trainium_lookup.records import Stack
from trainium_lookup.site.outputs.results_table import write_results_table
from trainium_lookup.site.renderer import Job, Renderer


def jobs(renderer: Renderer) -> Iterator[Job]:
    """Yield the work of writing the table of results and the JSON files."""
    catalog = renderer.catalog
    yield partial(write_results_table, renderer)
    yield lambda: renderer.json(urls.API_INDEX, api_json.index(catalog))
    yield lambda: renderer.json(urls.API_SCHEMA, json.loads(renderer.render("schema.json")))
    yield lambda: renderer.json(urls.API_MODELS, api_json.models(catalog))
    for stack in catalog.stacks:
        yield partial(_write_stack, renderer, stack)


def _write_stack(renderer: Renderer, stack: Stack) -> None:
    catalog = renderer.catalog
    renderer.json(urls.stack_json(stack), api_json.stack(catalog, catalog.by_stack[stack]))
