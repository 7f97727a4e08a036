"""Makes the smaller options of a building's parts likelier, once a draw has failed to fit the building's box."""

from collections.abc import Mapping
from dataclasses import fields, replace
from typing import Any

from hearth.components.building.part_types import BuildingPart
from hearth.components.building.volumes import ROOM_FIELDS, Volume
from hearth.components.furniture.built_in_rooms import PURPOSES
from hearth.components.furniture.purpose import Purpose
from hearth.kernel import Domain, possible_values, reweighted

#: In cells of floor: what a feature counts for, and each unit of a number such as a length or a count of storeys.
_FEATURE_AREA = 12
_UNIT_AREA = 8
#: In cells, added to every option's area, so that the ratio of two is never extreme.
_BASE_AREA = 10
#: The strongest preference, as the power of that ratio. Some chance is left, since the least floor may not fit best.
_STRONGEST = 8


def preferring_smaller(parts: Mapping[str, Any], failures: int) -> Mapping[str, Any]:
    """The same parts with the same options, of which the larger become rarer with each failure."""
    power = min(3 * failures, _STRONGEST)

    def factor(option: object) -> float:
        weight = 1.0
        for _ in range(power):
            weight *= _BASE_AREA / (_BASE_AREA + _least_area(option))
        return weight

    def within_a_part(value: Any) -> Any:
        if not isinstance(value, Volume):
            return value
        open_fields = (each.name for each in fields(value) if isinstance(getattr(value, each.name), Domain | tuple))
        return replace(value, **{name: reweighted(getattr(value, name), factor) for name in open_fields})

    return {name: reweighted(part, factor, within_a_part) for name, part in parts.items()} if power else parts


def _least_area(option: object) -> float:
    """Roughly how much floor an option takes at its smallest."""
    if isinstance(option, Domain):
        return min((_least_area(each) for each in possible_values(option) if not isinstance(each, Domain)), default=0)
    if isinstance(option, list | tuple):
        return sum(map(_least_area, option))
    if isinstance(option, Volume):
        return sum(_least_area(getattr(option, name)) for name in (*ROOM_FIELDS, "width", "length", "storeys"))
    if isinstance(option, str | Purpose):
        purpose = PURPOSES.get(option) if isinstance(option, str) else option
        return purpose.area if purpose else 0
    if isinstance(option, int):
        return _UNIT_AREA * max(0, option)
    return _FEATURE_AREA if isinstance(option, BuildingPart) else 0
