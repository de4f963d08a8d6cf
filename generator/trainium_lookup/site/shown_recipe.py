"""Prepare a recipe, which is the steps and the script that repeat a run, for a page to show."""

import base64
import html
import shlex
from dataclasses import dataclass
from functools import lru_cache

from markupsafe import Markup

from trainium_lookup.catalog.model import Model
from trainium_lookup.present import urls
from trainium_lookup.recipes.steps import Link, Step, Steps, steps_for
from trainium_lookup.records import Result
from trainium_lookup.site.highlight import blocks, coloured_pieces
from trainium_lookup.site.renderer import Renderer
from trainium_lookup.support.text import visible_utf8


@dataclass(frozen=True, slots=True)
class ShownRecipe:
    """A recipe's steps and its highlighted script.

    `exact_base64` has the script's bytes for the Copy button, if the page's text would differ from
    them.
    """

    steps: Steps
    script: Markup | None
    exact_base64: str | None


def recipe_on(renderer: Renderer, page: str, model: Model, result: Result) -> ShownRecipe | None:
    """Return a result's recipe with links relative to `page`, or None if it has no recipe."""
    if (recipe := renderer.catalog.recipe(result)) is None:
        return None
    steps = steps_for(model, result, recipe, _download_step(renderer, page, model, result))
    if not (text := result.run_py):
        return ShownRecipe(steps, None, None)
    # A page spells out hidden characters, and a browser turns every line end into \n.
    content = result.script_bytes or b""
    is_shown_exactly = b"\r" not in content and visible_utf8(text) == content
    exact_base64 = None if is_shown_exactly else base64.b64encode(content).decode()
    script = "".join(_highlighted(renderer, block) for block in blocks(text))
    return ShownRecipe(steps, Markup(script), exact_base64)


def _download_step(renderer: Renderer, page: str, model: Model, result: Result) -> Step:
    """Return the step that fetches run.py. It has a command if the site's address is known."""
    path, address = urls.run_py(model.id, result.stack), renderer.shell.url
    download = Link("Download run.py", urls.between(page, path), saves=True)
    curl = None
    if address and not renderer.writer.is_mirror:
        curl = f"curl -fLO {shlex.quote(address + path)}"
    return Step(("Put the script on the instance.",), (download, ", or copy it from below."), curl)


@lru_cache(maxsize=20_000)
def _highlighted(renderer: Renderer, block: str) -> str:
    """Return a block of a script as HTML. Most blocks recur in many scripts, so this is cached."""
    # Quotes need no escaping here, and a script has many.
    return renderer.macro("partials/recipe.html", "coloured")(
        [(name, Markup(html.escape(text, quote=False))) for name, text in coloured_pieces(block)]
    )
