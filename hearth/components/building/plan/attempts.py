"""Tries plans until one works: each a little larger, or smaller for a box; also after an edit and on a slope."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from hearth.components.building.forms.scales import GRAND
from hearth.components.building.plan.building_plan import BuildingPlan
from hearth.components.building.plan.failure import BuildingPlanFailed
from hearth.components.building.plan.kept_parts import Kept, volumes_to_keep
from hearth.components.building.plan.massing.lower_storeys import exposed_volumes
from hearth.components.building.plan.massing.scale import at_scale, cramped_specs, specs_to_try
from hearth.components.building.plan.planner import Attempt, plan_once
from hearth.components.building.plan.spec import BuildingSpec
from hearth.components.common.lot_facts import Slope

_ATTEMPTS = 14
#: Each attempt asks for this share more floor in every room than the one before.
_GROWTH = 0.04
#: A building that must fit a box gets this many attempts for each kind of roof, each with `_SHRINKAGE` less floor.
_CRAMPED_ATTEMPTS = 10
_SHRINKAGE = 0.06
#: So many attempts fail sooner than put a chimney on the front, or leave a humble house bare.
_CHOOSY_ATTEMPTS = 6
#: A humble house gets this many last attempts with a ladder to its loft.
_LADDER_ATTEMPTS = 4


class LevelPlan(NamedTuple):
    """A plan for level ground, with the attempt that gave it."""

    plan: BuildingPlan
    attempt: Attempt


@lru_cache(maxsize=16)
def with_lower_storeys(level: LevelPlan, slope: Slope | None) -> BuildingPlan:
    """The same volumes with a storey under each that stands high; failing that, under the highest, or under none."""
    if slope is None or level.plan.on_stilts:
        return level.plan
    exposed = tuple(exposed_volumes(level.plan.shell.volumes, slope))
    for names in dict.fromkeys(filter(None, (exposed, exposed[:1]))):
        with suppress(BuildingPlanFailed):
            spec = level.attempt.spec._replace(slope=slope, lower_storeys=names, columns=level.plan.bounds)
            plan = plan_once(level.attempt._replace(spec=spec))
            # Trim and plants may reach as far as they did before.
            plan.shell.own = level.plan.shell.own._replace(y0=plan.shell.own.y0)
            fits_plot = level.plan.bounds.layers(0).encloses(plan.bounds.layers(0))
            has_windows = any(face.wide or face.narrow for face in plan.faces if face.level < 0)
            if fits_plot and has_windows and not plan.on_stilts:
                return plan
    return level.plan


@lru_cache(maxsize=16)
def plan_building(spec: BuildingSpec, seed: int) -> LevelPlan | list[BuildingPlanFailed]:
    """A plan, or why each attempt failed. It is cached, since a plot asks for the same one at every place it tries."""
    failures = []
    for number, unseeded in enumerate(_attempts(spec)):
        attempt = unseeded._replace(seed=seed + (number << 64))
        try:
            return LevelPlan(plan_once(attempt), attempt)
        except BuildingPlanFailed as failure:
            if not attempt.spec.may_shrink:  # why a larger scale did not fit the box is of no use to anyone
                failures.append(failure)
    return failures


@lru_cache(maxsize=16)
def plan_after_edit(
    spec: BuildingSpec, earlier: LevelPlan, changed: frozenset[str], variant: int
) -> LevelPlan | list[BuildingPlanFailed]:
    """A plan that keeps as much of an earlier one as it can, where the `changed` volumes are gone or drawn again.

    It gives up, in this order: the insides of the other volumes, the entrance, and last their sizes and places.
    """
    volumes = volumes_to_keep(earlier.plan.shell.volumes, changed)
    entered = next((each for each in spec.volumes if each.entrance), spec.volumes[0]).name
    former = earlier.plan.entrance
    entrance = former if entered in volumes and entered == former.volume.name else None
    attempts = [each for each in _attempts(spec) if each.spec.scale == earlier.attempt.spec.scale]
    nothing_new = len(volumes) == len(spec.volumes)
    for stage, same_entrance in enumerate((entrance, entrance, None)):
        for number, attempt in enumerate(attempts[:1] if nothing_new and stage == 0 else attempts):
            salt = ((variant * 3 + stage) * len(attempts) + number) << 96
            salted = tuple(each._replace(seed=each.seed ^ salt) for each in attempt.spec.volumes)
            kept = Kept(volumes, same_entrance, redraw=salt if stage else 0)
            tried = attempt._replace(spec=attempt.spec._replace(volumes=salted, kept=kept), seed=earlier.attempt.seed)
            with suppress(BuildingPlanFailed):
                return LevelPlan(plan_once(tried), tried)
    return plan_building(spec, earlier.attempt.seed + variant)


def _attempts(spec: BuildingSpec) -> Iterator[Attempt]:
    """The attempts in order, without seeds. To fit a box, the scale is lowered, and then the floor and the roofs."""
    for scaled in specs_to_try(spec):
        yield from _ever_larger(scaled)
    for cramped in cramped_specs(scaled):
        for number in range(_CRAMPED_ATTEMPTS if spec.within else 0):
            yield Attempt(cramped, slack=1 - _SHRINKAGE * (number + 1))
        for _ in range(_LADDER_ATTEMPTS if scaled.scale.plain else 0):
            yield Attempt(cramped._replace(ladders_first=True), slack=1 - _SHRINKAGE)
    if spec.is_small and not (spec.scale_is_stated or spec.within):
        # Low walls may have no place for something that the program asks for, such as a hoist or a tall shed.
        yield from _ever_larger(at_scale(spec, GRAND))


def _ever_larger(spec: BuildingSpec) -> Iterator[Attempt]:
    return (Attempt(spec, 1 + _GROWTH * number, choosy=number < _CHOOSY_ATTEMPTS) for number in range(_ATTEMPTS))
