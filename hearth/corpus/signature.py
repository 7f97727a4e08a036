"""A hash of a scene's structure that ignores materials, ornament, size and orientation."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from hearth.components.common.report_facts import STRUCTURE
from hearth.corpus.graph_hash import Edge, graph_hash
from hearth.corpus.user_errors import BadInput
from hearth.geometry import Box
from hearth.kernel import Node, Structure
from hearth.kernel.store.records import ATTACHED, CONNECTS, lineage

#: The kinds of link between a path and what it leads to, where the path made the link.
_MADE = (ATTACHED, CONNECTS)
#: The same kinds, where the other component made it.
_RECEIVED = ("hosts", "connected_by")


def signature(scene: Structure) -> str:
    """Return 16 hex digits for a scene's structure, ignoring materials, ornament, size and orientation.

    For one building they cover its volumes, its rooms and the ways between them. For several, they also cover which
    buildings are nearest to each other and how streets join them.

    A component of kind `building` describes itself in the fact `structure`; without it, it counts by its type alone.
    The order of the lists does not matter.

    - `volumes`: for each, `kind`, `storeys`, `attic`, `cellar`, `roof`, and `of`, the index of its parent or None.
    - `rooms`: for each, `purpose`, the index of its `volume`, and `level`.
    - `ways`: `[room, room, "door" or "stairs"]`, without direction.
    - `entrance`: the index of the room that is entered first.
    """
    nodes = list(scene.nodes.values())
    buildings = [node for node in nodes if node.kind == "building"]
    if len(buildings) == 1:
        return _building_signature(buildings[0])
    paths = [node for node in nodes if node.kind == "path"]
    streets = set(_streets(scene, buildings, paths))
    labels: dict[Hashable, object] = {end: "junction" for end, _, _ in streets}
    labels.update({path.id: "path" for path in paths})
    labels.update({building.id: _building_signature(building) for building in buildings})
    return graph_hash(labels, [*streets, *_nearest_neighbours(scene, buildings)])


def _building_signature(building: Node) -> str:
    structure = building.contract.fact(STRUCTURE)
    if structure is None:
        return graph_hash({building.id: building.type}, ())
    try:
        return graph_hash(dict(_parts(structure)), _joints(structure))
    except (KeyError, TypeError, ValueError) as error:
        why = f"{type(error).__name__}: {error}"
        raise BadInput(f"the fact `structure` of {building.id} is malformed ({why})") from error


def _parts(structure: Mapping[str, Any]) -> Iterator[tuple[Hashable, object]]:
    for n, volume in enumerate(structure["volumes"]):
        floors = int(volume["storeys"]), bool(volume["attic"]), bool(volume["cellar"])
        yield ("volume", n), ("volume", volume["kind"], *floors, volume["roof"])
    for n, room in enumerate(structure["rooms"]):
        yield ("room", n), ("room", room["purpose"], int(room["level"]), bool(n == structure["entrance"]))


def _joints(structure: Mapping[str, Any]) -> Iterator[Edge]:
    for n, volume in enumerate(structure["volumes"]):
        if volume["of"] is not None:
            yield ("volume", n), "of", ("volume", volume["of"])
    for n, room in enumerate(structure["rooms"]):
        yield ("room", n), "in", ("volume", room["volume"])
    for one, other, way in structure["ways"]:
        yield ("room", one), way, ("room", other)
        yield ("room", other), way, ("room", one)


def _nearest_neighbours(scene: Structure, buildings: Sequence[Node]) -> Iterator[Edge]:
    """Yield an edge from each building to its nearest ones, by the gap between their bases seen from above.

    Distances are whole numbers, so that ties stay exact however the scene is turned.
    """
    all_bases = {building.id: _base(scene, building) for building in buildings}
    bases = {building_id: base for building_id, base in all_bases.items() if not base.empty}
    if len(bases) < 2:
        return
    ids = list(bases)
    lows = np.array([(base.x0, base.z0) for base in bases.values()], np.int64)
    highs = np.array([(base.x1, base.z1) for base in bases.values()], np.int64)
    for n, building_id in enumerate(ids):
        gaps = np.maximum(lows - highs[n], lows[n] - highs).clip(0)
        squared = (gaps * gaps).sum(axis=1)
        squared[n] = np.iinfo(np.int64).max
        for nearest in np.flatnonzero(squared == squared.min()).tolist():
            yield building_id, "nearest", ids[nearest]


def _base(scene: Structure, building: Node) -> Box:
    return Box.around(port.anchors.bounds for port in scene.ports(building.id).values() if port.kind == "base")


def _streets(scene: Structure, buildings: Sequence[Node], paths: Sequence[Node]) -> Iterator[Edge]:
    """Yield edges both ways between each path and what it leads to. Which end made the link does not matter."""
    vertices = {node.id for node in (*buildings, *paths)}
    plots = _plots(buildings)
    for path in paths:
        for link in scene.related(path.id):
            if link.kind in _MADE:
                end = next((each for each in lineage(link.id) if each in vertices), plots.get(link.id, link.id))
            elif link.kind in _RECEIVED and link.id in plots:  # a house on the street counts, and a lamp does not
                end = plots[link.id]
            else:
                continue
            if end != path.id:
                yield path.id, "street", end
                yield end, "street", path.id


def _plots(buildings: Sequence[Node]) -> dict[str, str]:
    """Map each building's id to itself, and the id of each component that holds exactly one building to that one."""
    held = Counter(each for building in buildings for each in lineage(building.id))
    holders = {each: building.id for building in buildings for each in lineage(building.id) if held[each] == 1}
    return holders | {building.id: building.id for building in buildings}
