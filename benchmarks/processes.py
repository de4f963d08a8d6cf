"""Time a whole process, and watch its memory."""

import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import psutil

_SAMPLE_EVERY_S = 0.1


@dataclass(frozen=True, slots=True)
class Usage:
    """What a command took, with the processes that it started."""

    seconds: float
    cpu_seconds: float
    peak_bytes: int = 0


def run_build(command: Sequence[str]) -> Usage:
    """Run a command that must succeed, and sample its memory while it runs."""
    os.sync()  # The last build's files would still be on their way to the disk.
    with tempfile.TemporaryFile("w+") as output:
        started, cpu_before = time.perf_counter(), _cpu_seconds_of_children()
        process = subprocess.Popen(command, stdout=output, stderr=output)
        peak = 0
        while process.returncode is None:
            peak = max(peak, _resident_bytes(process.pid))
            with suppress(subprocess.TimeoutExpired):
                process.wait(_SAMPLE_EVERY_S)
        usage = Usage(time.perf_counter() - started, _cpu_seconds_of_children() - cpu_before, peak)
        if process.returncode != 0:
            output.seek(0)
            raise _failure(command, process.returncode, output.read())
    return usage


def run_query(command: Sequence[str]) -> Usage:
    """Run a short command, whose exit status may be 1 because its answer is no."""
    started, cpu_before = time.perf_counter(), _cpu_seconds_of_children()
    ran = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    if ran.returncode not in (0, 1) or "Traceback" in ran.stderr:
        raise _failure(command, ran.returncode, ran.stderr)
    return Usage(time.perf_counter() - started, _cpu_seconds_of_children() - cpu_before)


def summarize_runs(runs: Sequence[Usage]) -> Usage:
    """Return the median times and the highest memory of several runs."""
    return Usage(
        statistics.median(run.seconds for run in runs),
        statistics.median(run.cpu_seconds for run in runs),
        max(run.peak_bytes for run in runs),
    )


def _resident_bytes(pid: int) -> int:
    """Add up the resident sizes of a process and its children. Shared pages count twice."""
    try:
        process = psutil.Process(pid)
        return sum(each.memory_info().rss for each in [process, *process.children(recursive=True)])
    except psutil.Error:
        return 0  # One of them has just ended.


def _cpu_seconds_of_children() -> float:
    times = os.times()
    return times.children_user + times.children_system


def _failure(command: Sequence[str], status: int, output: str) -> SystemExit:
    return SystemExit(f"{output}{' '.join(command)} ended with status {status}.")
