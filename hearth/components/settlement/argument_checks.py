"""Checking what a program asks of a settlement, before any plan is tried."""

from collections.abc import Collection, Mapping
from difflib import get_close_matches
from itertools import combinations
from typing import Any

from hearth.components.settlement.plan.lots import Lot
from hearth.components.survey.ground_maps import Column, GroundMaps
from hearth.geometry import Box
from hearth.kernel import Component, Domain, Part, Site, offer_of
from hearth.ranges import check_column

_MOST_BUILDINGS = 1000
#: In columns: the smallest hut, with its eaves and steps.
_LEAST_LOT = 49


def check_settings(centre: Part | None, keep_out: object, road: object, villagers: object, fields: object) -> None:
    if road is not None and road is not False:
        check_column("road", road)
    if isinstance(keep_out, Box) or not (
        isinstance(keep_out, list | tuple) and all(isinstance(each, Box) for each in keep_out)
    ):
        raise TypeError(f"keep_out takes a list of boxes, not {keep_out!r}")
    for name, flag in (("villagers", villagers), ("fields", fields)):
        if not isinstance(flag, bool):
            raise TypeError(f"{name}= is a setting, True or False; give buildings another name")
    if centre is not None and (kind := offer_of(centre).needs):
        raise TypeError(f"the centre stands on paving, and so cannot be a component that needs a {kind} port")


def check_count(site: Site, land: GroundMaps, count: int) -> None:
    """Refuse a number of buildings that is plainly too large, before any of them is designed."""
    if count > _MOST_BUILDINGS:
        raise site.refusal("settlement.count", f"has {count:,} buildings, past the limit of {_MOST_BUILDINGS:,}")
    if count > (most := land.shape[0] * land.shape[1] // _LEAST_LOT):
        why = f"has {count:,} buildings, and land of {land.shape[0]} x {land.shape[1]} could not hold more than {most}"
        raise site.refusal("settlement.land", why)


def checked_building(name: str, part: Any, settings: Collection[str]) -> Part:
    if not (isinstance(part, Component | Domain) and {"base", "entrance"} <= set(offer_of(part).provides)):
        near = "".join(f"; did you mean {each}=?" for each in get_close_matches(name, settings, 1))
        if name in ("style", "palette"):
            near = f"; give each building its {name}, as in inn.but({name}=...)"
        raise TypeError(
            f"{name} is not one building with a base and an entrance, but of type {type(part).__name__}{near}"
        )
    return part


def column_on(site: Site, land: GroundMaps, at: tuple[int, int]) -> Column:
    x, z = at[0] - land.corner[0], at[1] - land.corner[1]
    if not (0 <= x < land.shape[0] and 0 <= z < land.shape[1]):
        raise site.refusal("settlement.land", f"the column {tuple(at)} is not on the land", (at[0], 0, at[1]))
    return x, z


def check_places(site: Site, land: GroundMaps, pinned: Mapping[str, Lot], road: Column | None) -> None:
    whole = Box(0, 0, 0, land.shape[0] - 1, 0, land.shape[1] - 1)
    for name, (door, _, area) in pinned.items():
        size = f"{name}, which takes {area.size[0]} x {area.size[2]} behind its door,"
        if not whole.encloses(area):
            raise site.refusal("settlement.pin", f"{size} would reach beyond the land", land.pos(door))
        if land.barred[area.x0 : area.x1 + 1, area.z0 : area.z1 + 1].any():
            raise site.refusal(
                "settlement.pin", f"{size} would stand on what is kept out, wooded or built on", land.pos(door)
            )
        if land.wet[door]:
            raise site.refusal("settlement.pin", f"the door of {name} would be in water", land.pos(door))
    for (one, first), (other, second) in combinations(pinned.items(), 2):
        if first.area.overlaps(second.area):
            raise site.refusal("settlement.pin", f"{one} and {other} would overlap", land.pos(second.door))
    if road and whole.grown(-2, 0, 0).has((road[0], 0, road[1])):
        raise site.refusal("settlement.road", "the road must leave at the edge of the land", land.pos(road))
    if road and not land.dry[road]:
        raise site.refusal(
            "settlement.road", "the road would leave in water, or through what is kept out", land.pos(road)
        )
