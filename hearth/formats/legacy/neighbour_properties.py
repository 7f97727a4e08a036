"""Filling in the properties that the game did not store before 1.13, but worked out from a block's neighbours."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from hearth.blocks import BlockVolume, State, block, neighbour_updates, tables
from hearth.blocks.neighbours.updates import updatable
from hearth.blocks.selection import having, named, switched_on
from hearth.geometry import OPPOSITE, SIDES, STEP, Region, shifted, turned
from hearth.geometry.keys import KEY_STEP, Keys, Mask, unpack

#: A block's neighbours, by the direction of each: `north`, or `north up` for the block above that one.
Near = dict[str, State]

_POWER_SOURCES = (
    *("redstone_wire", "redstone_block", "redstone_torch", "redstone_wall_torch", "comparator", "lever", "*_button"),
    *("*_pressure_plate", "daylight_detector", "detector_rail", "tripwire_hook", "trapped_chest"),
)
_CUBES_THAT_DO_NOT_CONDUCT = (
    *("*glass", "*_leaves", "ice", "glowstone", "sea_lantern", "beacon", "tnt", "*piston", "redstone_block"),
    "observer",
)
#: A note block's instrument is the first whose patterns match the block under it.
_INSTRUMENTS = {
    "flute": ("clay",),
    "bell": ("gold_block",),
    "guitar": ("*_wool",),
    "chime": ("packed_ice",),
    "xylophone": ("bone_block",),
    "snare": ("sand", "*_sand", "gravel", "*_concrete_powder"),
    "hat": ("*glass", "*_pane", "sea_lantern", "glowstone", "beacon"),
    "harp": ("redstone_block", "redstone_lamp", "redstone_wire", "*torch", "*_leaves", "*_sapling", "*_button"),
    "bass": ("*oak_*", "spruce_*", "birch_*", "jungle_*", "acacia_*", "bookshelf", "note_block", "crafting_table"),
    "basedrum": (
        *("*stone*", "*granite", "*diorite", "*andesite", "*brick*", "*_ore", "*terracotta", "*_concrete", "*quartz*"),
        *("*prismarine*", "purpur_*", "netherrack", "obsidian", "bedrock", "coal_block", "magma_block", "furnace"),
        *("dispenser", "dropper", "observer"),
    ),
}
_FRUITS = {"melon_stem": "melon", "pumpkin_stem": "carved_pumpkin"}


def join_neighbours(volume: BlockVolume) -> None:
    """Set those properties in place. The volume's low corner must be (0, 0, 0)."""
    _apply(volume, named("*_door"), ("up", "down"), _door)
    _apply(volume, having("half", "upper") & ~named("*_door"), ("down",), _top_of_plant)
    _pair_chests(volume)
    above_and_below = [f"{side} {way}" for side in SIDES for way in ("up", "down")]
    _apply(volume, named("redstone_wire"), ("up", *SIDES, *above_and_below), _redstone_wire)
    _apply(volume, named("repeater"), SIDES, _repeater)
    _apply(volume, named("tripwire"), SIDES, _tripwire)
    _apply(volume, named("note_block"), ("down",), _note_block)
    _apply(volume, named("chorus_plant"), tuple(STEP), _chorus_plant)
    _apply(volume, named("fire"), tuple(STEP), _fire)
    _apply(volume, named("vine"), ("up",), _vine)
    _apply(volume, named(*_FRUITS) & having("age", "7"), SIDES, _ripe_stem)
    _apply(volume, named("carved_pumpkin"), SIDES, _pumpkin)
    keys, states = neighbour_updates(volume.read, _cells_of(volume, updatable()))
    volume.states[unpack(keys)] = states
    _apply(volume, named("*_wall"), ("up",), _wall)
    # Leaves far from a log stood until something disturbed them. Since 1.13 they would decay at once.
    volume.states[:] = switched_on("persistent", tables.leaves() & having("distance", "7"))[volume.states]


def _cells_of(volume: BlockVolume, states: Mask) -> Keys:
    return Region.from_mask(states[volume.states], (0, 0, 0)).keys


def _apply(volume: BlockVolume, states: Mask, ways: Sequence[str], rule: Callable[[State, Near], State]) -> None:
    """Replace each block that is among `states` by `rule(block, neighbours)`. Equal surroundings are cached."""
    keys = _cells_of(volume, states)
    steps = [0, *(sum(KEY_STEP[direction] for direction in way.split()) for way in ways)]

    @cache
    def ruled(own: int, *near: int) -> int:
        return rule(State.of(own), dict(zip(ways, map(State.of, near), strict=True))).id

    columns = [volume.read(keys + step).tolist() for step in steps]
    volume.states[unpack(keys)] = np.fromiter(map(ruled, *columns), np.uint16, len(keys))


