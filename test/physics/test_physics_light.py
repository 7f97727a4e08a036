import numpy as np
import pytest
from physics_support import built

from hearth.blocks import BlockVolume, block, tables
from hearth.geometry import OPPOSITE, STEP, Box, Region, shifted
from hearth.physics import block_light, sky_light

ROW = Box(0, 0, 0, 4, 0, 0)
SHAFT = Box(0, 0, 0, 0, 3, 0)


def test_light_fades_by_one_for_each_step():
    box = Box(-9, -3, -16, 9, 3, 2)
    x, y, z = np.ogrid[-9:10, -3:4, -16:3]
    levels = block_light(built(box, ((0, 0, 0), "lantern")), box)
    assert levels.dtype == np.uint8
    assert np.array_equal(levels, (15 - abs(x) - abs(y) - abs(z)).clip(0))


@pytest.mark.parametrize(
    ("spec", "levels"),
    [
        ("glass", [14, 13, 12, 11, 10]),
        ("water", [14, 13, 12, 11, 10]),
        ("stone", [14, 13, 0, 0, 0]),
        ("tinted_glass", [14, 13, 0, 0, 0]),
        ("oak_slab", [14, 13, 12, 11, 10]),
        ("oak_slab[type=double]", [14, 13, 0, 0, 0]),
        ("oak_stairs[facing=east]", [14, 13, 12, 0, 0]),
        ("oak_stairs[facing=west]", [14, 13, 0, 0, 0]),
        ("oak_stairs[facing=north]", [14, 13, 12, 11, 10]),
        ("glowstone", [14, 14, 15, 14, 13]),
    ],
)
def test_what_passes_torchlight(spec, levels):
    assert block_light(built(ROW, ((0, 0, 0), "torch"), ((2, 0, 0), spec)), ROW).ravel().tolist() == levels


def test_two_half_faces_shade_together():
    volume = built(ROW, ((0, 0, 0), "torch"), ((1, 0, 0), "oak_slab"), ((2, 0, 0), "oak_slab[type=top]"))
    assert block_light(volume, ROW).ravel().tolist() == [14, 13, 0, 0, 0]


def test_unlit_sources_and_those_outside_the_box_give_nothing():
    volume = built(ROW, ((0, 0, 0), "torch"), ((3, 0, 0), "campfire[lit=false]"))
    assert not block_light(volume, Box(1, 0, 0, 4, 0, 0)).any()


@pytest.mark.parametrize(
    ("spec", "downward"),
    [
        ("glass", [15, 15, 15]),
        ("oak_leaves", [14, 13, 12]),
        ("water", [14, 13, 12]),
        ("stone", [0, 0, 0]),
        ("oak_slab", [15, 0, 0]),
        ("oak_slab[type=top]", [0, 0, 0]),
    ],
)
@pytest.mark.parametrize("y", [2, 3])
def test_what_passes_daylight(spec, downward, y):
    levels = sky_light(built(SHAFT, ((0, y, 0), spec)), SHAFT).ravel().tolist()
    assert levels[y::-1][:3] == downward


def test_daylight_creeps_under_a_roof():
    box = Box(0, 0, 0, 4, 1, 0)
    assert sky_light(built(box, (Box(1, 1, 0, 4, 1, 0), "stone")), box)[:, 0, 0].tolist() == [15, 14, 13, 12, 11]


def lit_cell_by_cell(volume):
    levels = {pos: volume.state(pos).light for pos in Region.of(volume.box)}
    queue = [pos for pos in levels if levels[pos]]
    for pos in queue:
        for direction in STEP:
            if (near := shifted(pos, direction)) in levels:
                faces = tables.light_faces(direction)[volume.state(pos).id]
                faces |= tables.light_faces(OPPOSITE[direction])[volume.state(near).id]
                level = levels[pos] - max(1, volume.state(near).opacity)
                if faces != tables.FULL_FACE and level > levels[near]:
                    levels[near] = level
                    queue.append(near)
    return list(levels.values())


@pytest.mark.parametrize("size", [(9, 5, 7), (1, 8, 9), (9, 1, 8), (8, 9, 1)])
def test_rubble_is_lit_as_a_plain_search_lights_it(size):
    specs = ["air"] * 5 + ["stone"] * 4 + ["oak_slab", "oak_slab[type=top]", "oak_stairs", "oak_stairs[facing=east]"]
    states = np.random.default_rng(1).choice([block(spec).id for spec in specs], size).astype(np.uint16)
    box = Box(0, 0, 0, size[0] - 1, size[1] - 1, size[2] - 1)
    volume = BlockVolume(box, states).with_blocks({box.centre: "lantern", box.high: "soul_torch"})
    assert block_light(volume, box).ravel().tolist() == lit_cell_by_cell(volume)
