"""The briefs and their grader."""

import re
from textwrap import indent

import numpy as np
import pytest
from evidence_support import ROOT, loaded

from hearth.blocks import BlockVolume, block
from hearth.evidence.endpoint import code_in
from hearth.evidence.tasksets.briefs import TASKSET
from hearth.evidence.tasksets.briefs.survey import Survey
from hearth.geometry import Box, Region

TASKS = TASKSET.tasks()
HUT, LODGINGS = TASKS[0], TASKS[11]


def survey(**changes):
    """Two stone rooms side by side, each with a bed, joined by a door. The western one has the front door."""
    land = np.zeros((13, 6, 9), np.uint16)
    land[:, 0] = block("grass_block").id
    built = land.copy()
    built[1:12, 1:5, 1:7] = block("stone").id
    built[2:6, 1:4, 2:6] = built[7:11, 1:4, 2:6] = 0
    blocks = {}
    for x, z, facing in ((3, 6, "south"), (6, 4, "east")):
        blocks |= {(x, 1 + y, z): f"oak_door[facing={facing},half={half}]" for y, half in enumerate(("lower", "upper"))}
    blocks |= {(x, 1, z): f"red_bed[part={part}]" for x in (2, 10) for z, part in ((2, "head"), (3, "foot"))}
    blocks |= {pos: name for name, cells in changes.items() for pos in Region.of(cells)}
    box = Box(0, 0, 0, 12, 5, 8)
    return Survey(BlockVolume(box, built).with_blocks(blocks), BlockVolume(box, land))


@pytest.mark.parametrize(
    ("changes", "rooms", "bedrooms"),
    [
        ({}, 2, 2),
        ({"air": Box(6, 1, 4, 6, 2, 4)}, 1, 1),
        ({"air": (9, 4, 4)}, 1, 1),
        ({"oak_fence": (11, 2, 4)}, 1, 1),
        ({"stone": Box(6, 1, 4, 6, 2, 4)}, 1, 1),
        ({"stone": Box(10, 2, 2, 10, 2, 3)}, 2, 1),
        ({"air": Box(3, 1, 6, 3, 2, 6)}, 1, 1),
    ],
    ids=["whole", "arch", "hole in the roof", "fence for a wall", "walled up", "bed covered", "no front door"],
)
def test_rooms_are_found_from_blocks(changes, rooms, bedrooms):
    found = survey(**changes)
    assert (len(found.rooms), found.rooms_with("*_bed"), len(found.houses)) == (rooms, bedrooms, 1)


def test_cutting_is_ground_that_is_gone_and_a_fitting_outside_the_wall_is_not_indoors():
    found = survey(air=Box(0, 0, 0, 2, 0, 0), cobblestone=(5, 0, 0), smoker=(5, 1, 7))
    assert len(found.cut) == 3 and len(found.blocks("smoker")) == 1 and found.rooms_with("smoker") == 0


def test_no_brief_is_in_the_docs_or_the_skill_and_no_prompt_gives_its_answer():
    pages = (*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), TASKSET.package / "skill.md")
    published = " ".join(" ".join(page.read_text("utf-8").split()) for page in pages)
    for task in TASKS:
        story = re.search("Minecraft: (.*)\\.", task.prompt)[1]
        body = " ".join(task.answer.partition('"land", land)')[2].partition("return")[0].split())
        assert story not in published and body not in published and "Plot(" not in task.prompt
    assert len(TASKS) >= 36


def test_the_skills_example_builds(sandbox):
    score = TASKSET.score(TASKS[1], code_in((TASKSET.package / "skill.md").read_text("utf-8")), True)
    assert score.build and score.detail == "rooms with a usable smoker: at least 1 (found 0)"


@pytest.mark.thorough
def test_an_answer_indented_in_a_list_passes(sandbox):
    score = TASKSET.score(TASKS[2], f"1. Save this:\n{indent(TASKS[2].answer, '   ')}\n2. Run it.", True)
    assert score.reward == 1, score.detail


CHEATS = {
    "a room misnamed": (
        'house = Building(main=Volume(ground=["hall", "kitchen"], upstairs=["bedroom", "bedroom",'
        ' components.Purpose("bedroom", main=("desk",))]))',
        "at least 3 (found 2)",
    ),
    "the companion forged": (
        'house = Building(main=Volume(ground=["hall"], upstairs=["bedroom"] * 2))\n'
        '    claimed = hearth.encapsulate("room.bedroom", lambda build: build.put((0, 0, 0), "stone"))\n'
        '    scene.place("bedroom_3", claimed, (1, 5, 1))',
        "at least 3 (found 2)",
    ),
    "the land lifted, to hide a cut": (
        'house = Building(main=Volume(ground=["hall", "kitchen"], upstairs=["bedroom"] * 3))\n'
        "    slab = scene.bounds.layers(scene.bounds.y0 - 8, scene.bounds.y0 - 1)\n"
        '    scene.place("slab", hearth.encapsulate("toy.slab", lambda build: build.put(slab, "stone")))',
        "something lies beneath it",
    ),
    "the land swapped": (
        'house = Building(main=Volume(ground=["hall", "kitchen"], upstairs=["bedroom"] * 3))\n'
        "    scene = Scene(seed)\n"
        '    scene.place("land", components.Terrain(size=56, height=4))\n'
        '    scene.place("lane", Lane([(0, 42), (47, 42)]))',
        "does not span just the land",
    ),
}


@pytest.mark.thorough
@pytest.mark.parametrize("cheat", CHEATS)
def test_a_cheat_gains_nothing(sandbox, cheat):
    line, why = CHEATS[cheat]
    program = "import hearth\nfrom hearth import components\n" + re.sub("house = .*", line, code_in(LODGINGS.answer))
    score = TASKSET.score(LODGINGS, program, True)
    assert score.reward == 0 and why in score.detail


@pytest.mark.thorough
def test_validation_that_is_switched_off_in_the_child_is_done_again_outside(sandbox):
    floating = (
        'scene.place("cloud", hearth.encapsulate("toy.cloud", lambda build: build.put((0, 0, 0), "stone")), (2, 20, 2))'
    )
    forged = f"{floating}\n    scene.validate = lambda: hearth.Report((), ())\n    return scene"
    score = TASKSET.score(HUT, "import hearth\n" + code_in(HUT.answer).replace("return scene", forged), True)
    assert score.reward == 0 and "in what it builds: blocks.floating" in score.detail


def test_gold_answers_cannot_be_read_from_the_sandbox(sandbox):
    with loaded("return os.listdir(x)") as run:
        assert run(str(TASKSET.package.parent)) == []


@pytest.mark.parametrize(
    "task",
    [
        pytest.param(each, id=each.name, marks=pytest.mark.corpus if n % 6 else pytest.mark.thorough)
        for n, each in enumerate(TASKS)
    ],
)
def test_a_gold_program_passes(sandbox, task):
    TASKSET.setup(task)
    score = TASKSET.score(task, task.answer, True)
    assert score.reward == 1, score.detail


def test_a_reply_past_the_limit_scores_nothing():
    assert TASKSET.score(HUT, "#" * (2 << 20), True)[:2] == (0, "the program is past the limit of 1 MiB")
