"""Classes of blocks, as flags indexed by state id. Most are the game's tags, which minecraft-data lacks."""

from functools import cache

from hearth.blocks.faces import WHOLE, extents, shape_ids, shapes, supports
from hearth.blocks.registry import StateIds
from hearth.blocks.selection import having, named, read_only, switched_on
from hearth.geometry.keys import Mask

DIRT = ("dirt", "*_dirt", "grass_block", "podzol", "mycelium", "moss_block", "mud", "muddy_mangrove_roots")
SAND = ("sand", "red_sand", "suspicious_sand")
CORALS = ("*_coral", "*_coral_fan", "*_coral_wall_fan")


def air() -> Mask:
    """True for air, cave air and void air."""
    return named("air", "cave_air", "void_air")


def leaves() -> Mask:
    """True for the leaves of every tree."""
    return named("*_leaves")


def logs() -> Mask:
    """True for the blocks that keep leaves from decaying: logs, wood, and the Nether's stems and hyphae."""
    return named("*_log", "*_wood", "*_hyphae", "*crimson_stem", "*warped_stem")


def soil() -> Mask:
    """True for the blocks of the game's `dirt` tag, such as grass, dirt, podzol, moss and mud."""
    return named(*DIRT)


def climbable() -> Mask:
    """True for ladders, scaffolding and all vines."""
    return named("ladder", "scaffolding", "vine", "*_vines", "*_vines_plant")


def waterloggable() -> Mask:
    """True for the states that have the property `waterlogged`."""
    return having("waterlogged")


@cache
def wet() -> Mask:
    """True for the states that hold water: water itself, water plants and waterlogged blocks."""
    always = named("water", "bubble_column", "kelp", "kelp_plant", "seagrass", "tall_seagrass")
    return read_only(always | having("waterlogged", "true"))


@cache
def collides() -> Mask:
    """True for the states that have a collision shape."""
    return read_only(shape_ids() > 0)


@cache
def full_cube() -> Mask:
    """True for the states whose collision shape is the whole cell, glass and leaves included."""
    cubes: Mask = shape_ids() == shapes().index(((0.0, 0.0, 0.0, 1.0, 1.0, 1.0),))
    return read_only(cubes)


def sturdy(direction: str) -> Mask:
    """True for the states whose face towards `direction`, such as "up" or "north", can hold a ladder or a door."""
    return supports(direction, WHOLE)


@cache
def solid() -> Mask:
    """True for what the game calls solid: blocks that hold up signs, turn paths below to dirt and stop water."""
    size = extents()
    # In sixteenths: a full block high, or a mean side of at least 35/48 of a block.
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
    return read_only(bulky & ~never | always | dead_coral)


@cache
def replaceable() -> Mask:
    """True for the states that a placed or falling block replaces, such as air, water and grass."""
    loose = named(
        *("water", "lava", "bubble_column", "fire", "soul_fire", "snow", "light", "structure_void", "vine"),
        *("short_grass", "tall_grass", "fern", "large_fern", "dead_bush", "seagrass", "tall_seagrass"),
        *("glow_lichen", "hanging_roots", "crimson_roots", "warped_roots", "nether_sprouts"),
    )
    return read_only(air() | loose)


def waterlogged(ids: StateIds) -> StateIds:
    """Each state with `waterlogged=true`, where it has that property."""
    return _waterlogged_ids().take(ids)


@cache
def _waterlogged_ids() -> StateIds:
    return switched_on("waterlogged", waterloggable())
