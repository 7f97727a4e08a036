"""What a block belongs to, what that is linked with, and how the block came to be."""

from dataclasses import dataclass
from typing import NamedTuple

from hearth.blocks import BlockEntity, State
from hearth.geometry import Pos
from hearth.geometry.keys import key_of
from hearth.kernel.store.given_up import TOUCH_UP_TYPE
from hearth.kernel.store.records import (
    ATTACHED,
    CONNECTS,
    INCLUDES,
    PART_OF,
    RESTS,
    SHARES,
    Association,
    Node,
    included_ids,
)
from hearth.kernel.store.state import SceneState
from hearth.kernel.writing.altering import ALTERATION, TOUCH_UP

_SEEN_FROM_TARGET = {ATTACHED: "hosts", CONNECTS: "connected_by", RESTS: "bears", SHARES: SHARES}


class Relation(NamedTuple):
    """A typed link as a sentence: `via` `kind` `id`, as in window attached_to wall."""

    kind: str
    id: str
    type: str
    via: str
    port: str = ""


class Write(NamedTuple):
    """One operation's part in a cell: the state that it left, and its verb.

    The verbs are `write`, `adjust`, `share`, `sweep`, `alter` and `touch_up`.
    """

    operation: int
    component: str
    verb: str
    state: State


@dataclass(frozen=True)
class BlockInfo:
    """All that a scene knows of one cell. Air has no instance and no chain, though it may have a history."""

    pos: Pos
    state: State
    #: Whether there is a block here, or an environment declares that there is none.
    known: bool
    data: BlockEntity | None
    #: The id of the component that owns the block.
    instance: str | None
    #: The owner, then outward: the host where a component is set into one, and otherwise the parent.
    chain: tuple[Node, ...]
    co_owners: tuple[str, ...]
    related: tuple[Relation, ...]
    #: The writes to this cell that are still in effect or covered, newest first.
    history: tuple[Write, ...]
    #: If a touch-up or an alteration has replaced or cleared the block that was here: that block's chain.
    was_part_of: tuple[Node, ...] = ()

    @property
    def operation(self) -> Write | None:
        """The write that put the block here."""
        return next((write for write in self.history if write.verb not in ("adjust", "share")), None)


def block_info(state: SceneState, pos: Pos) -> BlockInfo:
    ledger, key = state.ledger, key_of(pos)
    address = ledger.store.address(key)
    owner = state.graph.by_index.get(ledger.store.owner.item(address))
    chain = chain_of(state, owner)
    last_write = ledger.store.operation.item(address)
    was_part_of = chain_of(state, _reworked_owner(state, key, last_write))
    if owner and owner.type == TOUCH_UP_TYPE:
        chain += was_part_of
    related = [each for node in chain for each in _block_relations(state, node)]
    # A window and its wall are part of the same wing, which is said once, of the wall.
    wholes = {each.id: each for each in related if each.kind == PART_OF}
    related = [each for each in related if each.kind != PART_OF or each is wholes[each.id]]
    co_owners = ledger.sharers.get(key, ())
    shared = [Relation(SHARES, other, state.graph.nodes[other].type, chain[0].id) for other in co_owners]
    return BlockInfo(
        pos=pos,
        state=State.of(ledger.store.state.item(address)),
        known=bool(owner) or any(space.has(pos) for space in ledger.known_before((len(state.edits) + 1,))),
        data=ledger.data.get(key),
        instance=owner.id if owner else None,
        chain=chain,
        co_owners=co_owners,
        related=(*shared, *related),
        history=_history(state, pos, last_write),
        was_part_of=was_part_of,
    )


def _reworked_owner(state: SceneState, key: int, number: int) -> Node | None:
    """Whose block a cell held before the touch-ups and alterations on it. `number` is its last operation."""
    while number and (operation := state.ledger.operations[number]).verb in (ALTERATION, TOUCH_UP):
        place = int(operation.region.keys.searchsorted(key))
        owner = state.graph.by_index.get(int(operation.displaced.cells.owner[place]))
        if owner and owner.type != TOUCH_UP_TYPE:
            return owner
        number = int(operation.displaced.cells.operation[place])
    return None


def _block_relations(state: SceneState, node: Node) -> list[Relation]:
    """The relations that are listed for a component's blocks.

    Its guests and what rests on it are left out: the ground has thousands, which say nothing about one block.
    """
    if state.block_relations[0] != state.journal.clock:
        state.block_relations = state.journal.clock, {}
    known = state.block_relations[1]
    if node.id not in known:
        known[node.id] = [each for each in relations(state, node, incoming=(CONNECTS,)) if each.kind != SHARES]
    return known[node.id]


def chain_of(state: SceneState, node: Node | None) -> tuple[Node, ...]:
    chain = []
    while node:
        chain.append(node)
        node = state.graph.nodes.get(node.binding.host if node.binding and node.binding.inset else node.parent)
    return tuple(chain)


def relations(state: SceneState, node: Node, incoming: tuple[str, ...] = tuple(_SEEN_FROM_TARGET)) -> list[Relation]:
    """The links that a component made, then those of some kinds that others made to it."""
    graph, ledger = state.graph, state.ledger
    made = [*graph.outgoing.get(node.id, ()), *(each for op in ledger.made_by(node.id) for each in op.associations)]
    received: list[Association] = [link for link in graph.incoming.get(node.id, ()) if link.kind in incoming]
    if RESTS in incoming or SHARES in incoming:
        received += [each for n in ledger.by_target.get(node.id, ()) for each in ledger.operations[n].associations]
    ends = [(link.kind, link.target, link.port) for link in sorted(set(made))]
    ends += [
        (_SEEN_FROM_TARGET[link.kind], link.source, link.port)
        for link in sorted(set(received))
        if link.target == node.id and link.kind in incoming
    ]
    ends += [(INCLUDES, each, "") for each in included_ids(node) if each in graph.nodes]
    ends += [(PART_OF, each.id, "") for each in graph.including(node)]
    others = ((kind, graph.nodes[other], port) for kind, other, port in ends)
    return [
        Relation(kind, other.id, other.type, node.id, port)
        for kind, other, port in others
        if not state.displaced(other)
    ]


def _history(state: SceneState, pos: Pos, number: int) -> tuple[Write, ...]:
    """The writes to a cell, from the operation of that number down to the first."""
    key = key_of(pos)
    history = []
    while number:
        operation = state.ledger.operations[number]
        place = int(operation.region.keys.searchsorted(key))
        verb = operation.verb
        if verb == "write" and operation.kept is not None and operation.kept[place]:
            verb = "share"
        elif verb == "write" and operation.swept and operation.swept.has(pos):
            verb = "sweep"
        history.append(Write(number, operation.component, verb, State.of(operation.states[place])))
        number = int(operation.displaced.cells.operation[place])
    return tuple(history)
