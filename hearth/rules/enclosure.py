"""Rules that a room or wall has no gap through which air passes."""

from collections.abc import Iterator

import numpy as np

from hearth.blocks import BlockVolume, block, tables
from hearth.geometry import Box, Region, Space
from hearth.kernel import Check, Fact, Finding, rule
from hearth.physics import gaps

#: In blocks: the thickness of the walls around an interior in which gaps are looked for.
_SHELL_DEPTH = 2


#: Stated by a component that brings a ceiling down into finished rooms: the cells that it fills, in its own frame.
LOWERED_CEILING = Fact[Region](
    "lowered_ceiling", lambda cells: [list(at) for at in cells], lambda data: Region.of(map(tuple, data))
)


def space_left(check: Check) -> Space:
    """A room's space, less the cells of a lowered ceiling and those above them.

    It asks who wrote each block in the space, so rules call it only once they have found a fault.
    """
    cells = Region.of(check.space)
    cubes = cells.where(tables.full_cube()[check.blocks.read(cells.keys)])
    writers = dict.fromkeys(write.component for at in cubes for write in check.structure.at(*at).history)
    lowered = Region()
    for writer in writers:
        node = check.structure.nodes.get(writer)
        if node and (stated := node.contract.fact(LOWERED_CEILING)):
            lowered |= node.frame.region(stated) & cubes
    if not lowered:
        return check.space
    left = cells - lowered.swept(Box(0, 0, 0, 0, cells.bounds.size[1], 0))
    return left or check.space  # a room that is filled to its floor has not kept its promises


@rule("seal.enclosed", reach=_SHELL_DEPTH + 2)
def sealed(check: Check) -> Iterator[Finding]:
    """`sealed(interior, openings=cells)`: air leaves the interior only through the openings that are meant."""
    openings = check.marks.get("openings", Region())
    leaks = gaps(check.blocks, check.space, openings, _SHELL_DEPTH)
    if leaks and (left := space_left(check)) is not check.space:
        leaks = gaps(check.blocks, left, openings, _SHELL_DEPTH)
    for at in leaks:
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
