"""The built-in shape of each block state.

Most blocks are drawn as their collision boxes. The others are described here, facing north, in sixteenths of a block.
"""

import re
from collections.abc import Callable, Sequence
from functools import cache

from hearth.blocks import State
from hearth.blocks.colours import colour_of
from hearth.render.block_textures import Surfaces, built_in_surfaces, pattern_of
from hearth.render.faces import CELL, TURNS, Face, cross, cuboid, moved, scaled, sheet, turned
from hearth.render.texture_patterns import pattern

_Shape = Callable[[State, Surfaces], list[Face]]
_SHAPES: list[tuple[str, _Shape]] = []
_PLANTS = ("stalks", "blades", "blossoms", "bush", "flower", "flame")
_LAST_AGES = {"beetroots": 3, "nether_wart": 3, "torchflower_crop": 1, "pitcher_crop": 4}


def built_in_faces(state: State, surfaces: Surfaces = built_in_surfaces) -> list[Face]:
    return _shape_of(state.name)(state, surfaces)


@cache
def _shape_of(name: str) -> _Shape:
    otherwise = _plant if pattern_of(name) in _PLANTS else _collision_shape
    return next((shape for names, shape in _SHAPES if re.fullmatch(names, name)), otherwise)


def _draws(names: str) -> Callable[[_Shape], _Shape]:
    """Register a function as the shape of the blocks whose names match a regular expression."""

    def register(shape: _Shape) -> _Shape:
        _SHAPES.append((names, shape))
        return shape

    return register


def _boxes(name: str, surfaces: Surfaces, *boxes: Sequence[float]) -> list[Face]:
    return [face for box in boxes for face in cuboid(box, *surfaces(name))]


def _plain(name: str, *boxes: Sequence[float]) -> list[Face]:
    """Draw boxes in built-in textures. For small fittings, a pack's texture of the whole block would look wrong."""
    return _boxes(name, built_in_surfaces, *boxes)


def _facing(state: State, faces: list[Face]) -> list[Face]:
    if "rotation" in state:
        return turned(faces, 1, 180 + 22.5 * int(state["rotation"]))
    return turned(faces, 1, TURNS.get(state.properties.get("facing", ""), 0))


def _along_axis(state: State, faces: list[Face]) -> list[Face]:
    axis = state.properties.get("axis", "y")
    return faces if axis == "y" else turned(faces, 2 if axis == "x" else 0, 90)


def _arms(state: State, arm: list[Face], value: str = "true") -> list[Face]:
    return [face for side, turn in TURNS.items() if state[side] == value for face in turned(arm, 1, turn)]


def _collision_shape(state: State, surfaces: Surfaces) -> list[Face]:
    if state.boxes == ((0, 0, 0, 1, 1, 1),):
        return _along_axis(state, _boxes(state.name, surfaces, CELL))
    return _boxes(state.name, surfaces, *([16 * n for n in box] for box in state.boxes))


@_draws("cobweb")
def _plant(state: State, surfaces: Surfaces) -> list[Face]:
    if state.properties.get("half") == "lower":
        return cross(pattern("stalks", colour_of("fern")))
    return cross(surfaces(state.name)[0])


@_draws("(cave_|void_)?air|barrier|light|structure_void|moving_piston|bubble_column")
def _nothing(state: State, surfaces: Surfaces) -> list[Face]:
    return []


@_draws("water|lava")
def _fluid(state: State, surfaces: Surfaces) -> list[Face]:
    level = int(state["level"])
    return _boxes(state.name, surfaces, (0, 0, 0, 16, 16 if level >= 8 else 14 - 1.75 * level, 16))


@_draws("powder_snow|mud|soul_sand|honey_block|end_gateway|scaffolding|.*mangrove_roots")
def _whole(state: State, surfaces: Surfaces) -> list[Face]:
    return _boxes(state.name, surfaces, CELL)


@_draws("snow")
def _snow(state: State, surfaces: Surfaces) -> list[Face]:
    return _boxes(state.name, surfaces, (0, 0, 0, 16, 2 * int(state["layers"]), 16))


@_draws(".*_fence")
def _fence(state: State, surfaces: Surfaces) -> list[Face]:
    rails = _boxes(state.name, surfaces, (7, 6, 0, 9, 9, 6), (7, 12, 0, 9, 15, 6))
    return _boxes(state.name, surfaces, (6, 0, 6, 10, 16, 10)) + _arms(state, rails)


