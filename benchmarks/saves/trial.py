"""Builds and validates the default settlement on one area."""

import time
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks.saves.draw import Area
from benchmarks.saves.space import space_on
from hearth import Refused
from hearth.persistence import load_terrain
from hearth.programs.settlements.settlement import build

_FAULTS_KEPT = 8


class Result(NamedTuple):
    area: Area
    #: Whether the area has space for a village. The name is a key in stored results.
    has_room: bool
    #: The measure by which that was decided.
    level_share: float
    #: One of valid, refused, invalid and crashed.
    outcome: str
    #: The rule that was broken first.
    cause: str
    #: The first few faults in full.
    faults: list[str]
    buildings: int
    #: CPU time to build and validate.
    seconds: float


def trial(world: Path, area: Area) -> Result:
    """Build on one area, even if it has no space for a village: there it may be refused, but never invalid."""
    land = load_terrain(world, area.corners)
    space = space_on(land.volume.states)
    result = partial(Result, area=area, has_room=space.enough, level_share=space.share)
    start = time.process_time()
    buildings = 0
    try:
        scene = build(area.seed, terrain=land)
        report = scene.validate()
        outcome = "valid" if report.ok else "invalid"
        faults = report.faults
        buildings = sum(node.type == "plot.building" for node in scene.nodes.values())
    except Refused as refusal:
        outcome = "refused"
        faults = refusal.faults
    except Exception as error:  # one crash must not end a run of hours
        return result(outcome="crashed", cause=type(error).__name__, faults=[repr(error)], buildings=0, seconds=0)
    return result(
        outcome=outcome,
        cause=faults[0].rule if faults else "",
        faults=[str(fault) for fault in faults[:_FAULTS_KEPT]],
        buildings=buildings,
        seconds=round(time.process_time() - start, 1),
    )
