"""The saved land in a scene: which components hold it, and which blocks they wrote."""

from collections.abc import Collection
from typing import TYPE_CHECKING, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from hearth.blocks import UNKNOWN, BlockVolume, StateIds
from hearth.formats.palette import VOID
from hearth.formats.saved_area import SavedArea
from hearth.geometry import Frame
from hearth.geometry.keys import Mask, offset, unpack
from hearth.kernel import Node, Structure
from hearth.kernel.queries.structure import state_of
from hearth.kernel.store.records import within
from hearth.persistence.stored_scene import StoredScene

if TYPE_CHECKING:
    from hearth.components import SavedLand

SAVED_LAND = "terrain.saved"


class ExistingBlocks(NamedTuple):
    """The blocks of saved land as they were written into a scene, indexed `[x, y, z]` over its box."""

    states: StateIds
    #: For each cell, an index into `kind_names`.
    kinds: NDArray[np.uint8]
    #: The kinds of component that wrote them. The first is empty, for cells without a block.
    kind_names: list[str]

    def of_kinds(self, *kinds: str) -> Mask:
        return np.array([name in kinds for name in self.kind_names], np.bool_)[self.kinds]


def saved_land_nodes(scene: Structure) -> list[Node]:
    """Return the nodes of saved land. Land that a program moved or turned is only a copy, and is left out."""
    return [node for node in state_of(scene).graph.nodes.values() if node.type == SAVED_LAND and node.frame == Frame()]


def lands_of(scene: Structure) -> dict[str, SavedArea]:
    """Return the saved land that a scene stands on, as it was read, by the id of its component."""
    if isinstance(scene, StoredScene):
        return scene.lands
    return {node.id: cast("SavedLand", node.component).area for node in saved_land_nodes(scene)}


def lands_from_operations(scene: Structure) -> dict[str, SavedArea]:
    """Recover the land from a companion of format 1, which holds only the land's write operations.

    Its place in the world, and its blocks that are newer than 1.21.1, cannot be recovered.
    """
    lands = {}
    for node in saved_land_nodes(scene):
        states = existing_blocks(scene, [node.id]).states
        states[states == VOID.id] = 0
        lands[node.id] = SavedArea(BlockVolume(scene.bounds, states, outside=UNKNOWN))
    return lands


def existing_blocks(scene: Structure, lands: Collection[str]) -> ExistingBlocks:
    """Replay the writes of the land components with the given ids, and of their descendants."""
    state = state_of(scene)
    box = scene.bounds
    existing = ExistingBlocks(np.zeros(box.size, np.uint16), np.zeros(box.size, np.uint8), [""])
    for _, operation in sorted(state.ledger.operations.items()):
        if any(within(operation.component, land) for land in lands):
            if (kind := state.graph.nodes[operation.component].kind) not in existing.kind_names:
                existing.kind_names.append(kind)
            inside = box.holds(operation.region.keys)
            cells = unpack(operation.region.keys[inside] - offset(*box.low))
            existing.states[cells] = operation.states[inside]
            existing.kinds[cells] = existing.kind_names.index(kind)
    return existing
