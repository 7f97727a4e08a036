"""The bundled buildings. `benchmarks/buildings.py` runs each on 64 seeds."""

from dataclasses import replace
from pathlib import Path

import pytest
from building_support import house, of_kind, stood

from hearth import Scene, programs
from hearth.components import ArchedDoor, Plot, Square, Terrain, Volume, WideWindow, Wing, hanging_sign
from hearth.corpus import signature
from hearth.environment import ramp
from hearth.programs import PROGRAMS, inn
from hearth.styles import STYLES

BUILDINGS = [name for name, program in PROGRAMS.items() if program.kind == "building"]


@pytest.mark.parametrize("name", BUILDINGS)
def test_a_program_is_short_valid_in_every_style_and_varied(name):
    scenes = [PROGRAMS[name].build(seed, style=style) for seed, style in enumerate(STYLES)]
    assert all(scene.validate().ok for scene in scenes)
    assert [of_kind(scene, "building")[0].contract.facts["style"] for scene in scenes] == list(STYLES)
    assert len({signature(scene) for scene in scenes}) >= 3
    assert 10 <= len(Path(programs.__file__).parent.joinpath("buildings", f"{name}.py").read_text().splitlines()) <= 40


@pytest.mark.parametrize("seed", range(4))
def test_a_signature_ignores_palette_and_ornament(seed):
    style = list(STYLES.values())[seed]
    bare = replace(
        style, dormers=0, flower_boxes=0, awnings=0, greenery=0, ridge="plain", yards={"none": 1}, features={"none": 1}
    )
    variants = [inn.but(style=style, palette=palette) for palette in style.palettes[:2]]
    variants += [
        inn.but(style=bare),
        inn.but(style=style, window=WideWindow(), door=ArchedDoor(), sign=hanging_sign("Inn")),
    ]
    scenes = [stood(building, seed) for building in variants]
    assert len({scene.volume().digest() for scene in scenes}) == 4
    assert len({signature(scene) for scene in scenes}) == 1


def test_a_signature_ignores_rotation_and_footing():
    found = set()
    for facing, slope in (("south", 0), ("west", 0), ("south", -0.15)):
        scene = Scene(2)
        scene.place("land", Terrain(size=72, height=ramp(x=slope)))
        scene.place("square", Square(4), (26, 1 + round(26 * slope), 46))
        scene.place("plot", Plot(inn), (36, 0, 36), facing)
        found.add((signature(scene), scene.nodes["plot/footing"].contract.facts["measures"]["dug"]))
    assert len({each for each, _ in found}) == 1 and len(found) >= 2


def test_a_signature_ignores_dimensions_and_heeds_structure():
    def built(wing="store", **size):
        return signature(house(main=Volume(roof="steep", **size), wing=Wing(ground=[wing], roof="gable")))

    assert built(width=9, length=13) == built(width=13, length=19)
    assert len({built(), built(storeys=2), built("study")}) == 3
