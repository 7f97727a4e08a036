"""Local coordinate systems: a translation, quarter turns about the vertical, and an optional mirror."""

from __future__ import annotations

from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from numpy.typing import NDArray

from hearth.geometry.box import Box
from hearth.geometry.directions import OPPOSITE, SIDES, Pos, turned
from hearth.geometry.keys import Keys, columns, offset, operands
from hearth.geometry.region import Region, Space

_Coordinate = TypeVar("_Coordinate", int, float)
_Grid = TypeVar("_Grid", bound=NDArray[Any])
_Space = TypeVar("_Space", bound=Space)


class Frame(NamedTuple):
    """A local coordinate system, which converts local positions to those of its parent.

    A cell is first mirrored in x if `mirrored`, then turned about the cell (0, 0, 0) by `turns` quarter turns clockwise
    from above, then moved by `origin`. A component's front is its local south (+z).
    """

    origin: Pos = (0, 0, 0)
    turns: int = 0
    mirrored: bool = False

    @classmethod
    def at(cls, origin: Pos, facing: str = "south", mirrored: bool = False) -> Frame:
        """The frame at `origin` whose front points to `facing`: north, east, south or west."""
        if facing not in SIDES:
            raise ValueError(f"facing must be one of {', '.join(SIDES)}, not {facing!r}")
        x, y, z = origin
        return cls((int(x), int(y), int(z)), (SIDES.index(facing) - SIDES.index("south")) % 4, mirrored)

    @property
    def facing(self) -> str:
        """The direction, in the parent's coordinates, in which the front (local south) points."""
        return turned("south", self.turns)

    def _mirror_and_turn(self, x: _Coordinate, z: _Coordinate) -> tuple[_Coordinate, _Coordinate]:
        if self.mirrored:
            x = -x
        if self.turns & 2:
            x, z = -x, -z
        return (-z, x) if self.turns & 1 else (x, z)

    def pos(self, local: Pos) -> Pos:
        """Convert a local cell to the parent's coordinates."""
        x, z = self._mirror_and_turn(int(local[0]), int(local[2]))
        return x + self.origin[0], int(local[1]) + self.origin[1], z + self.origin[2]

    def point(self, local: tuple[float, float, float]) -> tuple[float, float, float]:
        """Like `pos` for an exact point, such as where an entity stands."""
        x, z = self._mirror_and_turn(local[0] - 0.5, local[2] - 0.5)
        return x + 0.5 + self.origin[0], local[1] + self.origin[1], z + 0.5 + self.origin[2]

    def direction(self, local: str) -> str:
        """Convert a local direction, such as "north" or "up", to the parent's."""
        return turned(OPPOSITE[local] if self.mirrored and local in ("east", "west") else local, self.turns)

    def keys(self, local: Keys) -> Keys:
        """Convert local cell keys to the parent's coordinates, in the order given."""
        if not self.turns and not self.mirrored:
            return local + offset(*self.origin)
        x, z = columns(local)
        for_x, for_z = _turning(self.turns, self.mirrored)
        keys: Keys = local + x * for_x + z * for_z + offset(*self.origin)
        return keys

    def box(self, local: Box) -> Box:
        """Convert a local box to the parent's coordinates."""
        try:
            x0, y0, z0, x1, y1, z1 = map(int, local)
        except (OverflowError, ValueError):
            raise ValueError(f"a box is six finite numbers, not {local!r}") from None
        if x1 < x0 or y1 < y0 or z1 < z0:
            return local
        x0, z0 = self._mirror_and_turn(x0, z0)
        x1, z1 = self._mirror_and_turn(x1, z1)
        if x1 < x0:
            x0, x1 = x1, x0
        if z1 < z0:
            z0, z1 = z1, z0
        x, y, z = self.origin
        return Box(x + x0, y + y0, z + z0, x + x1, y + y1, z + z1)

    def inward(self, grid: _Grid) -> _Grid:
        """View an array over `self.box(local)` as an array over `local`, without copying."""
        ax, az = self._mirror_and_turn(1, 0)
        bx, bz = self._mirror_and_turn(0, 1)
        return grid[::ax, :, ::bz] if ax else grid.transpose(2, 1, 0)[::az, :, ::bx]  # type: ignore[return-value]

    def region(self, local: Region) -> Region:
        """Convert a local region to the parent's coordinates."""
        if not self.turns and not self.mirrored:
            return local.moved(*self.origin)
        keys = self.keys(local.keys)
        keys.sort()
        return Region(keys, self.box(local.bounds))

    def space(self, local: _Space) -> _Space:
        """Convert a local box or region to the parent's coordinates."""
        return self.box(local) if isinstance(local, Box) else self.region(local)  # type: ignore[return-value]

    def then(self, inner: Frame) -> Frame:
        """The frame that converts from `inner`, a frame within this one, straight to this one's parent."""
        turns = self.turns - inner.turns if self.mirrored else self.turns + inner.turns
        return Frame(self.pos(inner.origin), turns % 4, self.mirrored != inner.mirrored)

    def inverse(self) -> Frame:
        """The frame that converts the parent's coordinates to local ones."""
        back = Frame((0, 0, 0), self.turns if self.mirrored else -self.turns % 4, self.mirrored)
        x, y, z = self.origin
        return Frame(back.pos((-x, -y, -z)), back.turns, back.mirrored)


@lru_cache(maxsize=16)
def _turning(turns: int, mirrored: bool) -> list[Keys]:
    """What a turn adds to a key for each block along x, and for each along z."""
    turn = Frame((0, 0, 0), turns, mirrored)
    return operands(*(offset(*turn.pos(step)) - offset(*step) for step in ((1, 0, 0), (0, 0, 1))))
