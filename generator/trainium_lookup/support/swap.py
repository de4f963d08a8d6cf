"""Replace a folder or a file whole: whatever happens, the old one or the new one is there.

The new one is made in a hidden work folder beside the *target*, and the two are then swapped. Where
the system cannot swap them in one step, the old one is first moved into the work folder.
"""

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

WAIT_FOR_LOCK_S = 30 * 60

# These are constants of the C library. The first two are Linux's, and the last is macOS's.
_AT_FDCWD = -100
_RENAME_EXCHANGE = 2
_RENAME_SWAP = 2


@contextmanager
def replacing(
    target: Path,
    list_user_entries: Callable[[Path], Iterable[Path]] = lambda _: (),
    check: Callable[[], None] = lambda: None,
) -> Iterator[Path]:
    """Yield a free path. What is made there takes the place of `target` if the block succeeds.

    The new one gets the permissions of `target`. If that is a folder, the files and folders that
    `list_user_entries` finds in it are kept. `check` raises if `target` must not be replaced. It is
    called both before the block and after it, since `target` can change meanwhile. Runs with the
    same target take turns, and each clears what a killed one left.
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
                for entry in list_user_entries(target):
                    _keep_user_entry(entry, new / entry.name)
                _copy_permissions(target, new)
            old = _swap(new, target, work / "old")
            if old:
                for entry in list_user_entries(old):
                    _move_late_writes(entry, target / entry.name)
        finally:
            _clean_up(target)


def current_location(target: Path) -> Path:
    """Return `target`, or its place in the work folder if a killed run left it there."""
    moved = _work_folder(target.resolve()) / "old"
    return moved if moved.exists() and not target.exists() else target


def is_vacant(folder: Path) -> bool:
    """Tell whether a path is free or an empty folder."""
    return not folder.exists() or (folder.is_dir() and not any(folder.iterdir()))


def _keep_user_entry(entry: Path, destination: Path) -> None:
    """Put a user's file or folder `entry` at `destination` in the new folder, as hard links.

    It is not moved, so that both folders are complete if the run is killed.
    """
    if os.path.lexists(destination):
        if (
            entry.is_file()
            and destination.is_file()
            and filecmp.cmp(entry, destination, shallow=False)
        ):
            return
        raise Problem(
            f"{entry} is not from trainium-lookup, which now writes something of that name.\n"
            "Nothing was changed. Move it away, and run this again."
        )
    if entry.is_symlink() or not entry.is_dir():
        _link(entry, destination)
        return
    if os.path.ismount(entry):
        raise Problem(f"{entry} is a mount point, which cannot be carried over. Unmount it.")
    destination.mkdir()
    for inner in entry.iterdir():
        _keep_user_entry(inner, destination / inner.name)
    _copy_permissions(entry, destination)


def _move_late_writes(entry: Path, destination: Path) -> None:
    """Move to the new folder what a user wrote in the old one after its entries were linked."""
    if not os.path.lexists(destination):
        entry.rename(destination)
    elif entry.is_dir() and not entry.is_symlink():
        for inner in entry.iterdir():
            _move_late_writes(inner, destination / inner.name)
    elif entry.lstat().st_mtime_ns > destination.lstat().st_mtime_ns:
        entry.replace(destination)


def _link(file: Path, destination: Path) -> None:
    """Make a hard link to a file, or else a copy of it."""
    try:
        os.link(file, destination, follow_symlinks=False)
    except (OSError, NotImplementedError):  # Not every file system has hard links.
        shutil.copy2(file, destination, follow_symlinks=False)


def _copy_permissions(old: Path, new: Path) -> None:
    """Give `new` the mode of `old`, and its group and owner where that is allowed."""
    old_stat, new_stat = old.stat(), new.stat()
    if hasattr(os, "chown"):
        with suppress(OSError):
            os.chown(new, -1, old_stat.st_gid)
        with suppress(OSError):  # Only root may change the owner.
            os.chown(new, old_stat.st_uid, old_stat.st_gid)
    # This copies the times too, so those of `new` are then put back.
    shutil.copystat(old, new)
    os.utime(new, ns=(new_stat.st_atime_ns, new_stat.st_mtime_ns))


def _work_folder(target: Path) -> Path:
    return target.parent / f".{target.name}.swap"


def _clean_up(target: Path) -> None:
    """Put back a target that an unfinished run had moved away, and delete the work folder."""
    location = current_location(target)
    if location != target:
        location.rename(target)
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


def _swap(new: Path, target: Path, spare_path: Path) -> Path | None:
    """Put `new` in the place of `target`. Return where the old folder now is, if there was one.

    If the two cannot be swapped in one step, the old folder is first moved to `spare_path`.
    """
    if not target.is_dir():
        new.replace(target)
        return None
    if _exchange(new, target):
        return new
    target.rename(spare_path)
    new.rename(target)
    return spare_path


def _exchange(first: Path, second: Path) -> bool:
    """Swap two paths in one step, and tell whether that worked. Python has no call for it."""
    if os.name != "posix":
        return False
    libc = ctypes.CDLL(None)
    one, other = os.fsencode(first), os.fsencode(second)
    if hasattr(libc, "renameat2"):  # Linux
        return bool(libc.renameat2(_AT_FDCWD, one, _AT_FDCWD, other, _RENAME_EXCHANGE) == 0)
    if hasattr(libc, "renamex_np"):  # macOS
        return bool(libc.renamex_np(one, other, _RENAME_SWAP) == 0)
    return False
