"""Palettes as Java 26.3 spells them."""

import gzip
import io
from pathlib import Path

import nbtlib
import pytest
from nbtlib import Compound, parse_nbt

from hearth.formats import FormatError, Schematic, decode, encode
from hearth.formats.encoding.nbt import write_nbt
from hearth.formats.palette import entry_text

FILE = Path("a.nbt")
SLAB = "minecraft:oak_slab[type=bottom,waterlogged=false]"


def structure(palette, version=5023):
    blocks = "[{pos: [0, 0, 0], state: 0}, {pos: [1, 0, 0], state: 1}]"
    root = parse_nbt(f"{{DataVersion: {version}, size: [2, 1, 1], blocks: {blocks}, palette: {palette}}}")
    return decode(write_nbt(root), FILE)


@pytest.mark.parametrize(
    "palette",
    [
        '["minecraft:stone", "minecraft:oak_slab"]',
        '[{id: "minecraft:stone"}, {id: "minecraft:oak_slab"}]',
        '[{"": "minecraft:stone"}, {id: "minecraft:oak_slab", properties: {type: "bottom"}}]',
    ],
)
def test_what_an_entry_leaves_out_is_the_default(palette):
    content = structure(palette)
    assert [entry_text(content.palette[place]) for place in content.cells.ravel()] == ["minecraft:stone", SLAB]
    assert Schematic.of(content).problems == []


@pytest.mark.parametrize(("version", "name", "properties"), [(5005, "Name", "Properties"), (5006, "id", "properties")])
def test_a_structure_is_written_as_its_version_spells_it(version, name, properties):
    content = structure('[{id: "minecraft:stone"}, {id: "minecraft:oak_log", properties: {axis: "x"}}]', version)
    written = nbtlib.File.parse(io.BytesIO(gzip.decompress(encode(content, FILE))))
    assert list(map(Compound.unpack, written["palette"])) == [
        {name: "minecraft:stone"},
        {name: "minecraft:oak_log", properties: {"axis": "x"}},
    ]


def test_a_litematic_of_26_3_is_written_and_read_in_its_spelling():
    content, file = structure('["minecraft:stone", "minecraft:oak_slab"]'), Path("a.litematic")
    data = encode(content, file)
    (region,) = nbtlib.File.parse(io.BytesIO(gzip.decompress(data)))["Regions"].values()
    assert [tag["id"] for tag in region["BlockStatePalette"]] == [
        "minecraft:air",
        "minecraft:stone",
        "minecraft:oak_slab",
    ]
    assert Schematic.of(decode(data, file)).volume == Schematic.of(content).volume


def test_an_entry_that_names_two_blocks_is_refused():
    with pytest.raises(FormatError, match="names both"):
        structure('[{id: "minecraft:tnt", Name: "minecraft:stone"}, {id: "minecraft:dirt"}]')
