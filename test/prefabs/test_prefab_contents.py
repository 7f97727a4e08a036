"""Block entities, entities, other versions' blocks, and what is unsafe."""

import hashlib
import json

import pytest
from nbtlib import parse_nbt
from prefab_support import cells_of, hut, names, shown

from hearth.blocks import sign
from hearth.components import Prefab
from hearth.evidence.gate.paste import judge_paste
from hearth.evidence.gate.policy import Policy
from hearth.geometry import SIDES, shifted
from hearth.persistence import export_scene, load_schematic

AT = (5, 5, 6)
V1_16 = 2586
V1_21_5 = 4325
FRAME_FACINGS = ("down", "up", "north", "south", "west", "east")


def verdict_on(path):
    return judge_paste(path.read_bytes(), path, Policy()).verdict


def data_read(tmp_path, version, text, snbt):
    drawing = hut(version=version)
    drawing.put(AT, text, snbt)
    file = load_schematic(drawing.saved(tmp_path / "hut.schem"))
    data = file.volume.block_entities[AT].nbt(file.volume.state(AT))
    del data["id"]
    return data, file.notices


def test_the_reader_gives_back_a_scene_of_this_version_whole(tmp_path, village):
    path = export_scene(village, tmp_path / "village.litematic").output
    file = load_schematic(str(path))
    assert file.volume.digest() == village.volume().digest() and file.notices == ()
    assert (file.name, file.sha256) == ("village.litematic", hashlib.sha256(path.read_bytes()).hexdigest())


@pytest.mark.parametrize(
    ("version", "snbt"),
    [
        (V1_16, """{Text1:'"Inn"',Text2:'"{open}"',Color:"red",GlowingText:1b}"""),
        (3700, """{front_text:{messages:['"Inn"','"{open}"','""','""'],color:"red",has_glowing_text:1b}}"""),
        (V1_21_5, '{front_text:{messages:["Inn","{open}","",""],color:"red",has_glowing_text:1b}}'),
    ],
)
def test_a_sign_of_any_version_keeps_its_words(tmp_path, version, snbt):
    data, notices = data_read(tmp_path, version, "oak_sign", snbt)
    expected = sign("Inn", "{open}", colour="red", glowing=True)
    assert data["front_text"] == parse_nbt(repr(expected)[len("BlockEntity(") : -1])["front_text"] and not notices


def test_later_text_keeps_its_style(tmp_path):
    snbt = '{front_text:{messages:[{text:"Inn",bold:1b,extra:[{"":"!"},{text:"?"}]},{"":"x"},{"":""},{"":""}]}}'
    data, _ = data_read(tmp_path, V1_21_5, "oak_sign", snbt)
    lines = [json.loads(line) for line in data["front_text"]["messages"].unpack()]
    assert lines == [{"text": "Inn", "bold": True, "extra": ["!", {"text": "?"}]}, "x", "", ""]


@pytest.mark.parametrize(
    ("version", "old", "new"),
    [
        (V1_16, '{id:"minecraft:grass",Count:40b,Slot:3b}', '{id:"minecraft:short_grass",count:40,Slot:3b}'),
        (1631, '{id:"minecraft:stone_slab",Count:1b,Slot:0b}', '{id:"minecraft:smooth_stone_slab",count:1,Slot:0b}'),
        (V1_16, '{id:"minecraft:stone_slab",Count:1b,Slot:0b}', '{id:"minecraft:stone_slab",count:1,Slot:0b}'),
        (
            V1_16,
            """{id:"minecraft:iron_sword",Count:1b,Slot:0b,tag:{Damage:7,display:{Name:'"Sting"'},
            Enchantments:[{id:"minecraft:sweeping",lvl:2s}]}}""",
            """{id:"minecraft:iron_sword",count:1,Slot:0b,components:{"minecraft:damage":7,
            "minecraft:custom_name":'"Sting"',"minecraft:enchantments":{levels:{"minecraft:sweeping_edge":2}}}}""",
        ),
        (
            V1_21_5,
            """{id:"minecraft:bow",Slot:0b,components:{"minecraft:enchantments":{"minecraft:power":3},
            "minecraft:custom_name":"Yew"}}""",
            """{id:"minecraft:bow",count:1,Slot:0b,components:{"minecraft:custom_name":'"Yew"',
            "minecraft:enchantments":{levels:{"minecraft:power":3}}}}""",
        ),
        (
            V1_16,
            """{id:"minecraft:written_book",Count:1b,Slot:0b,tag:{title:"Log",author:"Me",pages:['"Day 1"']}}""",
            """{id:"minecraft:written_book",count:1,Slot:0b,components:{"minecraft:written_book_content":
            {title:{raw:"Log"},author:"Me",pages:[{raw:'"Day 1"'}]}}}""",
        ),
        (
            V1_16,
            """{id:"minecraft:shulker_box",Count:1b,Slot:0b,tag:{BlockEntityTag:{Items:[
            {id:"minecraft:potion",Count:1b,Slot:2b,tag:{Potion:"minecraft:healing"}}]}}}""",
            """{id:"minecraft:shulker_box",count:1,Slot:0b,components:{"minecraft:container":[{slot:2,item:
            {id:"minecraft:potion",count:1,components:{"minecraft:potion_contents":{potion:"minecraft:healing"}}}}]}}""",
        ),
    ],
)
def test_items_are_restated_as_those_of_this_version(tmp_path, version, old, new):
    data, notices = data_read(tmp_path, version, "chest", f"{{Items:[{old}]}}")
    assert data["Items"] == [parse_nbt(new)] and not notices


