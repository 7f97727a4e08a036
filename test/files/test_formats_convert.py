import gzip

import litemapy
import nbtlib
import numpy as np
import pytest
from formats_support import hearth, outside, played

from hearth import Scene
from hearth.blocks import UNKNOWN, BlockVolume, Entity, block, container, sign
from hearth.components import Terrain
from hearth.formats import FormatError, RawSchematic
from hearth.formats.encoding.tag_count import has_more_tags
from hearth.formats.encoding.varints import pack_varints, unpack_varints
from hearth.formats.schematics.structure_file import BLOCKS
from hearth.geometry import Box
from hearth.persistence import export_scene, load_scene, semantic_digest
from hearth.persistence.export import export_blocks
from hearth.persistence.scene_loading import read_raw_schematic, read_schematic

SAMPLES = [
    *(f"{name}.litematic" for name in ("v5_simple_neg", "v6_demo", "v6_multiregion", "v6_sorter", "v7_door")),
    *("sponge2_cottage.schem", "sponge3.schem", "sponge3_worldedit.schem", "structure_lectern.nbt"),
]
TARGETS = {"a.litematic": (), "a.schem": (), "two.schem": ("--schem-version", 2), "a.nbt": ()}


def furnished():
    """Wider than a tile, with a palette that needs two-byte varints, and a chest and a frame where tiles overlap."""
    box = Box(0, 0, 0, 99, 2, 4)
    volume = BlockVolume(box, np.zeros(box.size, np.uint16))
    volume.states[:, 0, :] = np.arange(2000, 2500).reshape(100, 5)
    volume = volume.with_blocks({(47, 1, 1): "chest", (99, 2, 4): "oak_sign"})
    volume.block_entities = {(47, 1, 1): container({"bread": 3}), (99, 2, 4): sign("Ale 🍺")}
    hanging = {"TileX": 47, "TileY": 2, "TileZ": 3, "Facing": nbtlib.Byte(3)}
    volume.entities = (Entity("item_frame", (47.5, 2.5, 3.03125), data=hanging), Entity("cow", (95.5, 1, 2.25), yaw=90))
    return volume


def simple():
    box = Box(0, 0, 0, 2, 3, 4)
    return BlockVolume(box, np.arange(100, 100 + box.volume).reshape(box.size))


def saved(path, volume=None, version=3):
    return export_blocks(RawSchematic.of(volume or furnished(), "a"), path, version).output


def edited(path, changes, version=3):
    file = nbtlib.load(saved(path, version=version))
    for where, text in changes.items():
        if text is None:
            del file[nbtlib.Path(where)]
        else:
            file[nbtlib.Path(where)] = nbtlib.parse_nbt(text)
    file.save()
    return path


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[pytest.mark.corpus] * ("multiregion" in name)) for name in SAMPLES]
)
def test_a_sample_converts_through_each_format_and_back(name, samples, tmp_path):
    source = samples / "schematics" / name
    expected, original = outside(source), read_raw_schematic(source)
    back = tmp_path / f"back{source.suffix}"
    for target, options in TARGETS.items():
        hearth("convert", source, tmp_path / target, *options)
        hearth("convert", tmp_path / target, back)
        assert outside(tmp_path / target) == expected
        assert outside(back) == expected
        returned = read_raw_schematic(back)
        assert (returned.block_entities, returned.entities) == (original.block_entities, original.entities)
        assert all("id" in compound for compound in returned.block_entities.values())
    hearth("convert", source, tmp_path / "a.zip")
    assert outside(tmp_path / "a.zip") == expected


@pytest.mark.parametrize(("name", "version"), [("a.SCHEM", 2), ("é b.Schem", 3), ("a.NBT", 3), ("a.Litematic", 3)])
def test_a_volume_survives_each_format(name, version, tmp_path):
    path = saved(tmp_path / name, version=version)
    schematic = read_schematic(path)
    assert (schematic.volume, schematic.problems, schematic.data_version) == (furnished(), [], 3955)
    assert outside(path) == outside(saved(tmp_path / "other.litematic"))


def test_litemapy_reads_sponge_2_and_structures(tmp_path):
    small = simple()
    for region, version in (
        litemapy.Region.from_sponge_nbt(nbtlib.load(saved(tmp_path / "a.schem", small, 2))),
        litemapy.Region.from_structure_nbt(nbtlib.load(saved(tmp_path / "a.nbt", small))),
    ):
        assert version == 3955
        assert {pos: region[pos].to_block_state_identifier() for pos in region.block_positions()} == {
            pos: small.state(pos).text for pos in np.ndindex(small.box.size)
        }


def test_the_versions_of_sponge_have_their_own_shapes(tmp_path):
    two, three = nbtlib.load(saved(tmp_path / "2.schem", version=2)), nbtlib.load(saved(tmp_path / "3.schem"))
    assert (two.root_name, two["Version"], two["PaletteMax"]) == ("Schematic", 2, len(two["Palette"]))
    assert set(two["BlockEntities"][0]) == {"Id", "Pos", "Items"}
    assert (three.root_name, list(three), three["Schematic"]["Version"]) == ("", ["Schematic"], 3)
    assert set(three["Schematic"]["Blocks"]["BlockEntities"][0]) == {"Id", "Pos", "Data"}


