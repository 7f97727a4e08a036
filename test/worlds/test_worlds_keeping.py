"""What a player made of natural blocks, dug, planted or left standing is kept; what only looks like it is not."""

from itertools import product

import numpy as np
import pytest
from lawn_support import Lawn
from nbtlib import parse_nbt

from hearth import Box, Contract, Permit, Refused, Region, encapsulate
from hearth.blocks import Entity
from hearth.components import Settlement
from hearth.components.land.saved.classify import classify_blocks
from hearth.environment import EXCAVATE
from hearth.persistence import load_terrain
from hearth.programs import dwelling

S = np.s_


def assert_kept(lawn, cells):
    """Whichever way it lies, and with nothing kept at the corner of the land."""
    for _ in range(4):
        reserved = lawn.reserved()
        assert reserved[cells].all() and not reserved[:3, :, :3].any()
        lawn.states, cells = (np.rot90(each, axes=(0, 2)).copy() for each in (lawn.states, cells))


def with_shell(cells):
    return Region.from_mask(cells, (0, 0, 0)).swept(Box(-1, -1, -1, 1, 1, 1)).mask(Box(0, 0, 0, 31, 31, 31))


DUG = {
    "a bare room": [S[10:15, 11:14, 10:15]],
    "a closet": [S[10:12, 12:14, 10:12]],
    "a hall": [S[6:27, 8:14, 6:27]],
    "a deep room": [S[10:14, 2:5, 10:13]],
    "a tunnel with a bend": [S[8:20, 12:14, 10], S[19, 12:14, 10:22]],
    "a wide tunnel": [S[8:24, 10:13, 10:13]],
    "a stair": [S[10 + n, 15 - n : 18 - n, 12] for n in range(9)],
    "a hole for the night": [S[10:12, 12:14, 10]],
    "a shaft": [S[12, 6:16, 12]],
    "a quarry": [S[10:18, 9:16, 10:18]],
    "a moat": [S[8:24, 14:16, 10:12]],
}


@pytest.mark.parametrize("name", DUG)
def test_what_was_dug_is_kept_with_its_shell(name):
    lawn = Lawn()
    before = lawn.states.copy()
    for cells in DUG[name]:
        lawn[cells] = "air"
    assert_kept(lawn, with_shell(lawn.states != before))


def cave(lawn):
    x, y, z = np.indices(lawn.states.shape)
    hollow = (x - 15.3) ** 2 / 30 + (y - 10.6) ** 2 / 9 + (z - 15.8) ** 2 / 18 < 1
    lawn[hollow] = "air"
    return hollow


def test_a_cave_is_a_room_only_with_something_in_it():
    lawn = Lawn()
    hollow = cave(lawn)
    assert not lawn.reserved().any()
    lawn[15, 8, 16] = "torch"
    assert_kept(lawn, with_shell(hollow))


def test_a_deep_room_leaves_the_surface_free_and_cannot_be_dug_into():
    lawn = Lawn()
    lawn[10:15, 2:5, 10:15] = "air"
    scene = lawn.scene()

    def dig(depth):
        shaft = Box(12, depth, 12, 12, 15, 12)
        return encapsulate("well", lambda build: build.put(shaft, "air"), Contract(permits=[Permit(EXCAVATE)]))

    scene.place("shallow", dig(6))
    with pytest.raises(Refused, match="dug_rooms"):
        scene.place("deep", dig(5))


