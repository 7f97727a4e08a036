"""A shopfront: wide windows behind a counter of wares, under a striped awning."""

from hearth.components.building.exterior.wall_sketch import WallSketch
from hearth.geometry import Box

#: What a shop may sell: the wares on its counter, and those on the bench before it.
_WARES = (
    (("melon", "pumpkin", "potted_red_mushroom"), ("pumpkin", "melon", "hay_block")),
    (("yellow_wool", "light_blue_carpet", "magenta_wool"), ("red_wool", "cyan_wool", "lime_wool", "orange_wool")),
    (("decorated_pot", "flower_pot", "candles"), ("decorated_pot", "blue_glazed_terracotta", "decorated_pot", "melon")),
    (("potted_poppy", "flowering_azalea_leaves[persistent=true]", "potted_dandelion"), ("pumpkin", "decorated_pot")),
)
_BAKERS_WARES = ("cake", "pumpkin", "cake[bites=2]"), ("hay_block", "honeycomb_block", "pumpkin")
#: In blocks.
_NARROWEST = 2
_WIDEST = 9
_WINDOW_HEIGHT = 3
_COUNTER_DEPTH = 2


def shopfront(sketch: WallSketch) -> bool:
    stretches = [run for run in sketch.stretches(_COUNTER_DEPTH, sketch.floor + 3) if len(run) >= _NARROWEST]
    if not stretches:
        return False
    bakes = sketch.volume.rooms[0][0].fire == "oven"
    on_counter, on_bench = _BAKERS_WARES if bakes else sketch.stream.pick(_WARES)
    awning = min(sketch.ceiling - 1, sketch.floor + _WINDOW_HEIGHT + 1)
    covered = [] if sketch.door is None else [sketch.door - 1, sketch.door + 1]
    for stretch in stretches[:2]:
        start, way = sketch.outward(stretch)
        columns = [start + way * n for n in range(min(len(stretch), _WIDEST))]
        covered += columns
        for x in columns:
            _glaze(sketch, x, awning - 1)
            _display(sketch, x, on_counter[x % len(on_counter)], on_bench[x % len(on_bench)])
            sketch.keep_empty(Box(x, 0, 1, x, awning, _COUNTER_DEPTH))
    _awning(sketch, range(min(covered), max(covered) + 1), awning)
    return True


def _glaze(sketch: WallSketch, x: int, top: int) -> None:
    """Corners, and the ends of partitions, have no room behind them and stay as mullions."""
    for y in range(sketch.floor + 1, top + 1):
        if sketch.is_indoors(x, y, -1):
            sketch.inset("glass", x, y)


def _display(sketch: WallSketch, x: int, on_counter: str, on_bench: str) -> None:
    """Two steps of wares. A low house has only the upper, since a bench would hide it."""
    counter = min(max(sketch.floor, 0), 1)
    sketch.fill("{floor}_planks", Box(x, 0, 1, x, counter, 1))
    sketch.fill(on_counter, (x, counter + 1, 1))
    if counter:
        sketch.fill(on_bench, (x, 0, 2))


def _awning(sketch: WallSketch, columns: range, y: int) -> None:
    """Cloth that reaches past whatever overhangs the wall, and ends in a thin edge."""
    depth = max(_COUNTER_DEPTH - 1, *(sketch.overhang(x, y + 3) for x in columns))
    stripe = sketch.stream.pick((1, 1, 2)) if len(columns) > _WIDEST else 1
    for x in columns:
        colour = "white" if (x - columns[0]) // stripe % 2 else "{cloth}"
        sketch.fill(f"{colour}_wool", Box(x, y, 1, x, y, depth + 1))
        if y > 3 and sketch.has_space(Box(x, y - 1, depth + 2, x, y, depth + 2)):
            sketch.fill("shelf", (x, y - 1, depth + 2))
            sketch.fill(f"{colour}_carpet", (x, y, depth + 2))
    for x in (columns[0], columns[-1]):
        if y > 3 and (x, y, depth + 1) in sketch.words:
            sketch.fill("lamp", (x, y - 1, depth + 1))