def test_varints_of_every_length_survive_the_edges_of_pieces():
    assert pack_varints(np.array([0, 127, 128, 300, 16384], np.uint16)).tobytes().hex() == "007f8001ac02808001"
    values = np.resize(np.arange(65536, dtype=np.uint16), 1_200_000)
    assert np.array_equal(unpack_varints(pack_varints(values), len(values)), values)


def test_entities_in_world_coordinates_come_home(tmp_path):
    world = {"Offset": "[I; 1000, 60, -50]", "Entities[1].Pos": "[1095.5d, 61d, -47.75d]"}
    world |= {"Entities[0].Pos": "[1047.5d, 62.5d, -46.96875d]"}
    world |= {"Entities[0].TileX": "1047", "Entities[0].TileY": "62", "Entities[0].TileZ": "-47"}
    assert read_schematic(edited(tmp_path / "a.schem", world, version=2)).volume == furnished()
    game = {"entities[0].nbt.Pos": "[1047.5d, 2.5d, 3.03125d]", "entities[0].nbt.TileX": "1047"}
    assert read_schematic(edited(tmp_path / "a.nbt", game)).volume == furnished()


def test_unknown_cells_leave_the_world_alone(tmp_path):
    volume = simple()
    volume.states[1, 2, 3] = UNKNOWN
    for name in ("a.schem", "a.nbt"):
        assert read_schematic(saved(tmp_path / name, volume)).volume.state((1, 2, 3)) is block("structure_void")
    assert len(nbtlib.load(tmp_path / "a.nbt")["blocks"]) == volume.box.volume - 1


def test_blocks_that_this_version_lacks_are_kept_as_written(tmp_path):
    changes = {"palette[1]": '{Name: "minecraft:grass"}', "palette[2]": '{Name: "mod:pipe", Properties: {a: "b"}}'}
    source = edited(tmp_path / "old.nbt", {**changes, "DataVersion": "3465"})
    for target in (*TARGETS, "a.zip"):
        said = hearth("convert", source, tmp_path / target, *TARGETS.get(target, ()), "--json")
        assert outside(tmp_path / target) == outside(source)
        assert "block: 'mod:pipe'." in said["notices"][0]


@pytest.mark.parametrize(
    ("name", "notice"),
    [
        ("v6_sorter.litematic", "48 cells a side"),
        ("sponge3_worldedit.schem", "4189 is newer"),
        ("sponge2_cottage.schem", "paste offset"),
    ],
)
def test_a_conversion_says_what_is_lost(name, notice, samples, tmp_path):
    assert notice in hearth("convert", samples / "schematics" / name, tmp_path / "a.nbt")


def test_a_pack_places_every_block_and_each_entity_once(tmp_path):
    tiles = played(saved(tmp_path / "a.zip"))
    assert outside(tmp_path / "a.zip") == outside(saved(tmp_path / "a.litematic"))
    (low, frame), (far, cow) = ((low, entity) for low, root in tiles for entity in root["entities"].unpack())
    assert (low, frame["pos"], frame["blockPos"], frame["nbt"]["TileX"]) == (
        [47, 0, 0],
        [0.5, 2.5, 3.03125],
        [0, 2, 3],
        0,
    )
    assert (far, cow["pos"], cow["nbt"]["id"]) == ([94, 0, 0], [1.5, 1, 2.25], "minecraft:cow")


@pytest.mark.parametrize("name", ["b.litematic", "b.schem", "b.nbt", "b.zip"])
def test_the_space_between_regions_is_left_untouched(name, tmp_path):
    regions = {"west": litemapy.Region(0, 0, 0, 2, 1, 1), "east": litemapy.Region(9, 3, 4, 1, 1, 1)}
    regions["west"][0, 0, 0] = regions["east"][0, 0, 0] = litemapy.BlockState("minecraft:stone")
    litemapy.Schematic(regions=regions).save(str(tmp_path / "a.litematic"))
    hearth("convert", tmp_path / "a.litematic", tmp_path / name)
    stone, air = ("minecraft:stone", ()), ("minecraft:air", ())
    assert outside(tmp_path / name)[0] == {(0, 0, 0): stone, (1, 0, 0): air, (9, 3, 4): stone}
    if name == "b.litematic":  # pasted by commands, structure void would be air
        assert b"structure_void" not in gzip.decompress((tmp_path / name).read_bytes())


@pytest.mark.parametrize("name", ["é b.SCHEM", "é b.nbt", "é b.Zip"])
def test_a_scene_is_exported_by_extension(name, tmp_path):
    scene, path = Scene(3), tmp_path / name
    scene.place("land", Terrain(size=8))
    export_scene(scene, path)
    if name.endswith("Zip"):
        assert list(tmp_path.iterdir()) == [path]
        assert len(outside(path)[0]) == scene.volume().box.volume
    else:
        assert semantic_digest(load_scene(path)) == semantic_digest(scene)
        assert hearth("check", path, "--json")["companion"] == "ok"
        assert hearth("inspect", path, 0, 0, 0, "--json")["instance"] == "land"


