"""Draws which additions a building's style gives it, and plans each in the space that is left."""

from collections.abc import Iterator

from hearth.components.building.exterior.addition import Addition
from hearth.components.building.exterior.buttresses import plan_beam_ends, plan_buttresses
from hearth.components.building.exterior.gable_lamps import plan_gable_lamps
from hearth.components.building.exterior.parapets import LOW, plan_parapet
from hearth.components.building.exterior.rooftops import plan_roof_stair, plan_rooftops, plan_terrace_shade
from hearth.components.building.exterior.stilts import LOWEST_FLOOR, plan_gallery
from hearth.components.building.exterior.wall_plants import PLANTINGS
from hearth.components.building.plan.building_plan import BuildingPlan
from hearth.kernel import Stream
from hearth.styles import Style

#: The chance that buttresses go on up the wall as ribs.
_RIBBED = 0.5


def plan_exterior(plan: BuildingPlan, style: Style, stream: Stream) -> None:
    """Set a plan's `on_stilts` and `additions`."""
    plan.on_stilts = stream.chance(style.stilts) and plan.entrance.volume.ground_floor >= LOWEST_FLOOR
    planned = _additions(plan, style, stream)
    plan.additions = [(name, addition) for name, addition in planned if addition and addition.places]


def _additions(plan: BuildingPlan, style: Style, stream: Stream) -> Iterator[tuple[str, Addition | None]]:
    """Each addition with its name, in the order in which they take space."""
    shell = plan.shell
    if plan.on_stilts and stream.chance(style.galleries):
        yield "gallery", plan_gallery(plan)
    yield "gable_lamps", plan_gable_lamps(shell)
    parapet = stream.weighted(style.parapets)
    rooftops = dict(style.rooftops)
    for number, volume in enumerate(shell.volumes):
        if not volume.roof.decked:
            continue
        if not volume.roof.solid and volume not in plan.terraces and stream.chance(style.roof_stairs):
            yield f"{volume.name}_roof_stairs", plan_roof_stair(plan, number)
        if parapet != LOW:
            yield f"{volume.name}_parapet", plan_parapet(shell, number, volume.plate, parapet)
        if volume.terrace:
            yield f"{volume.name}_terrace_parapet", plan_parapet(shell, number, volume.floor(volume.top), parapet)
            yield f"{volume.name}_terrace_shade", plan_terrace_shade(shell, number)
        if not volume.roof.solid:
            for piece in plan_rooftops(shell, number, rooftops, stream):
                plan.furnished_roofs.append(volume)
                yield f"{volume.name}_{piece.form.partition('.')[2].replace('-', '_')}", piece
    if not plan.on_stilts and stream.chance(style.buttresses):
        yield "buttresses", plan_buttresses(plan, ribbed=stream.chance(_RIBBED))
    if stream.chance(style.beam_ends):
        yield "beam_ends", plan_beam_ends(plan)
    if style.planting in PLANTINGS:
        yield style.planting, PLANTINGS[style.planting](plan, style.greenery, stream)
