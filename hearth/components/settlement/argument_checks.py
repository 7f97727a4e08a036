"""Checks the arguments of a village or town, before any plan is tried."""

from collections.abc import Collection, Mapping
from difflib import get_close_matches
from itertools import combinations
from typing import Any

import numpy as np

from hearth.components.settlement.plan.lots import Lot
from hearth.components.survey.ground_maps import Column, GroundMaps
from hearth.geometry import Box
from hearth.kernel import Component, Domain, Part, Site, offer_of
from hearth.ranges import check_column

_MOST_BUILDINGS = 1000
_SMALLEST_LOT = 49  # columns: the smallest hut, with its eaves and steps
_ROAD_FROM_EDGE = 2  # columns: a road must leave nearer than this to the edge of the land


def check_settings(
    *, keep_out: object, villagers: object, fields: object, centre: Part | None = None, road: object = None
) -> None:
    """Raise if a setting has the wrong type."""
    if road is not None and road is not False:
        check_column("road", road)
    if not (isinstance(keep_out, list | tuple) and all(isinstance(each, Box) for each in keep_out)):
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
    width, depth = land.shape
    most = width * depth // _SMALLEST_LOT
    if count > most:
        why = f"has {count:,} buildings, and land of {width} x {depth} could not hold more than {most}"
        raise site.refusal("settlement.land", why)


def checked_building(name: str, part: Any, settings: Collection[str]) -> Part:
    """Return `part` if it can stand on a plot. Otherwise raise, with a hint if `name` looks like one of `settings`."""
    if isinstance(part, Component | Domain) and {"base", "entrance"} <= set(offer_of(part).provides):
        return part
    message = f"{name} is not one building with a base and an entrance, but of type {type(part).__name__}"
    if name in ("style", "palette"):
        message += f"; give each building its {name}, as in inn.but({name}=...)"
    elif similar := get_close_matches(name, settings, 1):
        message += f"; did you mean {similar[0]}=?"
    raise TypeError(message)


def checked_column(site: Site, land: GroundMaps, at: tuple[int, int]) -> Column:
    """Return the index in the ground maps of the program's `(x, z)`. Refuse a column that is not on the land."""
    x, z = at[0] - land.corner[0], at[1] - land.corner[1]
    if not (0 <= x < land.shape[0] and 0 <= z < land.shape[1]):
        raise site.refusal("settlement.land", f"the column {tuple(at)} is not on the land", (at[0], 0, at[1]))
    return x, z


def check_pinned(site: Site, land: GroundMaps, pinned: Mapping[str, Lot]) -> None:
    """Refuse pinned buildings that leave the land, stand on closed ground, open onto water or overlap."""
    whole = Box(0, 0, 0, land.shape[0] - 1, 0, land.shape[1] - 1)
    for name, (door, _, area) in pinned.items():
        at = land.pos(door)
        building = f"{name}, which takes {area.size[0]} x {area.size[2]} behind its door,"
        if not whole.encloses(area):
            raise site.refusal("settlement.pin", f"{building} would reach beyond the land", at)
        if land.barred[area.x0 : area.x1 + 1, area.z0 : area.z1 + 1].any():
            raise site.refusal("settlement.pin", f"{building} would stand on what is kept out, wooded or built on", at)
        if land.wet[door]:
            raise site.refusal("settlement.pin", f"the door of {name} would be in water", at)
    for (one, first), (other, second) in combinations(pinned.items(), 2):
        if first.area.overlaps(second.area):
            raise site.refusal("settlement.pin", f"{one} and {other} would overlap", land.pos(second.door))


def check_road(site: Site, land: GroundMaps, road: Column) -> None:
    """Refuse a road that would not leave over dry ground at the edge of the land."""
    at = land.pos(road)
    if land.has(np.array(road[0]), np.array(road[1]), _ROAD_FROM_EDGE):
        raise site.refusal("settlement.road", "the road must leave at the edge of the land", at)
    if not land.dry[road]:
        raise site.refusal("settlement.road", "the road would leave in water, or through what is kept out", at)
