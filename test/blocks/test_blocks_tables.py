import json

import numpy as np
import pytest

from hearth.blocks import UNKNOWN, State, block, tables, waterlogged
from hearth.blocks.classes import SAND
from hearth.blocks.neighbours.connections import raises_post
from hearth.blocks.registry import KINDS
from hearth.blocks.tables import FULL_FACE
from hearth.geometry import STEP


@pytest.mark.parametrize(
    ("spec", "sixteenths"),
    [
        *[(spec, []) for spec in ("air", "torch", "water", "poppy", "oak_fence_gate[open=true]", "snow[layers=1]")],
        ("stone", [(0, 0, 0, 16, 16, 16)]),
        ("oak_slab[type=bottom]", [(0, 0, 0, 16, 8, 16)]),
        ("oak_slab[type=top]", [(0, 8, 0, 16, 16, 16)]),
        ("oak_slab[type=double]", [(0, 0, 0, 16, 16, 16)]),
        ("oak_stairs[facing=north]", [(0, 0, 0, 16, 8, 16), (0, 8, 0, 16, 16, 8)]),
        ("oak_fence", [(6, 0, 6, 10, 24, 10)]),
        ("oak_door[facing=north]", [(0, 0, 13, 16, 16, 16)]),
        ("oak_trapdoor[half=top]", [(0, 13, 0, 16, 16, 16)]),
        ("dirt_path", [(0, 0, 0, 16, 15, 16)]),
        ("red_carpet", [(0, 0, 0, 16, 1, 16)]),
        ("snow[layers=5]", [(0, 0, 0, 16, 8, 16)]),
        ("chest", [(1, 0, 1, 15, 14, 15)]),
    ],
)
def test_collision_shapes(spec, sixteenths):
    state = block(spec)
    assert [tuple(16 * edge for edge in box) for box in state.boxes] == sixteenths
    assert tables.shapes()[tables.shape_ids()[state.id]] == state.boxes
    assert tables.collides()[state.id] == bool(sixteenths)
    assert tables.full_cube()[state.id] == (sixteenths == [(0, 0, 0, 16, 16, 16)])


@pytest.mark.parametrize(
    ("level", "specs"),
    [
        (0, "stone furnace candle[candles=4] campfire[lit=false] redstone_lamp redstone_torch[lit=false] cave_vines"),
        (0, "sea_pickle[waterlogged=false] glow_lichen respawn_anchor copper_bulb light[level=0]"),
        (3, "candle[lit=true] red_candle_cake[lit=true] magma_block respawn_anchor[charges=1]"),
        (4, "waxed_oxidized_copper_bulb[lit=true] light[level=4]"),
        (7, "redstone_torch glow_lichen[up=true] ender_chest respawn_anchor[charges=2]"),
        (9, "blue_candle[lit=true,candles=3] deepslate_redstone_ore[lit=true] sea_pickle[pickles=2]"),
        (10, "soul_lantern soul_torch soul_campfire"),
        (12, "candle[lit=true,candles=4] exposed_copper_bulb[lit=true]"),
        (13, "furnace[lit=true] smoker[lit=true] blast_furnace[lit=true]"),
        (14, "torch wall_torch end_rod cave_vines[berries=true]"),
        (15, "lantern campfire glowstone lava redstone_lamp[lit=true] copper_bulb[lit=true] sea_pickle[pickles=4]"),
    ],
)
def test_light_given(level, specs):
    assert {spec: block(spec).light for spec in specs.split()} == dict.fromkeys(specs.split(), level)


@pytest.mark.parametrize(
    ("level", "specs"),
    [
        (0, "air glass glass_pane oak_slab oak_stairs oak_door dirt_path snow tube_coral[waterlogged=false]"),
        (1, "water ice cobweb oak_leaves oak_slab[waterlogged=true] kelp"),
        (15, "stone oak_slab[type=double] tinted_glass mud soul_sand snow[layers=8]"),
    ],
)
def test_light_stopped(level, specs):
    assert {spec: block(spec).opacity for spec in specs.split()} == dict.fromkeys(specs.split(), level)


