"""Which blocks catch fire. The game has one list for fire and another for lava, and neither contains the other."""

from functools import cache

from hearth.blocks.selection import having, named, read_only
from hearth.geometry.keys import Mask

#: Crimson and warped wood are missing because they never burn.
_WOODS = ("oak", "spruce", "birch", "jungle", "acacia", "cherry", "dark_oak", "mangrove", "bamboo", "bamboo_mosaic")


def _wooden(*forms: str) -> Mask:
    return named(*(f"{wood}_{form}" for wood in _WOODS for form in forms))


def _on_both_lists() -> Mask:
    timber = named("*_log", "*_wood", "*bamboo_block", "bamboo_mosaic", "mangrove_roots")
    cloth = named("*_wool", "*_carpet") & ~named("moss_carpet")
    plants = named(
        *("*_leaves", "short_grass", "tall_grass", "fern", "large_fern", "dead_bush", "vine", "glow_lichen"),
        *("hanging_roots", "bamboo", "sunflower", "lilac", "rose_bush", "peony", "pitcher_plant"),
    )
    goods = named("bookshelf", "lectern", "composter", "beehive", "bee_nest", "tnt")
    return timber | _wooden("planks", "slab", "stairs", "fence", "fence_gate") | cloth | plants | goods


@cache
def burns() -> Mask:
    """The states that fire consumes and spreads to."""
    flowers = named(
        *("dandelion", "poppy", "blue_orchid", "allium", "azure_bluet", "oxeye_daisy", "cornflower", "torchflower"),
        *("*_tulip", "lily_of_the_valley", "wither_rose", "pink_petals", "spore_blossom"),
    )
    shrubs = named("azalea", "flowering_azalea", "sweet_berry_bush", "cave_vines*", "*_dripleaf", "big_dripleaf_stem")
    goods = named("hay_block", "dried_kelp_block", "coal_block", "target", "scaffolding")
    dry = ~having("waterlogged", "true")
    return read_only((_on_both_lists() | (flowers | shrubs | goods) & ~named("potted_*")) & dry)


@cache
def lit_by_lava() -> Mask:
    """The states beside which lava starts a fire, even when they are waterlogged."""
    joinery = _wooden("door", "trapdoor", "pressure_plate", "sign", "wall_sign", "hanging_sign", "wall_hanging_sign")
    furniture = named(
        *("*_bed", "*_banner", "chest", "trapped_chest", "barrel", "chiseled_bookshelf", "loom", "*campfire"),
        *("crafting_table", "cartography_table", "fletching_table", "smithing_table"),
        *("note_block", "jukebox", "daylight_detector"),
    )
    growths = named("*_mushroom_block", "mushroom_stem", "bamboo_sapling")
    return read_only(_on_both_lists() | joinery | furniture | growths)
