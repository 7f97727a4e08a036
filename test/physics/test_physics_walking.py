import pytest
from physics_support import built

from hearth.blocks import UNKNOWN
from hearth.geometry import SIDES, Box, Frame, Region
from hearth.physics import WalkMap

LANE = Box(0, 0, 0, 8, 9, 0)
YARD = Box(-6, 0, -6, 6, 7, 6)
START, END = (0, 1, 0), (8, 1, 0)


def lane(*fills):
    """The walk from the west end of a strip one block wide."""
    return WalkMap(built(LANE, (LANE.layers(0), "stone"), *fills), LANE).reach(START)


def yard(*fills, start=(-5, 1, 0)):
    return WalkMap(built(YARD, (YARD.layers(0), "grass_block"), *fills), YARD).reach(start)


def door(pos, spec):
    return (pos, f"{spec[:-1]},half=lower]"), ((pos[0], pos[1] + 1, pos[2]), f"{spec[:-1]},half=upper]")


def test_flat_ground_is_reached_and_nothing_else():
    assert lane().cells == Region.of(LANE.layers(1))


@pytest.mark.parametrize(
    "spec",
    ["oak_slab", "red_carpet", "red_bed", "poppy", "torch", "snow[layers=5]", "oak_fence_gate[facing=east]"],
)
def test_low_and_loose_things_are_crossed(spec):
    assert lane(((4, 1, 0), spec)).has(END)


@pytest.mark.parametrize(
    "spec",
    [
        *("stone", "oak_fence", "chest", "oak_slab[type=top]", "snow[layers=6]", "glass_pane", "water", "lava"),
        *("fire", "campfire", "sweet_berry_bush", "powder_snow", "cactus", "oak_slab[waterlogged=true]"),
    ],
)
def test_tall_wet_and_harmful_things_end_the_walk(spec):
    reach = lane(((4, 1, 0), spec))
    assert not reach.has(END)
    assert reach.nearest(END) == (3, 1, 0)


@pytest.mark.parametrize(
    ("spec", "crossed"),
    [
        *[(spec, True) for spec in ("dirt_path", "oak_slab", "oak_slab[type=top,waterlogged=true]")],
        *[(spec, False) for spec in ("air", "water", "magma_block", "red_carpet", "powder_snow")],
    ],
)
def test_floors(spec, crossed):
    assert lane(((4, 0, 0), spec)).has(END) == crossed


def test_unknown_space_is_neither_floor_nor_air():
    for y in (0, 2):
        volume = built(LANE, (LANE.layers(0), "stone"))
        volume.states[4, y, 0] = UNKNOWN
        assert WalkMap(volume, LANE).reach(START).nearest(END) == (3, 1, 0)


@pytest.mark.parametrize(
    ("fills", "passes"),
    [
        ([((4, 3, 0), "stone")], True),
        ([((4, 2, 0), "oak_slab[type=top]")], False),
        ([((4, 2, 0), "oak_trapdoor[half=top]")], True),
        ([((4, 2, 0), "oak_trapdoor[half=top]"), ((4, 1, 0), "red_carpet")], False),
        ([((4, 3, 0), "stone"), ((4, 1, 0), "red_carpet")], True),
        ([((4, 3, 0), "stone"), ((4, 1, 0), "oak_slab")], False),
        ([((3, 3, 0), "stone"), ((4, 1, 0), "oak_slab")], False),
    ],
)
def test_headroom(fills, passes):
    assert lane(*fills).has(END) == passes


@pytest.mark.parametrize("facing", SIDES)
@pytest.mark.parametrize(("clearance", "passes"), [(3, True), (2, False)])
def test_a_flight_needs_headroom_while_stepping(facing, clearance, passes):
    frame = Frame.at((0, 0, 0), facing)
    fills = [(YARD, "stone"), (frame.box(Box(0, 1, -2, 0, 4, 0)), "air")]
    for step in (1, 2, 3):
        fills += [(frame.box(Box(0, step + 1, step, 0, step + clearance, step)), "air")]
        fills += [(frame.pos((0, step, step)), f"oak_stairs[facing={facing}]")]
    reach = yard(*fills, (frame.box(Box(0, 4, 4, 0, 5, 4)), "air"), start=(0, 1, 0))
    assert reach.has(frame.pos((0, 4, 4))) == passes


def test_a_stair_cannot_be_climbed_from_behind():
    landing = (Box(5, 1, 0, 8, 1, 0), "stone")
    assert lane(((4, 1, 0), "oak_stairs[facing=east]"), landing).has((8, 2, 0))
    assert not lane(((4, 1, 0), "oak_stairs[facing=west]"), landing).has((8, 2, 0))


def test_a_fence_stands_half_a_block_above_its_cell():
    sunk = ((4, 0, 0), "oak_fence")
    assert lane(sunk).has((4, 1, 0))
    assert not lane(sunk, ((4, 3, 0), "stone")).has(END)
    assert not lane(((4, 0, 0), "oak_fence"), ((4, 1, 0), "red_carpet"), ((4, 3, 0), "stone")).has(END)


