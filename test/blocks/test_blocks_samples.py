import pytest
from formats_support import read_litematic

from hearth.blocks import UNKNOWN, leaking, neighbour_updates, unpaired, unsupported
from hearth.geometry import Region


@pytest.mark.parametrize("name", ["v5_simple_neg", "v6_multiregion", "v6_sorter", "v7_door"])
def test_the_rules_find_nothing_in_builds_saved_from_the_game(name, samples):
    volume = read_litematic((samples / "schematics" / f"{name}.litematic").read_bytes()).volume
    volume.outside = UNKNOWN
    keys = Region.of(volume.box).keys
    assert len(neighbour_updates(volume.read, keys)[0]) == 0
    assert [finding for rule in (unpaired, unsupported, leaking) for finding in rule(volume.read, keys)] == []
