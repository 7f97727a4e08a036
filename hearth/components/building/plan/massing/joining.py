"""Moves a volume against the one that it joins. Places are drawn in that one's own coordinates."""

from collections.abc import Iterator

from hearth.components.building.plan.failure import BuildingPlanFailed
from hearth.components.building.plan.massing.front_wall import can_have_a_front
from hearth.components.building.plan.massing.placed_volume import PlacedVolume
from hearth.components.building.plan.massing.size_limit import volumes_fit
from hearth.components.building.plan.massing.sizing import Size
from hearth.components.building.plan.outlines.nooks import has_a_doorway
from hearth.components.building.plan.outlines.rectangles import lengthened, middle_of_side
from hearth.components.building.plan.outlines.slant import Slant
from hearth.components.building.plan.outlines.storey_outline import lone_outline
from hearth.components.building.plan.outlines.wall_runs import WallRun, straight_runs
from hearth.components.building.plan.spec import BuildingSpec, VolumeSpec
from hearth.components.building.volumes import HEADING
from hearth.environment.masks import spread
from hearth.geometry import OPPOSITE, STEP, Box, turned
from hearth.kernel import Stream

#: In blocks: the wall that two rectangles must have in common.
_SHARED = 5
#: In columns: how much wall a volume of another shape must have in common with its parent.
_SHARED_COLUMNS = 3
#: In blocks: how far such a volume may be pushed into its parent to find that.
_DEEPEST_PUSH = 5
#: In blocks: the gap between volumes that do not join.
_GAP = 2
#: A factor on the weight of the front, for a wing that flanks a courtyard or a tower that has the front door.
_PREFER_FRONT = 51


def join(
    volume: PlacedVolume,
    asked: VolumeSpec,
    size: Size,
    *,
    spec: BuildingSpec,
    others: list[PlacedVolume],
    stream: Stream,
) -> None:
    """Move a volume against its parent, at the first place that works. The sides are tried in a weighted order."""
    parent = volume.parent
    assert parent
    weights = _side_weights(asked, parent, bool(spec.courtyard))
    entered = next((each.name for each in spec.volumes if each.entrance), spec.volumes[0].name)
    together = [*others, volume]
    while weights:
        volume.out = stream.weighted(weights)
        del weights[volume.out]
        for rect, slant in _places(volume, asked, size, stream):
            volume.own_rect, volume.slant = rect, slant
            push = STEP[OPPOSITE[volume.out]][::2]
            if slant and size[0] == size[1] and lone_outline(volume.shape, *size).raster.stepped:
                push = _stand_square(volume, slant, push)
            if (
                _engage(volume, parent, push)
                and volumes_fit(spec, together)
                and _stands_clear(volume, others)
                and all(can_have_a_front(each, together) for each in together if each.name == entered)
            ):
                return
    where = f"place within {spec.within}" if spec.within else "place"
    raise BuildingPlanFailed(
        "building.massing",
        f"finds no {where} for {asked.name} that has a wall in common with {parent.name}, stands clear of the other"
        " volumes and leaves a way to the front door",
    )


def _side_weights(asked: VolumeSpec, parent: PlacedVolume, courtyard: bool) -> dict[str, float]:
    """How likely each side of its parent is for a volume."""
    if asked.side:
        return {asked.side: 1}
    if parent.traits.passage:
        return {parent.out: 1}
    weights = {"south": 3.0, "north": 1.0, "east": 1.5, "west": 1.5}
    if asked.traits.leaning or asked.traits.passage:
        weights = {"south": 0.2, "north": 1.0, "east": 3.0, "west": 3.0}
    if parent.party:  # the front is narrow, and the sides are taken
        weights = {side: weight for side, weight in weights.items() if side not in (*parent.party, "south")}
    for side in weights:
        at_the_end = (side in ("east", "west")) == parent.ridge_runs_east
        if asked.is_wing and at_the_end:
            weights[side] *= 0.05 if parent.roof.gablet else 0.3
        elif asked.is_wing and courtyard and side == "south":
            weights[side] *= _PREFER_FRONT
        if asked.traits.leaning and not parent.is_gable(side) and parent.top == 0:
            weights[side] *= 0.02  # there is little wall to lean on under a low eave
        if asked.traits.upright and asked.entrance and side == "south":
            weights[side] *= _PREFER_FRONT
    if parent.parent:
        del weights[OPPOSITE[parent.out]]
    return weights


def _places(volume: PlacedVolume, asked: VolumeSpec, size: Size, stream: Stream) -> Iterator[tuple[Box, Slant | None]]:
    """The rectangles to try on the side of the parent that the volume points to, best first, each with its slant."""
    parent, side = volume.parent, volume.out
    assert parent
    wall = _wall_to_join(parent, side)
    if asked.heading:
        width, length = size
        start = (wall.low + wall.high - width + 1) // 2
        rect = lengthened(wall._replace(low=start, high=start + width - 1).box, side, length - 1)
        turn = asked.heading // HEADING
        x, z = middle_of_side(wall.box, turned(side, turn))
        yield rect, Slant(turn, middle_of_side(rect, OPPOSITE[side]), (int(x), int(z)))
        return
    for rect in _rectangles(volume, wall, size, fixed=bool(asked.width or asked.length), stream=stream):
        yield rect, parent.slant and parent.slant.about(middle_of_side(rect, OPPOSITE[side]))


