"""Names the parts that are told apart by a number: rooms, inner doors and partitions.

After an edit of a volume, those that remain keep their names, and so their seeds and any edits of their own.
"""

from collections import Counter
from collections.abc import Hashable, Mapping
from itertools import count

from hearth.components.building.plan.building_plan import BuildingPlan
from hearth.components.building.plan.wall_faces import WallFace

#: The start of a part's name, then what tells the part from others in any plan of the same building.
_Key = tuple[str, Hashable]


def room_names(plan: BuildingPlan) -> list[str]:
    """The name of each of `plan.rooms`: its purpose, with a number if several have it."""
    return list(_names(plan, "rooms").values())


def door_names(plan: BuildingPlan) -> list[str]:
    """The name of each of `plan.doorways`."""
    return list(_names(plan, "doors").values())


def wall_names(plan: BuildingPlan) -> dict[WallFace, str]:
    """The name of each of `plan.faces`."""
    partitions = iter(_names(plan, "partitions").values())
    return {face: face.name if face.outer else next(partitions) for face in plan.faces}


def _names(plan: BuildingPlan, which: str) -> Mapping[_Key, str]:
    keys = _keys(plan, which)
    former = _names(plan.earlier, which) if plan.earlier else {}
    totals = Counter(stem for stem, _ in keys)
    names = {key: former[key] for key in keys if key in former}
    for key in keys:
        if key not in names:
            stem = key[0]
            numbered = (f"{stem}_{number}" for number in count(1))
            alone = which == "rooms" and totals[stem] == 1
            names[key] = stem if alone else next(name for name in numbered if name not in names.values())
    return {key: names[key] for key in keys}


def _keys(plan: BuildingPlan, which: str) -> list[_Key]:
    if which == "doors":
        return [("door", doorway.at) for doorway in plan.doorways]
    if which == "rooms":
        places = [(room.purpose.name, room.volume.name, room.level) for room in plan.rooms]
    else:
        places = [("partition", face.volume.name, face.level) for face in plan.faces if not face.outer]
    return [(place[0], (place, places[:number].count(place))) for number, place in enumerate(places)]
