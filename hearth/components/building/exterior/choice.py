"""Draws which additions a building's style gives it, and plans each in the space that is left."""

from collections.abc import Callable, Iterator
from functools import partial

from hearth.components.building.exterior.addition import Addition
from hearth.components.building.exterior.buttresses import beam_ends, buttresses, ribbed, tapering
from hearth.components.building.exterior.gable_lamps import plan_gable_lamps
from hearth.components.building.exterior.parapets import LOW, PARAPETS, parapet, railing
from hearth.components.building.exterior.rooftops import plan_roof_stair, plan_rooftops, plan_terrace_shade
from hearth.components.building.exterior.sketch import Sketch
from hearth.components.building.exterior.stilts import LOWEST_FLOOR, plan_gallery
from hearth.components.building.exterior.wall_plants import PLANTINGS, VINES
from hearth.components.building.exterior.wall_sketch import WallSketch
from hearth.components.building.plan.building_plan import BuildingPlan
from hearth.components.building.plan.massing.placed_volume import PlacedVolume
from hearth.components.building.plan.wall_faces import WallFace
from hearth.kernel import Stream
from hearth.styles import Style

#: The chance that buttresses go on up the wall as ribs.
_RIBBED = 0.5


def plan_exterior(plan: BuildingPlan, style: Style, stream: Stream) -> None:
    """Set a plan's `on_stilts` and `additions`."""
    plan.on_stilts = stream.chance(style.stilts) and plan.entrance.volume.ground_floor >= LOWEST_FLOOR
    for name, addition, volume in _additions(plan, style, stream):
        if addition and not addition.is_blank:
            plan.additions.append((name, addition, volume))


def _additions(
    plan: BuildingPlan, style: Style, stream: Stream
) -> Iterator[tuple[str, Addition | None, PlacedVolume | None]]:
    """Each addition with its name and any volume that it is part of, in the order in which they take space."""
    shell = plan.shell
    if plan.on_stilts and stream.chance(style.galleries):
        yield "gallery", plan_gallery(plan), None
    yield "gable_lamps", plan_gable_lamps(shell), None
    kind = stream.weighted(style.parapets)
    rooftops = dict(style.rooftops)
    for number, volume in enumerate(shell.volumes):
        if volume.roof.decked:
            for name, addition in _on_flat_roof(plan, style, number, kind, rooftops):
                yield f"{volume.name}_{name}", addition, volume
    faces = [face for face in plan.faces if face.outer and face.level >= 0]

    def on_walls(
        node_type: str, walls: list[WallFace], draw: Callable[[WallSketch], object], reserve: bool = True
    ) -> Addition:
        sketches = [WallSketch(shell, plan.entrance, face, stream) for face in walls]
        for sketch in sketches:
            draw(sketch)
            if reserve:
                sketch.reserve()
        return Addition(node_type, sketches)

    if not plan.on_stilts and stream.chance(style.buttresses):
        form = ribbed if stream.chance(_RIBBED) else tapering
        lowest = [face for face in faces if face.level == 0]
        yield "buttresses", on_walls("trim.buttresses", lowest, partial(buttresses, form=form)), None
    if stream.chance(style.beam_ends):
        highest = [face for face in faces if face.level == face.volume.top and face.volume.roof.decked]
        yield "beam_ends", on_walls("trim.beam-ends", highest, beam_ends), None
    if plant := PLANTINGS.get(style.planting):
        # A vine must not take a window's place.
        planting = on_walls(
            f"planting.{style.planting}", faces, partial(plant, style.greenery), reserve=style.planting != VINES
        )
        yield style.planting, planting, None


def _on_flat_roof(
    plan: BuildingPlan, style: Style, number: int, parapet_kind: str, rooftops: dict[str, float]
) -> Iterator[tuple[str, Addition | None]]:
    """The additions on one volume's flat roof. Those that it takes from `rooftops` are not left for the next."""
    shell = plan.shell
    volume = shell.volumes[number]
    stream = volume.stream("flat roof")
    if not volume.roof.solid and volume not in plan.terraces and stream.chance(style.roof_stairs):
        yield "roof_stairs", plan_roof_stair(plan, number)
    yield "parapet", _parapet_of(plan, volume, volume.top, parapet_kind)
    if volume.terrace:
        yield "terrace_parapet", _parapet_of(plan, volume, volume.top - 1, parapet_kind)
        yield "terrace_shade", plan_terrace_shade(shell, number)
    if not volume.roof.solid:
        for piece in plan_rooftops(shell, number, rooftops, stream):
            plan.furnished_roofs.append(volume)
            yield piece.node_type.partition(".")[2].replace("-", "_"), piece


def _parapet_of(plan: BuildingPlan, volume: PlacedVolume, level: int, kind: str) -> Addition:
    is_walked_on = level < volume.top or volume in plan.terraces
    sketch = Sketch(plan.shell)
    parapet(sketch, volume, level, railing if kind == LOW and is_walked_on else PARAPETS[kind])
    sketch.reserve()
    return Addition(f"parapet.{kind}", [sketch])
