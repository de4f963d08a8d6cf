"""Run a command of the `trainium-lookup` program, and turn its outcome into an exit status."""

import gc
import os
import sys
from importlib import import_module

import click

from trainium_lookup import __version__
from trainium_lookup.support import console
from trainium_lookup.support.errors import Problem
from trainium_lookup.support.text import one_line

# The exit statuses besides 0. The last is the one that a shell gives after Ctrl+C.
ANSWER_IS_NO = 1
ERROR = 2
INTERRUPTED = 130

# Each command, and the module that has it.
_COMMANDS = {
    "build": "build.command",
    "check": "check.command",
    "explain": "explain",
    "inspect": "inspect",
    "mirror": "build.command",
    "pull": "pull",
    "record": "record",
    "serve": "build.command",
    "show": "show.command",
}


class _Commands(click.Group):
    """Imports only the command that is run. Importing them all would slow every answer."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module = import_module(f"trainium_lookup.cli.{_COMMANDS[cmd_name]}")
        command: click.Command = getattr(module, cmd_name)
        return command


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "show_default": True}
)
@click.version_option(__version__, message="trainium-lookup %(version)s")
def cli() -> None:
    """Does my model run on AWS Trainium, and how do I run it?

    Data comes from the Hugging Face Hub unless a source option says otherwise.
    The exit status is 1 if a model does not pass, or if `explain` finds no known cause.
    It is 2 on an error, and else 0.
    """


def run(arguments: list[str] | None = None) -> int:
    """Run a command, print any error, and return the exit status.

    A command returns False if its answer is no.
    """
    try:
        answer = cli.main(arguments, "trainium-lookup", standalone_mode=False)
        return ANSWER_IS_NO if answer is False else 0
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
    """Run the command that the program's arguments name, and exit with its status."""
    # Nearly every object that a command makes is needed until it ends, so the garbage collector
    # would find little. It is told to run far less often.
    gc.set_threshold(100_000)
    status = run()
    gc.freeze()  # Otherwise the collector would visit every row once more as Python exits.
    sys.exit(status)
