import json
import shutil
import sys

import pytest
from cli_support import invoke

from hearth.persistence import semantic_digest

PROGRAM = """\
from hearth import Scene, between
from hearth.components import Terrain, Tree

def build(seed, size: int = 4, title: str = "land", tree=False):
    print("working")
    scene = Scene(seed)
    scene.place(title, Terrain(size=size))
    if tree:
        scene.attach("tree", Tree(), title)
    return scene
"""


@pytest.fixture
def hearth(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    (tmp_path / "mine.py").write_text(PROGRAM, encoding="utf-8-sig", newline="\r\n")

    def run(*arguments, code=0):
        result = invoke(*arguments, code=code)
        assert "Traceback" not in result.output
        return json.loads(result.stdout) if "--json" in arguments else result.output

    return run


@pytest.mark.thorough
def test_build_counts_what_it_made(hearth, village):
    made = hearth("build", "settlement", "--json")
    assert (made["digest"], made["blocks"], made["components"]) == (
        semantic_digest(village),
        len(village.blocks),
        len(village.nodes),
    )
    assert made["rooms"] > made["buildings"] == sum(node.type == "building.rooms" for node in village.nodes.values())
    assert hearth("check", "output.litematic", "--json")["ok"]


def test_a_program_file_takes_its_own_options(hearth):
    made = hearth(
        "build", "mine.py", "--size", 6, "--title=007", "--seed", 2**64 - 1, "--output", "a b/é.litematic", "--json"
    )
    assert (made["size"][0], made["seed"]) == (6, str(2**64 - 1))
    assert hearth("inspect", "a b/é.litematic", 0, 0, 0, "--json")["instance"] == "007"


def test_a_refusal_is_a_no_and_writes_nothing(hearth, tmp_path):
    answer = hearth("build", "mine.py", "--tree", "--size", 2, "--json", code=1)
    assert (answer["ok"], answer["outcome"], answer["faults"][0]["component"]) == (False, "incompatible", "tree")
    assert [path.name for path in tmp_path.iterdir()] == ["mine.py"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("build setlement", "did you mean 'settlement'"),
        ("build gone.py", "no such file"),
        ("build settlement --count 9", "3 to 6"),
        ("build settlement --count many", "--count takes an int"),
        ("build settlement --seed -1", "--seed"),
        ("build settlement --output out.png", ".litematic"),
        ("build mine.py --colour red", "this program takes --size"),
        ("build mine.py --title a/b", "mine.py, line 7: ValueError"),
        ("build mine.py --output mine.py/a.litematic", "mine.py"),
        ("check gone.litematic", "gone.litematic: No such file"),
        ("check mine.py", "litematic|gzip|NBT"),
        ("check gone.litematic --rules json", "defines no rule"),
        ("check gone.litematic --rules no_such_module", "no_such_module"),
    ],
)
def test_bad_input_is_named(hearth, arguments, cause):
    said = hearth(*arguments.split(), code=2)
    assert any(each in said for each in cause.split("|")) and len(said.splitlines()) < 8


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("x = (", "line 1"),
        ("x = 1", "defines no function"),
        ("def build(seed): pass", "must return"),
        ("\n1 / 0", "line 2"),
    ],
)
def test_a_broken_program_is_reported_at_its_own_line(hearth, tmp_path, source, cause):
    (tmp_path / "broken.py").write_text(source)
    assert cause in hearth("build", "broken.py", code=2)


def test_catalog_lists_programs_and_components_with_their_domains(hearth):
    listed = hearth("catalog", "--json")
    assert {"name": "settlement", "kind": "settlement"}.items() <= listed["programs"][0].items()
    tree = next(each for each in listed["components"] if each["name"] == "Tree")
    assert tree["parameters"]["height"].startswith("depends(") and "Tree" in hearth("catalog")


def test_inspect_counts_from_the_lowest_corner(hearth, village, exported):
    glass = next(pos for pos, state in village.blocks.items() if state.name.endswith("glass_pane"))
    found = hearth("inspect", exported, *village.to_schematic(glass), "--json")
    assert (found["state"], found["instance"]) == (village.blocks[glass].text, village.at(*glass).instance)
    assert [link["type"].partition(".")[0] for link in found["chain"]] == [
        "window",
        "wall",
        "building",
        "plot",
        "settlement",
    ]
    assert found["related"][0]["kind"] == "attached_to"
    assert "attached to" in hearth("inspect", exported, *village.to_schematic(glass))
    assert "is outside" in hearth("inspect", exported, -1, 0, 0, code=2)


def test_without_its_companion_a_file_has_blocks_and_no_structure(hearth, exported):
    shutil.copy(exported, "bare.litematic")
    found = hearth("inspect", "bare.litematic", 0, 0, 0, "--json", code=1)
    assert (found["companion"], found["instance"], found["chain"]) == ("missing", None, [])
    assert "could not run" in hearth("check", "bare.litematic")
    hearth("build", "mine.py", "--output", "other.litematic")
    shutil.copy("other.hearth", "bare.hearth")
    assert hearth("check", "bare.litematic", "--json", code=1)["faults"][0]["rule"] == "companion.mismatched"


def test_check_takes_further_rules(hearth, tmp_path):
    (tmp_path / "house_rules.py").write_text(
        "from hearth import rule\n\n"
        "@rule('house.no_grass', everywhere=True)\n"
        "def no_grass(check):\n"
        "    yield check.space.high, 'is grass'\n"
    )
    hearth("build", "mine.py")
    for module in ("house_rules", "house_rules.py"):
        (fault,) = hearth("check", "output.litematic", "--rules", module, "--json", code=1)["faults"]
        assert (fault["rule"], fault["component"], fault["at"]) == ("house.no_grass", "land", [3, 8, 3])
