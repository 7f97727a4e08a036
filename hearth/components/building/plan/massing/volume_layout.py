"""Gives each volume its roof form, its size, and its position against the volume that it joins."""

from hearth.components.building.forms.built_in_footprints import FOOTPRINTS
from hearth.components.building.forms.built_in_roofs import ROOFS
from hearth.components.building.forms.footprint import Footprint
from hearth.components.building.forms.roof_form import RoofForm
from hearth.components.building.plan.failure import BuildingPlanFailed
from hearth.components.building.plan.massing.joining import join
from hearth.components.building.plan.massing.placed_volume import LOW_KNEE, PlacedVolume
from hearth.components.building.plan.massing.size_limit import turns_that_fit
from hearth.components.building.plan.massing.sizing import NARROW, cellar_under, rooms_by_level, size_for
from hearth.components.building.plan.massing.storeys import choose_finishes, skirted_levels, stagger_eaves, step_storeys
from hearth.components.building.plan.massing.straight_walls import add_straight_walls
from hearth.components.building.plan.massing.terraces import cut_terraces
from hearth.components.building.plan.outlines.level_floor import is_one_piece
from hearth.components.building.plan.outlines.slant import Slant
from hearth.components.building.plan.spec import BuildingSpec, VolumeSpec
from hearth.components.building.volumes import HEADING
from hearth.geometry import Box
from hearth.kernel import Stream
from hearth.styles import Style

#: In blocks, walls included: the widest usual volume, and the narrowest tower that may step in above its ground floor.
_WIDEST = 13
_TAPERING = 9
#: In blocks, walls included: under a steep roof this wide, a loft needs hardly any walls.
_WIDE_LOFT = 7


def place_volumes(spec: BuildingSpec, slack: float, stream: Stream) -> list[PlacedVolume]:
    """Place the volumes in the program's order. The first has its north-west corner at the origin."""
    volumes = spec.kept.copies() if spec.kept else []
    names = [asked.name for asked in spec.volumes]
    for asked in spec.volumes:
        if spec.kept and asked.name in spec.kept.volumes:
            continue
        volumes.append(_place_volume(spec, asked, volumes, slack, Stream(stream.seed ^ asked.seed)))
        if not _between_party_walls(volumes[-1], volumes[0]):
            why = f"finds no place for {asked.name} between the walls that it shares"
            raise BuildingPlanFailed("building.massing", why)
    volumes.sort(key=lambda volume: names.index(volume.name))
    cut_terraces(spec, volumes, stream.seed)
    add_straight_walls(spec, volumes, stream)
    return volumes


