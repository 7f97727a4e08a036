"""From a block to its stairs and slab, and back."""

import pytest

from hearth.blocks import block
from hearth.blocks.families import WOODS, cut_from, source_of
from hearth.blocks.registry import KINDS
from hearth.components.age.materials import broken_form


def test_all_stairs_and_slabs_are_cut_from_their_source():
    for name in KINDS:
        form = name.rpartition("_")[2]
        if form in ("stairs", "slab") and name != "petrified_oak_slab":
            assert cut_from(source_of(name), form).name == name


def test_every_block_breaks_into_something_with_stairs_and_a_slab():
    for material in {broken_form(block(name).id) for name in KINDS}:
        assert cut_from(material, "stairs") and cut_from(material, "slab"), material


@pytest.mark.parametrize("wood", WOODS)
def test_a_log_breaks_into_its_own_planks(wood):
    log = next(name for name in (f"{wood}_log", f"{wood}_stem", f"{wood}_block") if name in KINDS)
    assert broken_form(block(log).id) == broken_form(block(f"stripped_{log}").id) == f"{wood}_planks"
