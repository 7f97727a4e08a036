"""Keeping Python's cycle collector from walking a growing scene over and over."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_NEW_OBJECTS = 200_000


@contextmanager
def collecting_seldom() -> Iterator[None]:
    """For work that makes many objects which all stay. It saves about a tenth of the time."""
    young, *older = gc.get_threshold()
    gc.set_threshold(young and max(young, _NEW_OBJECTS), *older)
    try:
        yield
    finally:
        gc.set_threshold(young, *older)
