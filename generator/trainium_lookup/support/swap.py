"""Replace a folder or a file whole: whatever happens, the old one or the new one is there."""

import ctypes
import filecmp
import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from trainium_lookup.support import console
from trainium_lookup.support.errors import Problem

WAIT_FOR_LOCK_S = 1800


@contextmanager
def replacing(
    target: Path,
    foreign: Callable[[Path], Iterable[Path]] = lambda _: (),
    check: Callable[[], None] = lambda: None,
) -> Iterator[Path]:
    """Yield a free path. What is made there takes the place of `target` if the block succeeds.

    The new one gets the mode of `target`, and the user's own entries, which `foreign` lists for a
    folder. `check` raises if `target` must not be replaced. It is called both before the block and
    after it, since `target` can change meanwhile. Runs with the same target take turns, and each
    clears what a killed one left.
    """
    target = target.resolve()
    if os.path.ismount(target):
        raise Problem(f"{target} is a mount point, which cannot be swapped. Name a path inside it.")
    target.parent.mkdir(parents=True, exist_ok=True)
    work = _work_folder(target)
    with _locked(target):
        _clean_up(target)
        check()
        work.mkdir(exist_ok=True)
        # Each run has its own name, since a killed run's child may go on writing for a moment.
        new = work / f"new-{os.getpid()}"
        try:
            yield new
            check()
            if target.exists():
                for entry in foreign(target):
                    _carry_over(entry, new / entry.name)
                _copy_permissions(target, new)
            if old := _swap(new, target, work / "old"):
                for entry in foreign(old):
                    _move_late_writes(entry, target / entry.name)
        finally:
            _clean_up(target)


def current(target: Path) -> Path:
    """Return where `target` now is. A run that was killed during a swap may have set it aside."""
    aside = _work_folder(target.resolve()) / "old"
    return aside if aside.exists() and not target.exists() else target


def is_vacant(folder: Path) -> bool:
    """Tell whether a path is free or an empty folder."""
    return not folder.exists() or (folder.is_dir() and not any(folder.iterdir()))


def _carry_over(entry: Path, place: Path) -> None:
    """Put a user's file or folder `entry` at `place` in the new folder, as hard links.

    It is not moved, so that both folders are whole if the run is killed.
    """
    if os.path.lexists(place):
        if entry.is_file() and place.is_file() and filecmp.cmp(entry, place, shallow=False):
            return
        raise Problem(
            f"{entry} is not from trainium-lookup, which now writes something of that name.\n"
            "Nothing was changed. Move it away, and run this again."
        )
    if entry.is_symlink() or not entry.is_dir():
        _link(entry, place)
        return
    if os.path.ismount(entry):
        raise Problem(f"{entry} is a mount point, which cannot be carried over. Unmount it.")
    place.mkdir()
    for inner in entry.iterdir():
        _carry_over(inner, place / inner.name)
    _copy_permissions(entry, place)


def _move_late_writes(entry: Path, place: Path) -> None:
    """Move what was written in the old folder while its entries were being carried over."""
    if not os.path.lexists(place):
        entry.rename(place)
    elif entry.is_dir() and not entry.is_symlink():
        for inner in entry.iterdir():
            _move_late_writes(inner, place / inner.name)
    elif entry.lstat().st_mtime_ns > place.lstat().st_mtime_ns:
        entry.replace(place)


def _link(file: Path, place: Path) -> None:
    """Make a hard link to a file, or else a copy of it."""
    try:
        os.link(file, place, follow_symlinks=False)
    except (OSError, NotImplementedError):  # Not every file system has hard links.
        shutil.copy2(file, place, follow_symlinks=False)


def _copy_permissions(old: Path, new: Path) -> None:
    """Give `new` the mode of `old`, and its group and owner where that is allowed."""
    before, fresh = old.stat(), new.stat()
    if hasattr(os, "chown"):
        with suppress(OSError):
            os.chown(new, -1, before.st_gid)
        with suppress(OSError):  # Only root may change the owner.
            os.chown(new, before.st_uid, before.st_gid)
    shutil.copystat(old, new)
    os.utime(new, ns=(fresh.st_atime_ns, fresh.st_mtime_ns))


def _work_folder(target: Path) -> Path:
    return target.parent / f".{target.name}.swap"


def _clean_up(target: Path) -> None:
    """Put back a target that was set aside, and delete what else an unfinished run left."""
    if (aside := current(target)) != target:
        aside.rename(target)
    shutil.rmtree(_work_folder(target), ignore_errors=True)


@contextmanager
def _locked(target: Path) -> Iterator[None]:
    """Hold the lock on `target`, waiting for any other run that has it."""
    path = target.parent / f".{target.name}.lock"
    lock = FileLock(path)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        console.note(f"Waiting for another run that is writing {target}.")
        try:
            lock.acquire(timeout=WAIT_FOR_LOCK_S)
        except Timeout as error:
            raise Problem(f"Another run is still writing {target}. Stop it, or wait.") from error
    try:
        yield
    finally:
        # Deleting the file is safe: a waiting run sees that it is gone, and locks a new one.
        with suppress(OSError):
            path.unlink()
        lock.release()


def _swap(new: Path, target: Path, aside: Path) -> Path | None:
    """Put `new` in the place of `target`. Return where the old folder now is, if there was one."""
    if not target.is_dir():
        new.replace(target)
        return None
    if _exchange(new, target):
        return new
    target.rename(aside)
    new.rename(target)
    return aside


def _exchange(first: Path, second: Path) -> bool:
    """Swap two paths in one step, and tell whether that worked. Python has no call for it."""
    if os.name != "posix":
        return False
    libc, one, other = ctypes.CDLL(None), os.fsencode(first), os.fsencode(second)
    # These are AT_FDCWD, and the flag RENAME_EXCHANGE on Linux or RENAME_SWAP on macOS.
    working_folder, exchange = -100, 2
    if hasattr(libc, "renameat2"):  # Linux
        return bool(libc.renameat2(working_folder, one, working_folder, other, exchange) == 0)
    if hasattr(libc, "renamex_np"):  # macOS
        return bool(libc.renamex_np(one, other, exchange) == 0)
    return False
