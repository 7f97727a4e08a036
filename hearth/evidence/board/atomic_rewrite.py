"""Replacing a file atomically while other programs append to it without taking a lock."""

import os
import shutil
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from hearth.evidence.errors import EvidenceError

_WAIT_FOR_WRITER = 2.0  # seconds
_POLL_INTERVAL = 0.05  # seconds


@contextmanager
def sole_rewriter(file: Path) -> Iterator[None]:
    """Hold a lock that keeps other Hearth processes from rewriting the file."""
    if not file.is_file():
        raise EvidenceError(f"there is no file {file} to rewrite")
    real = file.resolve()
    with FileLock(real.with_name(f".{real.name}.lock")):
        yield


def replace_beginning(file: Path, old: bytes, new: bytes) -> None:
    """Put `new` in the place of `old`, with which the file begins, and keep whatever follows or is being appended."""
    real = file.resolve()
    if not _closed_within(real, _WAIT_FOR_WRITER):
        raise EvidenceError(f"another program holds {file} open for writing, so nothing was changed; let it finish")
    with TemporaryDirectory(prefix=".hearth-", dir=real.parent) as staging:
        staged = Path(staging, "new")
        replaced = Path(staging, "old")
        replaced.hardlink_to(real)
        if not (current := replaced.read_bytes()).startswith(old):
            raise EvidenceError(f"{file} was edited meanwhile, so nothing was changed; try again")
        _append(staged, new + current[len(old) :])
        shutil.copymode(real, staged)
        staged.replace(real)
        # Whoever opened the file just before that writes to the replaced one, and must be waited for.
        time.sleep(_POLL_INTERVAL)
        while not _closed_within(replaced, _WAIT_FOR_WRITER):
            print(f"Waiting for another program to close {file}, so that its rows are kept")
        if late := replaced.read_bytes()[len(current) :]:
            _append(real, late)


def _append(file: Path, data: bytes) -> None:
    with file.open("ab") as stream:
        stream.write(data)
        stream.flush()
        os.fsync(stream.fileno())


def _closed_within(file: Path, seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while _has_writer(file):
        if time.monotonic() > deadline:
            return False
        time.sleep(_POLL_INTERVAL)
    return True


def _has_writer(file: Path) -> bool:
    """Whether some process has the file open for writing, which makes Linux refuse a read lease. False if unknown."""
    if sys.platform != "linux":
        return False
    import fcntl

    with file.open("rb") as stream:
        try:
            # A writer's arrival is announced by a signal, and the usual one would end this process.
            fcntl.fcntl(stream, fcntl.F_SETSIG, signal.SIGURG)
            fcntl.fcntl(stream, fcntl.F_SETLEASE, fcntl.F_RDLCK)
        except OSError as error:
            return isinstance(error, BlockingIOError)
    return False