@pytest.mark.parametrize(
    ("name", "changes", "cause"),
    [
        ("a.schem", {"Schematic.Version": "4"}, "version 4"),
        ("a.schem", {"Schematic.Width": "0s"}, "empty"),
        ("a.schem", {"Schematic.Width": "-1s", "Schematic.Length": "-1s"}, "65535 x 3 x 65535 is past the limit"),
        ("a.schem", {"Schematic.Height": "4s"}, "truncated"),
        ("a.schem", {"Schematic.Blocks": None}, "Blocks is missing"),
        ("a.schem", {"Schematic.Blocks.Palette": '{"air": 0}'}, "which the palette lacks"),
        ("a.schem", {"Schematic.Blocks.Palette": '{"air[": 0}'}, "cannot read"),
        ("a.schem", {"Schematic.Entities[0].Id": None}, "an entity lacks"),
        ("a.nbt", {"size": "[2000, 300, 2000]"}, "past the limit"),
        ("a.nbt", {"size": "[1, 1]"}, "not three integers"),
        ("a.nbt", {"size": "[1, 1, 1]"}, "lies outside"),
        ("a.nbt", {"blocks[0].state": "9999"}, "entry 9999"),
        ("a.nbt", {"blocks": None}, "not a structure"),
    ],
)
def test_a_malformed_file_names_its_cause(name, changes, cause, tmp_path):
    assert cause in hearth("convert", edited(tmp_path / name, changes), tmp_path / "out.litematic", code=2)
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_the_empty_entry_that_a_structure_block_leaves_for_a_rider_is_no_entity(tmp_path):
    _, *others = read_raw_schematic(saved(tmp_path / "whole.nbt")).entities
    assert read_raw_schematic(edited(tmp_path / "a.nbt", {"entities[0].nbt": "{}"})).entities == others


@pytest.mark.parametrize("name", ["a.litematic", "a.schem", "a.nbt"])
def test_every_command_refuses_a_wrong_file(name, tmp_path):
    path, bedrock = tmp_path / name, b"\x0a\0\0\x03\x0e\0format_version\x01\0\0\0\0"
    contents = {"empty": b"", "truncated": saved(path).read_bytes()[:-40], "Bedrock": bedrock, "web page": b"<html>"}
    for cause, content in (contents | {"not NBT": gzip.compress(b"a letter")}).items():
        path.write_bytes(content)
        for command, *rest in (("convert", tmp_path / "out.zip"), ("materials",), ("check",), ("inspect", 0, 0, 0)):
            assert cause in hearth(command, path, *rest, code=2)


def test_wrong_names_and_options_are_refused(tmp_path):
    source = saved(tmp_path / "a.nbt")
    assert ".schem, .nbt or .zip" in hearth("convert", source, tmp_path / "a.png", code=2)
    assert "source itself" in hearth("convert", source, source, code=2)
    assert "is for a .schem" in hearth("convert", source, tmp_path / "b.nbt", "--schem-version", 2, code=2)
    assert "Bedrock" in hearth("materials", source.rename(tmp_path / "a.mcstructure"), code=2)


@pytest.mark.parametrize(
    ("name", "size", "cause"),
    [
        ("a.nbt", (200, 100, 200), "data pack"),
        ("a.schem", (70_000, 1, 1), "65,535"),
        ("a.zip", (200_000, 1, 1), "tiles"),
    ],
)
def test_a_volume_too_large_for_its_target_is_refused(name, size, cause, tmp_path):
    volume = BlockVolume(Box(1, 1, 1, *size), np.zeros(size, np.uint16))
    with pytest.raises(FormatError, match=cause):
        saved(tmp_path / name, volume)


def test_an_interrupted_conversion_leaves_no_file(tmp_path, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    source = saved(tmp_path / "a.nbt")
    monkeypatch.setattr("os.fsync", interrupt)
    hearth("convert", source, tmp_path / "a.zip", code=130)
    assert list(tmp_path.iterdir()) == [source]


@pytest.mark.parametrize("name", ["a.litematic", "a.schem", "a.nbt"])
def test_tags_are_counted_exactly_without_reading_them(name, tmp_path):
    def within(tag):
        children = tag.values() if isinstance(tag, dict) else tag if isinstance(tag, list) else ()
        return sum(1 + within(child) for child in children)

    path = saved(tmp_path / name)
    plain, tags = gzip.decompress(path.read_bytes()), within(nbtlib.load(path))
    assert has_more_tags(plain, tags - 1)
    assert not has_more_tags(plain, tags)
    assert has_more_tags(plain, tags - 1, BLOCKS) == (name != "a.nbt")


def test_a_structure_the_size_of_a_village_is_within_the_limits(tmp_path):
    box = Box(0, 0, 0, 99, 39, 99)
    volume = BlockVolume(box, np.resize(np.arange(7), box.size))
    assert read_schematic(saved(tmp_path / "a.nbt", volume)).volume == volume
