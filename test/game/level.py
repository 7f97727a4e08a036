"""A world in which time passes, and blocks answer to their neighbours."""

from collections import defaultdict

import numpy as np

from game import needs, water
from game.blocks import AIR, WATER, state
from game.light import Light
from game.world import plus
from hearth.blocks import State, neighbour_updates, tables
from hearth.geometry import OPPOSITE, STEP, Region
from hearth.geometry.keys import pack, pos_of

#: The order in which the game tells neighbours.
DIRECTIONS = ("west", "east", "north", "south", "down", "up")
_FALL_DELAY = 2  # ticks
#: The loss of a trunk spreads by a block each tick. After that, any random tick may take the leaves.
_DECAY_DELAY = 7  # ticks
_SHAPE_PROPERTIES = ("north", "east", "south", "west", "up", "shape", "in_wall", "snowy", "distance")


class Level:
    """While there is one, change its world only through it."""

    def __init__(self, world):
        self.world = world
        self.volume = world.volume()
        self.light = Light(world.volume())
        self.now = 0
        self._due = defaultdict(dict)
        self._unshaped = []
        # Leaves that had no trunk to begin with decay whatever is pasted, so they are left alone.
        unfed = (tables.having("persistent", "false") & tables.having("distance", "7"))[self.volume.states]
        self._unfed = set(Region.from_mask(unfed, world.box.low))

    @property
    def busy(self):
        return bool(self._due)

    def set_block(self, position, block, tell_neighbours=True):
        """Whether anything changed. A container that gives way to another block spills what it holds."""
        old = self.world[position]
        if block is old:
            return False
        if block.name != old.name:
            self._spill(position)
        self._write(position, block)
        self._unshaped.append(position)
        if needs.listens(block) and (block.name == "water" or block.matches(*needs.FALLING)):
            self._schedule_for(position, block, None)
        if tell_neighbours:
            for direction in DIRECTIONS:
                beside = plus(position, STEP[direction])
                if needs.listens(self.world[beside]):
                    self._tell(beside, OPPOSITE[direction])
        return True

    def answer(self, position, direction):
        """What a block would become on a change in that direction. It may also ask for a tick."""
        block = self.world[position]
        if not needs.listens(block):
            return block
        self._schedule_for(position, block, direction)
        return needs.answer(self.world, self.light, position, direction)

    def destroy(self, position):
        self.drop(position)
        self.set_block(position, WATER if water.is_source(self.world[position]) else AIR)

    def drop(self, position):
        block = self.world[position]
        if needs.has_loot(block) and not block.matches("air", "cave_air", "void_air", "water"):
            self.world.drops.append((position, block.name))

    def reshape(self):
        """Join fences, measure leaves and so on, round all that has changed. The game does it block by block."""
        if not self._unshaped:
            return
        changed, self._unshaped = pack(*np.transpose(self._unshaped)), []
        for key, state_id in zip(*neighbour_updates(self.volume.read, changed), strict=True):
            position, shaped = pos_of(key), State.of(state_id).properties
            block = self.world[position].but(**{name: shaped[name] for name in _SHAPE_PROPERTIES if name in shaped})
            self._write(position, block)
            if _decays(block) and position not in self._unfed:
                self._schedule(_DECAY_DELAY, self._decay, position)

    def tick(self):
        self.now += 1
        self.light.catch_up(self.now)
        for (action, position), name in self._due.pop(self.now, {}).items():
            if self.world[position].name == name:
                action(position)
        self.reshape()

    def _write(self, position, block):
        self.world[position] = block
        box = self.volume.box
        self.volume.states[position[0] - box.x0, position[1] - box.y0, position[2] - box.z0] = block.id
        self.light.note(self.now, position, block)

    def _spill(self, position):
        held = self.world.block_entities.pop(position, {})
        self.world.spills += [(position, str(stack["id"])) for stack in held.get("Items", ())]
        self.world.spills += [(position, key) for key in ("LootTable", "Book", "RecordItem", "item") if key in held]

    def _tell(self, position, direction):
        answer = self.answer(position, direction)
        if answer is AIR:
            self.destroy(position)
        else:
            self.set_block(position, answer)

    def _schedule_for(self, position, block, direction):
        if water.level_of(block) is not None:
            self._schedule(water.DELAY, self._flow, position)
        if block.matches(*needs.FALLING):
            self._schedule(_FALL_DELAY, self._fall, position)
        elif block.matches(*needs.SMOTHERED):
            if direction == "up" and not needs.supported(self.world, position, block):
                self._schedule(1, self._smother, position)
        elif block.matches(*needs.FAIL_LATER) and not needs.supported(self.world, position, block):
            self._schedule(1, self._fail, position)

    def _schedule(self, delay, action, position):
        self._due[self.now + delay][action, position] = self.world[position].name

    def _flow(self, position):
        water.flow(self, position)

    def _fail(self, position):
        if not needs.supported(self.world, position, self.world[position]):
            self.destroy(position)

    def _smother(self, position):
        # A path does not look again, so it is lost even if its cover has gone since.
        block = self.world[position]
        if block.name == "dirt_path" or not needs.supported(self.world, position, block):
            self.set_block(position, state("dirt"))

    def _decay(self, position):
        if _decays(self.world[position]):
            self.destroy(position)

    def _fall(self, position):
        """It lands at once."""
        block, landing = self.world[position], position
        if not tables.replaceable()[self.world[plus(position, STEP["down"])].id]:
            return
        self.set_block(position, AIR)
        while landing[1] > self.world.box.y0 and not tables.collides()[self.world[plus(landing, STEP["down"])].id]:
            landing = plus(landing, STEP["down"])
        if tables.replaceable()[self.world[landing].id]:
            self.set_block(landing, block)
        else:
            self.world.drops.append((landing, block.name))


def _decays(block):
    return block.properties.get("persistent") == "false" and block.properties["distance"] == "7"
