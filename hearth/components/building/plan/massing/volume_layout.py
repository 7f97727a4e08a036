"""Giving each volume a size, a roof and a place against the one that it joins."""

from hearth.components.building.forms.built_in_roofs import ROOFS
from hearth.components.building.forms.roof_form import RoofForm
from hearth.components.building.plan.failure import BuildingPlanFailed
from hearth.components.building.plan.massing.placed_volume import PlacedVolume
from hearth.components.building.plan.massing.size_limit import turns_that_fit, volumes_fit
from hearth.components.building.plan.massing.sizing import NARROW, cellar_under, rooms_by_level, size_for
from hearth.components.building.plan.massing.storeys import choose_finishes, skirted_levels, stagger_eaves, step_storeys
from hearth.components.building.plan.spec import BuildingSpec, VolumeSpec
from hearth.geometry import OPPOSITE, Box
from hearth.kernel import Stream
from hearth.styles import Style

#: A door needs this much wall in common between two volumes, and the front door this much left free.
_SHARED, _FRONTAGE = 5, 5
_WIDEST, _TAPERING = 13, 9


def place_volumes(spec: BuildingSpec, slack: float, stream: Stream) -> list[PlacedVolume]:
    style = spec.style
    volumes: dict[str, PlacedVolume] = {}
    for asked in spec.volumes:
        parent = volumes[asked.of] if asked.of else None
        levels = rooms_by_level(asked)
        widest = _widest(asked, parent, spec)
        roof = asked.roof or _roof(style, asked, parent, bool(spec.party), stream)
        volume = PlacedVolume(
            asked.name,
            asked.kind,
            Box(0, 0, 0, 0, 0, 0),
            "east",
            parent,
            roof,
            style.plinth - 1,
            levels,
            bool(asked.attic),
            style.storey,
        )
        volume.party = () if parent else spec.party
        volume.skirts = skirted_levels(volume, asked, spec, stream)
        # A pagoda narrows above its foot, where that is wide enough to leave room for stairs.
        tapers = asked.kind == "tower" and (asked.width or _TAPERING) >= _TAPERING
        inset = int(
            stream.chance(style.setback)
            and 1 in volume.skirts
            and not volume.party
            and (parent is None or tapers)
            and (asked.jetty is None or (tapers and not asked.jetty))
        )
        width, length = size_for(asked, spec, widest, inset, roof, slack, stream)
        volume.rect = Box(0, 0, 0, length - 1, 0, width - 1)
        if (
            asked.kind == "tower"
            and not volume.party
            and (asked.shape or ("octagon" if stream.chance(style.octagon) else "")) == "octagon"
        ):
            volume.cut = 1 if width < 11 else 2
        if asked.kind in ("body", "wing", "tower") and not asked.attic:
            volume.lift = volume.tall = max(room.extra_height for room in levels[volume.top])
        if parent:
            _join(volume, parent, asked, width, length, spec, list(volumes.values()), stream)
        elif _turns_its_gable(volume, asked, spec, turns_that_fit(spec, asked, width, length, roof), stream):
            volume.rect, volume.out = Box(0, 0, 0, width - 1, 0, length - 1), "south"
        if asked.cellar and asked.kind != "tower":
            volume.cellar = cellar_under(volume.rect, levels[-1], slack, stream)
        step_storeys(volume, asked, style, inset, stream)
        stagger_eaves(volume, style.stagger)
        choose_finishes(volume, asked, style, stream)
        volumes[asked.name] = volume
        if not _between_party_walls(volume, next(iter(volumes.values()))):
            raise BuildingPlanFailed(
                "building.massing", f"finds no place for {asked.name} between the walls that it shares"
            )
    return list(volumes.values())


def _between_party_walls(volume: PlacedVolume, main: PlacedVolume) -> bool:
    """A tower stands clear of them, and any other volume may reach them."""
    extent, gap = volume.extent, int(volume.kind == "tower" and volume is not main)
    return not (
        ("west" in main.party and extent.x0 < main.rect.x0 + gap)
        or ("east" in main.party and extent.x1 > main.rect.x1 - gap)
    )


