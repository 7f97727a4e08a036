"""Files whose name, wrapping or data version is not what it should be, and the older versions of each format."""

import gzip
from pathlib import PurePath

import pytest
from formats_support import hearth
from legacy_support import byte_array, mcedit, packed, read, row_of, structure
from nbtlib import Int, parse_nbt

from hearth.blocks import block
from hearth.evidence.gate.paste import judge_paste
from hearth.evidence.gate.policy import Policy
from hearth.formats import FormatError, decode, encode

NAMES = ["a.litematic", "a.schem", "a.nbt", "a.schematic"]
OLD = mcedit({(0, 0, 0): (1, 1), (1, 0, 0): (35, 14)})
ROW = [block("granite"), block("red_wool")]


@pytest.mark.parametrize("kind", NAMES)
def test_the_content_decides_whatever_the_extension_and_the_gzip_layers(kind):
    data = OLD if kind == "a.schematic" else encode(read(OLD), PurePath(kind))
    for wrapped in (data, gzip.decompress(data), gzip.compress(data)):
        assert row_of(wrapped) == ROW
        assert all(decode(wrapped, PurePath(name)).palette == read(data).palette for name in NAMES)


def test_every_command_takes_an_mcedit_file(tmp_path):
    (file := tmp_path / "a.schematic").write_bytes(OLD)
    assert hearth("check", file, "--json")["ok"]
    assert hearth("inspect", file, 1, 0, 0, "--json", code=1)["state"] == "minecraft:red_wool"
    assert [each["item"] for each in hearth("materials", file, "--json")["materials"]] == ["granite", "red_wool"]
    hearth("keygen", key := tmp_path / "k.key")
    hearth("attest", file, "--key", key, "-o", receipt := tmp_path / "receipt.json")
    assert "paste_schematic.schematic" in receipt.read_text()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\x0a\0\0\x09\x16\0structure_world_origin\x03\x03\0\0\0", "Bedrock"),
        (b"\x0a\xe5\xbb\x36\0\0\0\x10", "Axiom"),
        (b"PK\x03\x04\x14\0", "zip archive"),
        (b"\xef\xbb\xbf\n\n<!DOCTYPE html><html>", "web page"),
        (b"version https://git-lfs.github.com/spec/v1\n", "Git LFS"),
        (b'{"size": [1, 1, 1]}', "this is text"),
        (packed(parse_nbt("{size_x: 1s, palette: [], blocks: [I; 0]}")), "Structurize"),
        (packed(parse_nbt('{Data: {LevelName: "a"}}')), "level.dat"),
        (packed(parse_nbt("{Regions: {}, Blocks: [B; 1b]}")), "both a .litematic and a .schematic"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_another_kind_of_file_is_named(data, cause):
    with pytest.raises(FormatError, match=cause):
        read(data)


def sponge_1(states, tiles="[]", marks="Version: 1,"):
    palette = ", ".join(f'"minecraft:{state}": {place}' for place, state in enumerate(states))
    root = parse_nbt(f"{{{marks} Width: 2s, Height: 1s, Length: 1s, Palette: {{{palette}}}, TileEntities: {tiles}}}")
    return packed({**root, "BlockData": byte_array([0, 1])})


@pytest.mark.parametrize("marks", ["Version: 1,", ""])
def test_sponge_1_is_of_1_13_2(marks):
    tiles = '[{Id: "minecraft:sign", Pos: [I; 1, 0, 0], ContentVersion: 1, Text1: "\\"a\\""}]'
    data = sponge_1(["grass", "sign[rotation=3,waterlogged=false]"], tiles, marks)
    assert row_of(data) == [block("short_grass"), block("oak_sign[rotation=3]")]
    assert read(data).data_version == 1631
    assert read(data).block_entities == {(1, 0, 0): {"id": "minecraft:sign", "Text1": '"a"'}}


def test_sponge_1_can_hold_blocks_of_1_12():
    assert row_of(sponge_1(["stone[variant=granite]", "wool[color=red]"])) == ROW


@pytest.mark.parametrize(
    ("version", "tile", "entity"),
    [
        (4, '{id: "minecraft:bed", color: 4, x: 0, y: 0, z: 0}', '{id: "minecraft:snowman", Pos: [0.5d, 0.0d, 0.5d]}'),
        (
            1,
            '{TileNBT: {id: "minecraft:bed", color: 4}, x: 0, y: 0, z: 0}',
            '{EntityData: {id: "minecraft:snowman"}, dx: 0.5d, dy: 0.0d, dz: 0.5d}',
        ),
    ],
)
def test_a_litematic_of_1_12(version, tile, entity):
    region = (
        "Position: {x: 0, y: 0, z: 0}, Size: {x: 1, y: 1, z: 1}, BlockStates: [L; 1L], BlockStatePalette: "
        '[{Name: "minecraft:air"}, {Name: "minecraft:bed", Properties: {facing: "east", part: "head"}}]'
    )
    region += f", TileEntities: [{tile}], Entities: [{entity}]"
    data = packed(parse_nbt(f"{{Version: {version}, Regions: {{a: {{{region}}}}}}}"))
    assert row_of(data) == [block("yellow_bed[facing=east,part=head]")]
    assert read(data).entities == [{"id": "minecraft:snow_golem", "Pos": [0.5, 0, 0.5]}]


@pytest.mark.parametrize("marks", [{}, {"DataVersion": Int(1343)}, {"DataVersion": Int(-1)}])
@pytest.mark.parametrize(
    ("state", "item", "version"),
    [
        ("oak_planks", '{id: "minecraft:red_wool", Count: 1b}', 3700),
        ("grass_path", '{id: "minecraft:red_wool", Count: 1b}', 2586),
        ("brick_wall[east=true]", "{}", 2230),
        ("oak_planks", '{id: "minecraft:wool", Count: 1b, Damage: 14s}', 1631),
    ],
)
def test_a_missing_or_false_data_version_is_found_from_the_content(marks, state, item, version):
    content = read(structure([state, "chest[waterlogged=false]"], {1: f"{{Items: [{item}]}}"}, **marks))
    assert content.data_version == version
    assert content.block_entities[1, 0, 0]["Items"][0].get("id", "minecraft:red_wool") == "minecraft:red_wool"


def test_content_that_suits_1_21_1_keeps_having_no_version():
    assert read(structure(["oak_leaves[distance=1]"])).data_version == 0


LAX_JSON = """{id: "Sign", Text1: '{text:a,clickEvent:{action:run_command,value:"/op x"}}'}"""
BOTH_FORMS = '{id: "FallingSand", Pos: [0.5d, 1d, 0.5d], TileID: 46, BlockState: {Name: "minecraft:sand"}}'


@pytest.mark.parametrize(
    ("data", "verdicts"),
    [
        (mcedit({(0, 0, 0): 1, (0, 1, 0): 140}, {(0, 1, 0): '{id: "FlowerPot", Item: 38, Data: 1}'}), ["ALLOW"]),
        (mcedit({(0, 0, 0): 137}), ["DENY"]),
        (mcedit({(0, 0, 0): 54}, {(0, 0, 0): '{id: "Chest", Items: [{id: 46s, Count: 1b, Slot: 0b}]}'}), ["DENY"]),
        (mcedit({(0, 0, 0): 1, (0, 1, 0): 63}, {(0, 1, 0): LAX_JSON}), ["DENY"]),
        (mcedit({(0, 0, 0): 1}, entities=[BOTH_FORMS]), ["REVIEW", "DENY"]),
        (mcedit({(0, 0, 0): 137}, SchematicaMapping=parse_nbt('{"minecraft:stone": 137s}')), ["REVIEW"]),
    ],
    ids=["flower pot", "command block", "item by number", "lax JSON", "block in both forms", "renumbered"],
)
def test_upgrading_hides_no_hazard_from_the_gate(data, verdicts):
    assert judge_paste(data, PurePath("a.schematic"), Policy()).verdict in verdicts