@pytest.mark.parametrize(
    ("spec", "passes"),
    [
        ("oak_door[facing=east]", True),
        ("oak_door[facing=west,hinge=right,open=true]", True),
        ("iron_door[facing=east]", False),
        ("iron_door[facing=east,open=true]", True),
        ("oak_door[facing=north]", False),  # its leaf swings across the lane
    ],
)
def test_doors(spec, passes):
    assert lane(*door((4, 1, 0), spec)).has(END) == passes


def test_the_player_does_not_squeeze_between_diagonal_blocks():
    wall = [(Box(n, 1, n, n, 2, n), "stone") for n in range(-6, 7)]
    assert not yard(*wall).has((5, 1, 0))
    assert yard(*wall[:6], *wall[7:]).has((5, 1, 0))


def loft(*fills):
    return lane((Box(5, 1, 0, 8, 4, 0), "stone"), (Box(4, 1, 0, 4, 3, 0), "ladder[facing=west]"), *fills)


@pytest.mark.parametrize(
    ("fills", "climbed"),
    [
        ([((4, 4, 0), "ladder[facing=west]")], True),
        ([], False),
        ([((4, 4, 0), "oak_trapdoor[facing=west,half=top]")], True),
        ([((4, 4, 0), "oak_trapdoor[facing=north,half=top]")], False),
        ([((4, 4, 0), "iron_trapdoor[facing=west,half=top]")], False),
        ([((4, 4, 0), "ladder[facing=west]"), ((4, 2, 0), "air")], False),
        ([((4, 4, 0), "ladder[facing=west]"), ((4, 1, 0), "air")], False),
        ([((4, 4, 0), "ladder[facing=west]"), ((4, 6, 0), "stone")], False),
    ],
)
def test_ladders(fills, climbed):
    assert loft(*fills).has((8, 5, 0)) == climbed


def test_a_low_floor_answers_for_its_own_cell_and_the_air_above():
    reach = lane(((2, 0, 0), "dirt_path"), ((4, 1, 0), "oak_slab"), ((6, 1, 0), "red_carpet"))
    assert [reach.has((2, y, 0)) for y in range(3)] == [True, True, False]
    assert [reach.has((4, y, 0)) for y in range(4)] == [False, True, True, False]
    assert [reach.has((6, y, 0)) for y in range(3)] == [False, True, False]
    assert list(reach.cells & Box(2, 0, 0, 2, 9, 0)) == [(2, 0, 0)]


def test_a_start_without_footing_reaches_nothing():
    for start in [(0, 0, 0), (0, 3, 0), (40, 1, 0)]:
        reach = yard(start=start)
        assert not reach
        assert (len(reach.cells), reach.nearest(START), reach.has(start), reach.can_use(START)) == (
            0,
            None,
            False,
            False,
        )


def test_the_floor_and_ceiling_outside_the_box_count():
    volume = built(LANE, (LANE.layers(0), "stone"), ((4, 2, 0), "stone")).moved(-100, -50, 30)
    reach = WalkMap(volume, Box(-100, -49, 30, -92, -49, 30)).reach((-100, -49, 30))
    assert reach.cells == Region.of(Box(-100, -49, 30, -97, -49, 30))


def test_using_a_block_needs_reach():
    fence = ((2, 1, 0), "oak_fence")
    assert lane(fence, ((5, 1, 0), "chest")).can_use((5, 1, 0))
    assert not lane(fence, ((6, 1, 0), "chest")).can_use((6, 1, 0))
    assert lane(fence, ((4, 1, 0), "red_bed")).can_use((4, 1, 0))
    assert not lane(fence, ((5, 1, 0), "red_bed")).can_use((5, 1, 0))


@pytest.mark.parametrize(("screen", "seen"), [("air", True), ("stone", False), ("glass", False)])
def test_using_a_block_needs_sight(screen, seen):
    reach = lane(((2, 1, 0), "stone"), (Box(2, 2, 0, 2, 3, 0), screen), ((4, 1, 0), "barrel"))
    assert reach.can_use((4, 1, 0)) == seen


@pytest.mark.parametrize(
    ("target", "lid", "usable"),
    [("chest", "stone", False), ("chest", "glass", True), ("red_bed", "stone", False), ("barrel", "stone", True)],
)
def test_a_solid_block_holds_a_chest_or_bed_shut(target, lid, usable):
    assert yard(((0, 1, 0), target), ((0, 2, 0), lid)).can_use((0, 1, 0)) == usable


def test_areas_put_the_ground_before_a_larger_roof_and_omit_rooms_and_treetops():
    house = [(Box(-6, 1, -6, 6, 3, 3), "oak_planks"), (Box(-5, 1, -5, 5, 2, 2), "air"), ((0, 5, 5), "oak_leaves")]
    ground = WalkMap(built(YARD, (YARD.layers(0), "grass_block"), *house), YARD)
    assert ground.reach((0, 1, 0))
    assert [area.cells.bounds for area in ground.areas()] == [Box(-6, 1, 4, 6, 1, 6), Box(-6, 4, -6, 6, 4, 3)]


def test_a_box_of_air_has_no_areas():
    assert WalkMap(built(YARD), YARD).areas() == []