@_draws(".*_fence_gate")
def _gate(state: State, surfaces: Surfaces) -> list[Face]:
    leaf = _boxes(state.name, surfaces, (2, 6, 7, 6, 9, 9), (2, 12, 7, 6, 15, 9), (6, 6, 7, 8, 15, 9))
    swing = 90 if state["open"] == "true" else 0
    posts = _boxes(state.name, surfaces, (0, 5, 7, 2, 16, 9), (14, 5, 7, 16, 16, 9))
    gate = posts + turned(leaf, 1, -swing, (1, 0, 8)) + turned(turned(leaf, 1, 180), 1, swing, (15, 0, 8))
    drop = 3 if state["in_wall"] == "true" else 0
    return _facing(state, moved(gate, (0, -drop, 0)))


@_draws(".*_wall")
def _wall(state: State, surfaces: Surfaces) -> list[Face]:
    faces = _boxes(state.name, surfaces, (4, 0, 4, 12, 16, 12)) if state["up"] == "true" else []
    for value, height in (("low", 14), ("tall", 16)):
        faces += _arms(state, _boxes(state.name, surfaces, (5, 0, 0, 11, height, 8)), value)
    return faces


@_draws("wheat|carrots|potatoes|beetroots|nether_wart|.*_crop|(pumpkin|melon)_stem")
def _crop(state: State, surfaces: Surfaces) -> list[Face]:
    grown = (int(state["age"]) + 1) / (_LAST_AGES.get(state.name, 7) + 1)
    name = "pumpkin_stem" if state.name == "wheat" and grown < 0.8 else state.name  # green until it is nearly ripe
    rows = [face for at in (4, 12) for face in sheet((0, 0, at, 16, 16, at), surfaces(name)[0])]
    # Without a level sheet, a field would look bare from above.
    foliage = sheet((1, 6, 1, 15, 6, 15), pattern("leaves" if grown > 0.5 else "specks", colour_of(name)))
    return moved(scaled(rows + turned(rows, 1, 90) + foliage, (1, grown, 1)), (0, -0.9, 0))


@_draws("(brown|red)_mushroom")
def _mushroom(state: State, surfaces: Surfaces) -> list[Face]:
    return _plain("mushroom_stem", (7, 0, 7, 9, 4, 9)) + _plain(state.name, (5, 4, 5, 11, 6, 11))


@_draws("potted_.*")
def _potted(state: State, surfaces: Surfaces) -> list[Face]:
    plant = cross(surfaces(state.name.removeprefix("potted_"))[0])
    return _plain("flower_pot", (5, 0, 5, 11, 6, 11)) + moved(scaled(plant, (0.6, 0.7, 0.6)), (0, 5, 0))


@_draws("(flowering_)?azalea")
def _azalea(state: State, surfaces: Surfaces) -> list[Face]:
    return _plain("oak_log", (7, 0, 7, 9, 6, 9)) + _plain(f"{state.name}_leaves", (0, 6, 0, 16, 16, 16))


@_draws(".*torch")
def _torch(state: State, surfaces: Surfaces) -> list[Face]:
    torch = _plain("oak_log", (7, 0, 7, 9, 8, 9)) + _plain(state.name, (6.5, 8, 6.5, 9.5, 11, 9.5))
    return _facing(state, moved(turned(torch, 0, 22.5, (8, 0, 8)), (0, 3, 8))) if "facing" in state else torch


@_draws("bell")
def _bell(state: State, surfaces: Surfaces) -> list[Face]:
    body = _plain("bell", (5, 6, 5, 11, 13, 11), (4, 4, 4, 12, 6, 12))
    posts = [(0, 0, 6, 2, 16, 10), (14, 0, 6, 16, 16, 10)] if state["attachment"] == "floor" else []
    bars = {"ceiling": (7, 13, 7, 9, 16, 9), "floor": (2, 13, 7, 14, 15, 9)}
    bar = bars.get(state["attachment"], (7, 13, 0, 9, 15, 16))
    return _facing(state, body + _plain("dark_oak_planks", bar, *posts))


@_draws("(soul_)?lantern")
def _lantern(state: State, surfaces: Surfaces) -> list[Face]:
    lamp = _plain(state.name, (5, 1, 5, 11, 6, 11))
    lamp += _plain("chain", (5, 0, 5, 11, 1, 11), (5, 6, 5, 11, 7, 11), (6, 7, 6, 10, 9, 10))
    hanging = moved(lamp, (0, 1, 0)) + _plain("chain", (7.5, 10, 7.5, 8.5, 16, 8.5))
    return hanging if state["hanging"] == "true" else lamp


@_draws("chain")
def _chain(state: State, surfaces: Surfaces) -> list[Face]:
    links = [(7, y, 7.5, 9, y + 4, 8.5) if y % 8 else (7.5, y, 7, 8.5, y + 4, 9) for y in range(0, 16, 4)]
    return _along_axis(state, _plain("chain", *links))


