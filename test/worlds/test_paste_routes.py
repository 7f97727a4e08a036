"""By each route, a paste changes only the reported cells and its undo restores the world. The judge is test/game/."""

import tempfile
from collections import Counter
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from game import litematica, made_up, worldedit
from game.blocks import VOID, state
from game.datapack import Server
from game.needs import supported
from game.saves import read_world, write_world
from game.world import OVERWORLD, Entity, World, chunk_of, plus

from hearth import Region, Scene
from hearth.blocks import UNKNOWN, tables
from hearth.components import Lane, Plot
from hearth.geometry import SIDES, STEP
from hearth.persistence import export_scene, load_terrain
from hearth.programs import PROGRAMS, dwelling, settlement_scene

NETHER = "minecraft:the_nether"
SAMPLE_AREAS = {
    "plains": (16, 112, 143, 239),
    "savanna-coast": (32, 96, 159, 191),
    "meadow-mountain": (-176, -176, -65, -65),
    "snow-village": (48, 16, 175, 143),
    "bamboo-jungle": (-208, -656, -81, -529),
    "forest-1.19.4": (56, 56, 151, 151),
    "forest-1.21.1": (0, 0, 63, 63),
}
#: A save that is too small for a village gets one house.
ONE_HOUSE = "forest-1.21.1"
#: For each route that takes a schematic: how it pastes, the file's name, and the options that write it.
MODS = {
    "single-player": (litematica.paste_in_single_player, "v.litematic", {}),
    "commands": (litematica.paste_by_commands, "v.litematic", {}),
    "sponge-3": (worldedit.paste, "v3.schem", {}),
    "sponge-2": (worldedit.paste, "v2.schem", {"schem_version": 2}),
}


class Site:
    """A world, and a scene that was built on its save."""

    def __init__(self, world, scene, folder):
        self.world = world
        self.scene = scene
        self.volume = scene.volume()
        self.folder = folder
        self._exports = {}

    def export(self, name, whole=False, **options):
        path = self.folder / (f"whole-{name}" if whole else name)
        if path not in self._exports:
            self._exports[path] = export_scene(self.scene, path, whole=whole, **options)
        return self._exports[path]

    def serve(self, whole=False):
        done = self.export("v.zip", whole)
        return Server(self.world.copy(), done.output, done.undo), done


def house_on(land):
    scene = Scene(0)
    scene.place("land", land)
    scene.place("lane", Lane([(20, 46), (44, 46)]))
    scene.place("house", Plot(dwelling, villagers=True), (32, 0, 40))
    return scene


def sample(name):
    return pytest.param(name, marks=pytest.mark.thorough if name == "plains" else pytest.mark.corpus)


@pytest.fixture(scope="module", params=["made-up", *map(sample, SAMPLE_AREAS)])
def site(request):
    with tempfile.TemporaryDirectory(prefix="tmp", dir=Path(__file__).parents[1]) as scratch:
        if request.param == "made-up":
            write_world(made_up.players_world(), save := Path(scratch, "save"))
            area, scene = made_up.AREA, Scene(0)
            scene.place("land", load_terrain(save, area))
            scene.place("croft", made_up.Croft())
        else:
            area, save = SAMPLE_AREAS[request.param], request.getfixturevalue("samples") / "worlds" / request.param
            land = load_terrain(save, area)
            scene = house_on(land) if request.param == ONE_HOUSE else settlement_scene(0, terrain=land)
        yield Site(read_world(save, *area), scene, Path(scratch))


only_made_up = pytest.mark.parametrize("site", ["made-up"], indirect=True)


def run(server, *functions):
    """From far away and in another dimension, all in one tick."""
    for function in functions:
        server.run(f"function {function}", (5000.5, 70.0, -3000.5), NETHER)
    server.settle()
    assert not server.failures
    assert not server.world.drops
    assert not server.world.spills


def kinds(entities):
    return Counter(each.kind for each in entities)


def misplaced(world, volume):
    """The scene's block and the world's, where they differ. A scene has one air, and void for what 1.21.1 lacks."""
    found, wanted = world.volume().dense(volume.box), volume.states
    wrong = (found != wanted) & (wanted != VOID.id) & (wanted != UNKNOWN)
    wrong &= ~(tables.air()[found] & tables.air()[wanted])
    return {at: (state(volume.state(at).text), world[at]) for at in Region.from_mask(wrong, volume.box.low)}


