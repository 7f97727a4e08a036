import numpy as np
import pytest
from physics_support import reported, scattered

from hearth.blocks import UNKNOWN, BlockVolume, State, tables, unsupported
from hearth.geometry import STEP, Box, Region

HERE = (0, 0, 0)


def stays(spec, **neighbours):
    return HERE not in reported(unsupported, {HERE: spec, **{STEP[side]: other for side, other in neighbours.items()}})


@pytest.mark.parametrize(
    ("spec", "side", "holding", "failing"),
    [
        ("torch", "down", "stone glass oak_fence brick_wall glass_pane oak_slab[type=top]", "oak_slab oak_leaves"),
        ("wall_torch[facing=east]", "west", "stone oak_stairs[facing=east]", "oak_fence oak_stairs[facing=west]"),
        ("ladder[facing=north]", "south", "oak_log glass", "oak_leaves glass_pane"),
        ("lantern", "down", "oak_fence barrel", "chest dirt_path red_carpet"),
        ("lantern[hanging=true]", "up", "chain oak_fence oak_slab", "chain[axis=x] oak_fence_gate oak_leaves"),
        ("oak_hanging_sign", "up", "stone chain oak_hanging_sign", "oak_slab[type=top]"),
        ("oak_wall_sign[facing=south]", "north", "stone oak_fence oak_sign", "torch red_carpet"),
        ("red_banner", "down", "oak_slab oak_leaves", "water"),
        ("stone_button[face=ceiling]", "up", "stone oak_slab", "oak_fence"),
        ("lever[face=wall,facing=west]", "east", "stone", "oak_slab"),
        ("bell[attachment=ceiling]", "up", "oak_fence stone", "oak_leaves"),
        ("bell[attachment=single_wall,facing=east]", "east", "stone", "oak_fence"),
        ("oak_door", "down", "stone oak_slab[type=top] mud", "dirt_path oak_slab oak_fence"),
        ("red_carpet", "down", "oak_fence water tripwire", "cave_air"),
        ("oak_pressure_plate", "down", "oak_fence hopper stone", "oak_slab"),
        ("rail", "down", "stone hopper", "oak_fence"),
        ("snow", "down", "grass_block oak_leaves soul_sand snow[layers=8]", "ice packed_ice dirt_path oak_slab snow"),
        ("sand", "down", "stone oak_fence torch", "water short_grass fire"),
        ("anvil", "down", "stone", "lava"),
        ("poppy", "down", "grass_block coarse_dirt moss_block farmland", "stone sand gravel dirt_path"),
        ("tall_grass", "down", "podzol mud", "clay"),
        ("wheat", "down", "farmland", "dirt"),
        ("dead_bush", "down", "sand red_terracotta dirt", "stone red_glazed_terracotta farmland"),
        ("bamboo", "down", "gravel sand dirt bamboo", "stone"),
        ("azalea", "down", "clay moss_block", "sand"),
        ("red_mushroom", "down", "mycelium stone mud soul_sand", "glass tinted_glass oak_leaves oak_slab[type=top]"),
        ("cactus", "down", "sand cactus", "dirt"),
        ("lily_pad", "down", "water ice", "water[level=2] dirt"),
        ("seagrass", "down", "gravel stone", "magma_block water"),
        ("kelp", "down", "sand kelp_plant", "magma_block water"),
        ("cocoa[facing=east]", "east", "jungle_log stripped_jungle_wood", "oak_log"),
        ("vine[north=true]", "north", "stone oak_leaves", "oak_fence"),
        ("vine[north=true]", "up", "vine[north=true]", "vine[south=true] stone"),
        ("cave_vines", "up", "stone cave_vines_plant", "oak_leaves"),
        ("pointed_dripstone[vertical_direction=down]", "up", "stone", "pointed_dripstone[vertical_direction=up]"),
    ],
)
def test_what_holds_what(spec, side, holding, failing):
    tried = [*holding.split(), *failing.split(), "air"]
    assert [other for other in tried if stays(spec, **{side: other})] == holding.split()


