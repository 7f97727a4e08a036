import pytest
from physics_support import reported, scattered

from hearth.blocks import UNKNOWN, block, partners, unpaired
from hearth.geometry import STEP, Region

HERE = (0, 0, 0)
PAIRS = [
    ("oak_door[half=lower]", "up", "oak_door[half=upper]"),
    ("sunflower[half=lower]", "up", "sunflower[half=upper]"),
    ("pitcher_crop[age=3,half=lower]", "up", "pitcher_crop[age=3,half=upper]"),
    ("small_dripleaf[half=lower,waterlogged=true]", "up", "small_dripleaf[half=upper]"),
    ("red_bed[facing=west,part=foot]", "west", "red_bed[facing=west,part=head]"),
    ("chest[facing=north,type=left]", "east", "chest[facing=north,type=right]"),
    ("trapped_chest[facing=east,type=right]", "north", "trapped_chest[facing=east,type=left]"),
]


@pytest.mark.parametrize(("first", "direction", "second"), PAIRS)
def test_each_half_needs_the_other(first, direction, second):
    there = STEP[direction]
    assert reported(unpaired, {HERE: first, there: second}) == {}
    for pos, half, other in ((HERE, first, there), (there, second, HERE)):
        keys = Region.of(pos).keys
        assert Region(partners(keys, scattered({pos: half}).read(keys))) == Region.of(other)
        assert "has air where its other half belongs" in reported(unpaired, {pos: half})[pos]
        assert reported(unpaired, {pos: half}, UNKNOWN) == {}


@pytest.mark.parametrize(
    ("upper", "reason"),
    [
        ("oak_door[half=upper,hinge=right]", "oak_door needs hinge=left in its other half (up)"),
        (
            "oak_door[half=upper,facing=east,open=true]",
            "oak_door needs facing=north, open=false in its other half (up)",
        ),
        ("oak_door[half=lower]", "oak_door needs half=upper in its other half (up)"),
        ("birch_door[half=upper]", "oak_door has birch_door where its other half belongs (up)"),
    ],
)
def test_halves_must_match(upper, reason):
    found = reported(unpaired, {HERE: "oak_door", (0, 1, 0): upper})
    assert list(found) == [HERE, (0, 1, 0)]
    assert found[HERE] == reason


@pytest.mark.parametrize("spec", ["chest", "oak_stairs[half=top]", "oak_trapdoor", "oak_slab", "pitcher_crop[age=2]"])
def test_whole_blocks_have_no_partner(spec):
    keys = Region.of(HERE).keys
    assert reported(unpaired, {HERE: spec}) == {}
    assert len(partners(keys, scattered({HERE: spec}).read(keys))) == 0


def test_one_lost_half_is_found_among_many():
    cells = {(x, y, 0): block("tall_grass", half=half) for x in range(40) for y, half in enumerate(("lower", "upper"))}
    assert list(reported(unpaired, {**cells, (17, 0, 0): "stone"})) == [(17, 1, 0)]
