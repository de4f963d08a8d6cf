"""The commands and their options. What each does is the module of its name in `commands`."""

import gc
import os
import sys
from dataclasses import fields
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from trainium_lookup import __version__, settings
from trainium_lookup.cli import options
from trainium_lookup.sources.options import SourceOptions
from trainium_lookup.support import console
from trainium_lookup.support.errors import Problem
from trainium_lookup.support.text import one_line

NO, ERROR, INTERRUPTED = 1, 2, 130


@click.group(context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.version_option(__version__, message="trainium-lookup %(version)s")
def cli() -> None:
    """Does my model run on AWS Trainium, and how do I run it?

    Data comes from the Hugging Face Hub unless a source option says otherwise.
    Exit status: 0 done, 1 the answer of `check`, `show` or `explain` is no, 2 error.
    """


def _command(name: str, summary: str, *own: options.Decorator, builds: bool = False) -> None:
    """Its `run` gets the source options as one value, and the config if it `builds` a site."""

    def call(*, config: Path | None, **given: Any) -> int:
        location = _location(given.pop("location"), given)
        loaded = settings.load(config)
        names = [field.name for field in fields(SourceOptions) if field.name in given]
        source = SourceOptions(
            loaded.settings,
            path=location if isinstance(location, Path) else None,
            url=location if isinstance(location, str) else None,
            config=config,
            **{each: given.pop(each) for each in names},
        )
        # Late, so that --help loads neither pandas nor MkDocs, and `check` not MkDocs.
        work = import_module(f"trainium_lookup.cli.commands.{name}")
        answer = work.run(source, *[loaded] * builds, **given)
        return NO if answer is False else 0

    cli.command(name, help=summary)(options.together(*own)(call))


def _location(location: Path | str | None, given: dict[str, Any]) -> Path | str | None:
    """What --from names. Its default from the environment yields to any other source option."""
    others = sum(bool(given.get(each)) for each in ("offline", "sample", "revision"))
    origin = click.get_current_context().get_parameter_source("location")
    if others and origin is click.core.ParameterSource.ENVIRONMENT:
        location = None
    if others + (location is not None) > 1:
        raise click.UsageError("Choose one of --from, --offline, --sample and --revision.")
    return location


_command(
    "pull",
    "Store a snapshot of the dataset and the Hub's rankings.",
    click.option(
        "--restore",
        metavar="PATH|URL",
        callback=options.path_or_url,
        help="Follow on from a published site's snapshot, if there is one, or a snapshot.zip.",
    ),
    options.strict,
    options.allow_removed,
    options.pullable,
)
_command("build", "Pull, then write the site.", options.site_folder, options.building, builds=True)
_command(
    "serve",
    "Build, then serve the site on 127.0.0.1.",
    click.option("--port", type=click.IntRange(0, 65535), default=8000, help="0 takes a free one."),
    options.site_folder,
    options.building,
    builds=True,
)
_command(
    "mirror",
    "Build, then write one zip that works with no network.",
    click.option(
        "--out", type=options.PATH, default="trainium-lookup.zip", help="The zip to write."
    ),
    options.building,
    builds=True,
)
_command(
    "check",
    "Exit 0 only if every model passes. The stack is by default the newest.",
    click.argument("models", nargs=-1, metavar="[MODEL]..."),
    click.option("--file", "files", multiple=True, metavar="F", help="A list or CSV; - for stdin."),
    click.option("--baseline", metavar="STACK", help="Fail only on a pass lost since this stack."),
    options.one_stack,
    options.as_json,
    options.max_age,
    options.asked_source,
)
_command(
    "explain",
    "Find the cause of a log among the dataset's failures. FILE is by default stdin.",
    click.argument("file", default="-"),
    options.as_json,
    options.asked_source,
)
_command(
    "show",
    "Print a model's verdict and recipe. MODEL is an id, a URL or a checkpoint's folder.",
    click.argument("model"),
    click.option("--save", type=options.PATH, metavar="DIR", help="Write its run.py there."),
    options.one_stack,
    options.as_json,
    options.max_age,
    options.asked_source,
)
_command(
    "inspect",
    "Print how the dataset's columns and labels are read.",
    options.strict,
    options.any_source,
)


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
