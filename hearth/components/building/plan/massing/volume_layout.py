"""Gives each volume its roof form, its size, and its position against the volume that it joins."""

from hearth.components.building.forms.built_in_roofs import ROOFS
from hearth.components.building.forms.roof_form import RoofForm
from hearth.components.building.plan.failure import BuildingPlanFailed
from hearth.components.building.plan.massing.placed_volume import PlacedVolume
from hearth.components.building.plan.massing.size_limit import turns_that_fit, volumes_fit
from hearth.components.building.plan.massing.sizing import NARROW, Size, cellar_under, rooms_by_level, size_for
from hearth.components.building.plan.massing.storeys import choose_finishes, skirted_levels, stagger_eaves, step_storeys
from hearth.components.building.plan.spec import BuildingSpec, VolumeSpec
from hearth.geometry import OPPOSITE, Box
from hearth.kernel import Stream
from hearth.styles import Style

#: In blocks: the wall that two volumes must have in common for a door, and the width of the lane to the front door.
_SHARED = 5
_FRONTAGE = 5
#: In blocks, walls included: the widest usual volume, and the narrowest tower that may step in above its ground floor.
_WIDEST = 13
_TAPERING = 9
#: A factor on the weight of the front, for a wing that flanks a courtyard or a tower that has the front door.
_PREFER_FRONT = 51


def place_volumes(spec: BuildingSpec, slack: float, stream: Stream) -> list[PlacedVolume]:
    """Place the volumes in the program's order. The first has its north-west corner at the origin."""
    volumes: list[PlacedVolume] = []
    for asked in spec.volumes:
        volumes.append(_place_volume(spec, asked, volumes, slack, Stream(stream.seed ^ asked.seed)))
        if not _between_party_walls(volumes[-1], volumes[0]):
            why = f"finds no place for {asked.name} between the walls that it shares"
            raise BuildingPlanFailed("building.massing", why)
    return volumes


def _place_volume(
    spec: BuildingSpec, asked: VolumeSpec, earlier: list[PlacedVolume], slack: float, stream: Stream
) -> PlacedVolume:
    style = spec.style
    parent = next((each for each in earlier if each.name == asked.of), None)
    roof = asked.roof or _roof(style, asked, parent, bool(spec.party), stream)
    volume = PlacedVolume(
        name=asked.name,
        traits=asked.traits,
        rect=Box(0, 0, 0, 0, 0, 0),  # set below, once its size is known
        out="east",
        parent=parent,
        roof=roof,
        ground_floor=spec.ground_floor,
        rooms=rooms_by_level(asked),
        attic=bool(asked.attic),
        storey=spec.storey,
        small=asked.small,
        party=() if parent else spec.party,
    )
    volume.skirts = skirted_levels(volume, asked, spec, stream)
    inset = 1 if stream.chance(style.setback) and _may_step_in(volume, asked) else 0
    widest = _widest(asked, parent, spec)
    width, length = size_for(asked, spec, widest=widest, inset=inset, roof=roof, slack=slack, stream=stream)
    volume.rect = Box(0, 0, 0, length - 1, 0, width - 1)
    if asked.traits.upright and not volume.party:
        octagonal = asked.shape == "octagon" if asked.shape else stream.chance(style.octagon)
        if octagonal:
            volume.cut = 1 if width < 11 else 2
    if (asked.traits.full_ridge or asked.traits.upright) and not asked.attic:
        volume.lift = volume.tall = max(room.extra_height for room in volume.rooms[volume.top])
    if parent:
        _join(volume, asked, (width, length), spec=spec, others=earlier, stream=stream)
    elif _turns_its_gable(volume, spec, turns_that_fit(spec, asked, width, length, roof), stream):
        volume.rect = Box(0, 0, 0, width - 1, 0, length - 1)
        volume.out = "south"
    if asked.cellar and not asked.traits.upright:
        volume.cellar = cellar_under(volume.rect, volume.rooms[-1], slack, stream)
    step_storeys(volume, asked, style, inset, stream)
    stagger_eaves(volume, style.stagger)
    choose_finishes(volume, asked, style, stream)
    return volume


