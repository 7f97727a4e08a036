"""Decides how the storeys of a volume differ: in footprint, height, skirt roofs and wall finish."""

from hearth.components.building.forms.built_in_finishes import FINISHES
from hearth.components.building.forms.named_form import form_of
from hearth.components.building.forms.wall_finish import WallFinish
from hearth.components.building.plan.failure import BuildingPlanFailed
from hearth.components.building.plan.massing.placed_volume import PlacedVolume
from hearth.components.building.plan.massing.sizing import step_in
from hearth.components.building.plan.spec import BuildingSpec, VolumeSpec
from hearth.geometry import STEP, Box
from hearth.kernel import Stream
from hearth.styles import Style

#: In blocks: the least step between two ridges that run in one line, in any style.
_IN_LINE = 2
#: The chance that a volume of one level has the style's finish for ground floors, and not that for upper ones.
_GROUND_FINISH_ALONE = 0.3


def _visible_storeys(volume: PlacedVolume) -> int:
    """How many levels show as storeys from outside."""
    return volume.storeys + (volume.attic and volume.roof.hipped)


def skirted_levels(volume: PlacedVolume, asked: VolumeSpec, spec: BuildingSpec, stream: Stream) -> range:
    """The levels that get a skirt roof. A level that may get a balcony has none."""
    balconies = [balcony for _, balcony in spec.balconies if balcony.on in (None, volume.name)]
    first, end = 1, _visible_storeys(volume)
    if spec.cover == "balcony" or any(balcony.stairs for balcony in balconies):
        first += 1
    if any(not balcony.stairs for balcony in balconies):
        end -= 1
    levels = range(first, end)
    by_style = stream.chance(spec.style.skirts)
    if asked.skirts and not levels:
        raise BuildingPlanFailed("building.skirts", f"has a balcony where the skirts of {asked.name} would be")
    skirted = by_style if asked.skirts is None else asked.skirts
    return levels if skirted else range(0)


def step_storeys(volume: PlacedVolume, asked: VolumeSpec, style: Style, inset: int, stream: Stream) -> None:
    """Set the footprints of upper storeys that step out, as a jetty or a tower's crown, or in behind a skirt roof."""
    jetty = stream.chance(style.jetty)
    crown = stream.chance(style.crown)
    rect, parent = volume.own_rect, volume.parent
    upper = range(1, volume.top + 1)
    dx, _, dz = STEP[volume.out]
    if _visible_storeys(volume) < 2:
        return
    if volume.taper:
        volume.steps = {level: rect.grown(-step_in(volume.taper, level, volume.storeys), 0, 0) for level in upper}
        if asked.jetty:
            volume.steps[volume.top] = volume.own_footprint(volume.top - 1).grown(1, 0, 0)
    elif inset and _can_step_in(volume):
        volume.steps = dict.fromkeys(upper, rect.grown(-inset, 0, 0))
    elif volume.traits.upright:
        above_parent = parent is None or volume.floor(volume.top) > parent.plate
        if asked.jetty or (asked.jetty is None and crown and above_parent and not volume.party):
            volume.steps = {volume.top: rect.grown(1, 0, 0)}
    elif asked.jetty or (asked.jetty is None and jetty and volume.storeys > 1 and (parent is None or parent.steps)):
        # A wing steps out only at its free end, so that its ridge stays below its parent's.
        stepped = Box.around([rect, rect.moved(dx, 0, dz)] if parent else [rect.moved(dz=-1), rect.moved(dz=1)])
        volume.steps = dict.fromkeys(upper, stepped)
    if parent and volume.is_wing and parent.rectangular and parent.footprint(1).volume < parent.rect.volume:
        # It follows a parent that has stepped in, to keep a wall in common.
        volume.steps = {level: Box.around([volume.own_footprint(level), rect.moved(-dx, 0, -dz)]) for level in upper}


def _can_step_in(volume: PlacedVolume) -> bool:
    """Whether the upper storeys would still hold their rooms."""
    width, _, depth = volume.own_rect.grown(-2, 0, 0).size
    needed = max(sum(room.area for room in rooms) for level, rooms in volume.rooms.items() if level > 0)
    return min(width, depth) >= 5 and width * depth >= needed


def stagger_eaves(volume: PlacedVolume, stagger: int) -> None:
    """Part the eaves of a wing and a first volume that are level, since two low roofs would look like one slab."""
    parent = volume.parent
    if parent is None or not (volume.is_wing and parent.is_main):
        return
    if (volume.out in ("east", "west")) == parent.ridge_runs_east:
        stagger = max(stagger, _IN_LINE)
    if stagger and volume.plate == parent.plate and not (volume.attic or parent.attic):
        lowered_by = 0 if volume.roof.decked or volume.lift else 1
        volume.lift -= lowered_by
        parent.lift += stagger - lowered_by


def choose_finishes(volume: PlacedVolume, asked: VolumeSpec, style: Style, stream: Stream) -> None:
    """Set each level's wall finish. A later volume matches the first, unless either is a tower."""
    ground, upper, shaft = (
        form_of(stream.weighted(table), WallFinish, FINISHES)
        for table in (style.ground_walls, style.upper_walls, style.tower_walls)
    )
    stone = FINISHES["stone"]
    root = volume
    while root.parent:
        root = root.parent
    if root is not volume and not root.traits.upright:
        ground, upper = root.finishes[0], root.finishes.get(1, upper)
    for level in volume.levels:
        if not volume.traits.upright:
            finish = ground if level == 0 and (volume.top or stream.chance(_GROUND_FINISH_ALONE)) else upper
        elif level in volume.steps and (not volume.taper or (asked.jetty and level == volume.top)):
            finish = upper
        elif (shaft.log_ends or (shaft.framed and not shaft.plastered)) and 2 * level < volume.top:
            finish = stone  # the lower half of a wooden tower
        else:
            finish = shaft
        volume.finishes[level] = stone if level < 0 else asked.walls or finish
