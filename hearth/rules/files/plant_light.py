"""Finding crops and mushrooms in a file that would break in their light, whatever surrounds the file."""

from collections.abc import Iterator

import numpy as np

from hearth.blocks import UNKNOWN, BlockVolume, State, block, tables
from hearth.geometry import Box, Region
from hearth.geometry.keys import KEY_STEP
from hearth.kernel import Check
from hearth.physics import block_light, sky_light
from hearth.rules.blocks import (
    CROP_LIGHT,
    CROPS,
    LIGHT_REACH,
    MUSHROOM_BEDS,
    MUSHROOM_LIGHT,
    MUSHROOMS,
    cells_with,
    growing,
)
from hearth.rules.files.remark import Remark


def plant_light_remarks(check: Check, blocks: BlockVolume) -> Iterator[Remark]:
    yield from _crops_in_the_dark(check, blocks)
    yield from _mushrooms_in_the_light(check, blocks)


def _crops_in_the_dark(check: Check, blocks: BlockVolume) -> Iterator[Remark]:
    """Yield crops with too little light, even if every unknown cell in or round the file is a lamp."""
    if crops := Region(cells_with(check, tables.named(*CROPS))):
        box = _lighting_box(crops, blocks)
        lit = with_unknown_as(blocks, box, block("light"))
        light = np.maximum(block_light(lit, box), sky_light(lit, box))[crops.mask(box)]
        for index in np.flatnonzero(light < CROP_LIGHT).tolist():
            why = f"{blocks.state(crops[index]).name} cannot stay in light {light[index]}"
            yield Remark(growing.id, crops[index], why, is_fault=True)


def _mushrooms_in_the_light(check: Check, blocks: BlockVolume) -> Iterator[Remark]:
    """Yield mushrooms with too much light, even if every unknown cell shades them.

    Daylight alone gives only a note, since the file may be pasted under ground.
    """
    mushrooms = Region(cells_with(check, tables.named(*MUSHROOMS)))
    soil = blocks.read(mushrooms.keys + KEY_STEP["down"])
    if mushrooms := mushrooms.where(~tables.named(*MUSHROOM_BEDS)[soil] & (soil != UNKNOWN)):
        box = _lighting_box(mushrooms, blocks).clipped(blocks.box)
        shaded = with_unknown_as(blocks, box, block("stone"))
        cells = mushrooms.mask(box)
        lamps = block_light(shaded, box)[cells]
        light = np.maximum(lamps, sky_light(shaded, box)[cells])
        for index in np.flatnonzero(light > MUSHROOM_LIGHT).tolist():
            why = f"{blocks.state(mushrooms[index]).name} cannot stay in light {light[index]}"
            yield Remark(growing.id, mushrooms[index], why, is_fault=bool(lamps[index] > MUSHROOM_LIGHT))


def _lighting_box(cells: Region, blocks: BlockVolume) -> Box:
    """Return the box from which light can reach some cells: up to the sky, and at most one cell outside the file."""
    box = cells.bounds.grown(LIGHT_REACH)
    return box.layers(box.y0, blocks.box.y1 + 1).clipped(blocks.box.grown(1))


def with_unknown_as(blocks: BlockVolume, box: Box, state: State) -> BlockVolume:
    states = blocks.dense(box)
    states[states == UNKNOWN] = state.id
    return BlockVolume(box, states)