MADE = {
    "a terracotta floor": [(S[10:12, 15, 10:12], "red_terracotta")],
    "a sandstone step": [(S[10, 15, 10], "sandstone")],
    "a stone floor": [(S[10:14, 15, 10:14], "stone")],
    "a floor of bare earth": [(S[10:14, 15, 10:13], "dirt")],
    "a winding gravel path": [(S[8 + n, 15, 10 + n // 2 : 12 + n // 2], "gravel") for n in range(12)],
    "a path of coarse dirt": [(S[8 + n, 15, 10 + n], "coarse_dirt") for n in range(6)],
    "stepping stones": [(S[8:18:2, 15, 10], "stone")],
    "a dirt pillar": [(S[10, 16:19, 10], "dirt")],
    "a thick pillar": [(S[10:12, 15:20, 10:12], "dirt")],
    "a rock on the grass": [(S[10, 16, 10], "stone")],
    "a bridge": [(S[8, 15:20, 10], "dirt"), (S[8:24, 19, 10], "dirt")],
    "a platform in the air": [(S[8:24, 22, 8:24], "stone")],
    "a terrace": [(S[10:16, 15, 10:18], "dirt"), (S[10:16, 16, 10:18], "grass_block")],
    "a solid block": [(S[8:22, 15:19, 8:22], "dirt")],
    "a thick wall": [(S[8:22, 15:18, 10:12], "dirt")],
    "a pool": [(S[10:14, 15, 10:13], "water")],
    "a well of four": [(S[10:12, 15, 10:12], "water")],
    "cane round a hole": [(S[10, 15, 10], "water"), (S[[9, 11], 16:18, 10], "sugar_cane")],
    "a row of cane": [(S[8:16, 16:18, 10], "sugar_cane")],
    "bamboo on the plains": [(S[10, 16:22, 10], "bamboo")],
    "a cactus on the plains": [(S[10, 15, 10], "sand"), (S[10, 16:18, 10], "cactus")],
    "pumpkins in a row": [(S[8:16:2, 16, 10], "pumpkin")],
    "a bed of mixed flowers": [(S[10:13, 16, 10], "poppy"), (S[10:13, 16, 11:13], "dandelion")],
    "a border of flowers": [(S[8:14, 16, 10], "cornflower")],
    "a sapling": [(S[10, 16, 10], "oak_sapling")],
}


@pytest.mark.parametrize("name", MADE)
def test_what_was_made_of_natural_blocks_is_kept(name):
    lawn = Lawn()
    before = lawn.states.copy()
    for cells, block in MADE[name]:
        lawn[cells] = block
    assert_kept(lawn, lawn.states != before)


@pytest.mark.parametrize(
    ("biome", "soil", "block"),
    [("desert", "sand", "cactus"), ("jungle", "grass_block", "bamboo"), ("taiga", "grass_block", "sweet_berry_bush")],
)
def test_in_its_own_biome_a_crop_is_kept_only_in_rows(biome, soil, block):
    lawn = Lawn(biome=biome)
    lawn[:, 15], lawn[[5, 9, 11], 16, [22, 27, 23]] = soil, block
    assert not lawn.reserved().any()
    lawn[10:16:2, 16, 8:14:2] = block
    reserved = lawn.reserved()
    assert reserved[10:15, 16, 8:13].all() and not reserved[:, :, 20:].any()


def test_in_badlands_terracotta_is_kept_only_in_a_pattern():
    lawn = Lawn(biome="badlands")
    lawn[:, 12:16] = "terracotta"
    assert not lawn.reserved().any()
    for x, z in product(range(10, 14), repeat=2):
        lawn[x, 15, z] = ("red_terracotta", "white_terracotta")[(x + z) % 2]
    assert lawn.reserved()[10:14, 15, 10:14].all()


def test_trees_in_a_row_stay_and_others_may_go():
    lawn = Lawn()
    for x, z in ((6, 8), (11, 8), (16, 8), (21, 8), (7, 22), (13, 24), (20, 22)):
        lawn.add_tree(x, z)
    trees = lawn.sorted().trees
    assert not trees[:, :, :12].any() and trees[[7, 13, 20], 16, [22, 24, 22]].all()


def entity(kind, at=(12.5, 16, 12.5), data="{}"):
    return Entity.from_nbt({**parse_nbt(data), **parse_nbt(f'{{id:"minecraft:{kind}"}}'), "Pos": at})


@pytest.mark.parametrize(
    ("kind", "data", "kept"),
    [
        *((kind, "{}", True) for kind in ("item_frame", "painting", "armor_stand", "oak_chest_boat", "villager")),
        ("zombie", "{CustomName:'\"Bob\"'}", True),
        ("wolf", "{Owner:[I;1,2,3,4]}", True),
        ("horse", "{Tame:1b}", True),
        ("pig", "{Saddle:1b}", True),
        ("pig", '{equipment:{saddle:{id:"minecraft:saddle"}}}', True),
        ("cow", "{leash:[I;0,0,0]}", True),
        ("horse", "{Tame:0b}", False),
        ("pig", "{Saddle:0b}", False),
        ("fox", "{Trusted:[]}", False),
        ("creeper", "{}", False),
        ("arrow", "{Owner:[I;1,2,3,4]}", False),
    ],
)
def test_only_a_players_entities_keep_room_and_none_enters_the_scene(kind, data, kept):
    lawn = Lawn()
    lawn.entities.append(entity(kind, data=data))
    reserved = lawn.reserved()
    assert reserved[11:14, 15:18, 11:14].all() if kept else not reserved.any()
    assert not lawn.scene().volume().entities


def test_a_frame_keeps_the_tree_that_it_hangs_on():
    lawn = Lawn()
    lawn.add_tree(12, 11)
    lawn.entities.append(entity("item_frame", (12.5, 17.5, 12.03)))
    assert lawn.sorted().wild[12, 17, 11]


def test_a_wall_round_much_land_keeps_it_only_as_a_pen():
    lawn = Lawn(64)
    lawn[8:52, 16, 8:52], lawn[9:51, 16, 9:51] = "oak_fence", "air"
    assert not lawn.reserved()[30, 16, 30]
    lawn.entities.append(entity("sheep"))
    assert lawn.reserved()[8:52, 16, 8:52].all() and not lawn.reserved()[58, 16, 58]


def test_a_fenced_yard_is_kept_whole():
    lawn = Lawn()
    lawn[6:26, 16, 6:26], lawn[7:25, 16, 7:25] = "oak_fence", "air"
    assert lawn.reserved()[6:26, 15:17, 6:26].all()


def test_a_village_changes_no_room_under_its_land():
    lawn, rooms = Lawn(96), [Box(x, 11, z, x + 4, 13, z + 4) for x, z in product((20, 46, 72), repeat=2)]
    for room in rooms:
        lawn[room.x0 : room.x1 + 1, 11:14, room.z0 : room.z1 + 1] = "air"
    scene = lawn.scene()
    before = scene.volume()
    scene.place("village", Settlement(home=dwelling))
    after = scene.volume()
    assert all((before.dense(room.grown(1)) == after.dense(room.grown(1))).all() for room in rooms)
    assert scene.validate().ok


@pytest.mark.parametrize(
    ("world", "corners"),
    [
        ("plains", (16, 112, 143, 239)),
        ("savanna-coast", (32, 96, 159, 191)),
        ("meadow-mountain", (-176, -176, -65, -65)),
        ("bamboo-jungle", (-208, -656, -81, -529)),
        ("forest-1.19.4", (56, 56, 151, 151)),
    ],
)
def test_untouched_land_keeps_hardly_any_of_its_surface(samples, world, corners):
    land = load_terrain(samples / "worlds" / world, corners)
    found = classify_blocks(land.area, land.extent)
    over_ground = np.cumsum(found.ground[:, ::-1], axis=1)[:, ::-1] == 0
    assert (np.logical_or.reduce(list(found.reserves.values())) & over_ground).any(axis=1).mean() < 0.02
