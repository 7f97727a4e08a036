"""Operations: what a component asked to write, and the record of what that did."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hearth.blocks import BlockEntity, Entity, StateIds
from hearth.geometry import Box, Region
from hearth.geometry.keys import Mask
from hearth.kernel.protocol.contract import Claim
from hearth.kernel.store.records import Association, Rank


@dataclass(frozen=True, eq=False)
class Effect:
    """A batch of writes in scene coordinates. Arrays follow the order of the region."""

    region: Region
    states: StateIds
    #: The cells that are left out, rather than refused, if they are taken or would not survive.
    optional: Mask | None = None
    data: Mapping[int, BlockEntity] = field(default_factory=dict)
    entities: tuple[Entity, ...] = ()
    #: If given, it only sets these properties, named in the component's frame, on blocks that keep their owners.
    changes: Mapping[str, str | int | bool] | None = None
    #: Whether it is the component's first, which brings its claims and invariants into force.
    first: bool = False
    #: Whether the blocks existed already, so that the game's rules are not applied to them.
    existing: bool = False
    #: If given, it is an alteration, and these components get its blocks.
    new_owners: Mapping[str, Region] | None = None
    #: Whether it is a user's touch-up, which asks nobody's consent.
    by_hand: bool = False

    def without(self, dropped: Mask) -> Effect:
        kept = ~dropped
        gone = set(self.region.keys[dropped].tolist())
        return replace(
            self,
            region=self.region.where(kept),
            states=self.states[kept],
            optional=None if self.optional is None else self.optional[kept],
            data={key: data for key, data in self.data.items() if key not in gone},
        )


class Cells(NamedTuple):
    """The state id, the owner's number and the last operation's id of some cells."""

    state: StateIds
    owner: NDArray[np.int32]
    operation: NDArray[np.int32]


class Charge(NamedTuple):
    """Blocks replaced under one permit, which is named by its holder and its place in the contract."""

    holder: str
    permit: int
    blocks: int


class Displaced(NamedTuple):
    """All that an operation covered, so that lifting it restores the cells exactly."""

    cells: Cells
    data: dict[int, BlockEntity]
    sharers: dict[int, tuple[str, ...]]


@dataclass(eq=False)
class Operation:
    """One committed batch. Ids rise with time, so in any cell a higher id lies on top of a lower one."""

    id: int
    component: str
    rank: Rank
    verb: str
    region: Region
    states: StateIds
    #: Cells whose owner stays: shared or adjusted blocks.
    kept: Mask | None = None
    #: For an alteration: the number of the component that gets each cell.
    owners: NDArray[np.int32] | None = None
    #: Cells reached beyond what was asked for: the rest of a whole object, or a block left without support.
    swept: Region = field(default_factory=Region)
    #: The further owners of its cells, by key.
    sharers: Mapping[int, tuple[str, ...]] = field(default_factory=dict)
    data: Mapping[int, BlockEntity] = field(default_factory=dict)
    entities: tuple[Entity, ...] = ()
    claims: tuple[Claim, ...] = ()
    charges: tuple[Charge, ...] = ()
    associations: tuple[Association, ...] = ()
    #: The operations that wrote what it covers or rests on.
    beneath: tuple[int, ...] = ()
    #: What was asked for, to lay it again. A reloaded scene has none.
    effect: Effect | None = None
    displaced: Displaced = field(init=False, repr=False)

    @property
    def extent(self) -> Box:
        """A box around its blocks and entities."""
        if not self.entities:
            return self.region.bounds
        return Box.around([self.region.bounds, Region.of(entity.cell for entity in self.entities).bounds])

    @property
    def bounds(self) -> Box:
        """A box around its blocks and claims."""
        if not self.claims:
            return self.region.bounds
        return Box.around([self.region.bounds, *(claim.space.bounds for claim in self.claims)])
