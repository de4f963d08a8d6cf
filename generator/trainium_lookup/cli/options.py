"""The options that several commands share. Each group reaches a command as one typed value."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import fields
from functools import wraps
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar, cast
from urllib.parse import urlsplit

import click

from trainium_lookup import settings
from trainium_lookup.query.stack_choice import StackOptions
from trainium_lookup.sources.options import SourceOptions
from trainium_lookup.support import console
from trainium_lookup.support.text import one_line

P = ParamSpec("P")
T = TypeVar("T")
R = TypeVar("R")
Option = Callable[[Callable[..., Any]], Callable[..., Any]]
PATH = click.Path(path_type=Path)

FROM_VARIABLE = "TRAINIUM_LOOKUP_FROM"

_SITE_URL = re.compile(r"https?://[A-Za-z0-9.:\[\]_-]+(/[A-Za-z0-9._~%+@=-]+)*/?")


def site_url(_context: click.Context, _option: click.Parameter, url: str | None) -> str | None:
    """Check the address of a site, and end it with a slash."""
    if url is not None and not _SITE_URL.fullmatch(url):
        raise click.BadParameter("give a plain address, such as https://example.org/trainium/")
    return None if url is None else f"{url.rstrip('/')}/"


def path_or_url(
    _context: click.Context, _option: click.Parameter, text: str | None
) -> Path | str | None:
    """Read a value as a web address if it has a scheme, and else as a path."""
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
    if days is not None and not days >= 0:  # This refuses "nan" too.
        raise click.BadParameter("give a number of days, 0 or more")
    return days


class _Single(click.Option):
    def value_from_envvar(self, ctx: click.Context) -> list[str] | None:
        """Take a variable as one value. For a repeatable option, Click would split it at spaces."""
        value = self.resolve_envvar_value(ctx)
        return None if value is None else [value]


def single_value(*names: str, callback: Callable[..., Any] | None = None, **more: Any) -> Option:
    """Define an option with one value. If it is repeated, the last is used, with a warning."""

    def last(context: click.Context, option: click.Parameter, values: Sequence[Any]) -> Any:
        value = values[-1] if values else None
        if len(set(values)) > 1:
            shown = one_line(re.sub(r"(?<=://)[^/]*@", "", str(value)), 200)  # No password.
            console.warn(f"{names[0]} is given {len(values)} times. Only the last is used: {shown}")
        return callback(context, option, value) if callback else value

    return click.option(*names, cls=_Single, multiple=True, callback=last, **more)


def _from(variable: str | None = None) -> Option:
    return single_value(
        "--from",
        "location",
        metavar="PATH|URL",
        callback=path_or_url,
        envvar=variable,
        show_envvar=variable is not None,
        help="Parquet files, a snapshot.zip or a published site, not the Hub.",
    )


_WITHOUT_HUB = (
    click.option("--sample", is_flag=True, help="Use the embedded, made-up sample."),
    click.option("--offline", is_flag=True, help="Use the stored snapshot as it is."),
)
_STORAGE = (
    single_value("--revision", metavar="COMMIT", help="Pull this commit of the dataset."),
    single_value(
        "--snapshot",
        "snapshot_folder",
        type=PATH,
        default=["snapshot"],
        help="Where the snapshot lives.",
    ),
    single_value("--config", type=PATH, help="An mkdocs.yml to lay over the packaged one."),
)
# The source options of `pull`, and those of the commands that write a site.
PULL_SOURCES = (_from(), *_STORAGE)
ALL_SOURCES = (*_WITHOUT_HUB, *PULL_SOURCES)
# For the commands that answer a question. Those that write something never take the variable.
QUESTION_SOURCES = (*_WITHOUT_HUB, _from(FROM_VARIABLE), *_STORAGE)
max_age = click.option(
    "--max-age",
    metavar="DAYS",
    type=float,
    callback=_days,
    help="Fail if the snapshot was pulled longer ago, or has no date.",
)
own = single_value("--own", type=PATH, metavar="FILE", help="Read your own results too.")
strict = click.option("--strict", is_flag=True, help="Fail if reading the data takes a guess.")
allow_removed = click.option(
    "--allow-removed", is_flag=True, help="Let the pull drop stacks, or most of one's rows."
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
_STACK = (
    single_value("--neuronx-cc", metavar="V", help="The compiler's version, or its start."),
    single_value("--library", metavar="NAME", help="The library, if not each model's own."),
    single_value("--library-version", metavar="V", help="The library's version, or its start."),
    single_value("--env", metavar="F", help="The stack in this listing of versions; - for stdin."),
)


def source(
    *options: Option,
) -> Callable[[Callable[Concatenate[SourceOptions, P], R]], Callable[P, R]]:
    """Add options that say where the data comes from. The command gets them as one argument."""
    return lambda command: _grouped(command, options, _source)


def stack(command: Callable[Concatenate[StackOptions, P], R]) -> Callable[P, R]:
    """Add the options that choose a stack. The command gets them as one argument."""
    return _grouped(command, _STACK, lambda given: StackOptions(**_take(given, StackOptions)))


def _grouped(
    command: Callable[Concatenate[T, P], R],
    options: Sequence[Option],
    make: Callable[[dict[str, Any]], T],
) -> Callable[P, R]:
    """Add options to a command, and have `make` turn their values into its first argument."""

    @wraps(command)
    def call(*args: P.args, **given: P.kwargs) -> R:
        return command(make(given), *args, **given)

    decorated = cast(Callable[P, R], call)
    for option in reversed(options):
        decorated = option(decorated)
    return decorated


def _take(given: dict[str, Any], kind: type) -> dict[str, Any]:
    """Remove the values that are fields of a dataclass from those given, and return them."""
    return {field.name: given.pop(field.name) for field in fields(kind) if field.name in given}


def _source(given: dict[str, Any]) -> SourceOptions:
    location = given.pop("location")
    others = sum(bool(given.get(each)) for each in ("offline", "sample", "revision"))
    origin = click.get_current_context().get_parameter_source("location")
    if others and origin is click.core.ParameterSource.ENVIRONMENT:
        location = None  # The variable yields to any other source option.
    if others + (location is not None) > 1:
        raise click.UsageError("Choose one of --from, --offline, --sample and --revision.")
    return SourceOptions(
        settings.load_config(given["config"]).settings,
        path=location if isinstance(location, Path) else None,
        url=location if isinstance(location, str) else None,
        **_take(given, SourceOptions),
    )
