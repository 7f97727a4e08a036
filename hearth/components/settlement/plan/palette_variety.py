"""Giving neighbours different palettes."""

from hearth.components.common.lot_facts import SHOWIEST, Allotment
from hearth.components.settlement.plan.village_plan import LANDMARK, Village
from hearth.kernel import Stream

_SHADES = 3


def allotted(village: Village, stream: Stream) -> dict[str, Allotment]:
    """The ground of each building, and a shade that its nearest neighbours do not have."""
    first, (dx, dz), lots = stream.integer(0, _SHADES - 1), village.land.corner, dict[str, Allotment]()
    for name, lot in village.lots.items():
        x, _, z = (area := lot.area.moved(dx, 0, dz)).centre
        nearest = sorted(
            lots.values(), key=lambda each: abs(each.ground.centre[0] - x) + abs(each.ground.centre[2] - z)
        )
        used = [shade for _, shade in nearest if shade != SHOWIEST][: _SHADES - 1]
        unused = (shade % _SHADES for shade in range(first, first + _SHADES) if shade % _SHADES not in used)
        lots[name] = Allotment(area, SHOWIEST if name == LANDMARK else next(unused))
    return lots
