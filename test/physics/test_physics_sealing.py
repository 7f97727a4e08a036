import pytest
from physics_support import built

from hearth.geometry import Box, Region
from hearth.physics import gaps

SITE = Box(-8, -8, -8, 16, 16, 16)
ROOM = Box(0, 0, 0, 4, 2, 4)
IN_SOUTH_WALL, IN_EAST_WALL, IN_CEILING = (2, 1, 5), (5, 1, 2), (2, 3, 2)
ACROSS_SOUTH, ACROSS_EAST = "[east=true,west=true]", "[north=true,south=true]"


def room(*fills, walls=1):
    return built(SITE, (ROOM.grown(walls), "stone"), (ROOM, "air"), *fills)


def test_each_hole_is_named_in_key_order():
    assert gaps(room(), Region.of(ROOM)) == []
    holes = [(-1, 0, 0), (2, -1, 2), IN_SOUTH_WALL, IN_CEILING, IN_EAST_WALL]
    assert gaps(room(*((hole, "air") for hole in holes)), Region.of(ROOM)) == holes


def test_the_edges_of_the_shell_may_be_missing():
    assert gaps(room((Box(5, -1, 5, 5, 3, 5), "air"), (Box(-1, 3, -1, 5, 3, -1), "air")), ROOM) == []


@pytest.mark.parametrize(
    ("pos", "spec", "closes"),
    [
        (IN_SOUTH_WALL, "glass", True),
        (IN_SOUTH_WALL, "glass_pane" + ACROSS_SOUTH, True),
        (IN_SOUTH_WALL, "glass_pane" + ACROSS_EAST, False),
        (IN_EAST_WALL, "iron_bars" + ACROSS_EAST, True),
        (IN_EAST_WALL, "iron_bars" + ACROSS_SOUTH, False),
        (IN_SOUTH_WALL, "glass_pane[east=true]", False),
        (IN_EAST_WALL, "glass_pane[north=true]", False),
        (IN_CEILING, "glass_pane[north=true,south=true,east=true,west=true]", False),
        (IN_SOUTH_WALL, "cobblestone_wall[east=tall,west=tall]", True),
        (IN_SOUTH_WALL, "cobblestone_wall[east=low,west=low]", False),
        (IN_SOUTH_WALL, "oak_door[open=true]", True),
        (IN_CEILING, "oak_trapdoor", True),
        (IN_SOUTH_WALL, "oak_fence" + ACROSS_SOUTH, False),
        (IN_SOUTH_WALL, "oak_leaves", False),
        (IN_SOUTH_WALL, "poppy", False),
        (IN_SOUTH_WALL, "water", False),
        (IN_SOUTH_WALL, "oak_slab", False),
        (IN_CEILING, "oak_slab", True),
        (IN_CEILING, "oak_stairs", True),
        (IN_SOUTH_WALL, "oak_stairs[facing=north]", True),
        (IN_SOUTH_WALL, "oak_stairs[facing=south,half=top]", True),
        (IN_SOUTH_WALL, "oak_stairs[facing=east]", False),
        (IN_SOUTH_WALL, "oak_stairs[facing=north,shape=outer_left]", False),
        (IN_SOUTH_WALL, "oak_stairs[facing=north,shape=inner_left]", True),
    ],
)
def test_what_closes_a_hole(pos, spec, closes):
    assert gaps(room((pos, spec)), ROOM) == ([] if closes else [pos])


def test_a_groove_of_stairs_leaks_at_its_open_end():
    groove = "oak_stairs[facing=south]"
    assert gaps(room((Box(0, 1, 5, 4, 1, 5), groove)), ROOM) == []
    assert gaps(room((Box(3, 1, 5, 5, 1, 5), groove)), ROOM) == [(3, 1, 5), (4, 1, 5)]


def test_a_path_under_the_door_is_a_floor():
    assert gaps(room((Box(2, -1, 3, 2, -1, 9), "dirt_path")), ROOM) == []


@pytest.mark.parametrize(("pane_z", "depth", "sealed"), [(6, 2, True), (7, 2, True), (8, 2, False), (8, 3, True)])
def test_a_reveal_may_be_as_deep_as_allowed(pane_z, depth, sealed):
    volume = room((Box(2, 1, 5, 2, 1, 9), "air"), ((2, 1, pane_z), "glass_pane" + ACROSS_SOUTH), walls=5)
    assert gaps(volume, ROOM, depth=depth) == ([] if sealed else [IN_SOUTH_WALL])


def test_furniture_does_not_hide_a_hole():
    assert gaps(room((IN_SOUTH_WALL, "air"), ((2, 1, 4), "bookshelf")), ROOM) == [IN_SOUTH_WALL]


def test_only_the_intended_opening_is_excused():
    doorway = Box(1, 0, 5, 1, 1, 5)
    assert gaps(room((doorway, "air"), (IN_SOUTH_WALL, "air")), ROOM, Region.of(doorway)) == [IN_SOUTH_WALL]


def test_the_inner_corner_of_an_l_is_outside():
    arms = [Box(0, 0, 0, 10, 2, 2), Box(0, 0, 0, 2, 2, 10)]
    fills = [*((arm.grown(1), "stone") for arm in arms), *((arm, "air") for arm in arms)]
    assert gaps(built(SITE, *fills), Region.of(*arms)) == []
    assert gaps(built(SITE, *fills, ((4, 1, 3), "air")), Region.of(*arms)) == [(4, 1, 3)]


def test_an_attic_under_stairs_is_sealed_until_one_is_lost():
    fills = [(Box(0, -1, 0, 6, -1, 4), "stone"), (Box(3, 3, 0, 3, 3, 4), "oak_slab")]
    attic = []
    for y in range(3):
        attic.append(Box(y + 1, y, 1, 5 - y, y, 3))
        fills += [(Box(y + 1, y, 0, 5 - y, y, 4), "oak_planks"), (attic[-1], "air")]
        fills += [(Box(y, y, 0, y, y, 4), "oak_stairs[facing=east]")]
        fills += [(Box(6 - y, y, 0, 6 - y, y, 4), "oak_stairs[facing=west]")]
    assert gaps(built(SITE, *fills), Region.of(*attic)) == []
    assert gaps(built(SITE, *fills, ((1, 1, 2), "air")), Region.of(*attic)) == [(1, 1, 2)]


def test_no_interior_has_no_gaps():
    assert gaps(room(), Region()) == []
