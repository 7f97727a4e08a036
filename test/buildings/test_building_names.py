"""A misspelt name in a building program fails where it is written, and a program's own names are accepted."""

import inspect
import sys
from dataclasses import replace

import pytest
from building_support import house, of_kind, stood, types
from cli_support import invoke

from hearth import between, depends, maybe, one_of, repeat, shared
from hearth.components import (
    PURPOSES,
    ArchedWindow,
    Balcony,
    Building,
    Chimney,
    Furniture,
    LeanTo,
    Link,
    Porch,
    Purpose,
    RoofForm,
    Stamp,
    Tower,
    UpperDoor,
    Volume,
    Wall,
    Wing,
    bell,
    hoist,
    yard,
)
from hearth.persistence import semantic_digest
from hearth.styles import STYLES, Palette


@pytest.mark.parametrize(
    "rooms",
    [
        "kichen",
        "KITCHEN",
        ["hall", "kichen"],
        one_of("hall", "kichen", weights=(1e9, 1)),
        ("hall", maybe("kichen", 0.001)),
        repeat("kichen", between(0, 1)),
        one_of(["hall"], ["hall", maybe(repeat(one_of("store", "kichen"), 2))]),
        [["hall", ["kichen"]]],
        shared("room", one_of("hall", "kichen")),
        [Purpose("apothecary"), None, "kichen"],
    ],
    ids=repr,
)
def test_a_misspelt_room_fails_when_its_volume_is_constructed(rooms):
    for kind in (Volume, Wing, LeanTo, Link, Tower):
        for field in ("ground", "upstairs", "attic", "cellar"):
            with pytest.raises(ValueError, match="did you mean 'kitchen'") as caught:
                kind(**{field: rooms})
            assert str(caught.value).startswith(f"{kind.__name__}({field}=...): no room ")
            assert str(caught.value).endswith(", ".join(PURPOSES))


def test_a_room_that_is_like_no_other_is_refused_with_the_list():
    with pytest.raises(ValueError, match="no room 'xyzzy'; there are hall, kitchen"):
        Volume("xyzzy")


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (lambda: Wing(roof=one_of("shed", "gambrell")), "gambrel"),
        (lambda: Volume(roof=maybe(RoofForm("mansard", wings="stepe"))), "steep"),
        (lambda: Volume(walls=maybe("stuco")), "stucco"),
        (lambda: Wing(side=one_of("left", "rihgt")), "right"),
        (lambda: Tower(shape=one_of("square", "octogon")), "octagon"),
        (lambda: Porch(one_of("porch", "verandah")), "veranda"),
        (lambda: UpperDoor(side=maybe("frnt")), "front"),
        (lambda: yard("woodshead"), "woodshed"),
        (lambda: bell(where="dor"), "door"),
        (lambda: Wall(finish="stoen"), "stone"),
        (lambda: Purpose("lab", main="bookcse"), "bookcase"),
        (lambda: Purpose("lab", fire="harth"), "hearth"),
        (lambda: Purpose("lab", floor="tile"), "tiles"),
        (lambda: Purpose("lab", stock={"suger": 3}), "sugar"),
        (lambda: Furniture("couch", Stamp("cloth"), cloth="purpel"), "purple_wool"),
        (lambda: Building(stairs=one_of("straight", "spirral")), "spiral"),
        (lambda: Building(window=one_of("wide", "latice")), "lattice"),
        (lambda: Building(window=ArchedWindow(stain=one_of("red", "bleu"))), "blue_stained_glass_pane"),
        (lambda: Building(door=maybe("glased")), "glazed"),
        (lambda: Building(style=one_of("nordic", "mediteranean")), "mediterranean"),
        (lambda: Building(style=replace(STYLES["nordic"], roofs={"gabel": 1})), "gable"),
        (lambda: Building(style=replace(STYLES["nordic"], roofs={RoofForm("m", wings="stepe"): 1})), "steep"),
        (lambda: Building(palette=one_of("slate", "thach")), "thatch"),
        (lambda: Building().but(style="nordic", palette="tared"), "tarred"),
        (lambda: Building(adjacent=[("hall", "kichen")]), "kitchen"),
        (lambda: Building(stack=maybe(Chimney(one_of("hall", "kichen")))), "kitchen"),
        (lambda: Building(main=Volume([Purpose("apothecary")]), stack=Chimney("apothecery")), "apothecary"),
        (lambda: Building(nave=Volume(), lift=maybe(hoist(on="nav"))), "nave"),
        (lambda: Building(main=Volume(), passage=Link(), end=maybe(Volume(of="pasage"))), "passage"),
        (lambda: Building(deck=Balcony(on="mainn")), "main"),
    ],
)
def test_any_other_misspelt_name_fails_before_anything_is_placed(written, meant):
    with pytest.raises(ValueError, match=f"did you mean '{meant}'"):
        written()


