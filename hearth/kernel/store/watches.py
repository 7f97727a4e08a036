"""Which requirements are in force where, and which a write may have broken."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from hearth.geometry import Box, Region
from hearth.geometry.index import BoxIndex
from hearth.geometry.keys import Keys, key_of
from hearth.kernel.protocol.contract import Requirement
from hearth.kernel.protocol.rules import Rule
from hearth.kernel.store.journal import Journal, Links
from hearth.kernel.store.records import ROOT, Node


@dataclass(eq=False)
class Watch:
    """One requirement of one component. Without a rule it can never be verified."""

    node: Node
    requirement: Requirement
    rule: Rule | None
    invariant: bool
    #: The component whose finishing makes it due; None for the scene.
    scope: Node | None

    @cached_property
    def bounds(self) -> Box:
        return self.requirement.space.bounds.grown(self.rule.reach if self.rule else 0)

    def touched_by(self, written: Region) -> bool:
        """Whether a write whose bounds overlap `bounds` is really within the rule's reach."""
        space = self.requirement.space
        reach = self.rule.reach if self.rule else 0
        if isinstance(space, Box):
            return True
        near = (written & self.bounds).keys
        return bool(np.count_nonzero(space.holds(near[:, None] + _offsets_within(reach))))


@lru_cache(maxsize=16)
def _offsets_within(reach: int) -> Keys:
    return Box(0, 0, 0, 0, 0, 0).grown(reach).keys - key_of((0, 0, 0))


class Watches:
    """All requirements. Each is `owed` until it is first checked, and then `in_force`.

    A write nearby makes it `doubtful` until it is checked again.
    """

    def __init__(self, journal: Journal, rules: Mapping[str, Rule]) -> None:
        self._journal, self._rules = journal, rules
        self.by_node: dict[str, tuple[Watch, ...]] = {}
        self.owed: Links[str, Watch] = {}
        self.in_force: BoxIndex[Watch] = BoxIndex()
        #: The time on the journal's clock at which each was first put in doubt.
        self.doubtful: dict[Watch, int] = {}

    def register(self, lineage: list[Node]) -> None:
        """Take in the requirements of a new component, which is given with its ancestors."""
        node = lineage[0]
        watches = [self._watch(node, requirement, True, node) for requirement in node.contract.invariants]
        for requirement in node.contract.obligations:
            enclosing = (each for each in lineage[1:] if each.kind == requirement.scope)
            watch = self._watch(node, requirement, False, next(enclosing, None) if requirement.scope else node)
            self._journal.link(self.owed, _scope_id(watch), watch)
            watches.append(watch)
        self._journal.put(self.by_node, node.id, tuple(watches))

    def enforce(self, watch: Watch) -> None:
        self._journal.unlink(self.owed, _scope_id(watch), watch)
        self._journal.file(self.in_force, watch, watch.bounds)

    def discard(self, node: Node) -> None:
        for watch in self.by_node.get(node.id, ()):
            self._journal.unlink(self.owed, _scope_id(watch), watch)
            self._journal.unfile(self.in_force, watch)
            self._journal.drop(self.doubtful, watch)
        self._journal.drop(self.by_node, node.id)

    def touched(self, written: Region) -> list[Watch]:
        return in_order(watch for watch in self.in_force.near(written.bounds) if watch.touched_by(written))

    def doubt(self, watch: Watch) -> None:
        if watch not in self.doubtful and watch not in self.owed.get(_scope_id(watch), ()):
            self._journal.put(self.doubtful, watch, self._journal.clock)

    def trust(self, watch: Watch) -> None:
        self._journal.drop(self.doubtful, watch)

    def _watch(self, node: Node, requirement: Requirement, invariant: bool, scope: Node | None) -> Watch:
        return Watch(node, requirement, self._rules.get(requirement.rule, requirement.made_by), invariant, scope)


def in_order(watches: Iterable[Watch]) -> list[Watch]:
    """Sort watches in an order that does not depend on what was tried and taken back."""
    return sorted(watches, key=lambda watch: (watch.node.rank, watch.requirement.rule, watch.bounds))


def _scope_id(watch: Watch) -> str:
    return watch.scope.id if watch.scope else ROOT
