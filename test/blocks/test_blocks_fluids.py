import pytest
from physics_support import reported

from hearth.blocks import UNKNOWN, leaking
from hearth.geometry import STEP, Box, Region

HERE = (0, 0, 0)


def in_rock(cells):
    return reported(leaking, {**dict.fromkeys(Region.of(Region.of(list(cells)).bounds.grown(1)), "stone"), **cells})


def leak(spec, **neighbours):
    return in_rock({HERE: spec, **{STEP[side]: other for side, other in neighbours.items()}}).get(HERE)


@pytest.mark.parametrize("side", ["north", "east", "south", "west", "down"])
@pytest.mark.parametrize(("spec", "fluid"), [("water", "water"), ("kelp", "water"), ("lava", "lava")])
def test_fluid_runs_sideways_and_down_but_not_up(spec, fluid, side):
    assert leak(spec, **{side: "air"}) == f"{fluid} would flow {side} into air"
    assert leak(spec, up="air") is None


def test_what_water_washes_away():
    washed = ["torch", "short_grass", "wheat", "red_carpet", "snow", "cobweb", "flower_pot"]
    firm = ["glass", "oak_door", "oak_sign", "ladder", "oak_fence", "oak_slab", "sugar_cane", "farmland", "water"]
    assert [other for other in washed + firm if leak("water", east=other)] == washed


@pytest.mark.parametrize(
    ("spec", "open_sides"),
    [
        ("oak_fence", "north east south west down"),
        ("oak_slab", "north east south west"),
        ("oak_stairs[facing=north]", "east south west"),
        ("oak_trapdoor[facing=east,open=true]", "north east south down"),
        ("oak_leaves", ""),
    ],
)
def test_a_waterlogged_block_holds_water_behind_its_whole_faces(spec, open_sides):
    wet = spec[:-1] + ",waterlogged=true]" if "[" in spec else f"{spec}[waterlogged=true]"
    assert [side for side in STEP if leak(wet, **{side: "air"})] == open_sides.split()


@pytest.mark.parametrize(("fluid", "levels"), [("water", range(8)), ("lava", range(0, 8, 2))])
def test_a_stream_rests_once_it_has_run_its_length(fluid, levels):
    stream = {(x, 0, 0): f"{fluid}[level={level}]" for x, level in enumerate(levels)}
    last = len(stream) - 1
    assert in_rock({**stream, (last + 1, 0, 0): "air"}) == {}
    assert list(in_rock({**stream, (last, 0, 0): "air"})) == [(last - 1, 0, 0)]


def test_a_waterfall_into_a_pool_does_not_spread():
    shaft = dict.fromkeys(Region.of(Box(1, -2, -1, 2, 0, 1)), "air")
    fall = {HERE: "water", (1, 0, 0): "water[level=1]", (1, -1, 0): "water[level=8]", (1, -2, 0): "water[level=8]"}
    assert in_rock({**shaft, **fall, (1, -3, 0): "water"}) == {}
    assert list(in_rock({**shaft, **fall})) == [(1, -2, 0)]


def test_a_spring_runs_only_towards_the_nearest_drop():
    spring = {(-1, 0, 0): "air", HERE: "water", (1, 0, 0): "water[level=1]", (2, 0, 0): "water[level=2]"}
    assert in_rock({**spring, (2, -1, 0): "water[level=8]"}) == {}
    assert in_rock(spring) == {HERE: "water would flow west into air"}


def test_lava_against_water_is_reported_once():
    assert in_rock({HERE: "lava", (1, 0, 0): "water"}) == {HERE: "lava would flow east into water"}


def test_unknown_space_holds_a_pond():
    pond = dict.fromkeys(Region.of(Box(0, 0, 0, 7, 0, 7)), "water")
    assert reported(leaking, pond, UNKNOWN) == {}
    assert len(reported(leaking, pond)) == 64
