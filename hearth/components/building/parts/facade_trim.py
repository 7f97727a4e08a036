"""The small things that give a facade depth: brackets, beam ends, crossed logs and banners."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any

from hearth.components.building.plan.building_plan import BuildingPlan
from hearth.components.building.plan.massing.placed_volume import BAY
from hearth.components.building.plan.wall_faces import WallFace
from hearth.components.common.palette_lookup import palette_at
from hearth.geometry import Box, Frame
from hearth.kernel import Build, Component
from hearth.toolkit.stamps import Stamp
from hearth.toolkit.walls import MASONRY

_BRACKET, _CORBEL = Stamp("bracket^"), Stamp("corbel^")
_STEPPED_BRACKET = Stamp("bracket^ / joist", "- / bracket^", corner=(0, -1, 0))
_PEG, _BEAM_END, _PURLIN = Stamp("{joinery}_button"), Stamp("fence"), Stamp("joist", "joist")
_LOG_END, _BANNER = Stamp("{timber}[axis=z]"), Stamp("banner")
_BAND = Stamp("{base_slab}[type=top]")
_UPRIGHT = Stamp("fence")
_WEATHERING = Stamp("coping^")
#: For a bay that has neither window nor door, by finish: closed shutters, a trellis, a lamp or a brace.
_SHUT = Stamp("shelf / shutter / shutter / lid")
_BLIND = {
    "stucco": (
        _SHUT,
        Stamp("- / bracket^ / bush"),
        Stamp("- / - / lamp / fence"),
    ),
    "stone": (Stamp("corbel^ / shutter / shutter"), Stamp("- / - / lamp / fence")),
    "panel": (Stamp("- / shutter shutter shutter / shutter shutter shutter", corner=(-1, 0, 0)),),
}
_FRAMED = ("framed", "boards", "panel")


@dataclass(frozen=True, eq=False)
class Trim(Component):
    """Each stamp at each of its frames, wherever the cells are still free."""

    type = "trim.facade"
    places: Mapping[Stamp, list[Frame]]

    @property
    def parameters(self) -> Mapping[str, Any]:
        return {}

    def realise(self, build: Build, plan: None) -> None:
        palette = palette_at(build.site)
        for stamp, frames in self.places.items():
            stamp.adorn(build, palette, frames)


def _blind_bays(plan: BuildingPlan, face: WallFace) -> Iterator[int]:
    """The middle of each bay that shows nothing but wall."""
    openings = [x for x, _, _ in (*face.wide, *face.narrow, *face.doors)]
    for left, right in face.bays if face.height >= 4 else ():
        x = (left + right) // 2
        before = face.frame.box(Box(x - 1, 0, 1, x + 1, 2, 2))
        if (
            right - left >= BAY
            and not any(left <= each <= right for each in openings)
            and plan.shell.is_outdoors(before)
            and not before.overlaps(plan.entrance.approach)
        ):
            yield x


def trim_for(plan: BuildingPlan) -> Trim:
    places: dict[Stamp, list[Frame]] = defaultdict(list)
    taken = plan.shell.taken()

    def add(face: WallFace, stamp: Stamp, x: int, y: int, under: bool = False) -> bool:
        """On the wall at a cell, if it is in the open and, with `under`, has something to carry."""
        shell, at = plan.shell, face.frame.pos
        fits = shell.is_wall(at((x, y, 0))) and not taken[shell.index(at((x, y, 1)))]
        if fits and (not under or taken[shell.index(at((x, y + 1, 1)))]):
            places[stamp].append(face.frame._replace(origin=at((x, y, 1))))
            return True
        return False

    for face in (face for face in plan.faces if face.outer and face.level >= 0):
        volume, top = face.volume, face.height
        topmost = face.level == volume.top
        deep = volume.roof.deep_eaves if topmost else face.level + 1 in volume.skirts
        for x in face.posts:
            if deep:
                add(face, _STEPPED_BRACKET, x, top, under=True) or add(face, _STEPPED_BRACKET, x, top - 1, under=True)
            elif top > 2:
                stamp = (
                    _CORBEL
                    if face.finish == "stucco" or (face.finish == "stone" and volume.kind == "tower")
                    else _BRACKET
                )
                add(face, stamp, x, top - 1, under=True) or add(face, stamp, x, top, under=True)
            if face.level > 0 and face.finish in _FRAMED and face.level not in volume.skirts:
                add(face, _PEG, x, -1)
        for number, x in enumerate(_blind_bays(plan, face), face.level):
            options = _BLIND.get(face.finish, (_SHUT,))
            add(face, options[number % len(options)], x, 0)
        if volume.kind == "tower" and face.finish in MASONRY and face.level in (1, volume.top):
            for x in range(face.posts[0], face.posts[-1] + 1):
                add(face, _WEATHERING if face.level == 1 else _CORBEL, x, -1)
        elif face.finish == "stucco" and face.level > 0 and volume.kind != "tower":
            for x in range(face.length):
                add(face, _BAND, x, -1)
        if face.finish == "logs" and not (deep or volume.cut):
            for x, y in product(face.posts[1:-1], range(top - 1)):
                add(face, _UPRIGHT, x, y)
        if face.finish == "logs":
            for x in (0, face.length - 1):
                for y in range(face.side in ("east", "west"), top, 2):
                    add(face, _LOG_END, x, y)
        if topmost and volume.roof.decked:
            for x in range(1, face.length - 1, 2):
                add(face, _BEAM_END, x, top - 1)
        if topmost and volume.is_gable(face.side) and volume.roof.verge > 1:
            for x in sorted(
                {0, face.length // 4, face.length // 2, face.length - 1 - face.length // 4, face.length - 1}
            ):
                any(add(face, _PURLIN, x, y, under=True) for y in range(top - 1, top + face.length))
        if plan.feature == "banners" and face.side == "south" and face.level == min(1, volume.top) and face.length > 7:
            for x in face.posts[1:-1]:
                add(face, _BANNER, x, 2 + (face.level in volume.skirts))
    return Trim(places)
