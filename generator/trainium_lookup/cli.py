"""The command line: options in, one call, exit status out.

The commands import their work late, so that --help loads neither pandas nor MkDocs.
"""

import gc
import os
import re
import sys
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from trainium_lookup import __version__, console
from trainium_lookup.errors import Problem
from trainium_lookup.text import one_line

Command = Callable[..., Any]
PATH = click.Path(path_type=Path)
NOT_PASSING, ERROR, INTERRUPTED = 1, 2, 130

_SITE_URL = re.compile(r"https?://[A-Za-z0-9.:\[\]_-]+(/[A-Za-z0-9._~%+@=-]+)*/?")


def _site_url(_context: click.Context, _option: click.Parameter, url: str | None) -> str | None:
    if url is not None and not _SITE_URL.fullmatch(url):
        raise click.BadParameter("give a plain address, such as https://example.org/trainium/")
    return None if url is None else f"{url.rstrip('/')}/"


def _with(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def _as_source(command: Command) -> Command:
    """Gather the source options into one argument."""

    @wraps(command)
    def run(*, snapshot: Path, config: Path | None, **options: Any) -> Any:
        names = ("path", "offline", "sample", "revision", "strict")
        given = {name: options.pop(name) for name in names if name in options}
        if sum(bool(given.get(name)) for name in ("path", "offline", "sample", "revision")) > 1:
            raise click.UsageError("Choose one of --from, --offline, --sample and --revision.")
        from trainium_lookup import settings
        from trainium_lookup.sources import Source

        return command(Source(settings.load(config), snapshot, config, **given), **options)

    return run


_pullable = _with(
    click.option("--from", "path", type=PATH, help="Parquet files or a snapshot.zip, not the Hub."),
    click.option("--revision", metavar="COMMIT", help="Pull this commit of the dataset."),
    click.option("--snapshot", type=PATH, default="snapshot", help="Where the snapshot lives."),
    click.option("--config", type=PATH, help="An mkdocs.yml to lay over the packaged one."),
    _as_source,
)
_any_source = _with(
    click.option("--sample", is_flag=True, help="Use the embedded, made-up sample."),
    click.option("--offline", is_flag=True, help="Use the stored snapshot as it is."),
    _pullable,
)
_strict = click.option("--strict", is_flag=True, help="Fail if reading the data takes a guess.")
_allow_removed = click.option("--allow-removed", is_flag=True, help="Let the pull drop stacks.")
_building = _with(
    click.option("--site-url", metavar="URL", callback=_site_url, help="Where it will be hosted."),
    _strict,
    _allow_removed,
    _any_source,
)
_site_folder = click.option("--out", type=PATH, default="site", help="The folder to write.")


@click.group(context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.version_option(__version__, message="trainium-lookup %(version)s")
def cli() -> None:
    """Does my model run on AWS Trainium, and how do I run it?

    Data comes from the Hugging Face Hub unless a source option says otherwise.
    Exit status: 0 done, 1 `check` found a model that does not pass, 2 error.
    """


@cli.command()
@click.option(
    "--restore",
    metavar="URL",
    callback=_site_url,
    help="Follow on from the snapshot of the site published at URL, if there is one.",
)
@_with(_strict, _allow_removed, _pullable)
def pull(source: Any, **options: Any) -> None:
    """Store a snapshot of the dataset and the Hub's rankings."""
    from trainium_lookup import commands

    commands.pull(source, **options)


@cli.command()
@_with(_site_folder, _building)
def build(source: Any, **options: Any) -> None:
    """Pull, then write the site."""
    from trainium_lookup import commands

    commands.build(source, **options)


@cli.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8000, help="0 takes a free one.")
@_with(_site_folder, _building)
def serve(source: Any, **options: Any) -> None:
    """Build, then serve the site on 127.0.0.1."""
    from trainium_lookup import commands

    commands.serve(source, **options)


@cli.command()
@click.option("--out", type=PATH, default="trainium-lookup.zip", help="The zip to write.")
@_building
def mirror(source: Any, **options: Any) -> None:
    """Build, then write one zip that works with no network."""
    from trainium_lookup import commands

    commands.mirror(source, **options)


@cli.command()
@click.argument("models", nargs=-1, metavar="[MODEL]...")
@click.option("--file", "files", multiple=True, metavar="F", help="A list or CSV; - for stdin.")
@click.option("--neuronx-cc", metavar="V", help="The compiler's version, or its start.")
@click.option("--library", metavar="NAME", help="The library, if not each model's own.")
@click.option("--library-version", metavar="V", help="The library's version, or its start.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@_any_source
def check(source: Any, **options: Any) -> int:
    """Exit 0 only if every model passes. The stack is by default the newest."""
    from trainium_lookup import commands

    return 0 if commands.check(source, **options) else NOT_PASSING


@cli.command()
@_with(_strict, _any_source)
def inspect(source: Any) -> None:
    """Print how the dataset's columns and labels are read."""
    from trainium_lookup import commands

    commands.inspect(source)


def run(arguments: list[str] | None = None) -> int:
    try:
        return int(cli.main(arguments, "trainium-lookup", standalone_mode=False) or 0)
    except click.Abort:
        return INTERRUPTED
    except click.exceptions.NoArgsIsHelpError as error:
        console.note(error.format_message())
    except click.ClickException as error:
        console.note(f"error: {error.format_message()}\nSee `trainium-lookup --help`.")
    except Problem as error:
        console.note(f"error: {error}")
    except OSError as error:
        console.note(f"error: {error}\nCheck the path, its permissions and the free space.")
    except Exception as error:
        if os.environ.get("TRAINIUM_LOOKUP_DEBUG"):
            raise
        console.note(
            f"error: unexpected {type(error).__name__}: {one_line(str(error), 300)}\n"
            "This is a bug. Set TRAINIUM_LOOKUP_DEBUG=1 for a traceback to report."
        )
    return ERROR


def main() -> None:
    # Nearly all that a run makes lives to its end, so looking for garbage is mostly waste.
    gc.set_threshold(100_000)
    status = run()
    gc.freeze()
    sys.exit(status)