def _widest(asked: VolumeSpec, parent: PlacedVolume | None, spec: BuildingSpec) -> int:
    """A wing is no wider than its parent, and is narrow where it shares a wall with another."""
    if asked.side and sum((each.of, each.side) == (asked.of, asked.side) for each in spec.volumes) > 1:
        return NARROW
    if parent and asked.kind == "wing" and parent.kind in ("body", "wing"):
        return parent.rect.size[2 if parent.ridge_runs_east else 0]
    return _WIDEST


def _turns_its_gable(
    volume: PlacedVolume, asked: VolumeSpec, spec: BuildingSpec, fitting: list[bool], stream: Stream
) -> bool:
    """To the street. Unless the program says, a chalet and a saddleback tower do in any style.

    `fitting` lists the answers that the program and its box leave open.
    """
    drawn = stream.chance(spec.style.gable_to_street)
    usual = drawn or volume.roof.verge > 1 or (volume.kind == "tower" and volume.is_gable("east"))
    return fitting[0] if len(fitting) == 1 else usual and not _wants_a_long_front(spec)


def _wants_a_long_front(spec: BuildingSpec) -> bool:
    sides = [each.side for each in spec.volumes if not each.entrance]
    return bool(spec.courtyard or spec.party) or "south" in sides or sides.count("north") > 1


def _roof(style: Style, asked: VolumeSpec, parent: PlacedVolume | None, party: bool, stream: Stream) -> RoofForm:
    table = {"tower": style.tower_roofs, "lean-to": style.shed_roofs}.get(asked.kind, style.roofs)
    forms = {ROOFS[name] if isinstance(name, str) else name: weight for name, weight in table.items()}
    if asked.attic:
        forms = {form: weight for form, weight in forms.items() if not (form.decked or form.solid)} or {ROOFS["low"]: 1}
    if party and parent is None:  # a spire or dome would be cut in half
        forms = {form: weight for form, weight in forms.items() if not form.solid} or {ROOFS["gable"]: 1}
    if asked.storeys < 2:  # deep, low eaves would hide the only storey
        forms = {form: weight for form, weight in forms.items() if form.verge < 2} or forms
    own = stream.weighted(forms)
    if parent and asked.kind != "tower" and table is style.roofs and parent.kind != "tower" and not own.decked:
        # One pitch for the whole house: two would meet in a ragged valley.
        inherited = ROOFS.get(parent.roof.wings, parent.roof)
        if not (inherited.decked or inherited.one_sided or inherited.solid):
            return inherited
    return own


def _join(
    volume: PlacedVolume,
    parent: PlacedVolume,
    asked: VolumeSpec,
    width: int,
    length: int,
    spec: BuildingSpec,
    others: list[PlacedVolume],
    stream: Stream,
) -> None:
    weights = _side_weights(asked, parent, bool(spec.courtyard))
    while weights:
        side = stream.weighted(weights)
        del weights[side]
        for rect in _rects(volume, parent, side, width, length, bool(asked.width or asked.length), stream):
            volume.rect, volume.out = rect, side
            fits = volumes_fit(spec, [*others, volume])
            if fits and _stands_clear(volume, others) and _leaves_a_front(spec, [*others, volume]):
                return
    place = f"place within {spec.within}" if spec.within else "place"
    raise BuildingPlanFailed(
        "building.massing",
        f"finds no {place} for {asked.name} that has a wall in common with {parent.name}, stands clear of the other"
        " volumes and leaves a way to the front door",
    )