def _door(state: State, near: Near) -> State:
    """Complete a door's half from the other. The lower stored `facing` and `open`, and the upper the rest."""
    way, taken = ("up", ("hinge", "powered")) if state["half"] == "lower" else ("down", ("facing", "open"))
    other = near[way]
    if other.name != state.name or other["half"] == state["half"]:
        return state
    return state.but(**{key: other[key] for key in taken})


def _top_of_plant(state: State, near: Near) -> State:
    below = near["down"]
    is_plant = below.properties.get("half") == "lower" and not below.name.endswith("_door")
    return below.but(half="upper") if is_plant else state


def _pair_chests(volume: BlockVolume) -> None:
    """Join chests into double chests. They are taken one at a time, since an editor could put three in a row."""
    for pos in Region(_cells_of(volume, named("chest", "trapped_chest"))):
        chest = volume.state(pos)
        for own_type, other_type, turns in (("left", "right", 1), ("right", "left", -1)):
            beside = shifted(pos, turned(chest["facing"], turns))
            if chest["type"] == "single" and volume.state(beside) == chest:
                volume.states[pos] = chest.but(type=own_type).id
                volume.states[beside] = chest.but(type=other_type).id
                break


def _redstone_wire(state: State, near: Near) -> State:
    return state.but(**{side: _wire_arm(side, near) for side in SIDES})


def _wire_arm(side: str, near: Near) -> str:
    beside = near[side]
    if near[f"{side} up"].name == "redstone_wire" and not _conducts(near["up"]):
        return "up" if tables.full_cube()[beside.id] else "side"
    if near[f"{side} down"].name == "redstone_wire" and not _conducts(beside):
        return "side"
    if beside.name == "repeater":
        joined = beside["facing"] in (side, OPPOSITE[side])
    elif beside.name == "observer":
        joined = beside["facing"] == side
    else:
        joined = bool(named(*_POWER_SOURCES)[beside.id])
    return "side" if joined else "none"


def _conducts(state: State) -> bool:
    return bool(tables.full_cube()[state.id] and not named(*_CUBES_THAT_DO_NOT_CONDUCT)[state.id])


def _repeater(state: State, near: Near) -> State:
    def locks(side: str) -> bool:
        other = near[side]
        return other.name in ("repeater", "comparator") and other["powered"] == "true" and other["facing"] == side

    return state.but(locked=any(locks(turned(state["facing"], turns)) for turns in (1, -1)))


def _tripwire(state: State, near: Near) -> State:
    def joins(side: str) -> bool:
        other = near[side]
        return other.name == "tripwire" or (other.name == "tripwire_hook" and other["facing"] == OPPOSITE[side])

    return state.but(**{side: joins(side) for side in SIDES})


def _note_block(state: State, near: Near) -> State:
    fitting = (instrument for instrument, blocks in _INSTRUMENTS.items() if named(*blocks)[near["down"].id])
    return state.but(instrument=next(fitting, "harp"))


def _chorus_plant(state: State, near: Near) -> State:
    joined = {way: other.name in ("chorus_plant", "chorus_flower") for way, other in near.items()}
    joined["down"] |= near["down"].name == "end_stone"
    return state.but(**joined)


def _fire(state: State, near: Near) -> State:
    below = near["down"].id
    on_ground = tables.sturdy("up")[below] or tables.burns()[below]
    return state.but(**{way: bool(tables.burns()[near[way].id] and not on_ground) for way in ("up", *SIDES)})


def _vine(state: State, near: Near) -> State:
    on_no_wall = all(state[side] == "false" for side in SIDES)
    return state.but(up=on_no_wall or bool(tables.full_cube()[near["up"].id]))


def _ripe_stem(state: State, near: Near) -> State:
    fruit_sides = [side for side in SIDES if near[side].name == _FRUITS[state.name]]
    return block(f"attached_{state.name}", facing=fruit_sides[0]) if fruit_sides else state


def _pumpkin(state: State, near: Near) -> State:
    """Remove the face of a pumpkin on a stem. Before 1.13 all had one, but a stem now holds only a plain pumpkin."""
    on_stem = any(near[side] == block("attached_pumpkin_stem", facing=OPPOSITE[side]) for side in SIDES)
    return block("pumpkin") if on_stem else state


def _wall(state: State, near: Near) -> State:
    """Give a post to a wall with a block on top. Until 1.16 walls had no tall arms."""
    return state if tables.air()[near["up"].id] else state.but(up=True)
