"""Every example, and every block of Python in the docs."""

import re
import runpy
from functools import cache
from itertools import pairwise
from pathlib import Path

import pytest
from building_support import of_kind

from hearth import Scene
from hearth.evidence.gate.paste import judge_paste
from hearth.evidence.gate.policy import Policy
from hearth.formats import RawSchematic, encode

pytestmark = pytest.mark.thorough

ROOT = Path(__file__).parent.parent
PROGRAMS = sorted(file.stem for file in (ROOT / "examples").glob("*.py") if "def build(" in file.read_text("utf-8"))
# The tutorial's programs import each other, so test_tutorial.py runs them as files.
PAGES = sorted(
    page
    for page in (*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"))
    if "```python" in page.read_text("utf-8") and page.name != "tutorial.md"
)


@cache
def example(name, seed=0):
    return runpy.run_path(str(ROOT / f"examples/{name}.py"))["build"](seed)


@pytest.mark.parametrize("name", PROGRAMS)
def test_an_example_is_short_and_valid(name):
    assert len((ROOT / f"examples/{name}.py").read_text("utf-8").splitlines()) <= 50
    assert example(name).validate().ok and example(name, 5).validate().ok


@pytest.mark.parametrize("name", PROGRAMS)
def test_the_gate_allows_an_example(name):
    data = encode(RawSchematic.of(example(name).volume(), name), file := Path(f"{name}.litematic"))
    assert judge_paste(data, file, Policy()).verdict == "ALLOW"


def test_every_hut_of_the_hamlet_stands_in_the_water_on_posts():
    scene = example("fishing_hamlet")
    for plot in of_kind(scene, "plot"):
        assert plot.contract.facts["tally"] | {"relief": ""} == {
            "relief": "",
            "support": "footing.stilts",
            "site": "wet",
        }
        assert "boardwalk" in {link.id for link in scene.related(f"{plot.id}/path")}


def test_the_monastery_is_walled_but_for_its_gate_and_its_ranges_open_on_the_cloister():
    scene = example("monastery")
    wall = {(x, z) for x, _, z in scene.cells("wall")}
    ring = {(x, z) for x in range(13, 92) for z in range(9, 88) if x in (13, 91) or z in (9, 87)}
    assert ring <= wall and min(y for x, y, z in scene.cells("wall") if (x, z) == (52, 87)) > 9 + 2
    for name in ("church", "dormitory", "refectory"):
        assert "cloister" in {link.id for link in scene.related(f"{name}/path")}


def test_the_bridge_relates_to_both_towers_and_hangs_clear_of_the_ground():
    scene = example("twin_towers")
    assert {link.id for link in scene.related("bridge")} == {"west/building", "east/building"}
    assert scene.cells("bridge").bounds.y0 > scene.nodes["land"].contract.facts["highest"] + 3


def test_the_terrace_steps_down_and_each_wall_belongs_to_two_houses():
    scene = example("terrace")
    plots = of_kind(scene, "plot")
    levels = [scene.nodes[f"{plot.id}/building"].frame.origin[1] for plot in plots]
    assert levels == sorted(levels, reverse=True) and levels[0] - levels[-1] >= 6
    for west, east in pairwise(plots):
        shared = scene.cells(f"{west.id}/east_wall") & scene.cells(f"{east.id}/west_wall")
        assert len(shared) > 50 and scene.at(*shared[0]).co_owners == (f"{east.id}/west_wall",)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_python_in_the_docs_runs(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sources, names = re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL), {"__name__": "__main__"}
    assert sources
    for source in sources:
        exec(compile(source, page.name, "exec"), names)
    for name, scene in names.items():
        assert not isinstance(scene, Scene) or scene.validate().ok, name
