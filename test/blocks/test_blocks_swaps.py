"""Names of bans and swaps, the substitutes that they get, and swapping a volume."""

import numpy as np
import pytest

from hearth.blocks import BlockError, BlockVolume, Entity, State, block, container, sign, tables
from hearth.blocks.registry import KINDS
from hearth.blocks.swaps import bans_of, entries_of, swapped
from hearth.geometry import Box


def banned_by(text):
    mask = bans_of(entries_of(text)).mask
    return {name for name, kind in KINDS.items() if mask[kind.default]}


def column(*states, data=None, entities=()):
    ids = np.array([block(each).id for each in states], np.uint16).reshape(1, -1, 1)
    return BlockVolume(Box(0, 0, 0, 0, len(states) - 1, 0), ids, data or {}, entities)


def after(swaps, *states):
    return [State.of(each) for each in swapped(column(*states), swaps).states.ravel()]


@pytest.mark.parametrize(
    ("typed", "entries"),
    [
        ("minecraft:Calcite", ("calcite",)),
        (" Stone Bricks ,\u00a0hay bale,", ("stone_bricks", "hay_block")),
        ("stone brick; lanterns\r\ntorches", ("stone_bricks", "lantern", "torch")),
        ("Block of Gold,block of lapis lazuli,Jack o'Lantern", ("gold_block", "lapis_block", "jack_o_lantern")),
        ("Dark Oak = MINECRAFT:spruce", ("dark_oak=spruce",)),
        ("Early-Survival,grey wool,bookshelves", ("early_survival", "gray_wool", "bookshelf")),
        (["calcite", "calcite,*_bed"], ("calcite", "*_bed")),
        ({"dark oak": "spruce", "calcite": None}, ("dark_oak=spruce", "calcite")),
        ("\ufeffgrass_path", ("dirt_path",)),
    ],
)
def test_names_are_read_as_users_type_them(typed, entries):
    assert entries_of(typed) == entries
    assert entries_of(entries) == entries


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("calcit", "did you mean 'calcite'"),
        ("erly-survival", "did you mean 'early_survival'"),
        ("calcite=diorit", "did you mean 'diorite'"),
        ("create:limestone", "no block, material or preset is named 'create:limestone'"),
        ("calcite=", "as in calcite=diorite"),
        ("a=b=c", "as in calcite=diorite"),
        ("oak_log[axis=x]", "without its properties"),
        ("air", "air cannot be banned"),
        ("nether=stone", "is a preset"),
        ("x" * 10_000, "as long as"),
        ("calcite=diorite,diorite", "diorite, which is itself banned"),
        ("oak=spruce,spruce=oak", "itself banned"),
        ("calcite=quartz_block,early-survival", "itself banned"),
        ("calcite=calcite", "itself banned"),
        ("calcite=diorite,calcite=tuff", "both diorite and tuff"),
        ("bed=spruce", "no block of spruce can take the place"),
    ],
)
def test_a_bad_entry_is_refused_with_its_cause(typed, cause):
    with pytest.raises(BlockError, match=cause):
        bans_of(entries_of(typed))


@pytest.mark.parametrize(
    ("name", "taken", "left"),
    [
        ("cobblestone", "cobblestone_stairs cobblestone_slab cobblestone_wall", "mossy_cobblestone stone"),
        ("stone_bricks", "stone_brick_stairs stone_brick_wall", "bricks stone mossy_stone_bricks"),
        ("cobblestone_wall", "cobblestone_wall", "cobblestone"),
        ("oak_planks", "oak_stairs oak_door oak_wall_sign", "oak_log"),
        ("oak", "oak_log stripped_oak_wood oak_leaves oak_fence", "dark_oak_log"),
        ("wood", "oak_planks dark_oak_door stripped_birch_log warped_stem", "oak_leaves bamboo oak_sapling chest"),
        ("stone", "stone stone_brick_wall mossy_stone_bricks smooth_stone", "cobblestone end_stone sandstone"),
        ("iron", "iron_bars chipped_anvil water_cauldron lantern chain", "sea_lantern powered_rail"),
        ("copper", "cut_copper lightning_rod", "chain"),
        ("iron=copper", "iron_door", "lantern anvil"),
        ("deepslate", "deepslate_tiles cobbled_deepslate_wall", "tuff"),
        ("cut_copper", "waxed_cut_copper_slab", "lightning_rod"),
        ("torch", "wall_torch", "soul_torch torchflower"),
        ("poppy", "potted_poppy", "flower_pot"),
        ("wall", "brick_wall", "wall_torch oak_wall_sign"),
        ("banner", "red_banner red_wall_banner", "red_wool"),
        ("red", "red_wool red_bed", "red_sand redstone_lamp red_tulip"),
        ("early-survival", "brewing_stand purpur_slab sculk sea_lantern blue_ice anvil copper_door", "lantern glass"),
    ],
)
def test_a_name_takes_its_family(name, taken, left):
    assert set(taken.split()) <= banned_by(name)
    assert not set(left.split()) & banned_by(name)


