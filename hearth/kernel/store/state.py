"""All the records of one scene. Components never see them, and every change goes through the journal."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from hearth.blocks.swaps import Bans
from hearth.geometry import Box, Frame, Pos
from hearth.geometry.box import NOWHERE
from hearth.geometry.keys import key_of
from hearth.kernel.protocol.contract import Claim
from hearth.kernel.protocol.limits import Budget, Limits
from hearth.kernel.protocol.link_rules import STRUCTURAL_RULES
from hearth.kernel.protocol.rules import Rule
from hearth.kernel.protocol.seeds import SeedScope, checked_seed
from hearth.kernel.store.edit_queue import EditQueue
from hearth.kernel.store.graph import Graph
from hearth.kernel.store.journal import Journal
from hearth.kernel.store.ledger import Ledger
from hearth.kernel.store.records import ROOT, Edit, Node, Rank, within
from hearth.kernel.store.requests import Override, Request
from hearth.kernel.store.watches import Watches

if TYPE_CHECKING:
    from hearth.kernel.queries.structure import Structure

#: How many cells of an operation are tested first, as a quick proof that its writer still owns some.
_SAMPLE = 8


class SceneState:
    #: The read-only queries that rules are given.
    structure: Structure

    def __init__(self, seed: int, limits: Limits, rules: Iterable[Rule], bans: Bans | None = None) -> None:
        self.seed, self.limits = checked_seed(seed), limits
        self.rules: dict[str, Rule] = {}
        for rule in (*STRUCTURAL_RULES, *rules):
            if not isinstance(rule, Rule):
                raise TypeError(f'rules= takes functions that are decorated with @rule("an.id"), not {rule!r}')
            self.rules[rule.id] = rule
        #: What is applied to every write. A reloaded scene has none, but keeps the two records below.
        self.bans = bans
        self.without = bans.entries if bans else ()
        #: For each banned block and a substitute that was written for it, whether that does its job.
        self.swaps: dict[tuple[str, str], bool] = {}
        self.journal = Journal()
        self.graph = Graph(self.journal)
        self.ledger = Ledger(self.journal)
        self.watches = Watches(self.journal, self.rules)
        self.requests: dict[str, Request] = {}
        self.overrides: dict[str, Override] = {}
        self.edits: list[Edit] = []
        #: A box around all that was ever written and kept.
        self.extent: Box = NOWHERE
        #: A time on the journal's clock, and the relations of each component that block queries have found since.
        self.block_relations: tuple[int, dict[str, list[Any]]] = 0, {}

        # The rest lasts for one request.
        self.budget = Budget(limits)
        #: The component that is being generated, which alone may place and write; None while nobody may.
        self.current: str | None = ROOT
        #: Counts the placements that succeeded, or were given up, with choices left.
        self.unexplored = 0
        #: Set only while an edit spreads.
        self.edit_queue: EditQueue | None = None
        #: Where regenerated components stood before.
        self.pins: dict[str, Frame] = {}
        #: While a part of a component is being edited: the components that are generated again, as they were.
        self.former: dict[str, Node] = {}
        #: While an edit avoids its neighbours: the edited component, and the later reserves that bind it.
        self.avoiding: tuple[str, list[tuple[str, Claim]]] | None = None

    def avoided_claims(self, box: Box, component_id: str) -> list[tuple[str, Claim]]:
        """The later reserves near a box that a component must keep out of while it is being edited."""
        if self.avoiding is None or not within(component_id, self.avoiding[0]):
            return []
        return [(claimant, claim) for claimant, claim in self.avoiding[1] if claim.space.bounds.overlaps(box)]

    def scope(self, component_id: str) -> SeedScope:
        if component_id == ROOT:
            return SeedScope.root(self.seed)
        return SeedScope(bytes.fromhex(self.graph.nodes[component_id].scope))

    def owner_at(self, pos: Pos) -> Node | None:
        store = self.ledger.store
        return self.graph.by_index.get(store.owner.item(store.address(key_of(pos))))

    def displaced_before(self, node: Node, rank: Rank) -> bool:
        """Whether a component was displaced already at some turn, and not only by what came later."""
        if not self.displaced(node):
            return False
        ledger = self.ledger
        return ledger.highest_rank < rank or not any(
            each.index in ledger.cells_before(operation.region.keys, rank).owner
            for each in self.graph.subtree(node)
            for operation in ledger.made_by(each.id)
        )

    def displaced(self, node: Node) -> bool:
        """Whether others have replaced all of a component. It is then no part of the scene until they go."""
        ledger = self.ledger
        written = []
        for number in ledger.by_component.get(node.id, ()):
            if (operation := ledger.operations[number]).region:
                if number not in ledger.covered_by or operation.owners is not None:
                    return False
                written.append(operation)
        children = self.graph.children.get(node.id, ())
        if not (written or children):
            return False
        if any(node.index in ledger.owners(operation.region.keys[:_SAMPLE]).tolist() for operation in written):
            return False
        return (
            all(self.displaced(self.graph.nodes[child]) for child in children)
            and (bool(children) or any(operation.states.any() for operation in written))
            and node.id not in self.graph.incoming
            and not ledger.held_by(node)
        )
