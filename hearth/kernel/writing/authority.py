"""Deciding whether a component may write some cells: by envelopes, by the consent of owners and by claims."""

from functools import cache

import numpy as np

from hearth.blocks import BlockError, State, StateIds, block, partners, tables, transformed, waterlogged
from hearth.blocks.neighbours.likeness import alike
from hearth.geometry import Region
from hearth.geometry.keys import Keys, Mask, pos_of
from hearth.kernel.protocol.contract import ADJUST, SHARE
from hearth.kernel.protocol.faults import Fault
from hearth.kernel.protocol.outcomes import Incompatible
from hearth.kernel.protocol.refusal_wording import block_not_granted
from hearth.kernel.store.ledger import numbers_in
from hearth.kernel.store.operations import Effect, Operation
from hearth.kernel.store.records import RESTS, SHARES, Association, Node, Rank, within
from hearth.kernel.store.state import SceneState
from hearth.kernel.writing.build_limit import past_the_limits
from hearth.kernel.writing.claims import claim_fault, claims_against
from hearth.kernel.writing.consent import Consent


@cache
def _water() -> int:
    return block("water").id


def without_blocked(state: SceneState, node: Node, effect: Effect, rank: Rank) -> Effect:
    """The effect less its optional cells that are taken, claimed or outside the envelope."""
    if effect.optional is None:
        return effect
    keys = effect.region.keys
    blocked = (state.ledger.read(keys) != 0) | past_the_limits(state, effect)
    if node.allowance.envelope and not node.allowance.envelope.encloses(effect.region.bounds):
        blocked |= ~node.allowance.envelope.holds(keys)
    for _, _, barred in claims_against(state, node.allowance, effect.region, rank):
        blocked[barred] = True
    dropped = blocked & effect.optional
    return effect.without(dropped) if np.count_nonzero(dropped) else effect


def check_envelope(state: SceneState, node: Node, effect: Effect) -> None:
    """Refuse blocks and entities outside the envelope of the writer or of an ancestor, naming the outermost."""
    allowed = node.allowance.envelope
    if allowed is None:
        return
    cells = [entity.cell for entity in effect.entities]
    if not allowed.encloses(effect.region.bounds):
        cells.append((effect.region - allowed)[0])
    for cell in cells:
        if not allowed.has(cell):
            envelopes = ((each.id, each.contract.envelope) for each in reversed(state.graph.lineage(node.id)))
            holder, envelope = next((holder, box) for holder, box in envelopes if box and not box.has(cell))
            why = f"writes outside the envelope of {holder}, which is {'empty' if envelope.empty else envelope}"
            raise Incompatible([Fault("authority.envelope", node.id, cell, why)])


