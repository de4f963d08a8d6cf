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
    catalog, stack, status = renderer.catalog, result.stack, result.status
    path, next_step = urls.result(model.id, stack), catalog.next_step(model, stack)
    blockers = () if model.was_run else catalog.blockers(model)
    is_older = stack != catalog.newest[stack.library]
    headline = wording.headline(status, blockers)
    headline = wording.OLDER_HEADLINES.get(status, headline) if is_older else headline
    script = " and the script" if result.run_py else ""
    renderer.page(
        path,
        "result",
        f"{model.id}: {headline} ({renderer.short(stack)})",
        f"{model.id} {wording.outcome(result, stack)}. See the versions{script}.",
        tone=f"{status} older" if is_older and status is Status.PASS else status,
        headline=headline + " in the dataset" * (stack in model.own),
        sentence=f"It {wording.outcome(result, f'stack {renderer.named(stack)}')}.",
        caveats=caveats(model, stack),
        meaning=wording.meaning(result),
        blockers=blockers,
        model=model,
        next_step=next_step,
        model_page=urls.between(path, urls.model(model.id)),
        newest_status=model.status if is_older and stack.library == model.stack.library else None,
        decision=model.repeats.get(stack),
        result=result,
        stack=stack,
        recipe=recipe_on(renderer, path, model, result, next_step),
        other_targets=[row for row in model.other_targets if row.stack == stack],
    )
