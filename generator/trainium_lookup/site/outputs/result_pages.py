"""Write the page and the script of each result, which is one model on one stack."""

from collections.abc import Iterator
from functools import partial

from trainium_lookup.catalog.model import Model
from trainium_lookup.present import answer_text, strips, urls
from trainium_lookup.present.stack_names import names_of
from trainium_lookup.query.answer import answer_for
from trainium_lookup.records import Result
from trainium_lookup.site.renderer import Job, Renderer
from trainium_lookup.site.shown_recipe import recipe_on
from trainium_lookup.support.text import visible_utf8


def jobs(renderer: Renderer) -> Iterator[Job]:
    for model in renderer.catalog.models.values():
        yield partial(_write_results, renderer, model)


def _write_results(renderer: Renderer, model: Model) -> None:
    """Write the script and the page of each of a model's results."""
    for result in model.results.values():
        if script := result.script_bytes:
            renderer.file(urls.run_py(model.id, result.stack), script)
        if renderer.catalog.has_page(result):
            _write_page(renderer, model, result)
        elif renderer.catalog.has_url(result):
            _write_forwarding_page(renderer, model, result)


def _write_forwarding_page(renderer: Renderer, model: Model, result: Result) -> None:
    """Write a tiny page for a row that was not run, which sends the reader to the model's page."""
    catalog, path = renderer.catalog, urls.result(model.id, result.stack)
    target = urls.between(path, strips.result_or_model_path(catalog, model, result.stack))
    page = renderer.macro("pages/forward.html", "page")(result, target)
    renderer.file(path, visible_utf8(page))


def _write_page(renderer: Renderer, model: Model, result: Result) -> None:
    """Write the page of a run, with its verdict and the steps that repeat it."""
    catalog, stack, path = renderer.catalog, result.stack, urls.result(model.id, result.stack)
    answer = answer_for(catalog, model, stack)
    words = answer_text.in_words(answer)
    contents = "the versions and the script" if result.run_py else "the versions"
    renderer.page_from_macro(
        path,
        "result",
        f"{model.id}: {words.headline} ({names_of(catalog).name(stack)})",
        f"{answer_text.outcome(answer, model.id)} See {contents}.",
        answer=answer,
        words=words,
        model=model,
        result=result,
        recipe=recipe_on(renderer, path, model, result),
        other_targets=[row for row in model.other_targets if row.stack == stack],
    )
