import random

import numpy as np
import pytest
from physics_support import built, scattered

from hearth.blocks import UNKNOWN, State, block, neighbour_updates, tables, transformed
from hearth.geometry import STEP, Box, Frame, Region, shifted
from hearth.geometry.keys import NO_KEYS, pos_of

HERE = (0, 0, 0)
WALL, POSTLESS = "cobblestone_wall", "cobblestone_wall[up=false]"
RUBBLE = [
    *("air", "stone", "torch", "oak_fence", "glass_pane", "brick_wall", "brick_wall", "oak_fence_gate"),
    *("oak_leaves", "oak_leaves", "oak_leaves", "oak_log", "snow", "grass_block", "oak_slab"),
    *(f"oak_stairs[facing={side}]" for side in ("north", "east", "south", "west")),
]


def written(volume, cells):
    """The volume after a write and the updates that follow it."""
    volume = volume.with_blocks(cells)
    keys, ids = neighbour_updates(volume.read, Region.of(list(cells)).keys)
    for key, state_id in zip(keys, ids, strict=True):
        volume.states[tuple(np.subtract(pos_of(key), volume.box.low))] = state_id
    return volume


def settled(cells, outside=0):
    return written(scattered(cells, outside), cells)


def among(spec, outside=0, **neighbours):
    return settled({HERE: spec, **{STEP[side]: other for side, other in neighbours.items()}}, outside).state(HERE)


def rubble(seed):
    draw = random.Random(seed)
    return {pos: draw.choice(RUBBLE) for pos in Region.of(Box(0, 0, 0, 5, 3, 5))}


@pytest.mark.parametrize(
    ("neighbour", "joined_by"),
    [
        *[(spec, "fence nether pane wall") for spec in ("stone", "glass", "oak_stairs[facing=west]", "soul_sand")],
        *[(spec, "") for spec in ("air", "oak_leaves", "melon", "pumpkin", "barrier", "red_shulker_box", "chest")],
        *[(spec, "") for spec in ("oak_slab", "dirt_path", "oak_stairs[facing=east]", "oak_fence_gate[facing=east]")],
        ("spruce_fence", "fence"),
        ("nether_brick_fence", "nether"),
        ("oak_fence_gate[facing=north]", "fence nether wall"),
        *[(spec, "pane wall") for spec in ("iron_bars", "red_stained_glass_pane", "brick_wall")],
    ],
)
def test_what_joins_what(neighbour, joined_by):
    kinds = {"fence": "oak_fence", "nether": "nether_brick_fence", "pane": "glass_pane", "wall": WALL}
    joined = [kind for kind, spec in kinds.items() if among(spec, east=neighbour)["east"] in ("true", "low")]
    assert joined == joined_by.split()


def test_a_fence_lets_go_of_what_is_removed_and_stays_waterlogged():
    volume = settled({HERE: "oak_fence[waterlogged=true]", (1, 0, 0): "stone", (-1, 0, 0): "stone"})
    assert written(volume, {(1, 0, 0): "air"}).state(HERE) is block("oak_fence[west=true,waterlogged=true]")


@pytest.mark.parametrize(
    ("sides", "above", "height", "post"),
    [
        ("", "air", "low", True),
        ("east", "air", "low", True),
        ("east north", "air", "low", True),
        ("east west north", "air", "low", True),
        ("east west", "air", "low", False),
        ("east west north south", "air", "low", False),
        ("east west", "stone", "tall", False),
        ("east west", "red_carpet", "tall", False),
        ("east north", "stone", "tall", True),
        ("east west", "oak_slab[type=top]", "low", False),
        *[("east west", above, "low", True) for above in ("torch", "lantern", "oak_fence", "oak_sign", WALL)],
    ],
)
def test_the_arms_and_post_of_a_wall(sides, above, height, post):
    found = among(WALL, up=above, **dict.fromkeys(sides.split(), "stone"))
    assert found is block(WALL, up=post, **dict.fromkeys(sides.split(), height))


def test_a_post_runs_down_a_whole_wall_and_goes_again():
    cells = {**dict.fromkeys(Region.of(Box(-1, 0, 0, 1, 5, 0)), WALL), (0, 6, 0): "air"}
    bare = settled(cells)
    assert bare.state(HERE) is block(POSTLESS, east="tall", west="tall")
    lit = written(bare, {(0, 6, 0): "torch"})
    assert [lit.state((0, y, 0))["up"] for y in range(6)] == ["true"] * 6
    assert written(lit, {(0, 6, 0): "air"}) == bare


@pytest.mark.parametrize(
    ("side", "post", "lowered"), [("east", WALL, True), ("north", WALL, False), ("east", "stone", False)]
)
def test_a_gate_sinks_beside_a_wall(side, post, lowered):
    assert among(block("oak_fence_gate", in_wall=not lowered), **{side: post}) is block(
        "oak_fence_gate", in_wall=lowered
    )


@pytest.mark.parametrize(
    ("facings", "shape"),
    [
        ({}, "straight"),
        ({"north": "west"}, "outer_left"),
        ({"north": "east"}, "outer_right"),
        ({"south": "west"}, "inner_left"),
        ({"south": "east"}, "inner_right"),
        ({"north": "south", "east": "east"}, "straight"),
        ({"north": "west", "east": "north"}, "straight"),
        ({"north": "west", "west": "north"}, "outer_left"),
        ({"south": "west", "west": "north"}, "straight"),
        ({"south": "west", "east": "north"}, "inner_left"),
        ({"north": "west", "south": "east"}, "outer_left"),
    ],
)
def test_the_corners_of_stairs_that_face_north(facings, shape):
    others = {side: block("brick_stairs", facing=facing) for side, facing in facings.items()}
    assert among("oak_stairs[facing=north,shape=inner_right]", **others)["shape"] == shape


