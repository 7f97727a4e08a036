"""The model shows each kind of harm that a careless file does. The files here are made by hand."""

import gzip
import io
import zipfile

import nbtlib
import pytest

from game import litematica, worldedit
from game.blocks import AIR, loaded, state
from game.datapack import ENTITY_DELAY, Server, UnknownCommandError
from game.level import Level
from game.light import DELAY as LIGHT_DELAY
from game.saves import read_world, write_world
from game.templates import Cell, Template, place
from game.world import Entity, World

DIAMONDS = nbtlib.parse_nbt('{id:"minecraft:chest",Items:[{Slot:0b,id:"minecraft:diamond",count:3}]}')


def meadow(blocks=None):
    """Four chunks of grass at y 0, with some blocks set."""
    world = World(-16, -16, 15, 15)
    world.fill((-16, -4, -16), (15, -1, 15), "dirt")
    world.fill((-16, 0, -16), (15, 0, 15), "grass_block")
    for position, text in (blocks or {}).items():
        world[position] = state(text)
    return world


def placed(world, *templates, pause=20, nbt=None):
    """The world after some templates, each a dict of blocks, with a pause of some ticks after each."""
    level = Level(world)
    for blocks in templates:
        place(level, Template((1, 1, 1), [Cell(at, state(text), nbt) for at, text in blocks.items()]), (0, 0, 0))
        for _ in range(pause):
            level.tick()
    while level.busy:
        level.tick()
    return world


def packed(snbt):
    nbtlib.File(nbtlib.parse_nbt(snbt)).write(stream := io.BytesIO())
    return gzip.compress(stream.getvalue())


def names(records):
    return [name for _, name in records]


def test_a_saved_world_reads_back(tmp_path):
    world = meadow({(x, 1, -3): f"note_block[note={x + 9}]" for x in range(-9, 15)} | {(2, 1, 2): "chest"})
    world.block_entities[2, 1, 2] = DIAMONDS
    world.entities.append(Entity("cow", (-3.5, 1.0, 4.5)))
    write_world(world, tmp_path)
    read = read_world(tmp_path, -16, -16, 15, 15)
    assert (read.window(world.box.low, world.box.size) == world.cells).all()
    assert read.block_entities[2, 1, 2]["Items"] == DIAMONDS["Items"]
    assert [(each.kind, each.position) for each in read.entities] == [("cow", (-3.5, 1.0, 4.5))]


def test_a_name_is_upgraded_only_if_its_file_is_older():
    assert loaded("minecraft:grass", 3465, 3955) is state("short_grass")
    assert loaded("minecraft:grass", 3955, 3955) is AIR
    assert loaded("minecraft:chain[axis=x]", 3955, 4671).name == "iron_chain"
    assert loaded("minecraft:bush", 3955, 3955) is AIR


@pytest.fixture
def row(tmp_path):
    """A litematic of void, stone and a full chest, at x 1 to 3. Its Position is the high end."""
    (path := tmp_path / "row.litematic").write_bytes(
        packed("""{Version:7,MinecraftDataVersion:3955,Regions:{a:{
            Position:{x:3,y:0,z:0},Size:{x:-3,y:1,z:1},BlockStates:[L;57L],
            BlockStatePalette:[{Name:"air"},{Name:"structure_void"},{Name:"stone"},{Name:"chest"}],
            TileEntities:[{x:2,y:0,z:0,Items:[{id:"minecraft:bread"}]}],Entities:[{id:"pig",Pos:[0.5d,1d,0.5d]}]}}}""")
    )
    return path


def test_litematica_skips_void_in_single_player(row):
    litematica.paste_in_single_player(world := meadow(), row, (0, 0, 5))
    assert [world[x, 0, 5].name for x in (1, 2, 3)] == ["grass_block", "stone", "chest"]
    assert world.block_entities[3, 0, 5]["Items"]
    assert [each.position for each in world.entities] == [(3.5, 1, 5.5)]


def test_by_commands_void_digs_and_chests_arrive_empty(row):
    litematica.paste_by_commands(world := meadow(), row, (0, 0, 5))
    assert [world[x, 0, 5].name for x in (0, 1, 2, 3)] == ["grass_block", "air", "stone", "chest"]
    assert not world.block_entities


