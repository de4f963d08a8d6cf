"""The peers: a pandas query, and Hugo and stock Material on our pages as ready Markdown."""

import json
import shutil
import sys
from pathlib import Path

from trainium_lookup.catalog.catalog import Catalog
from trainium_lookup.catalog.model import Model
from trainium_lookup.present import formats, wording
from trainium_lookup.records import Result
from trainium_lookup.support.text import duration

_FILES = {
    "content/home.md": "# Home\n",
    "hugo.toml": 'disableKinds = ["taxonomy", "term", "rss", "sitemap", "section", "home"]\n',
    "layouts/single.html": "<!doctype html><title>{{ .Title }}</title>{{ .Content }}\n",
    "mkdocs.yml": (
        "site_name: Peer\ndocs_dir: content\ntheme: {name: material}\nplugins: []\n"
        "nav: [home.md]\nvalidation: {omitted_files: ignore}\n"
        "markdown_extensions: [tables, pymdownx.highlight, pymdownx.superfences]\n"
    ),
}
_QUERY = """
import pathlib, sys, pandas
rows = pandas.concat(map(pandas.read_parquet, pathlib.Path(sys.argv[1]).rglob("*.parquet")))
print(rows[rows.model_id == sys.argv[2]])
"""


def pandas_query(snapshot: Path, model_id: str) -> list[str]:
    return [sys.executable, "-c", _QUERY, str(snapshot), model_id]


def write_sources(catalog: Catalog, folder: Path) -> int:
    """Returns the number of pages."""
    files = dict(_FILES)
    for number, model in enumerate(catalog.models.values()):
        files[f"content/{number}/model.md"] = _model_page(model)
        for stack, result in model.results.items():
            files[f"content/{number}/{stack.id}.md"] = _result_page(catalog, model, result)
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8", errors="replace")
    return len(files) - len(_FILES)


def hugo(folder: Path, out: Path) -> list[str]:
    program = shutil.which("hugo")
    if program is None:
        raise SystemExit(
            "Hugo is not on the PATH. Install it from conda-forge, or run `make bench`."
        )
    return [program, "--quiet", "--source", str(folder), "--destination", str(out)]


def material(folder: Path, out: Path) -> list[str]:
    config = str(folder / "mkdocs.yml")
    return [sys.executable, "-m", "mkdocs", "build", "--quiet", "-f", config, "-d", str(out)]


def _model_page(model: Model) -> str:
    rows = [(stack, *_figures(result)) for stack, result in model.results.items()]
    table = _table(("Stack", "Result", "Cores", "Wall time", "Peak memory", "Tested"), *rows)
    return _page(model, wording.answer(model), table)


def _result_page(catalog: Catalog, model: Model, result: Result) -> str:
    names = ("Result", "Cores", "Wall time", "Peak memory", "Tested")
    parts = [
        f"{model.id} {wording.outcome(result, result.stack)}.",
        _table(("Fact", "Value"), *zip(names, _figures(result), strict=True)),
        _fenced("text", result.error),
        _table(("Package", "Version"), *result.versions),
    ]
    if recipe := catalog.recipe(result):
        commands = (recipe.install.command, recipe.cache.command, "python3 run.py")
        parts += [_fenced("sh", command) for command in commands]
        parts.append(_fenced("python", result.run_py))
    return _page(model, *parts)


def _figures(result: Result) -> tuple[object, ...]:
    cores, memory = formats.number(result.neuron_cores), formats.gigabytes(result.hbm_peak_gb)
    return result.label, cores, duration(result.wall_time_s), memory, formats.day(result.tested_at)


def _page(model: Model, *parts: str) -> str:
    return "\n\n".join((f"---\ntitle: {json.dumps(model.id)}\n---", f"# {model.id}", *parts))


def _table(head: tuple[str, ...], *rows: tuple[object, ...]) -> str:
    lines = (head, ("---",) * len(head), *rows)
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def _fenced(language: str, code: str | None) -> str:
    return f"````{language}\n{code}\n````" if code else ""
