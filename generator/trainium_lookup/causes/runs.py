"""Read a user's log for how its run ended: the script's verdict, an error, or a fault of set-up.

An outcome is a report of the dataset's test script, such as `cpu match: Y`. Its stage is how far
the run got: it "started", "generated" text, or "compared" that text with a CPU's. The stage is
"failed" if the run crashed or its text was wrong. A reason is the error that best explains a
failure.

The browser does the same in errors/runs.js, so change the two together. It leaves out
`failure_line`, which only the `record` command uses.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from trainium_lookup.causes.outcomes import FAILED, NOT_COMPARED, OUTCOMES, UNFINISHED, Outcome
from trainium_lookup.causes.patterns import PATTERNS
from trainium_lookup.causes.reasons import (
    LogLine,
    Reason,
    has_fatal_error,
    is_harmless,
    lines_of,
    reason_among,
)
from trainium_lookup.causes.setup_mistakes import SETUP_MISTAKES, SetupMistake

_OUTCOME_PATTERNS = {outcome: re.compile(outcome.pattern, re.ASCII) for outcome in OUTCOMES}
_RUN_START = re.compile(PATTERNS["run_start"], re.ASCII)
_SHELL = re.compile(PATTERNS["shell"], re.ASCII)


@dataclass(frozen=True, slots=True)
class Run:
    """What a log shows of its run. Lines are numbered from the end, so the last is -1.

    Attributes:
        outcome: What the test script says, or None if the log has none of its lines.
        reason: The log's error. A run that generated text has none unless the error is serious.
        failure_line: The number of a line that rules out a pass.
        setup_mistake: The fault of the machine that seems to lie behind the error.
        count: How many times the test script starts in the log.
    """

    outcome: Outcome | None
    reason: Reason | None
    failure_line: int | None
    setup_mistake: SetupMistake | None
    count: int


def read_run(log: str) -> Run:
    """Read how a log's run ended. If it holds several runs, a failure in any of them counts."""
    lines = lines_of(log)
    outcome, outcome_index = _outcome_in(lines)
    later_lines = lines[outcome_index + 1 :]
    reason = _reason_that_matters(outcome, lines, later_lines)

    starts = [index for index, line in enumerate(lines) if _RUN_START.search(line.whole)]
    earlier_runs = lines[starts[0] : starts[-1]] if starts else []
    if outcome and outcome.stage == "failed":
        failure_line: int | None = lines[outcome_index].number
    elif has_fatal_error(earlier_runs):
        failure_line = _error_line(earlier_runs)
    else:
        failure_line = _failure_after(outcome, later_lines)

    # A machine that has generated text is set up well enough, whatever it complained of before.
    mistake = None
    if reason and reason.is_error:
        has_generated = outcome not in (None, UNFINISHED, FAILED)
        mistake = _setup_mistake_in(later_lines if has_generated else lines)
    return Run(outcome, reason, failure_line, mistake, len(starts))


def _outcome_in(lines: Sequence[LogLine]) -> tuple[Outcome | None, int]:
    """Return the script's first report of a failure, or else its last report, with its index.

    Without any report the index is -1, so that every line comes after it.
    """
    last: tuple[Outcome | None, int] = (None, -1)
    for index, line in enumerate(lines):
        if outcome := _outcome_of(line):
            last = (outcome, index)
            if outcome.stage == "failed":
                break
    return last


def _outcome_of(line: LogLine) -> Outcome | None:
    """Return what a line reports, if it is one of the test script's."""
    if _SHELL.match(line.text):
        return None  # A command such as `grep "cpu match: Y"` reports nothing.
    for outcome, pattern in _OUTCOME_PATTERNS.items():
        if pattern.search(line.whole):
            return outcome
    return None


def _reason_that_matters(
    outcome: Outcome | None, lines: Sequence[LogLine], later_lines: Sequence[LogLine]
) -> Reason | None:
    """Find the log's error. If the run generated text, ignore lesser errors that came before."""
    if outcome is None or not outcome.went_well or has_fatal_error(lines):
        return reason_among(lines)
    if outcome.stage == "generated":
        return reason_among(later_lines)
    return None


def _failure_after(outcome: Outcome | None, later_lines: Sequence[LogLine]) -> int | None:
    """Return the number of a line, after the script's last report, that shows the run to fail."""
    if outcome is NOT_COMPARED:
        return None  # What crashed is the run on the CPU, and not the one on Trainium.
    if has_fatal_error(later_lines):
        return _error_line(later_lines)
    if outcome and outcome.stage == "compared":
        return None
    # Source code, shell commands and errors that Python ignored are skipped.
    output = [line for line in later_lines if not line.skipped]
    # A server may pass on a program's traceback under its own level, such as INFO. Those lines
    # are judged without the server's prefix.
    relayed = [replace(line, whole=line.relayed) for line in output if line.relayed]
    if outcome is UNFINISHED or (outcome is None and has_fatal_error(relayed)):
        return _error_line(output)
    # Programs log lesser errors and go on, so one counts only if the log ends with it.
    return _error_line([line for line in output if not is_harmless(line)][-1:])


def _error_line(lines: Sequence[LogLine]) -> int | None:
    """Return the number of the line that gives the error, or None if these lines have none."""
    reason = reason_among(lines)
    return reason.line if reason and reason.is_error else None


def _setup_mistake_in(lines: Sequence[LogLine]) -> SetupMistake | None:
    """Return the first known fault of set-up that these lines show, apart from in warnings."""
    texts = [line.whole for line in lines if not (is_harmless(line) or _SHELL.match(line.text))]
    for mistake in SETUP_MISTAKES:
        pattern = re.compile(mistake.pattern, re.ASCII)
        if any(pattern.search(text) for text in texts):
            return mistake
    return None
