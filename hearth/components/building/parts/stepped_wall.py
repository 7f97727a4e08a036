"""Builds a slanting or curved wall, and its windows."""

from dataclasses import dataclass

from hearth.components.building.parts.wall import Elevation, PlannedWall
from hearth.components.building.parts.windows import ArchedWindow
from hearth.components.building.plan.stepped_walls import SteppedFace
from hearth.components.common.palette_lookup import palette_at
from hearth.components.common.part_names import PartNamer
from hearth.geometry import STEP, Box, Frame
from hearth.kernel import Build, Component, Contract, Offer, Param, Part, Site
from hearth.toolkit.stamps import Stamp

_SILL = Stamp("shelf", corner=(0, -1, 0))


@dataclass(frozen=True)
class GlassBlockWindow(Component):
    """Whole blocks of glass, since panes would not join across the steps of the wall. `stain` colours them."""

    type = "window.block"
    #: The frames of the cells outside it, which get a sill where they are free.
    outside: tuple[Frame, ...]
    stain: Param[str | None] = None

    @property
    def parameters(self) -> dict[str, object]:
        return {"stain": self.stain}

    def offer(self) -> Offer:
        return Offer(needs="window", size=(1, 2, 1))

    def negotiate(self, site: Site) -> Contract:
        return Contract(site.port.slot.grown(1), plan=site.choose("stain", self.stain))

    def realise(self, build: Build, plan: str | None) -> None:
        palette = palette_at(build.site)
        build.put(Box(0, 0, 0, 0, 1, 0), f"{plan}_stained_glass" if plan else palette.glass.removesuffix("_pane"))
        _SILL.adorn(build, palette, self.outside)


def place_stepped_wall(namer: PartNamer, face: SteppedFace) -> str:
    """Place a wall, with a port for each of its windows, and return its id."""
    to_wall, volume, stretch = face.frame.inverse(), face.volume, face.stretch
    along = [to_wall.pos((x, 0, z))[0] for x, z in stretch.columns]
    elevation = Elevation(
        cells=to_wall.region(face.cells),
        posts=[along[post] for post in stretch.posts],
        slits=[to_wall.pos(sill) for sill in face.sills],
        altitude=face.frame.origin[1],
        upstairs=face.level > 0,
        chamfered=not volume.slant,
    )
    finish = volume.finishes[face.level]
    height = volume.headroom(face.level)
    return namer.place(face.name, PlannedWall(len(along), height, finish=finish, elevation=elevation), face.frame)


def place_glass_blocks(namer: PartNamer, walls: dict[SteppedFace, str], asked: Part | None) -> None:
    """Attach the windows of some walls. `asked` is the program's own kind of window, whose stain they take."""
    stain = asked.stain if isinstance(asked, ArchedWindow) else None
    for face, wall in walls.items():
        to_wall = Frame(turns=face.frame.inverse().turns)
        window = GlassBlockWindow(tuple(Frame(to_wall.pos(STEP[side])) for side in face.stretch.sides), stain)
        for number, sill in enumerate(face.sills, 1):
            namer.attach(face.name.replace("_wall_", "_window_") + f"_{number}", window, wall, sill)
