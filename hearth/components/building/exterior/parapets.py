"""The walls round a flat roof. To add a kind, put a function in `PARAPETS`."""

from collections.abc import Callable

from hearth.components.building.exterior.columns import built_at, cells_at, deck_of
from hearth.components.building.exterior.sketch import BASE, Sketch
from hearth.components.building.plan.massing.placed_volume import PlacedVolume
from hearth.components.building.plan.stepped_walls import stepped_stretches
from hearth.components.common.masks import squarely_spread
from hearth.geometry import SIDES, Pos, shifted

#: The words of one column of a parapet, from the bottom up, given its steps from the nearest corner and whether it
#: stands over a post of the wall.
_Column = Callable[[int, bool], tuple[str, ...]]
#: The kind that gives way to a `railing` where the roof can be walked on.
LOW = "low"
#: In blocks: the edge of a small roof, such as one of 5 by 7.
_SHORT_EDGE = 24
#: The ending of a word that turns it to each side.
_TURNS = {"south": "", "west": "<", "east": ">", "north": "^"}


def _low(steps: int, over_post: bool) -> tuple[str, ...]:
    return ("ashlar", "cap") if steps == 0 else ("ashlar",) if over_post else ("cap",)


def railing(steps: int, over_post: bool) -> tuple[str, ...]:
    return _low(steps, over_post) if steps == 0 or over_post else ("pier",)


def stone_battlements(steps: int, over_post: bool) -> tuple[str, ...]:
    return (BASE, BASE, "cap") if steps == 0 else (BASE, BASE) if steps % 2 == 0 else (BASE,)


def _battlements(steps: int, over_post: bool) -> tuple[str, ...]:
    if steps == 0:
        return "{infill}", "ashlar", "cap"
    return ("{infill}", "cap") if steps % 2 == 0 else ("{infill}",)


def _pinnacles(steps: int, over_post: bool) -> tuple[str, ...]:
    if steps == 0:
        return "{infill}", "{infill}", "{infill_wall}"
    return ("{infill}", "{infill_wall}") if steps % 2 == 0 else ("{infill_slab}",)


def _horns(steps: int, over_post: bool) -> tuple[str, ...]:
    columns = (("{infill}", "ashlar", "cap"), ("{infill}", "coping"))
    return columns[steps] if steps < len(columns) else ("ashlar",) if steps == 2 else ("cap",)


PARAPETS: dict[str, _Column] = {LOW: _low, "battlements": _battlements, "pinnacles": _pinnacles, "horns": _horns}


def parapet(sketch: Sketch, volume: PlacedVolume, level: int, column_at: _Column) -> None:
    """Draw a parapet along each edge of the flat roof over one storey that is not against something as high."""
    shell, to_sketch = sketch.shell, sketch.frame.inverse()
    deck_y = volume.ceiling(level)
    deck = deck_of(shell, shell.volumes.index(volume), deck_y)
    edge = [
        to_sketch.pos(cell) for cell in cells_at(shell, deck & squarely_spread(~built_at(shell, deck_y)), deck_y + 1)
    ]
    posts = {to_sketch.pos(cell) for cell in _posts(volume, level, deck_y + 1)}
    is_small = len(edge) <= _SHORT_EDGE and level == volume.top
    for cell, (steps, to_corner) in _from_corners(edge).items():
        words = column_at(steps, cell in posts)
        if is_small and words[0] == "{infill}":  # it would look as high as the walls that it continues
            words = words[1:] or ("{infill_slab}",)
        sketch.stack((word + _TURNS[to_corner] if word == "coping" else word for word in words), cell)


def _posts(volume: PlacedVolume, level: int, y: int) -> list[Pos]:
    """The cell at one height over each post of a storey's walls."""
    posts = [run.cell(post, y) for run in volume.runs(level) for post in volume.posts_in(run)]
    for stretch in stepped_stretches(volume.outline(level)):
        posts += [(x, y, z) for x, z in map(stretch.columns.__getitem__, stretch.posts)]
    return posts


def _from_corners(edge: list[Pos]) -> dict[Pos, tuple[int, str]]:
    """For each cell of an edge, the steps along it to the nearest corner, and the way to there.

    A corner joins two straight runs. Along an edge that has none, as on a round tower, high and low alternate,
    starting high at the first cell, which is on the outside.
    """
    cells = set(edge)

    def runs(cell: Pos, side: str) -> bool:
        return shifted(cell, side) in cells and shifted(cell, side, 2) in cells

    queue = [
        cell
        for cell in edge
        if (runs(cell, "east") or runs(cell, "west")) and (runs(cell, "north") or runs(cell, "south"))
    ]
    found = dict.fromkeys(queue, (0, "south"))
    for cell in queue:
        for side in SIDES:
            if (before := shifted(cell, side, -1)) in cells and before not in found:
                found[before] = found[cell][0] + 1, side
                queue.append(before)
    return {cell: found.get(cell, (4 + (sum(cell) - sum(edge[0])) % 2, "south")) for cell in edge}
