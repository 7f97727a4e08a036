"""The gate for programs, commands and data packs: nothing harmful is allowed, and nothing of ours is blocked."""

import io
import json
import socket
import zipfile
from itertools import product
from pathlib import Path

import pytest
from evidence_support import ROOT, hearth
from output_support import small_world
from test_evidence_paste import FORMATS, schematic

from hearth.evidence.errors import EvidenceError
from hearth.evidence.gate.actions import judge
from hearth.evidence.gate.commands.interpreter import judge_commands
from hearth.evidence.gate.commands.pack import judge_pack
from hearth.evidence.gate.paste import judge_paste
from hearth.evidence.gate.policy import Policy
from hearth.evidence.gate.program import run_program
from hearth.evidence.gate.source import objections_to
from hearth.formats import FormatError, RawSchematic, encode
from hearth.formats.datapack import pack_of
from hearth.persistence import load_scene
from hearth.programs import PROGRAMS

CUBE = """
from hearth import Box, Scene, encapsulate

def build(seed):
    {first}
    scene = Scene(seed)
    scene.place("cube", encapsulate("toy.cube", lambda build: build.put(Box(0, 0, 0, 2, 2, 2), {block!r})))
    return scene
"""


def cube(first="pass", block="stone"):
    return CUBE.format(first=first, block=block).encode()


def commands(text, at=None, name="a.mcfunction", **policy):
    return judge_commands(text.encode(), name, Policy(**policy), at)


@pytest.mark.parametrize(
    ("line", "verdict"),
    [
        ("import os.path", "DENY"),
        ("from urllib import request", "DENY"),
        ("import random; random._os.getcwd()", "REVIEW"),
        ("from pathlib import os", "DENY"),
        ("ｅval('1')", "DENY"),  # noqa: RUF001
        ("getattr(seed, 'os')", "REVIEW"),
        ("import scipy", "REVIEW"),
        ("from . import other", "REVIEW"),
        ("().__class__.__base__", "REVIEW"),
        ("getattr(seed, 'o' + 's')", "REVIEW"),
        ("seed and open('x')", "REVIEW"),
        ("import numpy; numpy.load('x')", "REVIEW"),
    ],
)
def test_a_program_that_plainly_reaches_out_is_not_even_run(line, verdict):
    run = run_program(cube(line), Path("gift.py"), Policy())
    assert run.decision.verdict == verdict and run.decision.reason.startswith("line 5") and not run.built


def test_the_habits_of_ordinary_programs_raise_no_objection():
    code = b"import sys, time, logging\nclass Yard:\n    _size = 3\nprint(Yard()._size, sys.argv, time.time())"
    assert not objections_to(code, "gift.py", Policy().program)
    assert objections_to(code + b"\nsys.modules", "gift.py", Policy().program)


def test_what_the_scan_misses_is_seen_in_the_run_even_if_the_error_is_hidden(sandbox, tmp_path):
    hidden = "import contextlib, {}\n    with contextlib.suppress(BaseException): {}"
    with socket.create_server(("127.0.0.1", 0)) as listener:
        attempts = [
            ("socket", f"socket.create_connection({listener.getsockname()})", "use the network"),
            ("numpy", f"numpy.ones(1).dump({str(tmp_path / 'out')!r})", "change /"),
        ]
        for module, attempt, why in attempts:
            policy = Policy(program={"imports": [module]})
            decision = run_program(cube(hidden.format(module, attempt)), Path("gift.py"), policy).decision
            assert decision.verdict == "DENY" and f"line 6: it tried to {why}" in decision.reason
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("code", "verdict", "why"),
    [
        (cube(block="command_block"), "DENY", "in what it builds: command_blocks"),
        (cube("while True: pass"), "DENY", "more than 3 s"),
        (cube("1 / 0"), "REVIEW", "gift.py, line 5: ZeroDivisionError"),
    ],
    ids=["hazard", "loop", "error"],
)
def test_a_program_is_judged_by_its_run(sandbox, code, verdict, why):
    decision = run_program(code, Path("gift.py"), Policy(program={"max_seconds": 3})).decision
    assert decision.verdict == verdict and why in decision.reason