class Verdict:
    """One effect, judged against the cells as they are. It raises `Incompatible` for what may not be written.

    `swept` holds cells beyond the effect that must go with it. If the judgement finds more, they are in `collateral`
    and the effect has to be judged again with them.
    """

    def __init__(self, state: SceneState, node: Node, effect: Effect, swept: Region, rank: Rank) -> None:
        self._state = state
        self._node = node
        self._effect = effect
        self._swept = swept
        self._rank = rank
        self._region = effect.region | swept if swept else effect.region
        self._before = state.ledger.cells(self._region.keys)
        self._states = self._wanted()
        self._kept: Mask | None = None
        self._sharers: dict[int, tuple[str, ...]] = {}
        self._partners: dict[str, None] = {}
        #: The components that lose all their blocks because of a `whole` grant.
        self._wholes: list[Node] = []
        self._consent: Consent | None = None
        self.collateral = Region()
        if np.count_nonzero(self._before.owner):
            self._seek_consent()
        if not self.collateral:
            self._respect_claims()

    def operation(self) -> Operation:
        """The record of the write, ready for the ledger to lay."""
        node, effect = self._node, self._effect
        region = self._region
        states = self._states
        kept = self._kept
        beneath = self._before.operation
        if np.count_nonzero(states) < len(states):  # air on air is no change, and must not tie this to others
            changes = (states != 0) | (self._before.state != 0)
            region = region.where(changes)
            states = states[changes]
            beneath = beneath[changes]
            kept = None if kept is None else kept[changes]
        claims = tuple(node.contract.claims) if effect.first else ()
        below = numbers_in(beneath)
        associations = [Association(SHARES, node.id, partner) for partner in self._partners]
        ledger, graph = self._state.ledger, self._state.graph
        for claim in claims:
            if claim.kind == "support":
                bearing = Region.of(claim.space)
                if bearing.bounds.overlaps(region.bounds):
                    bearing -= region
                cells = ledger.cells(bearing.keys)
                below += numbers_in(cells.operation)
                associations += [Association(RESTS, node.id, graph.by_index[n].id) for n in numbers_in(cells.owner)]
        verb = "write" if region or effect.entities else "claim"
        return Operation(
            id=ledger.last_id + 1,
            component=node.id,
            rank=self._rank,
            verb="adjust" if effect.changes else verb,
            region=region,
            states=states,
            kept=kept,
            swept=self._swept,
            sharers=self._sharers,
            data=effect.data,
            entities=effect.entities,
            claims=claims,
            charges=self._consent.charges if self._consent else (),
            associations=tuple(dict.fromkeys(associations)),
            beneath=tuple(dict.fromkeys(below)),
        )

    def _wanted(self) -> StateIds:
        """The states that the cells are to have, the swept ones included."""
        if self._effect.changes:
            return self._adjusted()
        if not self._swept:
            return self._effect.states
        # What is swept out of the water leaves water.
        states = (tables.wet()[self._before.state] * _water()).astype(np.uint16)
        states[self._region.keys.searchsorted(self._effect.region.keys)] = self._effect.states
        return states

    def _adjusted(self) -> StateIds:
        frame = self._node.frame
        changed = []
        for pos, state_id in zip(self._region, transformed(self._before.state, frame.inverse()).tolist(), strict=True):
            try:
                changed.append(State.of(state_id).but(**(self._effect.changes or {})).id)
            except BlockError as error:
                raise Incompatible([Fault("authority.adjust", self._node.id, pos, str(error))]) from error
        return transformed(np.array(changed, np.uint16), frame)

    def _seek_consent(self) -> None:
        """Get the consent of every owner whose blocks are written over, and find what must go with those blocks."""
        state, before = self._state, self._before
        keys = self._region.keys
        self._consent = consent = Consent(state, self._node)
        asked = ~self._swept.holds(keys)
        self._kept = np.full(len(keys), bool(self._effect.changes))
        for number in numbers_in(before.owner):
            if number != self._node.index:
                self._ask(consent, state.graph.by_index[number], ((before.owner == number) & asked).nonzero()[0])
        if state.ledger.sharers:
            self._ask_co_owners(consent)
        self._waterlog()

        touched = (before.state != self._states) & (asked if self._effect.changes else ~self._kept)
        lost = [Region(partners(keys[touched], before.state[touched]))]
        lost += [state.ledger.held_by(node) for whole in self._wholes for node in state.graph.subtree(whole)]
        if any(lost):
            collateral = Region.of(*lost) - self._region
            self.collateral = collateral.where(state.ledger.owners(collateral.keys) != 0)

    def _ask(self, consent: Consent, owner: Node, places: Keys) -> None:
        """Get the owner's consent for some cells of the region, given by their places in it."""
        assert self._kept is not None
        keys = self._region.keys
        if self._effect.changes:
            self._refuse_any(owner, places[~consent.take(owner, keys[places], ADJUST).cells], "adjust")
            return
        kinds = tables.block_ids()
        same = places[kinds[self._states[places]] == kinds[self._before.state[places]]]
        if len(same):
            same = same[list(map(alike, self._states[same].tolist(), self._before.state[same].tolist()))]
            shared = same[consent.take(owner, keys[same], SHARE).cells]
            self._kept[shared] = True
            self._share(keys[shared], owner.id, self._node.id)
            places = places[~self._kept[places]]
        taken = consent.take(owner, keys[places])
        self._wholes += taken.wholes
        self._refuse_any(owner, places[~taken.cells], "replace")

    def _ask_co_owners(self, consent: Consent) -> None:
        assert self._kept is not None
        keys = self._region.keys
        changed = self._states != self._before.state
        for place in np.flatnonzero((self._before.owner != 0) & (changed | ~self._kept)).tolist():
            for co_owner in self._state.ledger.sharers.get(int(keys[place]), ()):
                if co_owner != self._node.id:
                    owner = self._state.graph.nodes[co_owner]
                    key = keys[place : place + 1]
                    purpose = ADJUST if self._effect.changes else None
                    if not consent.take(owner, key, purpose, charged=False).cells[0]:
                        self._refuse_any(owner, np.array([place]), purpose or "replace")

    def _waterlog(self) -> None:
        """A block that can hold water keeps the water that it stands in, and the water keeps its owner."""
        flooded = (self._before.state == _water()) & tables.waterloggable().take(self._states)
        if np.count_nonzero(flooded):
            self._states = np.where(flooded, waterlogged(self._states), self._states)
            for number in numbers_in(self._before.owner[flooded]):
                if (owner := self._state.graph.by_index[number]) is not self._node:
                    self._share(self._region.keys[flooded & (self._before.owner == number)], owner.id, owner.id)

    def _share(self, keys: Keys, partner: str, co_owner: str) -> None:
        for key in keys.tolist():
            self._sharers[key] = tuple(dict.fromkeys((*self._state.ledger.sharers.get(key, ()), co_owner)))
            self._partners[partner] = None

    def _refuse_any(self, owner: Node, refused: Keys, verb: str) -> None:
        """Refuse the write if an owner has not consented for some places."""
        if len(refused):
            name = State.of(self._before.state[refused[0]]).name
            why = block_not_granted(owner.id, name, verb)
            at = pos_of(self._region.keys[refused[0]])
            raise Incompatible([Fault(f"authority.{verb}", self._node.id, at, why, owner.id)])

    def _respect_claims(self) -> None:
        for claimant, claim, barred in claims_against(self._state, self._node.allowance, self._region, self._rank):
            if any(within(claimant, whole.id) for whole in self._wholes):
                continue
            if claim.kind == "clear":
                barred = barred[self._states[barred] != 0]
            else:
                replaced = self._before.owner[barred] != 0
                if self._kept is not None:
                    replaced &= ~self._kept[barred]
                barred = barred[(self._states[barred] != self._before.state[barred]) | replaced]
            if len(barred):
                raise Incompatible([claim_fault(self._node.id, claimant, claim, self._region.keys[barred[0]])])