@pytest.mark.parametrize("ground", ["dirt_path", "farmland"])
def test_a_solid_block_turns_trodden_and_tilled_ground_to_dirt(ground):
    harmless = ["air", "oak_fence_gate", "red_carpet", "wheat"]
    tried = [*harmless, "stone", "oak_fence", "oak_slab", "lantern", "oak_sign"]
    assert [above for above in tried if stays(ground, up=above)] == harmless


def test_some_blocks_need_two_things():
    assert not stays("cactus", down="sand", east="oak_fence")
    assert not stays("red_concrete_powder", down="stone", east="water")
    assert not stays("rail[shape=ascending_east]", down="stone")
    assert stays("rail[shape=ascending_east]", down="stone", east="stone")
    assert not stays("vine[north=true,east=true]", north="stone")


@pytest.mark.parametrize(("beside", "lasts"), [("water", True), ("oak_slab[waterlogged=true]", True), ("ice", False)])
def test_sugar_cane_needs_water_beside_its_soil(beside, lasts):
    cells = {(0, 1, 0): "sugar_cane", HERE: "sugar_cane", (0, -1, 0): "dirt", (1, -1, 0): beside}
    assert list(reported(unsupported, cells)) == ([] if lasts else [HERE])


@pytest.mark.parametrize(
    "spec", ["stone", "potted_oak_sapling", "oak_trapdoor", "red_bed", "chain", "oak_leaves[persistent=true]"]
)
def test_some_blocks_need_nothing(spec):
    assert stays(spec)


def test_a_reason_says_what_is_needed_and_where():
    found = reported(unsupported, {HERE: "wall_torch[facing=east]", (3, 0, 0): "poppy"})
    assert found == {HERE: "wall_torch needs a sturdy face to its west", (3, 0, 0): "poppy needs soil below"}


def test_leaves_decay_beyond_six_steps_whatever_distance_they_state():
    cells = {HERE: "oak_log", **{(x, 0, 0): "oak_leaves[distance=1]" for x in range(1, 9)}}
    assert list(reported(unsupported, cells)) == [(7, 0, 0), (8, 0, 0)]
    read = scattered(cells).read
    assert [x for x in range(9) if unsupported(read, Region.of((x, 0, 0)).keys)] == [7, 8]


def test_asking_about_one_leaf_agrees_with_asking_about_all():
    # True distances, which a log would have given, but with a gap in the branch.
    branch = {(x, 0, 0): f"oak_leaves[distance={x}]" for x in range(1, 8)}
    for gap, doomed in ((8, [7]), (3, [4, 5, 6, 7]), (0, [1, 2, 3, 4, 5, 6, 7])):
        cells = {HERE: "oak_log", **branch, (gap, 0, 0): "air"}
        read = scattered(cells).read
        assert [x for x, _, _ in reported(unsupported, cells)] == doomed
        assert [x for x in range(8) if unsupported(read, Region.of((x, 0, 0)).keys)] == doomed


def test_leaves_that_state_distance_seven_decay_beside_a_log():
    assert reported(unsupported, {HERE: "oak_leaves", (1, 0, 0): "oak_log"}) == {
        HERE: "foliage decays because it has distance=7"
    }


def test_unknown_neighbours_hold_every_state_that_can_last_at_all():
    box = Box(0, 0, 0, 2 * UNKNOWN - 1, 0, 0)
    states = np.full(box.size, UNKNOWN, np.uint16)
    states[::2, 0, 0] = np.arange(UNKNOWN)
    found = unsupported(BlockVolume(box, states, outside=UNKNOWN).read, Region.of(box).keys)
    faceless = tables.named("vine", "glow_lichen", "sculk_vein").copy()
    for face in STEP:
        faceless &= ~tables.having(face, "true")
    doomed = faceless | tables.having("persistent", "false") & tables.having("distance", "7")
    assert [State.of(x // 2) for (x, _, _), _ in found] == list(map(State.of, np.flatnonzero(doomed)))
