"""Block states: a block with a value for each of its properties."""

from __future__ import annotations

import operator
from bisect import bisect_right
from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from types import MappingProxyType
from typing import NoReturn, SupportsIndex

import numpy as np

from hearth.blocks.light import emission, opacity
from hearth.blocks.orientation import reoriented
from hearth.blocks.registry import (
    KINDS,
    NAMESPACE,
    SHAPE_RUNS,
    SHAPES,
    UNKNOWN,
    BlockError,
    Shape,
    StateIds,
    unknown_name,
)
from hearth.geometry import Frame

Value = str | int | bool

_KINDS_IN_ORDER = list(KINDS.values())
_FIRST_IDS = [kind.first for kind in _KINDS_IN_ORDER]
_NOT_WORKED_OUT = 0xFFFF


class State:
    """One of the game's block states. Each exists once, so `is` and `==` agree. Get one from `block` or `State.of`."""

    __slots__ = ("boxes", "id", "name", "properties", "text")

    id: int
    name: str
    properties: Mapping[str, str]
    text: str
    #: The collision boxes.
    boxes: Shape

    def __init__(self, *_: object) -> None:
        raise TypeError("get a State from block(name) or State.of(id)")

    @staticmethod
    def of(state_id: SupportsIndex) -> State:
        """The state with one of the game's global ids."""
        return _interned(operator.index(state_id))

    @property
    def light(self) -> int:
        return int(emission()[self.id])

    @property
    def opacity(self) -> int:
        return int(opacity()[self.id])

    def but(self, /, **changes: Value) -> State:
        """The same block with some properties changed."""
        layout = KINDS[self.name].properties
        state_id = self.id
        for name, given in changes.items():
            if name not in layout:
                raise self._no_property(name)
            values, stride = layout[name]
            value = str(given).lower() if isinstance(given, bool | np.bool_) else str(given)
            if value not in values:
                raise unknown_name(f"{name} of {self.name} cannot be {value!r}", value, values)
            state_id += (values.index(value) - values.index(self.properties[name])) * stride
        return _interned(state_id)

    def rotated(self, turns: int) -> State:
        """The state after some quarter turns, clockwise from above."""
        return _reoriented(self, turns % 4, False)

    def mirrored(self) -> State:
        """The mirror image, with east and west exchanged."""
        return _reoriented(self, 0, True)

    def _no_property(self, name: str) -> BlockError:
        return unknown_name(f"{self.name} has no property {name!r}", name, self.properties)

    def __getitem__(self, name: str) -> str:
        if name not in self.properties:
            raise self._no_property(name)
        return self.properties[name]

    def __contains__(self, name: str) -> bool:
        return name in self.properties

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a State cannot be changed; state.but(...) gives another")

    def __hash__(self) -> int:
        return self.id

    def __reduce__(self) -> tuple[Callable[[str], State], tuple[str]]:
        return block, (self.text,)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"block({self.text.removeprefix(NAMESPACE)!r})"


_STATES: dict[int, State] = {}


def _interned(state_id: int) -> State:
    # setdefault keeps one winner when two threads make the same state.
    return _STATES.get(state_id) or _STATES.setdefault(state_id, _decoded(state_id))


def _decoded(state_id: int) -> State:
    if not 0 <= state_id < UNKNOWN:
        raise BlockError(f"no block state has the id {state_id}; they run from 0 to {UNKNOWN - 1}")
    kind = _KINDS_IN_ORDER[bisect_right(_FIRST_IDS, state_id) - 1]
    place = state_id - kind.first
    properties = {name: values[place // stride % len(values)] for name, (values, stride) in kind.properties.items()}
    listed = ",".join(map("=".join, properties.items()))
    fields = {
        "id": state_id,
        "name": kind.name,
        "properties": MappingProxyType(properties),
        "text": NAMESPACE + kind.name + (listed and f"[{listed}]"),
        "boxes": SHAPES[SHAPE_RUNS[kind.shape_run][place]],
    }
    state = object.__new__(State)
    for field, value in fields.items():
        object.__setattr__(state, field, value)
    return state


@lru_cache(maxsize=1 << 16, typed=True)  # typed, or True would be served the answer for 1
def block(spec: str | State, /, **properties: Value) -> State:
    """The state written as `oak_stairs` or `minecraft:oak_stairs[facing=north]`, with defaults for the rest."""
    if isinstance(spec, State):
        return spec.but(**properties) if properties else spec
    if not isinstance(spec, str):
        raise BlockError(f"a block is a name or a State, not {spec!r}")
    name, written = parse_state(spec)
    if name not in KINDS:
        raise unknown_name(f"unknown block {name!r}", name, KINDS)
    return _interned(KINDS[name].default).but(**{**written, **properties})


def parse_state(text: str) -> tuple[str, dict[str, str]]:
    """The name, without the game's namespace, and the properties as written. Neither is looked up."""
    name, bracket, rest = text.strip().partition("[")
    listed = rest.removesuffix("]")
    pairs = [[part.strip() for part in pair.split("=")] for pair in listed.split(",")] if listed.strip() else []
    if not name or (bracket and listed == rest) or any(len(pair) != 2 or not all(pair) for pair in pairs):
        raise BlockError(f"cannot read {text!r}: a block state is written as name[property=value,...]")
    properties = {pair[0]: pair[1] for pair in pairs}
    if len(properties) < len(pairs):
        raise BlockError(f"{text!r} gives a property twice")
    return name.strip().removeprefix(NAMESPACE), properties


def transformed(ids: StateIds, frame: Frame) -> StateIds:
    """The states as seen from outside a frame: mirrored if it is, then turned."""
    turns = frame.turns % 4
    if not (turns or frame.mirrored) or not ids.size:
        return ids
    known = _reoriented_ids(turns, frame.mirrored)
    result = known.take(ids)
    if result.item(result.argmax()) == _NOT_WORKED_OUT:
        for state_id in dict.fromkeys(ids[result == _NOT_WORKED_OUT].tolist()):
            known[state_id] = _reoriented(_interned(state_id), turns, frame.mirrored).id
        result = known.take(ids)
    return result


@cache
def _reoriented_ids(turns: int, mirrored: bool) -> StateIds:
    """A table for one orientation, which `transformed` fills as it meets states."""
    known = np.full(UNKNOWN + 1, _NOT_WORKED_OUT, np.uint16)
    known[UNKNOWN] = UNKNOWN
    return known


@cache
def _reoriented(state: State, turns: int, mirrored: bool) -> State:
    frame = Frame(turns=turns, mirrored=mirrored)
    return state.but(**reoriented(state.properties, KINDS[state.name].properties, frame))


AIR = block("air")
