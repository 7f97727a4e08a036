"""Huge, negative, infinite and NaN values are refused where they are given, with the limit."""

import math

import pytest
from cli_support import invoke

from hearth import Box, Frame, Limits, Refused, Region, Scene, arrange, between, constrain, one_of, repeat, scatter
from hearth import components as parts
from hearth.environment import constant, disc, noise, pond
from hearth.programs import countryside, vale

NAN, INF = math.nan, math.inf
CUBE = Region.of(Box(0, 0, 0, 1, 1, 1))


def placed(part, at=(0, 0, 0)):
    Scene(0).place("part", part, at)


def on_land(part):
    scene = Scene(0)
    scene.place("land", parts.Terrain(size=80))
    if part.offer().needs:
        scene.attach("part", part, "land", (12, 12))
    else:
        scene.place("part", part)


def land(**settings):
    placed(parts.Terrain(size=8, **settings))


def roofed(**settings):
    placed(parts.Building(main=parts.Volume(width=13, roof=parts.RoofForm("own", **settings))))


#: A call, the values that it must refuse, and what the refusal must say.
CASES = [
    (lambda v: land(height=v), (1e18, -1e7, 1e308), r"its height .* limit of 1,000,000"),
    (lambda v: land(height=constant(v) * v), (1e9, 1e200), r"its height"),
    (lambda v: land(water=v), (10**30, -(10**7)), r"water=.* to 1,000,000"),
    (lambda v: pond(disc((4, 4), 2), level=v), (10**7, -(10**30)), r"level=.* to 1,000,000"),
    (lambda v: land(ponds=[pond(constant(v) / v, level=0)]), (0,), r"outline=.* NaN"),
    (lambda v: noise(v), (1e18, 1e-300), r"scale=.* to 1,000,000,000,000"),
    (lambda v: noise(9, variant=v), (10**30,), r"variant=.* from"),
    (lambda v: noise(9)(v, 0), (1e30, INF, NAN), r"finite points within 1e\+18"),
    (lambda v: countryside(0, v), (0, 10**7, NAN), r"size=.* 1 to 16,384"),
    (lambda v: vale(0, v), (-5, 10**7, INF), r"size=.* 1 to 16,384"),
    (lambda v: between(0, v), (10**30, INF, NAN), r"high=.* to 1,000,000,000,000,000,000"),
    (lambda v: placed(parts.Terrain(size=between(1, v))), (10**9,), r"size=between.* limit of 100,000"),
    (lambda v: one_of(1, 2, weights=(1, v)), (1e308, INF, NAN), r"weights=.* from 0 to"),
    (lambda v: repeat("hall", v), (10**7,), r"at most 10,000"),
    (lambda v: placed(arrange(wall=repeat(parts.Wall(), one_of(v)))), (10**7, -1), r"above 10,000"),
    (lambda v: placed(arrange(wall=repeat(parts.Wall(), v))), (5000,), r"limit of 2048 wide"),
    (lambda v: scatter(parts.Grass(), 5, spacing=v), (0, INF, NAN), r"spacing=.* 1 to 1,000,000"),
    (lambda v: on_land(scatter(parts.Grass(), 5, prefer=lambda x, z, seed: x * v)), (NAN,), r"prefer=.* NaN"),
    (lambda v: Limits(width=v), (-1, NAN), r"width=.* 0 or more"),
    (lambda v: Limits(draws=v), (0, INF), r"draws=.* whole number of 1 or more"),
    (lambda v: constrain(parts.Wall(), within=Box(0, 0, 0, v, 9, 9)), (INF, NAN), r"six finite numbers"),
    (lambda v: placed(parts.Wall(), Frame((v, 0, 0))), (INF, NAN), r"three finite numbers"),
    (lambda v: Region.of(Box(0, 0, 0, v, v, v)), (10**4,), r"limit of 268,435,456 cells"),
    (lambda v: CUBE.mask(Box(0, 0, 0, v, v, v)), (10**4,), r"limit of 268,435,456 cells"),
    (lambda v: CUBE.moved(dy=v), (2**21, -(10**30)), r"more than 1,000,000 blocks"),
    (lambda v: on_land(parts.Pool(radius=v)), (10**4, 10**30), r"limit of 2048 wide"),
    (lambda v: on_land(parts.Square(radius=v)), (10**4, 10**30), r"limit of 2048 wide"),
    (lambda v: on_land(parts.Meadow(flowers=v)), (-1, INF, NAN), r"flowers=.* finite, and 0 or more"),
    (lambda v: roofed(profile=(2, v)), (10**7,), r"profile .* 0 to 256"),
    (lambda v: roofed(profile=(2, v)), (250,), r"limit of 384"),
    (lambda v: roofed(verge=v), (-1, 10**7, NAN), r"verge .* 0 to 10"),
    (lambda v: parts.Purpose("den", area=v), (0, 10**7, NAN), r"area=.* 1 to 1,521"),
    (lambda v: parts.Purpose("den", extra_height=v), (-1, 10**7, INF), r"extra_height=.* 0 to 64"),
    (lambda v: parts.Purpose("den", stock={"bread": v}), (0, 10**7, NAN), r"stock of bread .* 1 to 1,728"),
    (lambda v: parts.Fixture(parts.Grass(), Box(0, 0, 0, v, v, v)), (10**4, NAN), r"space .* -64 to 64"),
    (lambda v: parts.Boughs(v, (2, 2), (2, 2)), (0, 10**7, NAN), r"limbs=.* 1 to 100"),
    (lambda v: parts.Stilts(CUBE, fill=v), (-1, 10**7, NAN), r"Stilts\(fill=.* 0 to 384"),
    (lambda v: parts.Footpath(cut=v), (-1, 10**7, NAN), r"cut=.* 0 to 384"),
    (lambda v: parts.Bridge(height=v), (-1, 10**7, NAN), r"height=.* 0 to 384"),
    (lambda v: parts.Jetty(height=v), (-1, INF), r"height=.* 0 to 384"),
    (lambda v: parts.Approach(3, fall=v), (10**7, NAN), r"fall=.* -384 to 384"),
    (lambda v: parts.Boardwalk([(0, 0), (9, 0)], height=v), (-1, NAN), r"height=.* 0 to 384"),
    (lambda v: on_land(parts.Settlement(home=repeat(parts.Building(), v))), (5000,), r"limit of 1,000"),
    (lambda v: on_land(parts.Settlement(home=repeat(parts.Building(), v))), (500,), r"could not hold more than"),
    (lambda v: on_land(parts.Town(terraced={"home": repeat(parts.Building(), v)})), (5000,), r"limit of 1,000"),
]


@pytest.mark.parametrize(
    ("call", "value", "message"), [(call, value, message) for call, values, message in CASES for value in values]
)
def test_it_is_refused_with_its_limit(call, value, message):
    with pytest.raises((ValueError, Refused), match=message):
        call(value)


def test_land_may_still_lie_far_from_zero():
    scene = Scene(0)
    scene.place("land", parts.Terrain(size=8, height=900_000))
    assert scene.bounds.y1 == 900_000


@pytest.mark.parametrize("text", ["NaN", "-Infinity", "1e999"])
def test_the_command_line_passes_only_finite_numbers_to_a_program(tmp_path, text):
    (program := tmp_path / "hill.py").write_text("def build(seed, height=1.0): ...")
    assert "--height takes finite numbers" in invoke("build", program, f"--height={text}", code=2).output
