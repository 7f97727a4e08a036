"""Items, block entities and entities from before 1.13, as 1.13.2 has them."""

import random

import pytest
from formats_support import hearth, outside
from legacy_support import mcedit, read
from nbtlib import Compound, Int, parse_nbt

from hearth.formats import FormatError, Schematic

ORIGIN = (0, 0, 0)
AT = "Pos: [0.5d, 0.0d, 0.5d]"


def same(found, expected):
    """Tags compare by value, so as text too, which tells their types apart."""
    if isinstance(expected, dict):
        return found.keys() == expected.keys() and all(same(found[key], expected[key]) for key in expected)
    if isinstance(expected, list):
        return len(found) == len(expected) and all(map(same, found, expected))
    return found.snbt() == expected.snbt()


ITEMS = {
    "{id: 35s, Damage: 14s, Count: 5b, Slot: 2b}": '{id: "minecraft:red_wool", Count: 5b, Slot: 2b}',
    '{id: "minecraft:dye", Damage: 1s}': '{id: "minecraft:rose_red"}',
    '{id: "minecraft:melon", Damage: 0s}': '{id: "minecraft:melon_slice"}',
    '{id: "minecraft:bed", Damage: 0s}': '{id: "minecraft:red_bed"}',
    '{id: 276s, Damage: 7s, tag: {ench: [{id: 16s, lvl: 2s}], display: {Name: "Mine", Lore: ["old"]}}}': (
        '{id: "minecraft:diamond_sword", tag: {Damage: 7, Enchantments: [{id: "minecraft:sharpness", lvl: 2s}], '
        """display: {Name: '{"text":"Mine"}', Lore: ["old"]}}}"""
    ),
    "{id: 373s, Damage: 16421s}": '{id: "minecraft:splash_potion", tag: {Potion: "minecraft:strong_healing"}}',
    "{id: 383s, Damage: 96s}": '{id: "minecraft:mooshroom_spawn_egg"}',
    "{id: 358s, Damage: 9s}": '{id: "minecraft:filled_map", tag: {map: 9}}',
    '{id: 387s, tag: {pages: ["[1] A"]}}': """{id: "minecraft:written_book", tag: {pages: ['{"text":"[1] A"}']}}""",
    '{id: "minecraft:shield", tag: {BlockEntityTag: {Base: 1, Patterns: [{Color: 0}]}}}': (
        '{id: "minecraft:shield", tag: {BlockEntityTag: {Base: 14, Patterns: [{Color: 15}]}}}'
    ),
    '{id: "minecraft:silver_shulker_box", tag: {BlockEntityTag: {Items: [{id: "minecraft:log", Damage: 2s}]}}}': (
        '{id: "minecraft:light_gray_shulker_box", tag: {BlockEntityTag: {Items: [{id: "minecraft:birch_log"}]}}}'
    ),
}
BLOCK_ENTITIES = [
    (
        63,
        """{id: "Sign", Text1: 'a "b"', Text2: "null", Text3: '{"text":"c"}', Text4: "12"}""",
        r"""{id: "minecraft:sign", Text1: '{"text":"a \\"b\\""}', Text2: '""', Text3: '{"text":"c"}', """
        """Text4: '{"text":"12"}'}""",
    ),
    (
        84,
        '{id: "RecordPlayer", Record: 2257}',
        '{id: "minecraft:jukebox", RecordItem: {id: "minecraft:music_disc_cat", Count: 1b}}',
    ),
    (
        52,
        '{id: "MobSpawner", EntityId: "Skeleton", SpawnData: {SkeletonType: 1b}, '
        'SpawnPotentials: [{Type: "PigZombie", Weight: 1, Properties: {}}]}',
        '{id: "minecraft:mob_spawner", SpawnData: {id: "minecraft:wither_skeleton"}, '
        'SpawnPotentials: [{Weight: 1, Entity: {id: "minecraft:zombie_pigman"}}]}',
    ),
    (176, '{id: "Banner", Base: 4, Patterns: [{Color: 1}]}', '{id: "minecraft:banner", Patterns: [{Color: 14}]}'),
    (
        23,
        '{id: "Trap", CustomName: "Ø", Other: 1b}',
        """{id: "minecraft:dispenser", CustomName: '{"text":"Ø"}', Other: 1b}""",
    ),
    (137, '{id: "Control", Command: "op x"}', '{id: "minecraft:command_block", Command: "op x"}'),
]
ENTITIES = {
    'id: "EntityHorse", Type: 1, HealF: 9.0f': 'id: "minecraft:donkey", Health: 9.0f',
    'id: "minecraft:villager_golem"': 'id: "minecraft:iron_golem"',
    'id: "Zombie", IsVillager: 1b': 'id: "minecraft:zombie_villager", Profession: 0',
    'id: "FallingSand", TileID: 3, Data: 0b': 'id: "minecraft:falling_block", BlockState: {Name: "minecraft:dirt"}',
    'id: "ArmorStand", Equipment: [{id: 280s}, {}, {}, {}, {id: 86s}]': (
        'id: "minecraft:armor_stand", HandItems: [{id: "minecraft:stick"}, {}], '
        'ArmorItems: [{}, {}, {}, {id: "minecraft:carved_pumpkin"}]'
    ),
    'id: "Villager", Offers: {Recipes: [{buy: {id: 388s}}]}': (
        'id: "minecraft:villager", Offers: {Recipes: [{buy: {id: "minecraft:emerald"}}]}'
    ),
    'id: "Creeper", Riding: {id: "MinecartRideable"}': (
        f'id: "minecraft:minecart", Passengers: [{{id: "minecraft:creeper", {AT}}}]'
    ),
    'id: "ItemFrame", Direction: 3b, TileX: -1, TileY: 0, TileZ: 0, ItemRotation: 1b': (
        'id: "minecraft:item_frame", Facing: 5b, TileX: 0, TileY: 0, TileZ: 0, ItemRotation: 2b'
    ),
    'id: "Painting", Facing: 1b, Motive: "SkullAndRoses"': (
        'id: "minecraft:painting", Facing: 1b, Motive: "minecraft:skull_and_roses"'
    ),
}


