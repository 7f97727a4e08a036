"""Whether a writer may take, share or alter the blocks of another component."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from hearth.geometry.keys import Keys, Mask, pos_of
from hearth.kernel.protocol.contract import ADJUST, SHARE, Grant
from hearth.kernel.protocol.faults import Fault
from hearth.kernel.protocol.outcomes import Incompatible
from hearth.kernel.store.operations import Charge
from hearth.kernel.store.records import Node, within
from hearth.kernel.store.state import SceneState


def grants_of(state: SceneState, owner: Node) -> Iterator[tuple[Node, Grant]]:
    """The grants that cover a component's blocks, each with its granter: its own and its ancestors'."""
    return ((granter, grant) for granter in state.graph.lineage(owner.id) for grant in granter.contract.grants)


class Taken(NamedTuple):
    """The cells for which there is consent, and the components that lose all their blocks as a result."""

    cells: Mask
    wholes: list[Node]


class Consent:
    """One writer's permits, and what one operation has used of them so far."""

    def __init__(self, state: SceneState, writer: Node) -> None:
        self._state, self._writer = state, writer
        self._holders = [node for node in state.graph.lineage(writer.id) if node.contract.permits]
        self._purposes = {permit.purpose for holder in self._holders for permit in holder.contract.permits}
        self._used: dict[tuple[str, int], int] = {}

    @property
    def charges(self) -> tuple[Charge, ...]:
        return tuple(Charge(holder, permit, blocks) for (holder, permit), blocks in self._used.items())

    def may_clear(self, owner: Node, keys: Keys) -> Taken:
        """Which blocks the writer could replace if its permits reached that far."""
        cells = np.zeros(len(keys), np.bool_)
        wholes = []
        for granter, grant in grants_of(self._state, owner):
            if grant.purpose in self._purposes - {SHARE, ADJUST}:
                granted = ~cells if grant.space is None else grant.space.holds(keys) & ~cells
                cells |= granted
                if grant.whole and granted.any():
                    wholes.append(granter)
        return Taken(cells, wholes)

    def take(self, owner: Node, keys: Keys, purpose: str | None = None, charged: bool = True) -> Taken:
        """Which of an owner's blocks the writer may share or adjust, if that is the purpose, or else replace."""
        cells = np.zeros(len(keys), np.bool_)
        wholes = []
        if purpose == ADJUST and within(owner.id, self._writer.id):
            return Taken(~cells, [])
        if purpose != SHARE:
            for binding in self._writer.allowance.bindings:
                if binding.inset and within(owner.id, binding.host) and not within(owner.id, self._writer.id):
                    cells |= binding.slot.holds(keys)
        for granter, grant in grants_of(self._state, owner):
            meant = grant.purpose == purpose if purpose else grant.purpose not in (SHARE, ADJUST)
            if meant and grant.purpose in self._purposes:
                granted = ~cells if grant.space is None else grant.space.holds(keys) & ~cells
                granted = self._permitted(grant.purpose, keys, granted, charged)
                cells |= granted
                if grant.whole and not purpose and granted.any():
                    wholes.append(granter)
        return Taken(cells, wholes)

    def _permitted(self, purpose: str, keys: Keys, wanted: Mask, charged: bool) -> Mask:
        """The wanted cells that the permits cover. Every ancestor with such a permit must, so a child only narrows."""
        shares = []
        for holder in self._holders:
            permits = [(n, permit) for n, permit in enumerate(holder.contract.permits) if permit.purpose == purpose]
            left = wanted
            for number, permit in permits:
                share = left if permit.space is None else left & permit.space.holds(keys)
                shares.append((holder, number, share))
                left = left & ~share
            if permits:
                wanted = wanted & ~left
        if charged:
            for holder, number, share in shares:
                self._charge(holder, number, keys[share & wanted])
        return wanted

    def _charge(self, holder: Node, number: int, keys: Keys) -> None:
        if not len(keys):
            return
        account = (holder.id, number)
        permit = holder.contract.permits[number]
        self._used[account] = self._used.get(account, 0) + len(keys)
        total = self._used[account] + self._state.ledger.spent.get(account, 0)
        if permit.limit is not None and total > permit.limit:
            why = f"would replace {total} blocks to {permit.purpose}, and {holder.id} may replace {permit.limit}"
            raise Incompatible([Fault("authority.limit", self._writer.id, pos_of(keys[-1]), why, holder.id)])
