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
from hearth.components.building.plan.massing.placed_volume import PlacedVolume
from hearth.kernel import Stream
from hearth.styles import Style

#: The chance that buttresses go on up the wall as ribs.
_RIBBED = 0.5


def plan_exterior(plan: BuildingPlan, style: Style, stream: Stream) -> None:
    """Set a plan's `on_stilts` and `additions`."""
    plan.on_stilts = stream.chance(style.stilts) and plan.entrance.volume.ground_floor >= LOWEST_FLOOR
    planned = _additions(plan, style, stream)
    plan.additions = [(name, addition, volume) for name, addition, volume in planned if addition and addition.places]


def _additions(
    plan: BuildingPlan, style: Style, stream: Stream
) -> Iterator[tuple[str, Addition | None, PlacedVolume | None]]:
    """Each addition with its name and any volume that it is part of, in the order in which they take space."""
    shell = plan.shell
    if plan.on_stilts and stream.chance(style.galleries):
        yield "gallery", plan_gallery(plan), None
    yield "gable_lamps", plan_gable_lamps(shell), None
    parapet = stream.weighted(style.parapets)
    rooftops = dict(style.rooftops)
    for number, volume in enumerate(shell.volumes):
        if volume.roof.decked:
            for name, addition in _on_flat_roof(plan, style, number, parapet, rooftops):
                yield f"{volume.name}_{name}", addition, volume
    if not plan.on_stilts and stream.chance(style.buttresses):
        yield "buttresses", plan_buttresses(plan, ribbed=stream.chance(_RIBBED)), None
    if stream.chance(style.beam_ends):
        yield "beam_ends", plan_beam_ends(plan), None
    if style.planting in PLANTINGS:
        yield style.planting, PLANTINGS[style.planting](plan, style.greenery, stream), None


def _on_flat_roof(
    plan: BuildingPlan, style: Style, number: int, parapet: str, rooftops: dict[str, float]
) -> Iterator[tuple[str, Addition | None]]:
    """The additions on one volume's flat roof. Those that it takes from `rooftops` are not left for the next."""
    shell = plan.shell
    volume = shell.volumes[number]
    stream = volume.stream("flat roof")
    if not volume.roof.solid and volume not in plan.terraces and stream.chance(style.roof_stairs):
        yield "roof_stairs", plan_roof_stair(plan, number)
    if parapet != LOW:
        yield "parapet", plan_parapet(shell, number, volume.plate, parapet)
    if volume.terrace:
        yield "terrace_parapet", plan_parapet(shell, number, volume.floor(volume.top), parapet)
        yield "terrace_shade", plan_terrace_shade(shell, number)
    if not volume.roof.solid:
        for piece in plan_rooftops(shell, number, rooftops, stream):
            plan.furnished_roofs.append(volume)
            yield piece.form.partition(".")[2].replace("-", "_"), piece
