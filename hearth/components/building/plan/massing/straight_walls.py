"""Adds nooks to slanting and curved walls, since doors and hearths need straight ones."""

from hearth.components.building.plan.massing.front_wall import PORCH_RUN, front_nook, front_of
from hearth.components.building.plan.massing.placed_volume import PlacedVolume
from hearth.components.building.plan.outlines.nooks import Nook, has_a_doorway, possible_nooks
from hearth.components.building.plan.outlines.storey_outline import StoreyOutline
from hearth.components.building.plan.outlines.wall_runs import SHORTEST_RUN
from hearth.components.building.plan.spec import BuildingSpec
from hearth.geometry import SIDES, STEP, Box
from hearth.kernel import Stream

#: In blocks: the nook that holds a hearth three wide, and the run of a corner-to-corner wall that does.
_HEARTH_NOOK = 4
_HEARTH_RUN = 5
#: In blocks: the open ground round a hearth's nook, for its stack.
_ROUND_A_STACK = 2


def add_straight_walls(spec: BuildingSpec, volumes: list[PlacedVolume], stream: Stream) -> None:
    """Add a nook wherever one is lacking: for the front door, between volumes, and for a fire."""
    for volume, asked in zip(volumes, spec.volumes, strict=True):
        if volume.parent and (volume.stepped or volume.parent.stepped):
            _add_doorways(volume.parent, volume)
        entered = asked.entrance or (volume.parent is None and not any(each.entrance for each in spec.volumes))
        run = PORCH_RUN if spec.cover in ("porch", "veranda") else SHORTEST_RUN
        if entered and volume.stepped and not front_of(volume, volumes, run):
            _add_front(spec, volume, volumes, run)
    for volume in volumes:
        if volume.stepped and _wants_a_hearth(spec, volume):
            _add_hearth(volume, volumes, stream)


def _add_front(spec: BuildingSpec, volume: PlacedVolume, volumes: list[PlacedVolume], length: int) -> None:
    if nook := front_nook(volume, volumes, length):
        for level in range(2 if spec.cover == "balcony" else 1):
            volume.add_nook(level, nook.box)


def _add_doorways(parent: PlacedVolume, volume: PlacedVolume) -> None:
    """On each level that both have, step the parent's wall out into the volume if no door could go between them."""
    for level in range(min(parent.top, volume.top) + 1):
        here, there = parent.outline(level), volume.outline(level)
        if not has_a_doorway(here, there) and (nook := _doorway_nook(here, there)):
            parent.add_nook(level, nook)


def _doorway_nook(here: StoreyOutline, there: StoreyOutline) -> Box | None:
    """The small nook in one outline, nearest the middle of another, that gives a doorway between them."""
    x, _, z = there.raster.box.centre

    def cost(nook: Nook) -> int:
        east, _, south = nook.box.centre
        return nook.added + abs(east - x) + abs(south - z)

    nooks = (nook for side in SIDES for nook in possible_nooks(here, side, SHORTEST_RUN, near=there.raster.box))
    boxes = (nook.box for nook in sorted(nooks, key=cost))
    return next((box for box in boxes if has_a_doorway(here._replace(nooks=(*here.nooks, box)), there)), None)


def _wants_a_hearth(spec: BuildingSpec, volume: PlacedVolume) -> bool:
    if any(run.length >= _HEARTH_RUN and run.side != "south" for run in volume.runs(0)):
        return False
    served = [serves for _, serves in spec.chimneys]
    by_the_style = not spec.chimneys and spec.style.chimneys > 0 and not volume.traits.upright
    return any(
        room.name in served or (None in served and volume.parent is None) or (by_the_style and room.fire)
        for room in volume.rooms[0]
    )


def _add_hearth(volume: PlacedVolume, volumes: list[PlacedVolume], stream: Stream) -> None:
    """Add a nook at the back or a side, clear of other volumes and nooks. Rooms come later, so it may miss its own."""

    def is_clear(nook: Nook) -> bool:
        dx, _, dz = STEP[nook.run.side]
        around = nook.run.box.moved(dx, 0, dz).grown(_ROUND_A_STACK, 0, 0)
        apart = not any(around.overlaps(box) or nook.box.overlaps(box) for box in volume.nooks.get(0, ()))
        return apart and not any(other.overlaps(around) for other in volumes if other is not volume)

    sides = [side for side in SIDES if side != "south"]
    nooks = [nook for side in sides for nook in possible_nooks(volume.outline(0), side, _HEARTH_NOOK) if is_clear(nook)]
    if nooks:
        volume.add_nook(0, stream.pick(nooks).box)
