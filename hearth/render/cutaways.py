"""Taking blocks away to show what is inside. Each function returns a copy."""

from dataclasses import replace

import numpy as np

from hearth.blocks import BlockVolume
from hearth.geometry import Region
from hearth.geometry.keys import unpack
from hearth.kernel import Structure
from hearth.render.errors import RenderError

#: Floors that differ by less than this are steps within one storey.
_MIN_STOREY_HEIGHT = 3
#: How many layers of a room are kept: enough for its furniture and doors.
_LAYERS_KEPT = 2


def cut_above(volume: BlockVolume, y: int) -> BlockVolume:
    states = volume.states.copy()
    states[:, max(0, y + 1 - volume.box.y0) :] = 0
    return replace(volume, states=states)


def without(volume: BlockVolume, cells: Region) -> BlockVolume:
    return replace(volume, states=np.where(cells.mask(volume.box), np.uint16(0), volume.states))


def above_storey(scene: Structure, storey: int) -> Region:
    """Return the cells that hide a storey, in every building that has it. A building's lowest storey is 1."""
    floors: dict[str, set[int]] = {}
    for room in (node for node in scene.nodes.values() if node.kind == "room"):
        building = next((node.id for node in scene.chain(room.id) if node.kind == "building"), None)
        if building and room.contract.envelope:
            floors.setdefault(building, set()).add(room.contract.envelope.y0)
    storeys = {building: _storeys(heights) for building, heights in floors.items()}
    most = max(map(len, storeys.values()), default=0)
    if not 1 <= storey <= most:
        raise RenderError(f"no building has a storey {storey}; the most that any has is {most}")
    hiding = []
    for building, heights in storeys.items():
        if storey <= len(heights):
            cells = _with_shared_walls(scene, building)
            hiding.append(cells.where(unpack(cells.keys)[1] >= heights[storey - 1] + _LAYERS_KEPT))
    return Region.of(*hiding)


def _with_shared_walls(scene: Structure, building: str) -> Region:
    """Return a building's cells, with the walls that it shares in a terrace. Those belong to its plot."""
    parts = [building]
    for holder in scene.chain(building)[1:2]:
        parts += [node.id for node in scene.members(holder.id) if holder.kind == "plot" and node.kind == "wall"]
    return Region.of(*(scene.cells(part, descendants=True) for part in parts))


def _storeys(floors: set[int]) -> list[int]:
    """Group floor heights into storeys, and return the highest floor of each."""
    storeys: list[list[int]] = []
    for y in sorted(floors):
        if not storeys or y - storeys[-1][0] >= _MIN_STOREY_HEIGHT:
            storeys.append([])
        storeys[-1].append(y)
    return [each[-1] for each in storeys]
