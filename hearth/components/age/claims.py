"""The claims that limit where ageing may put blocks, and what falls when it takes some away."""

import numpy as np

from hearth.geometry import Box, Region
from hearth.geometry.keys import Mask
from hearth.kernel import Site


class Claims:
    """The claims in a box round the component that is aged, the subject. Each mask has the size of the box."""

    def __init__(self, site: Site, subject: str, box: Box, owners: list[str]) -> None:
        """`owners` are the ids of the components that have blocks in the box."""
        room = site.room
        #: The cells that others keep clear or reserve.
        self.of_others: Mask = ~mask_of(room, box) if room else np.zeros(box.size, np.bool_)
        #: Those that the subject itself keeps clear, in which only its own blocks may stand.
        self.kept_clear = np.zeros(box.size, np.bool_)
        #: The id of each component that claims a support, and the cells that bear it.
        self.supports: list[tuple[str, Region]] = []
        #: The id of each part of the subject that has reserved a space, as a prefab does, and that space.
        self.reserves: list[tuple[str, Mask]] = []
        for claimant, claim in site.claims(box):
            if claim.kind == "support":
                self.supports.append((claimant, Region.of(claim.space) & box))
            elif claim.kind == "clear" and claimant == subject:
                self.kept_clear |= mask_of(claim.space, box)
            elif claim.kind == "reserve" and is_within(claimant, subject) and claimant in owners:
                self.reserves.append((claimant, mask_of(claim.space, box)))
            elif claim.kind == "clear" or (claim.kind == "reserve" and not is_within(subject, claimant)):
                self.of_others |= mask_of(claim.space, box)


def mask_of(space: Box | Region, box: Box) -> Mask:
    """Which cells of a box lie in a space."""
    return Region.of(space.clipped(box) if isinstance(space, Box) else space & box).mask(box)


def is_within(component_id: str, ancestor: str) -> bool:
    """Whether a component is the other one or a descendant of it. The kernel's own test for this is private."""
    return f"{component_id}/".startswith(f"{ancestor}/")