def test_what_cannot_be_restated_is_left_out_and_named(tmp_path):
    stacks = '{id:"mod:wand",Count:1b,Slot:0b},{id:"minecraft:filled_map",Count:1b,Slot:1b,tag:{map:4}},'
    stacks += '{id:"minecraft:stick",Count:1b,Slot:2b,tag:{CustomModelData:9}}'
    data, (notice,) = data_read(tmp_path, V1_16, "chest", f'{{Items:[{stacks}],Lock:"key"}}')
    assert data == parse_nbt('{Items:[{id:"minecraft:stick",count:1,Slot:2b}]}')
    assert all(word in notice for word in ("'mod:wand'", "'filled_map'", "CustomModelData", "Lock"))


def test_banners_and_heads_are_restated(tmp_path):
    banner, _ = data_read(tmp_path, V1_16, "red_banner", '{Patterns:[{Pattern:"cre",Color:15},{Pattern:"bo",Color:4}]}')
    assert banner == parse_nbt(
        '{patterns:[{pattern:"minecraft:creeper",color:"black"},{pattern:"minecraft:border",color:"yellow"}]}'
    )
    owner = '{Owner:{Id:"00000001-0000-0002-0000-0003ffffffff",Properties:{textures:[{Value:"e30="}]}}}'
    head, _ = data_read(tmp_path, 1976, "player_head", owner)
    assert head["profile"]["id"].tolist() == [1, 2, 3, -1]
    assert head["profile"]["properties"] == parse_nbt('[{name:"textures",value:"e30="}]')


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("pale_oak_stairs[facing=east,half=top]", "oak_stairs[facing=east,half=top"),
        ("mod:fir_slab[type=top]", "oak_slab[type=top"),
        ("mod:marble_stairs[facing=west]", "stone_brick_stairs[facing=west"),
        ("mod:limestone", "stone_bricks"),
        ("mod:shingle[facing=west,half=top,shape=straight]", "oak_stairs[facing=west,half=top"),
        ("mod:blocksubstitution", "structure_void"),
        ("grass_path", "dirt_path"),
        ("mod:lathe[facing=west]", "air"),
    ],
)
def test_a_block_that_this_version_lacks_gets_a_stand_in(tmp_path, written, read):
    drawing = hut(version=4440)
    drawing[AT] = written
    file = load_schematic(drawing.saved(tmp_path / "hut.litematic"))
    assert file.volume.state(AT).text.startswith(f"minecraft:{read}") and written.partition("[")[0] in file.notices[0]