def _may_step_in(volume: PlacedVolume, asked: VolumeSpec) -> bool:
    """Whether upper storeys may step in behind a skirt: in the first volume, or a tower wide enough for its stairs."""
    if 1 not in volume.skirts or volume.party:
        return False
    if asked.traits.upright and (asked.width or _TAPERING) >= _TAPERING:
        return not asked.jetty
    return volume.parent is None and asked.jetty is None


def _between_party_walls(volume: PlacedVolume, main: PlacedVolume) -> bool:
    """Whether a volume lies between the walls shared with neighbours. A later tower may not touch them."""
    extent = volume.extent
    gap = 1 if volume.traits.upright and volume is not main else 0
    return not (
        ("west" in main.party and extent.x0 < main.rect.x0 + gap)
        or ("east" in main.party and extent.x1 > main.rect.x1 - gap)
    )


def _widest(asked: VolumeSpec, parent: PlacedVolume | None, spec: BuildingSpec) -> int:
    """The widest that a volume usually is. A wing is no wider than its parent, and narrow if it shares a side."""
    if asked.side and sum((each.of, each.side) == (asked.of, asked.side) for each in spec.volumes) > 1:
        return NARROW
    if parent and asked.is_wing and parent.traits.full_ridge:
        return parent.rect.size[2 if parent.ridge_runs_east else 0]
    return _WIDEST


def _turns_its_gable(volume: PlacedVolume, spec: BuildingSpec, fitting: list[bool], stream: Stream) -> bool:
    """Whether the first volume's gable faces the street. By default a chalet's or a gabled tower's does.

    `fitting` lists the answers that the program and its box leave open.
    """
    drawn = stream.chance(spec.style.gable_to_street)
    usual = drawn or volume.roof.chalet_like or (volume.traits.upright and volume.is_gable("east"))
    return fitting[0] if len(fitting) == 1 else usual and not _wants_a_long_front(spec)


def _wants_a_long_front(spec: BuildingSpec) -> bool:
    """Whether a courtyard, shared walls or wings at the front or back need the long side to face the street."""
    sides = [each.side for each in spec.volumes if not each.entrance]
    return bool(spec.courtyard or spec.party) or "south" in sides or sides.count("north") > 1


def _roof(style: Style, asked: VolumeSpec, parent: PlacedVolume | None, party: bool, stream: Stream) -> RoofForm:
    """The roof of a volume that names none: drawn from the style, or else its parent's."""
    table = style.roofs
    if asked.traits.upright:
        table = style.tower_roofs
    elif asked.traits.leaning:
        table = style.shed_roofs
    forms = {ROOFS[name] if isinstance(name, str) else name: weight for name, weight in table.items()}
    if asked.attic:
        # In a style that has only flat roofs, an attic is a low top storey.
        fallback = ROOFS["flat" if all(form.decked for form in forms) else "low"]
        forms = {form: weight for form, weight in forms.items() if not (form.decked or form.solid)} or {fallback: 1}
    if asked.attic and asked.small:  # a hip would need walls nearly as high as a storey's
        forms = {form: weight for form, weight in forms.items() if not form.hipped} or {ROOFS["low"]: 1}
    if party and parent is None:  # a spire or dome would be cut in half
        forms = {form: weight for form, weight in forms.items() if not form.solid} or {ROOFS["gable"]: 1}
    if asked.storeys < 2:  # deep, low eaves would hide the only storey
        forms = {form: weight for form, weight in forms.items() if not form.chalet_like} or forms
    own = stream.weighted(forms)
    if parent and not asked.traits.upright and table is style.roofs and not parent.traits.upright and not own.decked:
        # One pitch for the whole house: two would meet in a ragged valley.
        inherited = ROOFS.get(parent.roof.wings, parent.roof)
        if not (inherited.decked or inherited.one_sided or inherited.solid):
            return inherited
    return own


