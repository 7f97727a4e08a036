"""Decides where a lower storey gets its door, and which of its walls stand clear enough of the ground for windows."""

from hearth.components.building.plan.building_plan import BuildingPlan
from hearth.components.building.plan.places.balcony_places import SIDES_FRONT_FIRST, OuterDoor, open_door, wall_frames
from hearth.components.building.plan.shell import Shell
from hearth.components.common.lot_facts import Slope
from hearth.geometry import Box, Frame, Pos

#: In blocks: how far before a wall the ground must be low.
_OPEN_GROUND = 2


def is_above_ground(shell: Shell, slope: Slope, pos: Pos) -> bool:
    """Whether a cell below the ground floor will be in the open: over the land, and under nothing with a footing."""
    x, y, z = pos
    return slope.height(x, z) < y and not shell.taken(shell.window(Box(x, y, z, x, 0, z))).any()


def plan_low_door(plan: BuildingPlan, slope: Slope) -> OuterDoor | None:
    """A door from a lower storey, where the land before it is level with its floor or a block lower."""
    lower = [volume for volume in plan.shell.volumes if -1 in volume.rooms]
    frames = (frame for volume in lower for side in SIDES_FRONT_FIRST for frame in wall_frames(volume, -1, side))
    for frame in frames:
        if _opens_on_land(plan, slope, frame) and open_door(plan.shell, plan.rooms, frame):
            return OuterDoor("", frame, None)
    return None


def _opens_on_land(plan: BuildingPlan, slope: Slope, frame: Frame) -> bool:
    floor = frame.origin[1] - 1
    ahead = [frame.pos((0, 0, out)) for out in range(1, _OPEN_GROUND + 1)]
    beside = [frame.pos((x, 1, 1)) for x in (-1, 1)]
    return (
        all(floor - 1 <= slope.height(x, z) <= floor for x, _, z in ahead)
        and all(is_above_ground(plan.shell, slope, pos) for pos in (*ahead, *beside))
        and not any(plan.entrance.lane.has((x, 0, z)) for x, _, z in ahead)
        and plan.bounds.has(ahead[0])
    )
