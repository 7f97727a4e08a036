"""The walls round a flat roof. To add a kind, put a function in `PARAPETS`."""

from collections.abc import Callable

from hearth.components.building.exterior.addition import Addition, Draft, built_at, cells_at
from hearth.components.building.plan.shell import Shell
from hearth.components.common.masks import squarely_spread
from hearth.geometry import SIDES, Pos, shifted
from hearth.geometry.keys import Mask

#: The words of one column of a parapet, from the bottom up, given its steps from the nearest corner. Each faces that
#: corner.
_Column = Callable[[int], tuple[str, ...]]
#: The kind that `parts/roof_ornaments` builds on a roof. Here it serves only for terraces.
LOW = "low"
#: In blocks: the edge of a small roof, such as one of 5 by 7.
_SHORT_EDGE = 24


def _railing(steps: int) -> tuple[str, ...]:
    return ("ashlar",) if steps == 0 else ("pier",)


def _battlements(steps: int) -> tuple[str, ...]:
    if steps == 0:
        return "{infill}", "ashlar", "cap"
    return ("{infill}", "cap") if steps % 2 == 0 else ("{infill}",)


def _pinnacles(steps: int) -> tuple[str, ...]:
    if steps == 0:
        return "{infill}", "{infill}", "{infill_wall}"
    return ("{infill}", "{infill_wall}") if steps % 2 == 0 else ("{infill_slab}",)


def _horns(steps: int) -> tuple[str, ...]:
    columns = (("{infill}", "ashlar", "cap"), ("{infill}", "coping"))
    return columns[steps] if steps < len(columns) else ("ashlar",) if steps == 2 else ("cap",)


PARAPETS: dict[str, _Column] = {LOW: _railing, "battlements": _battlements, "pinnacles": _pinnacles, "horns": _horns}


def deck_of(shell: Shell, number: int, y: int) -> Mask:
    """The columns in which a volume ends at some height: a flat roof or a terrace, with the tops of its walls."""
    deck: Mask = (shell.body[:, y - shell.box.y0] == number) & ~built_at(shell, y + 1)
    return deck


def plan_parapet(shell: Shell, number: int, deck_y: int, kind: str) -> Addition:
    """A parapet along each edge of a volume's flat roof or terrace that is not against something as high."""
    column_at = PARAPETS[kind]
    edge = cells_at(shell, deck_of(shell, number, deck_y) & squarely_spread(~built_at(shell, deck_y)), deck_y + 1)
    # A small roof does without the lowest course, or its parapet would be as high as its walls.
    omitted = 1 if len(edge) <= _SHORT_EDGE and deck_y == shell.volumes[number].plate else 0
    draft = Draft(shell)
    for (x, low, z), (steps, facing) in _from_corners(edge).items():
        for y, word in enumerate(column_at(steps)[omitted:] or ("{infill_slab}",), low):
            if not draft.add_block(word, (x, y, z), facing):
                break
    return Addition(f"parapet.{kind}", draft.places)


def _from_corners(edge: list[Pos]) -> dict[Pos, tuple[int, str]]:
    """For each cell of an edge, the steps along it to the nearest corner, and the way to there.

    A corner joins two straight runs. Along an edge that has none, as on a round tower, high and low alternate.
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
    return {cell: found.get(cell, (4 + (cell[0] + cell[2]) % 2, "south")) for cell in edge}
