"""The page that checks a pasted list of models, and the data that it needs to do so offline."""

from collections.abc import Iterator
from functools import partial

from trainium_lookup.catalog.changes import kind_of, loses_pass
from trainium_lookup.inputs import config_text, list_patterns, model_list
from trainium_lookup.present import urls, wording
from trainium_lookup.records import Status
from trainium_lookup.site.outcomes import Outcomes
from trainium_lookup.site.renderer import Job, Renderer


def jobs(renderer: Renderer) -> Iterator[Job]:
    yield partial(_write, renderer)


def _write(renderer: Renderer) -> None:
    catalog, outcomes = renderer.catalog, Outcomes()
    stacks = catalog.stacks
    data = {
        "stacks": [
            {"id": each.id, "compiler": each.neuronx_cc, "library": each.library, "name": str(each)}
            for each in stacks
        ],
        "home": stacks.index(catalog.home),
        "models": [
            [
                model.id,
                stacks.index(model.stack),
                *(outcomes.number(model.results.get(stack)) for stack in stacks),
            ]
            for model in catalog.models.values()
        ],
        "outcomes": outcomes.table(),
        # The catalog's rule as a table, so that the browser has no rule of its own.
        "changes": {
            f"{before} {after}": [wording.CHANGES[kind][0], loses_pass(before, after)]
            for before in Status
            for after in Status
            if (kind := kind_of(before, after))
        },
        "rules": list_patterns.FOR_SCRIPTS,
        "configKeys": config_text.KEYS,
        "noModels": f"This text {model_list.NO_MODELS}",
    }
    renderer.script_data("check", data)
    baselines = [comparison.baseline for comparison in catalog.changes[catalog.home]]
    renderer.page(
        urls.CHECK,
        "check",
        "Check my models",
        "Paste a list of models, and see how each does on your stack and on the next.",
        urls.CHECK,
        current=next(iter(baselines), catalog.home),
        several_libraries=len({stack.library for stack in stacks}) > 1,
    )
