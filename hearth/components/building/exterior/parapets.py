"""The walls round a flat roof. To add a kind, put a function in `PARAPETS`."""

from collections.abc import Callable

from hearth.components.building.exterior.addition import Addition, Draft, built_at, cells_at, grown
from hearth.components.building.plan.shell import Shell
from hearth.geometry import SIDES, Pos, shifted
from hearth.geometry.keys import Mask

#: The words of one column of a parapet, from the bottom up, given its steps from the nearest corner. Each faces that
#: corner. None leaves the roof the low rim that it has in any style.
_Column = Callable[[int], tuple[str, ...]] | None
#: In blocks: the edge of a small roof, such as one of 5 by 7.
_SHORT_EDGE = 24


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


PARAPETS: dict[str, _Column] = {"low": None, "battlements": _battlements, "pinnacles": _pinnacles, "horns": _horns}


def deck_of(shell: Shell, number: int) -> Mask:
    """The columns of a volume's flat roof, with the tops of its walls."""
    deck: Mask = shell.body[:, shell.volumes[number].plate - shell.box.y0] == number
    return deck


def plan_parapet(shell: Shell, number: int, kind: str) -> Addition | None:
    """A parapet along each edge of a volume's flat roof that is not against something as high."""
    column_at = PARAPETS[kind]
    if column_at is None:
        return None
    plate = shell.volumes[number].plate
    edge = cells_at(shell, deck_of(shell, number) & grown(~built_at(shell, plate)), plate + 1)
    # A small roof does without the lowest course, or its parapet would be as high as its walls.
    omitted = 1 if len(edge) <= _SHORT_EDGE else 0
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
