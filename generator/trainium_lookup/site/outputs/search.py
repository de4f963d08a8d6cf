"""The search page and its Lunr indexes. site_src/assets/js/search/search.js asks the questions."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from lunr.builder import Builder

from trainium_lookup.present import urls
from trainium_lookup.site.outcomes import Outcomes
from trainium_lookup.site.renderer import Job, Renderer
from trainium_lookup.site.topics import topics_of

_TOKEN = re.compile(r"[0-9]+(?:\.[0-9]+)*(?:[kmbt](?![a-z]))?|[a-z]+")


def tokenize(name: str) -> list[str]:
    """Words, versions (3.5) and sizes (8b). query.js must split a name in the same way."""
    return _TOKEN.findall(name.lower())


def jobs(renderer: Renderer) -> Iterator[Job]:
    yield partial(_write, renderer)


def _write(renderer: Renderer) -> None:
    models = renderer.catalog.originals_first
    tasks = _numbered(model.task for model in models)
    architectures = _numbered(model.facts.architecture for model in models)
    # The index mends misspelt words, so it holds each once, in the order of its first model.
    words = dict.fromkeys(word for model in models for word in tokenize(model.id))
    outcomes = Outcomes()
    topics = list(topics_of(renderer.catalog, renderer.shell.prose))
    data = {
        "models": [
            [
                each.id,
                tasks[each.task],
                architectures[each.facts.architecture],
                outcomes.number(each.result),
                outcomes.number(each.older_run),
            ]
            for each in models
        ],
        "tasks": list(tasks),
        "testedTasks": renderer.catalog.tested_tasks,
        "architectures": list(architectures),
        "outcomes": outcomes.table(),
        "index": _index(word for word in words if word.isalpha() and len(word) > 3),
        "topics": [
            {"kind": each.kind, "path": each.path, "title": each.title, "note": each.note}
            for each in topics
        ],
        "topicIndex": _index(f"{each.title} {each.text}" for each in topics),
    }
    renderer.script_data("search", data)
    renderer.page(urls.SEARCH, "search", "Search", "Find a model's Trainium2 result by its name.")


def _numbered(values: Iterable[str | None]) -> dict[str | None, int]:
    return {value: number for number, value in enumerate(dict.fromkeys(values))}


def _index(texts: Iterable[str]) -> Any:
    """With an empty pipeline: a stemmer would mangle names, and "it" is no stop word here."""
    builder = Builder()
    builder.field("t")
    for number, text in enumerate([*texts] or [""]):  # Lunr cannot build an index of nothing.
        builder.add({"id": number, "t": tokenize(text) or ["-"]})
    return builder.build().serialize()
