"""An open forge: a hearth that faces the street under a massive stack, with tools under a shed beside it."""

from hearth.components.building.exterior.sketch import EMPTY, STACK
from hearth.components.building.exterior.wall_sketch import WallSketch
from hearth.geometry import Box
from hearth.toolkit.stamps import Stamp

#: In blocks: the depth of the hearth and the shed, and of the whole forge with the anvil before them.
_DEPTH = 3
_YARD = 4
#: In blocks along the wall.
_NARROW_HEARTH = 3
_WIDE_HEARTH = 5
_LONGEST_SHED = 5
#: In blocks above the ground.
_HOOD = 3
_LOWEST_STACK = 9
_HIGHEST_STACK = 15
_SOOT = "deepslate_bricks"

_ANVILS = (Stamp("smooth_stone / anvil>"), Stamp("stripped_oak_log / anvil>"))
#: One for each column of the shed, from the wall outward.
_BENCHES = (
    Stamp("stonecutter", ".", "."),
    Stamp("cobbled_deepslate / cobbled_deepslate_slab", "cobbled_deepslate", "."),
    Stamp("smithing_table / grindstone[face=floor]>", ".", "."),
    Stamp("iron_bars / iron_bars", ".", "tub"),
)


def forge(sketch: WallSketch) -> bool:
    for stretch in sketch.stretches(_YARD, _HOOD):
        near, way = sketch.outward(stretch)
        width = _WIDE_HEARTH if len(stretch) >= _WIDE_HEARTH + 2 else _NARROW_HEARTH
        # The hearth stands at the far end, so that its stack does not hide the door.
        for shed in range(min(len(stretch) - width, _LONGEST_SHED), -1, -1):
            middle = near + way * (shed + width // 2)
            top = _stack_top(sketch, middle)
            if sketch.has_space(Box(middle - 1, 0, _DEPTH - 1, middle + 1, top + 1, _DEPTH), through_eaves=True):
                _hearth(sketch, middle, width // 2)
                _stack(sketch, middle, width // 2, top)
                _shed(sketch, [near + way * n for n in range(shed)])
                _tools(sketch, near, way, shed, width)
                return True
    return False


def _stack_top(sketch: WallSketch, x: int) -> int:
    ridge = max(sketch.top(x, -back) for back in range(8))
    return min(max(ridge - 1, _LOWEST_STACK), _HIGHEST_STACK)


def _hearth(sketch: WallSketch, middle: int, half: int) -> None:
    """Fires on a bed of glowing coals, in a black mouth."""
    sketch.fill(STACK, Box(middle - half, 0, 1, middle + half, _HOOD, _DEPTH), through_eaves=True)
    mouth = Box(middle - half + 1, 0, _DEPTH - 1, middle + half - 1, 0, _DEPTH)
    if half == 1:  # it is too narrow for jambs
        mouth = mouth._replace(x0=middle - 1, x1=middle + 1)
    sketch.fill("magma_block", mouth._replace(z0=1, z1=1).layers(1, 2))
    sketch.fill("magma_block", mouth)
    sketch.fill("campfire", mouth.layers(1))
    sketch.fill(EMPTY, mouth.layers(2))
    sketch.fill(_SOOT, mouth._replace(z0=_DEPTH).layers(_HOOD), through_eaves=True)
    if half == 1:
        for x in (middle - 1, middle + 1):
            sketch.fill("iron_bars", Box(x, 1, _DEPTH, x, 2, _DEPTH))


def _stack(sketch: WallSketch, middle: int, half: int, top: int) -> None:
    """It narrows by a shoulder on each side, and ends black with soot."""
    for x, stairs in ((middle - half, "{chimney_stairs}>"), (middle + half, "{chimney_stairs}<")):
        sketch.fill(stairs, Box(x, _HOOD + 1, 1, x, _HOOD + 1, _DEPTH))
    shaft = Box(middle - 1, _HOOD + 1, _DEPTH - 1, middle + 1, top, _DEPTH)
    neck = top - sketch.stream.integer(2, 4)
    side = sketch.stream.pick((-1, 1))
    sketch.fill(STACK, shaft.layers(_HOOD + 1, neck), through_eaves=True)
    sketch.fill(STACK, shaft._replace(z0=1, z1=1).layers(_HOOD + 1, sketch.ceiling))
    sketch.fill("{chimney_stairs}" + ("<" if side > 0 else ">"), _column(shaft, middle + side).layers(neck + 1), True)
    flue = Box.around([_column(shaft, middle), _column(shaft, middle - side)])
    sketch.fill(STACK, flue.layers(neck + 1, top - 1), through_eaves=True)
    sketch.fill(_SOOT, flue.layers(top), through_eaves=True)
    sketch.fill("campfire", flue.layers(top + 1), through_eaves=True)


def _column(box: Box, x: int) -> Box:
    return box._replace(x0=x, x1=x)


def _shed(sketch: WallSketch, columns: list[int]) -> None:
    """A roof that falls from the wall to a post at the end away from the hearth."""
    if len(columns) < 2:
        return
    beam = max(_HOOD, min(sketch.ceiling - 2, _HOOD + 1)) - 1
    for x in columns:
        for z, rise, word in ((1, 2, "tileslab"), (2, 1, "{roof_slab}[type=top]"), (3, 1, "tileslab")):
            sketch.fill(word, (x, beam + rise, z))
    sketch.fill("fence", Box(columns[0], 0, _DEPTH, columns[0], beam, _DEPTH))
    sketch.fill("pier", (columns[0], 0, _DEPTH))


def _tools(sketch: WallSketch, near: int, way: int, shed: int, hearth: int) -> None:
    """The anvil stands out in the open, beside the fire and not before it."""
    far = near + way * (shed + hearth - 1)
    if shed:
        sketch.place(sketch.stream.pick(_ANVILS), (near + way * (shed - 1), 0, _YARD))
        sketch.fill("lava_cauldron", (far, 0, _YARD))
    else:
        sketch.fill("anvil>", (near, 0, _YARD))
    benches = [_BENCHES[0], *sketch.stream.shuffled(_BENCHES[1:])]
    for n, bench in zip(range(shed - 1, 0, -1), benches, strict=False):
        sketch.place(bench, (near + way * n, 0, 1))
    sketch.keep_empty(Box.spanning((near, 0, 1), (far, _HOOD, _YARD)))
