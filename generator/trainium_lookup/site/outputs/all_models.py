"""Every model in one list, and every architecture that was run."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Any

from trainium_lookup.catalog.hardware import INSTANCES, instance_of
from trainium_lookup.catalog.model import Model
from trainium_lookup.present import formats, urls
from trainium_lookup.site.outcomes import own_outcome
from trainium_lookup.site.renderer import Job, Renderer
from trainium_lookup.support.text import counted, one_line


def jobs(renderer: Renderer) -> Iterator[Job]:
    yield partial(_write_models, renderer)
    yield partial(_write_architectures, renderer)


def _write_models(renderer: Renderer) -> None:
    catalog = renderer.catalog
    # Most cells are one of a few words, so each word is sent once, and a cell is its number.
    words: dict[str | None, int] = {}

    def row(model: Model) -> list[Any]:
        facts, instance = model.facts, instance_of(model.result)
        size = facts.parameters and formats.parameters(facts.parameters)
        blockers = " ".join(catalog.blockers(model))
        cells = (
            model.status,
            model.task,
            facts.architecture,
            facts.license,
            instance,
            size,
            blockers,
            *own_outcome(model),
        )
        numbers = [words.setdefault(one_line(cell) if cell else None, len(words)) for cell in cells]
        return [model.id, facts.parameters, model.downloads, *numbers]

    rows = [row(model) for model in catalog.models.values()]
    data = {"rows": rows, "words": list(words), "instances": list(INSTANCES)}
    renderer.script_data("models", data)
    description = f"Filter {counted(len(rows), 'model')} by result, size, licence and instance."
    renderer.page(urls.MODELS, "models", "All models", description, urls.MODELS)


def _write_architectures(renderer: Renderer) -> None:
    catalog = renderer.catalog
    renderer.page(
        urls.ARCHITECTURES,
        "architectures",
        "Architectures",
        f"Results on Trainium2 for {counted(len(catalog.families), 'architecture')}.",
        urls.ARCHITECTURES,
        known=Counter(model.facts.architecture for model in catalog.models.values()),
        unknown=sum(m.was_run and not m.facts.architecture for m in catalog.models.values()),
    )
