"""The program: its commands, and what becomes of their answers and errors."""

import gc
import os
import sys

import click

from trainium_lookup import __version__
from trainium_lookup.cli.build.command import build, mirror, serve
from trainium_lookup.cli.check.command import check
from trainium_lookup.cli.explain.command import explain
from trainium_lookup.cli.inspect import inspect
from trainium_lookup.cli.pull import pull
from trainium_lookup.cli.record import record
from trainium_lookup.cli.show.command import show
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


for command in (pull, build, serve, mirror, check, explain, show, record, inspect):
    cli.add_command(command)


def run(arguments: list[str] | None = None) -> int:
    try:
        answer = cli.main(arguments, "trainium-lookup", standalone_mode=False)
        return NO if answer is False else 0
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
