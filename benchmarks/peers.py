"""Set up what the benchmark compares us with: a pandas query, and the site generator Hugo.

Hugo gets a Markdown file for each of our model and result pages. Its model pages hold less than
ours: only the status and the history.
"""

import json
import shutil
import sys
from pathlib import Path

from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.catalog.model import Model
from trainium_lookup.records import Result

_PANDAS_QUERY = """
import pathlib, sys, pandas
rows = pandas.concat(map(pandas.read_parquet, pathlib.Path(sys.argv[1]).rglob("*.parquet")))
print(rows[rows.model_id == sys.argv[2]])
"""
_HUGO_FILES = {
    "hugo.toml": 'disableKinds = ["taxonomy", "term", "rss", "sitemap", "section", "home"]\n',
    "layouts/single.html": "<!doctype html><title>{{ .Title }}</title>{{ .Content }}\n",
}
_FIGURE_NAMES = ("Result", "Cores", "Wall time", "Peak memory", "Tested")


def pandas_query(snapshot: Path, model_id: str) -> list[str]:
    """Return the command that prints one model's rows with pandas."""
    return [sys.executable, "-c", _PANDAS_QUERY, str(snapshot), model_id]


def hugo(sources: Path, out: Path) -> list[str]:
    """Return the command with which Hugo builds `sources` into `out`."""
    program = shutil.which("hugo")
    if program is None:
        raise SystemExit("Hugo is not on the PATH. `make bench` installs it from conda-forge.")
    return [program, "--quiet", "--source", str(sources), "--destination", str(out)]


def write_hugo_sources(catalog: Catalog, folder: Path) -> None:
    """Write a Markdown file for each model, and one for each result that was run.

    Our page of a row that was not run only forwards to the model's. Hugo gets such a row as an
    alias of the model's page, which is its own way to write a forwarding page.
    """
    for name, text in _HUGO_FILES.items():
        _write(folder / name, text)
    for number, model in enumerate(catalog.models.values()):
        aliases = []
        for stack, result in model.results.items():
            if result.ran:
                page = _page({"title": model.id}, _result_parts(catalog, result))
                _write(folder / f"content/{number}/{stack.id}.md", page)
            else:
                aliases.append(f"/{number}/{stack.id}/index.html")
        page = _page({"title": model.id, "aliases": aliases}, _model_parts(model))
        _write(folder / f"content/{number}/model.md", page)


def _model_parts(model: Model) -> list[str]:
    """Return the blocks of Markdown for a model's page."""
    rows = [(stack, *_figures(result)) for stack, result in model.results.items()]
    return [
        f"# {model.id}",
        f"Status with {model.stack}: {model.status}.",
        _table(("Stack", *_FIGURE_NAMES), *rows),
    ]


def _result_parts(catalog: Catalog, result: Result) -> list[str]:
    """Return the blocks of Markdown for a result's page, with the steps to repeat the run."""
    parts = [
        f"# {result.model_id}",
        f"Status with {result.stack}: {result.status}.",
        _table(("Fact", "Value"), *zip(_FIGURE_NAMES, _figures(result), strict=True)),
        _code_block("text", result.error),
        _table(("Package", "Version"), *result.versions),
    ]
    if recipe := catalog.recipe(result):
        commands = (recipe.install.command, recipe.cache.command, "python3 run.py")
        parts += [_code_block("sh", command) for command in commands]
        parts.append(_code_block("python", result.run_py))
    return parts


def _figures(row: Result) -> tuple[object, ...]:
    """Return a row's value for each of `_FIGURE_NAMES`."""
    return row.label, row.neuron_cores, row.wall_time_s, row.hbm_peak_gb, row.tested_at


def _page(front_matter: dict[str, object], parts: list[str]) -> str:
    return "\n\n".join([json.dumps(front_matter), *parts])


def _table(titles: tuple[str, ...], *rows: tuple[object, ...]) -> str:
    lines = (titles, ("---",) * len(titles), *rows)
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def _code_block(language: str, code: str | None) -> str:
    return f"````{language}\n{code}\n````" if code else ""


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8", errors="replace")