@pytest.mark.parametrize("facing", SIDES)
@pytest.mark.parametrize(
    ("version", "painting", "cell"),
    [
        (V1_16, 'Motive:"minecraft:pool",Facing:0b,TileX:6,TileY:6,TileZ:6', "TileX:5,TileY:6,TileZ:9"),
        (V1_21_5, 'variant:"minecraft:pool",facing:0b,block_pos:[I;6,6,6]', "block_pos:[I;5,6,9]"),
    ],
)
def test_frames_and_paintings_hang_on_their_walls_in_any_facing(tmp_path, facing, version, painting, cell):
    drawing = hut(version=version)
    drawing[4, 6, 9] = "bricks"
    drawing[6, 6, 5] = "bookshelf"
    drawing[5, 5, 10] = "furnace[facing=east]"
    drawing.spawn(f'{{id:"minecraft:painting",Pos:[7.0d,6.5d,6.03d],{painting}}}')
    drawing.spawn(f'{{id:"minecraft:item_frame",Pos:[5.03d,6.5d,9.5d],Facing:5b,{cell},Item:{{id:"bread",Count:1b}}}}')
    drawing.spawn('{id:"minecraft:armor_stand",Pos:[8.5d,5.0d,7.5d],Rotation:[270.0f,0.0f]}')
    drawing.spawn('{id:"minecraft:cow",Pos:[8.5d,5.0d,9.5d]}')
    prefab = Prefab(drawing.saved(tmp_path / "hut.schem"))
    scene = shown(prefab, facing)
    picture, frame, stand = scene.volume().entities

    def wall(entity, way):
        return scene.blocks[shifted(tuple(int(entity.data[f"Tile{axis}"]) for axis in "XYZ"), way, -1)].name

    looks = ("south", "west", "north", "east")
    assert wall(picture, looks[picture.data["facing"]]) == "bookshelf" and picture.data["variant"] == "minecraft:pool"
    assert wall(frame, facing) == "bricks" and FRAME_FACINGS[frame.data["Facing"]] == facing
    assert frame.data["Item"] == parse_nbt('{id:"minecraft:bread",count:1}')
    assert stand.yaw == 90 * looks.index(facing) and scene.blocks[cells_of(scene, "furnace")[0]]["facing"] == facing
    assert prefab.notices == ("Left out: the entity 'cow'.",)


@pytest.mark.parametrize("version", [V1_16, 3955])
def test_nothing_that_the_gate_denies_comes_in_and_each_is_named(tmp_path, version):
    drawing = hut(version=version)
    drawing.put((5, 5, 6), "command_block", '{Command:"say hello",auto:1b}')
    drawing.put((6, 5, 6), "spawner", '{SpawnData:{entity:{id:"minecraft:zombie"}}}')
    drawing[7, 5, 6] = "tnt"
    drawing[8, 4, 6] = "lava"
    drawing[9, 5, 10] = "fire"
    line = """'{"text":"Hello","clickEvent":{"action":"run_command","value":"/say hello"}}'"""
    words = f"{{Text1:{line}}}" if version == V1_16 else f"{{front_text:{{messages:[{line}]}}}}"
    drawing.put((5, 5, 10), "oak_sign", words)
    drawing.put((6, 5, 10), "chest", '{Items:[{id:"minecraft:lava_bucket",count:1,Slot:0b}]}')
    drawing.spawn('{id:"minecraft:command_block_minecart",Pos:[7.5d,5.0d,8.5d],Command:"say hello"}')
    drawing.spawn('{id:"minecraft:armor_stand",Pos:[7.5d,5.0d,9.5d],Passengers:[{id:"minecraft:creeper"}]}')
    path = drawing.saved(tmp_path / "hut.litematic")
    assert verdict_on(path) == "DENY"
    prefab = Prefab(path)
    scene = shown(prefab)
    assert verdict_on(export_scene(scene, tmp_path / "out.litematic").output) == "ALLOW"
    said = " ".join(prefab.notices)
    for name in ("'command_block'", "spawner", "tnt", "'lava'", "fire", "clickEvent", "lava_bucket", "cart", "creeper"):
        assert name in said
    (at,) = cells_of(scene, "oak_sign")
    assert json.loads(scene.at(*at).data.nbt(scene.blocks[at])["front_text"]["messages"][0]) == {"text": "Hello"}


def test_a_block_can_be_kept_on_request(tmp_path):
    drawing = hut()
    drawing[7, 5, 6] = "light"
    path = drawing.saved(tmp_path / "hut.schem")
    assert "light" in names(shown(Prefab(path, keep=["minecraft:light"]))) - names(shown(Prefab(path)))


def test_a_swap_takes_a_whole_family_and_keeps_states_and_text(tmp_path):
    drawing = hut()
    drawing[5, 5, 6] = "oak_stairs[facing=east,half=top]"
    drawing.put((5, 5, 10), "oak_sign", """{front_text:{messages:['"Home"']}}""")
    scene = shown(Prefab(drawing.saved(tmp_path / "hut.schem"), swaps={"oak": "spruce"}))
    assert not [name for name in names(scene) if "oak" in name] and "spruce_door" in names(scene)
    stairs = scene.blocks[cells_of(scene, "spruce_stairs")[0]]
    assert (stairs["facing"], stairs["half"]) == ("south", "top")
    assert "Home" in repr(scene.at(*cells_of(scene, "spruce_sign")[0]).data)
