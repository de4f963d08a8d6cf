"""The options that several commands share."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

Command = Callable[..., Any]
Decorator = Callable[[Command], Command]
PATH = click.Path(path_type=Path)

_SITE_URL = re.compile(r"https?://[A-Za-z0-9.:\[\]_-]+(/[A-Za-z0-9._~%+@=-]+)*/?")


def site_url(_context: click.Context, _option: click.Parameter, url: str | None) -> str | None:
    if url is not None and not _SITE_URL.fullmatch(url):
        raise click.BadParameter("give a plain address, such as https://example.org/trainium/")
    return None if url is None else f"{url.rstrip('/')}/"


def together(*options: Decorator) -> Decorator:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


pullable = together(
    click.option("--from", "path", type=PATH, help="Parquet files or a snapshot.zip, not the Hub."),
    click.option("--revision", metavar="COMMIT", help="Pull this commit of the dataset."),
    click.option(
        "--snapshot", "stored", type=PATH, default="snapshot", help="Where the snapshot lives."
    ),
    click.option("--config", type=PATH, help="An mkdocs.yml to lay over the packaged one."),
)
any_source = together(
    click.option("--sample", is_flag=True, help="Use the embedded, made-up sample."),
    click.option("--offline", is_flag=True, help="Use the stored snapshot as it is."),
    pullable,
)
strict = click.option("--strict", is_flag=True, help="Fail if reading the data takes a guess.")
allow_removed = click.option("--allow-removed", is_flag=True, help="Let the pull drop stacks.")
building = together(
    click.option("--site-url", metavar="URL", callback=site_url, help="Where it will be hosted."),
    strict,
    allow_removed,
    any_source,
)
site_folder = click.option("--out", type=PATH, default="site", help="The folder to write.")
one_stack = together(
    click.option("--neuronx-cc", metavar="V", help="The compiler's version, or its start."),
    click.option("--library", metavar="NAME", help="The library, if not each model's own."),
    click.option("--library-version", metavar="V", help="The library's version, or its start."),
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
