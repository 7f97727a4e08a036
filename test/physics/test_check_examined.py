"""`hearth check` says what it examined, and calls nothing sound that it did not."""

import json
import random
import shutil

import numpy as np
import pytest
from files_support import content_of, filled, house, places, report_on
from nbtlib import parse_nbt
from typer.testing import CliRunner

from hearth.blocks import State, tables
from hearth.cli import app
from hearth.formats import Schematic, encode
from hearth.formats.encoding.nbt import write_nbt
from hearth.formats.schematics.litematic import encode_litematic
from hearth.geometry import Box
from hearth.persistence import check_file
from hearth.persistence.file_check import check_blocks

FAULTY = house() | {(3, 2, 2): "air", (3, 3, 5): "sand", (0, 3, 0): "water"}
FAULTS = [("blocks.pairs", (3, 1, 2)), ("blocks.support", (3, 3, 5)), ("water.contained", (0, 3, 0))]


def saved(path, content):
    path.write_bytes(encode(content, path, 3))
    return path


def check(path, *options):
    result = CliRunner().invoke(app, ["check", str(path), *options])
    return result.exit_code, json.loads(result.stdout) if options else result.stdout


@pytest.mark.parametrize("name", ["a.nbt", "a.schem", "a.litematic"])
def test_a_file_without_its_air_has_the_same_faults(name, tmp_path):
    solid = {at: text for at, text in FAULTY.items() if text != "air"} | {(6, 5, 11): "structure_void"}
    code, data = check(saved(tmp_path / name, content_of(solid, rest="structure_void")), "--json")
    assert code == 1 and [(fault["rule"], tuple(fault["at"])) for fault in data["faults"]] == FAULTS
    assert data["examined"]["blocks"] == len(solid) - 1
    assert data["examined"]["omitted_as_air"] == 7 * 6 * 12 - len(solid) + 1
    assert "walk.access" in data["examined"]["rules"] and "walk.access" not in data["not_run"]


@pytest.mark.parametrize("share", [0.1, 0.5, 0.9])
def test_leaving_out_some_of_the_air_changes_nothing(share):
    draw, cells = random.Random(0), filled(0, 0, 0, 6, 5, 11, block="air") | FAULTY
    gone = {at: "structure_void" for at, text in cells.items() if text == "air" and draw.random() < share}
    assert places(report_on(cells | gone).faults) == FAULTS


@pytest.mark.parametrize("only", ["air", "structure_void", "jigsaw"])
def test_a_file_with_nothing_to_judge_is_not_verified(only, tmp_path):
    path = saved(tmp_path / "a.schem", content_of({(2, 2, 2): only}, rest=only))
    code, data = check(path, "--json")
    assert (code, data["ok"], data["faults"], data["examined"]["blocks"]) == (1, False, [], 0)
    assert "not verified" in check(path)[1] and "holds no block" in str(check_file(path))


def test_a_later_block_that_hearth_knows_nothing_of_is_no_fault_and_no_pass():
    report = report_on(house() | {(2, 1, 5): "quicksilver"}, data_version=9000)
    assert not report.ok and not report.faults
    assert "'quicksilver'" in report.unexamined[0]


def test_further_palettes_are_not_passed_unseen(tmp_path):
    root = parse_nbt("{DataVersion: 3955, size: [1, 2, 1], blocks: [{pos: [0, 1, 0], state: 0}], entities: []}")
    root["palettes"] = parse_nbt('[[{Name: "minecraft:stone"}], [{Name: "minecraft:lava"}]]')
    (path := tmp_path / "a.nbt").write_bytes(write_nbt(root))
    report = check_file(path)
    assert not report.ok and "2 palettes" in report.unexamined[0]


def test_the_gaps_between_regions_are_unknown_and_the_regions_are_judged(tmp_path):
    regions = [Box(0, 0, 0, 2, 2, 2), Box(20, 10, 20, 22, 12, 22)]
    content = content_of({(1, 0, 1): "stone", (21, 10, 21): "sand", (22, 12, 22): "gravel"})
    (path := tmp_path / "a.litematic").write_bytes(encode_litematic(content, regions))
    report = check_file(path)
    assert places(report.faults) == [("blocks.support", (22, 12, 22))]
    assert report.examined.omitted_as_unknown == 23 * 13 * 23 - 2 * 27