@pytest.mark.parametrize(
    "body",
    [
        "Version:2,Offset:[I;70,0,0],Metadata:{WEOffsetX:1},Palette:{structure_void:0,stone:200},BlockData:[B;0b,-56b,1b],"
        'Entities:[{Id:"pig",Pos:[70.5d,1d,0.5d]}]',
        "Version:3,Offset:[I;1,0,0],Blocks:{Palette:{structure_void:0,stone:200},Data:[B;0b,-56b,1b]},"
        'Entities:[{Id:"pig",Pos:[0.5d,1d,0.5d],Data:{}}]',
    ],
)
def test_worldedit_skips_void_and_applies_the_offset(tmp_path, body):
    (path := tmp_path / "row.schem").write_bytes(packed(f"{{DataVersion:3955,Width:2s,Height:1s,Length:1s,{body}}}"))
    worldedit.paste(world := meadow(), path, (0, 0, 5))
    assert meadow().differences(world) == {(2, 0, 5): (state("grass_block"), state("stone"))}
    assert [each.position for each in world.entities] == [(1.5, 1, 5.5)]


def test_a_plant_drops_if_its_soil_goes_first():
    paving, clearing = {(0, 0, 0): "stone"}, {(0, 1, 0): "air"}
    for plant in ("poppy", "wildflowers"):
        assert names(placed(meadow({(0, 1, 0): plant}), clearing | paving).drops) == [plant]
        assert not placed(meadow({(0, 1, 0): plant}), clearing, paving).drops


@pytest.mark.parametrize(
    ("with_loot", "without"),
    [
        (((0, 1, 0), "oak_door[half=lower]"), ((0, 2, 0), "oak_door[half=upper]")),
        (((0, 1, 0), "lilac[half=lower]"), ((0, 2, 0), "lilac[half=upper]")),
        (((0, 1, 0), "red_bed[part=head]"), ((0, 1, 1), "red_bed[part=foot]")),
    ],
)
def test_two_halves_stand_and_break_together_and_only_one_drops(with_loot, without):
    world = placed(meadow(), dict([with_loot, without]))
    assert len(meadow().differences(world)) == 2
    for (position, _), drops in ((with_loot, 0), (without, 1)):
        after = placed(world.copy(), {position: "air"})
        assert len(after.drops) == drops and not meadow().differences(after)


def test_crops_break_where_the_light_is_still_that_of_solid_ground():
    field = {(x, -1, 0): "farmland" for x in (0, 1)} | {(x, 0, 0): "air" for x in (0, 1)}
    crops = {(x, 0, 0): "wheat" for x in (0, 1)}
    hasty = placed(meadow(), field, crops, pause=LIGHT_DELAY - 1)
    assert names(hasty.drops) == ["wheat", "wheat"] and hasty[0, 0, 0] is hasty[1, 0, 0] is AIR
    patient = placed(meadow(), field, crops, pause=LIGHT_DELAY)
    assert not patient.drops and patient[0, 0, 0] is patient[1, 0, 0] is state("wheat")


def test_a_mushroom_does_not_stay_in_daylight():
    assert placed(meadow(), {(0, 1, 0): "red_mushroom"})[0, 1, 0] is AIR
    assert placed(meadow(), {(0, -2, 0): "red_mushroom"})[0, -2, 0].name == "red_mushroom"


def test_a_chest_spills_unless_the_new_cell_has_nbt():
    world = meadow({(0, 1, 0): "chest"})
    world.block_entities[0, 1, 0] = DIAMONDS
    assert names(placed(world.copy(), {(0, 1, 0): "air"}).spills) == ["minecraft:diamond"]
    assert not placed(world, {(0, 1, 0): "air"}, nbt={}).spills and not world.block_entities


def test_fences_take_water_from_their_cell_and_from_sources_that_were_there():
    def waterlogged(world):
        return [world[x, 0, 0].properties["waterlogged"] for x in (1, 2)]

    pond, fences = {(0, 0, 0): "water"}, {(x, 0, 0): "oak_fence" for x in (1, 2)}
    assert waterlogged(placed(meadow(pond), fences)) == ["true", "true"]
    assert waterlogged(placed(meadow({(2, 0, 0): "water"}), fences)) == ["true", "true"]
    assert waterlogged(placed(meadow(), pond | fences)) == ["false", "false"]


