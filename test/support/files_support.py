"""Small files as other players save them: without a companion, and cut out of a world."""

import numpy as np

from hearth.formats import RawSchematic, Schematic
from hearth.formats.palette import StatePalette, parsed_entry
from hearth.geometry import Box
from hearth.persistence.file_check import check_blocks

DOOR = {(3, 1, 2): "oak_door[facing=south,half=lower]", (3, 2, 2): "oak_door[facing=south,half=upper]"}
BED = {(4, 1, 8): "red_bed[facing=south,part=foot]", (4, 1, 9): "red_bed[facing=south,part=head]"}


def filled(*corners, block="stone"):
    box = Box(*corners)
    spans = [range(low, high + 1) for low, high in zip(box.low, box.high, strict=True)]
    return {(x, y, z): block for x in spans[0] for y in spans[1] for z in spans[2]}


def house():
    """A lit room with a door and a bed. Its floor is the lowest layer, and only air lies round it."""
    shell = filled(1, 0, 2, 5, 4, 10, block="oak_planks") | filled(2, 1, 3, 4, 3, 9, block="air")
    return shell | DOOR | BED | {(2, 1, 9): "torch", (6, 5, 11): "air"}


def content_of(blocks, rest="air", data_version=3955):
    """The states stay as they are written, so they may be incomplete or unknown."""
    palette = StatePalette()
    cells = np.full(np.max(list(blocks), axis=0) + 1, palette.add([parsed_entry(rest)])[0], np.uint16)
    places = {text: palette.add([parsed_entry(text)])[0] for text in dict.fromkeys(blocks.values())}
    for at, text in blocks.items():
        cells[at] = places[text]
    return RawSchematic(palette.entries, cells, "theirs", data_version)


def report_on(blocks, **options):
    return check_blocks(Schematic.of(content_of(blocks, **options)))


def places(findings):
    return [(each.rule, each.at) for each in findings]
