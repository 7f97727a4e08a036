"""Getting to the beds and rooms of a file that has no companion."""

import pytest
from files_support import BED, DOOR, content_of, filled, house, places, report_on

from hearth.blocks import Entity
from hearth.formats import Schematic
from hearth.persistence.file_check import check_blocks

HEAD, DOORWAY = (4, 1, 9), (3, 1, 2)
NO_DOOR = dict.fromkeys(DOOR, "oak_planks")
NO_BED = dict.fromkeys(BED, "air")


def tower():
    """The house with a second storey, in which the bed stands far from the hole in the floor."""
    upstairs = filled(1, 5, 2, 5, 8, 10) | filled(2, 5, 3, 4, 7, 9, block="air")
    bed = {(x, y + 4, z): text for (x, y, z), text in BED.items()}
    return house() | NO_BED | upstairs | bed | {(2, 4, 3): "air", (2, 5, 9): "torch"}


def test_a_house_without_ground_is_entered_by_its_door():
    report = report_on(house())
    assert report.ok and not report.notes


@pytest.mark.parametrize(
    "way_in",
    [
        {at: text.replace("oak", "iron") for at, text in DOOR.items()},
        dict.fromkeys(DOOR, "somemod:door"),
        NO_DOOR | {(3, 4, 4): "oak_trapdoor"},
        NO_DOOR | {(3, 0, 4): "air"},
        NO_DOOR | {(3, 3, 2): "sticky_piston"},
        NO_DOOR | {(3, 1, 2): "oak_slab", (3, 2, 2): "air"},
    ],
    ids=["iron door", "a mod's door", "hatch", "from below", "pistons", "sneaking"],
)
def test_any_way_in_will_do(way_in):
    assert "walk.access" not in {fault.rule for fault in report_on(house() | way_in).faults}


@pytest.mark.parametrize(
    "walls",
    [NO_DOOR, filled(2, 1, 6, 4, 3, 6), filled(2, 1, 6, 4, 3, 6, block="glass_pane[east=true,west=true]")],
    ids=["no door", "a wall", "panes"],
)
def test_a_bed_that_is_walled_in_is_one_fault(walls):
    assert places(report_on(house() | walls).faults) == [("walk.access", HEAD)]


@pytest.mark.parametrize(("side", "walls", "is_fault"), [(110, {}, False), (110, NO_DOOR, True), (20, {}, True)])
def test_a_house_in_a_sealed_arena_is_reached_from_the_arena_but_not_from_a_mere_shell(side, walls, is_fault):
    arena = filled(0, 0, 0, side, 9, side, block="glass") | filled(1, 1, 1, side - 1, 8, side - 1, block="air")
    inside = {(x + 4, y, z + 4): text for (x, y, z), text in (house() | walls).items()}
    report = report_on(arena | inside)
    assert places(report.faults if is_fault else report.notes) == [("walk.access", (8, 1, 13))]
    assert report.ok != is_fault


def test_a_bed_under_a_solid_block_is_a_fault():
    (fault,) = report_on(house() | {(4, 2, 8): "stone"}).faults
    assert fault.at == HEAD and "no one can sleep" in fault.why


@pytest.mark.parametrize("surroundings", [{(4, 2, 9): "stone"}, NO_DOOR], ids=["covered", "walled in"])
def test_half_a_bed_is_no_place_to_sleep_and_is_faulted_only_for_its_missing_half(surroundings):
    half_a_bed = NO_BED | {HEAD: BED[HEAD]}
    assert places(report_on(house() | half_a_bed | surroundings).faults) == [("blocks.pairs", HEAD)]


@pytest.mark.parametrize("climb", ["ladder[facing=east]", "vine[west=true]", "scaffolding[distance=0]"])
def test_an_upper_storey_needs_some_way_up(climb):
    assert places(report_on(tower()).faults) == [("walk.access", (4, 5, 9))]
    assert report_on(tower() | filled(2, 1, 3, 2, 4, 3, block=climb)).ok


def test_steps_of_a_whole_block_are_jumped():
    steps = filled(2, 1, 3, 2, 3, 3) | filled(2, 1, 4, 2, 2, 4) | {(2, 1, 5): "stone"}
    assert report_on(tower() | steps | filled(2, 4, 3, 2, 4, 5, block="air")).ok


@pytest.mark.parametrize("blockage", [filled(3, 1, 1, 3, 2, 1), filled(2, 1, 3, 4, 3, 3)], ids=["outside", "inside"])
def test_a_blocked_door_is_one_fault_and_what_lies_behind_it_is_none(blockage):
    report = report_on(house() | blockage | {(2, 1, 7): "chest"})
    assert places(report.faults) == [("walk.access", DOORWAY)] and not report.notes


def test_a_blocked_door_is_an_ornament_if_there_is_another_way():
    report = report_on(house() | filled(2, 1, 3, 4, 3, 3) | filled(1, 1, 5, 1, 2, 5, block="air"))
    assert report.ok and places(report.notes) == [("walk.access", DOORWAY)]


def test_sealed_storage_is_a_note():
    report = report_on(house() | NO_DOOR | NO_BED | {HEAD: "chest"})
    assert report.ok and places(report.notes) == [("walk.access", HEAD)]


def test_a_farm_may_shut_its_beds_in():
    more_beds = {(x, y, z - 2): text for x in (2, 3) for (_, y, z), text in BED.items()}
    hopper, field = {(0, 0, 0): "hopper"}, {(0, 0, 1): "farmland"}
    assert report_on(house() | NO_DOOR | more_beds | hopper | field).ok
    for too_little in (hopper, hopper | field, hopper | more_beds, more_beds | field):
        assert [fault.rule for fault in report_on(house() | NO_DOOR | too_little).faults] == ["walk.access"]
    assert not report_on(house() | filled(2, 1, 5, 4, 3, 5) | more_beds | hopper | field).ok
    content = content_of(house() | filled(2, 1, 6, 4, 3, 6))
    content.entities.append(Entity("villager", (3.5, 1.0, 8.5)).nbt())
    assert check_blocks(Schematic.of(content)).ok


def test_darkness_is_a_fault_only_beside_a_bed():
    porch = filled(1, 1, 4, 3, 3, 4) | filled(3, 1, 6, 5, 3, 6)
    unlit = house() | porch | {(2, 1, 9): "air"}
    assert places(report_on(unlit).faults) == [("light.dark", HEAD)]
    report = report_on(unlit | NO_BED)
    assert report.ok and [note.rule for note in report.notes] == ["light.dark"]
    assert [fault.rule for fault in report_on(unlit | {(2, 1, 9): "somemod:lamp"}).faults] == ["blocks.states"]


def test_the_beds_of_one_closed_room_are_one_fault():
    second = {(3, y, z): text for (_, y, z), text in BED.items()}
    report = report_on(house() | NO_DOOR | second | {(2, 1, 3): "chest"})
    (fault,) = report.faults
    assert "2 beds" in fault.why and not report.notes


def test_one_dark_corner_in_a_lit_bedroom_is_a_note():
    cupboard = filled(1, 1, 4, 3, 3, 4) | filled(3, 1, 6, 5, 3, 6) | {(2, 1, 9): "air"}
    report = report_on(house() | cupboard | {(4, 2, 9): "light[level=2]"})
    assert report.ok and [note.rule for note in report.notes] == ["light.dark"]
