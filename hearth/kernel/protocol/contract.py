"""Contracts: what one instance of a component promises, needs and allows. They are plain data."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from numbers import Integral
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from hearth.geometry import Box, Frame, Region, Space
from hearth.kernel.protocol.domains import Domain
from hearth.kernel.protocol.facts import Fact
from hearth.kernel.protocol.ports import Port

if TYPE_CHECKING:
    from hearth.kernel.protocol.rules import Rule

_T = TypeVar("_T")

#: The purpose of a permit or grant to co-own a block.
SHARE = "share"
#: The purpose of a permit or grant to change a block's properties.
ADJUST = "adjust"
#: The purpose of a grant by which a composite lets its later parts rework its earlier ones, as ageing reworks a
#: house's walls: they may call `Build.alter` on their blocks, and end their promises with a `Withdrawal`.
ALTER = "alter"


@dataclass(frozen=True)
class Claim:
    """A restriction on what others may do in some cells.

    - `clear`: nobody else may put a block here, not even the claimant's children.
    - `support`: these blocks bear the claimant and nobody may replace them.
    - `reserve`: only the claimant and its descendants may write here.
    - `known`: an environment declares that the cells here which hold no block are air.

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
    #: Whether `constrain` added it, so that it cannot be withdrawn.
    demanded: bool = field(default=False, compare=False, repr=False)

    def owed_by(self, kind: str) -> Requirement:
        """The same obligation, due when the nearest enclosing component of a kind is finished, or else at export."""
        return replace(self, scope=kind)

    def placed(self, frame: Frame) -> Requirement:
        """The same requirement seen from outside the frame."""
        marks = {name: frame.region(cells) for name, cells in self.marks.items()}
        return Requirement(
            self.rule,
            frame.space(self.space),
            marks=marks,
            terms=self.terms,
            scope=self.scope,
            made_by=self.made_by,
            demanded=self.demanded,
        )


@dataclass(frozen=True)
class Withdrawal:
    """Ends the promises of components that are already built, as a ruin ends its rooms' promise to be lit.

    State it in `Contract.withdrawals`. While that component stands, only the rules whose ids are in `keeps` still hold.
    It applies to the nearest enclosing component that grants `ALTER` and to its parts, except inside another that
    grants it; with `kind`, only to the components of that kind and their parts. What `constrain` demands stays.
    """

    keeps: tuple[str, ...] = ()
    kind: str | None = None
    #: Completes "it has withdrawn that, because ...".
    because: str = "it was altered"


