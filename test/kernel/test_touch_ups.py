"""Blocks set by hand: what they must give up, what they leave on record, and what later edits do to them."""

import json

import pytest
from cli_support import invoke
from lawn_support import Lawn

from hearth import Box, Incompatible, Region, Scene
from hearth.blocks import Item, block, container, sign
from hearth.components import Building, Showcase, Volume
from hearth.persistence import check_file, export_scene, load_scene

HOUSE = "home/building"


@pytest.fixture
def scene():
    scene = Scene(1)
    scene.place("home", Showcase(Building(style="half-timbered", main=Volume(ground=["hall", "bedroom"]))))
    return scene


def cells_of(scene, ending, inside=HOUSE):
    return [at for at in scene.cells(inside, descendants=True) if scene.blocks[at].name.endswith(ending)]


def ids(nodes):
    return [node.id for node in nodes]


def room_of(scene, pane):
    rooms = (node for node in scene.nodes.values() if node.kind == "room")
    return next(room.id for room in rooms if room.contract.envelope.grown(1, 0, 0).has(pane))


def test_a_harmless_touch_up_gives_up_nothing_and_is_undone_exactly(scene):
    before = scene.volume().digest()
    pane = cells_of(scene, "pane")[0]
    window = scene.at(*pane).chain
    assert scene.touch_up("ruby", {pane: "red_stained_glass"}) == "ruby"
    info = scene.at(*pane)
    assert info.state.name == "red_stained_glass" and scene.cells("ruby") == Region.of(pane)
    assert ids(info.chain) == ["ruby", *ids(window)] and info.was_part_of == window
    assert (info.operation.component, info.operation.verb) == ("ruby", "touch_up")
    assert str(scene.validate()) == "valid" and scene.edits[-1].verb == "touch_up"
    scene.remove("ruby")
    assert scene.volume().digest() == before and scene.at(*pane).chain == window


def test_a_hole_is_refused_until_the_seal_is_given_up_and_then_only_that_room_loses_it(scene):
    before = scene.volume().digest()
    pane = cells_of(scene, "pane")[0]
    with pytest.raises(Incompatible, match=r"pass give_up=\['seal.enclosed'\]"):
        scene.touch_up("hole", {pane: "air"}, give_up=["light.lit"])
    assert scene.volume().digest() == before and "hole" not in scene.nodes

    scene.touch_up("hole", {pane: "air"}, give_up=["seal.enclosed", "light.lit"])
    report = scene.validate()
    assert report.ok and "given up" in str(report)
    assert {(each.rule, each.component, each.against) for each in report.given_up} == {
        ("seal.enclosed", room_of(scene, pane), "hole")
    }
    assert [node.kind for node in scene.at(*pane).was_part_of][:3] == ["window", "wall", "building"]

    # Another room's seal, and a second hole in the same room, must each be given up anew.
    for other in cells_of(scene, "pane")[::3]:
        with pytest.raises(Incompatible, match=r"seal\.enclosed"):
            scene.touch_up("another", {other: "air"})
    damaged = scene.volume().moved(0, 0, 0)
    damaged.states = damaged.states.copy()
    elsewhere = next(at for at in cells_of(scene, "pane") if room_of(scene, at) != room_of(scene, pane))
    damaged.states[scene.to_schematic(elsewhere)] = 0
    assert "seal.enclosed" in {fault.rule for fault in scene.validate(damaged).faults}

    scene.remove("hole")
    assert scene.volume().digest() == before and not scene.validate().given_up


def test_the_refusal_names_all_that_must_be_given_up(scene):
    lower = next(at for at in scene.cells(f"{HOUSE}/door") if scene.blocks[at].name.endswith("_door"))
    lamps = dict.fromkeys(cells_of(scene, "lantern"), "air")
    wanted = {lower: "stone", (0, 40, 0): "gold_block", **lamps}
    with pytest.raises(Incompatible) as refusal:
        scene.touch_up("mischief", wanted)
    needed = json.loads(str(refusal.value).rpartition("give_up=")[2].replace("'", '"'))
    assert {"blocks.pairs", "blocks.floating", "light.lit", "walk.route"} <= set(needed)
    with pytest.raises(Incompatible):
        scene.touch_up("mischief", wanted, give_up=needed[1:])
    scene.touch_up("mischief", wanted, give_up=needed)
    assert scene.validate().ok and {each.rule for each in scene.validate().given_up} == set(needed)


def test_a_rule_for_the_whole_scene_is_given_up_only_where_it_was_broken(scene):
    scene.touch_up("moon", {(0, 40, 0): "glowstone"}, give_up="blocks.floating")
    with pytest.raises(Incompatible, match=r"blocks\.floating"):
        scene.touch_up("star", {(5, 40, 0): "glowstone"})


