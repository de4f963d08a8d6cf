"""The page of each model: the one that people link to."""

from collections.abc import Iterator
from functools import partial

from trainium_lookup.catalog.model import Model
from trainium_lookup.present import next_steps, trials, urls, wording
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
        commands=_commands(renderer, model),
        recipe=passed and recipe_on(renderer, path, model, passed),
        stacks=[stack for stack in catalog.stacks if stack.library in libraries],
    )


def _commands(renderer: Renderer, model: Model) -> dict[str, str]:
    """Those that try a model which nobody ran, and that record what happened."""
    catalog, url = renderer.catalog, renderer.shell.url
    if model.was_run or model.own or catalog.blockers(model):
        return {}
    commands = {"record": trials.record_command(model.id, catalog.profile(model))}
    if catalog.next_step(model, model.stack).result:
        source = ["--from", url] if url and not renderer.writer.is_mirror else []
        source = source or ["--sample"] * catalog.sample
        commands["save"] = next_steps.command("show", model.id, "--save", ".", *source)
    return commands