def _stand_square(volume: PlacedVolume, slant: Slant, step: tuple[int, int]) -> tuple[int, int]:
    """Take away the slant of a circle or an octagon, which looks the same and so keeps its straight runs.

    Returns the diagonal step that goes the way that `step` did.
    """
    x, _, z = volume.own_rect.centre
    east, south = slant.column_at((x, z))
    volume.own_rect = volume.own_rect.moved(east - x, 0, south - z)
    volume.slant = None
    return step[0] - slant.turn * step[1], step[1] + slant.turn * step[0]


def _wall_to_join(parent: PlacedVolume, side: str) -> WallRun:
    """The parent's outermost straight run on a side, in its own coordinates; or the side of its box, if it curves."""
    outline = parent.outline(0)._replace(slant=None, nooks=())
    runs = [run for run in straight_runs(outline) if run.side == side]
    if runs and not outline.raster.stepped:
        return runs[0]
    rect = parent.own_rect
    x, z = middle_of_side(rect, side)
    if side in ("north", "south"):
        return WallRun(side, int(z), rect.x0 + 1, rect.x1 - 1)
    return WallRun(side, int(x), rect.z0 + 1, rect.z1 - 1)


def _rectangles(volume: PlacedVolume, wall: WallRun, size: Size, *, fixed: bool, stream: Stream) -> list[Box]:
    """The rectangles to try against a wall, best first. Unless `fixed`, the size may be narrowed."""
    parent, side = volume.parent, wall.side
    assert parent
    width, length = size
    low, high = wall.low, wall.high
    if not (volume.traits.upright or volume.shape.equilateral or parent.traits.passage or fixed):
        available = wall.length - (2 if volume.traits.leaning or parent.is_gable(side) else 0)
        narrowest = 2 + max(room.min_width for rooms in volume.rooms.values() for room in rooms)
        if max(narrowest, volume.shape.smallest) + 2 * volume.taper <= available < width:
            width = available
            length += 2 if volume.is_wing else 1  # keep the floor by projecting further

    # Where along the wall it starts.
    last = high - width + 1
    middle = (low + last) // 2
    if last < low or parent.outline(0)._replace(slant=None).raster.stepped:
        starts = [middle]
    elif volume.traits.upright:
        starts = [middle] if parent.is_gable(side) and stream.chance(0.5) else stream.shuffled([low - 2, last + 2])
        starts += [low, last, middle]
    elif volume.is_wing and not parent.is_gable(side):
        starts = [*stream.shuffled([low, last]), middle]
    else:
        starts = [*stream.shuffled([min(low + 1, middle), middle, max(last - 1, middle)]), low, last]
    starts = [start for start in starts if min(high, start + width - 1) - max(low, start) + 1 >= _SHARED]
    return [lengthened(wall._replace(low=start, high=start + width - 1).box, side, length - 1) for start in starts]


def _engage(volume: PlacedVolume, parent: PlacedVolume, push: tuple[int, int]) -> bool:
    """Where their shapes do not meet flat, lengthen a volume or `push` it into its parent. False if they stay apart."""
    if volume.rectangular and parent.rectangular and not parent.taper:
        return True
    back = OPPOSITE[volume.out]
    if back in volume.outline(0).gable_sides and not (volume.traits.upright or volume.shape.equilateral):
        volume.own_rect = lengthened(volume.own_rect, back, _depth_to_hide_its_end(volume, parent))
        return _shared_columns(volume, parent) >= _SHARED_COLUMNS
    for _ in range(_DEEPEST_PUSH + parent.taper + 1):
        if has_a_doorway(parent.outline(0), volume.outline(0)):
            return True
        if (volume.stepped or parent.stepped) and _shared_columns(volume, parent) > volume.span:
            return True  # `straight_walls` will make the doorway
        volume.own_rect = volume.own_rect.moved(push[0], 0, push[1])
    return False


def _depth_to_hide_its_end(volume: PlacedVolume, parent: PlacedVolume) -> int:
    """How far a volume must be drawn out backwards for the most of its end wall to lie in its parent."""
    outline, back = volume.outline(0), OPPOSITE[volume.out]
    narrowest = min(parent.levels[: volume.top + 3], key=lambda level: (level < 0, parent.own_footprint(level).volume))
    showing = []
    for depth in range(min(parent.own_rect.size[::2]) // 2 + 2):
        longer = outline._replace(rect=lengthened(outline.rect, back, depth))
        box, covered, inside, _, _ = longer.raster
        x, z = longer.own_coordinates(box)
        plan = longer.plan_of(x, z)
        end_wall = covered & ~inside & (plan.along < 1 - plan.length / 2)
        showing.append(int((end_wall & ~parent.plan(narrowest, box)).sum()) / max(1, int(end_wall.sum())))
    return showing.index(min(showing))


def _shared_columns(volume: PlacedVolume, parent: PlacedVolume) -> int:
    box = volume.rect
    return int((volume.plan(0, box) & parent.plan(0, box)).sum())


def _stands_clear(volume: PlacedVolume, others: list[PlacedVolume]) -> bool:
    """Whether a volume keeps a gap to all but its parent. Two on different sides may touch at its corner."""
    for other in others:
        if other is volume.parent or not volume.rect.grown(_GAP, 0, 0).overlaps(other.rect):
            continue
        over = volume.rect.grown(_GAP, 0, 0)
        own, theirs = volume.plan(0, over), other.plan(0, over)
        if volume.parent:
            in_parent = volume.parent.plan(0, over)
            own, theirs = own & ~in_parent, theirs & ~in_parent
        round_a_corner = other.parent is volume.parent and other.out != volume.out
        if (spread(own, 0 if round_a_corner else _GAP) & theirs).any():
            return False
    return True
