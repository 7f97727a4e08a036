"""Building and validating the default settlement on one area."""

import time
from pathlib import Path
from typing import NamedTuple

from benchmarks.saves.draw import Area
from benchmarks.saves.room import room_on
from hearth import Refused
from hearth.persistence import load_terrain
from hearth.programs.settlements.settlement import build


class Result(NamedTuple):
    area: Area
    has_room: bool
    #: The measure by which that was decided.
    level_share: float
    #: One of valid, refused, invalid and crashed.
    outcome: str
    #: The rule that was broken first, and the first faults in full.
    cause: str
    faults: list[str]
    buildings: int
    #: CPU time to build and validate.
    seconds: float


def trial(world: Path, area: Area) -> Result:
    """Areas without room are built on too, since no scene may be invalid."""
    land = load_terrain(world, area.corners)
    room, start, buildings = room_on(land.volume.states), time.process_time(), 0
    try:
        scene = build(area.seed, terrain=land)
        report = scene.validate()
        outcome, faults = "valid" if report.ok else "invalid", report.faults
        buildings = sum(node.type == "plot.building" for node in scene.nodes.values())
    except Refused as refusal:
        outcome, faults = "refused", refusal.faults
    except Exception as error:  # one crash must not end a run of hours
        return Result(area, room.enough, room.share, "crashed", type(error).__name__, [repr(error)], 0, 0)
    cause, seconds = faults[0].rule if faults else "", round(time.process_time() - start, 1)
    return Result(area, room.enough, room.share, outcome, cause, list(map(str, faults[:8])), buildings, seconds)
