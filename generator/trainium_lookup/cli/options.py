"""Define the options that several commands share.

The *source* options say where the data comes from. The *stack* options choose a compiler and a
library version. Each of these two groups reaches a command as one typed value.
"""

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
# A decorator that adds an option to a command, as `click.option` returns.
Option = Callable[[Callable[..., Any]], Callable[..., Any]]
PATH = click.Path(path_type=Path)

# This environment variable gives --from a default.
FROM_VARIABLE = "TRAINIUM_LOOKUP_FROM"

# This matches an address with no user, query or fragment, and nothing that would need escaping.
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
    # `urlsplit` and its `port` raise on a malformed host or port.
    with suppress(ValueError):
        parts = urlsplit(text.strip())
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return parts.geturl()
    raise click.BadParameter("give a path, or an address such as https://example.org/trainium/")


def _check_days(
    _context: click.Context, _option: click.Parameter, days: float | None
) -> float | None:
    if days is not None and not days >= 0:  # This refuses "nan" too.
        raise click.BadParameter("give a number of days, 0 or more")
    return days


class _SingleValueOption(click.Option):
    """An option that Click takes as repeatable, only so that a repeat can be warned of."""

    def value_from_envvar(self, ctx: click.Context) -> list[str] | None:
        """Take a variable as one value. For a repeatable option, Click would split it at spaces."""
        value = self.resolve_envvar_value(ctx)
        return None if value is None else [value]


def single_value(*names: str, callback: Callable[..., Any] | None = None, **more: Any) -> Option:
    """Define an option with one value. If it is repeated, the last is used, with a warning."""

    def use_last(context: click.Context, option: click.Parameter, values: Sequence[Any]) -> Any:
        value = values[-1] if values else None
        if len(set(values)) > 1:
            without_password = re.sub(r"(?<=://)[^/]*@", "", str(value))
            shown = one_line(without_password, 200)
            console.warn(f"{names[0]} is given {len(values)} times. Only the last is used: {shown}")
        return callback(context, option, value) if callback else value

    return click.option(*names, cls=_SingleValueOption, multiple=True, callback=use_last, **more)


def _from_option(variable: str | None = None) -> Option:
    """Define --from, whose default comes from the environment `variable` if one is named."""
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
        help="The folder of the stored snapshot.",
    ),
    single_value("--config", type=PATH, help="An mkdocs.yml that overrides the defaults."),
)
# The source options of `pull`, and those of the commands that write a site.
PULL_SOURCES = (_from_option(), *_STORAGE)
ALL_SOURCES = (*_WITHOUT_HUB, *PULL_SOURCES)
# The source options of `check`, `show` and `explain`. Only these commands read `FROM_VARIABLE`.
QUESTION_SOURCES = (*_WITHOUT_HUB, _from_option(FROM_VARIABLE), *_STORAGE)
max_age = click.option(
    "--max-age",
    metavar="DAYS",
    type=float,
    callback=_check_days,
    help="Fail if the snapshot was pulled longer ago, or has no date.",
)
own = single_value("--own", type=PATH, metavar="FILE", help="Read your own results too.")
strict = click.option(
    "--strict", is_flag=True, help="Fail if anything in the data has to be guessed."
)
allow_removed = click.option(
    "--allow-removed", is_flag=True, help="Let the pull drop a stack, or most of a stack's rows."
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
_STACK_OPTIONS = (
    single_value("--neuronx-cc", metavar="V", help="The compiler's version, or its start."),
    single_value("--library", metavar="NAME", help="The library, if not each model's own."),
    single_value("--library-version", metavar="V", help="The library's version, or its start."),
    single_value("--env", metavar="F", help="The stack in this listing of versions; - for stdin."),
)


def source(
    *options: Option,
) -> Callable[[Callable[Concatenate[SourceOptions, P], R]], Callable[P, R]]:
    """Add options that say where the data comes from. The command gets them as one argument."""
    return lambda command: _with_options(command, options, _source_options)


def stack(command: Callable[Concatenate[StackOptions, P], R]) -> Callable[P, R]:
    """Add the options that choose a stack. The command gets them as one argument."""
    return _with_options(
        command, _STACK_OPTIONS, lambda given: StackOptions(**_pop_fields(given, StackOptions))
    )


def _with_options(
    command: Callable[Concatenate[T, P], R],
    options: Sequence[Option],
    make: Callable[[dict[str, Any]], T],
) -> Callable[P, R]:
    """Add options to a command, and have `make` turn their values into its first argument.

    `make` removes the values that it uses from the dict that it is given. The command gets the rest
    as keyword arguments.
    """

    @wraps(command)
    def call(*args: P.args, **given: P.kwargs) -> R:
        return command(make(given), *args, **given)

    decorated = cast(Callable[P, R], call)
    for option in reversed(options):
        decorated = option(decorated)
    return decorated


def _pop_fields(given: dict[str, Any], kind: type) -> dict[str, Any]:
    """Remove the values that are fields of a dataclass from those given, and return them."""
    return {field.name: given.pop(field.name) for field in fields(kind) if field.name in given}


def _source_options(given: dict[str, Any]) -> SourceOptions:
    """Remove the source options from those `given`, check them, and return them as one value."""
    location = given.pop("location")
    chosen = [name for name in ("offline", "sample", "revision") if given.get(name)]
    origin = click.get_current_context().get_parameter_source("location")
    if chosen and origin is click.core.ParameterSource.ENVIRONMENT:
        location = None  # Any option on the command line wins over the environment variable.
    if location is not None:
        chosen.append("from")
    if len(chosen) > 1:
        raise click.UsageError("Choose one of --from, --offline, --sample and --revision.")
    return SourceOptions(
        settings.load_config(given["config"]).settings,
        path=location if isinstance(location, Path) else None,
        url=location if isinstance(location, str) else None,
        **_pop_fields(given, SourceOptions),
    )
