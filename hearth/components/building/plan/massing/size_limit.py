"""Fits a building into the box that `constrain` gives it.

The tests of size here only steer the draws. The planner checks the finished plan against the box.
"""

from hearth.components.building.forms.roof_form import RoofForm
from hearth.components.building.plan.failure import BuildingPlanFailed
from hearth.components.building.plan.massing.placed_volume import LOW_KNEE, LOW_STOREY, PlacedVolume
from hearth.components.building.plan.spec import BuildingSpec, VolumeSpec
from hearth.geometry import Box

#: In blocks: the shallowest platform before the front door.
_DOORSTEP = 2
#: In blocks: the least width or length of a volume, walls included.
_SMALLEST = 5
#: In blocks above the walls: a low roof over that width.
_LOWEST_ROOF = 2


def volumes_fit(spec: BuildingSpec, volumes: list[PlacedVolume]) -> bool:
    """Whether the box is wide and deep enough for some volumes and their overhangs."""
    roofs = (volume.rect.grown(_least_overhang(volume.roof), 0, 0) for volume in volumes)
    return spec.within is None or _is_large_enough(spec.within, Box.around(roofs))


def turns_that_fit(spec: BuildingSpec, asked: VolumeSpec, width: int, length: int, roof: RoofForm) -> list[bool]:
    """The values of `gable_to_street` with which the first volume fits, with its steps if it has the front door."""
    entered = not any(other.entrance for other in spec.volumes[1:])
    rise = spec.ground_floor + 1
    steps = 0
    if entered:
        steps = max(1, rise) if spec.is_small else _DOORSTEP + rise
    turns = []
    for turned in (False, True) if asked.gable_to_street is None else (asked.gable_to_street,):
        rect = _footprint(width, length, turned)
        needed = Box.around([rect.grown(_least_overhang(roof), 0, 0), rect.moved(dz=steps)])
        if spec.within is None or _is_large_enough(spec.within, needed):
            turns.append(turned)
    return turns


def storeys_that_fit(within: Box, attic: bool) -> int:
    """How many of the lowest storeys leave space in a box for a low roof."""
    return (within.y1 - _LOWEST_ROOF - (LOW_KNEE if attic else 0)) // LOW_STOREY


def is_high_enough(spec: BuildingSpec) -> bool:
    """Whether the box has the height for the walls of every volume, at the spec's scale."""
    storeys = max(volume.storeys for volume in spec.volumes)
    return spec.within is None or spec.ground_floor + storeys * spec.storey <= spec.within.y1


def shift_into(within: Box, extent: Box) -> tuple[int, int]:
    """How far to move a plan east and south. Along an axis on which it does not lie in the box, it is centred."""
    if not _is_large_enough(within, extent):
        raise BuildingPlanFailed("building.within", f"is too wide or deep for {within}, with its eaves and steps")
    east = 0 if within.x0 <= extent.x0 and extent.x1 <= within.x1 else _shift_to_centre(within, extent, 0)
    south = 0 if within.z0 <= extent.z0 and extent.z1 <= within.z1 else _shift_to_centre(within, extent, 2)
    return east, south


def why_it_cannot_fit(spec: BuildingSpec) -> str | None:
    """Why no plan at all can lie in the box, where the first volume's walls alone show that."""
    main, within = spec.volumes[0], spec.within
    if within is None or spec.party:  # a shared wall is not the building's own
        return None
    width = main.width or _SMALLEST
    length = main.length or _SMALLEST
    # The highest that its floor may be at the bottom of the box, and the lowest that it may be under the top.
    bottom = -1 if spec.plinth == 0 else 0
    floor = spec.plinth - 1 if spec.plinth is not None else min(0, max(-1, within.y0))
    top = floor + (spec.room_height + 1 if spec.room_height else LOW_STOREY) * main.storeys
    if within.y0 > bottom or within.y1 < top:
        return f"cannot lie within {within}: the walls of {main.name} alone rise from y = {bottom} to {top} or more"
    if not any(_is_large_enough(within, _footprint(width, length, turned)) for turned in (False, True)):
        return f"cannot lie within {within}: the walls of {main.name} alone take {width} x {length} or more"
    return None


def _least_overhang(roof: RoofForm) -> int:
    """The overhang that a roof has on every side. A hip's deep eaves lose a block on a wing or above a skirt."""
    return len(roof.eaves) - roof.deep_eaves if roof.hipped else min(len(roof.eaves), roof.verge)


def _is_large_enough(within: Box, needed: Box) -> bool:
    return needed.size[0] <= within.size[0] and needed.size[2] <= within.size[2]


def _shift_to_centre(within: Box, extent: Box, axis: int) -> int:
    return within.low[axis] + (within.size[axis] - extent.size[axis]) // 2 - extent.low[axis]


def _footprint(width: int, length: int, turned: bool) -> Box:
    return Box(0, 0, 0, width - 1, 0, length - 1) if turned else Box(0, 0, 0, length - 1, 0, width - 1)