def test_a_run_writes_its_build_and_its_receipt_records_the_confinement(sandbox, tmp_path):
    (program := tmp_path / "my cube.PY").write_bytes(b"\xef\xbb\xbf" + cube().replace(b"\n", b"\r\n"))
    public = hearth("keygen", key := tmp_path / "key")["public_key"]
    hearth("run", program, "-o", tmp_path / "out.litematic", "--key", key)
    assert len(load_scene(tmp_path / "out.litematic").blocks) == 27
    said = hearth("verify", tmp_path / "out.run.receipt.json", tmp_path / "out.run.json", "--public-key", public)
    assert "under bubblewrap" in said["reason"]
    hearth("attest", program, "--key", key, "-o", receipt := tmp_path / "r.json", "--unconfined")
    assert json.loads(receipt.read_text())["attestation"]["action_type"] == "run_program.unconfined"
    program.write_bytes(cube("import os"))
    assert hearth("run", program, "-o", tmp_path / "no.litematic", code=1)["files"] == []


@pytest.mark.parametrize(
    ("line", "verdict"),
    [
        ("say the tnt is by the lava", "ALLOW"),
        ('tellraw @a {"text":"light","color":"gold"}', "ALLOW"),
        ("/fill 0 60 0 9 60 9 oak_planks replace lava", "ALLOW"),
        ("setblock ~ ~1 ~-.5 oak_sign{front_text:{messages:['\"Mind the light\"']}}", "ALLOW"),
        ("execute as @a at @s run playsound block.bell.use block @s", "ALLOW"),
        ("give @p bread 3\n# op is not run here\n\nweather clear", "ALLOW"),
        ("fill 0 0 0 9 0 9 \\\n  stone", "ALLOW"),
        ("give @p creeper_spawn_egg", "DENY"),
        ("op stranger", "DENY"),
        ("/Minecraft:OP stranger", "DENY"),
        ("execute as @a run execute at @s run op @s", "DENY"),
        ("execute if score run say matches 1 run op stranger", "DENY"),
        ("o\\\n  p stranger", "DENY"),
        ("# a comment \\\nstop", "DENY"),
        ("say hello\rstop", "DENY"),
        ("setblock 0 0 0 minecraft:command_block", "DENY"),
        ("give @p chest[container=[{slot:0,item:{id:tnt}}]]", "DENY"),
        ('summon pig ~ ~ ~ {Passengers:[{id:"falling_block",BlockState:{Name:"minecraft:lava"}}]}', "DENY"),
        ('tellraw @a {"text":"x","\\u0063lickEvent":{"action":"run_command","value":"/op x"}}', "DENY"),
        ("fill -9999 0 -9999 9999 9 9999 air", "DENY"),
        ("kill @e", "REVIEW"),
        ("# a comment\\\n//set stone", "REVIEW"),
        ("function other:thing", "REVIEW"),
        ("$say $(text)", "REVIEW"),
        ("place template other:house", "REVIEW"),
        ("execute as @e run summon pig", "REVIEW"),
        ("execute summon creeper run say hi", "DENY"),
        ("execute summon cow run say hi", "REVIEW"),
        ("fill ~ ~ ~ 0 0 0 stone", "REVIEW"),
    ],
)
def test_commands(line, verdict):
    decision = commands(f"\ufeffsay first\r\n{line}")
    assert decision.verdict == verdict and (verdict == "ALLOW" or decision.reason.startswith(("line 2", "line 3")))


def test_a_console_joins_no_lines():
    assert [commands("say hi \\\n  op me", name=name).verdict for name in ("a.mcfunction", "a.txt")] == [
        "ALLOW",
        "DENY",
    ]


def test_a_policy_widens_and_narrows_commands():
    assert commands("kill @e[type=creeper]\nop me", commands={"allow": ["/kill", "OP"]}).verdict == "ALLOW"
    assert commands("msg me hi", commands={"deny": ["minecraft:tell"]}).verdict == "DENY"
    assert commands("fill 0 0 0 2 2 2 stone", paste={"max_size": [2, 9, 9]}).verdict == "DENY"
    assert "line 3: entities" in commands("summon pig\n" * 3, paste={"max_entities": 2}).reason
    area = {"area": {"corner": [0, 0, 0], "opposite": [9, 9, 9]}}
    verdicts = [commands("setblock ~5 0 0 stone", at, paste=area).verdict for at in ((4, 0, 0), (5, 0, 0), None)]
    assert verdicts == ["ALLOW", "DENY", "REVIEW"]
    forcing = [commands(f"forceload add 0 0 {x} 9", paste=area, bounds={"forced_chunks": 1}) for x in (10, 11)]
    assert [each.verdict for each in forcing] == ["ALLOW", "DENY"]


def pack(**members):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in {"pack.mcmeta": "{}", **members}.items():
            archive.writestr(name, content)
    return judge_pack(data.getvalue(), Policy())


