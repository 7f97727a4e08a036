"""Writing files so that they change together or not at all, and never over an input or a key."""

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
_KEY_MARK_WITHIN = 64


def write_together(contents: Mapping[Path, bytes | None], inputs: Iterable[Path | None] = ()) -> None:
    """Replace some files in one folder, all of them or none. A file whose content is None is removed."""
    folder = next(iter(contents)).parent
    with sole_writer(folder), _stopping_afterwards():
        refuse_overwriting(contents, inputs)
        prefix = f".hearth-{_lock_name(folder)}-"  # nobody else who uses this prefix can be writing now
        for left_by_a_kill in folder.glob(f"{prefix}*"):
            shutil.rmtree(left_by_a_kill, ignore_errors=True)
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
    """Make a folder, and keep this user's other processes and threads from writing there. It may be nested."""
    folder.mkdir(parents=True, exist_ok=True)
    if sys.platform == "emscripten":  # a browser has one writer, and no locks
        return nullcontext()
    from filelock import FileLock

    # A lock file cannot safely be removed, so it is kept out of the user's folder.
    return FileLock(Path(gettempdir(), f"hearth-{_lock_name(folder)}.lock"), is_singleton=True)


def _lock_name(folder: Path) -> str:
    """The same for all who would share a lock on the folder."""
    sharers = platform.node(), gettempdir(), Path("~").expanduser(), folder.resolve()
    return hashlib.sha256(repr(sharers).encode()).hexdigest()[:16]


def _replace(contents: Mapping[Path, bytes | None], staging: Path) -> None:
    staged = {path: (staging / f"new{n}", staging / f"old{n}") for n, path in enumerate(contents)}
    for path, (new, old) in staged.items():
        if (content := contents[path]) is not None:
            with new.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
        if path.exists():
            shutil.copy2(path, old)
    with ExitStack() as undoing:
        for path, (new, old) in staged.items():
            if contents[path] is not None:
                new.replace(path)
            else:
                path.unlink(missing_ok=True)
            undoing.callback(_restore, path, old)
        undoing.pop_all()


def _restore(path: Path, old: Path) -> None:
    if old.exists():
        old.replace(path)
    else:
        path.unlink(missing_ok=True)


@contextmanager
def _stopping_afterwards() -> Iterator[None]:
    """Hold back Ctrl-C and SIGTERM until the end. Only the main thread can."""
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
