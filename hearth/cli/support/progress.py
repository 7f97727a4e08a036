"""Showing that long work is going on."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

_SECONDS_APART = 2


class _Occasional(logging.StreamHandler):  # type: ignore[type-arg]
    def __init__(self) -> None:
        super().__init__(sys.stderr)
        self._due = monotonic() + _SECONDS_APART

    def emit(self, record: logging.LogRecord) -> None:
        if monotonic() >= self._due:
            self._due = monotonic() + _SECONDS_APART
            super().emit(record)


@contextmanager
def showing_progress() -> Iterator[None]:
    """Print a line of Hearth's log now and then."""
    log, handler = logging.getLogger("hearth"), _Occasional()
    level = log.level
    log.setLevel(logging.INFO)
    log.addHandler(handler)
    try:
        yield
    finally:
        log.removeHandler(handler)
        log.setLevel(level)
