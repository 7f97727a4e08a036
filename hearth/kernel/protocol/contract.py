"""Contracts: what one instance of a component promises, needs and allows. They are plain data."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Literal

from hearth.geometry import Box, Frame, Region, Space
from hearth.kernel.protocol.domains import Domain
from hearth.kernel.protocol.ports import Port

if TYPE_CHECKING:
    from hearth.kernel.protocol.rules import Rule

#: The two purposes that the kernel itself gives a meaning: co-own a block, or change its properties.
SHARE, ADJUST = "share", "adjust"


@dataclass(frozen=True)
class Claim:
    """A hold on space that is no block.

    - `clear`: nobody else may put a block here, not even the claimant's children.
    - `support`: these blocks bear the claimant and nobody may replace them.
    - `reserve`: only the claimant and its descendants may write here.
    - `known`: an environment vouches that the cells here which hold no block are air.

    Components of the kinds in `admits` are let into a clear or reserved space.
    """

    kind: Literal["clear", "support", "reserve", "known"]
    space: Space
    admits: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.kind not in ("clear", "support", "reserve", "known"):
            raise ValueError(f"a claim is clear, support, reserve or known, not {self.kind!r}")


@dataclass(frozen=True)
class Permit:
    """What a component and its descendants mean to replace: for which purpose, where, and how many blocks at most.

    It has effect only on blocks whose owner grants the same purpose.
    """

    purpose: str
    space: Space | None = None
    limit: int | None = None


@dataclass(frozen=True)
class Grant:
    """An owner's consent to lose blocks for a purpose. With `whole`, losing one block takes all the others."""

    purpose: str
    space: Space | None = None
    whole: bool = False


@dataclass(frozen=True)
class Requirement:
    """A rule, named by id, to be checked on the real blocks of a space. Calling a `Rule` makes one."""

    rule: str
    space: Space
    marks: Mapping[str, Region] = field(default_factory=dict)
    terms: Mapping[str, Any] = field(default_factory=dict)
    #: The kind of the enclosing component that must meet this obligation; None for the one that states it.
    scope: str | None = None
    #: The rule that made it, for scenes whose own set lacks the id. Files hold only the id.
    made_by: Rule | None = field(default=None, compare=False, repr=False)

    def owed_by(self, kind: str) -> Requirement:
        """The same obligation, due when the nearest enclosing component of a kind is finished, or else at export."""
        return replace(self, scope=kind)

    def placed(self, frame: Frame) -> Requirement:
        marks = {name: frame.region(cells) for name, cells in self.marks.items()}
        return Requirement(self.rule, frame.space(self.space), marks, self.terms, self.scope, self.made_by)


@dataclass(frozen=True)
class Contract:
    """The result of a negotiation. A component states it in its own frame; a scene reports it in scene coordinates."""

    #: No block of the component or its descendants lies outside. None accepts whatever the parent allows.
    envelope: Box | None = None
    ports: Sequence[Port] = ()
    claims: Sequence[Claim] = ()
    permits: Sequence[Permit] = ()
    grants: Sequence[Grant] = ()
    #: Hold from the component's first blocks onward, after every commit.
    invariants: Sequence[Requirement] = ()
    #: Hold once the component, or the scope that owes them, is finished.
    obligations: Sequence[Requirement] = ()
    #: Measurements and labels for parents and reports, as JSON values.
    facts: Mapping[str, Any] = field(default_factory=dict)
    #: How much this realisation disturbs or displeases; `select` prefers less.
    cost: float = 0.0
    #: The component's private notes, handed back to `realise` and then dropped.
    plan: Any = field(default=None, compare=False, repr=False)

    def check(self, author: str) -> None:
        """Raise `TypeError`, naming the field, for the slips that would otherwise fail far from their cause."""
        if not isinstance(self.envelope, Box | None):
            raise TypeError(f"the envelope of {author} must be a Box, not {self.envelope!r}")
        for side in self.envelope or ():
            if isinstance(side, Domain):
                raise TypeError(f"the envelope of {author} holds {side!r}; settle that first with site.choose()")
        for name, kind in _LISTS:
            if isinstance(items := getattr(self, name), kind):
                raise TypeError(f"the {name} of {author} must be a list, even of one {kind.__name__}")
            for item in items:
                if not isinstance(item, kind):
                    hint = "; call the rule on a space to make one" if kind is Requirement else ""
                    raise TypeError(f"the {name} of {author} must each be a {kind.__name__}, not {item!r}{hint}")

    def port(self, name: str) -> Port | None:
        return next((port for port in self.ports if port.name == name), None)

    def placed(self, frame: Frame) -> Contract:
        """The same contract seen from outside the frame, without the plan."""

        if not (self.ports or self.claims or self.permits or self.grants or self.invariants or self.obligations):
            return Contract(self.envelope and frame.box(self.envelope), facts=self.facts, cost=float(self.cost))

        def moved(space: Space | None) -> Space | None:
            return None if space is None else frame.space(space)

        return Contract(
            self.envelope and frame.box(self.envelope),
            tuple(port.placed(frame) for port in self.ports),
            tuple(Claim(claim.kind, frame.space(claim.space), claim.admits) for claim in self.claims),
            tuple(Permit(permit.purpose, moved(permit.space), permit.limit) for permit in self.permits),
            tuple(Grant(grant.purpose, moved(grant.space), grant.whole) for grant in self.grants),
            tuple(requirement.placed(frame) for requirement in self.invariants),
            tuple(requirement.placed(frame) for requirement in self.obligations),
            self.facts,
            float(self.cost),
        )


_LISTS = (
    ("ports", Port),
    ("claims", Claim),
    ("permits", Permit),
    ("grants", Grant),
    ("invariants", Requirement),
    ("obligations", Requirement),
)
