"""Share the writing of a site with a second, forked process.

There is no third, because each process comes to hold its own copy of the catalog in memory.
"""

import gc
import multiprocessing
import os
import signal
import sys
from collections.abc import Iterable, Iterator, Sequence
from multiprocessing.connection import Connection
from multiprocessing.sharedctypes import Synchronized
from typing import Any

from trainium_lookup.site.renderer import Job, Renderer
from trainium_lookup.support import console
from trainium_lookup.support.errors import Problem

_DIED_MESSAGE = "A process that was writing the site died. Is memory short?"
_WAIT_FOR_LOCK_S = 60


def run_jobs(jobs: Sequence[Job], renderer: Renderer) -> None:
    """Run every job once, in two processes where that is possible.

    Afterwards `renderer` has counted every page and byte, whichever process wrote them.
    """
    if not _can_share():
        _run(console.progress(jobs, "Writing"))
        return
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    claimed_count = context.Value("i", 0)
    child = context.Process(
        target=_run_in_child, args=(_unclaimed(jobs, claimed_count), renderer, receiver, sender)
    )
    # The garbage collector writes to each object that it visits. After a fork, that would make both
    # processes copy all of the memory that they share.
    gc.freeze()
    child.start()
    sender.close()
    try:
        _run(_unclaimed(console.progress(jobs, "Writing"), claimed_count))
        reply = _reply_from(receiver)
    finally:
        gc.unfreeze()
        child.kill()
        child.join()
        receiver.close()
    if isinstance(reply, Exception):
        raise reply
    pages, size = reply
    renderer.pages |= pages
    renderer.size += size


def _reply_from(receiver: Connection) -> Any:
    """Wait for what the child sends when it is done."""
    try:
        return receiver.recv()
    except (EOFError, OSError) as error:  # It died before its reply, or in the middle of it.
        raise Problem(_DIED_MESSAGE) from error


def _can_share() -> bool:
    """Tell whether there is a second core, and forking is safe, which it is only on Linux."""
    return sys.platform == "linux" and len(os.sched_getaffinity(0)) > 1


def _unclaimed(jobs: Iterable[Job], claimed_count: "Synchronized[int]") -> Iterator[Job]:
    """Yield the jobs that no process has claimed yet.

    Both processes go through the same jobs in order, and share the count of those claimed so far.
    """
    lock = claimed_count.get_lock()
    for number, job in enumerate(jobs):
        if not lock.acquire(timeout=_WAIT_FOR_LOCK_S):  # A killed process never releases the lock.
            raise Problem(_DIED_MESSAGE)
        is_free = number >= claimed_count.value
        claimed_count.value = max(claimed_count.value, number + 1)
        lock.release()
        if is_free:
            yield job


def _run(jobs: Iterable[Job]) -> None:
    for job in jobs:
        job()


def _run_in_child(
    jobs: Iterable[Job], renderer: Renderer, receiver: Connection, sender: Connection
) -> None:
    """Run jobs in the child, then send the parent the pages and bytes written, or the error.

    If the parent is gone, the child stops and prints nothing.
    """
    parent = os.getppid()
    receiver.close()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent handles Ctrl+C.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Die quietly if the parent has gone.
    renderer.pages, renderer.size = {}, 0  # The parent has counted what came before the fork.
    try:
        for job in jobs:
            if os.getppid() != parent:
                return
            job()
    except Exception as error:
        sender.send(error)
    else:
        sender.send((renderer.pages, renderer.size))
