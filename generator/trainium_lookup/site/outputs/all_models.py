"""Write the page of all models, and the page of all architectures that were run."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.catalog.hardware import INSTANCES, instance_of
from trainium_lookup.catalog.model import Model
from trainium_lookup.present import formats, urls
from trainium_lookup.site.packed_results import DistinctValues, own_result_text
from trainium_lookup.site.renderer import Job, Renderer
from trainium_lookup.support.text import counted, one_line


def jobs(renderer: Renderer) -> Iterator[Job]:
    yield partial(_write_models, renderer)
    yield partial(_write_architectures, renderer)


def _write_models(renderer: Renderer) -> None:
    """Write the page, and the data from which js/tables/models.js makes its rows."""
    catalog = renderer.catalog
    # Most cells repeat, so each text is sent once, and a row holds its number.
    words = DistinctValues()
    rows = []
    for model in catalog.models.values():
        texts = [one_line(text) if text else None for text in _cell_texts(catalog, model)]
        rows.append([model.id, model.facts.parameters, model.downloads, *map(words.number, texts)])
    data = {"rows": rows, "words": words.values, "instances": list(INSTANCES)}
    renderer.script_data("models", data)
    description = f"Filter {counted(len(rows), 'model')} by result, size, licence and instance."
    renderer.page(urls.MODELS, "models", "All models", description, urls.MODELS)


def _cell_texts(catalog: Catalog, model: Model) -> list[str | None]:
    """List the texts of a model's row, in the order in which models.js reads them."""
    facts = model.facts
    remarks = [blocker.replace("-", " ") for blocker in catalog.blockers(model)]
    if model.stack in catalog.partial:
        remarks.insert(0, "on a partial stack")
    return [
        model.status,
        model.task,
        facts.architecture,
        facts.license,
        instance_of(model.result),
        formats.parameters(facts.parameters) if facts.parameters else None,
        ", ".join(remarks),
        own_result_text(model),
    ]


def _write_architectures(renderer: Renderer) -> None:
    """Write the page that tells, for each architecture, how its models did."""
    catalog = renderer.catalog
    renderer.page(
        urls.ARCHITECTURES,
        "architectures",
        "Architectures",
        f"Results on Trainium2 for {counted(len(catalog.families), 'architecture')}.",
        urls.ARCHITECTURES,
        model_counts=Counter(model.facts.architecture for model in catalog.models.values()),
        unknown_count=sum(1 for model in catalog.models_that_ran if not model.facts.architecture),
    )
