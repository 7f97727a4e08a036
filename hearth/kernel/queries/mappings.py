"""A scene's components and blocks as read-only mappings."""

from collections.abc import Iterator, Mapping

import numpy as np

from hearth.blocks import State
from hearth.geometry import Pos, Region
from hearth.kernel.store.graph import UnknownComponent
from hearth.kernel.store.records import Node
from hearth.kernel.store.state import SceneState


class Nodes(Mapping[str, Node]):
    """The current components by id, in the order in which they were asked for."""

    def __init__(self, state: SceneState) -> None:
        self._state = state

    def __getitem__(self, component_id: str) -> Node:
        node = self._state.graph[component_id]
        if self._state.displaced(node):
            raise UnknownComponent("current component", component_id, ())
        return node

    def __contains__(self, component_id: object) -> bool:
        node = self._state.graph.nodes.get(str(component_id))
        return node is not None and not self._state.displaced(node)

    def __iter__(self) -> Iterator[str]:
        ranked = sorted(self._state.graph.nodes.values(), key=lambda node: node.rank)
        return iter([node.id for node in ranked if not self._state.displaced(node)])

    def __len__(self) -> int:
        return sum(not self._state.displaced(node) for node in self._state.graph.nodes.values())


class BlockMapping(Mapping[Pos, State]):
    """Every block other than air, by position."""

    def __init__(self, state: SceneState) -> None:
        self._ledger = state.ledger

    def __getitem__(self, pos: Pos) -> State:
        block = self._ledger.state(pos)
        if not block.id:
            raise KeyError(pos)
        return block

    def __iter__(self) -> Iterator[Pos]:
        return iter(Region(self._ledger.store.filled()))

    def __len__(self) -> int:
        return int(np.count_nonzero(self._ledger.store.state))
