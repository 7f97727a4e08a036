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
_NOT_CACHED = 0xFFFF


class State:
    """One of the game's block states. Get one from `block` or `State.of`.

    A state is immutable and exists once, so `is` and `==` agree. `state["facing"]` gives the value of a property, and
    `"facing" in state` tells whether it has one.

    - `id`: the game's global state id.
    - `name`: the block's name without the namespace, such as `oak_stairs`.
    - `properties`: the value of each property, as a string.
    - `text`: the full text, such as `minecraft:oak_log[axis=y]`.
    - `boxes`: the collision boxes, each (x0, y0, z0, x1, y1, z1) in blocks from the cell's low corner.
    """

    __slots__ = ("boxes", "id", "name", "properties", "text")

    id: int
    name: str
    properties: Mapping[str, str]
    text: str
    boxes: Shape

    def __init__(self, *_: object) -> None:
        raise TypeError("get a State from block(name) or State.of(id)")

    @staticmethod
    def of(state_id: SupportsIndex) -> State:
        """The state with one of the game's global ids."""
        return _interned(operator.index(state_id))

    @property
    def light(self) -> int:
        """The block light that it gives, from 0 to 15."""
        return int(emission()[self.id])

    @property
    def opacity(self) -> int:
        """The light levels that it takes from light that enters it: 0, 1 or 15."""
        return int(opacity()[self.id])

    def but(self, /, **changes: Value) -> State:
        """The same block with some properties changed. Raises `BlockError` for an unknown property or value."""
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
        """The state after `turns` quarter turns, clockwise from above.

        Cake, candles, eggs, bamboo and dripstone have lopsided shapes but no property to turn, so they do not change.
        """
        return _reoriented(self, turns % 4, False)

    def mirrored(self) -> State:
        """The mirror image, with east and west exchanged.

        Door hinges, stair corners and the halves of a double chest change sides too.
        """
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
    """The one `State` object for an id."""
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
        "text": f"{NAMESPACE}{kind.name}[{listed}]" if listed else NAMESPACE + kind.name,
        "boxes": SHAPES[SHAPE_RUNS[kind.shape_run][place]],
    }
    state = object.__new__(State)
    for field, value in fields.items():
        object.__setattr__(state, field, value)
    return state


@lru_cache(maxsize=1 << 16, typed=True)  # typed, or True would be served the answer for 1
def block(spec: str | State, /, **properties: Value) -> State:
    """The `State` for `spec`: a name such as `oak_stairs`, text such as `oak_stairs[facing=north]`, or a `State`.

    The `minecraft:` namespace is optional. Keywords set properties, and those left out take the game's defaults. An
    unknown block, property or value raises `BlockError`, which suggests the nearest name.
    """
    if isinstance(spec, State):
        return spec.but(**properties) if properties else spec
    if not isinstance(spec, str):
        raise BlockError(f"a block is a name or a State, not {spec!r}")
    name, written = parse_state(spec)
    if name not in KINDS:
        raise unknown_name(f"unknown block {name!r}", name, KINDS)
    return _interned(KINDS[name].default).but(**{**written, **properties})


def parse_state(text: str) -> tuple[str, dict[str, str]]:
    """Split a state's text into its name, without `minecraft:`, and its properties. Neither is checked."""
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
    """Convert state ids from a frame to its parent: mirror them if the frame is mirrored, then turn them."""
    turns = frame.turns % 4
    if not (turns or frame.mirrored) or not ids.size:
        return ids
    known = _reoriented_ids(turns, frame.mirrored)
    result = known.take(ids)
    if result.item(result.argmax()) == _NOT_CACHED:
        for state_id in dict.fromkeys(ids[result == _NOT_CACHED].tolist()):
            known[state_id] = _reoriented(_interned(state_id), turns, frame.mirrored).id
        result = known.take(ids)
    return result


@cache
def _reoriented_ids(turns: int, mirrored: bool) -> StateIds:
    """A cache from each state id to its id in one orientation, which `transformed` fills on demand."""
    known = np.full(UNKNOWN + 1, _NOT_CACHED, np.uint16)
    known[UNKNOWN] = UNKNOWN
    return known


@cache
def _reoriented(state: State, turns: int, mirrored: bool) -> State:
    frame = Frame(turns=turns, mirrored=mirrored)
    return state.but(**reoriented(state.properties, KINDS[state.name].properties, frame))


AIR = block("air")