def test_changes_to_land_are_judged_as_far_as_they_go_and_the_text_says_so(tmp_path):
    content = content_of({(1, 2, 1): "poppy", (3, 3, 3): "stone"}, rest="structure_void")
    content.only_changes = True
    code, text = check(saved(tmp_path / "a.nbt", content))
    assert code == 0 and "leaves 62 cells to the land" in text
    content = content_of({(1, 2, 1): "oak_door", (3, 3, 3): "poppy", (3, 2, 3): "stone"}, rest="structure_void")
    content.only_changes = True
    assert [fault.at for fault in check_blocks(Schematic.of(content)).faults] == [(1, 2, 1), (3, 3, 3)]


def test_leaves_that_the_land_had_are_noted_in_a_file_of_changes_and_faults_in_any_other():
    content = content_of({(2, 2, 2): "jungle_leaves[distance=7,persistent=false]", (14, 14, 14): "stone"})
    content.cells = np.pad(content.cells, 8)
    assert [fault.rule for fault in check_blocks(Schematic.of(content)).faults] == ["blocks.support"]
    content.only_changes = True
    report = check_blocks(Schematic.of(content))
    assert report.ok and "blocks.support" in {note.rule for note in report.notes}


def test_a_structure_for_the_sea_bed_is_not_verified():
    ruin = filled(1, 0, 1, 7, 3, 7, block="water") | {(8, 4, 8): "stone"}
    report = report_on(ruin, rest="structure_void")
    assert not report.ok and not report.faults and "under water" in report.unexamined[0]
    assert {fault.rule for fault in report_on(ruin).faults} == {"water.contained"}


def test_many_faults_of_one_kind_hide_no_other_in_the_text(tmp_path):
    blocks = filled(0, 2, 0, 9, 2, 9, block="sand") | {(11, 4, 11): "water"}
    _, text = check(saved(tmp_path / "a.schem", content_of(blocks)))
    assert "101 faults" in text and "(and 99 more like it)" in text and "water would flow" in text


def test_the_default_village_passes_with_and_without_its_companion(exported, tmp_path):
    alone, whole = check_file(shutil.copy(exported, tmp_path / "alone.litematic")), check_file(exported)
    assert alone.ok and whole.ok
    assert alone.examined.blocks == whole.examined.blocks > 0
    assert "seal.enclosed" in set(whole.examined.rules) - set(alone.examined.rules)


def test_a_structure_that_lists_its_air_may_leave_its_ground_to_the_land():
    ground = filled(0, 0, 0, 4, 0, 4, block="structure_void")
    report = report_on(ground | {(2, 1, 2): "poppy", (1, 3, 1): "sand", (1, 2, 1): "structure_void", (4, 4, 4): "air"})
    assert places(report.faults) == [("blocks.support", (1, 3, 1))]
    assert (report.examined.omitted_as_unknown, report.examined.omitted_as_air) == (25, 1)


@pytest.mark.parametrize("seed", range(20))
def test_any_jumble_of_blocks_is_judged_alike_with_and_without_its_air(seed):
    draw = random.Random(seed)
    kinds = [("*_door",), ("*_bed",), ("chest", "lava", "fire", "vine", "wheat", "*_mushroom"), ("stone",), ("*",)]
    choices = [np.flatnonzero(tables.named(*patterns) & ~tables.air()).tolist() for patterns in kinds]
    corner = tuple(draw.randrange(7) for _ in range(3))
    cells = [at for at in filled(0, 0, 0, *corner) if at == corner or draw.random() < 0.7]
    blocks = {at: State.of(draw.choice(draw.choice(choices))).text for at in cells}
    listed, sparse = report_on(blocks), report_on(blocks, rest="structure_void")
    assert (sparse.faults, sparse.notes, sparse.ok) == (listed.faults, listed.notes, listed.ok)


@pytest.mark.parametrize(
    ("planted", "rule"),
    [
        ({(3, 3, 5): "sand"}, "blocks.support"),
        ({(3, 2, 5): "torch"}, "blocks.support"),
        ({(3, 5, 5): "water"}, "water.contained"),
        (dict.fromkeys([(3, 1, 2), (3, 2, 2)], "oak_planks"), "walk.access"),
    ],
)
def test_the_mark_of_a_file_of_changes_excuses_nothing_in_or_on_a_build(planted, rule):
    airless = {at: text for at, text in house().items() if text != "air"}
    content = content_of(airless | planted, rest="structure_void")
    content.only_changes = True
    assert {fault.rule for fault in check_blocks(Schematic.of(content)).faults} == {rule}


def test_land_may_lie_on_land_and_its_trees_may_overhang_a_build():
    blocks = {(0, 0, 0): "stone", (0, 2, 0): "sand", (3, 0, 3): "bricks", (3, 3, 3): "oak_leaves[distance=2]"}
    content = content_of(blocks, rest="structure_void")
    content.only_changes = True
    assert check_blocks(Schematic.of(content)).ok
