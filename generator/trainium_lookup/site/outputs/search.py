"""The search page and its Lunr index. site_src/assets/js/search.js asks the questions."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from lunr.builder import Builder
from markupsafe import Markup

from trainium_lookup.present import urls
from trainium_lookup.site.outcomes import Outcomes
from trainium_lookup.site.renderer import Job, ProsePage, Renderer

_TOKEN = re.compile(r"[0-9]+(?:\.[0-9]+)*(?:[kmbt](?![a-z]))?|[a-z]+")
_SECTION = re.compile(r'<h2 id="([^"]+)">(.*?)</h2>', re.DOTALL)


def tokenize(name: str) -> list[str]:
    """Words, versions (3.5) and sizes (8b). query.js must split a name in the same way."""
    return _TOKEN.findall(name.lower())


def jobs(renderer: Renderer) -> Iterator[Job]:
    yield partial(_write, renderer)


def _write(renderer: Renderer) -> None:
    # In the order that settles ties: those that were run, then by downloads.
    models = sorted(renderer.catalog.models.values(), key=lambda model: model.last_run is None)
    tasks = {task: number for number, task in enumerate(dict.fromkeys(m.task for m in models))}
    outcomes = Outcomes()
    sections = [section for page in renderer.frame.prose for section in _sections(page)]
    data = {
        "models": [
            [
                each.id,
                tasks[each.task],
                outcomes.number(each.result),
                outcomes.number(each.older_run),
            ]
            for each in models
        ],
        "tasks": list(tasks),
        "outcomes": outcomes.table(),
        "index": _index(model.id for model in models),
        "sections": [{"path": path, "title": title} for path, title, _ in sections],
        "sectionIndex": _index(text for *_, text in sections) if sections else None,
    }
    renderer.writer.script_data("search", data)
    renderer.page(urls.SEARCH, "search", "Search", "Find a model's Trainium2 result by its name.")


def _index(texts: Iterable[str]) -> Any:
    """With an empty pipeline: a stemmer would mangle names, and "it" is no stop word here."""
    builder = Builder()
    builder.field("t")
    for number, text in enumerate(texts):
        builder.add({"id": number, "t": tokenize(text) or ["-"]})
    return builder.build().serialize()


def _sections(page: ProsePage) -> Iterator[tuple[str, str, str]]:
    """The path, title and text of a prose page's opening, and of each part under a heading."""
    opening, *rest = _SECTION.split(page.html)
    yield page.path, page.title, f"{page.title} {_text(opening)}"
    for anchor, heading, body in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        yield f"{page.path}#{anchor}", f"{page.title}: {_text(heading)}", _text(f"{heading} {body}")


def _text(html: str) -> str:
    return Markup(html).striptags()
