"""The page of each model, which is the one that people link to, and its JSON."""

from collections.abc import Iterator
from functools import partial

from trainium_lookup.catalog.model import Model
from trainium_lookup.present import api_json, next_steps, related, trials, urls, wording
from trainium_lookup.present.caveats import caveats
from trainium_lookup.present.stack_names import names_of
from trainium_lookup.site.recipes import recipe_on
from trainium_lookup.site.renderer import Job, Renderer


def jobs(renderer: Renderer) -> Iterator[Job]:
    for model in renderer.catalog.models.values():
        yield partial(_write, renderer, model)


def _write(renderer: Renderer, model: Model) -> None:
    catalog = renderer.catalog
    path = urls.model(model.id)
    renderer.json(urls.model_json(model.id), api_json.model(catalog, model))
    libraries = {stack.library for stack in (model.stack, *model.results)}
    passed, profile = model.newest_pass, catalog.profile(model)
    next_step = catalog.next_step(model, model.stack)
    headline = wording.headline(model.status, profile.blockers)
    where = " on the newest stack" if model.older_run else " in the dataset" if model.own else ""
    renderer.page(
        path,
        "model",
        f"{model.id}: {headline}",
        wording.answer(model),
        headline=headline + where,
        answer=wording.answer(model, "It", names_of(catalog).name_with_sdk),
        is_kept_out=bool(profile.blockers) and not model.was_run,
        model=model,
        caveats=caveats(model, model.stack),
        profile=profile,
        next_step=next_step,
        alternatives=catalog.alternatives(model, model.stack),
        kin=(kin := catalog.related(model)),
        sentences=kin and " ".join(related.relatives(kin)),
        passed=passed,
        commands=_commands(renderer, model),
        recipe=passed and recipe_on(renderer, path, model, passed, next_step),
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