def test_it_is_stored_with_its_block_entities_and_the_commands_show_it(scene, tmp_path):
    first, *_, last = cells_of(scene, "pane")
    stock = container([Item("diamond")])
    scene.touch_up("cache", {first: ("barrel", stock), last: "air"}, give_up=["seal.enclosed", "walk.access"])
    file = tmp_path / "home.litematic"
    export_scene(scene, file)
    stored = load_scene(file)
    assert stored.at(*first).data == stock and ids(stored.at(*first).chain) == ids(scene.at(*first).chain)
    assert stored.validate() == scene.validate() and check_file(file).given_up
    assert "Given up by cache" in invoke("check", file).output
    shown = invoke("inspect", file, *scene.to_schematic(last)).output
    assert "Was part of" in shown and "touch_up minecraft:air by cache" in shown and "seal.enclosed of" in shown


def test_a_reseed_drops_the_touch_ups_whose_blocks_it_changes_and_keeps_the_rest(scene):
    pane = cells_of(scene, "pane")[0]
    scene.touch_up("hole", {pane: "air"}, give_up="seal.enclosed")
    scene.touch_up("moon", {(0, 40, 0): "glowstone"}, give_up="blocks.floating")
    other = next(node.id for node in scene.nodes.values() if node.kind == "room" and node.id != room_of(scene, pane))
    assert not scene.reseed(other, 5).omitted and pane not in scene.blocks and scene.validate().ok

    change = scene.reseed(HOUSE, 7)
    assert [each.fault.component for each in change.omitted] == ["hole"] and "hole" not in scene.nodes
    assert scene.validate().ok and {each.against for each in scene.validate().given_up} == {"moon"}


def test_half_a_bed_is_refused_with_advice_that_works(scene):
    halves = cells_of(scene, "_bed")
    with pytest.raises(Incompatible, match="Set both, each with all its properties"):
        scene.touch_up("blue", {halves[0]: "blue_bed"})
    scene.touch_up("blue", {at: "blue_bed[" + scene.at(*at).state.text.partition("[")[2] for at in halves})
    assert str(scene.validate()) == "valid"


def test_a_touch_up_can_only_be_removed(scene):
    scene.touch_up("ruby", {cells_of(scene, "pane")[0]: "red_stained_glass"})
    for edit in (lambda: scene.reseed("ruby", 1), lambda: scene.replace("ruby", Lawn())):
        with pytest.raises(Incompatible, match="a touch-up can only be removed"):
            edit()
    assert len(scene.cells("ruby")) == 1


def test_touch_ups_side_by_side_are_undone_in_any_order(scene):
    before = scene.volume().digest()
    x, _, z = scene.cells("home/ground")[0]
    scene.touch_up("one", {(x, -1, z): "podzol"})
    scene.touch_up("two", {(x, -2, z): "bricks"})
    assert not scene.remove("one").omitted and scene.blocks[x, -2, z].name == "bricks"
    scene.remove("two")
    assert scene.volume().digest() == before


def test_what_a_player_built_never_changes_and_the_space_round_it_only_if_that_is_named(tmp_path):
    lawn = Lawn()
    lawn[10:13, 16, 10:13] = "oak_planks"
    lawn[11, 17, 11] = "chest"
    scene = lawn.scene()
    chest = next(at for at, state in scene.blocks.items() if state.name == "chest")
    x, y, z = chest
    for cells in (chest, Box(x - 8, y - 1, z - 8, x + 8, y + 2, z + 8)):
        with pytest.raises(Incompatible, match="is the player's"):
            scene.touch_up("oops", {cells: "air"}, give_up="land.preserved")
    for cells in ((x, y + 1, z), (x, y - 2, z)):
        with pytest.raises(Incompatible, match=r"give_up=.*land\.preserved"):
            scene.touch_up("oops", {cells: "stone"}, give_up=["blocks.support", "claim.support"])
    with pytest.raises(Incompatible, match="has not read"):
        scene.touch_up("beyond", {(x + 500, y, z): "stone"}, give_up=["land.preserved", "blocks.floating"])
    scene.touch_up("dig", {(x + 15, y - 2, z + 15): "air"})
    assert not scene.validate().given_up
    scene.touch_up("meant", {(x + 1, y, z): "lantern"}, give_up="land.preserved")
    assert {each.rule for each in scene.validate().given_up} == {"land.preserved"}
    export_scene(scene, tmp_path / "land.litematic")
    assert load_scene(tmp_path / "land.litematic").blocks[x + 1, y, z].name == "lantern"


@pytest.mark.parametrize(
    ("blocks", "give_up", "message"),
    [
        ({}, (), "at least one cell"),
        ([(0, 0, 0)], (), "blocks by place"),
        ({"stone": (0, 0, 0)}, (), "cells come first"),
        ({(0, 0, 0): None}, (), "a block is a name"),
        ({(0, 0, 0): "stonee"}, (), "stonee"),
        ({(0, 0, 0): (block("stone"), sign("hi"))}, (), "cannot carry"),
        ({(0, 0, 0): "stone"}, ["sealed"], "did you mean 'seal.enclosed'"),
    ],
)
def test_wrong_arguments_are_named(blocks, give_up, message):
    with pytest.raises((TypeError, ValueError), match=message):
        Scene().touch_up("fix", blocks, give_up)