def _place_volume(
    spec: BuildingSpec, asked: VolumeSpec, earlier: list[PlacedVolume], slack: float, stream: Stream
) -> PlacedVolume:
    style = spec.style
    parent = next((each for each in earlier if each.name == asked.of), None)
    roof = asked.roof or _roof_of_twin(spec, asked, earlier) or _roof(style, asked, parent, bool(spec.party), stream)
    volume = PlacedVolume(
        name=asked.name,
        seed=stream.seed,
        traits=asked.traits,
        own_rect=Box(0, 0, 0, 0, 0, 0),  # set below, once its size is known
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
    volume.shape, volume.taper = _shape_and_taper(asked, spec, stream)
    volume.mirrored = volume.shape.reversible and stream.chance(0.5)
    asked = asked._replace(shape=volume.shape, taper=volume.taper)
    inset = 1 if stream.chance(style.setback) and _may_step_in(volume, asked) else 0
    widest = _widest(asked, parent, spec)
    width, length = size_for(asked, spec, widest=widest, inset=inset, roof=roof, slack=slack, stream=stream)
    volume.own_rect = Box(0, 0, 0, length - 1, 0, width - 1)
    if (asked.traits.full_ridge or asked.traits.upright) and not asked.attic:
        volume.lift = volume.tall = max(room.extra_height for room in volume.rooms[volume.top])
    if spec.low_attics or (spec.scale.plain and roof.pointed and width >= _WIDE_LOFT):
        volume.knee = LOW_KNEE
    if parent:
        join(volume, asked, (width, length), spec=spec, others=earlier, stream=stream)
    elif _turns_its_gable(volume, spec, turns_that_fit(spec, asked, width, length, roof), stream):
        volume.own_rect = Box(0, 0, 0, width - 1, 0, length - 1)
        volume.out = "south"
    if asked.heading and not parent:
        x, _, z = volume.own_rect.centre
        volume.slant = Slant(asked.heading // HEADING, (x, z), (x, z))
    if asked.cellar and not asked.traits.upright:
        volume.cellar = cellar_under(volume.own_rect, volume.rooms[-1], slack, stream)
    step_storeys(volume, asked, style, inset, stream)
    _check_floors(volume)
    stagger_eaves(volume, style.stagger)
    choose_finishes(volume, asked, style, stream)
    return volume


def _shape_and_taper(asked: VolumeSpec, spec: BuildingSpec, stream: Stream) -> tuple[Footprint, int]:
    """What the program states. For the rest: a plain rectangle, or for a tower what its style draws."""
    if not asked.traits.upright or (spec.party and asked.of is None):
        return asked.shape or FOOTPRINTS["rectangle"], asked.taper or 0
    style = spec.style
    drawn = "round" if stream.chance(style.round) else "octagon" if stream.chance(style.octagon) else "square"
    may_taper = asked.storeys > 2 and (asked.width or _TAPERING) >= _TAPERING and spec.within is None
    taper = int(stream.chance(style.taper) and may_taper)
    return asked.shape or FOOTPRINTS[drawn], taper if asked.taper is None else asked.taper


def _check_floors(volume: PlacedVolume) -> None:
    """Fail the plan if the volume's footprint leaves a level with no floor, or with floor in several pieces."""
    for level in volume.levels:
        raster = volume.outline(level).raster
        if not (raster.rectangular or is_one_piece(raster.inside)):
            width, _, depth = volume.own_footprint(level).size
            lack = "floor in several pieces" if raster.inside.any() else "no floor inside its walls"
            why = f"the shape {volume.shape.name!r} at {width} x {depth} gives level {level} of {volume.name} {lack}"
            raise BuildingPlanFailed("building.shape", why)


def _may_step_in(volume: PlacedVolume, asked: VolumeSpec) -> bool:
    """Whether upper storeys may step in behind a skirt: in the first volume, or a tower wide enough for its stairs."""
    if 1 not in volume.skirts or volume.party or volume.taper:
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
        return parent.own_rect.size[2 if parent.ridge_runs_east else 0]
    return _WIDEST


def _turns_its_gable(volume: PlacedVolume, spec: BuildingSpec, fitting: list[bool], stream: Stream) -> bool:
    """Whether the first volume's gable faces the street. By default a chalet's or a gabled tower's does.

    `fitting` lists the answers that the program and its box leave open.
    """
    drawn = stream.chance(spec.style.gable_to_street)
    if not volume.rectangular and not volume.traits.upright:  # its shape says which side is its front
        return fitting[0]
    usual = drawn or volume.roof.chalet_like or (volume.traits.upright and volume.is_gable("east"))
    return fitting[0] if len(fitting) == 1 else usual and not _wants_a_long_front(spec)


def _wants_a_long_front(spec: BuildingSpec) -> bool:
    """Whether a courtyard, shared walls, a fitting, or wings at the front or back need the long side to the street."""
    sides = [each.side for each in spec.volumes if not each.entrance]
    return bool(spec.courtyard or spec.party or spec.liked_frontage) or "south" in sides or sides.count("north") > 1


def _roof_of_twin(spec: BuildingSpec, asked: VolumeSpec, earlier: list[PlacedVolume]) -> RoofForm | None:
    """The roof of an earlier wing that was asked for at the same size, so that a pair stays symmetrical."""

    def form(volume: VolumeSpec) -> tuple[object, ...]:
        return volume.traits, volume.of, volume.width, volume.length, volume.storeys, bool(volume.attic), volume.roof

    if not (asked.is_wing and asked.width and asked.length):
        return None
    twins = [other.name for other in spec.volumes if form(other) == form(asked)]
    return next((volume.roof for volume in earlier if volume.name in twins), None)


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
        gabled = ROOFS["gable" if any(form.steep or form.gablet for form in forms) else "low"]
        forms = {form: weight for form, weight in forms.items() if not form.hipped} or {gabled: 1}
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
