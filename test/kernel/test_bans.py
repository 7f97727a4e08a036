"""Bans reach every block that is written, and the scene is still valid on its real blocks."""

import random

import numpy as np
import pytest
from building_support import HOUSE, house
from toys import group, toy

from hearth import Box, Claim, Contract, Grant, Limits, Permit, Refused, Scene, without
from hearth.blocks import BlockError, State, container
from hearth.components import Purpose, Volume
from hearth.kernel.protocol.outcomes import OutOfBudget
from hearth.persistence import export_scene, load_scene, semantic_digest
from hearth.programs import PROGRAMS
from hearth.styles import STYLES

BUILDINGS = [name for name, program in PROGRAMS.items() if program.kind == "building"]
LIGHTS = "lantern,torch,soul,candle,campfire,glowstone,shroomlight,froglight,jack_o_lantern,sea_lantern,copper,end_rod"


def names_in(scene):
    return {State.of(each).name for each in np.unique(scene.volume().states)} - {"air"}


def check_random_bans(program, seed, share):
    stream = random.Random(seed)
    build = PROGRAMS[program].build
    style = stream.choice(list(STYLES))
    used = sorted(names_in(build(seed, style=style)) - {"water"})
    banned = stream.sample(used, int(share * len(used)))
    with without(banned):
        scene = build(seed, style=style)
    assert scene.validate().ok, banned
    assert not names_in(scene) & set(banned)
    assert scene.substitutes()


@pytest.mark.parametrize("seed", range(6))
def test_a_building_does_without_any_of_the_blocks_that_it_uses(seed):
    check_random_bans(BUILDINGS[seed % len(BUILDINGS)], seed, share=(0.1, 0.3, 0.6)[seed % 3])


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("program", "seed"), [("settlement", 1), ("settlement", 2), *zip(BUILDINGS, range(6, 99), strict=False)]
)
def test_so_does_every_program(program, seed):
    check_random_bans(program, seed, share=0.3)


@pytest.mark.thorough
@pytest.mark.parametrize("swap", ["lantern=torch", "lantern=soul_lantern"])
def test_streets_stay_lit_by_dimmer_lamps(swap):
    with without(swap):
        scene = PROGRAMS["settlement"].build(1)
    assert scene.validate().ok and "lantern" not in names_in(scene)


@pytest.mark.parametrize("program", ["chapel", "inn", "smithy"])
def test_early_survival_keeps_every_room(program):
    plain = PROGRAMS[program].build(2)
    with without("early-survival"):
        scene = PROGRAMS[program].build(2)
    assert scene.validate().ok
    assert not names_in(scene) & {"brewing_stand", "anvil", "blast_furnace", "chain", "calcite", "candle"}
    rooms = [[name for name, node in each.nodes.items() if node.kind == "room"] for each in (plain, scene)]
    assert rooms[0] == rooms[1]


def test_a_ban_on_unused_blocks_changes_nothing():
    with without("sculk,purpur"):
        scene = house()
    assert semantic_digest(scene) == semantic_digest(house()) and not scene.substitutes()


def test_a_room_counts_the_substitute_for_what_it_needs_after_reloading_too(tmp_path):
    with without("smoker"):
        scene = house(main=Volume(ground=["hall", "kitchen"]))
    export_scene(scene, tmp_path / "a.litematic")
    stored = load_scene(tmp_path / "a.litematic")
    assert (stored.without, stored.substitutes()) == (("smoker",), {"smoker": ["furnace"]})
    assert stored.validate().ok
    cookers = {cell: "stone" for cell, state in stored.blocks.items() if state.name == "furnace"}
    assert "room.furnished" in {fault.rule for fault in stored.validate(stored.volume().with_blocks(cookers)).faults}


def test_a_block_that_only_fills_the_place_does_not_meet_a_need():
    bakehouse = Purpose("bakehouse", main=("stove",), needs=("smoker",))
    with without("smoker,furnace,blast_furnace,*campfire"), pytest.raises(Refused, match="has no smoker"):
        house(main=Volume(ground=[bakehouse]))


def test_later_edits_obey_the_ban():
    with without("spruce,lantern"):
        scene = house()
    before = semantic_digest(scene)
    scene.reseed(HOUSE, 5)
    assert semantic_digest(scene) != before and scene.validate().ok
    assert not [name for name in names_in(scene) if "spruce" in name or name == "lantern"]


