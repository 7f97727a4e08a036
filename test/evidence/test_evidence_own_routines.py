"""Hearth on its own ladder, whole and with defects planted in its real source."""

import pytest
from evidence_support import ROOT, hearth
from sampling import sampled

from hearth.evidence.ladder.climb import ClimbSettings, climb
from hearth.evidence.ladder.host_side import Source

pytestmark = [pytest.mark.usefixtures("sandbox"), pytest.mark.thorough]

PLANTING = """
from importlib.machinery import SourceFileLoader as Loader
unchanged = Loader.get_code
def planted(loader, name):
    if name != {module!r}:
        return unchanged(loader, name)
    source = loader.get_source(name)
    assert source.count({old!r}) == 1
    return compile(source.replace({old!r}, {new!r}), name, "exec")
Loader.get_code = planted
"""
DEFECTS = [
    ("light", "physics.light", "near | far == tables", "near & far == tables"),
    ("light", "physics.light", "~shaded & (opacity == 0)", "~shaded & (opacity <= 1)"),
    ("walking", "physics.stances", "STEP_HEIGHT = 19", "STEP_HEIGHT = 15"),
    ("walking", "physics.stances", "PLAYER_HEIGHT = 58", "PLAYER_HEIGHT = 48"),
    ("neighbours", "blocks.neighbours.connections", "joined[:2] != joined[2:]", "joined[0] != joined[2]"),
    ("neighbours", "blocks.neighbours.connections", '"pane": named(*_PANES, *_WALLS)', '"pane": named(*_PANES)'),
    ("rotation", "blocks.orientation", "_OTHER_HAND.get(word, word) if frame.mirrored else word", "word"),
    ("rotation", "blocks.orientation", "+ 4 * frame.turns", "- 4 * frame.turns"),
    ("packing", "formats.encoding.bits", "words[word + 1] |= value >>", "words[word + 1] &= value >>"),
    ("packing", "formats.encoding.bits", ".view(np.int64)", ""),
]


def climbed(routine, *change):
    spec, a, b = (Source.of(ROOT / "test/ladders" / routine / name) for name in ("spec.py", "a.py", "b.py"))
    if change:
        module, old, new = change
        a = a._replace(code=PLANTING.format(module=f"hearth.{module}", old=old, new=new).encode() + a.code)
    return climb(spec, a, b, ClimbSettings())


@pytest.mark.parametrize("routine", ["light", "walking", "neighbours", "rotation", "packing"])
def test_a_routine_reaches_v3(routine):
    report = climbed(routine)
    assert report.strictly_clean, report.rungs


@pytest.mark.corpus
def test_so_does_the_way_that_light_is_spread_in_large_boxes():
    assert climbed("light", "physics.light", "_LARGE = 100_000", "_LARGE = 0").strictly_clean


@pytest.mark.parametrize(("routine", "module", "old", "new"), sampled(DEFECTS, 2))
def test_a_planted_defect_lowers_the_level(routine, module, old, new):
    report = climbed(routine, module, old, new)
    assert report.level in ("V0", "V1") and report.counterexample, report.rungs


@pytest.mark.parametrize(
    "component", sampled(["examples/extension/hearth_garden/pots.py:StainedWindow", "OrielWindow", "ArchedDoor"], 3)
)
def test_a_component_is_certified(component, monkeypatch):
    monkeypatch.chdir(ROOT)
    assert hearth("ladder", "certify", component, "--examples", 24)["strictly_clean"]


PART = """
from dataclasses import dataclass
from hearth import Box, Component, Contract, Offer

@dataclass(frozen=True)
class Part(Component):
    type = "window.mine"
    def offer(self): return Offer(needs={needs!r})
    def negotiate(self, site): return Contract(site.port.slot.grown(1), plan=site.port.slot)
    def realise(self, build, slot): {realise}
"""


@pytest.mark.parametrize(
    ("needs", "realise", "promise"),
    sampled(
        [
            ("window", "build.put(slot, 'oak_fence')", "sealing"),
            ("window", "build.put(slot, 'glass'); build.put((0, 0, slot.z0 - 1), 'stone')", "clearance"),
            ("window", "build.put(slot, 'glass' if slot.z0 > -2 else 'bricks')", "daylight"),
            ("door", "build.put(slot, 'glass')", "passage"),
        ],
        3,
    ),
)
def test_a_component_that_breaks_a_promise_is_not(tmp_path, needs, realise, promise):
    (file := tmp_path / "my part.py").write_text(PART.format(needs=needs, realise=realise))
    report = hearth("ladder", "certify", f"{file}:Part", "--examples", 24, code=1)
    assert report["level"] == "V1" and promise in report["counterexample"]["why"]


def test_an_entrants_package_never_runs_in_the_spec_or_the_rival(tmp_path):
    (package := tmp_path / "sitecustomize").mkdir()
    (package / "__init__.py").write_text("import sys\nif 'foreign' not in sys.modules: sys.exit()")
    (package / "part.py").write_text(PART.format(needs="window", realise="build.put(slot, 'glass')"))
    report = hearth("ladder", "certify", f"{package}/part.py:Part", "--examples", 4)
    assert report["level"] == "V3" and "sitecustomize/" in report["files"]