@_draws(".*campfire")
def _campfire(state: State, surfaces: Surfaces) -> list[Face]:
    logs = _plain("oak_log", (1, 0, 0, 5, 4, 16), (11, 0, 0, 15, 4, 16), (0, 3, 1, 16, 7, 5), (0, 3, 11, 16, 7, 15))
    flames = cross(surfaces(state.name.replace("camp", ""))[0]) if state["lit"] == "true" else []
    return _facing(state, logs) + flames


@_draws(".*_sign")
def _sign(state: State, surfaces: Surfaces) -> list[Face]:
    if "hanging" in state.name:
        faces = _plain(state.name, (1, 0, 7, 15, 10, 9), *([(0, 14, 6, 16, 16, 10)] if "facing" in state else []))
        return _facing(state, faces + _plain("chain", (3, 10, 7.5, 4, 16, 8.5), (12, 10, 7.5, 13, 16, 8.5)))
    boxes = [(0, 4, 14, 16, 12, 16)] if "facing" in state else [(0, 8, 7, 16, 16, 9), (7, 0, 7, 9, 8, 9)]
    return _facing(state, _plain(state.name, *boxes))


@_draws(".*_banner")
def _banner(state: State, surfaces: Surfaces) -> list[Face]:
    flag = _plain(state.name, (1, 3, 6, 15, 29, 7)) + _plain("oak_planks", (1, 28, 7, 15, 29, 9))
    standing = flag + _plain("oak_planks", (7, 0, 7, 9, 28, 9))
    return _facing(state, moved(flag, (0, -15, 7)) if "facing" in state else standing)


@_draws(".*_bed")
def _bed(state: State, surfaces: Surfaces) -> list[Face]:
    half = _plain("oak_planks", (0, 3, 0, 16, 5, 16), (0, 0, 0, 3, 3, 3), (13, 0, 0, 16, 3, 3))
    if state["part"] == "foot":
        return _facing(state, turned(half, 1, 180) + _plain(state.name, (0, 5, 0, 16, 9, 16)))
    return _facing(state, half + _plain("white_wool", (0, 5, 0, 16, 9, 7)) + _plain(state.name, (0, 5, 7, 16, 9, 16)))


@_draws(".*_button|lever|tripwire_hook")
def _switch(state: State, surfaces: Surfaces) -> list[Face]:
    faces = _plain(state.name, (5, 6, 14, 11, 10, 16))
    if not state.name.endswith("button"):
        faces += _plain("oak_planks", (7, 7, 8, 9, 9, 14))
    return _facing(state, turned(faces, 0, {"floor": -90, "ceiling": 90}.get(state.properties.get("face", ""), 0)))


@_draws(".*_pressure_plate")
def _plate(state: State, surfaces: Surfaces) -> list[Face]:
    return _boxes(state.name, surfaces, (1, 0, 1, 15, 1, 15))


@_draws("ladder")
def _ladder(state: State, surfaces: Surfaces) -> list[Face]:
    return _facing(state, sheet((0, 0, 15, 16, 16, 15), surfaces(state.name)[0]))


@_draws("vine|glow_lichen|sculk_vein")
def _clinging(state: State, surfaces: Surfaces) -> list[Face]:
    north = sheet((0, 0, 0.8, 16, 16, 0.8), surfaces(state.name)[0])
    flat = [turn for side, turn in (("up", -90), ("down", 90)) if state.properties.get(side) == "true"]
    return _arms(state, north) + [face for turn in flat for face in turned(north, 0, turn)]


@_draws(".*rail")
def _rail(state: State, surfaces: Surfaces) -> list[Face]:
    track = sheet((0, 1, 0, 16, 1, 16), surfaces(state.name)[0])
    first, _, second = state["shape"].partition("_")
    if first == "ascending":
        return turned(turned(scaled(track, (1, 1, 2**0.5), (8, 1, 16)), 0, -45, (8, 1, 16)), 1, TURNS[second])
    return turned(track, 1, TURNS[first])


@_draws("lily_pad|pink_petals|frogspawn|redstone_wire|tripwire|end_portal")
def _flat(state: State, surfaces: Surfaces) -> list[Face]:
    return sheet((0, 0.5, 0, 16, 0.5, 16), surfaces(state.name)[0])


@_draws("nether_portal")
def _portal(state: State, surfaces: Surfaces) -> list[Face]:
    return _boxes(state.name, surfaces, (0, 0, 6, 16, 16, 10) if state["axis"] == "x" else (6, 0, 0, 10, 16, 16))


@_draws("(water|lava|powder_snow)_cauldron")
def _filled_cauldron(state: State, surfaces: Surfaces) -> list[Face]:
    height = 6 + 3 * int(state.properties.get("level", 3))
    pot = _plain("cauldron", *([16 * n for n in box] for box in state.boxes))
    return pot + _plain(state.name.removesuffix("_cauldron"), (2, 4, 2, 14, height, 14))
