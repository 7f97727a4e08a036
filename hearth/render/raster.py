"""A depth buffer for parallel projections in which every cell starts on a whole pixel.

In such a projection a face covers the same pattern of pixels in every cell. So each distinct face is rasterised once,
into a "stamp", which is then copied to wherever the face occurs.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hearth.render.errors import RenderError
from hearth.render.faces import Floats, Pixels
from hearth.render.mesh import Mesh

# A pixel holds its nearness, quad and sample in one integer, so that a maximum keeps all three.
_SAMPLE_BITS = 17
_QUAD_BITS = 24
_DEPTH_BITS = 22
_DEPTH_SHIFT = _SAMPLE_BITS + _QUAD_BITS
#: How many samples are drawn at once.
_BATCH = 1 << 18
#: Off the pixel's centre, so that no sample lies on an edge between two faces.
_SAMPLE_POINT = np.array([0.5137, 0.4729])
MAX_PIXELS = 1 << 26


@dataclass(frozen=True)
class Screen:
    """A projection.

    `steps` are the pixels, right and down, of one block along each axis. `eye` points at the viewer.
    """

    steps: NDArray[np.int64]
    eye: NDArray[np.float64]
    #: The pixel of the origin, the size in pixels, and the range of nearness.
    origin: NDArray[np.int64]
    width: int
    height: int
    far: float
    near: float

    @property
    def depth_steps(self) -> float:
        return float((1 << _DEPTH_BITS) / (self.near - self.far))


class Fragments(NamedTuple):
    """For each covered pixel: its index in the flattened screen, and the nearest quad and sample there."""

    pixels: NDArray[np.intp]
    quads: NDArray[np.intp]
    samples: NDArray[np.intp]
    nearness: Floats


def screen_for(mesh: Mesh, steps: NDArray[np.int64]) -> Screen:
    """The smallest screen that holds a mesh."""
    if len(mesh) >> _QUAD_BITS:
        raise RenderError(f"{len(mesh):,} faces are too many for a picture; the limit is {1 << _QUAD_BITS:,}")
    eye = np.cross(steps[:, 0], steps[:, 1]).astype(np.float64)
    eye *= np.sign(eye[1]) / np.linalg.norm(eye)
    cells = mesh.cells @ steps
    corners = mesh.table.corners.reshape(-1, 3) @ steps
    low = np.floor(cells.min(0) + corners.min(0)).astype(np.int64) - 1
    width, height = (np.ceil(cells.max(0) + corners.max(0)).astype(np.int64) + 2 - low).tolist()
    if width * height > MAX_PIXELS:
        raise RenderError("the blocks lie too far apart for one picture")
    nearness = (mesh.cells * eye).sum(1)
    reach = 2 * abs(mesh.table.corners).max() + 1
    return Screen(
        steps=steps,
        eye=eye,
        origin=-low,
        width=width,
        height=height,
        far=nearness.min() - reach,
        near=nearness.max() + reach,
    )


class Stamps:
    """The rasterised pixels (samples) of every face that is turned towards a screen, in one array."""

    def __init__(self, mesh: Mesh, screen: Screen) -> None:
        self.mesh = mesh
        self.screen = screen
        table = mesh.table
        visible = np.flatnonzero((table.normals * screen.eye).sum(1) > 1e-3)
        self._counts = np.zeros(len(table.corners), np.intp)
        scans = [(np.zeros(0, np.int64), np.zeros((0, 2), np.float32), np.zeros((0, 4), np.uint8))]
        for face in np.intersect1d(visible, mesh.faces).tolist():
            scans.append(self._scan(face))
            self._counts[face] = len(scans[-1][0])
        self._starts = np.cumsum(self._counts) - self._counts
        self._offsets = np.concatenate([scan[0] for scan in scans])
        #: How far each sample is along the two edges of its face, its colour, and its position in the cell.
        self.shares: Floats = np.concatenate([scan[1] for scan in scans])
        self.colours: Pixels = np.concatenate([scan[2] for scan in scans])
        self.points = _between(table.corners.repeat(self._counts, 0), self.shares)

    def _scan(self, face: int) -> tuple[NDArray[np.int64], Floats, Pixels]:
        table = self.mesh.table
        corners = table.corners[face] @ self.screen.steps
        low = np.floor(corners.min(0)).astype(np.int64)
        high = np.ceil(corners.max(0)).astype(np.int64)
        pixels = np.indices(high - low).reshape(2, -1).T + low
        (ax, ay), (bx, by) = corners[[1, 3]] - corners[0]
        x, y = (pixels + _SAMPLE_POINT - corners[0]).T
        shares = np.stack([x * by - y * bx, y * ax - x * ay], 1) / (ax * by - ay * bx)
        inside = ((shares >= 0) & (shares < 1)).all(1)
        pixels = pixels[inside]
        within = shares[inside].astype(np.float32)
        texture = table.textures[table.texture_ids[face]].pixels
        texels = np.clip(_between(table.uvs[face, None], within) * len(texture), 0, len(texture) - 1).astype(np.intp)
        colours = texture[texels[:, 1], texels[:, 0]]
        solid = np.flatnonzero(colours[:, 3])[: 1 << _SAMPLE_BITS]
        return pixels[solid, 1] * self.screen.width + pixels[solid, 0], within[solid], colours[solid]

    def nearest(self, chosen: NDArray[np.bool_]) -> Fragments:
        """Draw the `chosen` quads, and return the nearest one at each pixel."""
        mesh = self.mesh
        screen = self.screen
        quads = np.flatnonzero(chosen & (self._counts[mesh.faces] > 0))
        x, y = (mesh.cells[quads] @ screen.steps + screen.origin).T
        origins = y * screen.width + x
        depths = ((mesh.cells[quads] * screen.eye).sum(1) - screen.far) * screen.depth_steps
        keys = (depths.astype(np.int64) << _DEPTH_SHIFT) + (quads.astype(np.int64) << _SAMPLE_BITS)
        reliefs = ((self.points * screen.eye).sum(1) * screen.depth_steps).astype(np.int64) << _DEPTH_SHIFT
        buffer = np.zeros(screen.width * screen.height, np.int64)
        faces, firsts, counts = np.unique(mesh.faces[quads], return_index=True, return_counts=True)
        for face, first, end in zip(faces.tolist(), firsts.tolist(), (firsts + counts).tolist(), strict=True):
            size = int(self._counts[face])
            samples = slice(self._starts[face], self._starts[face] + size)
            offsets = self._offsets[samples]
            relief = reliefs[samples] + np.arange(size)
            for start in range(first, end, _BATCH // size):
                some = slice(start, min(end, start + _BATCH // size))
                np.maximum.at(buffer, (origins[some, None] + offsets).ravel(), (keys[some, None] + relief).ravel())
        pixels = np.flatnonzero(buffer)
        packed = buffer[pixels]
        seen = (packed >> _SAMPLE_BITS & (1 << _QUAD_BITS) - 1).astype(np.intp)
        numbers = self._starts[mesh.faces][seen] + (packed & (1 << _SAMPLE_BITS) - 1).astype(np.intp)
        nearness = (packed >> _DEPTH_SHIFT).astype(np.float32) / np.float32(screen.depth_steps)
        return Fragments(pixels, seen, numbers, nearness)


def _between(corners: Floats, shares: Floats) -> Floats:
    first = corners[:, 0]
    return first + shares[:, :1] * (corners[:, 1] - first) + shares[:, 1:] * (corners[:, 3] - first)
