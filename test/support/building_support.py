"""Standing one building up, and reading back what was built."""

import pytest

from hearth import Refused, Scene
from hearth.components import Building, Showcase

HOUSE = "plot/building"


def stood(building, seed=0):
    scene = Scene(seed)
    scene.place("plot", Showcase(building))
    report = scene.validate()
    assert report.ok, report
    return scene


def house(seed=0, style="half-timbered", **parts):
    return stood(Building(style=style, **parts), seed)


def refusal(**parts):
    with pytest.raises(Refused) as caught:
        house(**parts)
    return caught.value


def of_kind(scene, kind):
    return [node for node in scene.nodes.values() if node.kind == kind]


def types(scene, kind):
    return {node.type.partition(".")[2] for node in of_kind(scene, kind)}


def structure(scene):
    return scene.nodes[HOUSE].contract.facts["structure"]


def blocks_of(scene, part):
    return {cell: scene.blocks[cell] for cell in scene.cells(f"{HOUSE}/{part}", descendants=True)}


def extent(scene, prefix):
    """The box around the parts whose names start so."""
    from_parts = [cell for name in scene.nodes if name.startswith(f"{HOUSE}/{prefix}") for cell in scene.cells(name)]
    return [range(min(axis), max(axis) + 1) for axis in zip(*from_parts, strict=True)]
