"""The page of each model, and the page and script of each of its results."""

import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from trainium_lookup.catalog.model import Base, Model
from trainium_lookup.catalog.versions import version_key
from trainium_lookup.present import urls, wording
from trainium_lookup.present.caveats import caveats
from trainium_lookup.present.steps import Link, Step, steps_for
from trainium_lookup.records import Result, Stack
from trainium_lookup.site.highlight import highlight
from trainium_lookup.site.renderer import Job, Renderer


@dataclass(frozen=True, slots=True)
class Grid:
    """One library's stacks: a row for each compiler, with None where a pair does not exist."""

    library: str
    versions: Sequence[str]
    rows: Sequence[tuple[str, Sequence[Stack | None]]]


def jobs(renderer: Renderer) -> Iterator[Job]:
    pages = ModelPages(renderer)
    for model in renderer.catalog.models.values():
        yield partial(pages.write, model)


class ModelPages:
    def __init__(self, renderer: Renderer) -> None:
        self._renderer, self._catalog = renderer, renderer.catalog
        libraries = dict.fromkeys(stack.library for stack in self._catalog.stacks)
        self._grids = {library: _grid(library, self._catalog.stacks) for library in libraries}

    def write(self, model: Model) -> None:
        libraries = dict.fromkeys(stack.library for stack in (model.stack, *model.results))
        answer, related = wording.answer(model), self._catalog.related(model)
        self._renderer.page(
            urls.model(model.id),
            "model",
            wording.verdict_title(model, model.result),
            answer,
            answer=answer,
            caveats=caveats(model, model.stack),
            model=model,
            grids=[self._grids[library] for library in libraries],
            related=related,
        )
        for result in model.results.values():
            self._write_result(model, result, related)

    def _write_result(self, model: Model, result: Result, related: Sequence[Base]) -> None:
        stack, site_url = result.stack, self._renderer.frame.url
        page, path, script = urls.result(model.id, stack), urls.run_py(model.id, stack), None
        if result.run_py:
            self._renderer.writer.file(path, result.run_py.encode("utf-8", "surrogateescape"))
            script = highlight(result.run_py)
        steps = None
        if recipe := self._catalog.recipe(result):
            download = Link("Download run.py", urls.between(page, path), saves=True)
            curl = f"curl -fLO {shlex.quote(site_url + path)}" if site_url else None
            getting = Step(("Get the script.",), (download, ", or copy it from below."), curl)
            steps = steps_for(model, result, recipe, getting)
        sentence = f"{model.id} {wording.outcome(result, stack)}."
        self._renderer.page(
            page,
            "result",
            f"{wording.verdict_title(model, result)} ({stack})",
            f"{sentence} See the versions{' and the script' if script else ''}.",
            sentence=sentence,
            caveats=caveats(model, stack),
            model=model,
            result=result,
            stack=stack,
            steps=steps,
            group=self._catalog.failure_group(result),
            related=related,
            other_targets=[row for row in model.other_targets if row.stack == stack],
            script=script,
        )


def _grid(library: str, stacks: Sequence[Stack]) -> Grid:
    pairs = {
        (each.neuronx_cc, each.library_version): each for each in stacks if each.library == library
    }
    compilers = dict.fromkeys(compiler for compiler, _ in pairs)
    versions = sorted(dict.fromkeys(version for _, version in pairs), key=version_key, reverse=True)
    rows = [(each, [pairs.get((each, version)) for version in versions]) for each in compilers]
    return Grid(library, versions, rows)
