"""States of other versions, as the game's own upgrader leaves them."""

import pytest

from hearth.blocks import block, parse_state
from hearth.blocks.upgrades import upgraded

OLD_WALL = "brick_wall[east=true,north=false,south=false,up=true,waterlogged=false,west=false]"
WIRE = "redstone_wire[east={},north={},power=3,south={},west={}]"


@pytest.mark.parametrize(
    ("version", "old", "new"),
    [
        (1519, "tnt", "tnt[unstable=false]"),
        (1519, "brain_coral", "brain_coral[waterlogged=true]"),
        (1631, "stone_slab[type=top,waterlogged=false]", "smooth_stone_slab[type=top]"),
        (1976, "stone_slab[type=top,waterlogged=false]", "stone_slab[type=top]"),
        (0, "stone_slab[type=top,waterlogged=false]", "stone_slab[type=top]"),
        (1631, "wall_sign[facing=east,waterlogged=false]", "oak_wall_sign[facing=east]"),
        (1976, "bell[attachment=ceiling,facing=east]", "bell[attachment=ceiling,facing=east]"),
        (2230, OLD_WALL, "brick_wall[east=low]"),
        (0, OLD_WALL, "brick_wall[east=low]"),
        (2230, "jigsaw[facing=down]", "jigsaw[orientation=down_south]"),
        (2230, WIRE.format("up", "none", "none", "none"), WIRE.format("up", "none", "none", "side")),
        (2230, WIRE.format(*["none"] * 4), WIRE.format(*["side"] * 4)),
        (2586, WIRE.format(*["none"] * 4), WIRE.format(*["none"] * 4)),
        (2567, "chain[waterlogged=true]", "chain[axis=y,waterlogged=true]"),
        (2586, "cauldron[level=0]", "cauldron"),
        (2586, "cauldron[level=2]", "water_cauldron[level=2]"),
        (2586, "grass_path", "dirt_path"),
        (2586, "rail[shape=east_west]", "rail[shape=east_west]"),
        (2975, "birch_leaves[distance=2,persistent=true]", "birch_leaves[distance=2,persistent=true]"),
        (3465, "player_wall_head[facing=west]", "player_wall_head[facing=west]"),
        (3465, "barrier", "barrier"),
        (3465, "grass", "short_grass"),
        (4556, "iron_chain[axis=x,waterlogged=false]", "chain[axis=x]"),
        (4786, "note_block[instrument=trumpet,note=3,powered=false]", "note_block[note=3]"),
    ],
)
def test_a_complete_state_becomes_a_complete_state(version, old, new):
    assert upgraded(*parse_state(old), version) == (block(new).name, block(new).properties)


@pytest.mark.parametrize(
    ("version", "text"),
    [(3700, "grass"), (2586, OLD_WALL), (2730, "cauldron[level=2]"), (3465, "rail[shape=east_west]"), (2230, "a:sign")],
)
def test_what_the_game_would_not_upgrade_stays_as_it_is(version, text):
    assert upgraded(*parse_state(text), version) == parse_state(text)
