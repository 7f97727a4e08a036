"""What each scale changes in a building's spec, and what more a building gives up to fit a box."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from hearth.components.building.forms.built_in_roofs import ROOFS
from hearth.components.building.forms.roof_form import RoofForm
from hearth.components.building.forms.scales import GRAND, HUMBLE, MODEST, SCALES, Scale
from hearth.components.building.plan.massing.placed_volume import PlacedVolume
from hearth.components.building.plan.massing.size_limit import is_high_enough
from hearth.components.building.plan.massing.sizing import least_area, rooms_by_level
from hearth.components.building.plan.spec import BuildingSpec, VolumeSpec
from hearth.components.furniture.small_rooms import for_small_house, lived_in, squeezed
from hearth.geometry import Box
from hearth.styles import Style

#: In blocks: from a floor to the ceiling, and from the ground to the top of the ground floor.
ROOM_HEIGHTS = range(3, 9)
PLINTHS = range(5)

#: In blocks, walls included: a first volume with a side this short, or an area this small, sets the scale.
_HUMBLE_SIDE = 6
_HUMBLE_AREA = 56
_MODEST_SIDE = 8
_MODEST_AREA = 99
#: How many draws must fail to fit a box before roofs are lowered; and before eaves, and larger scales, are given up.
_FAILURES_BEFORE_LOW_ROOFS = 2
_FAILURES_BEFORE_NO_EAVES = 5
#: In blocks: a narrow room and one of its walls.
_ROOM_AND_WALL = 4
#: In blocks: how far a small lean-to or link projects.
_SHORT_PROJECTION = (5,)
#: In half blocks: the profile of a roof that rises a block at each step.
_PLAIN_PITCH = (2, 4)
#: In half blocks: the profile of a small roof that sweeps up to its ridge.
_SWEPT_PITCH = (2, 3, 4, 6)
#: In blocks: how far above its top floor a humble house may reach, up to some width.
_ABOVE_FLOOR = 9
_WIDEST_COTTAGE = 7
#: The features of a style that are too large for a modest house.
_GRAND_FEATURES = ("outside-stair", "cupola")
#: The weight of a roof that is to be drawn only where no other will do.
_RARELY = 1e-9
#: More shrubs and climbers than this would hide a low wall.
_MOST_GREENERY = 0.45


def scale_of(main: VolumeSpec) -> Scale:
    """The scale that follows from the sizes that a program states for its first volume. A tower is always grand."""
    sides = [side for side in (main.width, main.length) if side]
    if main.traits.upright or not sides:
        return GRAND
    area = sides[0] * sides[1] if len(sides) == 2 else None
    if min(sides) <= _HUMBLE_SIDE or (area and area <= _HUMBLE_AREA):
        return HUMBLE
    if min(sides) <= _MODEST_SIDE or (area and area <= _MODEST_AREA):
        return MODEST
    return GRAND


def specs_to_try(spec: BuildingSpec) -> Iterator[BuildingSpec]:
    """The spec at its own scale. If it must fit a box and states no scale, also at each smaller one."""
    scales = list(SCALES.values())
    for scale in scales[scales.index(spec.scale) :]:
        scaled = at_scale(spec, scale)
        if not scaled.may_shrink:
            yield scaled
            return
        if is_high_enough(scaled) and spec.failed_draws < _FAILURES_BEFORE_NO_EAVES:
            yield scaled


def at_scale(spec: BuildingSpec, scale: Scale) -> BuildingSpec:
    """The spec with the heights, style, sizes and rooms of a scale. What the program states is kept."""
    if not scale.small:
        style = spec.style
        volumes = tuple(with_small_rooms(each) if _is_narrow(each) else each for each in spec.volumes)
        room_height = style.storey - 1
        plinth = style.plinth
    else:
        style = _small_style(spec.style, scale)
        volumes = tuple(_with_small_sizes(with_small_rooms(each), scale) for each in spec.volumes)
        room_height = ROOM_HEIGHTS[0]
        # A floor that is level with the ground lies at y = -1, which a box may rule out.
        plinth = 1 if spec.within and spec.within.y0 >= 0 else 0
    return spec._replace(
        scale=scale,
        style=style,
        volumes=volumes,
        room_height=spec.room_height or room_height,
        plinth=plinth if spec.plinth is None else spec.plinth,
    )


def cramped_specs(spec: BuildingSpec) -> list[BuildingSpec]:
    """The spec, and what more it may give up to fit a box. Optional parts go first, so roofs wait for some draws."""
    specs = [spec]
    if spec.failed_draws >= _FAILURES_BEFORE_LOW_ROOFS:
        specs.append(_with_low_roofs(spec))
    if spec.failed_draws >= _FAILURES_BEFORE_NO_EAVES:
        specs.append(_with_low_roofs(spec)._replace(style=_low_style(spec.style, eaves=False)))
    return specs


def _with_low_roofs(spec: BuildingSpec) -> BuildingSpec:
    """The spec with only low roofs to draw from, and squeezed rooms, for a box that the usual ones have not fitted."""
    volumes = tuple(_squeezed(each) if each.small else each for each in spec.volumes)
    return spec._replace(style=_low_style(spec.style, eaves=True), volumes=volumes, low_attics=True)


def humble_top(volume: PlacedVolume) -> int:
    """The highest y for a humble volume's chimney and ornaments. A cottage is then 10 high, with its floor."""
    wider = max(0, volume.span - _WIDEST_COTTAGE) // 2
    return volume.floor(volume.storeys - 1) + volume.lift + _ABOVE_FLOOR + wider