def _join(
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
    while weights:
        side = stream.weighted(weights)
        del weights[side]
        for rect in _footprints(volume, parent, side, size, fixed=bool(asked.width or asked.length), stream=stream):
            volume.rect = rect
            volume.out = side
            together = [*others, volume]
            if volumes_fit(spec, together) and _stands_clear(volume, others) and _leaves_a_front(spec, together):
                return
    place = f"place within {spec.within}" if spec.within else "place"
    raise BuildingPlanFailed(
        "building.massing",
        f"finds no {place} for {asked.name} that has a wall in common with {parent.name}, stands clear of the other"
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


def _footprints(
    volume: PlacedVolume, parent: PlacedVolume, side: str, size: Size, *, fixed: bool, stream: Stream
) -> list[Box]:
    """The footprints to try against one side of the parent, best first. Unless `fixed`, the size may be narrowed."""
    width, length = size
    wall = parent.rect
    along_x = side in ("north", "south")
    low, high = (wall.x0, wall.x1) if along_x else (wall.z0, wall.z1)
    low, high = low + parent.cut, high - parent.cut
    if not volume.traits.upright and not parent.traits.passage and not fixed:
        inset = 2 if volume.traits.leaning or parent.is_gable(side) else 0
        available = high - low + 1 - inset
        narrowest = 2 + max(room.min_width for rooms in volume.rooms.values() for room in rooms)
        if narrowest <= available < width:  # keep the floor by projecting further
            width = available
            length += 2 if volume.is_wing else 1

    # Where along the wall it starts.
    last = high - width + 1
    middle = (low + last) // 2
    if last < low:
        starts = [middle]
    elif volume.traits.upright:
        starts = [middle] if parent.is_gable(side) and stream.chance(0.5) else stream.shuffled([low - 2, last + 2])
        starts += [low, last, middle]
    elif volume.is_wing and not parent.is_gable(side):
        starts = [*stream.shuffled([low, last]), middle]
    else:
        starts = [*stream.shuffled([min(low + 1, middle), middle, max(last - 1, middle)]), low, last]

    def shared_wall(start: int) -> int:
        return min(high, start + width - 1 - volume.cut) - max(low, start + volume.cut) + 1

    least_shared = _SHARED - 2 if volume.cut or parent.cut else _SHARED
    starts = [start for start in starts if shared_wall(start) >= least_shared]
    line = {"north": wall.z0, "south": wall.z1, "west": wall.x0, "east": wall.x1}[side]
    far = line + (length - 1) * (1 if side in ("south", "east") else -1)
    if along_x:
        return [Box.spanning((start, 0, line), (start + width - 1, 0, far)) for start in starts]
    return [Box.spanning((line, 0, start), (far, 0, start + width - 1)) for start in starts]


def _stands_clear(volume: PlacedVolume, others: list[PlacedVolume]) -> bool:
    """Whether a volume keeps a gap to all but its parent. Two on different sides may touch at its corner."""
    for other in others:
        if other is not volume.parent:
            near = volume.rect.grown(2, 0, 0).clipped(other.rect)
            round_a_corner = other.parent is volume.parent and other.out != volume.out
            if not near.empty and not (round_a_corner and volume.rect.clipped(other.rect).volume <= 1):
                return False
    return True


def _leaves_a_front(spec: BuildingSpec, volumes: list[PlacedVolume]) -> bool:
    """Whether the volume with the front door can still be reached from the street."""
    entered = next((asked.name for asked in spec.volumes if asked.entrance), spec.volumes[0].name)
    return all(frontage(volume, volumes) for volume in volumes if volume.name == entered)


def frontage(volume: PlacedVolume, volumes: list[PlacedVolume]) -> list[int]:
    """The x of each cell in a volume's front wall from which a lane leads straight to the street."""
    ahead = [other.rect for other in volumes if other.rect.z1 > volume.rect.z1]
    inset = max(3 if volume.party else 2, volume.cut + 1)
    half = _FRONTAGE // 2
    columns = range(volume.rect.x0 + inset, volume.rect.x1 - inset + 1)
    return [x for x in columns if not any(rect.x0 - half <= x <= rect.x1 + half for rect in ahead)]
