"""Lets a component write blocks and place children. Every write is recorded under its id."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial

import numpy as np

from hearth.blocks import BlockEntity, Entity, State, StateIds, block
from hearth.geometry import Box, Pos, Region, Space
from hearth.geometry.keys import KEY_MARGIN, key_of
from hearth.kernel.context.composer import Composer
from hearth.kernel.context.site import Site
from hearth.kernel.protocol.outcomes import Incompatible
from hearth.kernel.store import lookups
from hearth.kernel.store.operations import Effect
from hearth.kernel.store.records import Node, Rank, lineage, within
from hearth.kernel.store.requests import Request, checked_name, with_preview
from hearth.kernel.writing import checking
from hearth.kernel.writing.altering import check_altered
from hearth.kernel.writing.commit import commit
from hearth.kernel.writing.existing_land import existing_operations
from hearth.kernel.writing.writes import Writes

Where = Pos | Space | Iterable[Pos]


class Build(Composer):
    """What `realise` is given. Writes are gathered, and committed together before the next child and at the end."""

    def __init__(self, site: Site, node: Node, place: Callable[[Request], None]) -> None:
        #: The component's id, under which children can attach to its own ports.
        self.id = node.id
        self.site = site
        self._state = site._state
        self._id = node.id
        self._frame = node.frame
        self._node = node
        self._place = place
        self._writes = Writes()
        self._far_out = max(map(abs, node.frame.origin)) > KEY_MARGIN
        self._steps = 0
        self._started = False

    def put(self, where: Where, what: str | State | StateIds, data: BlockEntity | None = None) -> None:
        """Write a block in some cells, or one state id for each cell. Writing air digs."""
        self._writes.add(
            self._cells(where), what if isinstance(what, np.ndarray) else block(what), data, optional=False
        )

    def adorn(self, where: Where, what: str | State | StateIds) -> None:
        """Like `put`, but skip a cell that is taken, claimed, outside the envelope or unable to hold the block."""
        self._writes.add(self._cells(where), what if isinstance(what, np.ndarray) else block(what), None, optional=True)

    def adjust(self, where: Where, **properties: str | int | bool) -> None:
        """Set properties of blocks that stay with their owners: one's own, a descendant's, or under a permit."""
        if not properties:
            raise ValueError("adjust() needs a property to set, as in adjust(pos, open=True)")
        self._flush()
        region = self._frame.region(self._cells(where))
        effect = Effect(region, np.zeros(len(region), np.uint16), changes=properties)
        commit(self._state, self._node, effect, self._next_rank())

    def alter(self, cells: Region, states: StateIds, new_owners: Mapping[str, Region]) -> None:
        """Rework finished parts: write one state id for each cell, and give the blocks to `new_owners`, by their ids.

        The nearest component that grants `ALTER` must be the same for the writer and the old and new owners. All their
        promises must still hold afterwards, but for those that are withdrawn.
        """
        self._flush()
        writes = Writes()
        writes.add(self._cells(cells), states, None, optional=False)
        placed = {owner: self._frame.region(region) for owner, region in new_owners.items() if region}
        effect = replace(writes.effect(self._frame, first=False), new_owners=placed)
        if effect.region:
            with self._state.journal.transaction():
                commit(self._state, self._node, effect, self._next_rank())
                check_altered(self._state, self._node, effect.region)

    def spawn(self, entity: Entity) -> None:
        """Add an entity, such as an animal or a villager."""
        self._check_turn()
        if not isinstance(entity, Entity):
            raise TypeError(f"spawn() takes an Entity, as in Entity('cow', (0.5, 0, 0.5)), not {entity!r}")
        self._writes.entities.append(entity)

    def expose(self, name: str, reference: str) -> None:
        """Offer a descendant's port as this component's own."""
        self._check_turn()
        node = self._node
        if name in node.exposed or node.contract.port(checked_name(name)):
            raise ValueError(f"{node.id} already has a port named {name!r}")
        owner = reference.partition(":")[0]
        edited = any(each in self._state.overrides for each in lineage(owner) if each.startswith(f"{node.id}/"))
        if edited and not self._state.graph.port(reference):
            return  # an edit has taken the port away
        if not within(owner, node.id) or reference not in self._state.graph.offered(reference):
            raise ValueError(f"{node.id} can expose only a port of a descendant, as 'id:port', not {reference!r}")
        self._state.journal.put(node.exposed, name, reference)

    def has(self, path: str, overview: bool = False) -> bool:
        """Whether a child, or a descendant such as `row/shop`, exists: an optional one may have been left out.

        If an edit changes the answer, this component is generated again; with `overview`, it is only checked again.
        """
        descendant = f"{self._id}/{path}"
        now = (*self._node.rank, self._steps + 1)
        view = self.site.overview if overview else self.site
        return view._asked(f"component {descendant}", partial(lookups.exists, self._state, descendant, now))

    def validate_on_existing_land(self) -> None:
        """On land from a file, refuse now what validation would later find in this component or in that land.

        It costs a validation of the whole scene, so it suits only a component that can then try another plan.
        """
        self._flush()
        state = self._state
        land = {operation.component for operation in existing_operations(state)}
        if not land:
            return
        faults = state.structure.validate().faults
        if own := [each for each in faults if each.component in land or within(each.component, self._id)]:
            raise Incompatible(own)

    def _cells(self, where: Where) -> Region:
        self._check_turn()
        if isinstance(where, str | State):
            raise TypeError(f"the cells come first and then the block, as in put((0, 0, 0), {str(where)!r})")
        if isinstance(where, Box):
            self._state.limits.fit(where, self._id)
        cells = Region.of(where)
        if self._far_out and cells:
            for corner in (cells.bounds.low, cells.bounds.high):
                key_of(self._frame.pos(corner))  # raises, where the keys would wrap round
        return cells

    def _check_turn(self) -> None:
        super()._check_turn()
        if self._state.graph.nodes.get(self._id) is not self._node:
            raise RuntimeError(f"this `build` belongs to an earlier attempt at {self._id}")

    def _next_rank(self) -> Rank:
        self._steps += 1
        return (*self._node.rank, self._steps)

    def _submit(self, request: Request) -> None:
        self._place(with_preview(request, self.site._previews))

    def _flush(self) -> None:
        self._check_turn()
        first = not self._started
        if first or self._writes:
            # The writes are kept until they commit, so catching a child's refusal cannot hide one's own.
            with self._state.journal.transaction():
                if self._writes or self._node.contract.claims:
                    effect = self._writes.effect(self._frame, first)
                    if self._node.contract.existing:
                        effect = replace(effect, existing=True)
                    commit(self._state, self._node, effect, self._next_rank())
                if first and self._node.contract.invariants:
                    checking.start_invariants(self._state, self._node)
            self._started = True
            self._writes = Writes()

    def _discard(self) -> None:
        self._writes = Writes()
