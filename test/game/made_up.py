"""A small world and a croft for it, with a case of everything that makes pasting hard."""

import math
from dataclasses import dataclass
from itertools import product

import nbtlib

from game.blocks import state
from game.level import Level
from game.world import Entity as Mob
from game.world import World
from hearth import Box, Component, Contract, Permit, Region
from hearth.blocks import Entity, container, sign
from hearth.environment import CLEAR, EXCAVATE, FELL

AREA = (-16, 0, 31, 47)
JAVA_1_21_11 = 4671
_TREE = Box(13, 65, 13, 17, 70, 17)
_WILD_PLANTS = ("short_grass", "poppy", "bush", "leaf_litter[facing=east,segment_amount=2]")


def players_world():
    """Grass at y 64 with a bank, a pond, a cave, two trees, and the player's chest, bed, wheat and animals."""
    world = World(-32, -16, 47, 63, JAVA_1_21_11)

    def fill(box, text):
        world.fill(box.low, box.high, text)

    fill(world.box.layers(-64, 60), "stone")
    fill(world.box.layers(61, 63), "dirt")
    fill(world.box.layers(64), "grass_block")
    # Round shapes, or Hearth would take them for the player's work.
    for y, radius in ((65, 10.6), (66, 8.6)):
        for x, z in _disc(-1, 15, radius):
            world[x, y - 1, z], world[x, y, z] = state("dirt"), state("grass_block")
    for x, z in _disc(12, 4, 3.3):
        world[x, 64, z] = state("water")
    for y, radius in ((58, 2.3), (59, 3.9), (60, 3.2)):
        for x, z in _disc(-4, 14, radius):
            world[x, y, z] = state("cave_air")
    world[-4, 61, 15] = state("gravel")  # it hangs over the cave until a neighbour changes
    for x, plant in enumerate(_WILD_PLANTS * 3, -6):
        world[x, 67, 12 + x % 2] = world[x, 65, 2 + x % 2] = state(plant)
    world[-12, 65, 2], world[20, 65, 6] = state("bush"), state("poppy")
    for y, half in ((67, "lower"), (68, "upper")):
        world[-3, y, 15] = state(f"peony[half={half}]")
    world[3, 67, 15], world[3, 68, 15] = state("big_dripleaf_stem"), state("big_dripleaf")
    world[11, 64, 3] = state("seagrass")
    fill(Box(8, 65, 4, 8, 67, 4), "sugar_cane")

    level = Level(world)
    for tree in (_TREE, _TREE.moved(8, 0, 0)):
        for position in Region.of(tree.layers(69, 70)):
            level.set_block(position, state("oak_leaves"))
        for y in range(65, 70):
            level.set_block((tree.x0 + 2, y, tree.z0 + 2), state("oak_log"))
    level.reshape()

    world[0, 65, 30] = state("chest")
    world.block_entities[0, 65, 30] = nbtlib.parse_nbt(
        '{id:"minecraft:chest",Items:[{Slot:0b,id:"minecraft:diamond",count:3}]}'
    )
    for z, part in ((30, "head"), (31, "foot")):
        world[2, 65, z] = state(f"blue_bed[part={part}]")
        world.block_entities[2, 65, z] = nbtlib.parse_nbt('{id:"minecraft:bed"}')
    fill(Box(4, 64, 30, 7, 64, 32), "farmland")
    fill(Box(4, 65, 30, 7, 65, 32), "wheat[age=5]")
    world.entities += [Mob("pig", (-9.5, 65.0, 6.5)), Mob("villager", (-1.5, 65.0, 30.5))]
    return world


def _disc(x, z, radius):
    steps = range(-int(radius), int(radius) + 1)
    return [(x + dx, z + dz) for dx, dz in product(steps, steps) if math.hypot(dx, dz) <= radius]


@dataclass(frozen=True)
class Croft(Component):
    """For the player's world, in its coordinates. It lies on both sides of the player's things."""

    type = "test.croft"

    def negotiate(self, site):
        return Contract(permits=[Permit(EXCAVATE), Permit(CLEAR), Permit(FELL)])

    def realise(self, build, plan):
        build.put(Box(-6, 65, 11, 5, 68, 19), "air")
        build.put(_TREE.layers(69, 70), "air")
        build.put(Box(15, 65, 15, 15, 68, 15), "air")
        self._room(build)
        # A field and a path where the bank was, so in the dark and under solid blocks.
        build.put(Box(2, 64, 12, 4, 64, 18), "farmland[moisture=7]")
        build.put(Box(2, 65, 12, 4, 65, 18), "carrots[age=7]")
        build.put(Box(1, 64, 11, 1, 64, 19), "dirt_path")
        # Paving under plants, and a pier down through the cave.
        build.put(Box(-8, 65, 2, 6, 65, 3), "air")
        build.put(Box(-8, 64, 2, 6, 64, 3), "cobblestone")
        build.put(Box(-5, 58, 13, -5, 63, 13), "stone_bricks")
        build.put((20, 64, 6), "coarse_dirt")  # under a poppy that stays
        # A wet post in the pond, with a dry rail on top of it; and a landing that takes the place of water.
        build.put((10, 64, 6), "oak_fence[waterlogged=true]")
        build.put(Box(10, 65, 6, 13, 65, 6), "oak_fence")
        build.put(Box(13, 64, 3, 13, 64, 4), "oak_planks")
        build.put(Box(8, 65, 4, 8, 67, 4), "air")
        build.put(Box(-4, 65, 40, 9, 65, 40), "cobblestone_wall")
        build.spawn(Entity("villager", (-2.5, 65, 15.5)))
        build.spawn(Entity("pig", (0.5, 65, 12.5)))

    def _room(self, build):
        build.put(Box(-6, 64, 12, -1, 68, 18), "oak_planks")
        build.put(Box(-5, 65, 13, -2, 67, 17), "air")
        for y, half in ((65, "lower"), (66, "upper")):
            build.put((-1, y, 15), f"oak_door[facing=west,half={half}]")
        # One bed has its head towards lower z, and the other its foot.
        for x, facing, head, foot in ((-5, "north", 13, 14), (-5, "south", 17, 16)):
            build.put((x, 65, head), f"red_bed[facing={facing},part=head]")
            build.put((x, 65, foot), f"red_bed[facing={facing},part=foot]")
        build.put((-3, 65, 13), "chest[facing=south]", container({"bread": 5}))
        build.put((-3, 65, 16), "red_carpet")
        build.put((-3, 67, 15), "lantern[hanging=true]")
        build.put((0, 66, 13), "oak_wall_sign[facing=east]", sign("Croft"))
        build.put((0, 66, 17), "wall_torch[facing=east]")
