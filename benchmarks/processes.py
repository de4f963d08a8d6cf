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


@dataclass(frozen=True, slots=True)
class Run:
    seconds: float
    peak_bytes: int


def measure(command: Sequence[str]) -> Run:
    """Memory is the sum of resident sizes, which counts what processes share twice."""
    os.sync()  # The last run's files would still be on their way to the disk.
    with tempfile.TemporaryFile("w+") as output:
        started, peak, status = time.perf_counter(), 0, None
        process = psutil.Popen(command, stdout=output, stderr=output)
        while status is None:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(each.memory_info().rss for each in family))
            with suppress(psutil.TimeoutExpired):
                status = process.wait(0.1)
        seconds = time.perf_counter() - started
        if status != 0:
            output.seek(0)
            raise SystemExit(f"{output.read()}{' '.join(command)} ended with status {status}.")
    return Run(seconds, peak)


def timed(command: Sequence[str]) -> float:
    """For an answer, which may be no, and is over too soon to be watched."""
    started = time.perf_counter()
    ran = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    if ran.returncode > 1 or "Traceback" in ran.stderr:
        raise SystemExit(f"{ran.stderr}{' '.join(command)} ended with status {ran.returncode}.")
    return time.perf_counter() - started


def typical(runs: Sequence[Run]) -> Run:
    """The median time, and the highest memory."""
    return Run(statistics.median(run.seconds for run in runs), max(run.peak_bytes for run in runs))
