"""Nested transactions as a list of ways to undo what was done."""

from typing import Any, Self, TypeVar

from hearth.geometry import Box
from hearth.geometry.index import BoxIndex

_Key = TypeVar("_Key")
_Item = TypeVar("_Item")

#: An index from a key to a set of items. The set is a dict, which iterates alike on every platform.
Links = dict[_Key, dict[_Item, None]]


class Journal:
    """Every change to a scene goes through here, so that any run of changes can be taken back."""

    def __init__(self) -> None:
        self._savepoints: list[int] = []
        #: Rises with every change, taken back or not, so a cache can tell that it is stale.
        self.clock = 0
        #: Each step is a function and its arguments in one tuple, which leaves the collector few objects to visit.
        self._undo: list[tuple[Any, ...]] = []

    def transaction(self) -> Self:
        """For a `with` block: an exception takes back all that was done inside it."""
        return self

    def __enter__(self) -> None:
        self._savepoints.append(len(self._undo))

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        savepoint = self._savepoints.pop()
        if error:
            self.roll_back(savepoint)
        if not self._savepoints:
            self._undo.clear()

    def savepoint(self) -> int:
        return len(self._undo)

    def roll_back(self, savepoint: int) -> None:
        self.clock += 1
        while len(self._undo) > savepoint:
            undo, *arguments = self._undo.pop()
            undo(*arguments)

    def on_undo(self, *step: Any) -> None:
        """Note a function, and then its arguments, that would take a change back."""
        self.clock += 1
        self._undo.append(step)

    def assign(self, target: object, attribute: str, value: object) -> None:
        self.on_undo(setattr, target, attribute, getattr(target, attribute))
        setattr(target, attribute, value)

    def append(self, items: list[_Item], item: _Item) -> None:
        items.append(item)
        self.on_undo(items.pop)

    def put(self, mapping: dict[_Key, _Item], key: _Key, value: _Item) -> None:
        if key in mapping:
            self.on_undo(dict.__setitem__, mapping, key, mapping[key])
        else:
            self.on_undo(dict.pop, mapping, key, None)
        mapping[key] = value

    def drop(self, mapping: dict[_Key, _Item], key: _Key) -> None:
        if key in mapping:
            self.on_undo(dict.__setitem__, mapping, key, mapping[key])
            del mapping[key]

    def link(self, links: Links[_Key, _Item], key: _Key, item: _Item) -> None:
        if key in links:
            self.put(links[key], item, None)
        else:
            self.put(links, key, {item: None})

    def unlink(self, links: Links[_Key, _Item], key: _Key, item: _Item) -> None:
        if key in links:
            self.drop(links[key], item)
            if not links[key]:
                self.drop(links, key)

    def file(self, index: BoxIndex[_Item], item: _Item, box: Box) -> None:
        """Add an item to a spatial index."""
        if not box.empty:
            index.add(item, box)
            self.on_undo(BoxIndex.remove, index, item)

    def unfile(self, index: BoxIndex[_Item], item: _Item) -> None:
        """Remove an item from a spatial index, if it is there."""
        if item in index.boxes:
            self.on_undo(index.add, item, index.boxes[item])
            index.remove(item)
