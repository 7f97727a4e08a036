"""A small scene for each bundled component and form."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from hearth import Box, Component, Region, Scene, repeat, scatter
from hearth import components as c
from hearth.components.building.forms.built_in_roofs import ROOFS
from hearth.components.building.parts.doors import DOORS
from hearth.components.building.parts.windows import WINDOWS, Awning, FlowerBox
from hearth.components.building.yards import YARDS
from hearth.environment import constant, curve, ramp
from hearth.programs import countryside, inn
from hearth.programs.land.landforms import LANDFORMS
from hearth.styles import STYLES


class Exhibit(NamedTuple):
    caption: str
    scene: Scene
    #: The part of the scene to draw; by default all of it.
    shown: Box | Region | None = None
    view: str = "se"


#: The corner from which the front of something that faces this way is seen.
_FROM_THE_FRONT = {"south": "se", "west": "sw", "north": "nw", "east": "ne"}
#: Without the dormers, yards and other things that a style adds by itself.
_PLAIN = replace(
    STYLES["half-timbered"], features={"none": 1}, yards={"none": 1}, dormers=0, chimneys=0, greenery=0, oriels=0
)
_COTTAGE = c.Volume(ground=["hall"], width=9, length=11, roof="steep", gable_to_street=False)
_HOUSE = replace(_COTTAGE, upstairs=["bedroom"], length=13, jetty=False)


def _house(**parts: Any) -> c.Building:
    return c.Building(**{"style": _PLAIN, "palette": "tile", "main": _COTTAGE, **parts})


def _shown(building: Component) -> Scene:
    scene = Scene()
    scene.place("plot", c.Showcase(building))
    return scene


def _land(size: int, height: Any = 0, water: int | None = None) -> Scene:
    scene = Scene(1)
    scene.place("land", c.Terrain(size, height, water))
    return scene


def _around(caption: str, scene: Scene, name: str, margin: int = 2) -> Exhibit:
    box = scene.cells(name, descendants=True).bounds.grown(margin, up=0, down=1)
    return Exhibit(caption, scene, box, _FROM_THE_FRONT[scene.nodes[name].frame.facing])


def _alone(caption: str, scene: Scene, name: str) -> Exhibit:
    return Exhibit(caption, scene, scene.cells(name, descendants=True), _FROM_THE_FRONT[scene.nodes[name].frame.facing])


def _named(part: Component) -> str:
    return type(part).__name__


def _in_a_wall(*parts: Component, finish: str = "framed") -> Scene:
    """The first part is set into the wall, and any other is attached to it."""
    scene, host = _land(12, ramp(z=1).mask(6, 5)), "wall"
    scene.place("wall", c.Wall(length=5, height=5, finish=finish), (3, 2, 5))
    for part in parts:
        host = scene.attach(_named(part).lower(), part, host)
    return scene


def walls() -> Iterator[Exhibit]:
    for window in (each for name, each in WINDOWS.items() if name != "arched"):
        yield _around(_named(window), _in_a_wall(window, finish="stucco"), "wall", 1)
    # The arched one gets its hood only in a tall wall.
    chapel = _shown(_house(main=c.Volume(ground=["chapel"], walls="stone"), window=c.ArchedWindow()))
    yield _alone("ArchedWindow", chapel, next(node.id for node in chapel.nodes.values() if node.kind == "window"))
    for door in DOORS.values():
        yield _alone(_named(door), _in_a_wall(door), _named(door).lower())
    for part in (FlowerBox(), Awning()):
        yield _around(_named(part), _in_a_wall(c.Casement(), part, finish="stucco"), "wall", 1)
    for finish in ("framed", "stone", "logs", "boards", "panel"):
        yield _around(f"Wall, {finish}", _in_a_wall(c.ShutteredWindow(), finish=finish), "wall", 1)


def roofs() -> Iterator[Exhibit]:
    for name in ROOFS:
        main = (
            c.Tower(storeys=2, roof=name)
            if name in ("spire", "cap", "dome")
            else replace(_COTTAGE, width=11, length=15, roof=name)
        )
        yield Exhibit(name, _shown(_house(main=main, cover=c.Porch("canopy"))))


def volumes() -> Iterator[Exhibit]:
    additions: dict[str, dict[str, Any]] = {
        "Volume": {},
        "Wing": {"wing": c.Wing(side="front")},
        "LeanTo": {"shed": c.LeanTo(side="right")},
        "Link": {"link": c.Link(side="right"), "annex": c.Wing(of="link")},
        "Tower, square": {"tower": c.Tower(side="right", shape="square")},
        "Tower, octagon": {"tower": c.Tower(side="right", shape="octagon")},
        "Tower, round, tapering": {"tower": c.Tower(side="right", shape="round", taper=1)},
        **{f"shape {shape}": {"main": c.Volume(shape=shape, width=11, length=15)} for shape in ("L", "T")},
        "heading 45": {"main": replace(_HOUSE, heading=45)},
        "Wing, heading 45": {"wing": c.Wing(side="right", heading=45)},
        "jetty": {"main": replace(_HOUSE, jetty=True)},
        "skirts": {"main": replace(_HOUSE, skirts=True)},
        **{f"Porch, {form}": {"porch": c.Porch(form)} for form in ("porch", "veranda", "canopy", "balcony")},
        "Chimney": {"chimney": c.Chimney()},
        "Balcony": {"balcony": c.Balcony(stairs=True)},
        "Courtyard": {"court": c.Courtyard(), "wing": c.Wing(side="front")},
        **{f"Fitting, {kind}": {"fitting": c.Fitting(kind)} for kind in ("shopfront", "forge", "tables", "portico")},
    }
    for caption, parts in additions.items():
        yield Exhibit(caption, _shown(_house(**{"main": _HOUSE, **parts})))
    # An upper door must lead somewhere.
    scene = _land(64)
    scene.place("street", c.Lane([(0, 34), (63, 34)]))
    for name, x, side in (("west", 15, "right"), ("east", 47, "left")):
        scene.place(name, c.Plot(_house(main=_HOUSE, skyway=c.UpperDoor(side))), (x, 0, 29))
    scene.attach("it", c.Bridge("timber", height=0), "west/building:skyway", joins={"far": "east/building:skyway"})
    houses = Box.around([scene.cells(name, descendants=True).bounds for name in ("west", "east")])
    yield Exhibit("UpperDoor, with a Bridge", scene, houses.grown(1, up=0, down=1))


def fixtures() -> Iterator[Exhibit]:
    on_walls = {"hanging_sign": c.hanging_sign("Inn"), "bell": c.bell(), "hoist": c.hoist()}
    for caption, fixture in on_walls.items():
        yield _alone(caption, _shown(_house(main=_HOUSE, fixture=fixture)), "plot/building/fixture")
    for kind in YARDS:
        yield _around(f"yard, {kind}", _shown(_house(main=_HOUSE, fixture=c.yard(kind))), "plot/building/fixture")


def rooms() -> Iterator[Exhibit]:
    for name in c.PURPOSES:
        scene = _shown(_house(main=c.Volume(ground=[name], walls="framed")))
        room = scene.nodes[f"plot/building/{name}"].contract.envelope
        assert room
        # The two far walls stay, and the near ones and the ceiling go.
        yield Exhibit(name, scene, Box(room.x0 - 1, room.y0 - 1, room.z0 - 1, room.x1, room.y0 + 2, room.z1))


def furniture() -> Iterator[Exhibit]:
    main_pieces = {piece for purpose in c.PURPOSES.values() for piece in purpose.main}
    for name, piece in c.FURNITURE.items():
        main = ("altar",) if piece.in_rows else ()  # rows need something to face
        showroom = c.Purpose("showroom", area=63, min_width=7, main=main, pieces=(name,))
        if name in main_pieces and not piece.in_rows:  # it then gets its wall before the windows do
            showroom = replace(showroom, main=(name,), pieces=())
        scene = _shown(_house(main=c.Volume(ground=[showroom]), style="mediterranean", palette="whitewash"))
        yield _alone(name, scene, f"plot/building/showroom/{name}")


def palettes() -> Iterator[Exhibit]:
    for name, style in STYLES.items():
        for palette in style.palettes:
            yield Exhibit(f"{name}, {palette.name}", _shown(inn.but(style=name, palette=palette.name)))


def plants() -> Iterator[Exhibit]:
    single = {f"Tree, {name}": c.Tree(name) for name in c.SPECIES}
    for caption, part in (single | {_named(each): each for each in (c.Bush(), c.Boulder(), c.FallenLog())}).items():
        scene = _land(30)
        scene.attach("it", part, "land", (15, 15))
        yield _around(caption, scene, "it")
    for caption, scene, cover in (
        ("Grass", _land(8), scatter(c.Grass(), 16)),
        ("Meadow", _land(32), c.Meadow(0.5, flowers=3)),
        ("Reeds", _land(20, 1 - ramp(z=0.25), water=0), c.Reeds(3)),
        ("Vines", _land(20, 7 * ramp(z=1).mask(11, 9)), c.Vines(3)),
        ("Wilds", _land(64, ramp(z=-0.15)), c.Wilds(2)),
    ):
        scene.place("cover", cover)
        yield Exhibit(caption, scene)


def _banks() -> Scene:
    scene = _land(32, constant(2).carve(curve([(-9, 16), (40, 16)], 9), bank=2), water=0)
    scene.place("north", c.Landing(), (16, 3, 9), "south")
    scene.place("south", c.Landing(), (16, 3, 23), "north")
    return scene


def adapters() -> Iterator[Exhibit]:
    falls = {c.Plinth: 0.1, c.CutAndFill: 0.25, c.SteppedFoundation: 0.5, c.RetainedTerrace: 0.5, c.Stilts: 0.6}
    for footing, fall in falls.items():
        scene = _land(44, ramp(x=-fall) + 22 * fall)
        scene.place("street", c.Square(2), (22, 1, 34))
        scene.place("house", c.Plot(_house(), footings=[footing]), (22, 0, 27))
        yield _around(footing.__name__, scene, "house", 3)
    scene = _land(48, ramp(z=-0.45))
    scene.place("street", c.Square(3), (24, -15, 35))
    scene.place("house", c.Plot(_house()), (24, 0, 26))
    yield _around("Approach and Footpath", scene, "house", 4)
    for kind in ("stone", "timber"):
        scene = _banks()
        scene.attach("it", c.Bridge(kind), "north", joins={"far": "south"})
        yield _around(f"Bridge, {kind}", scene, "it", 4)
    scene = _banks()
    scene.attach("it", c.Jetty(8), "north")
    yield _around("Jetty", scene, "it", 4)
    scene = _land(24)
    scene.attach("it", c.Pool(), "land", (12, 12))
    yield _around("Pool", scene, "it")


def places() -> Iterator[Exhibit]:
    standing = c.Well(), c.Stall(), c.VillageBell(), c.Signpost("Inn"), c.LampPost(), c.Square()
    for part in (*standing, c.Garden(), c.Pen(), c.CropField(), c.Hayfield(), c.Orchard()):
        scene = _land(48)
        scene.place("it", part, (24, 1, 24))
        yield _around(_named(part), scene, "it")
    bend = [(6, 24), (6, 6), (28, 6)]
    for course, scene, y in (
        (c.Lane(bend), _land(34, ramp(x=0.1)), 0),
        (c.Boardwalk(bend), _land(34, -3, water=0), 2),
        (c.Arcade(bend), _land(34), 1),
        (c.Rampart(bend), _land(34), 0),
    ):
        scene.place("it", course, (0, y, 0))
        yield _around(_named(course), scene, "it")
    scene = _land(56, ramp(x=0.1))
    scene.place("street", c.Lane([(0, 44), (55, 44)]))
    house = c.Building(style="half-timbered", main=c.Volume(upstairs=["bedroom"]))
    scene.place("it", c.Row(home=repeat(house, 3)), (10, 0, 34))
    yield _around("Row", scene, "it")
    stored = Path(__file__).parents[2] / "samples/inn/seed-0-half-timbered.litematic"
    yield Exhibit("Prefab, with birch for spruce", _shown(c.Prefab(stored, swaps={"spruce": "birch"})))


def landforms() -> Iterator[Exhibit]:
    for name in LANDFORMS:
        scene = Scene()
        scene.place("land", countryside(0, landform=name))
        yield Exhibit(name, scene)


class Sheet(NamedTuple):
    exhibits: Callable[[], Iterator[Exhibit]]
    columns: int


SHEETS = (
    Sheet(walls, 6),
    Sheet(roofs, 5),
    Sheet(volumes, 4),
    Sheet(fixtures, 5),
    Sheet(palettes, 5),
    Sheet(rooms, 5),
    Sheet(furniture, 10),
    Sheet(adapters, 5),
    Sheet(places, 4),
    Sheet(plants, 5),
    Sheet(landforms, 3),
)
