"""The gate on old formats, on misnamed files, and on what a format says of where it goes."""

from pathlib import PurePath

import pytest
from gate_support import FORMATS, content_of, pasted, policy_of
from nbtlib import List, parse_nbt

from hearth.evidence.gate.actions import judge
from hearth.evidence.gate.paste import judge_paste
from hearth.evidence.gate.policy import Policy
from hearth.formats import encode
from hearth.formats.encoding.nbt import read_nbt, write_nbt

STONE = 1
CHEST = 54
SIGN = 63
CLICK = r"""'{"text":"x","clickEvent":{"action":"run_command","value":"/op me"}}'"""


def judged(data, name):
    return judge_paste(data, PurePath(name), policy_of())


def mcedit(block=STONE, tile="", entity="", more=""):
    tiles = f"{{x:0,y:1,z:0,{tile}}}" if tile else ""
    entities = f"{{Pos:[0.5d,1d,0.5d],{entity}}}" if entity else ""
    signed = block - 256 if block > 127 else block
    cells = f'Width:1s,Height:2s,Length:1s,Materials:"Alpha",Blocks:[B;1b,{signed}b],Data:[B;0b,0b]'
    return write_nbt(parse_nbt(f"{{{more}{cells},TileEntities:[{tiles}],Entities:[{entities}]}}"))


def chest(item):
    return {"block": CHEST, "tile": f'id:"Chest",Items:[{{Slot:0b,Count:1b,{item}}}]'}


@pytest.mark.parametrize(
    ("content", "verdict"),
    [
        ({}, "ALLOW"),
        (chest("id:276s,Damage:3s,tag:{ench:[{id:16s,lvl:5s}]}"), "ALLOW"),
        (chest('id:"minecraft:dye",Damage:4s'), "ALLOW"),
        ({"block": SIGN, "tile": 'id:"Sign",Text1:"tnt",Text2:"",Text3:"",Text4:""'}, "ALLOW"),
        ({"entity": 'id:"EntityHorse",Type:1,Tame:1b'}, "ALLOW"),
        ({"entity": 'id:"Villager",Profession:1,Career:1,Riches:0,Equipment:[{},{},{},{},{}]'}, "ALLOW"),
        *(({"block": number}, "DENY") for number in (10, 11, 46, 52, 137, 166, 210, 211, 255)),
        *(({"block": number}, "REVIEW") for number in (7, 51, 119, 209, 253)),
        *((chest(f"id:{number}s,Damage:0s"), "DENY") for number in (46, 137, 327, 407, 422)),
        (chest("id:383s,Damage:50s"), "DENY"),
        (chest("id:276s,Damage:0s,tag:{ench:[{id:16s,lvl:999s}]}"), "REVIEW"),
        *(({"entity": f'id:"{name}"'}, "DENY") for name in ("PrimedTnt", "EnderCrystal", "WitherBoss", "MinecartTNT")),
        ({"entity": 'id:"FallingSand",TileID:46'}, "DENY"),
        ({"entity": 'id:"Pig",Riding:{id:"Creeper"}'}, "DENY"),
        ({"entity": 'id:"Guardian",Elder:1b'}, "REVIEW"),
        ({"entity": 'id:"Skeleton",SkeletonType:1b'}, "REVIEW"),
        ({"block": SIGN, "tile": f'id:"Sign",Text1:{CLICK}'}, "DENY"),
        ({"block": 137, "more": 'SchematicaMapping:{"minecraft:dirt":137s},'}, "REVIEW"),
        ({"more": "WEOffsetX:-20,"}, "ALLOW"),
        ({"more": "WEOffsetX:9000,"}, "REVIEW"),
    ],
    ids=str,
)
def test_mcedit(content, verdict):
    decision = judged(mcedit(**content), "a.schematic")
    assert decision.verdict == verdict, decision.reason


@pytest.mark.parametrize(
    ("block", "data", "verdict"),
    [
        ("chest", 'Id:"minecraft:chest",Items:[{id:"minecraft:bread",Count:1b}]', "ALLOW"),
        ("chest", 'Id:"minecraft:chest",Items:[{id:"minecraft:tnt",Count:1b}]', "DENY"),
        ("mob_spawner", 'Id:"minecraft:mob_spawner"', "DENY"),
    ],
)
def test_sponge_1(block, data, verdict):
    cells = f'Version:1,Width:1s,Height:1s,Length:1s,Palette:{{"minecraft:{block}":0}},BlockData:[B;0b]'
    root = parse_nbt(f"{{{cells},TileEntities:[{{ContentVersion:1,Pos:[I;0,0,0],{data}}}]}}")
    assert judged(write_nbt(root), "a.schem").verdict == verdict


@pytest.mark.parametrize("name", [*FORMATS, "a.SCHEMATIC"])
@pytest.mark.parametrize(("block", "number", "verdict"), [("stone", STONE, "ALLOW"), ("tnt", 46, "DENY")])
def test_a_file_is_judged_as_what_it_is_whatever_its_name(name, block, number, verdict, tmp_path):
    for data in (mcedit(number), *(encode(content_of({(0, 0, 0): block}), PurePath(each)) for each in FORMATS)):
        (file := tmp_path / name).write_bytes(data)
        assert judge(file, policy_of()).verdict == verdict


def test_a_schematic_may_not_say_that_it_goes_far_from_where_it_is_pasted():
    sponge, litematic = (read_nbt(encode(content_of({(0, 0, 0): "stone"}), PurePath(each))) for each in FORMATS[1::-1])
    sponge["Schematic"]["Offset"] = parse_nbt("[I;0,0,5000]")
    litematic["Regions"]["a"]["Position"] = parse_nbt("{x:-5000,y:0,z:0}")
    for root in (sponge, litematic):
        decision = judged(write_nbt(root), "a.schem")
        assert decision.verdict == "REVIEW" and "offset" in decision.reason


def test_what_check_could_not_examine_is_not_allowed():
    two_palettes = read_nbt(encode(content_of({(0, 0, 0): "stone"}), PurePath("a.nbt")))
    two_palettes["palettes"] = List([two_palettes.pop("palette")] * 2)
    for data in (write_nbt(two_palettes), encode(content_of({}), PurePath("a.nbt"))):
        decision = judge_paste(data, PurePath("a.nbt"), Policy())
        assert decision.verdict == "REVIEW" and "not examined" in decision.reason


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize(("faults", "verdict"), [("review", "REVIEW"), ("deny", "DENY")])
def test_leaving_out_air_changes_no_verdict(name, faults, verdict):
    blocks = {(1, 0, 1): "netherrack", (1, 1, 1): "fire", (0, 1, 1): "oak_planks", (2, 2, 2): "water"}
    for rest in ("air", "structure_void"):
        assert pasted(content_of(blocks, rest=rest), name, paste={"faults": faults}).verdict == verdict
