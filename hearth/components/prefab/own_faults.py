"""Finds the faults that a prefab has by itself, when it stands on level ground, and the places for its villagers."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from hearth.blocks import BlockVolume, tables
from hearth.components.common.beds import beds_in, nearest_to_beds
from hearth.components.common.groups import grouped
from hearth.components.prefab.settling import on_ground
from hearth.components.prefab.way_in import WayIn
from hearth.geometry import Pos, Region
from hearth.geometry.keys import Mask
from hearth.kernel import KnownFault
from hearth.phrases import counted
from hearth.physics import WalkMap, block_light, floating
from hearth.rules import accessible, contained, fireproof, no_dark_corners, route
from hearth.rules.bare_blocks import findings_in
from hearth.rules.blocks import grounded, growing, paired, supported
from hearth.rules.lighting import roofed_floor

#: In blocks: how far the land right beside a plot may lie above it.
_HIGHEST_SLOPE = 2


def own_faults(volume: BlockVolume, way: WayIn, doorstep: Pos | None) -> Iterator[KnownFault]:
    standing = _on_its_plot(volume, way)
    if doorstep and not way.walk:
        yield KnownFault(route.id, Region.of(doorstep), "a player cannot walk to the front door without a jump")
    for rule in (paired, supported, contained, fireproof, growing, accessible):
        by_reason = defaultdict(list)
        for at, why in findings_in(rule, standing, start=way.threshold):
            by_reason[why].append(at or way.threshold)
        for why, places in by_reason.items():
            more = f", and so for {len(places) - 1:,} more" if len(places) > 1 else ""
            yield KnownFault(rule.id, Region.of(places), why + more)
    for group in floating(standing):
        yield KnownFault(grounded.id, group, f"{counted(len(group), 'block hangs', 'blocks hang')} in the air")
    for room in _unlit_floors(on_ground(volume), way.plot):
        why = f"has {counted(len(room), 'cell')} of roofed floor that no lamp lights"
        yield KnownFault(no_dark_corners.id, room, why)


def places_for_villagers(volume: BlockVolume, way: WayIn) -> Region:
    """For each bed that a player can use, the nearest free floor."""
    standing = _on_its_plot(volume, way)
    reach = WalkMap(standing, standing.box).reach(way.threshold)
    box = standing.box
    states = standing.states
    open_cells = ~tables.collides()[states] | tables.named("*_carpet")[states]
    free = reach.cells.mask(box) & open_cells & np.roll(~tables.collides()[states], -1, axis=1)
    floor = Region.from_mask(free & np.roll(tables.sturdy("up")[states], 1, axis=1), box.low)
    return Region.of(nearest_to_beds(filter(reach.can_use, beds_in(states, box.low)), floor))


def _on_its_plot(volume: BlockVolume, way: WayIn) -> BlockVolume:
    """The blocks with no more ground than a plot is sure to give them."""
    x, _, z = way.threshold
    columns = way.plot.copy()
    columns[x - volume.box.x0, z - volume.box.z0] = True
    return on_ground(volume, columns)


def _unlit_floors(standing: BlockVolume, plot: Mask) -> Iterator[Region]:
    """Daylight is ignored, since the land and the neighbours may shade any window."""
    box = standing.box
    # On a slope, a player may also step from the land onto a low deck or balcony.
    areas = (area.cells for area in WalkMap(standing, box).areas())
    reached = Region.of(*(cells for cells in areas if cells.bounds.y0 <= _HIGHEST_SLOPE))
    unlit = roofed_floor(standing.states, reached.mask(box)) & plot[:, None] & (block_light(standing, box) == 0)
    rooms = grouped(unlit, diagonally=True)[unlit]
    cells = Region.from_mask(unlit, box.low)
    for room in range(1, int(rooms.max(initial=0)) + 1):
        yield cells.where(rooms == room)