def chest(*items):
    return {ORIGIN: f'{{id: "Chest", Items: [{", ".join(items)}]}}'}


@pytest.mark.parametrize(("old", "new"), ITEMS.items())
def test_an_item(old, new):
    content = read(mcedit({ORIGIN: 54}, chest(old)))
    assert same(content.block_entities[ORIGIN]["Items"][0], parse_nbt(new))
    assert content.losses == []


@pytest.mark.parametrize(("block_id", "old", "new"), BLOCK_ENTITIES)
def test_a_block_entity(block_id, old, new):
    assert same(read(mcedit({ORIGIN: block_id}, {ORIGIN: old})).block_entities[ORIGIN], parse_nbt(new))


@pytest.mark.parametrize(("old", "new"), ENTITIES.items())
def test_an_entity(old, new):
    (entity,) = read(mcedit({ORIGIN: 0}, entities=[f"{{{old}, {AT}}}"])).entities
    assert same(entity, parse_nbt(f"{{{new}, {AT}}}"))


def test_worldedit_gives_entities_in_world_coordinates():
    frame = '{id: "ItemFrame", Facing: 0b, Pos: [101.5d, 64.5d, -199.97d], TileX: 101, TileY: 64, TileZ: -200}'
    data = mcedit({(2, 2, 2): 0}, entities=[frame], WEOriginX=Int(100), WEOriginY=Int(64), WEOriginZ=Int(-200))
    (entity,) = read(data).entities
    assert entity["Pos"] == pytest.approx([1.5, 0.5, 0.03])
    assert [entity[f"Tile{axis}"] for axis in "XYZ"] == [1, 0, 0]


@pytest.mark.parametrize(
    ("facing", "centre", "cell"), [(0, "2.0d, 2.0d, 1.03d", [1, 1, 1]), (3, "1.03d, 2.0d, 2.0d", [1, 1, 2])]
)
def test_a_painting_of_even_size_whose_cell_was_left_in_the_world_stays_in_place(facing, centre, cell):
    painting = f'{{id: "Painting", Facing: {facing}b, Pos: [{centre}], TileX: 400, TileY: 70, TileZ: 400}}'
    (entity,) = read(mcedit({(3, 3, 3): 0}, entities=[painting])).entities
    assert [entity[f"Tile{axis}"] for axis in "XYZ"] == cell


@pytest.mark.parametrize("name", ["b.litematic", "b.schem", "b.nbt", "b.zip"])
def test_converting_writes_1_13_2_and_names_what_it_cannot_upgrade(name, tmp_path):
    tiles = chest("{id: 35s, Damage: 14s}", "{id: 4097s}") | {(1, 0, 0): '{id: "Control", Command: "say"}'}
    data = mcedit({ORIGIN: (54, 2), (1, 0, 0): 137}, tiles, [f"{{{AT}}}"], WEOffsetY=Int(-1))
    (source := tmp_path / "a.SCHEMATIC").write_bytes(data)
    said = " ".join(hearth("convert", source, tmp_path / name, "--json")["notices"])
    blocks, carried, version = outside(tmp_path / name)
    assert version == 1631
    assert blocks[ORIGIN] == ("minecraft:chest", (("facing", "north"), ("type", "single"), ("waterlogged", "false")))
    assert carried[ORIGIN]["Items"] == '[{id: "minecraft:red_wool"}, {id: 4097s}]'
    for loss in ("item 4097", "Commands from before 1.13", "paste offset", "Entities without a usable id"):
        assert loss in said


def test_tags_of_the_wrong_type_are_read_or_refused():
    chance = random.Random(1)
    wrong = ['"x"', "-1b", "9999999999L", "1e300d", "[]", "[1]", '["a"]', "[{}]", "{}", "[I; 1, 2]", "[[1]]"]

    def damaged(text):
        tag = parent = parse_nbt(text)
        while isinstance(parent[key := chance.choice(list(parent))], Compound | list) and chance.random() < 0.7:
            inner = parent[key][0] if isinstance(parent[key], list) else parent[key]
            if not (isinstance(inner, Compound) and inner):
                break
            parent = inner
        parent[key] = parse_nbt(chance.choice(wrong))
        return tag.snbt()

    files = []
    for _ in range(12):
        files += [mcedit({ORIGIN: 54}, chest(damaged(old))) for old in ITEMS]
        files += [mcedit({ORIGIN: block_id}, {ORIGIN: damaged(old)}) for block_id, old, _ in BLOCK_ENTITIES]
        files += [mcedit({ORIGIN: 0}, entities=[damaged(f"{{{old}, {AT}}}")]) for old in ENTITIES]
    causes = set()
    for data in files:
        try:
            assert Schematic.of(read(data)).data_version == 1631
        except FormatError as error:
            causes.add(str(error))
    assert causes <= {"the id of the block entity at (0, 0, 0) is not a string"}
