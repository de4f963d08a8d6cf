"""The page of each model: the one that people link to."""

from collections.abc import Iterator
from functools import partial

from trainium_lookup.catalog.model import Model
from trainium_lookup.present import urls, wording
from trainium_lookup.present.caveats import caveats
from trainium_lookup.site.recipes import recipe_on
from trainium_lookup.site.renderer import Job, Renderer


def jobs(renderer: Renderer) -> Iterator[Job]:
    for model in renderer.catalog.models.values():
        yield partial(_write, renderer, model)


def _write(renderer: Renderer, model: Model) -> None:
    catalog, path, answer = renderer.catalog, urls.model(model.id), wording.answer(model)
    libraries = {stack.library for stack in (model.stack, *model.results)}
    passed = model.newest_pass
    renderer.page(
        path,
        "model",
        wording.verdict_title(model, model.result),
        answer,
        answer=answer,
        model=model,
        caveats=caveats(model, model.stack),
        profile=catalog.profile(model),
        next_step=catalog.next_step(model, model.stack),
        alternatives=catalog.alternatives(model, model.stack),
        kin=catalog.related(model),
        passed=passed,
        recipe=passed and recipe_on(renderer, path, model, passed),
        stacks=[stack for stack in catalog.stacks if stack.library in libraries],
    )
