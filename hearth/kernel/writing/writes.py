"""Collecting a component's writes, in its own frame, into one effect."""

import numpy as np

from hearth.blocks import UNKNOWN, BlockEntity, BlockError, Entity, State, StateIds, transformed
from hearth.geometry import Frame, Region
from hearth.kernel.store.operations import Effect

_NOTHING: tuple[Region, StateIds] = (Region(), np.empty(0, np.uint16))


class Writes:
    """A later write to a cell replaces an earlier one, except that an optional one never replaces a required one."""

    def __init__(self) -> None:
        self._required: list[tuple[Region, StateIds]] = []
        self._optional: list[tuple[Region, StateIds]] = []
        self._data: dict[int, BlockEntity] = {}
        self.entities: list[Entity] = []

    def __bool__(self) -> bool:
        return bool(self._required or self._optional or self.entities)

    def add(self, cells: Region, what: State | StateIds, data: BlockEntity | None, optional: bool) -> None:
        keys = cells.keys
        states = np.full(len(keys), what.id, np.uint16) if isinstance(what, State) else _checked(what, len(keys))
        if self._data and not optional:
            for key in keys.tolist():
                self._data.pop(key, None)
        if data is not None:
            if not isinstance(data, BlockEntity):
                raise TypeError(f"a block's data is a container(...) or sign(...) of hearth.blocks, not {data!r}")
            if not (isinstance(what, State) and data.fits(what)):
                raise BlockError(f"{what} cannot carry {data!r}")
            self._data.update(dict.fromkeys(keys.tolist(), data))
        (self._optional if optional else self._required).append((cells, states))

    def effect(self, frame: Frame, first: bool) -> Effect:
        """All the writes as one effect in scene coordinates."""
        extras = self._optional or self._data or self.entities
        if len(self._required) == 1 and not (extras or frame.turns or frame.mirrored):
            cells, states = self._required[0]  # already in order
            return Effect(frame.region(cells), states, first=first)
        # The last write to a cell wins, so the optional ones go first.
        regions, ids = zip(*self._optional, *(self._required or [_NOTHING]), strict=True)
        keys = frame.keys(np.concatenate([cells.keys for cells in regions]))
        order = keys.argsort(kind="stable")
        ordered = keys[order]
        repeated = ordered[:-1] == ordered[1:]
        if np.count_nonzero(repeated):
            order = order[np.concatenate([~repeated, [True]])]
        states = transformed(np.concatenate(ids)[order], frame)
        optional = order < sum(len(cells) for cells, _ in self._optional) if self._optional else None
        data = {}
        if self._data:
            data = dict(zip(frame.keys(np.array([*self._data], np.int64)).tolist(), self._data.values(), strict=True))
        entities = tuple(entity.transformed(frame) for entity in self.entities)
        return Effect(Region(keys[order]), states, optional=optional, data=data, entities=entities, first=first)


def _checked(ids: StateIds, cells: int) -> StateIds:
    if ids.size != cells or ids.dtype.kind not in "iu":
        raise ValueError(f"{cells} cells need as many state ids, not an array of {ids.size} {ids.dtype}")
    if cells and not 0 <= ids.item(ids.argmin()) <= ids.item(ids.argmax()) < UNKNOWN:
        raise BlockError(f"state ids run from 0 to {UNKNOWN - 1}; an unknown cell cannot be written")
    return ids.astype(np.uint16).ravel()
