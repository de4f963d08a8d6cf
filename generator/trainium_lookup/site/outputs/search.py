"""The search page and its Lunr indexes. site_src/assets/js/search/search.js asks the questions."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from lunr.builder import Builder

from trainium_lookup.catalog.hardware import INSTANCES, instance_of
from trainium_lookup.catalog.model import Model
from trainium_lookup.present import urls
from trainium_lookup.site.outcomes import Outcomes, own_outcome
from trainium_lookup.site.renderer import Job, Renderer
from trainium_lookup.site.topics import topics_of
from trainium_lookup.support.text import one_line

_TOKEN = re.compile(r"[0-9]+(?:\.[0-9]+)*(?:[kmbt](?![a-z]))?|[a-z]+")


def tokenize(name: str) -> list[str]:
    """Words, versions (3.5) and sizes (8b). query.js must split a name in the same way."""
    return _TOKEN.findall(name.lower())


def jobs(renderer: Renderer) -> Iterator[Job]:
    yield partial(_write, renderer)


def _write(renderer: Renderer) -> None:
    catalog = renderer.catalog
    models = catalog.originals_first
    places = {model: place for place, model in enumerate(models)}
    originals = catalog.lineage.copies(models)
    # Most facts are one of a few words, so each word is sent once, and a fact is its number.
    words: dict[str | None, int] = {}
    outcomes = Outcomes()

    def row(model: Model) -> list[Any]:
        facts = (
            model.task,
            model.facts.architecture,
            model.facts.license,
            instance_of(model.result),
            *own_outcome(model),
        )
        return [
            model.id,
            catalog.lineage.own_words(model),
            # An own result is never folded away.
            places[model if model.own else originals.get(model, model)],
            model.facts.parameters,
            outcomes.number(model.result),
            outcomes.number(model.older_run),
            *(words.setdefault(fact and one_line(fact), len(words)) for fact in facts),
        ]

    # The index mends misspelt words, so it holds each once, in the order of its first model.
    spellings = dict.fromkeys(word for model in models for word in tokenize(model.id))
    topics = list(topics_of(catalog, renderer.shell.prose))
    data = {
        "models": [row(model) for model in models],
        "words": list(words),
        "outcomes": outcomes.table(),
        "testedTasks": catalog.tested_tasks,
        "instances": list(INSTANCES),
        "index": _index(word for word in spellings if word.isalpha() and len(word) > 3),
        "topics": [
            {name: getattr(each, name) for name in ("kind", "path", "title", "note", "aliases")}
            for each in topics
        ],
        "topicIndex": _index(f"{each.title} {each.text}" for each in topics),
    }
    renderer.script_data("search", data)
    renderer.page(urls.SEARCH, "search", "Search", "Find a model's Trainium2 result by its name.")


def _index(texts: Iterable[str]) -> Any:
    """With an empty pipeline: a stemmer would mangle names, and "it" is no stop word here."""
    builder = Builder()
    builder.field("t")
    for number, text in enumerate([*texts] or [""]):  # Lunr cannot build an index of nothing.
        builder.add({"id": number, "t": tokenize(text) or ["-"]})
    return builder.build().serialize()