def test_a_room_that_depends_on_a_draw_is_checked_when_it_is_drawn():
    main = Volume(ground=depends("stairs", lambda _: ["kichen"]))
    with pytest.raises(ValueError, match=r"did you mean 'kitchen'\? There are hall"):
        house(main=main)


def test_a_chimney_for_an_unheard_of_room_names_its_line_when_placed():
    chimney, line = Chimney(serves="ballroom"), inspect.currentframe().f_lineno
    with pytest.raises(ValueError, match=f"on line {line} of test_building_names.py: no room 'ballroom'"):
        house(stack=chimney)


def test_the_line_of_a_chimney_changes_no_scene():
    first = Chimney(serves="hall")
    second = Chimney(serves="hall")
    assert first == second
    assert semantic_digest(house(stack=first)) == semantic_digest(house(stack=second))


def test_a_chimney_may_come_before_the_purpose_that_it_serves_however_like_a_built_in_one():
    scene = house(
        stack=Chimney(serves="kitchens"),
        adjacent=[("hall", "kitchens")],
        main=Volume(["hall", Purpose("kitchens", fire="range")], roof=RoofForm("gables", wings="low")),
    )
    assert types(scene, "room") == {"hall", "kitchens"}
    assert len(of_kind(scene, "chimney")) == 1


def test_a_purpose_from_depends_may_be_served():
    rooms = depends("stairs", lambda _: [Purpose("kitchens")])
    assert types(house(main=Volume(rooms), stack=Chimney("kitchens")), "room") == {"kitchens"}


def test_but_may_bring_the_room_volume_and_palette_that_a_building_names():
    unfinished = Building(main=Volume(), wing=Wing(), stack=Chimney("apothecary"), lift=bell("wing2"), palette="barn")
    style = replace(STYLES["nordic"], palettes=(Palette("barn"),))
    scene = stood(unfinished.but(wing=None, wing2=Wing([Purpose("apothecary")]), style=style))
    assert types(scene, "room") == {"hall", "apothecary"}


def test_a_style_file_is_not_read_before_the_building_is_placed(tmp_path):
    file = tmp_path / "mine.TOML"
    building = Building(style=str(file), palette="tiles")
    file.write_text("[palettes.tiles]\nroof = 'bricks'")
    assert "bricks" in {state.name for state in stood(building).blocks.values()}


def test_a_style_is_still_found_in_any_case_and_spacing():
    assert Building(style="Half Timbered").style == "Half Timbered"


PROGRAM = """\
from hearth import Scene, maybe, one_of
from hearth.components import Building, Chimney, Showcase, Volume, Wing

inn = Building(
    main=Volume(ground=["taproom", "kitchen"]),
    wing=maybe(Wing(ground=one_of("store", "stable")), 0.01),
    stack=Chimney(serves="taproom"),
)

def build(seed):
    scene = Scene(seed)
    scene.place("inn", Showcase(inn))
    return scene
"""


@pytest.mark.parametrize(
    ("right", "wrong", "expected"),
    [
        ('"stable"', '"stabel"', ["mine.py, line 6", 'one_of("store", "stabel")', "did you mean 'stable'"]),
        ('serves="taproom"', 'serves="taprom"', ["line 7 of mine.py", "did you mean 'taproom'"]),
    ],
)
def test_the_command_shows_the_users_line_and_the_rooms(tmp_path, monkeypatch, right, wrong, expected):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    (tmp_path / "mine.py").write_text(PROGRAM.replace(right, wrong), encoding="utf-8-sig", newline="\r\n")
    output = " ".join(invoke("build", "mine.py", code=2).output.split())
    for text in (*expected, ", ".join(PURPOSES)):
        assert text in output
    assert "Traceback" not in output
    assert not list(tmp_path.glob("output.*"))