def test_a_touch_up_is_refused_a_banned_block_unless_the_ban_names_its_swap():
    scene = Scene(without="gold_block, spruce=birch")
    scene.place("floor", toy(stone=Box(0, 0, 0, 2, 0, 0)))
    with pytest.raises(Refused, match="gold_block is banned") as refusal:
        scene.touch_up("gilding", {(0, 1, 0): "stone", (1, 1, 0): "gold_block"})
    assert [(fault.rule, fault.at) for fault in refusal.value.faults] == [("blocks.banned", (1, 1, 0))]
    assert names_in(scene) == {"stone"} and not scene.substitutes()
    scene.touch_up("post", {(0, 1, 0): "spruce_log"})
    assert names_in(scene) == {"stone", "birch_log"}


@pytest.mark.parametrize("limit", [0, 2])
def test_the_limits_say_how_many_designs_may_fail_for_a_ban(limit):
    tried = []

    def compose(build):
        for x in range(9):
            tried.append(x)
            try:
                build.place(f"rungs_{x}", toy(ladder=(x, 0, 1)))
            except OutOfBudget:
                raise
            except Refused:
                continue

    with pytest.raises(OutOfBudget, match="ladder is banned"):
        Scene(limits=Limits(ban_refusals=limit), without="ladder").place("wall", group(compose))
    assert len(tried) == limit + 1


def test_a_users_component_obeys_and_keeps_its_data():
    def compose(build):
        build.put((0, 0, 0), "calcite")
        build.put((1, 0, 0), "chest[facing=east]", container({"bread": 2, "calcite": 9}))
        build.adorn((0, 1, 0), "red_banner")

    scene = Scene(without={"calcite": "diorite", "chest": None, "banner": None})
    scene.place("mine", group(compose), facing="west")
    assert sorted(state.name for state in scene.blocks.values()) == ["barrel", "diorite"]
    [(at, data)] = scene.volume().block_entities.items()
    assert scene.blocks[at]["facing"] == "south" and data == container({"bread": 2, "diorite": 9})


def test_existing_land_is_left_alone():
    scene = Scene(without="stone")
    scene.place("land", toy(Contract(existing=True), stone=Box(0, 0, 0, 2, 0, 2)))
    scene.place("mine", toy(stone=Box(1, 0, 1, 1, 1, 1)))
    assert [scene.at(1, y, 1).instance for y in (0, 1)] == ["land", "mine"]
    assert [scene.blocks[1, y, 1].name for y in (0, 1)] == ["stone", "andesite"]


def test_land_that_is_dug_and_put_back_is_as_it_was():
    ground = Box(0, 0, 0, 2, 1, 2)
    scene = Scene(without="dirt")
    land = Contract(existing=True, claims=[Claim("known", ground.grown(0, up=4))], grants=[Grant("excavate")])
    scene.place("land", toy(land, dirt=ground))
    scene.place("pit", toy(Contract(permits=[Permit("excavate")]), air=(1, 1, 1)))
    scene.place("heap", toy(dirt=Box(1, 1, 1, 1, 2, 1)))
    assert [scene.blocks[1, y, 1].name for y in (1, 2)] == ["dirt", "coarse_dirt"]


@pytest.mark.parametrize(("ban", "block"), [(LIGHTS, "lantern|torch"), ("bed", "_bed"), ("door", "_door")])
def test_a_job_that_nothing_can_do_is_refused_by_name(ban, block):
    with without(ban), pytest.raises(Refused, match=f"({block}) is banned, and no allowed block can do its job"):
        house(main=Volume(upstairs=["bedroom"]))


def test_any_number_of_optional_parts_are_left_out():
    def compose(build):
        build.put(Box(0, 0, 0, 30, 0, 0), "stone")
        for x in range(30):
            with build.optional():
                build.place(f"rungs_{x}", toy(ladder=(x, 0, 1)))

    scene = Scene(without="ladder")
    scene.place("wall", group(compose))
    assert [each.fault.rule for each in scene.omissions] == ["blocks.banned"] * 30


def test_a_tower_without_ladders_gets_stairs():
    build = PROGRAMS["watchtower"].build
    seed = next(seed for seed in range(12) if "ladder" in names_in(build(seed)))
    with without("ladder"):
        scene = build(seed)
    assert scene.validate().ok and "ladder" not in names_in(scene)


def test_bans_add_up_and_end_with_their_block():
    with without("calcite"), without(["tuff"]):
        assert Scene(without="oak=birch").without == ("calcite", "tuff", "oak=birch")
        with pytest.raises(BlockError, match="itself banned"):
            Scene(without="stone=tuff")
    assert Scene().without == ()


def test_a_scene_that_was_made_before_the_ban_says_so():
    scene = Scene()
    with without("stone"), pytest.raises(ValueError, match="made before"):
        scene.place("mine", toy(stone=(0, 0, 0)))
