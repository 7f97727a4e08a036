"""How the storeys of a placed volume differ: in footprint, height, skirt roofs and finish."""

from hearth.components.building.plan.failure import BuildingPlanFailed
from hearth.components.building.plan.massing.placed_volume import PlacedVolume
from hearth.components.building.plan.spec import BuildingSpec, VolumeSpec
from hearth.geometry import STEP, Box
from hearth.kernel import Stream
from hearth.styles import Style

#: Two ridges in one line are staggered in any style.
_IN_LINE = 2


def _walled(mass: PlacedVolume) -> int:
    """How many levels show as storeys from outside."""
    return mass.storeys + (mass.attic and mass.roof.hipped)


def skirted_levels(mass: PlacedVolume, volume: VolumeSpec, brief: BuildingSpec, stream: Stream) -> range:
    """A balcony takes the place of a skirt."""
    balconies = [wish for _, wish in brief.balconies if wish.on in (None, mass.name)]
    low = brief.cover == "balcony" or any(wish.stairs for wish in balconies)
    levels = range(1 + low, _walled(mass) - any(not wish.stairs for wish in balconies))
    styled = stream.chance(brief.style.skirts)
    if volume.skirts and not levels:
        raise BuildingPlanFailed("building.skirts", f"has a balcony where the skirts of {volume.name} would be")
    return levels if (styled if volume.skirts is None else volume.skirts) else range(0)


def step_storeys(mass: PlacedVolume, volume: VolumeSpec, style: Style, inset: int, stream: Stream) -> None:
    """Upper storeys may step out as a jetty or a crown, or step in behind a skirt roof."""
    jetty, crown = stream.chance(style.jetty), stream.chance(style.crown)
    rect, parent, upper = mass.rect, mass.parent, range(1, mass.top + 1)
    dx, _, dz = STEP[mass.out]
    if _walled(mass) < 2:
        return
    if inset and _can_step_in(mass):
        mass.steps = dict.fromkeys(upper, rect.grown(-inset, 0, 0))
    elif mass.kind == "tower":
        above_parent = parent is None or mass.floor(mass.top) > parent.plate
        if volume.jetty or (volume.jetty is None and crown and above_parent and not mass.party):
            mass.steps = {mass.top: rect.grown(1, 0, 0)}
    elif volume.jetty or (volume.jetty is None and jetty and mass.storeys > 1 and (parent is None or parent.steps)):
        # A wing steps out only at its free end, so that its ridge stays below its parent's.
        stepped = Box.around([rect, rect.moved(dx, 0, dz)] if parent else [rect.moved(dz=-1), rect.moved(dz=1)])
        mass.steps = dict.fromkeys(upper, stepped)
    if parent and mass.kind == "wing" and parent.footprint(1).volume < parent.rect.volume:
        # It follows a parent that has stepped in, to keep a wall in common.
        mass.steps = {level: Box.around([mass.footprint(level), rect.moved(-dx, 0, -dz)]) for level in upper}


def _can_step_in(mass: PlacedVolume) -> bool:
    width, _, depth = mass.rect.grown(-2, 0, 0).size
    needed = max(sum(room.area for room in rooms) for level, rooms in mass.rooms.items() if level > 0)
    return min(width, depth) >= 5 and width * depth >= needed


def stagger_eaves(mass: PlacedVolume, stagger: int) -> None:
    """Under low roofs, a wing as high as its parent would make one slab of the two."""
    parent = mass.parent
    if parent and (mass.out in ("east", "west")) == parent.ridge_runs_east:
        stagger = max(stagger, _IN_LINE)
    if (
        stagger
        and parent
        and mass.kind == "wing"
        and parent.kind == "body"
        and mass.plate == parent.plate
        and not (mass.attic or parent.attic)
    ):
        lowered = not (mass.roof.decked or mass.lift)
        mass.lift -= lowered
        parent.lift += stagger - lowered


def choose_finishes(mass: PlacedVolume, volume: VolumeSpec, style: Style, stream: Stream) -> None:
    ground, upper, shaft = (
        stream.weighted(table) for table in (style.ground_walls, style.upper_walls, style.tower_walls)
    )
    root = mass
    while root.parent:
        root = root.parent
    if root is not mass and root.kind != "tower":
        ground, upper = root.finishes[0], root.finishes.get(1, upper)
    for level in mass.levels:
        if mass.kind == "tower":
            footed = shaft in ("boards", "logs") and 2 * level < mass.top
            finish = upper if level in mass.steps else "stone" if footed else shaft
        else:
            finish = ground if level == 0 and (mass.top or stream.chance(0.3)) else upper
        mass.finishes[level] = "stone" if level < 0 else volume.walls or finish
