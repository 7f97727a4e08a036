"""Rules that a room or wall has no gap through which air passes."""

from collections.abc import Iterator

import numpy as np

from hearth.blocks import BlockVolume, block
from hearth.geometry import Region
from hearth.kernel import Check, Finding, rule
from hearth.physics import gaps

#: In blocks: the thickness of the walls around an interior in which gaps are looked for.
_SHELL_DEPTH = 2


@rule("seal.enclosed", reach=_SHELL_DEPTH + 2)
def sealed(check: Check) -> Iterator[Finding]:
    """`sealed(interior, openings=cells)`: air leaves the interior only through the openings that are meant."""
    for at in gaps(check.blocks, check.space, check.marks.get("openings", Region()), _SHELL_DEPTH):
        yield at, f"air escapes through the {check.blocks.state(at).name} here"


@rule("seal.airtight")
def airtight(check: Check) -> Iterator[Finding]:
    """`airtight(slab, behind=pos)`: no air passes through a box from the side on which a cell lies."""
    slab = check.space.bounds
    behind = check.marks["behind"][0]
    axis = next(n for n in range(3) if not slab.low[n] <= behind[n] <= slab.high[n])
    step = -1 if behind[axis] < slab.low[axis] else 1
    # The slab is made the lid of a closed box, so the only way out is through it.
    chamber = slab.moved(*(step if n == axis else 0 for n in range(3)))
    casing = chamber.grown(1)
    states = np.where(Region.of(chamber).mask(casing), 0, block("barrier").id).astype(np.uint16)
    states[Region.of(slab).mask(casing)] = check.blocks.read(slab.keys)
    for at in gaps(BlockVolume(casing, states), Region.of(chamber) - slab, depth=slab.size[axis]):
        yield at, f"air passes through the {check.blocks.state(at).name} here"
