"""Printing progress during long work."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

_SECONDS_BETWEEN_LINES = 2


class _ThrottledHandler(logging.StreamHandler):  # type: ignore[type-arg]
    """Prints a log record only if the last one was printed long enough ago."""

    def __init__(self) -> None:
        super().__init__(sys.stderr)
        self._due = monotonic() + _SECONDS_BETWEEN_LINES

    def emit(self, record: logging.LogRecord) -> None:
        if monotonic() >= self._due:
            self._due = monotonic() + _SECONDS_BETWEEN_LINES
            super().emit(record)


@contextmanager
def showing_progress() -> Iterator[None]:
    """Print a line of Hearth's log to standard error every few seconds."""
    log = logging.getLogger("hearth")
    handler = _ThrottledHandler()
    level = log.level
    log.setLevel(logging.INFO)
    log.addHandler(handler)
    try:
        yield
    finally:
        log.removeHandler(handler)
        log.setLevel(level)
