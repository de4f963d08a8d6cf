"""Time a whole process, and watch its memory."""

import os
import statistics
import subprocess
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import psutil


@dataclass(frozen=True, slots=True)
class Run:
    seconds: float
    peak_bytes: int


def measure(command: Sequence[str]) -> Run:
    """Memory is the sum of resident sizes, which counts what processes share twice."""
    os.sync()  # The last run's files would still be on their way to the disk.
    started, peak = time.perf_counter(), 0
    process = psutil.Popen(command, stdout=subprocess.DEVNULL)
    while True:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(each.memory_info().rss for each in family))
        with suppress(psutil.TimeoutExpired):
            status = process.wait(0.1)
            break
    if status != 0:
        raise SystemExit(f"{' '.join(command)} ended with status {status}.")
    return Run(time.perf_counter() - started, peak)


def typical(runs: Sequence[Run]) -> Run:
    """The median time, and the highest memory."""
    return Run(statistics.median(run.seconds for run in runs), max(run.peak_bytes for run in runs))
