"""A reference for block light and sky light: brighten neighbours until nothing changes."""

from collections import deque
from functools import cache
from itertools import product

import numpy as np

from hearth.blocks import block

DOWN = (0, -1, 0)
STEPS = [(1, 0, 0), (-1, 0, 0), (0, 1, 0), DOWN, (0, 0, 1), (0, 0, -1)]
SHAPED = {
    "dirt_path",
    "farmland",
    "lectern",
    "enchanting_table",
    "daylight_detector",
    "stonecutter",
    "end_portal_frame",
    "piston_head",
    "sculk_sensor",
    "calibrated_sculk_sensor",
    "sculk_shrieker",
}


def shading_boxes(state):
    if state.name == "snow":
        # Snow is drawn, and shades, one layer higher than it collides.
        return [(0, 0, 0, 1, int(state.properties["layers"]) / 8, 1)]
    if state.name.endswith("_slab"):
        return [] if state.properties["type"] == "double" else state.boxes
    if state.name in SHAPED or state.name.endswith("_stairs") or state.properties.get("extended") == "true":
        return state.boxes
    return []


@cache
def shaded(text, step):
    """Which of the 16 by 16 pixels of the face towards `step` the block covers."""
    axis = [abs(part) for part in step].index(1)
    u, v = (other for other in range(3) if other != axis)
    depth = 0.999 if step[axis] > 0 else 0.001
    return {
        (i, j)
        for box in shading_boxes(block(text))
        if box[axis] < depth < box[axis + 3]
        for i, j in product(range(16), repeat=2)
        if box[u] < (i + 0.5) / 16 < box[u + 3] and box[v] < (j + 0.5) / 16 < box[v + 3]
    }


@cache
def loss(source, target, step):
    """The levels lost on the way from one block into the next; 0 if nothing filters or shades."""
    if len(shaded(source, step) | shaded(target, tuple(-part for part in step))) == 256:
        return 15
    return block(target).opacity


def spread(size, cells, seeds):
    levels = dict.fromkeys(cells, 0) | seeds
    queue = deque(seeds)
    while queue:
        x, y, z = here = queue.popleft()
        for step in STEPS:
            there = (x + step[0], y + step[1], z + step[2])
            if there in cells:
                level = levels[here] - max(1, loss(cells[here], cells[there], step))
                if level > levels[there]:
                    levels[there] = level
                    queue.append(there)
    result = np.zeros(size, int)
    for pos, level in levels.items():
        result[pos] = level
    return result


def light(size, blocks):
    cells = {pos: blocks.get(pos, "air") for pos in product(*map(range, size))}
    sources = {pos: block(text).light for pos, text in blocks.items() if block(text).light}
    sun = {}
    for x, z in product(range(size[0]), range(size[2])):
        above = "air"
        for y in reversed(range(size[1])):
            lost = loss(above, cells[x, y, z], DOWN)
            sun[x, y, z] = 15 - lost
            if lost:
                break
            above = cells[x, y, z]
    return {"block": spread(size, cells, sources), "sky": spread(size, cells, sun)}
