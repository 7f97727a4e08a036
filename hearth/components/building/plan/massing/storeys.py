"""How the storeys of a placed volume differ: in footprint, height, skirt roofs and finish."""

from hearth.components.building.plan.failure import BuildingPlanFailed
from hearth.components.building.plan.massing.placed_volume import PlacedVolume
from hearth.components.building.plan.spec import BuildingSpec, VolumeSpec
from hearth.geometry import STEP, Box
from hearth.kernel import Stream
from hearth.styles import Style

#: Two ridges in one line are staggered in any style.
_IN_LINE = 2


def _walled(volume: PlacedVolume) -> int:
    """How many levels show as storeys from outside."""
    return volume.storeys + (volume.attic and volume.roof.hipped)


def skirted_levels(volume: PlacedVolume, asked: VolumeSpec, spec: BuildingSpec, stream: Stream) -> range:
    """A balcony takes the place of a skirt."""
    balconies = [feature for _, feature in spec.balconies if feature.on in (None, volume.name)]
    low = spec.cover == "balcony" or any(feature.stairs for feature in balconies)
    levels = range(1 + low, _walled(volume) - any(not feature.stairs for feature in balconies))
    styled = stream.chance(spec.style.skirts)
    if asked.skirts and not levels:
        raise BuildingPlanFailed("building.skirts", f"has a balcony where the skirts of {asked.name} would be")
    return levels if (styled if asked.skirts is None else asked.skirts) else range(0)


def step_storeys(volume: PlacedVolume, asked: VolumeSpec, style: Style, inset: int, stream: Stream) -> None:
    """Upper storeys may step out as a jetty or a crown, or step in behind a skirt roof."""
    jetty, crown = stream.chance(style.jetty), stream.chance(style.crown)
    rect, parent, upper = volume.rect, volume.parent, range(1, volume.top + 1)
    dx, _, dz = STEP[volume.out]
    if _walled(volume) < 2:
        return
    if inset and _can_step_in(volume):
        volume.steps = dict.fromkeys(upper, rect.grown(-inset, 0, 0))
    elif volume.kind == "tower":
        above_parent = parent is None or volume.floor(volume.top) > parent.plate
        if asked.jetty or (asked.jetty is None and crown and above_parent and not volume.party):
            volume.steps = {volume.top: rect.grown(1, 0, 0)}
    elif asked.jetty or (asked.jetty is None and jetty and volume.storeys > 1 and (parent is None or parent.steps)):
        # A wing steps out only at its free end, so that its ridge stays below its parent's.
        stepped = Box.around([rect, rect.moved(dx, 0, dz)] if parent else [rect.moved(dz=-1), rect.moved(dz=1)])
        volume.steps = dict.fromkeys(upper, stepped)
    if parent and volume.kind == "wing" and parent.footprint(1).volume < parent.rect.volume:
        # It follows a parent that has stepped in, to keep a wall in common.
        volume.steps = {level: Box.around([volume.footprint(level), rect.moved(-dx, 0, -dz)]) for level in upper}


def _can_step_in(volume: PlacedVolume) -> bool:
    width, _, depth = volume.rect.grown(-2, 0, 0).size
    needed = max(sum(room.area for room in rooms) for level, rooms in volume.rooms.items() if level > 0)
    return min(width, depth) >= 5 and width * depth >= needed


def stagger_eaves(volume: PlacedVolume, stagger: int) -> None:
    """Under low roofs, a wing as high as its parent would make one slab of the two."""
    parent = volume.parent
    if parent and (volume.out in ("east", "west")) == parent.ridge_runs_east:
        stagger = max(stagger, _IN_LINE)
    if (
        stagger
        and parent
        and volume.kind == "wing"
        and parent.kind == "body"
        and volume.plate == parent.plate
        and not (volume.attic or parent.attic)
    ):
        lowered = not (volume.roof.decked or volume.lift)
        volume.lift -= lowered
        parent.lift += stagger - lowered


def choose_finishes(volume: PlacedVolume, asked: VolumeSpec, style: Style, stream: Stream) -> None:
    ground, upper, shaft = (
        stream.weighted(table) for table in (style.ground_walls, style.upper_walls, style.tower_walls)
    )
    root = volume
    while root.parent:
        root = root.parent
    if root is not volume and root.kind != "tower":
        ground, upper = root.finishes[0], root.finishes.get(1, upper)
    for level in volume.levels:
        if volume.kind == "tower":
            footed = shaft in ("boards", "logs") and 2 * level < volume.top
            finish = upper if level in volume.steps else "stone" if footed else shaft
        else:
            finish = ground if level == 0 and (volume.top or stream.chance(0.3)) else upper
        volume.finishes[level] = "stone" if level < 0 else asked.walls or finish
