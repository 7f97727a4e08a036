"""Entities: animals, armour stands, item frames, paintings and the like."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import nbtlib
import numpy as np

from hearth.blocks.frozen_nbt import Frozen, canonical_text, freeze, thaw
from hearth.blocks.registry import ENTITY_KINDS, NAMESPACE, BlockError, unknown_name
from hearth.geometry import Frame, Pos, shifted, turned

Point = tuple[float, float, float]

_TILE = ("TileX", "TileY", "TileZ")
_FRAME_FACINGS = ("down", "up", "north", "south", "west", "east")
_PAINTING_FACINGS = ("south", "west", "north", "east")
_PAINTINGS_OF_EVEN_WIDTH = (
    *("baroque", "burning_skull", "bust", "changing", "courbet", "creebet", "donkey_kong", "earth", "fighters"),
    *("finding", "fire", "humble", "lowmist", "match", "orb", "passage", "pigscene", "pointer", "pool", "sea"),
    *("skeleton", "skull_and_roses", "stage", "sunset", "unpacked", "void", "water", "wind", "wither"),
)
#: The variants of painting that 1.21.1 has.
PAINTINGS = (
    *_PAINTINGS_OF_EVEN_WIDTH,
    *("alban", "aztec", "aztec2", "backyard", "bomb", "bouquet", "cavebird", "cotan", "endboss", "fern", "graham"),
    *("kebab", "meditative", "owlemons", "plant", "pond", "prairie_ride", "sunflowers", "tides", "wanderer"),
    "wasteland",
)
_DIGITS = 5  # positions that differ only by the rounding of a move there and back are equal


@dataclass(frozen=True, init=False, eq=False, repr=False)
class Entity:
    """An immutable entity of some `kind`, such as "cow", at an exact `position` (x, y, z).

    `yaw` is in degrees clockwise from south, and `pitch` in degrees downward. `data` is the rest of its NBT, which is
    not checked: `bool`, `int` and `float` become Byte, Int and Float, and nbtlib's tags give the other types.

    Moving or turning it changes its position and yaw, and the wall and cell of a painting or item frame. Other
    coordinates in `data`, such as those of a lead or a passenger, stay as they are.
    """

    kind: str
    position: Point
    yaw: float
    pitch: float
    _content: Frozen

    def __init__(
        self, kind: str, position: Point, yaw: float = 0.0, data: Mapping[str, Any] | None = None, pitch: float = 0.0
    ) -> None:
        name = kind.removeprefix(NAMESPACE)
        if name not in ENTITY_KINDS:
            raise unknown_name(f"unknown entity {name!r}", name, ENTITY_KINDS)
        self._fill(name, position, yaw, pitch, data or {})

    def _fill(self, kind: str, position: Point, yaw: float, pitch: float, data: Mapping[str, Any]) -> Entity:
        if len(position) != 3 or not all(map(math.isfinite, (*position, yaw, pitch))):
            raise BlockError(f"the position of {kind} must be three finite numbers, and its angles finite")
        fields = {
            "kind": kind,
            "position": tuple(map(float, position)),
            "yaw": float(np.float32(float(yaw) % 360)) % 360,  # files hold angles in 32 bits
            "pitch": float(np.float32(pitch)),
            "_content": freeze({key: value for key, value in data.items() if key not in ("id", "Pos", "Rotation")}),
        }
        vars(self).update(fields)
        return self

    @classmethod
    def from_nbt(cls, compound: Mapping[str, Any]) -> Entity:
        """Wrap an NBT compound from a file. Its kind is not checked, so it may be from a mod or another version."""
        try:
            kind = freeze(compound["id"]).value.removeprefix(NAMESPACE)
            x, y, z = map(float, compound["Pos"])
            yaw, pitch = map(float, compound.get("Rotation") or (0.0, 0.0))
        except (KeyError, AttributeError, TypeError, ValueError) as error:
            raise BlockError("an entity needs a text id, three numbers in Pos and, if any, two in Rotation") from error
        return object.__new__(cls)._fill(kind, (x, y, z), yaw, pitch, compound)

    @property
    def cell(self) -> Pos:
        """The cell that contains its position."""
        x, y, z = map(math.floor, self.position)
        return x, y, z

    @property
    def data(self) -> nbtlib.Compound:
        """A copy of its NBT apart from id, Pos and Rotation."""
        return thaw(self._content)

    def nbt(self) -> nbtlib.Compound:
        """The NBT compound that the game stores for it, with id, Pos and Rotation."""
        compound = self.data
        compound["id"] = nbtlib.String(self.kind if ":" in self.kind else NAMESPACE + self.kind)
        compound["Pos"] = nbtlib.List[nbtlib.Double](self.position)
        compound["Rotation"] = nbtlib.List[nbtlib.Float]([self.yaw, self.pitch])
        return compound

    def transformed(self, frame: Frame) -> Entity:
        """The entity converted from a frame to its parent's coordinates."""
        yaw = (-self.yaw if frame.mirrored else self.yaw) + 90 * frame.turns
        data = self.data
        _transform_hanging(self.kind, data, frame)
        return object.__new__(Entity)._fill(self.kind, frame.point(self.position), yaw, self.pitch, data)

    def canonical(self) -> str:
        """Text that is the same for equal entities, for use in digests."""
        position = [round(coordinate * 10**_DIGITS) for coordinate in self.position]
        return canonical_text(self.kind, position, round(self.yaw * 100) % 36000, self.pitch + 0.0, self._content)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Entity) and self.canonical() == other.canonical()

    def __hash__(self) -> int:
        return hash(self.canonical())

    def __repr__(self) -> str:
        data = f", data={self.data.snbt()}" if self._content.value else ""
        return f"Entity({self.kind!r}, {self.position}, yaw={self.yaw}{data})"


def wall_behind(entity: Entity) -> Pos | None:
    """The cell of the block that a painting or an item frame hangs on; None for any other entity."""
    data = entity.data
    facings, key = (_PAINTING_FACINGS, "facing") if entity.kind == "painting" else (_FRAME_FACINGS, "Facing")
    if not all(isinstance(data.get(each), int) for each in (*_TILE, key)):
        return None
    x, y, z = (int(data[each]) for each in _TILE)
    return shifted((x, y, z), facings[data[key] % len(facings)], -1)


def _transform_hanging(kind: str, data: nbtlib.Compound, frame: Frame) -> None:
    """Convert, in place, the cell and the facing in the data of a painting or item frame."""
    facings = _PAINTING_FACINGS if kind == "painting" else _FRAME_FACINGS
    facing = None
    for key in ("Facing", "facing"):
        if isinstance(data.get(key), int):
            facing = frame.direction(facings[int(data[key]) % len(facings)])
            data[key] = type(data[key])(facings.index(facing))
    if all(isinstance(data.get(key), int) for key in _TILE):
        tile = frame.pos((data["TileX"], data["TileY"], data["TileZ"]))
        variant = data.get("variant")
        even = isinstance(variant, str) and variant.removeprefix(NAMESPACE) in _PAINTINGS_OF_EVEN_WIDTH
        if frame.mirrored and facing and even:
            # It hangs from the left one of its two middle cells, and a mirror makes that the right one.
            tile = shifted(tile, turned(facing, 1))
        data.update(zip(_TILE, map(nbtlib.Int, tile), strict=True))
