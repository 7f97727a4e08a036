"""What a data pack is called and declares. What it does in a world is in test_paste_routes.py."""

import json
import re
import shutil
import subprocess
import zipfile
from dataclasses import replace

import pytest
from formats_support import hearth
from output_support import small_world

from hearth.evidence.gate.commands.pack import judge_pack
from hearth.evidence.gate.policy import Policy
from hearth.formats.datapack import SCRIPT_FILE, Script, Target
from hearth.formats.encoding.compression import zipped


def members(path):
    with zipfile.ZipFile(path) as pack:
        return {name: pack.read(name) for name in pack.namelist()}


@pytest.fixture
def packs(tmp_path):
    """One for a world and its undo, and the same for the land of a schematic, which have no coordinates."""
    arguments = small_world(tmp_path)
    hearth("build", *arguments, "-o", tmp_path / "a.zip")
    hearth("build", arguments[0], "-o", tmp_path / "land.schem")
    (tmp_path / "bare.py").write_text(
        "from hearth import Scene\nfrom hearth.components import LampPost\ndef build(seed, terrain):\n"
        "    scene = Scene(seed)\n    scene.place('land', terrain)\n"
        "    scene.place('post', LampPost(), (20, 9, 20))\n    return scene\n"
    )
    hearth("build", tmp_path / "bare.py", "--terrain", tmp_path / "land.schem", "-o", tmp_path / "b.zip")
    return [tmp_path / name for name in ("a.zip", "a.undo.zip", "b.zip", "b.undo.zip")]


def test_no_two_packs_share_a_function_or_a_structure(tmp_path):
    arguments = small_world(tmp_path)
    outputs = [("village", 0), ("village", 1), ("village_undo", 0), ("my-village", 0), ("My_Village", 0)]
    for name, seed in [*outputs, ("Мир", 0), ("Дом", 0)]:
        hearth("build", *arguments, "--seed", seed, "-o", tmp_path / f"{name}.zip")
    hearth("build", *arguments, "--whole", "-o", tmp_path / "whole" / "village.zip")
    packs = [*tmp_path.glob("*.zip"), tmp_path / "whole" / "village.zip"]
    ids = [name for pack in packs for name in members(pack) if name.startswith("data/")]
    assert len(packs) == 14 and len(ids) == len(set(ids))


@pytest.mark.parametrize(("name", "start"), [("Café 'Zoë' say hi", "cafe_zoe_say_hi"), ("村", "build")])
def test_a_pack_is_announced_by_its_function_and_its_name_stays_text(name, start, tmp_path):
    said = hearth("build", small_world(tmp_path)[0], "-o", tmp_path / f"{name}.zip")
    (path,) = re.findall(rf"/function hearth:({start}_[0-9a-f]{{8}})\n", said)
    pack = members(tmp_path / f"{name}.zip")
    assert f"data/hearth/function/{path}.mcfunction" in pack and ".hearth" not in said
    assert json.loads(pack["pack.mcmeta"])["pack"]["description"] == {"text": f"{name}: /function hearth:{path}"}


def test_a_pack_declares_its_formats_as_later_versions_demand(packs):
    declared = json.loads(members(packs[0])["pack.mcmeta"])["pack"]
    assert declared["supported_formats"] == [declared["min_format"], declared["max_format"]]
    assert declared["pack_format"] == declared["min_format"] == 48 and declared["max_format"] >= 121


def test_the_gate_allows_hearths_own_functions_and_no_changed_ones(packs):
    for path in packs:
        assert judge_pack(path.read_bytes(), Policy()).verdict == "ALLOW"
    pack = members(packs[1])
    blocks = next(name for name in pack if name.endswith("/blocks.mcfunction"))
    wider = {**pack, blocks: re.sub(rb"@e\[tag=.*?\]", b"@e", pack[blocks])}
    assert judge_pack(zipped(wider), Policy()).verdict == "REVIEW"
    strict = Policy.model_validate({"commands": {"deny": ["kill"]}})
    assert judge_pack(packs[1].read_bytes(), strict).verdict == "DENY"
    elsewhere = Policy.model_validate({"paste": {"area": {"corner": [100, 0, 100], "opposite": [200, 99, 200]}}})
    assert judge_pack(packs[0].read_bytes(), elsewhere).verdict == "DENY"


@pytest.mark.parametrize(
    ("changes", "verdict"),
    [
        ({}, "ALLOW"),
        ({"target": Target("minecraft:overworld", (900_000, 0, 0))}, "DENY"),
        ({"target": Target("minecraft:the_nether", (0, 0, 0))}, "REVIEW"),
        ({"target": None}, "REVIEW"),
        ({"undoing": True}, "REVIEW"),
    ],
)
def test_a_policys_area_binds_all_that_hearths_functions_do(changes, verdict):
    script = Script("v", "key", False, Target("minecraft:overworld", (0, 0, 0)), (9, 9, 9), [], [])
    script = replace(script, **changes)
    pack = zipped({"pack.mcmeta": b"{}", SCRIPT_FILE: script.to_json(), **script.files()})
    policy = Policy.model_validate({"paste": {"area": {"corner": [0, 0, 0], "opposite": [40, 40, 40]}}})
    assert judge_pack(pack, policy).verdict == verdict


@pytest.mark.thorough
def test_mecha_accepts_every_command(packs, require, tmp_path):
    def accepted(*paths):
        command = [shutil.which("mecha"), "--minecraft", "1.21", *paths]
        return subprocess.run(command, capture_output=True, check=False, cwd=tmp_path).returncode == 0

    require(shutil.which("mecha"), "mecha is not installed")
    assert accepted(*packs)
    spoilt = {name: data.replace(b"forceload add", b"forceload ad") for name, data in members(packs[0]).items()}
    (tmp_path / "spoilt.zip").write_bytes(zipped(spoilt))
    assert not accepted(tmp_path / "spoilt.zip")
