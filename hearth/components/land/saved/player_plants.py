"""Finding the plants and trees that a player planted."""

from functools import cache
from itertools import product

import numpy as np

from hearth.components.common.groups import Labels, counts, grouped, meeting
from hearth.components.common.masks import alongside, columns_with, moved, raised, swept
from hearth.components.land.saved.area_blocks import AreaBlocks
from hearth.components.land.saved.kinds import FLOWERS, LOG, WATER
from hearth.components.land.saved.patterns import Pattern, matches
from hearth.environment.masks import spread
from hearth.geometry import Box, Region
from hearth.geometry.keys import Mask

#: Plants that grow wild only in some biomes.
_NATIVE_BIOMES = {
    "bamboo": ("*jungle",),
    "melon": ("*jungle",),
    "cactus": ("desert", "*badlands"),
    "sweet_berry_bush": ("*taiga",),
    "blue_orchid": ("*swamp",),
    "allium": ("flower_forest", "meadow"),
    "sunflower": ("sunflower_plains",),
}
#: In steps: how near to a row or bed the same plant still belongs to it.
_BED_REACH = 3
#: In blocks of water: a hole or channel that is no larger was dug for the cane beside it.
_LARGEST_CHANNEL = 3
#: In blocks, from trunk to trunk.
_TREE_SPACINGS = range(2, 9)


def planted_by_player(blocks: AreaBlocks) -> Mask:
    """The plants that do not grow wild here, or that stand in rows or beds."""
    planted = np.zeros(blocks.box.size, np.bool_)
    for name, biomes in _NATIVE_BIOMES.items():
        if blocks.biomes_known and not blocks.has_biome(*biomes):
            planted |= blocks.named(name)
    for names, patterns in _bed_patterns().items():
        if (plants := blocks.named(*names)).any():
            columns = columns_with(plants)[:, None]
            beds = matches(patterns, columns, ~columns)[:, 0]
            planted |= plants & spread(beds, _BED_REACH)[:, None]
    return planted | _watered_cane(blocks)


def planted_trees(blocks: AreaBlocks, trees: Labels) -> Mask:
    """The lowest log of each tree that stands in a row or grid of its own kind."""
    feet = (trees > 0) & (blocks.kinds == LOG) & raised(blocks.ground)
    trunks = columns_with(feet)
    # A thick trunk counts once, by its north-west corner.
    corners = trunks & ~moved(trunks, 1, 0) & ~moved(trunks, 0, 1)
    x, y, z = np.nonzero(feet & corners[:, None])
    woods = blocks.states[x, y, z]
    in_rows = np.zeros_like(trunks)
    for wood in np.unique(woods):
        alike = np.zeros_like(trunks)
        alike[x[woods == wood], z[woods == wood]] = True
        in_rows |= matches(_orchards(), alike[:, None], ~corners[:, None])[:, 0]
    return np.asarray(feet & in_rows[:, None])


def _watered_cane(blocks: AreaBlocks) -> Mask:
    """Cane that stands round a hole of water."""
    cane = blocks.named("sugar_cane")
    if not cane.any():
        return cane
    beds = moved(cane, 0, -1, 0) & blocks.ground
    water = columns_with((blocks.kinds == WATER) & swept(beds, Box(-4, 0, -4, 4, 0, 4)))
    pools = grouped(water, diagonally=True)
    small = (counts(pools) <= _LARGEST_CHANNEL)[pools] & meeting(pools, columns_with(alongside(beds)))
    return cane & spread(small)[:, None]


def _grid(along: int, across: int, spacing: int, flank: int) -> Pattern:
    """The pattern of `along` x `across` plants `spacing` apart, with none between or within `flank` of a long side."""
    plants = Region.of((x * spacing, 0, z * spacing) for x, z in product(range(along), range(across)))
    box = plants.bounds
    return Pattern(plants, Region.of(box._replace(z0=-flank, z1=box.z1 + flank)) - plants)


@cache
def _bed_patterns() -> dict[tuple[str, ...], list[Pattern]]:
    """For each plant, the smallest rows and beds that hardly ever occur by chance.

    Flowers and bamboo grow densely in the wild, so their patterns are larger.
    """
    spaced = [_grid(5, 1, 2, 2), _grid(3, 3, 2, 0), _grid(3, 3, 3, 0)]
    crops = [_grid(4, 1, 1, 0), _grid(4, 1, 2, 1), _grid(4, 1, 3, 1), *(_grid(3, 2, step, 0) for step in (1, 2, 3))]
    crops += [_grid(2, 2, 1, 2), _grid(2, 2, 2, 2)]
    return {
        FLOWERS: [*spaced, _grid(5, 1, 1, 1), _grid(4, 1, 1, 3), _grid(3, 2, 1, 2), _grid(3, 3, 1, 0)],
        ("bamboo",): [*spaced, _grid(7, 1, 1, 1), _grid(4, 2, 1, 2), _grid(3, 3, 1, 1), _grid(4, 4, 1, 0)],
        **{
            (name,): crops
            for name in ("sugar_cane", "pumpkin", "melon", "cactus", "sweet_berry_bush", "*azalea", "*_mushroom")
        },
    }


@cache
def _orchards() -> list[Pattern]:
    """The smallest rows and grids of trees that hardly ever occur by chance."""
    shapes = ((3, 1, 5), (4, 1, 2), (2, 2, 3), (3, 2, 0))
    return [_grid(along, across, spacing, flank) for along, across, flank in shapes for spacing in _TREE_SPACINGS]
