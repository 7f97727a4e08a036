"""A scene's record of each component, with its associations and dependencies."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from hearth.geometry import Box, Frame, Pos, Space
from hearth.geometry.keys import Keys, Mask
from hearth.kernel.choosing.candidates import Candidate, Part
from hearth.kernel.protocol.component import Component, Offer, kind_of
from hearth.kernel.protocol.contract import Claim, Contract
from hearth.kernel.protocol.faults import Fault
from hearth.kernel.protocol.ports import Port

#: A place in the order in which things were asked for. It survives regeneration, and a child's extends its parent's.
Rank = tuple[int, ...]

#: The id of the scene itself, as the parent of what a program places.
ROOT = ""

#: The kinds of association.
ATTACHED = "attached_to"
CONNECTS = "connects"
RESTS = "rests_on"
SHARES = "shares_with"
INCLUDES = "includes"
PART_OF = "part_of"


class Association(NamedTuple):
    """A typed link: `source` is attached to, connects, rests on or shares blocks with `target`."""

    kind: str
    source: str
    target: str
    port: str = ""


class Binding(NamedTuple):
    """Where a component is attached. The slot is in scene coordinates."""

    host: str
    port: str
    slot: Box
    inset: bool


class Allowance(NamedTuple):
    """What a component's place in the scene allows it, through its ancestors as well as itself."""

    id: str = ROOT
    #: The kinds of its ancestors, and last its own.
    kinds: tuple[str, ...] = ()
    #: The ports that it and its ancestors are attached to.
    bindings: tuple[Binding, ...] = ()
    #: The space inside all the envelopes; None if there is none.
    envelope: Box | None = None

    def of_child(self, child_id: str, kind: str, *bindings: Binding | None) -> Allowance:
        return Allowance(child_id, (*self.kinds, kind), (*self.bindings, *filter(None, bindings)), self.envelope)

    def inside(self, envelope: Box | None) -> Allowance:
        """The same allowance, narrowed to one more envelope."""
        if envelope is None:
            return self
        narrowed = self.envelope.clipped(envelope) if self.envelope else envelope
        return Allowance(self.id, self.kinds, self.bindings, narrowed)

    def exempt(self, claimant: str, claim: Claim) -> bool:
        """Whether a claim does not bind this component anywhere."""
        if claimant == self.id or claim.kind == "known" or any(kind in self.kinds for kind in claim.admits):
            return True
        return claim.kind == "reserve" and within(self.id, claimant)

    def barred(self, claimant: str, claim: Claim, keys: Keys) -> Mask:
        """The cells in which a claim binds it. A reserve does not bind a guest in the slot of the claimant's port."""
        held = claim.space.holds(keys)
        if claim.kind == "reserve":
            for binding in self.bindings:
                if within(binding.host, claimant):
                    held &= ~binding.slot.holds(keys)
        return held


class CellsRead(Protocol):
    """What a component saw in some cells."""

    def change(self) -> tuple[Pos, str] | None:
        """Where the scene would now give another answer, and how; None if it would not."""


class QueryResult(NamedTuple):
    """What a query gave, and how to ask it again."""

    value: Any
    ask: Callable[[], Any]


@dataclass(frozen=True, eq=False)
class Dependency:
    """Something that a component was seen to read: the cells of a space, a port, or the answer to a query.

    If the answer to a `contact` read changes, the component is regenerated. If any other does, it is revalidated.
    """

    #: Whose blocks it saw; for a port, the component that was named and then the one that really has it; for a
    #: fact, the one that states it.
    on: tuple[str, ...]
    space: Space
    contact: bool
    #: The port's reference as the reader gave it; empty for any other read.
    port: str = ""
    #: `fact NAME`, `ports KIND`, `component ID` or `known`; empty for a read of cells or of one port.
    query: str = ""
    #: The answer, kept while the scene can still be edited.
    seen: CellsRead | Port | QueryResult | None = field(default=None, repr=False)


class Cause(NamedTuple):
    """Why a component was generated again. `source` is the component whose change reached it."""

    component: str
    why: str
    source: str = ""
    at: Pos | None = None

    def __str__(self) -> str:
        return f"{self.component}: {self.why}" + (f" at {self.at}" if self.at else "")


class Omission(NamedTuple):
    """An optional part that was left out, and the first condition that it broke."""

    parent: str
    fault: Fault


class Preview(NamedTuple):
    """A component's choices: those that a parent has seen and planned around, or with which it was generated."""

    part: Part
    candidate: Candidate
    chosen: Mapping[str, Any]
    #: Those of the children that it previewed in turn.
    inner: Mapping[str, Preview]


class Edit(NamedTuple):
    """One request that a program made of the scene. With the seed and the version, the list of them is the replay."""

    verb: str
    component: str
    detail: Mapping[str, Any]


@dataclass(eq=False)
class Node:
    """One instance of a component. The kernel fills it in; treat it as read-only."""

    id: str
    type: str
    #: Maps the component's own coordinates to the scene's.
    frame: Frame
    #: The key of its random scope, in hexadecimal.
    scope: str
    rank: Rank
    allowance: Allowance
    #: Its parameters as JSON, with the values that were drawn in place of their domains.
    parameters: Mapping[str, Any] = field(default_factory=dict)
    offer: Offer = field(default_factory=Offer)
    contract: Contract = field(default_factory=Contract)
    binding: Binding | None = None
    #: Ports of descendants that it offers under names of its own.
    exposed: dict[str, str] = field(default_factory=dict)
    dependencies: list[Dependency] = field(default_factory=list)
    #: How many requests the scene had taken when this instance was generated.
    revision: int = 0
    cause: Cause | None = None
    #: Its number in the scene's grid of owners.
    index: int = 0
    #: What it was generated from; None in a reloaded scene.
    component: Component | None = None
    #: Whether it has been built and checked.
    finished: bool = False
    #: Its contract and offer as they were, if promises have been withdrawn from them.
    negotiated: tuple[Contract, Offer] | None = None
    #: The choices with which it was generated; None in a reloaded scene.
    drawn: Preview | None = None

    @property
    def kind(self) -> str:
        return kind_of(self.type)

    @property
    def parent(self) -> str:
        """The id of the component that placed it; empty at the top."""
        return parent_of(self.id)

    def __repr__(self) -> str:
        return f"<{self.type} {self.id}>"


def included_ids(node: Node) -> list[str]:
    """The ids of the siblings that a component's contract `includes`."""
    prefix = f"{node.parent}/" if node.parent else ""
    return [prefix + name for name in node.contract.includes]


def is_attachment(node: Node, dependency: Dependency) -> bool:
    """Whether a dependency is that of a guest on the port that it is attached to, which is always its first."""
    return node.binding is not None and dependency is node.dependencies[0]


def parent_of(component_id: str) -> str:
    return component_id.rpartition("/")[0]


def lineage(component_id: str) -> list[str]:
    """The id and those of its ancestors, innermost first, without the root."""
    ids = []
    while component_id:
        ids.append(component_id)
        component_id = parent_of(component_id)
    return ids


def within(component_id: str, ancestor: str) -> bool:
    """Whether a component is the other one or a descendant of it."""
    return not ancestor or component_id == ancestor or component_id.startswith(ancestor + "/")
