"""Run a built site's real scripts in Node. There is no page: what draws needs a browser."""

import json
import subprocess
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from support import sites
from trainium_lookup.present import urls


class ScriptError(Exception):
    """What a script threw, with its stack."""


@dataclass
class Node:
    process: subprocess.Popen

    def load(self, site, *names):
        """Open a fresh window with the site's shell, these scripts and all that they require."""
        window = Window(self, self.ask(shell=str(site.resolve() / urls.SHELL_JS)))
        for name in names:
            window.evaluate("name => Lookup.load(name)", name)
        return window

    def ask(self, **request):
        print(json.dumps(request), file=self.process.stdin, flush=True)
        reply = json.loads(self.process.stdout.readline())
        if "error" in reply:
            raise ScriptError(reply["error"])
        return reply.get("value")


@dataclass
class Window:
    node: Node
    number: int

    def evaluate(self, expression, argument=None):
        """Evaluate JavaScript and return its value, which must fit in JSON.

        As in Playwright, a function is called with `argument`, and a promise is awaited.
        """
        return self.node.ask(
            window=self.number, expression=expression, argument=json.dumps(argument)
        )


@contextmanager
def started():
    command = [sites.program("node"), Path(__file__).with_suffix(".js")]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8") as process:
        yield Node(process)