@dataclass(frozen=True)
class KnownFault:
    """A fault that a component is built with, as a player's schematic may be: the id of a rule, where, and why.

    The rule is not enforced in those cells. Validation lists the fault as inherited.
    """

    rule: str
    cells: Region
    why: str

    def __post_init__(self) -> None:
        if not (isinstance(self.cells, Region) and self.cells):
            raise ValueError(f"the cells of a known fault are a Region of one cell or more, not {self.cells!r}")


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
    #: JSON values by name, for descendants, parents and reports to read. A `Fact` gives one a type.
    facts: Mapping[str, Any] = field(default_factory=dict)
    #: How much this realisation changes the site, or how undesirable it is; `select` prefers less.
    cost: float = 0.0
    #: The component's private notes, handed back to `realise` and then dropped.
    plan: Any = field(default=None, compare=False, repr=False)
    _: KW_ONLY
    #: A box around what must stand, if the envelope also leaves space for ornament that may be left out.
    bounds: Box | None = None
    #: Whether its own blocks existed already, as saved land does. They are laid unchecked, and keep their faults.
    existing: bool = False
    #: Whether its blocks and its descendants' are meant to hang in the air.
    airborne: bool = False
    #: For an environment: the lowest and the highest y of its world. Every write outside them is refused.
    world_heights: tuple[int, int] | None = None
    #: The promises of others that end while it stands. Rules that sweep over it from outside excuse its `bounds`.
    withdrawals: Sequence[Withdrawal] = ()
    #: The names of the siblings that make it up, as walls and rooms make up a wing. They keep their ids and chains.
    includes: Sequence[str] = ()
    #: The parent's name for a piece of its own design that this component represents, such as a wing of a house.
    #: To reseed, replace or remove the component then generates the parent again, with the edit in `site.part_edits`.
    stands_for: str = ""
    #: The rules that its own blocks break. They are laid all the same, and the scene stays valid.
    known_faults: Sequence[KnownFault] = ()

    def __post_init__(self) -> None:
        # Released programs and files set these two fields through facts. Any value but True is an ordinary fact.
        if self.facts:
            for fact, name in (("found", "existing"), ("airborne", "airborne")):
                if self.facts.get(fact) is True:
                    object.__setattr__(self, name, True)

    def check(self, author: str) -> None:
        """Raise `TypeError`, naming the field, for the mistakes that would otherwise fail far from their cause."""
        for name, box in (("envelope", self.envelope), ("bounds", self.bounds)):
            if not isinstance(box, Box | None):
                raise TypeError(f"the {name} of {author} must be a Box, not {box!r}")
        if self.world_heights is not None and not _is_range(self.world_heights):
            raise TypeError(f"the world_heights of {author} must be (lowest, highest), not {self.world_heights!r}")
        for side in self.envelope or ():
            if isinstance(side, Domain):
                raise TypeError(f"the envelope of {author} holds {side!r}; choose its value first with site.choose()")
        for name, kind in _LISTS:
            if isinstance(items := getattr(self, name), kind):
                raise TypeError(f"the {name} of {author} must be a list, even of one {kind.__name__}")
            for item in items:
                if not isinstance(item, kind):
                    hint = "; call the rule on a space to make one" if kind is Requirement else ""
                    raise TypeError(f"the {name} of {author} must each be a {kind.__name__}, not {item!r}{hint}")

    def fact(self, key: Fact[_T]) -> _T | None:
        """The value of one of its facts; None if it states none."""
        return key.read(self.facts)

    def port(self, name: str) -> Port | None:
        """Its port of that name, if it has one."""
        return next((port for port in self.ports if port.name == name), None)

    def placed(self, frame: Frame) -> Contract:
        """The same contract seen from outside the frame, without the plan."""

        def moved(space: Space | None) -> Space | None:
            return None if space is None else frame.space(space)

        heights = self.world_heights
        return Contract(
            envelope=self.envelope and frame.box(self.envelope),
            ports=tuple([port.placed(frame) for port in self.ports]),
            claims=tuple([Claim(claim.kind, frame.space(claim.space), claim.admits) for claim in self.claims]),
            permits=tuple([Permit(permit.purpose, moved(permit.space), permit.limit) for permit in self.permits]),
            grants=tuple([Grant(grant.purpose, moved(grant.space), grant.whole) for grant in self.grants]),
            invariants=tuple([requirement.placed(frame) for requirement in self.invariants]),
            obligations=tuple([requirement.placed(frame) for requirement in self.obligations]),
            facts=self.facts,
            cost=float(self.cost),
            bounds=self.bounds and frame.box(self.bounds),
            existing=self.existing,
            airborne=self.airborne,
            world_heights=heights and (heights[0] + frame.origin[1], heights[1] + frame.origin[1]),
            withdrawals=tuple(self.withdrawals),
            includes=tuple(self.includes),
            stands_for=self.stands_for,
            known_faults=tuple([replace(known, cells=frame.region(known.cells)) for known in self.known_faults]),
        )


def _is_range(value: object) -> bool:
    if not (isinstance(value, Sequence) and len(value) == 2):
        return False
    return all(isinstance(end, Integral) for end in value) and value[0] <= value[1]


_LISTS = (
    ("ports", Port),
    ("claims", Claim),
    ("permits", Permit),
    ("grants", Grant),
    ("invariants", Requirement),
    ("obligations", Requirement),
    ("withdrawals", Withdrawal),
    ("includes", str),
    ("known_faults", KnownFault),
)
