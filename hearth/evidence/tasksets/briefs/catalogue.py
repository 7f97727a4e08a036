"""Reading briefs.toml, and wording its prompts."""

import re
import tomllib
from pathlib import Path
from textwrap import indent

from hearth import components
from hearth.evidence.tasksets.briefs.demands import TERMS, Demands
from hearth.evidence.tasksets.briefs.grading import LAND_LEFT, Setting
from hearth.evidence.tasksets.briefs.lands import LANDS
from hearth.evidence.tasksets.tasks import Task

_PROMPT = """\
Write a program for the Python library Hearth that builds this in Minecraft: {story}

The land spans x and z from 0 to {last}; x runs east and z south. {about}

It is graded on its blocks, and must meet all of these:
{demands}
- no block lies beyond or beneath the land, and at least {left}% of its columns are untouched
- it is valid: nothing floats, leaks or is dark, and every door, bed and chest can be reached

{terms}

Reply with one fenced block of Python that defines build(seed, land). It must make Scene(seed), start with \
scene.place("land", land), and return the scene."""

_PROGRAM = """\
```python
from hearth import Box, Scene
from hearth.components import {names}


def build(seed, land):
    scene = Scene(seed)
    scene.place("land", land)
{body}
    return scene
```"""


class _Brief(Demands):
    story: str
    land: str
    #: The lines of `build` that meet the brief, and a change to them that misses one demand.
    gold: str
    near_miss: tuple[str, str]


def tasks() -> list[Task]:
    entries = tomllib.loads(Path(__file__).with_name("briefs.toml").read_text("utf-8"))["brief"]
    return [_task(number, _Brief.model_validate(entry)) for number, entry in enumerate(entries)]


def _task(number: int, brief: _Brief) -> Task:
    land, demands = LANDS[brief.land], Demands(**brief.model_dump(include=set(Demands.model_fields)))
    listed = "\n".join(f"- {demand.words}" for demand in demands.each())
    return Task(
        name=f"brief-{number:03d}",
        prompt=_PROMPT.format(
            story=brief.story, last=land.size - 1, about=land.about, demands=listed, terms=TERMS, left=LAND_LEFT
        ),
        input_text=Setting(seed=number, land=land.arguments, demands=demands).model_dump_json(exclude_defaults=True),
        answer=_program(brief.gold),
        near_miss=_program(brief.gold.replace(*brief.near_miss)),
    )


def _program(body: str) -> str:
    names = sorted(set(re.findall(r"\b([A-Z]\w+|hanging_sign|bell|yard)[(\]]", body)) & set(components.__all__))
    return _PROGRAM.format(names=", ".join(names), body=indent(body.strip(), "    "))
