"""Gives neighbouring buildings different variants of the village's palette. `Allotment.shade` holds the number."""

from hearth.components.common.lot_facts import LANDMARK_SHADE, Allotment
from hearth.components.settlement.plan.village_plan import VillagePlan
from hearth.components.settlement.plan.village_spec import LANDMARK
from hearth.kernel import Stream

_VARIANTS = 3


def lots_with_variants(village: VillagePlan, stream: Stream) -> dict[str, Allotment]:
    """Return each building's ground, and the number of a palette variant that its nearest neighbours do not have."""
    first = stream.integer(0, _VARIANTS - 1)
    preferred = [(first + n) % _VARIANTS for n in range(_VARIANTS)]
    west, north = village.land.corner
    lots: dict[str, Allotment] = {}
    for name, lot in village.lots.items():
        area = lot.area.moved(west, 0, north)
        x, _, z = area.centre
        nearest = sorted(
            lots.values(), key=lambda each: abs(each.ground.centre[0] - x) + abs(each.ground.centre[2] - z)
        )
        used = [variant for _, variant in nearest if variant != LANDMARK_SHADE][: _VARIANTS - 1]
        unused = next(variant for variant in preferred if variant not in used)
        lots[name] = Allotment(area, LANDMARK_SHADE if name == LANDMARK else unused)
    return lots
