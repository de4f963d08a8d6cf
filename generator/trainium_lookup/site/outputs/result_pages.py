"""The page and the script of each result."""

from collections.abc import Hashable, Iterator, Sequence
from functools import partial
from itertools import filterfalse

from trainium_lookup.catalog.model import Model
from trainium_lookup.present import urls, wording
from trainium_lookup.present.caveats import caveats
from trainium_lookup.records import Result, Stack, Status
from trainium_lookup.site import alike
from trainium_lookup.site.recipes import recipe_on
from trainium_lookup.site.renderer import Job, Renderer


def jobs(renderer: Renderer) -> Iterator[Job]:
    for stack in renderer.catalog.stacks:
        yield partial(_write_plain, renderer, stack)
    for model in filterfalse(alike.is_plain, renderer.catalog.models.values()):
        yield partial(_write_all, renderer, model)


def _write_plain(renderer: Renderer, stack: Stack) -> None:
    """The rows of one stack whose models were never run."""
    catalog = renderer.catalog

    def all_but_its_id(model: Model) -> Hashable:
        return alike.cells(model.results[stack]), model.stack, model.status, catalog.blockers(model)

    models = list(filter(alike.is_plain, catalog.by_stack[stack].models))
    for model in models:
        _write_script(renderer, model, model.results[stack])
    paged = (model for model in models if catalog.settings.result_pages == "all")
    for group in alike.groups(paged, all_but_its_id):
        _write(renderer, group, group[0].results[stack])


def _write_all(renderer: Renderer, model: Model) -> None:
    for result in model.results.values():
        _write_script(renderer, model, result)
        if result.ran or renderer.catalog.settings.result_pages == "all":
            _write(renderer, [model], result)


def _write_script(renderer: Renderer, model: Model, result: Result) -> None:
    if script := result.script_bytes:
        renderer.file(urls.run_py(model.id, result.stack), script)


def _write(renderer: Renderer, group: Sequence[Model], result: Result) -> None:
    model = alike.stand_in(group)
    catalog, stack, status = renderer.catalog, result.stack, result.status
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
        f"{model.id}: {headline} ({renderer.short(stack)})",
        f"{model.id} {wording.outcome(result, stack)}. See the versions{script}.",
        group=group,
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
