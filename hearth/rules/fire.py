"""The rule that keeps fire and lava from spreading, as they do in the Overworld.

Fire lasts on netherrack or magma, or touching fuel; any other goes out. It can put a flame in any air up to 1 to each
side, 1 below and 4 above, even behind a wall. Lava can put one in air one step away, or two if the first is not solid;
a step is 1 up and at most 1 along each of x and z. A block catches from a flame in any of the six cells that touch it.
Space beyond the scene counts as air.

The reaches and the lists of fuel follow `FireBlock`, `LavaFluid` and `Blocks` in the source of Java 1.21, with fire
ticks on and no rain.
"""

from collections.abc import Iterator

from hearth.blocks import Read, tables
from hearth.geometry import Box, Region
from hearth.geometry.keys import AROUND, KEY_STEP, Mask
from hearth.kernel import Check, Finding, rule
from hearth.rules.blocks import cells_with

#: Where a fire starts another, whatever lies between.
_LEAP = Box(-1, -1, -1, 1, 4, 1)
#: Where a spark from lava goes in one step.
_RISE = Box(-1, 1, -1, 1, 1, 1)


@rule("fire.contained", reach=_LEAP.y1 + 1, everywhere=True)
def fireproof(check: Check) -> Iterator[Finding]:
    """No fire or lava can set anything alight."""
    sources = Region(cells_with(check, tables.named("fire", "lava")))
    if not sources:
        return
    read = check.blocks.read
    fires = _holding(read, sources, tables.named("fire"))
    for source, fuel in (("fire", _fuel_for_fire(read, fires)), ("lava", _fuel_for_lava(read, sources - fires))):
        for at in fuel:
            yield at, f"the {source} nearby can set this {check.blocks.state(at).name} alight"


def _fuel_for_fire(read: Read, fires: Region) -> Region:
    """The blocks that some fires can set alight. Only a fire that has fuel, or never goes out, spreads."""
    everlasting = tables.named("netherrack", "magma_block")[read(fires.keys + KEY_STEP["down"])]
    fed = tables.burns()[read(fires.keys + AROUND[:, None])].any(axis=0)
    flames = fires | _holding(read, fires.where(everlasting | fed).swept(_LEAP), tables.air())
    return _holding(read, flames.with_neighbours(), tables.burns())


def _fuel_for_lava(read: Read, lava: Region) -> Region:
    """The blocks that lava can set alight, by a spark that rises one or two steps.

    The game also lights the tops of blocks beside lava, which the first step covers.
    """
    first = lava.swept(_RISE)
    second = _holding(read, first, ~tables.solid() | tables.named("cobweb", "bamboo_sapling")).swept(_RISE)
    flames = _holding(read, first | second, tables.air())
    return _holding(read, flames.with_neighbours(), tables.lit_by_lava())


def _holding(read: Read, cells: Region, chosen: Mask) -> Region:
    return cells.where(chosen[read(cells.keys)])