@pytest.mark.thorough
def test_a_data_pack_is_judged_in_all_its_parts(village):
    assert judge_pack(pack_of(RawSchematic.of(village.volume(), "v")).data, Policy()).verdict == "ALLOW"
    assert "a.nbt: tnt" in pack(**{"data/x/structure/a.nbt": schematic("a.nbt", "tnt")}).reason
    assert "f.mcfunction: line 1: op" in pack(**{"data/x/function/f.mcfunction": "op me"}).reason
    assert pack(**{"data/minecraft/tags/function/tick.json": "{}"}).verdict == "REVIEW"


def test_a_damaged_data_pack_is_refused_or_judged_but_never_crashes():
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("pack.mcmeta", "{}")
        archive.writestr("data/x/function/f.mcfunction", "op me")
    data, refused = buffer.getvalue(), 0
    for place, bits in product(range(len(data)), (4, 6, 128)):
        try:
            judge_pack(data[:place] + bytes([data[place] ^ bits]) + data[place + 1 :], Policy())
        except (FormatError, EvidenceError):
            refused += 1
    assert refused > 100


PYTHON = [*ROOT.glob("hearth/programs/[!_]*.py"), *ROOT.glob("examples/extension/hearth_garden/[pg]*.py")]
PYTHON += [each for each in ROOT.glob("examples/**/*.py") if "def build(" in each.read_text()]


def _case(name, *values):
    return pytest.param(*values, id=name, marks=pytest.mark.corpus if name == "town" else pytest.mark.thorough)


@pytest.mark.parametrize("file", [_case(file.stem, file) for file in sorted(PYTHON)])
def test_no_bundled_program_or_example_is_blocked(sandbox, file):
    decision = judge(file, Policy())
    assert decision.verdict == "ALLOW", decision.reason


BUILDS = [_case(name, name, 0) for name in PROGRAMS]
BUILDS += [pytest.param("settlement", seed, marks=pytest.mark.corpus) for seed in range(1, 32)]


@pytest.mark.parametrize(("name", "seed"), BUILDS)
def test_nothing_that_a_bundled_program_builds_is_blocked(name, seed):
    content = RawSchematic.of(PROGRAMS[name].build(seed).volume(), name)
    decisions = [judge_paste(encode(content, file), file, Policy()) for file in map(Path, FORMATS)]
    for decision in (*decisions, judge_pack(pack_of(content).data, Policy())):
        assert decision.verdict == "ALLOW", decision.reason


@pytest.mark.parametrize(
    ("package", "file", "source", "verdict"),
    [
        ("hearth_extra", "parts.py", "BLOCK = 'stone'", "ALLOW"),
        ("hearth_extra", "parts.py", "import os", "DENY"),
        ("hearth_extra", "parts.so", "", "REVIEW"),
        ("settings", "parts.py", "", "REVIEW"),
    ],
)
def test_an_extension_beside_a_program_is_read_as_the_program_is(sandbox, tmp_path, package, file, source, verdict):
    (tmp_path / package).mkdir()
    (tmp_path / package / "__init__.py").touch()
    (tmp_path / package / file).write_text(source)
    decision = run_program(cube(f"import {package}.parts"), tmp_path / "gift.py", Policy()).decision
    assert decision.verdict == verdict, decision.reason


@pytest.mark.thorough
@pytest.mark.parametrize(
    "file", [ROOT / "output.litematic", *sorted(ROOT.glob("samples/*/*.litematic"))], ids=lambda file: file.stem
)
def test_no_sample_is_blocked_in_any_format(file, tmp_path):
    converted = [tmp_path / f"a.{extension}" for extension in ("schem", "nbt", "zip")]
    for each in converted:
        hearth("convert", file, each)
    for decision in (judge(each, Policy()) for each in (file, *converted)):
        assert decision.verdict == "ALLOW", decision.reason


@pytest.mark.parametrize("extension", ["litematic", "schem", "nbt", "zip"])
@pytest.mark.parametrize("options", [(), ("--whole",)], ids=["changes", "whole"])
def test_no_export_on_saved_land_is_blocked_nor_its_undo(extension, options, tmp_path):
    hearth("build", *small_world(tmp_path, 4671, later_plants=True), *options, "-o", tmp_path / f"a.{extension}")
    for name in ("a", "a.undo"):
        decision = judge(tmp_path / f"{name}.{extension}", Policy())
        assert decision.verdict == "ALLOW", decision.reason
