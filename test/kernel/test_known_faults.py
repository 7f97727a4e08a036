"""Faults that a contract declares are reported apart, and excuse nothing else."""

import pytest
from toys import Slab, toy

from hearth import Contract, Fault, Incompatible, KnownFault, Region, Scene
from hearth.persistence import check_file, export_scene

TORCH = KnownFault("blocks.support", Region.of((2, 1, 0)), "the torch stands on nothing")
BLOCKS = {"stone": [(1, 0, 0), (1, 1, 0)], "torch": (2, 1, 0)}


def scene_with(known, facing="south", **blocks):
    scene = Scene()
    scene.place("land", Slab(top=0))
    scene.place("shrine", toy(Contract(known_faults=known), **blocks), (4, 1, 4), facing=facing)
    return scene


def test_a_known_fault_is_built_turned_stored_and_listed_apart(tmp_path):
    scene = scene_with([TORCH], "west", **BLOCKS)
    report = scene.validate()
    assert report.ok and report.inherited == (Fault("blocks.support", "shrine", (4, 2, 6), TORCH.why),)
    stored = check_file(export_scene(scene, tmp_path / "shrine.litematic").output)
    assert stored.ok and [each.at for each in stored.inherited] == [scene.to_schematic((4, 2, 6))]


@pytest.mark.parametrize(
    "known", [KnownFault("blocks.pairs", TORCH.cells, "half"), KnownFault(TORCH.rule, Region.of((3, 1, 0)), "other")]
)
def test_it_excuses_no_other_rule_and_no_other_cell(known):
    with pytest.raises(Incompatible, match="torch needs"):
        scene_with([known], **BLOCKS)
