"""Give the path of every file on the site, from the site's root.

A path depends only on its own model, stack or task, so it stays the same as the dataset grows.
"""

import re
from functools import cache

from trainium_lookup.records import Stack
from trainium_lookup.snapshot.zipped import ZIP_NAME
from trainium_lookup.support.text import hashed_slug
from trainium_lookup.upstream import HUB_URL

HOME = "index.html"
STACKS = "stacks/index.html"
SEARCH = "search/index.html"
CHECK = "check/index.html"
MODELS = "models/index.html"
ARCHITECTURES = "architectures/index.html"
ERRORS = "errors/index.html"
OWN_RESULTS = "own/index.html"
ABOUT = "about/index.html"
NOT_FOUND = "404.html"
FEED = "feed.xml"
SITEMAP = "sitemap.xml"
SNAPSHOT = ZIP_NAME
API_INDEX = "api/v1/index.json"
API_SCHEMA = "api/v1/schema.json"
API_MODELS = "api/v1/models.json"
API_ERRORS = "api/v1/errors.json"
RESULTS_PARQUET = "api/v1/results.parquet"
RESULTS_CSV = "api/v1/results.csv"
LLMS = "llms.txt"
SHELL_JS = "assets/shell.js"
STYLES = "assets/css/site.css"
SCRIPTS = "assets/js/"
LUNR_JS = f"{SCRIPTS}lunr.js"

# Windows reserves these names with any extension, and drops a dot at the end. Hosts hide a name
# that starts with a dot, and serve index.html in place of its folder.
_UNSAFE_NAME = re.compile(r"(con|prn|aux|nul|com[0-9]|lpt[0-9])(\..*)?|index\.html?|\..*|.*\.")
# A task whose name can be a folder's as it is, such as "text-generation".
_PLAIN_TASK = re.compile(r"[a-z0-9][a-z0-9-]{0,79}")
# Stands for a model's path in the patterns that the browser fills in.
_ANY_MODEL = "{model}"


def _segment(name: str) -> str:
    """Return a name as one part of a path, wrapped in ~ if a host or a disk would change it."""
    return f"~{name}~" if _UNSAFE_NAME.fullmatch(name) else name


@cache
def model_path(model_id: str) -> str:
    """Return a model's id as two folders, in lower case. An id with no owner is under ~."""
    if model_id == _ANY_MODEL:
        return model_id
    owner, _, name = model_id.lower().rpartition("/")
    return f"{_segment(owner) if owner else '~'}/{_segment(name)}"


def model(model_id: str) -> str:
    return f"models/{model_path(model_id)}/index.html"


def badge(model_id: str) -> str:
    return f"models/{model_path(model_id)}/badge.svg"


def result(model_id: str, stack: Stack) -> str:
    return f"models/{model_path(model_id)}/{stack.id}/index.html"


def run_py(model_id: str, stack: Stack) -> str:
    return f"models/{model_path(model_id)}/{stack.id}/run.py"


def selected(stack: Stack | None) -> str:
    """Return the path of the list of models that the dataset selected for a stack.

    With no stack, that is the home page.
    """
    return f"stacks/{stack.id}/index.html" if stack else HOME


def ranking(task: str, order: str, stack: Stack | None) -> str:
    """Return the path of the Hub's ranking of a task, with the results on a stack.

    With no stack, it is the page that follows the newest one.
    """
    folder = _segment(task) if _PLAIN_TASK.fullmatch(task) else hashed_slug(task)
    path = f"tasks/{folder}/{order}/index.html"
    return f"stacks/{stack.id}/{path}" if stack else path


def changes(stack: Stack) -> str:
    return f"stacks/{stack.id}/changes/index.html"


def failures(stack: Stack) -> str:
    return f"stacks/{stack.id}/failures/index.html"


def cause(cause_id: str) -> str:
    return f"errors/{cause_id}/index.html"


def model_json(model_id: str) -> str:
    return f"api/v1/models/{model_path(model_id)}.json"


def stack_json(stack: Stack) -> str:
    return f"api/v1/stacks/{stack.id}.json"


def sitemap_part(number: int) -> str:
    return f"sitemap-{number}.xml"


def script_data(name: str) -> str:
    """Return the path of a script that holds data for the other scripts."""
    return f"assets/data/{name}.js"


def on_hub(model_id: str) -> str:
    """Return the full address of a model's page on the Hugging Face Hub."""
    return f"{HUB_URL}/{model_id}"


def root_of(path: str) -> str:
    """Return the relative link from a page to the site's root."""
    return "../" * path.count("/")


def between(page: str, target: str) -> str:
    """Return the shortest link from a page to another path."""
    folder = page[: page.rfind("/") + 1]
    way_up = ""
    while not target.startswith(folder):
        folder = folder[: folder.rfind("/", 0, -1) + 1]  # From "a/b/" to "a/", and then to "".
        way_up += "../"
    return way_up + target.removeprefix(folder)


def for_scripts() -> dict[str, str]:
    """Return the paths that scripts need, with {model} and {stack} for the browser to fill in."""
    any_stack = Stack("0", "any", "0")
    paths = {
        "home": HOME,
        "stacks": STACKS,
        "search": SEARCH,
        "models": MODELS,
        "errors": ERRORS,
        "cause": cause("{cause}"),
        "model": model(_ANY_MODEL),
        "badge": badge(_ANY_MODEL),
        "result": result(_ANY_MODEL, any_stack),
        "runPy": run_py(_ANY_MODEL, any_stack),
        "index": API_INDEX,
        "modelJson": model_json(_ANY_MODEL),
        "ranking": ranking("any", "trending", None),
    }
    return {name: path.replace(any_stack.id, "{stack}") for name, path in paths.items()}
