"""The page and the script of each result."""

from collections.abc import Iterator
from functools import partial

from trainium_lookup.catalog.model import Model
from trainium_lookup.present import strips, urls, wording
from trainium_lookup.present.caveats import caveats
from trainium_lookup.present.stack_names import names_of
from trainium_lookup.records import Result, Status
from trainium_lookup.site.recipes import recipe_on
from trainium_lookup.site.renderer import Job, Renderer


def jobs(renderer: Renderer) -> Iterator[Job]:
    for model in renderer.catalog.models.values():
        yield partial(_write_results, renderer, model)


def _write_results(renderer: Renderer, model: Model) -> None:
    for result in model.results.values():
        if script := result.script_bytes:
            renderer.file(urls.run_py(model.id, result.stack), script)
        if renderer.catalog.has_page(result):
            _write_page(renderer, model, result)
        elif renderer.catalog.has_address(result):
            _write_forwarding_page(renderer, model, result)


def _write_forwarding_page(renderer: Renderer, model: Model, result: Result) -> None:
    """Write the few hundred bytes that send a link to a row that was not run on to its model."""
    catalog, path = renderer.catalog, urls.result(model.id, result.stack)
    page = renderer.render(
        "pages/forward.html",
        result=result,
        target=urls.between(path, strips.link(catalog, model, result.stack)),
        mark=wording.SAMPLE_MARK if catalog.sample else "",
    )
    renderer.file(path, page)


def _write_page(renderer: Renderer, model: Model, result: Result) -> None:
    catalog, stack, status = renderer.catalog, result.stack, result.status
    names = names_of(catalog)
    path = urls.result(model.id, stack)
    # For a model that nobody ran, the step rests on the evidence, which its own page has.
    next_step = catalog.next_step(model, stack) if model.was_run or model.own else None
    blockers = () if model.was_run else catalog.blockers(model)
    is_older = stack != catalog.newest[stack.library]
    headline = wording.headline(status, blockers)
    headline = wording.OLDER_HEADLINES.get(status, headline) if is_older else headline
    script = " and the script" if result.run_py else ""
    renderer.page(
        path,
        "result",
        f"{model.id}: {headline} ({names.name(stack)})",
        f"{model.id} {wording.outcome(result, stack)}. See the versions{script}.",
        tone=f"{status} older" if is_older and status is Status.PASS else status,
        headline=headline + " in the dataset" * (stack in model.own),
        sentence=f"It {wording.outcome(result, names.name_with_sdk(stack))}.",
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
