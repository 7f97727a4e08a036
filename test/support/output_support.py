"""A small saved world, and a program that builds a hut in it."""

from nbtlib import Compound, List, parse_nbt
from saves_support import chunk, ground, save

CHEST = (20, 65, 20)
OLD_ITEMS = '{id:"minecraft:chest",x:20,y:65,z:20,Items:[{Slot:0b,id:"minecraft:diamond",Count:64b}]}'
PROGRAM = """
from hearth import Box, Contract, Permit, Scene, encapsulate
from hearth.blocks import Entity, container
from hearth.components import Terrain

def hut(build):
    build.put(Box(0, -1, 0, 3, 2, 3), "air")
    build.put(Box(0, -5, 0, 3, -1, 3), "oak_planks")
    build.put((1, 0, 1), "barrel", container({"bread": 3}))
    build.put((2, 0, 2), "torch")
    build.spawn(Entity("cow", (0.5, 0, 0.5)))

def build(seed, terrain=None):
    scene = Scene(seed)
    scene.place("land", terrain or Terrain(24, 64))
    digging = Contract(permits=[Permit("excavate"), Permit("clear")])
    scene.place("hut", encapsulate("building.hut", hut, digging), (4 + seed, 65, 4))
    return scene
"""


def small_world(folder, version=3955, later_plants=False):
    """32 x 32 of grass at y = 64, with a player's chest, and cave air where the hut is to dig."""
    near = {(5, 61, 5): "cave_air", (5, 60, 6): "iron_ore", (6, 65, 6): "poppy"}
    if later_plants:
        near |= {(x, 65, 5): "leaf_litter[facing=east,segment_amount=3]" for x in (5, 13)}
    chest = {(4, 65, 4): "chest[facing=north,type=single,waterlogged=false]"}
    chunks = {(x, z): chunk(ground(64), version=version) for x in range(2) for z in range(2)}
    chunks[0, 0] = chunk(ground(64), near, version=version)
    chunks[1, 1] = chunk(ground(64), chest, version=version, block_entities=List[Compound]([parse_nbt(OLD_ITEMS)]))
    save(folder / "world", chunks)
    (folder / "hut.py").write_text(PROGRAM)
    return folder / "hut.py", "--terrain", folder / "world", "--area=0,0,31,31"
