"""Define the values that pass from the dataset's reader to the catalog, and on to every output.

A *result* is a row of the dataset: how one model did on one *stack*, which is a version of the
compiler together with a version of a library.
"""

import re
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from functools import cache
from typing import Any, Self

from msgspec import Struct
from msgspec.structs import force_setattr

from trainium_lookup.support.text import hashed_slug

# Pairs of a package's name and its version.
Versions = tuple[tuple[str, str], ...]

# This matches Trainium2 or one of its instance types, written without separators. A setting of
# the logical cores, such as LNC=2, may follow.
_TRN2 = re.compile(r"(aws|ml)?(trn|trainium)2u?(\d+xl(arge)?)?(lnc\d)?")

# This matches a compiler, a library and a version, with spaces between them, that are safe to join
# with hyphens into an id, as in 2.28.1-transformers-5.9.0. No other three parts give the same
# id: the library's words start with a letter, while a version starts with a digit or is one word,
# such as "main". The id may not end in a dot, which Windows drops from a folder's name.
_PLAIN_STACK = re.compile(
    r"[0-9][a-z0-9.+]*(-[0-9][a-z0-9.+]*)*"
    r" [a-z][a-z0-9]*(-[a-z][a-z0-9]*)*"
    r" ([0-9][a-z0-9.+-]*|[a-z][a-z0-9.+]*)(?<!\.)"
)

_LONGEST_PLAIN_STACK = 120

# The footer of a Parquet file of made-up results has this key, so that a copy is still marked.
MADE_UP_KEY = b"trainium-lookup:made-up"

# The fields that a verdict rests on. `check` reads only these, and so skips errors and scripts.
VERDICT_FIELDS = (
    *("model_id", "result", "neuronx_cc", "library", "library_version"),
    *("target", "task", "tested_at", "exclusion", "neuron_cores", "selected"),
)


class Status(StrEnum):
    """What became of a model on a stack.

    `excluded` is for a model that the dataset lists but did not run. `other` is for an unknown
    label or a pass that is in doubt, and `untested` for having no row.
    """

    PASS = "pass"
    FAIL = "fail"
    EXCLUDED = "excluded"
    OTHER = "other"
    UNTESTED = "untested"


# Stacks and results are made or hashed for every row, which msgspec's Struct does many times faster
# than a dataclass.
class Stack(Struct, frozen=True, cache_hash=True):
    """A compiler and a library version that were tested together. Its `id` follows from them."""

    neuronx_cc: str
    library: str
    library_version: str
    id: str = ""

    def __post_init__(self) -> None:
        # This is msgspec's documented way to set a field of a frozen struct as it is made.
        force_setattr(self, "id", stack_id(self.neuronx_cc, self.library, self.library_version))

    def __str__(self) -> str:
        return f"neuronx-cc {self.neuronx_cc} and {self.library} {self.library_version}"


class Script(Struct, frozen=True, gc=False):
    """The text of a run.py, held as paragraphs that it shares with other scripts.

    A dataset's scripts come from a template, so thousands of them differ in only a few paragraphs.
    Held whole, they would take more memory than all the rest of a build.
    """

    paragraphs: tuple[str, ...]

    @classmethod
    def from_text(cls, text: str) -> Self:
        """Split a script at its blank lines, and keep one copy of each distinct paragraph."""
        return cls(tuple(map(sys.intern, text.split("\n\n"))))

    @property
    def text(self) -> str:
        return "\n\n".join(self.paragraphs)


class Result(Struct, frozen=True, eq=False, gc=False):
    """One row of the dataset. None stands for whatever the row does not give.

    `label` is the dataset's own word for the outcome, and `status` is what that counts as.
    `extra` has the cells of unknown columns, and the cells that could not be read.
    """

    model_id: str
    stack: Stack
    status: Status
    label: str | None
    versions: Versions
    extra: Mapping[str, Any]
    # The hardware that it ran on, such as trn2.
    target: str | None = None
    task: str | None = None
    # The dataset marks the model as one of its featured selection.
    selected: bool | None = None
    neuron_cores: int | None = None
    wall_time_s: float | None = None
    # The most device memory that the run used.
    hbm_peak_gb: float | None = None
    tested_at: datetime | None = None
    error: str | None = None
    # Why the model was not run.
    exclusion: str | None = None
    # What the script needs installed besides the library.
    packages: tuple[str, ...] | None = None
    script: Script | None = None
    # The row says that it passed, but its status is `other`: the model also has a row that did not
    # pass and whose stack is unknown, and that row may be a rerun of this one.
    disputed: bool = False
    # The site's operator recorded it, and it is not from the dataset.
    is_own: bool = False

    @property
    def ran(self) -> bool:
        """Whether the model was run, whatever the outcome."""
        return self.status is not Status.EXCLUDED

    @property
    def run_py(self) -> str | None:
        """The text of the row's script."""
        return self.script.text if self.script else None

    @property
    def script_bytes(self) -> bytes | None:
        """The row's script, byte for byte as the dataset has it."""
        return self.script.text.encode("utf-8", "surrogateescape") if self.script else None

    @property
    def is_for_trn2(self) -> bool:
        """Whether the row is about Trainium2. One for other hardware decides no status."""
        return self.target is None or is_trn2(self.target)


@dataclass(frozen=True, slots=True)
class RowWithoutStack:
    """A row whose stack or hardware is unknown. It could be on any stack that fits its cells."""

    model_id: str
    status: Status
    label: str | None
    file: str
    neuronx_cc: str | None = None
    library: str | None = None
    library_version: str | None = None
    tested_at: datetime | None = None
    task: str | None = None


def stack_id(neuronx_cc: str, library: str, library_version: str) -> str:
    """Return a name for a stack that is safe in a path, and that no other stack has.

    It is the three parts joined by hyphens where that is safe, and else a hash of them.
    """
    parts = (neuronx_cc, library, library_version)
    spaced = " ".join(parts)
    if len(spaced) <= _LONGEST_PLAIN_STACK and _PLAIN_STACK.fullmatch(spaced):
        # Some hosts read a + in an address as a space.
        return "-".join(parts).replace("+", "_")
    return hashed_slug(*parts)


@cache
def is_trn2(target: str) -> bool:
    """Tell whether the value of a `target` cell means Trainium2."""
    return _TRN2.fullmatch(re.sub(r"[\W_]", "", target.lower())) is not None


def status_of(result: Result | None) -> Status:
    """Return a result's status, or `untested` if there is no result."""
    return result.status if result else Status.UNTESTED
