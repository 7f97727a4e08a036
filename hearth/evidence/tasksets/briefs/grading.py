"""From a reply to a score. The grader makes the land and holds the rules, and reads only blocks."""

from functools import lru_cache
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from hearth.blocks import BlockVolume
from hearth.evidence.endpoint import code_in
from hearth.evidence.errors import EvidenceError
from hearth.evidence.gate.builder import terrain_of
from hearth.evidence.gate.policy import Paste, Policy, Program
from hearth.evidence.gate.program import run_program
from hearth.evidence.gate.source import NotPython
from hearth.evidence.tasksets.briefs.demands import Demands
from hearth.evidence.tasksets.briefs.survey import Survey
from hearth.evidence.tasksets.tasks import Score, Task
from hearth.formats import Schematic
from hearth.kernel import Refused
from hearth.scene import Scene

#: The least percentage of the land's columns that a build leaves alone.
LAND_LEFT = 10
POLICY = Policy(paste=Paste(max_size=[128, 128, 128], faults="deny"), program=Program(max_seconds=180))


class Setting(BaseModel):
    """A task's `input_text`."""

    seed: int
    land: dict[str, Any]
    demands: Demands


def setup(task: Task) -> None:
    try:
        land = _bare_land(task.input_text)
    except (ValueError, Refused) as error:
        raise EvidenceError(f"the land of {task.name} cannot be made: {error}") from error
    if not _shortfalls(Setting.model_validate_json(task.input_text).demands, Survey(land, land)):
        raise EvidenceError(f"{task.name} is met by its bare land")


def score(task: Task, reply: str, confined: bool) -> Score:
    setting, code = Setting.model_validate_json(task.input_text), code_in(reply).encode(errors="replace")
    try:
        decision, built = run_program(code, Path("answer.py"), POLICY, setting.seed, confined, setting.land)
    except NotPython as error:
        return Score(0, str(error))
    if decision.verdict != "ALLOW" or not built:
        return Score(0, f"{decision.verdict}: {decision.reason}")
    land, volume = _bare_land(task.input_text), Schematic.of(built.content).volume
    if volume.box.size[::2] != land.box.size[::2]:
        return Score(0, "the build does not span just the land that was given", built.schematic)
    survey = Survey(volume.moved(*land.box.low), land)
    # A schematic has no origin. Blocks under the land, or another land, shift it so that every column differs.
    if survey.land_left < LAND_LEFT:
        return Score(
            0, f"only {survey.land_left}% of the land is as it was, or something lies beneath it", built.schematic
        )
    shortfalls = _shortfalls(setting.demands, survey)
    return Score(float(not shortfalls), "; ".join(shortfalls) or "every demand is met", built.schematic)


def _shortfalls(demands: Demands, survey: Survey) -> list[str]:
    return [f"{demand.words} ({found})" for demand in demands.each() if (found := demand.shortfall(survey))]


@lru_cache(maxsize=4)
def _bare_land(input_text: str) -> BlockVolume:
    setting = Setting.model_validate_json(input_text)
    scene = Scene(setting.seed)
    scene.place("land", terrain_of(setting.land))
    return scene.volume()
