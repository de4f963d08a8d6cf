"""Write the page and the JSON of each model, and the page of the team's own results."""

from collections.abc import Iterator
from functools import partial

from trainium_lookup.catalog.model import Model
from trainium_lookup.catalog.next_step import Action
from trainium_lookup.present import answer_text, api_json, next_steps, urls
from trainium_lookup.query.answer import Answer, answer_for, stack_of_page
from trainium_lookup.query.trying import adapted_steps, target_of, why_no_script
from trainium_lookup.recipes.steps import Link, Step, Steps, Words
from trainium_lookup.recipes.trial import recording_step
from trainium_lookup.site.renderer import Job, Renderer
from trainium_lookup.site.shown_recipe import ShownRecipe, recipe_on


def jobs(renderer: Renderer) -> Iterator[Job]:
    for model in renderer.catalog.models.values():
        yield partial(_write_model, renderer, model)
    if renderer.catalog.own_results:
        yield partial(_write_own_results, renderer)


def _write_model(renderer: Renderer, model: Model) -> None:
    """Write a model's JSON and its page."""
    catalog, path = renderer.catalog, urls.model(model.id)
    answer = answer_for(catalog, model, model.stack)
    renderer.json(urls.model_json(model.id), api_json.model(model, answer))
    # The JSON is about the dataset's stack. The page of a model that only the team has run is not.
    if stack_of_page(model) != model.stack:
        answer = answer_for(catalog, model, stack_of_page(model))
    words = answer_text.in_words(answer)
    libraries = {stack.library for stack in (model.stack, *model.results)}
    must_try = answer.next_step.action is Action.TRY
    renderer.page_from_macro(
        path,
        "model",
        f"{model.id}: {words.headline}",
        answer_text.outcome(answer, model.id),
        answer=answer,
        words=words,
        model=model,
        recipe=None if must_try else _recipe(renderer, model, answer),
        trial=_trial_steps(renderer, model, answer) if must_try else None,
        why_no_script=why_no_script(answer),
        stacks=[stack for stack in catalog.stacks if stack.library in libraries],
    )


def _write_own_results(renderer: Renderer) -> None:
    """Write the page that lists every result that the site's team recorded."""
    models = [model for model in renderer.catalog.models.values() if model.own]
    renderer.page(
        urls.OWN_RESULTS,
        "own",
        "Own results",
        "The runs that this site’s team recorded. They are not from Hugging Face or AWS.",
        urls.OWN_RESULTS,
        models=sorted(models, key=lambda model: model.id.lower()),
    )


def _recipe(renderer: Renderer, model: Model, answer: Answer) -> ShownRecipe | None:
    """Return the recipe of the next step, if that step is to run this very model."""
    source = answer.recipe
    if not (source and source.script_from and answer.next_step.model is model):
        return None
    if not source.is_adapted:
        return recipe_on(renderer, urls.model(model.id), model, source.script_from)
    # The pass has no script of its own, so the reader gets another run's, adapted as try.py.
    saving = _saving_step(renderer, model, next_steps.stack_options(source.passed.stack))
    steps = adapted_steps(answer, saving, ["--from", renderer.data_source])
    return ShownRecipe(steps, None, None) if steps else None


def _trial_steps(renderer: Renderer, model: Model, answer: Answer) -> Steps:
    """Return the short steps with which a reader tries the model. `show` prints the full ones."""
    passed = answer.next_step.result
    recording = recording_step(target_of(answer), passed.neuron_cores if passed else None)
    if passed is None:
        return Steps("Try it yourself", None, (recording,))
    caution = f"The script is that of {passed.model_id}, adapted. It has never run on this model."
    return Steps("Try it yourself", caution, (_saving_step(renderer, model, []), recording))


def _saving_step(renderer: Renderer, model: Model, stack_options: list[str]) -> Step:
    """Return the step whose command saves try.py, a script adapted to this model.

    The command reads this site's data, so that it works without the Hub.
    """
    source = renderer.data_source
    before: Words = ()
    if source == urls.SNAPSHOT:
        download = Link(source, urls.between(urls.model(model.id), source), saves=True)
        before = ("Put this site’s ", download, " in your working folder. ")
    command = next_steps.command("show", model.id, *stack_options, "--save", ".", "--from", source)
    return Step(("Get try.py.",), (*before, "This saves it, and prints all its steps."), command)
