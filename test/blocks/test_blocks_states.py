import copy
import pickle

import pytest

from hearth.blocks import AIR, UNKNOWN, BlockError, State, block, parse_state
from hearth.blocks.registry import KINDS


def test_every_block_and_state_of_the_game_is_there_and_reads_back_from_its_text():
    states = [State.of(state_id) for state_id in range(UNKNOWN)]
    assert len({state.name for state in states}) == len(KINDS) == 1060
    assert len({state.text for state in states}) == 26684
    assert [state for state in states if block(state.text) is not state] == []


@pytest.mark.parametrize(
    ("spec", "state_id"),
    [("air", 0), ("stone", 1), ("grass_block[snowy=true]", 8), ("grass_block", 9), ("water", 80), ("lava", 96)],
)
def test_ids_are_those_of_the_game(spec, state_id):
    assert block(spec).id == state_id


@pytest.mark.parametrize(
    "text",
    [
        "stone",
        "oak_log[axis=y]",
        "oak_stairs[facing=north,half=bottom,shape=straight,waterlogged=false]",
        "oak_door[facing=north,half=lower,hinge=left,open=false,powered=false]",
        "oak_leaves[distance=7,persistent=false,waterlogged=false]",
        "cobblestone_wall[east=none,north=none,south=none,up=true,waterlogged=false,west=none]",
        "campfire[facing=north,lit=true,signal_fire=false,waterlogged=false]",
        "candle[candles=1,lit=false,waterlogged=false]",
    ],
)
def test_a_bare_name_takes_the_defaults_of_the_game(text):
    assert str(block(text.partition("[")[0])) == f"minecraft:{text}"


def test_every_spelling_gives_the_one_state():
    state = block("minecraft:candle[lit=true,candles=3]")
    assert block("candle", candles=3, lit=True) is state
    assert block(" candle[ candles = 1, lit=true ] ", candles="3") is state
    assert block(block("candle"), candles=3).but(lit="true") is state
    assert pickle.loads(pickle.dumps(state)) is copy.deepcopy(state) is state
    assert (state["candles"], "lit" in state, "facing" in state) == ("3", True, False)


def test_true_is_not_taken_for_one():
    assert block("candle", candles=1)["candles"] == "1"
    with pytest.raises(BlockError, match="cannot be 'true'"):
        block("candle", candles=True)


def test_a_state_cannot_be_changed():
    with pytest.raises(AttributeError):
        AIR.name = "stone"
    with pytest.raises(TypeError):
        block("oak_log").properties["axis"] = "x"


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("oak_stair", "unknown block 'oak_stair'; did you mean 'oak_stairs'"),
        ("COBBLESTONE", "did you mean 'cobblestone'"),
        ("pale_oak_log", "unknown block"),
        ("create:shaft", "unknown block 'create:shaft'"),
        ("oak_stairs[facng=north]", "no property 'facng'.*did you mean 'facing'"),
        ("oak_stairs[facing=nort]", "choose from north, south, west, east.*did you mean 'north'"),
        ("oak_stairs[facing=up]", "facing of oak_stairs cannot be 'up'"),
        ("stone[self=true]", "stone has no property 'self'"),
        ("oak_log[axis=x,axis=y]", "twice"),
        *[(text, "cannot read") for text in ("", "[axis=x]", "oak_log[axis=x", "oak_log[axis]", "oak_log[axis=]")],
        (7, "a name or a State"),
    ],
)
def test_a_mistake_is_named(spec, message):
    with pytest.raises(BlockError, match=message):
        block(spec)


@pytest.mark.parametrize("state_id", [-1, UNKNOWN])
def test_an_id_must_be_that_of_a_state(state_id):
    with pytest.raises(BlockError, match="0 to 26683"):
        State.of(state_id)


def test_parsing_looks_nothing_up():
    assert parse_state("minecraft:grass[tall=yes]") == ("grass", {"tall": "yes"})


@pytest.mark.parametrize(
    ("a", "b", "same"),
    [
        ("minecraft:oak_stairs[facing=east,half=top]", "oak_stairs[half=top, facing=east]", True),
        ("stone[]", "minecraft:stone", True),
        ("oak_log[axis=x]", "oak_log[axis=z]", False),
        ("oak_log[axis=x]", "birch_log[axis=x]", False),
        ("oak_log[axis=y]", "oak_log", False),
    ],
)
def test_equivalence_ignores_only_order_and_namespace(a, b, same):
    assert (parse_state(a) == parse_state(b)) is same
