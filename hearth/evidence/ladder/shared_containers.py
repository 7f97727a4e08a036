"""Making a call between two processes act like a call within one.

Arguments are changed in place, even by a call that raises. A result that is an argument, a part of one, or a view of a
C-contiguous one is so for the caller too. There are two limits: an argument that is a view of another reaches the
routine as a copy, and what the routine keeps after it returns is its own copy.

Values cross as copies. To undo that, both ends number the lists, dicts, sets and arrays of a call in the same order. A
message then says which of its containers were seen before, and which arguments were changed in place.
"""

from itertools import count
from operator import is_
from typing import Any

import numpy as np

#: From a container's place in a message to its number, or for a view of an array to (number, offset, strides).
Links = dict[int, Any]

_CONTAINERS = (list, dict, set, frozenset, np.ndarray)


class SharedContainers:
    """The containers of one call, as one end holds them."""

    def __init__(self) -> None:
        self._seen: list[Any] = []
        self._snapshots: list[Any] = []

    def links(self, message: Any) -> Links:
        """Number the containers of a message that is to be sent, and return the links to those seen before."""
        numbers = {id(each): number for number, each in enumerate(self._seen)}
        arguments = len(self._seen)
        places = count()
        links: Links = {}

        def visit(value: Any) -> None:
            if isinstance(value, _CONTAINERS):
                place = next(places)
                if id(value) in numbers:
                    links[place] = numbers[id(value)]
                    return
                if isinstance(value, np.ndarray) and value.size and numbers.get(id(value.base), arguments) < arguments:
                    offset = value.ctypes.data - np.asarray(value.base).ctypes.data
                    links[place] = (numbers[id(value.base)], offset, value.strides)
                numbers[id(value)] = len(self._seen)
                self._seen.append(value)
            if isinstance(value, list | tuple | dict):
                for each in value.values() if isinstance(value, dict) else value:
                    visit(each)

        visit(message)
        return links

    def linked(self, message: Any, links: Links) -> Any:
        """Return a received message with this end's own containers in place of their copies."""
        places = count()

        def visit(value: Any) -> Any:
            if isinstance(value, tuple):
                return tuple(map(visit, value))
            if not isinstance(value, _CONTAINERS):
                return value
            link = links.get(next(places))
            if isinstance(link, int):
                return self._seen[link]
            if link and self._seen[link[0]].flags.c_contiguous and isinstance(value, np.ndarray):
                value = np.ndarray(value.shape, value.dtype, self._seen[link[0]], *link[1:])
            self._seen.append(value)
            if isinstance(value, list):
                value[:] = map(visit, value)
            elif isinstance(value, dict):
                value.update({key: visit(each) for key, each in value.items()})
            return value

        return visit(message)

    def remember(self) -> None:
        """Copy the containers before the routine is called."""
        self._snapshots = [each.copy() for each in self._seen]

    def changes(self) -> dict[int, Any]:
        """Return the new contents of each container that the routine changed."""
        return {
            number: now.copy()
            for number, (before, now) in enumerate(zip(self._snapshots, self._seen, strict=True))
            if not _same_contents(before, now)
        }

    def apply(self, changes: dict[int, Any]) -> None:
        """Make the routine's changes to the caller's containers."""
        for number, contents in changes.items():
            container = self._seen[number]
            if isinstance(container, np.ndarray):
                if container.shape != contents.shape:
                    container.resize(contents.shape, refcheck=container.size != contents.size)
                container[...] = contents
            elif isinstance(container, list):
                container[:] = contents
            else:
                container.clear()
                container.update(contents)


def _same_contents(before: Any, now: Any) -> bool:
    if isinstance(now, np.ndarray):
        return bool(before.shape == now.shape and before.tobytes() == now.tobytes())
    if isinstance(now, dict):
        return _same_contents([*before, *before.values()], [*now, *now.values()])
    if isinstance(now, list):
        return len(before) == len(now) and all(map(is_, before, now))
    return bool(before == now)
