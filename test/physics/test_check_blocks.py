"""What counts as a fault in the blocks of a file that has no companion."""

import pytest
from files_support import DOOR, content_of, filled, house, places, report_on
from nbtlib import Compound, String

from hearth.formats import Schematic
from hearth.persistence.file_check import check_blocks

LATER = 4671
FLOOR = filled(0, 0, 0, 8, 0, 8) | {(8, 8, 8): "air"}
REAL_FAULTS = {
    "half a door": ({(4, 1, 4): "oak_door[half=lower]"}, "blocks.pairs"),
    "half a bed": ({(4, 1, 4): "red_bed"}, "blocks.pairs"),
    "sand in the air": ({(4, 3, 4): "sand"}, "blocks.support"),
    "a torch on nothing": ({(4, 3, 4): "wall_torch"}, "blocks.support"),
    "a vine on nothing": ({(4, 1, 4): "vine[east=true,west=true]"}, "blocks.support"),
    "a vine without a face": ({(4, 1, 4): "vine"}, "blocks.support"),
    "a flower on stone": ({(4, 1, 4): "poppy"}, "blocks.support"),
    "leaves without a tree": ({(4, 1, 4): "oak_leaves[persistent=false]"}, "blocks.support"),
    "loose water": ({(4, 1, 4): "water"}, "water.contained"),
    "water in the air": ({(4, 4, 4): "water[level=3]"}, "water.contained"),
    "loose lava": ({(4, 1, 4): "lava"}, "water.contained"),
    "fire by planks": ({(3, 0, 4): "netherrack", (3, 1, 4): "fire", (4, 1, 4): "oak_planks"}, "fire.contained"),
    "a mushroom by a lamp": ({(4, 1, 4): "red_mushroom", (5, 1, 4): "glowstone"}, "blocks.growth"),
    "wheat in the dark": (
        filled(3, 1, 3, 5, 2, 5) | {(4, 0, 4): "farmland", (4, 1, 4): "wheat"},
        "blocks.growth",
    ),
}
ORDINARY = {
    "floating art": ({(4, 4, 4): "gold_block"}, "blocks.floating"),
    "a fence with a forced arm": ({(4, 1, 4): "oak_fence[north=true]"}, "blocks.states"),
    "half a double chest": ({(4, 1, 4): "chest[type=left]"}, "blocks.pairs"),
    "halves that disagree": ({(4, 1, 4): "oak_door[open=true]", (4, 2, 4): "oak_door[half=upper]"}, "blocks.pairs"),
    "a covered path": ({(4, 0, 4): "dirt_path", (4, 1, 4): "stone"}, "blocks.support"),
    "a vine with one face loose": ({(4, 1, 4): "vine[east=true,west=true]", (5, 1, 4): "stone"}, "blocks.support"),
    "a mushroom by day": ({(4, 1, 4): "red_mushroom"}, "blocks.growth"),
    "lava that a sign holds": (
        filled(3, 1, 3, 5, 1, 5) | {(4, 1, 4): "lava", (5, 2, 4): "oak_sign"},
        "fire.contained",
    ),
    "a stream that runs on": (
        filled(0, 1, 3, 2, 1, 5) | {(0, 1, 4): "water[level=6]", (1, 1, 4): "water[level=5]", (2, 1, 4): "air"},
        "water.contained",
    ),
}


@pytest.mark.parametrize("rest", ["air", "structure_void"])
@pytest.mark.parametrize(("blocks", "rule"), REAL_FAULTS.values(), ids=REAL_FAULTS)
def test_a_real_fault_is_found_whether_or_not_the_air_is_listed(blocks, rule, rest):
    report = report_on(FLOOR | blocks, rest=rest)
    assert [fault.rule for fault in report.faults] == [rule]
    assert report.faults[0].at in blocks and not report.ok


@pytest.mark.parametrize(("blocks", "rule"), ORDINARY.values(), ids=ORDINARY)
def test_what_players_build_on_purpose_is_only_a_note(blocks, rule):
    report = report_on(FLOOR | blocks)
    assert report.ok and {note.rule for note in report.notes} == {rule}


def test_what_lies_under_beside_and_above_a_file_is_unknown():
    under = {(0, 0, 0): "gravel", (2, 0, 0): "poppy", (4, 0, 0): "torch", (6, 0, 0): "red_mushroom"}
    pond = filled(1, 0, 2, 3, 0, 4) | {(2, 0, 3): "water"}
    beside = {(0, 2, 2): "ladder[facing=east]", (0, 2, 4): "oak_leaves[distance=2]", (0, 0, 5): "red_bed[facing=west]"}
    above = {(3, 4, 3): "lantern[hanging=true]", (6, 4, 6): "air"}
    report = report_on(under | pond | beside | above)
    assert report.ok and not report.notes