def test_stairs_do_not_turn_with_those_of_the_other_half():
    assert among("oak_stairs[facing=north]", north="oak_stairs[facing=west,half=top]")["shape"] == "straight"


def test_a_fence_joins_the_side_that_a_corner_gives_to_stairs():
    volume = settled({HERE: "oak_stairs[facing=north]", (-1, 0, 0): "oak_fence", (0, 0, 1): "air"})
    assert volume.state((-1, 0, 0))["east"] == "false"
    assert written(volume, {(0, 0, 1): "oak_stairs[facing=west]"}).state((-1, 0, 0))["east"] == "true"


def test_leaf_distance_falls_and_rises_along_a_branch():
    def distances(volume):
        return [int(volume.state((x, 0, 0))["distance"]) for x in range(1, 10)]

    bare = built(Box(0, 0, 0, 10, 0, 0), (Box(1, 0, 0, 9, 0, 0), "oak_leaves"))
    one_log = written(bare, {HERE: "stripped_birch_wood"})
    assert distances(one_log) == [1, 2, 3, 4, 5, 6, 7, 7, 7]
    two_logs = written(one_log, {(10, 0, 0): "oak_log"})
    assert distances(two_logs) == [1, 2, 3, 4, 5, 4, 3, 2, 1]
    assert distances(written(two_logs, {HERE: "oak_planks"})) == [7, 7, 7, 6, 5, 4, 3, 2, 1]
    assert written(one_log, {HERE: "air"}) == bare


@pytest.mark.parametrize("ground", ["grass_block", "podzol", "mycelium"])
@pytest.mark.parametrize("cover", ["snow", "snow_block", "powder_snow"])
def test_ground_is_snowy_while_snow_lies_on_it(ground, cover):
    assert among(ground, up=cover)["snowy"] == "true"
    covered = written(scattered({HERE: ground, (0, 1, 0): "air"}), {(0, 1, 0): cover})
    assert covered.state(HERE)["snowy"] == "true"
    assert written(covered, {(0, 1, 0): "white_carpet"}).state(HERE)["snowy"] == "false"


@pytest.mark.parametrize(
    "spec",
    [
        "oak_fence[east=true]",
        "glass_pane[north=true,south=true]",
        "brick_wall[east=tall,west=low,up=false]",
        "oak_fence_gate[in_wall=true]",
        "oak_stairs[shape=inner_right]",
        "oak_leaves[distance=3]",
        "grass_block[snowy=true]",
    ],
)
def test_unknown_neighbours_leave_a_block_as_it_is(spec):
    assert among(spec, UNKNOWN) is block(spec)


def test_the_known_sides_beside_an_unknown_one_still_change():
    found = among("oak_fence[east=true,north=true]", UNKNOWN, east="air", west="stone")
    assert found is block("oak_fence[west=true,north=true]")


@pytest.mark.parametrize("seed", range(4))
def test_the_order_of_writes_does_not_matter(seed):
    cells = rubble(seed)
    volume = settled(rubble(seed + 100))
    for pos in random.Random(seed).sample(list(cells), len(cells)):
        volume = written(volume, {pos: cells[pos]})
    assert volume == settled(cells)
    assert len(neighbour_updates(volume.read, Region.of(volume.box).keys)[0]) == 0


@pytest.mark.parametrize("frame", [Frame(turns=1), Frame(mirrored=True)])
def test_turned_blocks_settle_as_settled_blocks_turn(frame):
    def turned(cells):
        ids = transformed(np.array([block(spec).id for spec in cells.values()], np.uint16), frame)
        return dict(zip(map(frame.pos, cells), map(State.of, ids), strict=True))

    cells = rubble(7)
    volume = settled(cells)
    assert settled(turned(cells)) == scattered(turned({pos: volume.state(pos) for pos in cells}))


def test_leaves_match_a_plain_search_after_logs_are_felled():
    draw = random.Random(3)
    cells = {
        pos: draw.choice(["oak_leaves"] * 30 + ["air"] * 20 + ["oak_log"]) for pos in Region.of(Box(0, 0, 0, 9, 5, 9))
    }
    logs = [pos for pos, spec in cells.items() if spec == "oak_log"]
    volume = written(settled(cells), dict.fromkeys(logs[2:], "air"))
    steps = dict.fromkeys(logs[:2], 0)
    for distance in range(1, 7):
        near = [shifted(pos, side) for pos in steps for side in STEP]
        steps = {pos: distance for pos in near if cells.get(pos) == "oak_leaves"} | steps
    leaves = [pos for pos, spec in cells.items() if spec == "oak_leaves"]
    assert [int(volume.state(pos)["distance"]) for pos in leaves] == [steps.get(pos, 7) for pos in leaves]


def test_only_sensitive_blocks_change_and_they_come_in_key_order():
    volume = scattered(rubble(0))
    keys, ids = neighbour_updates(volume.read, Region.of(volume.box).keys[::-1])
    assert len(keys) and (np.diff(keys) > 0).all()
    assert (ids != volume.read(keys)).all() and tables.sensitive()[ids].all()
    assert [len(part) for part in neighbour_updates(volume.read, NO_KEYS)] == [0, 0]
