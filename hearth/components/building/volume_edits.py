"""Applies the removal, reseeding or replacement of a volume to a building's drawn parts."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from hearth.components.building.features import Balcony, Chimney, UpperDoor
from hearth.components.building.plan.massing.sizing import rooms_by_level
from hearth.components.building.plan.spec import BuildingSpec
from hearth.components.building.volumes import Volume
from hearth.kernel import PartEdit, Site, short_repr


class DrawnParts(NamedTuple):
    """A building's volumes and features by name, whose own fields are still to be drawn, and its `adjacent`."""

    parts: Mapping[str, Any]
    adjacent: Sequence[Sequence[str]]
    #: For each volume that was reseeded or replaced, the name under which its fields are drawn afresh.
    redrawn: Mapping[str, str] = {}


def with_dependants(spec: BuildingSpec, name: str) -> frozenset[str]:
    """The name of a volume, and those of all that are joined on through it."""
    names = {name}
    for volume in spec.volumes:
        if volume.of in names:
            names.add(volume.name)
    return frozenset(names)


def edited(site: Site, drawn: DrawnParts, spec: BuildingSpec, edit: PartEdit, number: int) -> DrawnParts:
    """The parts after the building's edit of that `number`. `spec` is what they gave before it."""
    name = edit.name
    if edit.removed:
        if name == spec.volumes[0].name:
            why = f"cannot lose {name}, its first volume, which the others join; remove the whole building instead"
            raise site.refusal("building.edit", why)
        return _without(site, drawn, spec, with_dependants(spec, name))
    if edit.part is None:
        return drawn._replace(redrawn={**drawn.redrawn, name: f"{name} (seed {edit.seed})"})
    label = f"{name} (edit {number})"
    volume = site.choose(label, edit.part)
    if not isinstance(volume, Volume):
        raise TypeError(f"{name} can be replaced only by a volume, such as Wing() or Tower(), not {short_repr(volume)}")
    # The volume that a building gets by default is not among its parts, and comes before any feature.
    parts = {**drawn.parts, name: volume} if name in drawn.parts else {name: volume, **drawn.parts}
    return DrawnParts(parts, drawn.adjacent, {**drawn.redrawn, name: label})


def _without(site: Site, drawn: DrawnParts, spec: BuildingSpec, gone: frozenset[str]) -> DrawnParts:
    """The parts without some volumes, and without the features and pairs of rooms that have no place without them."""
    left = [volume for volume in spec.volumes if volume.name not in gone]
    rooms = {(level, room.name) for each in left for level, rooms in rooms_by_level(each).items() for room in rooms}
    levels = {level for level, _ in rooms}

    def stays(name: str, part: Any) -> bool:
        def field(field: str) -> Any:
            return site.choose(f"{name}.{field}", getattr(part, field))

        if name in gone or (hasattr(part, "on") and field("on") in gone):
            return False
        if isinstance(part, Chimney):
            return field("serves") is None or (0, field("serves")) in rooms
        if isinstance(part, UpperDoor):
            return (field("storey") or 1) in levels
        return 1 in levels or not isinstance(part, Balcony)

    parts = {name: part for name, part in drawn.parts.items() if stays(name, part)}
    adjacent = [pair for pair in drawn.adjacent if any({(n, pair[0]), (n, pair[1])} <= rooms for n in levels)]
    return DrawnParts(parts, adjacent, drawn.redrawn)
