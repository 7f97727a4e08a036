"""The items needed to build a scene by hand, or one component of it."""

import numpy as np

from hearth.blocks import BlockVolume, Entity, block, tables
from hearth.formats import RawSchematic
from hearth.formats.materials import Material, materials_of
from hearth.geometry import Region
from hearth.kernel import Node, Structure
from hearth.kernel.queries.structure import state_of
from hearth.kernel.store.records import within
from hearth.persistence.existing_land import lands_of

#: Kinds of component that are land wherever they stand.
_LAND = ("terrain", "wilds", "grass")


def count_materials(scene: Structure, of: str | None = None, land: bool = False) -> list[Material]:
    """The items needed to build a scene by hand, the most needed first.

    `of` is the id of one component, such as a house, wing, room or wall, which is counted with all that belongs to it.
    Land, with its water and wild plants, is left out unless `land` is true or `of` is itself land. Under the ban
    `early-survival`, grass blocks count as dirt.
    """
    nodes = list(scene.nodes.values()) if of is None else _belonging_to(scene, scene.nodes[of])
    if not (land or (of is not None and _is_land(scene, scene.nodes[of]))):
        nodes = [node for node in nodes if not _is_land(scene, node)]
    cells = Region.of(*(scene.cells(node.id) for node in nodes))
    whole = scene.volume()
    if whole.box.empty:
        return []
    entities = whole.entities
    if not any(node.contract.existing for node in nodes):
        for area in lands_of(scene).values():  # what is there already need not be gathered
            cells = cells.where(area.volume.read(cells.keys) != whole.read(cells.keys))
        there_before = {entity for area in lands_of(scene).values() for entity in area.volume.entities}
        entities = tuple(entity for entity in entities if entity not in there_before)
    if of is not None:
        entities = tuple(entity for entity in entities if _is_within(entity, scene.nodes[of], cells))
    states = np.where(cells.mask(whole.box), whole.states, 0).astype(np.uint16)
    if "early_survival" in scene.without:  # a grass block takes silk touch, and grass spreads over dirt
        states[tables.named("grass_block")[states]] = block("dirt").id
    return materials_of(RawSchematic.of(BlockVolume(whole.box, states, entities=entities), "counted"))


def _belonging_to(scene: Structure, root: Node) -> list[Node]:
    """A component with its descendants, all that it includes, and all that is set into any of those."""
    graph = state_of(scene).graph
    tops = [root.id, *(node.id for node in graph.included(root))]
    return [
        node
        for node in scene.nodes.values()
        if any(within(outer.id, top) for outer in scene.chain(node.id) for top in tops)
    ]


def _is_land(scene: Structure, node: Node) -> bool:
    lineage = list(state_of(scene).graph.lineage(node.id))
    if any(each.contract.existing or each.kind == "wilds" for each in lineage):
        return True
    if node.kind == "water" and node.parent:
        return _is_land(scene, scene.nodes[node.parent])
    return node.kind in _LAND or any(claim.kind == "known" for claim in node.contract.claims)


def _is_within(entity: Entity, node: Node, cells: Region) -> bool:
    """A companion does not say who added an entity, so it counts for any component in whose space it lies."""
    return (node.contract.envelope or cells.bounds.grown(1)).has(entity.cell)
