"""Write the search page, and the data in which site_src/assets/js/search/search.js searches."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from lunr.builder import Builder

from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.catalog.hardware import INSTANCES, instance_of
from trainium_lookup.catalog.model import Model
from trainium_lookup.present import stack_names, urls
from trainium_lookup.records import Result
from trainium_lookup.site.packed_results import DistinctValues, Outcomes, own_result_text
from trainium_lookup.site.renderer import Job, Renderer
from trainium_lookup.site.topics import Topic, topics_of
from trainium_lookup.support.text import one_line

# A number with any unit of size, such as "3.5" or "8b", or else a word.
_TOKEN = re.compile(r"[0-9]+(?:\.[0-9]+)*(?:[kmbt](?![a-z]))?|[a-z]+")
# A shorter word is one letter away from too many others.
_SHORTEST_WORD_TO_CORRECT = 4


def jobs(renderer: Renderer) -> Iterator[Job]:
    """Yield the job that writes the search page and its data."""
    yield partial(_write, renderer)


def tokenize(name: str) -> list[str]:
    """Split a name into words, versions (3.5) and sizes (8b), exactly as query.js does."""
    return _TOKEN.findall(name.lower())


def _write(renderer: Renderer) -> None:
    """Write the page, and the script that holds the models, the other pages and their indexes."""
    catalog = renderer.catalog
    topics = list(topics_of(catalog, renderer.shell.prose))
    # site_src/assets/js/search/data.d.ts describes each key.
    data = {
        **_model_table(catalog),
        "testedTasks": catalog.tested_tasks,
        "hasPartialStack": any(model.stack in catalog.partial for model in catalog.models.values()),
        "instances": list(INSTANCES),
        "index": _lunr_index(_words_in_names(catalog.originals_first)),
        "topics": [_shown_parts(topic) for topic in topics],
        "topicIndex": _lunr_index(f"{topic.title} {topic.text}" for topic in topics),
    }
    renderer.script_data("search", data)
    renderer.page(urls.SEARCH, "search", "Search", "Find a model's Trainium2 result by its name.")


def _model_table(catalog: Catalog) -> dict[str, Any]:
    """Make a row for each model, in the order that settles ties between hits.

    Many models share a fact or a result. Each is sent once, and a row holds its number.
    """
    models = catalog.originals_first
    row_numbers = {model: number for number, model in enumerate(models)}
    originals = catalog.lineage.copies(models)
    words = DistinctValues()
    outcomes = Outcomes()
    rows = []
    for model in models:
        # Search lists a copy of a model under the original, unless the team has run that copy.
        listed_under = model if model.own else originals.get(model, model)
        row = [
            model.id,
            catalog.lineage.publishers.unborrowed_words(model),
            row_numbers[listed_under],
            model.facts.parameters,
            outcomes.number(model.result),
            outcomes.number(_older_run(model)),
        ]
        for fact in _facts(catalog, model):
            row.append(words.number(one_line(fact) if fact else None))
        rows.append(row)
    return {"models": rows, "words": words.values, "outcomes": outcomes.table()}


def _facts(catalog: Catalog, model: Model) -> list[str | None]:
    """List the facts that a hit shows or a filter tests, in the order that search.js reads them."""
    is_partial = model.stack in catalog.partial
    return [
        model.task,
        model.facts.architecture,
        model.facts.license,
        instance_of(model.result),
        stack_names.names_of(catalog).name(model.stack) if is_partial else None,
        own_result_text(model),
    ]


def _older_run(model: Model) -> Result | None:
    """Return a model's last run, unless that is the result which gives its status."""
    return None if model.last_run is model.result else model.last_run


def _words_in_names(models: Iterable[Model]) -> list[str]:
    """List the words to which a misspelt word may be corrected, those of earlier models first."""
    words = dict.fromkeys(word for model in models for word in tokenize(model.id))
    return [word for word in words if word.isalpha() and len(word) >= _SHORTEST_WORD_TO_CORRECT]


def _shown_parts(topic: Topic) -> dict[str, Any]:
    """Return a topic without its text, which only the index needs."""
    return {
        "kind": topic.kind,
        "path": topic.path,
        "title": topic.title,
        "note": topic.note,
        "aliases": topic.aliases,
    }


def _lunr_index(texts: Iterable[str]) -> Any:
    """Build a Lunr index in which each text is known by its position.

    It has no stemmer, which would mangle names, and no stop words, since "it" is part of names.
    """
    builder = Builder()
    builder.field("t")  # The index repeats the field's name for every word, so it is short.
    # Lunr refuses an index with no documents, and a document with no words.
    for number, text in enumerate(list(texts) or [""]):
        builder.add({"id": number, "t": tokenize(text) or ["-"]})
    return builder.build().serialize()