def test_slabs_shade_by_their_shape_and_trapdoors_do_not():
    low, high, hatch = (block(spec).id for spec in ("oak_slab", "oak_slab[type=top]", "oak_trapdoor"))
    down, east, west = map(tables.light_faces, ("down", "east", "west"))
    assert down[[low, high, hatch]].tolist() == [FULL_FACE, 0, 0]
    assert east[low] | west[high] == FULL_FACE != east[low] | west[low]


@pytest.mark.parametrize(
    ("spec", "faces"),
    [
        *[(spec, list(STEP)) for spec in ("stone", "glass", "mud", "soul_sand")],
        *[(spec, []) for spec in ("oak_leaves", "oak_fence", "chest", "air")],
        ("oak_slab[type=top]", ["up"]),
        ("dirt_path", ["down"]),
        ("oak_stairs[facing=east]", ["east", "down"]),
        ("oak_stairs[facing=east,shape=outer_left]", ["down"]),
        ("oak_stairs[facing=east,shape=inner_left,half=top]", ["north", "east", "up"]),
        ("oak_trapdoor[facing=north,open=true]", ["south"]),
    ],
)
def test_sturdy_faces(spec, faces):
    assert [direction for direction in STEP if tables.sturdy(direction)[block(spec).id]] == faces


def test_what_counts_as_solid():
    solid = ["stone", "oak_slab", "oak_trapdoor", "oak_fence", "oak_sign", "lantern", "glass_pane", "oak_leaves"]
    loose = ["air", "water", "red_carpet", "torch", "ladder", "flower_pot", "snow[layers=8]", "candle"]
    assert [spec for spec in solid + loose if tables.solid()[block(spec).id]] == solid


def test_selecting_by_name_and_property():
    chosen = tables.named("minecraft:oak_l?g", "*_hyphae") & tables.having("axis", "x")
    stems = ("warped", "stripped_warped", "crimson", "stripped_crimson")
    expected = [block(name, axis="x") for name in ("oak_log", *(f"{stem}_hyphae" for stem in stems))]
    assert list(map(State.of, np.flatnonzero(chosen))) == expected
    assert not tables.named("no_such_block").any()


def test_waterlogging_changes_nothing_else():
    ids = np.arange(UNKNOWN + 1, dtype=np.uint16)
    states = map(State.of, range(UNKNOWN))
    expected = [(state.but(waterlogged=True) if "waterlogged" in state else state).id for state in states]
    assert waterlogged(ids).tolist() == [*expected, UNKNOWN]


@pytest.mark.parametrize(
    "name",
    [name for name in tables.__all__ if name not in ("FULL_FACE", "shapes", "block_ids", "named", "having")],
)
def test_a_table_is_read_only_and_has_nothing_for_unknown(name):
    table = getattr(tables, name)(*["up"] * (name in ("sturdy", "light_faces")))
    assert (len(table), table[UNKNOWN], table.flags.writeable) == (UNKNOWN + 1, 0, False)


def test_classes_are_the_tags_of_the_game(samples):
    tags = json.loads((samples / "block-tags-1.21.1.json").read_text(encoding="utf-8"))["minecraft:block"]
    classes = {
        "air": tables.air(),
        "climbable": tables.climbable(),
        "dirt": tables.soil(),
        "leaves": tables.leaves(),
        "logs": tables.logs(),
        "replaceable": tables.replaceable(),
        "wall_post_override": raises_post(),
        "sand": tables.named(*SAND),
        "stairs": tables.named("*_stairs"),
        "all_signs": tables.named("*_sign"),
        **{f"{kind}s": tables.named(f"*_{kind}") for kind in ("wall", "fence", "fence_gate", "door", "bed", "slab")},
    }
    names = list(KINDS)
    for tag, members in classes.items():
        ours = {names[number] for number in tables.block_ids()[members].tolist()}
        assert ours == {names[number] for number in tags[f"minecraft:{tag}"]}, tag
