"""Textured rectangles, from which every block is drawn. Lengths are in sixteenths of a block."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Pixels = NDArray[np.uint8]
Point = tuple[float, float, float]

#: Opposite sides differ in their lowest bit, and `side // 2` is the axis.
SIDES = ("west", "east", "down", "up", "north", "south")
TURNS = {"north": 0, "east": 90, "south": 180, "west": 270}
CELL = (0, 0, 0, 16, 16, 16)

# Which numbers of a box give each corner: top left, then anticlockwise as seen from outside.
_CORNERS = {
    "west": ((0, 4, 2), (0, 1, 2), (0, 1, 5), (0, 4, 5)),
    "east": ((3, 4, 5), (3, 1, 5), (3, 1, 2), (3, 4, 2)),
    "down": ((0, 1, 5), (0, 1, 2), (3, 1, 2), (3, 1, 5)),
    "up": ((0, 4, 2), (0, 4, 5), (3, 4, 5), (3, 4, 2)),
    "north": ((3, 4, 2), (3, 1, 2), (0, 1, 2), (0, 4, 2)),
    "south": ((0, 4, 5), (0, 1, 5), (3, 1, 5), (3, 4, 5)),
}


@dataclass(frozen=True, eq=False)
class Texture:
    """A square of RGBA pixels, indexed `[row, column]`."""

    pixels: Pixels

    @cached_property
    def opaque(self) -> bool:
        return bool((self.pixels[..., 3] == 255).all())

    @cached_property
    def translucent(self) -> bool:
        alpha = self.pixels[..., 3]
        return bool(((alpha > 0) & (alpha < 255)).any())


class Face(NamedTuple):
    """A rectangle that is seen from one side. `shaded` is false for foliage, which is lit alike from all round."""

    corners: Floats
    uvs: Floats
    texture: Texture
    shaded: bool = True


def side_of(box: Sequence[float], side: str, texture: Texture) -> Face:
    corners = np.array([[box[n] for n in corner] for corner in _CORNERS[side]], np.float32)
    return Face(corners, projected(corners), texture)


def projected(corners: Floats) -> Floats:
    """Return a face's texture coordinates, for a texture that covers that whole side of the cell."""
    ax, ay, az = (corners[1] - corners[0]).tolist()
    bx, by, bz = (corners[3] - corners[0]).tolist()
    normal = (ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx)
    axis = max(range(3), key=lambda n: abs(normal[n]))
    x, y, z = corners.T
    choices = ((z, 16 - y), (16 - z, 16 - y), (x, 16 - z), (x, z), (16 - x, 16 - y), (x, 16 - y))
    return np.clip(np.array(choices[2 * axis + (normal[axis] > 0)], np.float32).T, 0, 16)


def cuboid(box: Sequence[float], sides: Texture, ends: Texture | None = None) -> list[Face]:
    return [side_of(box, side, ends if ends and side in ("up", "down") else sides) for side in SIDES]


def sheet(box: Sequence[float], texture: Texture) -> list[Face]:
    """Both sides of a box that has no thickness."""
    axis = next(n for n in range(3) if box[n] == box[n + 3])
    return [side_of(box, side, texture)._replace(shaded=False) for side in SIDES[2 * axis : 2 * axis + 2]]


def cross(texture: Texture) -> list[Face]:
    """Two upright sheets, as plants have."""
    upright = sheet((0, 0, 8, 16, 16, 8), texture) + sheet((8, 0, 0, 8, 16, 16), texture)
    # Short of the diagonal, so that neither sheet is edge-on in a corner view.
    return turned(upright, 1, 25)


def turned(faces: Iterable[Face], axis: int, degrees: float, origin: Point = (8, 8, 8)) -> list[Face]:
    """Faces turned clockwise, as seen from the positive end of the axis."""
    if not degrees:
        return list(faces)
    cos, sin = (round(each(math.radians(degrees)), 9) for each in (math.cos, math.sin))
    a, b = (axis + 1) % 3, (axis + 2) % 3
    matrix = np.eye(3, dtype=np.float32)
    centre = np.array(origin, np.float32)
    matrix[[a, a, b, b], [a, b, a, b]] = cos, -sin, sin, cos
    return [face._replace(corners=(face.corners - centre) @ matrix + centre) for face in faces]


def moved(faces: Iterable[Face], by: Point) -> list[Face]:
    return [face._replace(corners=face.corners + np.array(by, np.float32)) for face in faces]


def scaled(faces: Iterable[Face], by: Point, origin: Point = (8, 0, 8)) -> list[Face]:
    centre = np.array(origin, np.float32)
    factors = np.array(by, np.float32)
    return [face._replace(corners=(face.corners - centre) * factors + centre) for face in faces]
