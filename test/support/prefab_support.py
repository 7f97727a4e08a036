"""A player's hut, drawn block by block and saved as any kind of schematic."""

import numpy as np
from nbtlib import parse_nbt

from hearth import Scene
from hearth.blocks import block
from hearth.components import Showcase
from hearth.formats import RawSchematic, encode
from hearth.formats.palette import StatePalette, entry_text, parsed_entry

#: The hut's front door, which faces east. The grass is at y = 4, and the floor is level with it.
DOOR = (10, 5, 8)
GROUND = 5


class Drawing:
    """`drawing[x, y, z] = text` sets blocks of any version or mod, and takes slices."""

    def __init__(self, size=(18, 14, 17), version=3955):
        self.cells = np.zeros(size, np.uint16)
        self.palette = StatePalette()
        self.version = version
        self.data = {}
        self.entities = []

    def __setitem__(self, where, text):
        self.cells[where] = self.palette.add([parsed_entry(text)])[0]

    def door(self, x, y, z, facing="west", name="oak_door"):
        self[x, y, z] = f"{name}[facing={facing},half=lower]"
        self[x, y + 1, z] = f"{name}[facing={facing},half=upper]"

    def put(self, at, text, snbt):
        self[at] = text
        self.data[at] = parse_nbt(snbt)

    def spawn(self, snbt):
        self.entities.append(parse_nbt(snbt))

    def saved(self, path):
        content = RawSchematic(self.palette.entries, self.cells, "", self.version, entities=self.entities)
        for at, tag in self.data.items():
            content.add_block_entity(at, tag, content.box)
        path.write_bytes(encode(content, path))
        return path


def hut(ground=True, lift=0, version=3955):
    """Walls from x = 4 to 10 and z = 5 to 11, with a lamp. `lift` raises its floor above the grass."""
    drawing = Drawing(version=version)
    if ground:
        drawing[:, :4] = "dirt"
        drawing[:, 4] = "grass_block"
    floor = 4 + lift
    drawing[4:11, 4 : floor + 1, 5:12] = "cobblestone"
    drawing[4:11, floor + 1 : floor + 5, 5:12] = "oak_planks"
    drawing[5:10, floor + 1 : floor + 4, 6:11] = "air"
    drawing[7, floor + 4, 8] = "glowstone"
    drawing.door(10, floor + 1, 8)
    return drawing


def turned(drawing, turns):
    """The blocks of a drawing of 1.21.1, turned clockwise."""
    result = Drawing(np.rot90(drawing.cells, turns, (0, 2)).shape)
    for number, entry in enumerate(drawing.palette.entries):
        result[np.rot90(drawing.cells == number, turns, (0, 2))] = block(entry_text(entry)).rotated(turns).text
    return result


def shown(prefab, facing="south"):
    """A valid scene with the prefab on a lawn, as `shown/building`."""
    scene = Scene(1)
    scene.place("shown", Showcase(prefab), facing=facing)
    assert scene.validate().ok, scene.validate()
    return scene


def own_blocks(scene, component="shown/building"):
    return {at: scene.blocks[at] for at in scene.cells(component)}


def names(scene, component="shown/building"):
    return {state.name for state in own_blocks(scene, component).values()}


def cells_of(scene, name):
    return [at for at, state in own_blocks(scene).items() if state.name == name]
