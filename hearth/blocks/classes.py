"""Classes of blocks, as flags indexed by state id. Most are the game's tags, which minecraft-data lacks."""

from functools import cache

from hearth.blocks.faces import WHOLE, extents, shape_ids, shapes, supports
from hearth.blocks.registry import StateIds
from hearth.blocks.selection import having, named, sealed, switched_on
from hearth.geometry.keys import Mask

DIRT = ("dirt", "*_dirt", "grass_block", "podzol", "mycelium", "moss_block", "mud", "muddy_mangrove_roots")
SAND = ("sand", "red_sand", "suspicious_sand")
CORALS = ("*_coral", "*_coral_fan", "*_coral_wall_fan")


def air() -> Mask:
    """The three kinds of air."""
    return named("air", "cave_air", "void_air")


def leaves() -> Mask:
    """The leaves of every tree."""
    return named("*_leaves")


def logs() -> Mask:
    """What keeps leaves alive: logs, wood, and the stems and hyphae of the Nether."""
    return named("*_log", "*_wood", "*_hyphae", "*crimson_stem", "*warped_stem")


def soil() -> Mask:
    """The game's dirt tag."""
    return named(*DIRT)


def climbable() -> Mask:
    """Ladders, vines and the like."""
    return named("ladder", "scaffolding", "vine", "*_vines", "*_vines_plant")


def waterloggable() -> Mask:
    return having("waterlogged")


@cache
def wet() -> Mask:
    """The states that hold water."""
    always = named("water", "bubble_column", "kelp", "kelp_plant", "seagrass", "tall_seagrass")
    return sealed(always | having("waterlogged", "true"))


@cache
def collides() -> Mask:
    return sealed(shape_ids() > 0)


@cache
def full_cube() -> Mask:
    """The states whose collision shape is the whole cell, glass and leaves included."""
    cubes: Mask = shape_ids() == shapes().index(((0.0, 0.0, 0.0, 1.0, 1.0, 1.0),))
    return sealed(cubes)


def sturdy(direction: str) -> Mask:
    """The states whose face on that side is whole and can bear a block, such as a ladder."""
    return supports(direction, WHOLE)


@cache
def solid() -> Mask:
    """The game's rough notion of bulk, which holds up signs, smothers paths and stops water."""
    size = extents()
    bulky: Mask = ((size[:, 1] >= 16) | (size.sum(axis=1) >= 35)).take(shape_ids())
    always = named(
        *("*_sign", "*_banner", "*_pressure_plate", "*_fence_gate", "*_wall", "*cake", "*_amethyst_bud"),
        *("amethyst_cluster", "bamboo", "bamboo_sapling", "bell", "chain", "cobweb", "conduit", "lantern"),
        *("soul_lantern", "lightning_rod", "moving_piston", "pointed_dripstone", "sculk_vein", "turtle_egg"),
    )
    dead_coral = named(*CORALS) & named("dead_*")
    never = named(
        *("azalea", "flowering_azalea", "big_dripleaf", "chorus_flower", "chorus_plant", "end_rod", "ladder"),
        *("scaffolding", "snow"),
    )
    return sealed(bulky & ~never | always | dead_coral)


@cache
def replaceable() -> Mask:
    """What gives way to a placed or falling block."""
    loose = named(
        *("water", "lava", "bubble_column", "fire", "soul_fire", "snow", "light", "structure_void", "vine"),
        *("short_grass", "tall_grass", "fern", "large_fern", "dead_bush", "seagrass", "tall_seagrass"),
        *("glow_lichen", "hanging_roots", "crimson_roots", "warped_roots", "nether_sprouts"),
    )
    return sealed(air() | loose)


def waterlogged(ids: StateIds) -> StateIds:
    """Each state with `waterlogged=true`, where it has that property."""
    return _waterlogged_ids().take(ids)


@cache
def _waterlogged_ids() -> StateIds:
    return switched_on("waterlogged", waterloggable())