def test_bamboo_sand_and_paths_give_way_some_ticks_later():
    stalk = {(0, y, 0): "bamboo" for y in (1, 2, 3)}
    assert names(placed(meadow(stalk), {(0, 1, 0): "air"}).drops) == ["bamboo", "bamboo"]
    assert not placed(meadow(stalk), dict.fromkeys(stalk, "air")).drops
    assert placed(meadow(), {(0, 5, 0): "sand"})[0, 1, 0].name == "sand"
    covered = placed(meadow({(0, 1, 0): "stone"}), {(0, 0, 0): "dirt_path"}, {(0, 1, 0): "air"}, pause=0)
    assert covered[0, 0, 0].name == "dirt"


def test_water_runs_through_a_gap_and_dries_up_without_its_source():
    world = placed(meadow({(2, 1, 0): "poppy"}), {(0, 1, 0): "water"}, pause=0)
    assert names(world.drops) == ["poppy"] and world[7, 1, 0] is state("water[level=7]") and world[8, 1, 0] is AIR
    assert not meadow().differences(placed(world, {(0, 1, 0): "air"}))


def test_leaves_decay_without_their_trunk():
    world = placed(meadow({(0, 1, 0): "oak_log", (0, 2, 0): "oak_leaves[distance=1]"}), {(0, 1, 0): "air"})
    assert names(world.drops) == ["oak_leaves"]


@pytest.fixture
def server(tmp_path):
    """With a template `t:pig` of one stone and a pig, and a function `t:mark` that summons a marker."""
    pig = """{DataVersion:3955,size:[1,1,1],palette:[{Name:"stone"}],blocks:[{pos:[0,0,0],state:0}],
        entities:[{pos:[0.5d,1d,0.5d],nbt:{id:"minecraft:pig",Tags:["ours"]}}]}"""
    with zipfile.ZipFile(path := tmp_path / "pack.zip", "w") as pack:
        pack.writestr("pack.mcmeta", "{}")
        pack.writestr("data/t/structure/pig.nbt", packed(pig))
        pack.writestr("data/t/function/mark.mcfunction", "# A comment\nsummon marker ~ ~ ~\n")
    return Server(meadow(), path)


def test_a_template_needs_its_chunks_and_adds_its_entities_each_time(server):
    assert not server.run("place template t:pig -1 1 0")
    assert server.run("forceload add -1 0") and not server.run("forceload add -1 0")
    assert not server.run("place template t:pig -1 1 0") and len(server.failures) == 2
    assert server.run("place template t:pig -2 1 0") and server.run("place template t:pig -2 1 0")
    assert [each.position for each in server.world.entities] == [(-1.5, 2, 0.5)] * 2


def test_entities_load_late_and_drop_their_loot_where_they_die(server):
    server.run("forceload add 0 0")
    server.run("place template t:pig 0 1 0")
    server.run("place template t:pig 9 1 9")
    assert not server.run("kill @e[tag=ours]")
    server.tick(ENTITY_DELAY)
    server.run("execute as @e[type=pig,limit=1] at @s run tp @s ~ -200 ~")
    server.run("kill @e[tag=ours]")
    assert server.world.drops == [((9.5, 2, 9.5), "pig")] and not server.world.entities


def test_a_scheduled_function_forgets_where_it_was_and_runs_once(server):
    for _ in range(2):
        server.run("execute positioned 9 9 9 run schedule function t:mark 3t")
    server.settle()
    assert [each.position for each in server.world.entities] == [(0, 0, 0)]


def test_storage_tells_a_byte_from_an_int(server):
    server.run("execute store success storage t:s chunks.a byte 1 run forceload add 0 0")
    assert server.run("execute if data storage t:s {chunks:{a:1b}} unless data storage t:s {chunks:{a:1}}")
    server.run("data remove storage t:s chunks.a")
    assert server.run("execute if data storage t:s chunks unless data storage t:s chunks.a")


@pytest.mark.parametrize("command", ["weather clear", "execute on owner run kill @s", "kill @e[level=1]", "kill  @e"])
def test_an_unknown_command_is_an_error(server, command):
    with pytest.raises(UnknownCommandError):
        server.run(command)