def test_light_may_come_to_crops_from_beside_the_file():
    tunnel = filled(0, 0, 0, 4, 2, 2) | {(0, 1, 1): "air", (1, 1, 1): "wheat", (1, 0, 1): "farmland"}
    assert report_on(tunnel).ok
    assert places(report_on(tunnel | {(0, 1, 1): "stone"}).faults) == [("blocks.growth", (1, 1, 1))]


def test_a_door_that_the_top_of_the_file_cuts_is_half_a_door():
    report = report_on({(0, 0, 0): "stone", (0, 1, 0): "oak_door"})
    assert places(report.faults) == [("blocks.pairs", (0, 1, 0))]


def test_a_mods_block_is_one_finding_for_all_its_states_and_causes_no_other():
    machines = {(x, 1, 1): f"somemod:machine[speed={x}]" for x in range(1, 6)}
    leaning = {(1, 2, 1): "torch", (2, 2, 1): "poppy", (3, 2, 1): "sand", (4, 2, 1): "wheat"}
    content = content_of(FLOOR | machines | leaning)
    content.block_entities[1, 1, 1] = Compound(id=String("somemod:machine"))
    report = check_blocks(Schematic.of(content))
    assert [(fault.at, fault.why) for fault in report.faults] == [((1, 1, 1), "unknown block 'somemod:machine'")]
    assert not report.notes and report.examined.unknown_blocks == 5


def test_a_state_is_judged_by_the_version_of_its_file():
    cauldron = FLOOR | {(4, 1, 4): "cauldron[level=3]"}
    assert report_on(cauldron, data_version=2230).ok
    assert [fault.why for fault in report_on(cauldron).faults] == ["cauldron has no property 'level'"]
    later = FLOOR | {(4, 1, 4): "oak_log[axis=y,weathered=true]", (5, 1, 4): "pale_oak_planks"}
    assert report_on(later, data_version=LATER).ok
    assert len(report_on(later).faults) == 2


def test_an_omitted_property_and_an_unused_entry_are_no_faults():
    content = content_of(FLOOR | {(4, 1, 4): "oak_stairs", (5, 1, 4): "somemod:gone"})
    content.cells[5, 1, 4] = 0
    assert check_blocks(Schematic.of(content)).ok


def test_later_blocks_are_judged_and_called_by_their_own_names():
    door = {at: text.replace("oak", "pale_oak") for at, text in DOOR.items()}
    trim = {(2, 1, 9): "copper_torch", (2, 2, 5): "oak_shelf[facing=east]", (2, 0, 5): "resin_bricks"}
    assert report_on(house() | door | trim, data_version=LATER).ok
    (fault,) = report_on(house() | door | {(3, 2, 2): "air"}, data_version=LATER).faults
    assert fault.why == "pale_oak_door has air where its other half belongs (up)"


def test_a_jigsaw_stands_for_whatever_replaces_it():
    assert report_on(FLOOR | {(4, 0, 4): "jigsaw", (4, 1, 4): "poppy"}).ok


def test_a_trickle_that_the_spring_did_not_make_is_no_excuse_for_a_spill():
    spring = {(8, 1, 8): "water", (9, 1, 8): "water[level=7]", (16, 2, 16): "air"}
    assert places(report_on(filled(0, 0, 0, 16, 0, 16) | spring).faults) == [("water.contained", (8, 1, 8))]


CHANNEL = filled(2, 1, 3, 6, 1, 5) | {(3, 1, 4): "water", (4, 1, 4): "air"}
POND = filled(1, 1, 1, 7, 1, 7) | filled(3, 1, 3, 6, 1, 6, block="water")


@pytest.mark.parametrize(
    "blocks",
    [CHANNEL, POND | filled(1, 2, 3, 2, 2, 5) | {(2, 2, 4): "water[level=2]"}],
    ids=["a gap in a channel", "a stream's end over a pond"],
)
def test_water_that_stops_after_one_cell_is_only_a_note(blocks):
    report = report_on(FLOOR | blocks)
    assert report.ok and [note.rule for note in report.notes] == ["water.contained"]


@pytest.mark.parametrize(
    "change",
    [{(5, 1, 4): "air"}, {(4, 0, 4): "air"}, {(4, 1, 4): "torch"}, {(3, 1, 4): "lava"}, {(3, 1, 5): "air"}],
    ids=["runs on", "falls", "washes a torch away", "is lava", "has a second way out"],
)
def test_fluid_that_does_more_than_fill_a_gap_is_a_fault(change):
    assert places(report_on(FLOOR | CHANNEL | change).faults) == [("water.contained", (3, 1, 4))]
