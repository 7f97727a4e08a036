"""Turning a volume of blocks into the quads that can be seen. It needs only numpy."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hearth.blocks import UNKNOWN, BlockVolume, State, StateIds, block, tables
from hearth.render.block_shapes import built_in_faces
from hearth.render.face_table import FaceTable, face_table
from hearth.render.faces import Face, Floats

#: Gives the faces with which a state is drawn.
Look = Callable[[State], list[Face]]

#: Cells of air added all round, so that reading a neighbour never leaves the array.
_MARGIN = 2
#: The share of its light that a fully enclosed corner loses.
_DARKEST = 0.6


@dataclass(frozen=True)
class Mesh:
    """The visible quads, each of which is a face from `table` placed in a cell. They are ordered by face."""

    table: FaceTable
    #: For each quad: its row in the table, its cell in the volume's coordinates, and the light at its four corners.
    faces: NDArray[np.intp]
    cells: NDArray[np.int32]
    light: Floats

    def __len__(self) -> int:
        return len(self.faces)

    @property
    def corners(self) -> Floats:
        """Indexed `[quad, corner, axis]`, anticlockwise from the front."""
        return self.table.corners[self.faces] + self.cells[:, None].astype(np.float32)

    def only(self, chosen: NDArray[np.bool_]) -> "Mesh":
        return Mesh(self.table, self.faces[chosen], self.cells[chosen], self.light[chosen])


def mesh_of(volume: BlockVolume, look: Look = built_in_faces) -> Mesh:
    layers = _solids_and_water(np.pad(volume.states, _MARGIN))
    used = np.zeros(UNKNOWN, np.bool_)
    for layer in layers:
        used[layer] = True
    states = [State.of(n) for n in np.flatnonzero(used)]
    table = face_table(states, [look(state) for state in states])
    rows = (np.cumsum(used) - 1).astype(np.uint16)
    solids, water = (rows[layer] for layer in layers)
    exposed = [_exposed(table, layer, solids) for layer in (solids, water)]
    faces, flat_cells = (np.concatenate(part) for part in zip(*exposed, strict=True))
    order = np.argsort(faces, kind="stable")
    faces = faces[order]
    flat_cells = flat_cells[order]
    cells = np.stack(np.unravel_index(flat_cells, solids.shape), 1) - _MARGIN + np.array(volume.box.low)
    return Mesh(table, faces, cells.astype(np.int32), _light(table, solids, faces, flat_cells))


def _solids_and_water(states: StateIds) -> tuple[StateIds, StateIds]:
    """Split states into two grids, since water shares cells with other blocks. Fluid under fluid fills its cell."""
    states[states == UNKNOWN] = 0
    open_water = tables.named("water")[states]
    wet = tables.wet()[states]
    lava = tables.named("lava")[states]
    water = np.where(open_water, states, wet * np.uint16(block("water").id))
    water[:, :-1][wet[:, :-1] & wet[:, 1:]] = block("water", level=8).id
    states[:, :-1][lava[:, :-1] & lava[:, 1:]] = block("lava", level=8).id
    states[open_water] = 0
    return states, water


def _strides(grid: StateIds) -> NDArray[np.intp]:
    return np.array([grid.shape[1] * grid.shape[2], grid.shape[2], 1], np.intp)


def _exposed(table: FaceTable, layer: StateIds, solids: StateIds) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Return the faces that no neighbour hides, and the index of each one's cell in the flattened grid."""
    sealed = (~table.covers == 0).all(1)[solids]
    buried = sealed.copy()
    for axis in range(3):
        buried &= np.roll(sealed, 1, axis) & np.roll(sealed, -1, axis)
    flat_cells = np.flatnonzero((table.counts > 0)[layer] & ~buried)
    own = layer.take(flat_cells)
    counts = table.counts[own]
    # Each cell gives the run of faces that its state has.
    faces = np.arange(counts.sum(), dtype=np.intp) + (table.starts[own] - (np.cumsum(counts) - counts)).repeat(counts)
    flat_cells = flat_cells.repeat(counts)
    own = own.repeat(counts)
    sides = table.sides[faces]
    beyond = flat_cells + _strides(layer)[sides // 2] * (sides % 2 * 2 - 1)
    neighbour = layer.take(beyond)
    facing = sides ^ 1
    cover = table.covers[solids.take(beyond), facing]
    same_block = table.block_numbers[own] == table.block_numbers[neighbour]
    cover |= np.where(same_block, table.covers_same[neighbour, facing], np.uint64(0))
    footprints = table.footprints[faces]
    shown = (footprints == 0) | (footprints & ~cover != 0)
    return faces[shown], flat_cells[shown]


def _light(table: FaceTable, solids: StateIds, faces: NDArray[np.intp], flat_cells: NDArray[np.intp]) -> Floats:
    """Ambient occlusion: each corner is darkened by the filled ones among four half-cells in front of it."""
    along, across = (table.corners[:, n] - table.corners[:, 0] for n in (1, 3))
    along, across = (edge / np.linalg.norm(edge, axis=1, keepdims=True) for edge in (along, across))
    filled = table.octants[solids]
    occluded = np.zeros((len(faces), 4), np.float32)
    for a, b in ((-1, -1), (-1, 1), (1, -1), (1, 1)):
        probes = table.corners + (0.49 * table.normals + 0.24 * (a * along + b * across))[:, None]
        halves = np.clip(np.floor(2 * probes), -2 * _MARGIN, 2 * _MARGIN + 1).astype(np.intp)
        steps = (halves // 2 * _strides(solids)).sum(2)
        bits = (halves % 2 * (4, 2, 1)).sum(2).astype(np.uint8)
        occluded += filled.take(flat_cells[:, None] + steps[faces]) >> bits[faces] & 1
    strength = np.where(table.glows, 0, np.where(table.shaded, 1, 0.4)) * _DARKEST / 4
    return (1 - occluded * strength[faces, None]).astype(np.float32)
