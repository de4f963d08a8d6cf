"""What puts a model outside the tests. A blocker is no failure."""

import re
from collections.abc import Collection
from enum import StrEnum
from functools import lru_cache

from trainium_lookup.catalog.hardware import is_too_large
from trainium_lookup.catalog.model import Model
from trainium_lookup.names.vocabulary import QUANTIZATION
from trainium_lookup.snapshot.contents import Facts


class Blocker(StrEnum):
    QUANTIZED = "quantized"
    TOO_LARGE = "too-large"
    CUSTOM_CODE = "custom-code"
    TASK = "task"


# How a reason for exclusion may say each. The dataset's real wordings are not known.
_REASONS = {
    Blocker.QUANTIZED: rf"(?<!not )(?<!non )\b(quanti[sz]|({QUANTIZATION})\b)",
    Blocker.TOO_LARGE: (
        r"too (large|big)|(not|n t|cannot) fit|oversized"
        r"|(exceeds?|more than|larger than) .{0,30}\b(memory|hbm|devices?|cores?|gi?b)\b"
    ),
    Blocker.CUSTOM_CODE: r"(remote|custom) (model(l?ing)? )?code",
    Blocker.TASK: r"(unsupported|untested|other) (task|pipeline)|\b(task|pipeline)\b.{0,50}\bnot\b",
}


def blockers_of(model: Model, tested_tasks: Collection[str]) -> tuple[Blocker, ...]:
    """The facts of a model that was ever run have not kept it out, so only a reason counts then."""
    newest = model.result or next(iter(model.results.values()), None)
    found = set(_in_reason(newest.exclusion or "") if newest and not newest.ran else ())
    if not model.was_run:
        found.update(in_facts(model.facts))
        if is_untested(model.task, tested_tasks):
            found.add(Blocker.TASK)
    return in_order(found)


def in_order(found: Collection[Blocker]) -> tuple[Blocker, ...]:
    return tuple(blocker for blocker in Blocker if blocker in found) if found else ()


def is_untested(task: str | None, tested_tasks: Collection[str]) -> bool:
    return bool(task and tested_tasks) and task not in tested_tasks


def in_facts(facts: Facts) -> list[Blocker]:
    holds = {
        Blocker.QUANTIZED: facts.quantization,
        Blocker.TOO_LARGE: is_too_large(facts),
        Blocker.CUSTOM_CODE: facts.custom_code,
    }
    return [blocker for blocker, so in holds.items() if so]


@lru_cache(maxsize=4096)
def _in_reason(reason: str) -> tuple[Blocker, ...]:
    words = re.sub(r"[\W_]+", " ", reason[:2000].lower())
    return tuple(blocker for blocker, pattern in _REASONS.items() if re.search(pattern, words))
