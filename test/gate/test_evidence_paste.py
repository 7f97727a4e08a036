"""The gate for pasting, and its policy."""

import tomllib
from pathlib import PurePath
from typing import get_args

import numpy as np
import pytest
from evidence_support import ROOT
from nbtlib import Compound, List, String, parse_nbt

from hearth.evidence.errors import EvidenceError
from hearth.evidence.gate.paste import judge_paste
from hearth.evidence.gate.policy import Hazard, Policy, read_policy
from hearth.formats import RawSchematic, encode
from hearth.formats.encoding.nbt import read_nbt, write_nbt

FORMATS = ["a.litematic", "a.schem", "a.nbt"]
BOX = '{id: "minecraft:chest", Items: [{id: "shulker_box", components: {"minecraft:container": [{item: %s}]}}]}'
BOOK = r"""{id: "written_book", tag: {pages: ['{"\\u0063lickEvent":{"action":"run_command","value":"/op x"}}']}}"""


def schematic(name="a.litematic", block="stone", carried=None, entities=()):
    cells = np.zeros((3, 2, 3), np.uint16)
    cells[:, 0], cells[1, 0, 2] = 1, 2 - (block == "stone")
    palette = [Compound(Name=String(f"minecraft:{each}")) for each in dict.fromkeys(("air", "stone", block))]
    tags = {(1, 0, 2): parse_nbt(carried)} if carried else {}
    return encode(RawSchematic(palette, cells, "a", 3955, tags, list(map(parse_nbt, entities))), PurePath(name))


def judged(name="a.litematic", at=None, rules=None, **content):
    return judge_paste(schematic(name, **content), PurePath(name), Policy(paste=rules or {}), at)


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize(
    ("hazard", "content"),
    [
        ("command_blocks", {"block": "chain_command_block"}),
        ("structure_blocks", {"block": "jigsaw"}),
        ("spawners", {"block": "trial_spawner"}),
        ("tnt", {"block": "tnt"}),
        ("lava", {"block": "lava"}),
        ("operator_items", {"block": "barrel", "carried": BOX % '{id: "minecraft:debug_stick"}'}),
        (
            "click_commands",
            {"block": "barrel", "carried": BOX % BOOK},
        ),
    ],
)
def test_a_hazard_is_denied_at_its_place_unless_allowed(name, hazard, content):
    decision = judged(name, **content)
    assert decision.verdict == "DENY" and hazard in decision.reason and "(1, 0, 2)" in decision.reason
    assert judged(name, rules={"allow": [hazard], "faults": "allow"}, **content).verdict == "ALLOW"


def test_riders_are_searched_and_counted():
    cow = '{id: "minecraft:cow", Pos: [1.5d, 1.0d, 1.5d], Passengers: [{id: "pig", Passengers: [%s]}]}'
    assert (
        "command_blocks" in judged(entities=[cow % '{id: "falling_block", BlockState: {Name: "command_block"}}']).reason
    )
    assert "it has 3" in judged(entities=[cow % '{id: "cat"}'], rules={"max_entities": 2}).reason


def test_size_area_and_faults():
    area = {"area": {"corner": [10, 9, 10], "opposite": [0, 0, 0]}}
    assert [judged(at=at, rules=area).verdict for at in ((8, 0, 8), (9, 0, 8), None)] == ["ALLOW", "DENY", "REVIEW"]
    assert judged(rules={"max_size": [2, 9, 9]}).verdict == "DENY"
    assert [judged(block="oak_door", rules=rules).verdict for rules in ({}, {"faults": "deny"})] == ["REVIEW", "DENY"]


def test_a_property_that_is_left_to_its_default_is_no_fault():
    assert judged(block="oak_log").verdict == "ALLOW" and judged(block="no_such_block").verdict == "REVIEW"


def test_a_second_palette_cannot_hide_a_block():
    root = read_nbt(schematic("a.nbt"))
    first = root.pop("palette")
    root["palettes"] = List([first, List([Compound(Name=String("minecraft:tnt"))] * len(first))])
    assert judge_paste(write_nbt(root), PurePath("a.nbt"), Policy()).verdict == "REVIEW"


def test_nor_can_the_keys_of_another_format():
    root = read_nbt(schematic("a.nbt"))
    root["Palette"] = parse_nbt('{"minecraft:command_block[facing=up]": 0}')
    decision = judge_paste(write_nbt(root), PurePath("a.nbt"), Policy())
    assert (decision.verdict, decision.action_type) == ("REVIEW", "paste_schematic.nbt")


def test_the_default_settlement_is_allowed(exported):
    assert judge_paste(exported.read_bytes(), exported, Policy()).verdict == "ALLOW"


def test_a_policys_hash_follows_its_meaning(tmp_path):
    (file := tmp_path / "policy.toml").write_bytes("\ufeff# ours\r\n[paste]\r\nmax_entities = 1000\r\n".encode())
    assert read_policy(file).digest == Policy().digest != Policy(paste={"max_entities": 5}).digest


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (b"[paste]\nmax_entites = 1", "did you mean paste.max_entities"),
        (b"[past]", "did you mean paste"),
        (b"[paste]\nallow = ['tn']", "'tnt'"),
        (b"[commands]\ndeny = ['giv']", "did you mean give"),
        (b"[paste", "not valid TOML"),
        pytest.param(b"[paste]\nmax_entities = " + b"1" * 5000, "not valid TOML", id="long"),
        ("[paste]".encode("utf-16"), "save it as UTF-8"),
    ],
)
def test_a_mistake_in_a_policy_is_named(tmp_path, text, cause):
    (file := tmp_path / "policy.toml").write_bytes(text)
    with pytest.raises(EvidenceError, match=cause):
        read_policy(file)


def test_the_documented_policy_is_the_default_one_in_full():
    text = (ROOT / "examples/policy.toml").read_text("utf-8")
    assert tomllib.loads(text) == {"format": Policy().format, **Policy().model_dump(exclude_none=True)}
    assert all(f"#   {hazard} " in text for hazard in get_args(Hazard))
