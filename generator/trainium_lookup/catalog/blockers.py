"""Find a model's blockers: the facts that put it outside the tests. A blocker is no failure.

Blockers are read from the dataset's *reason for exclusion*, which is its free text on why a model
was not run, and are derived from the model's *facts*, such as its size.
"""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from trainium_lookup.catalog.hardware import is_too_large
from trainium_lookup.catalog.model import Model
from trainium_lookup.names.vocabulary import QUANTIZATION
from trainium_lookup.snapshot.contents import Facts


class Blocker(StrEnum):
    """The things that the tests do not cover."""

    QUANTIZED = "quantized"
    # Its weights need more cores than the tests may use.
    TOO_LARGE = "too-large"
    # It is loaded by Python from its own repository.
    CUSTOM_CODE = "custom-code"
    # No model of its task was run.
    TASK = "task"


# How a reason for exclusion may state each blocker. The dataset's real wordings are not known.
_WORDINGS = {
    Blocker.QUANTIZED: rf"quanti[sz]\w*|{QUANTIZATION}",
    Blocker.TOO_LARGE: (
        r"too (large|big)|(not|cannot) fit|oversized"
        r"|(exceeds?|more than|larger than) .{0,30}\b(memory|hbm|devices?|cores?|gi?b)"
    ),
    Blocker.CUSTOM_CODE: r"(trust )?(remote|custom) (model(l?ing)? )?code",
    Blocker.TASK: (
        r"(unsupported|untested|other) (task|pipeline)s?"
        r"|(task|pipeline)s?\b.{0,50}\bnot (yet )?(support|test|cover|includ|in scope)\w*"
    ),
}
# A reason may also deny a blocker, as "no custom code" and "custom code not needed" do.
_DENIED_BEFORE = re.compile(
    r"\b(no|not|non|never|neither|nor|without)"
    r"( (need|requir|us|ha[sv]|involv)\w*| longer| for| of| an?| any| is| be|( \w+){1,2} or)* $"
)
_DENIED_AFTER = re.compile(
    r"( \w+)? (false|none|no$|unnecessary|(not|no longer) (needed|required|used|necessary))"
)
# Only so many characters of a reason are read, and so many before a match are searched for a
# denial. That bounds the time that an odd cell can take.
_LONGEST_REASON = 2000
_LONGEST_DENIAL = 60


@dataclass(frozen=True, slots=True)
class Scope:
    """What the tests cover: the tasks that were run, and the architectures that passed."""

    tasks: Collection[str]
    passed_architectures: Collection[str]

    def blockers(self, facts: Facts, task: str | None) -> tuple[Blocker, ...]:
        """Return the blockers that follow from a model's facts and task."""
        applies = {
            Blocker.QUANTIZED: facts.quantization,
            Blocker.TOO_LARGE: is_too_large(facts),
            Blocker.CUSTOM_CODE: facts.custom_code and not self.has_code_for(facts),
            Blocker.TASK: task and self.tasks and task not in self.tasks,
        }
        return tuple(blocker for blocker, is_true in applies.items() if is_true)

    def has_code_for(self, facts: Facts) -> bool:
        """Tell whether Transformers has its own code for a model, since one like it passed."""
        return facts.architecture in self.passed_architectures


def blockers_of(model: Model, scope: Scope) -> tuple[Blocker, ...]:
    """Return a model's blockers, from the dataset's newest reason and from the model's facts.

    If the model was ever run, its facts have not kept it out, and so only the reason counts.
    """
    # This is its row on its default stack, or else its newest row on any stack.
    newest = model.result or next(iter(model.results.values()), None)
    stated: tuple[Blocker, ...] = ()
    if newest and not newest.ran:
        stated = blockers_in_reason(newest.exclusion or "")
    if model.was_run:
        return stated
    return sorted_blockers(stated + scope.blockers(model.facts, model.task))


def sorted_blockers(found: Iterable[Blocker]) -> tuple[Blocker, ...]:
    """Return each blocker once, in the order in which `Blocker` lists them."""
    present = set(found)
    return tuple(each for each in Blocker if each in present)


@lru_cache(maxsize=4096)
def blockers_in_reason(reason: str) -> tuple[Blocker, ...]:
    """Return the blockers that a reason for exclusion states, and does not deny."""
    return sorted_blockers(
        blocker
        for clause in _clauses(reason)
        for blocker, pattern in _WORDINGS.items()
        if _states(clause, pattern)
    )


def _clauses(reason: str) -> list[str]:
    """Split a reason into clauses of plain words in lower case, with "isn't" as "is not"."""
    text = re.sub("n['’]t", " not", reason[:_LONGEST_REASON].lower())
    clauses = re.split(r"[,;()]|\. |\bbut\b", text)
    return [re.sub(r"[\W_]+", " ", clause).strip() for clause in clauses]


def _states(clause: str, pattern: str) -> bool:
    """Tell whether a clause has the words of a pattern, with no denial before or after them."""
    for found in re.finditer(rf"\b({pattern})\b", clause):
        before = clause[: found.start()][-_LONGEST_DENIAL:]
        if not _DENIED_BEFORE.search(before) and not _DENIED_AFTER.match(clause, found.end()):
            return True
    return False
