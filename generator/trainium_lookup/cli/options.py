"""The options that several commands share."""

import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import click

Command = Callable[..., Any]
Decorator = Callable[[Command], Command]
PATH = click.Path(path_type=Path)

FROM_VARIABLE = "TRAINIUM_LOOKUP_FROM"

_SITE_URL = re.compile(r"https?://[A-Za-z0-9.:\[\]_-]+(/[A-Za-z0-9._~%+@=-]+)*/?")


def site_url(_context: click.Context, _option: click.Parameter, url: str | None) -> str | None:
    if url is not None and not _SITE_URL.fullmatch(url):
        raise click.BadParameter("give a plain address, such as https://example.org/trainium/")
    return None if url is None else f"{url.rstrip('/')}/"


def path_or_url(
    _context: click.Context, _option: click.Parameter, text: str | None
) -> Path | str | None:
    if text is None:
        return None
    if not text.strip():
        raise click.BadParameter("it is empty")
    if not re.match(r"\s*[A-Za-z][A-Za-z0-9+]+://", text):
        return Path(text)
    with suppress(ValueError):
        parts = urlsplit(text.strip())
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return parts.geturl()
    raise click.BadParameter("give a path, or an address such as https://example.org/trainium/")


def _days(_context: click.Context, _option: click.Parameter, days: float | None) -> float | None:
    if days is not None and not days >= 0:  # Not "nan" either, which no age would be over.
        raise click.BadParameter("give a number of days, 0 or more")
    return days


def together(*options: Decorator) -> Decorator:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def _from(variable: str | None = None) -> Decorator:
    return click.option(
        "--from",
        "location",
        metavar="PATH|URL",
        callback=path_or_url,
        envvar=variable,
        show_envvar=variable is not None,
        help="Parquet files, a snapshot.zip or a published site, not the Hub.",
    )


_without_hub = together(
    click.option("--sample", is_flag=True, help="Use the embedded, made-up sample."),
    click.option("--offline", is_flag=True, help="Use the stored snapshot as it is."),
)
_storage = together(
    click.option("--revision", metavar="COMMIT", help="Pull this commit of the dataset."),
    click.option(
        "--snapshot", "stored", type=PATH, default="snapshot", help="Where the snapshot lives."
    ),
    click.option("--config", type=PATH, help="An mkdocs.yml to lay over the packaged one."),
)
pullable = together(_from(), _storage)
any_source = together(_without_hub, pullable)
# For the commands that answer a question. Those that write something never take the variable.
asked_source = together(_without_hub, _from(FROM_VARIABLE), _storage)
max_age = click.option(
    "--max-age",
    metavar="DAYS",
    type=float,
    callback=_days,
    help="Fail if the snapshot was pulled longer ago, or has no date.",
)
strict = click.option("--strict", is_flag=True, help="Fail if reading the data takes a guess.")
allow_removed = click.option(
    "--allow-removed", is_flag=True, help="Let the pull drop stacks, or most of one's rows."
)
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
    click.option("--env", metavar="F", help="The stack in this listing of versions; - for stdin."),
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
