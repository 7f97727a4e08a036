"""Writing several files so that all change or none does, and never over an input or a private key.

After an error the earlier files stay, and Ctrl-C or SIGTERM takes effect once the files are complete. SIGKILL may leave
a temporary folder, which the next export removes. Two writers of one user take turns by a lock file.
"""

import errno
import hashlib
import os
import platform
import shutil
import signal
import sys
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

_KEY_MARK = b"PRIVATE KEY-----"
_KEY_MARK_WITHIN = 64  # bytes from the start of a file


def write_together(contents: Mapping[Path, bytes | None], inputs: Iterable[Path | None] = ()) -> None:
    """Replace some files in one folder, all of them or none. A file whose content is None is removed."""
    folder = next(iter(contents)).parent
    with sole_writer(folder), _signals_deferred():
        refuse_overwriting(contents, inputs)
        prefix = f".hearth-{_lock_name(folder)}-"  # nobody else who uses this prefix can be writing now
        for leftover in folder.glob(f"{prefix}*"):  # from a process that was killed
            shutil.rmtree(leftover, ignore_errors=True)
        with TemporaryDirectory(prefix=prefix, dir=folder) as staging:
            _replace(contents, Path(staging))


def refuse_overwriting(outputs: Iterable[Path], inputs: Iterable[Path | None]) -> None:
    """Raise `FileExistsError` for an output that is one of the inputs, or a private key."""
    present = [each for each in inputs if each and each.exists()]
    for output in filter(Path.is_file, outputs):
        if any(map(output.samefile, present)):
            raise name_refused(output, "it is the source itself, or another input")
        with output.open("rb") as file:
            if _KEY_MARK in file.read(_KEY_MARK_WITHIN):
                raise name_refused(output, "it is a private key, which is never overwritten")


def name_refused(path: Path, why: str) -> FileExistsError:
    return FileExistsError(errno.EEXIST, f"{why}; give the output another name", str(path))


def sole_writer(folder: Path) -> AbstractContextManager[object]:
    """Create a folder, and return a re-entrant lock against this user's other processes and threads writing there."""
    folder.mkdir(parents=True, exist_ok=True)
    if sys.platform == "emscripten":  # a browser has one writer, and no locks
        return nullcontext()
    from filelock import FileLock

    # A lock file cannot safely be removed, so it is kept out of the user's folder.
    return FileLock(Path(gettempdir(), f"hearth-{_lock_name(folder)}.lock"), is_singleton=True)


def _lock_name(folder: Path) -> str:
    """Return a name that is the same for every process that shares the folder's lock file."""
    sharers = platform.node(), gettempdir(), Path("~").expanduser(), folder.resolve()
    return hashlib.sha256(repr(sharers).encode()).hexdigest()[:16]


def _replace(contents: Mapping[Path, bytes | None], staging: Path) -> None:
    """Write the new files and backups of the old into `staging`, then move the new into place, or roll back."""
    staged = {path: (staging / f"new{n}", staging / f"old{n}") for n, path in enumerate(contents)}
    for path, (new, old) in staged.items():
        if (content := contents[path]) is not None:
            with new.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
        if path.exists():
            shutil.copy2(path, old)
    with ExitStack() as rollback:
        for path, (new, old) in staged.items():
            if contents[path] is not None:
                new.replace(path)
            else:
                path.unlink(missing_ok=True)
            rollback.callback(_restore, path, old)
        rollback.pop_all()


def _restore(path: Path, old: Path) -> None:
    if old.exists():
        old.replace(path)
    else:
        path.unlink(missing_ok=True)


@contextmanager
def _signals_deferred() -> Iterator[None]:
    """Delay Ctrl-C and SIGTERM until the block ends. Python allows that only in the main thread."""
    received: list[int] = []
    held = (signal.SIGINT, signal.SIGTERM) if threading.current_thread() is threading.main_thread() else ()
    handlers = {each: signal.signal(each, lambda number, _: received.append(number)) for each in held}
    try:
        yield
    finally:
        for each, handler in handlers.items():
            signal.signal(each, handler)
        for number in received:
            signal.raise_signal(number)
