"""A result's recipe as a page shows it."""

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
from trainium_lookup.site.highlight import blocks, runs
from trainium_lookup.site.renderer import Renderer
from trainium_lookup.support.text import visible_utf8


@dataclass(frozen=True, slots=True)
class ShownRecipe:
    """A recipe's steps and its highlighted script.

    `exact` is the script's bytes in base64, where a page's text cannot carry them.
    """

    steps: Steps
    script: Markup | None
    exact: str | None


def recipe_on(renderer: Renderer, page: str, model: Model, result: Result) -> ShownRecipe | None:
    """Return the result's recipe as that page shows it, or None if it has none."""
    if (recipe := renderer.catalog.recipe(result)) is None:
        return None
    steps = steps_for(model, result, recipe, _getting_script(renderer, page, model, result))
    if not (text := result.run_py):
        return ShownRecipe(steps, None, None)
    # A page spells out hidden characters, and a browser turns every line end into \n.
    content = result.script_bytes or b""
    survives = b"\r" not in content and visible_utf8(text) == content
    exact = None if survives else base64.b64encode(content).decode()
    script = "".join(_highlighted(renderer, block) for block in blocks(text))
    return ShownRecipe(steps, Markup(script), exact)


def _getting_script(renderer: Renderer, page: str, model: Model, result: Result) -> Step:
    """Return the step that fetches run.py. It has a command if the site's address is known."""
    path, address = urls.run_py(model.id, result.stack), renderer.shell.url
    download = Link("Download run.py", urls.between(page, path), saves=True)
    curl = None
    if address and not renderer.writer.is_mirror:
        curl = f"curl -fLO {shlex.quote(address + path)}"
    return Step(("Put the script on the instance.",), (download, ", or copy it from below."), curl)


@lru_cache(maxsize=20_000)
def _highlighted(renderer: Renderer, block: str) -> str:
    # Quotes need no escaping here, and a script has many.
    return renderer.macro("partials/recipe.html", "coloured")(
        [(name, Markup(html.escape(text, quote=False))) for name, text in runs(block)]
    )
