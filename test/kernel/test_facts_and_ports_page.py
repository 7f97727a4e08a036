"""docs/reference/facts-and-ports.md lists what the bundled components really state and offer."""

import re
import runpy
from pathlib import Path

import pytest
from prefab_support import hut, shown

from hearth.components import Prefab
from hearth.programs import PROGRAMS, settlement_scene

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/reference/facts-and-ports.md").read_text("utf-8")


def first_column(heading):
    section = PAGE.partition(f"## {heading}\n")[2].partition("\n## ")[0]
    cells = re.findall(r"^\|([^|]*)\|", section, re.MULTILINE)
    return {name for cell in cells for name in re.findall(r"`([^`]+)`", cell)}


@pytest.fixture(scope="module")
def contracts(tmp_path_factory):
    scenes = [PROGRAMS[name].build(0, style="half-timbered") for name in ("inn", "manor", "shop", "farmstead")]
    scenes += [runpy.run_path(str(ROOT / f"examples/{name}.py"))["build"](0) for name in ("terrace", "twin_towers")]
    scenes += [settlement_scene(0, count=3), PROGRAMS["cottage"].build(0, age="worn")]
    drawing = hut()
    drawing[5, 5, 6] = "tnt"
    scenes.append(shown(Prefab(drawing.saved(tmp_path_factory.mktemp("prefab") / "hut.schem"))))
    return [node.contract for scene in scenes for node in scene.nodes.values()]


def test_the_page_lists_exactly_the_kinds_of_port_that_bundled_programs_create(contracts):
    assert {port.kind for contract in contracts for port in contract.ports} == first_column("Ports")


def test_the_page_lists_every_fact_that_they_state(contracts):
    assert {name for contract in contracts for name in contract.facts} | {"found"} == first_column("Facts")
