"""Share the writing of a site with one forked helper.

One, because each process comes to hold its own copy of the catalog.
"""

import gc
import multiprocessing
import os
import signal
import sys
from collections.abc import Iterable, Iterator, Sequence
from multiprocessing.connection import Connection
from multiprocessing.sharedctypes import Synchronized

from trainium_lookup.site.renderer import Job, Renderer
from trainium_lookup.support import console
from trainium_lookup.support.errors import Problem

_DIED = "A process that was writing the site died. Is memory short?"
_PATIENCE_S = 60


def run_jobs(jobs: Sequence[Job], renderer: Renderer) -> None:
    """Afterwards `renderer` has counted every page and byte, whichever process wrote them."""
    if not _can_share():
        return _run(console.progress(jobs, "Writing"))
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    taken = context.Value("i", 0)
    helper = context.Process(target=_help, args=(_free(jobs, taken), renderer, receiver, sender))
    gc.freeze()  # Looking for garbage would make each process copy every page of the catalog.
    helper.start()
    sender.close()
    try:
        _run(_free(console.progress(jobs, "Writing"), taken))
        reply = receiver.recv()
    except EOFError as error:
        raise Problem(_DIED) from error
    finally:
        gc.unfreeze()
        helper.kill()
        helper.join()
        receiver.close()
    if isinstance(reply, Exception):
        raise reply
    renderer.pages |= reply[0]
    renderer.size += reply[1]
    return None


def _can_share() -> bool:
    # Elsewhere, forking is missing or unsafe.
    return sys.platform == "linux" and len(os.sched_getaffinity(0)) > 1


def _free(jobs: Iterable[Job], taken: "Synchronized[int]") -> Iterator[Job]:
    """Those that the other process has not taken. Jobs differ in size, so none is dealt out."""
    lock, count = taken.get_lock(), taken.get_obj()
    for number, job in enumerate(jobs):
        if not lock.acquire(timeout=_PATIENCE_S):
            raise Problem(_DIED)
        is_free = number >= count.value
        count.value = max(count.value, number + 1)
        lock.release()
        if is_free:
            yield job


def _run(jobs: Iterable[Job]) -> None:
    for job in jobs:
        job()


def _help(
    jobs: Iterable[Job], renderer: Renderer, receiver: Connection, sender: Connection
) -> None:
    # With its parent gone, the helper has no one to write for, and ends without a word.
    parent = os.getppid()
    receiver.close()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    renderer.pages, renderer.size = {}, 0
    try:
        for job in jobs:
            if os.getppid() != parent:
                return
            job()
    except Exception as error:
        sender.send(error)
    else:
        sender.send((renderer.pages, renderer.size))