@pytest.mark.parametrize(
    ("swaps", "old", "new"),
    [
        ("dark_oak=spruce", "dark_oak_stairs[facing=east,half=top]", "spruce_stairs[facing=east,half=top]"),
        ("dark_oak=crimson", "stripped_dark_oak_log[axis=x]", "stripped_crimson_stem[axis=x]"),
        ("dark_oak=spruce,dark_oak_slab=oak_slab", "dark_oak_slab[type=top]", "oak_slab[type=top]"),
        ("cobblestone=bricks", "cobblestone_slab[waterlogged=true]", "brick_slab[waterlogged=true]"),
        ("wood=spruce", "birch_stairs[facing=east]", "spruce_stairs[facing=east]"),
        ("wood=spruce", "stripped_oak_log[axis=x]", "stripped_spruce_log[axis=x]"),
        ("stone=deepslate", "stone_bricks", "deepslate_bricks"),
        ("cobblestone=stone", "cobblestone_slab", "stone_slab"),
        ("bricks=calcite", "brick_wall", "diorite_wall"),
        ("oak=spruce,spruce=oak", "spruce_planks", "oak_planks"),
        ("red=blue", "red_bed[part=head]", "blue_bed[part=head]"),
        ("wool=white_wool", "red_wool", "white_wool"),
        ("wool=concrete", "red_wool", "red_concrete"),
        ("banner=air", "red_banner", "air"),
        ("dark oak", "stripped_dark_oak_log[axis=z]", "stripped_spruce_log[axis=z]"),
        ("beetroots", "beetroots[age=3]", "carrots[age=7]"),
        ("smoker", "smoker[facing=west]", "furnace[facing=west]"),
    ],
)
def test_a_swap_keeps_shape_and_properties(swaps, old, new):
    assert after(swaps, "farmland" if "beet" in old else "tuff", old)[1] == block(new)


def test_a_substitute_suits_what_is_round_it():
    assert after("lantern", "stone", "lantern")[1].name == "torch"
    hung = after("lantern", "air", "lantern[hanging=true]", "stone")[1]
    assert hung.light == 15 and tables.full_cube()[hung.id]
    assert after("barrel", "barrel", "air")[0].name == "chest"
    assert after("barrel", "barrel", "lantern")[0].name == "beehive"
    assert after("oak_log=stone", "oak_log", "oak_leaves[distance=1]")[1]["persistent"] == "true"


def test_substitutes_do_not_burn_or_come_from_far_away_needlessly():
    assert after("early-survival,concrete", "calcite")[0].name in ("diorite", "polished_diorite", "white_terracotta")
    assert after("planks", "oak_fence")[0].name.endswith("_wall")
    assert after("lantern", "air", "lantern[hanging=true]", "stone")[1].name not in banned_by("nether")


def test_contents_go_along_and_lose_what_is_banned():
    data = {(0, 0, 0): container({"bread": 3, "oak_planks": 5}), (0, 1, 0): sign("Inn")}
    boat = Entity("boat", (0.5, 2, 0.5), data={"Type": "oak"})
    before = column("chest", "oak_sign", data=data, entities=(boat,))
    result = swapped(before, "chest,oak=birch")
    assert result.state((0, 0, 0)).name == "barrel"
    assert result.block_entities == {(0, 0, 0): container({"bread": 3, "birch_planks": 5}), (0, 1, 0): sign("Inn")}
    assert result.entities[0].data["Type"] == "birch"
    assert before.state((0, 0, 0)).name == "chest"


def test_a_job_that_nothing_can_do_is_refused():
    with pytest.raises(BlockError, match="water is banned, and no allowed block can do its job"):
        swapped(column("water"), "water")


@pytest.mark.parametrize("text", ["early-survival", "stone,oak,spruce,wool,glass,lantern,torch"])
def test_no_substitute_is_banned_or_treasure(text):
    bans = bans_of(entries_of(text))
    offered = {state.name for name in banned_by(text) for state in bans.options(block(name), "south")}
    assert len(offered) > 20
    assert not offered & (banned_by(text) | banned_by("ore,gold,lodestone,iron_block,copper_block,infested"))