def _side_weights(asked: VolumeSpec, parent: PlacedVolume, courtyard: bool) -> dict[str, float]:
    if asked.side:
        return {asked.side: 1}
    if parent.kind == "link":
        return {parent.out: 1}
    weights = {"south": 3.0, "north": 1.0, "east": 1.5, "west": 1.5}
    if asked.kind in ("lean-to", "link"):
        weights = {"south": 0.2, "north": 1.0, "east": 3.0, "west": 3.0}
    if parent.party:  # the front is narrow, and the sides are taken
        weights = {side: weight for side, weight in weights.items() if side not in (*parent.party, "south")}
    for side in weights:
        at_the_end = (side in ("east", "west")) == parent.ridge_runs_east
        if asked.kind == "wing":
            weights[side] *= (
                (0.05 if parent.roof.gablet else 0.3) if at_the_end else 1 + 50 * (courtyard and side == "south")
            )
        if asked.kind == "lean-to" and not parent.is_gable(side) and parent.top == 0:
            weights[side] *= 0.02  # there is little wall to lean on under a low eave
        if asked.kind == "tower" and asked.entrance:
            weights[side] *= 1 + 50 * (side == "south")
    if parent.parent:
        del weights[OPPOSITE[parent.out]]
    return weights


def _rects(
    volume: PlacedVolume, parent: PlacedVolume, side: str, width: int, length: int, fixed: bool, stream: Stream
) -> list[Box]:
    """Footprints that share the parent's wall on one side."""
    wall, along_x = parent.rect, side in ("north", "south")
    low, high = (wall.x0, wall.x1) if along_x else (wall.z0, wall.z1)
    low, high = low + parent.cut, high - parent.cut
    if volume.kind != "tower" and parent.kind != "link" and not fixed:
        inset = 2 if volume.kind == "lean-to" or parent.is_gable(side) else 0
        narrowest = 2 + max(room.min_width for rooms in volume.rooms.values() for room in rooms)
        if width > (room := high - low + 1 - inset) >= narrowest:  # keep the floor by projecting further
            width, length = room, length + (2 if volume.kind == "wing" else 1)
    last, middle = high - width + 1, (low + high - width + 1) // 2
    if last < low:
        starts = [middle]
    elif volume.kind == "tower":
        starts = [middle] if parent.is_gable(side) and stream.chance(0.5) else stream.shuffled([low - 2, last + 2])
        starts += [low, last, middle]
    elif volume.kind == "wing" and not parent.is_gable(side):
        starts = [*stream.shuffled([low, last]), middle]
    else:
        starts = [*stream.shuffled([min(low + 1, middle), middle, max(last - 1, middle)]), low, last]
    line = {"north": wall.z0, "south": wall.z1, "west": wall.x0, "east": wall.x1}[side]
    far = line + (length - 1) * (1 if side in ("south", "east") else -1)
    starts = [
        start
        for start in starts
        if min(high, start + width - 1 - volume.cut) - max(low, start + volume.cut) + 1
        >= _SHARED - 2 * bool(volume.cut or parent.cut)
    ]
    if along_x:
        return [Box.spanning((start, 0, line), (start + width - 1, 0, far)) for start in starts]
    return [Box.spanning((line, 0, start), (far, 0, start + width - 1)) for start in starts]


def _stands_clear(volume: PlacedVolume, others: list[PlacedVolume]) -> bool:
    """Two volumes that are not joined keep a gap, or share just the corner of a parent that they both stand at."""
    for other in others:
        if other is not volume.parent:
            near = volume.rect.grown(2, 0, 0).clipped(other.rect)
            round_a_corner = other.parent is volume.parent and other.out != volume.out
            if not near.empty and not (round_a_corner and volume.rect.clipped(other.rect).volume <= 1):
                return False
    return True


def _leaves_a_front(spec: BuildingSpec, volumes: list[PlacedVolume]) -> bool:
    entered = next((asked.name for asked in spec.volumes if asked.entrance), spec.volumes[0].name)
    return all(frontage(volume, volumes) for volume in volumes if volume.name == entered)


def frontage(volume: PlacedVolume, volumes: list[PlacedVolume]) -> list[int]:
    """The x of each cell in a volume's front wall from which a lane leads straight to the street."""
    ahead = [other.rect for other in volumes if other.rect.z1 > volume.rect.z1]
    inset, half = max(2 + bool(volume.party), volume.cut + 1), _FRONTAGE // 2
    columns = range(volume.rect.x0 + inset, volume.rect.x1 - inset + 1)
    return [x for x in columns if not any(rect.x0 - half <= x <= rect.x1 + half for rect in ahead)]