def beyond_the_games_own(differences, site, world):
    """Leave out what block updates put right in any save, which no file that sends them can prevent."""

    def is_the_games(position, wanted, found):
        if wanted.name == "vine" and wanted is site.world[position]:
            return not supported(world, position, wanted)  # it hung on nothing
        if wanted.name != found.name:
            return False
        differing = {name for name, value in wanted.properties.items() if found.properties[name] != value}
        outward = {side for side in SIDES if not site.volume.box.has(plus(position, STEP[side]))}
        # The save had a stale distance in its leaves, or a wall at the edge of the area joins what lies outside.
        return differing == {"distance"} or bool(differing & outward and differing <= outward | {"up"})

    return {position: pair for position, pair in differences.items() if not is_the_games(position, *pair)}


def assert_built(site, world, done, with_contents=True, with_updates=False):
    changed, differences = set(done.changed), site.world.differences(world)
    wrong = misplaced(world, site.volume) | {at: pair for at, pair in differences.items() if at not in changed}
    assert not (beyond_the_games_own(wrong, site, world) if with_updates else wrong)
    assert changed <= differences.keys() | wrong.keys()
    for position, nbt in site.world.block_entities.items():
        assert world.block_entities.get(position) == nbt
    assert kinds(world.entities) == kinds(site.world.entities) + kinds(site.volume.entities)
    if with_contents:
        written = {at: data for at, data in site.volume.block_entities.items() if at in changed}
        assert written
        for position, data in written.items():
            assert contents(world.block_entities[position]) == contents(data.nbt(site.volume.state(position)))


def assert_restored(site, world, with_updates=False):
    wrong = site.world.differences(world)
    assert not (beyond_the_games_own(wrong, site, world) if with_updates else wrong)
    assert world.block_entities == site.world.block_entities


def contents(nbt):
    return {key: value for key, value in nbt.items() if key not in ("id", "x", "y", "z")}


@pytest.mark.parametrize("whole", [False, True], ids=["changes", "whole"])
@pytest.mark.parametrize("route", MODS)
def test_a_mod_pastes_the_reported_cells_and_the_undo_restores_them(site, route, whole):
    paste, name, options = MODS[route]
    done, world = site.export(name, whole, **options), site.world.copy()
    paste(world, done.output, done.paste_at)
    assert_built(site, world, done, with_contents=route != "commands")
    paste(world, done.undo, done.paste_at)
    assert_restored(site, world)


@pytest.mark.parametrize(
    ("site", "whole"),
    [
        ("made-up", False),
        ("made-up", True),
        # Each of these takes a minute.
        *(pytest.param(name, True, marks=pytest.mark.corpus) for name in SAMPLE_AREAS),
    ],
    indirect=["site"],
)
def test_a_pack_places_the_reported_cells_and_its_undo_restores_them(site, whole):
    server, done = site.serve(whole)
    run(server, done.function)
    assert_built(site, server.world, done, with_updates=True)
    run(server, done.undo_function)
    assert_restored(site, server.world, with_updates=True)
    assert not server.forced


def test_a_pack_and_its_undo_do_their_work_once_however_often_they_are_run(site):
    server, done = site.serve()
    x, _, z = min(done.changed)
    server.run(f"forceload add {x} {z}")
    run(server, done.function, done.function)
    assert_built(site, server.world, done, with_updates=True)

    # What the player does afterwards stays.
    mined = max(done.changed, key=lambda position: (server.world[position].matches("*_planks"), position))
    server.level.set_block(mined, state("gold_block"))
    run(server, done.function)
    assert server.world[mined].name == "gold_block"
    assert kinds(server.world.entities) == kinds(site.world.entities) + kinds(site.volume.entities)

    run(server, done.undo_function, done.undo_function)
    assert_restored(site, server.world, with_updates=True)
    server.level.set_block(mined, state("gold_block"), tell_neighbours=False)
    run(server, done.undo_function)
    assert server.world[mined].name == "gold_block"
    assert server.forced == {(OVERWORLD, *chunk_of((x, 0, z)))}


def test_an_undo_takes_only_the_packs_mobs_and_the_pack_can_be_placed_again(site):
    server, done = site.serve()
    strays = [Entity(each.kind, each.position) for each in site.volume.entities]
    server.world.entities += strays
    players = list(server.world.entities)
    for _ in range(2):
        run(server, done.function)
        assert strays and kinds(server.world.entities) == kinds(players) + kinds(strays)
        assert not beyond_the_games_own(misplaced(server.world, site.volume), site, server.world)
        run(server, done.undo_function)
        assert server.world.entities == players
        assert_restored(site, server.world, with_updates=True)
    assert [each.position for each in strays] == [each.position for each in site.volume.entities]


