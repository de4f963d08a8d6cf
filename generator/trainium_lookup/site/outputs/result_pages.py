"""The page and the script of each result."""

from collections.abc import Iterator
from functools import partial

from trainium_lookup.catalog.model import Model
from trainium_lookup.present import urls, wording
from trainium_lookup.present.caveats import caveats
from trainium_lookup.records import Result, Status
from trainium_lookup.site.recipes import recipe_on
from trainium_lookup.site.renderer import Job, Renderer


def jobs(renderer: Renderer) -> Iterator[Job]:
    def write_all(model: Model) -> None:
        for result in model.results.values():
            if script := result.script_bytes:
                renderer.file(urls.run_py(model.id, result.stack), script)
            if renderer.catalog.has_page(result):
                _write(renderer, model, result)

    for model in renderer.catalog.models.values():
        yield partial(write_all, model)


def _write(renderer: Renderer, model: Model, result: Result) -> None:
    catalog, stack = renderer.catalog, result.stack
    path = urls.result(model.id, stack)
    sentence = f"{model.id} {wording.outcome(result, stack)}."
    renderer.page(
        path,
        "result",
        f"{wording.verdict_title(model, result)} ({stack})",
        f"{sentence} See the versions{' and the script' if result.run_py else ''}.",
        sentence=sentence,
        caveats=caveats(model, stack),
        meaning=wording.meaning(result),
        blockers=() if model.was_run else catalog.blockers(model),
        model=model,
        next_step=None
        if result.status is Status.PASS and stack not in model.own
        else catalog.next_step(model, stack),
        model_page=urls.between(path, urls.model(model.id)),
        is_older=stack.library == model.stack.library and stack != model.stack,
        decision=model.repeats.get(stack),
        result=result,
        stack=stack,
        recipe=recipe_on(renderer, path, model, result),
        other_targets=[row for row in model.other_targets if row.stack == stack],
    )