def humble_space(volumes: list[PlacedVolume], planned: Box) -> Box:
    """The box that a humble house's trim, plants and ornaments keep to: its eaves, and a block more at the front."""
    walls = Box.around(volume.extent for volume in volumes).grown(1)
    space = walls._replace(z1=walls.z1 + 1).layers(planned.y0, max(map(humble_top, volumes)))
    return Box.around([space, planned])


def _is_narrow(volume: VolumeSpec) -> bool:
    """Whether the program makes a volume too small for its rooms at their usual size."""
    sides = [side - 2 for side in (volume.width, volume.length) if side]
    for rooms in rooms_by_level(volume).values():
        if any(side < room.min_width for side in sides for room in rooms):
            return True
        if len(sides) == 2 and sides[0] * sides[1] < least_area(rooms):
            return True
    return False


def with_small_rooms(volume: VolumeSpec) -> VolumeSpec:
    """The volume with built-in rooms that ask for as little floor as they can."""
    ground = [for_small_house(room) for room in volume.ground]
    if volume.of is None and ground:
        ground[0] = lived_in(volume.ground[0])
    small = volume._replace(
        small=True,
        ground=tuple(ground),
        upstairs=tuple(map(for_small_house, volume.upstairs)),
        attic=tuple(map(for_small_house, volume.attic)),
        cellar=tuple(map(for_small_house, volume.cellar)),
    )
    if not (volume.width and volume.length):
        return small
    # Each room takes its own width and that of one wall, along both sides.
    most_rooms = ((volume.width - 1) // _ROOM_AND_WALL) * ((volume.length - 1) // _ROOM_AND_WALL)
    if _most_rooms_on_a_level(small) > most_rooms:
        small = small._replace(landings=False)
    return _squeezed(small) if _most_rooms_on_a_level(small) > most_rooms else small


def _most_rooms_on_a_level(volume: VolumeSpec) -> int:
    return max(map(len, rooms_by_level(volume).values()))


def _squeezed(volume: VolumeSpec) -> VolumeSpec:
    """A small volume with no landings, whose rooms may be as narrow as a bed is long."""
    return volume._replace(
        landings=False,
        ground=tuple(map(squeezed, volume.ground)),
        upstairs=tuple(map(squeezed, volume.upstairs)),
        attic=tuple(map(squeezed, volume.attic)),
    )


def _with_small_sizes(volume: VolumeSpec, scale: Scale) -> VolumeSpec:
    traits = volume.traits
    if traits.passage:
        return volume
    lengths = _SHORT_PROJECTION if traits.leaning else scale.lengths
    widths = MODEST.widths if traits.upright else scale.widths
    if volume.of and not traits.upright:
        widths = HUMBLE.widths
    return volume._replace(traits=traits._replace(usual_widths=widths, usual_lengths=lengths))


@lru_cache(maxsize=64)
def _small_style(style: Style, scale: Scale) -> Style:
    """A style's preferences for a small house."""
    humble = scale.plain
    pitched = {form: weight for form, weight in _forms(style.roofs) if not form.solid} or {ROOFS["flat"]: 1}
    features = {name: weight for name, weight in style.features.items() if name not in _GRAND_FEATURES}
    small = replace(
        style,
        roofs={_small_roof(form, humble): weight for form, weight in pitched.items()},
        tower_roofs={_small_roof(form, humble=False): weight for form, weight in _forms(style.tower_roofs)},
        features=features or {"none": 1},
        yards={"none": 1},
        stagger=min(style.stagger, 1),
        stretch=min(style.stretch, 2),
        greenery=min(style.greenery, _MOST_GREENERY),
        setback=0.0,
        skirts=0.0,
    )
    if humble:
        return replace(small, features={"none": 1}, jetty=0.0, crown=0.0, oriels=0.0, dormers=0.0, stretch=0)
    return small


@lru_cache(maxsize=64)
def _low_style(style: Style, eaves: bool) -> Style:
    def lowered(table: Mapping[Any, float]) -> dict[RoofForm, float]:
        forms = {_low_roof(form): weight for form, weight in _forms(table)}
        return forms if eaves else {replace(form, eaves=(), verge=0): weight for form, weight in forms.items()}

    # A plain gable is among them for any attic.
    roofs = lowered({"low": _RARELY, **style.roofs})
    towers = lowered(style.tower_roofs)
    return replace(style, roofs=roofs, tower_roofs=towers, shed_roofs=lowered(style.shed_roofs), jetty=0.0, crown=0.0)


def _forms(table: Mapping[Any, float]) -> list[tuple[RoofForm, float]]:
    return [(ROOFS[form] if isinstance(form, str) else form, weight) for form, weight in table.items()]


def _small_roof(form: RoofForm, humble: bool) -> RoofForm:
    """A roof that overhangs by one block at most. On a humble house it rises no more than a block at each step."""
    if humble and form.clipped:  # too little gable would be left
        form = ROOFS["gable"]
    if form.deep_eaves and not humble:  # without them, its steep middle would be all that is left
        return replace(form, eaves=form.eaves[-1:], profile=_SWEPT_PITCH)
    eaves = form.eaves[:1] if form.pointed else form.eaves[-1:]
    short = replace(form, eaves=eaves, verge=min(form.verge, 1))
    if humble and form.pointed:
        return replace(short, profile=_PLAIN_PITCH, wings="")
    return short


def _low_roof(form: RoofForm) -> RoofForm:
    if form.decked:
        return ROOFS["flat"]
    if form.one_sided:
        return form
    return ROOFS["low-hip" if form.hipped else "low"]