@only_made_up
def test_an_undo_does_not_take_along_a_player_who_rides_one_of_its_mobs(site):
    server, done = site.serve()
    run(server, done.function)
    mount = next(each for each in server.world.entities if done.entity_tag in each.tags)
    mount.riders = [player := Entity("player", seat := mount.position)]
    server.world.entities.append(player)
    run(server, done.undo_function)
    assert player.position == seat and player in server.world.entities and mount not in server.world.entities


@only_made_up
def test_a_pack_leaves_forced_the_chunk_that_the_player_forced_and_no_other(site):
    server, done = site.serve()
    x, _, z = min(done.changed)
    server.run(f"forceload add {x} {z}")
    for function in (done.function, done.undo_function):
        run(server, function)
        assert list(server.forced) == [(OVERWORLD, *chunk_of((x, 0, z)))]
    server.run(f"forceload remove {x} {z}")
    run(server, done.function)
    assert not server.forced


@pytest.mark.parametrize("ticks", [0, 15, 45])
@only_made_up
def test_an_undo_before_the_pack_has_finished_leaves_all_or_nothing(site, ticks):
    server, done = site.serve()
    server.run(f"function {done.function}")
    server.tick(ticks)
    run(server, done.undo_function)
    if beyond_the_games_own(site.world.differences(server.world), site, server.world):
        assert_built(site, server.world, done, with_updates=True)
    else:
        assert kinds(server.world.entities) == kinds(site.world.entities)
    assert not server.forced


def rough_land(box, dimension):
    """Steps of grass inside a box's columns, with flowers, tall plants and a pond."""
    world = World(box.x0 - 32, box.z0 - 32, box.x1 + 32, box.z1 + 32, dimension=dimension)
    world.fill((world.box.x0, box.y0 - 4, world.box.z0), (world.box.x1, box.y0 - 1, world.box.z1), "stone")
    for x, z in product(range(box.x0, box.x1 + 1), range(box.z0, box.z1 + 1)):
        top = box.y0 + 2 + (x // 3 + z // 4) % (box.size[1] // 2)
        world.fill((x, box.y0, z), (x, top - 1, z), "dirt")
        world[x, top, z] = state("grass_block")
        if (x + z) % 3 == 0:
            world[x, top + 1, z] = state("poppy")
        elif (x + z) % 7 == 0:
            world[x, top + 1, z], world[x, top + 2, z] = state("lilac[half=lower]"), state("lilac[half=upper]")
    x, y, z = box.x0 + box.size[0] // 2, box.y0 + box.size[1] // 2, box.z0 + box.size[2] // 2
    world.fill((x - 5, box.y0, z - 5), (x + 5, y, z + 5), "clay")
    world.fill((x - 5, y + 1, z - 5), (x + 5, box.y1, z + 5), "air")
    world.fill((x - 4, box.y0 + 1, z - 4), (x + 4, y, z + 4), "water")
    return world


@pytest.mark.parametrize(
    ("program", "dimension"),
    [("farmstead", OVERWORLD), ("dwelling", NETHER), pytest.param("settlement", OVERWORLD, marks=pytest.mark.corpus)],
)
def test_a_pack_of_drawn_land_gives_the_scene_where_it_is_run(tmp_path, program, dimension):
    scene = PROGRAMS[program].build(0)
    done, volume = export_scene(scene, tmp_path / "v.zip"), scene.volume()
    volume = volume.moved(*np.subtract((-21, 60, 1003), volume.box.low).tolist())
    server = Server(rough_land(volume.box, dimension), done.output)
    for _ in range(2):
        server.run(f"function {done.function}", (-20.3, 60.6, 1003.7), dimension)
        server.settle()
        server.tick()
        assert not misplaced(server.world, volume)
        # A marker stays at the corner, to tell a second run that it is placed.
        assert kinds(each for each in server.world.entities if each.kind != "marker") == kinds(volume.entities)
    assert not server.forced and not server.failures
    # The pack cannot know the land, so it clears from the top, and a tall flower's lower half breaks with its loot.
    assert {name for _, name in server.world.drops} <= {"lilac"}
