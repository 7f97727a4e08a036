"""Decorates the outer walls with brackets, bands, beam ends, crossed logs and banners."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any

from hearth.components.building.forms.wall_finish import WallFinish, is_stucco
from hearth.components.building.plan.building_plan import BuildingPlan
from hearth.components.building.plan.shell import Shell
from hearth.components.building.plan.wall_faces import WallFace
from hearth.components.common.palette_lookup import palette_at
from hearth.geometry import Box, Frame
from hearth.kernel import Build, Component, Stream
from hearth.toolkit.stamps import Stamp

#: The brackets under eaves and jetties. A building has one kind.
_BRACKETS = (Stamp("bracket^"), Stamp("fence"), Stamp("bracket^"), Stamp("panel / bracket^", corner=(0, -1, 0)))
_BRACKET_LAMP = Stamp("lamp / fence", corner=(0, -1, 0))
#: The chances that a building has pegs at the feet of its upper posts, and lanterns on its front corner posts.
_PEGGED = 0.3
_LIT_POSTS = 0.5
_CORBEL = Stamp("corbel^")
_STEPPED_BRACKET = Stamp("bracket^ / joist", "- / bracket^", corner=(0, -1, 0))
_PEG = Stamp("{joinery}_button")
_BEAM_END = Stamp("fence")
_PURLIN = Stamp("joist", "joist")
_LOG_END = Stamp("{timber}[axis=z]")
_BANNER = Stamp("banner")
_BAND = Stamp("{base_slab}[type=top]")
_UPRIGHT = Stamp("fence")
_WEATHERING = Stamp("coping^")
#: For a bay that has neither window nor door.
_SHUT = Stamp("shelf / shutter / shutter / lid")
_SHUT_ON_A_CORBEL = Stamp("corbel^ / shutter / shutter")
_TRELLIS = Stamp("- / bracket^ / bush")
_WALL_LAMP = Stamp("- / - / lamp / fence")
_HIGH_PEG = Stamp("- / - / {joinery}_button")
#: In blocks, from post to post.
_NARROWEST_BAY = 3


@dataclass(frozen=True, eq=False)
class Trim(Component):
    """Writes each stamp at each of its frames, wherever the cells are still free."""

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
        before = face.frame.box(Box(x, 0, 1, x, 3, 1))
        if (
            right - left >= _NARROWEST_BAY
            and not any(left <= each <= right for each in openings)
            and plan.shell.is_outdoors(before)
            and not before.overlaps(plan.entrance.approach)
        ):
            yield x


def _blind_bay_stamps(finish: WallFinish) -> tuple[Stamp, ...]:
    """What the blind bays of a wall get, in turn."""
    if finish.framed:
        return ()  # a frame is pattern enough
    if not finish.trimmed:
        return _WALL_LAMP, _HIGH_PEG
    if finish.masonry:
        return (_SHUT, _TRELLIS, _SHUT, _WALL_LAMP) if finish.plastered else (_SHUT_ON_A_CORBEL, _WALL_LAMP)
    return (_SHUT,) if finish.log_ends else (_WALL_LAMP, _SHUT)


class _TrimPlaces:
    """Collects the frames at which each stamp goes."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._taken = shell.taken()
        self.frames: dict[Stamp, list[Frame]] = defaultdict(list)

    def add(self, face: WallFace, stamp: Stamp, x: int, y: int) -> None:
        """Put a stamp before a cell of a wall, if that cell is in the open."""
        if self._is_exposed(face, x, y):
            self.frames[stamp].append(face.frame._replace(origin=face.frame.pos((x, y, 1))))

    def add_support(self, face: WallFace, stamp: Stamp, x: int, heights: Iterable[int]) -> None:
        """Put a stamp at the first of some heights where it has something above to carry."""
        for y in heights:
            if self._is_exposed(face, x, y) and self._is_taken(face, x, y + 1):
                self.add(face, stamp, x, y)
                return

    def _is_exposed(self, face: WallFace, x: int, y: int) -> bool:
        return self._shell.is_wall(face.frame.pos((x, y, 0))) and not self._is_taken(face, x, y)

    def _is_taken(self, face: WallFace, x: int, y: int) -> bool:
        return bool(self._taken[self._shell.index(face.frame.pos((x, y, 1)))])


def trim_for(plan: BuildingPlan, stream: Stream) -> Trim:
    """The trim of every outer wall above the cellar."""
    places = _TrimPlaces(plan.shell)
    bracket = stream.pick(_BRACKETS)
    pegged = stream.chance(_PEGGED)
    lit = stream.chance(_LIT_POSTS)
    for face in plan.faces:
        if not face.outer or face.level < 0:
            continue
        if face.finish.trimmed:
            _trim_posts(places, face, bracket, pegged)
        if lit and face.level == 0 and face.side == "south":
            _hang_lamps(places, plan, face)
        options = _blind_bay_stamps(face.finish)
        for number, x in enumerate(_blind_bays(plan, face) if options else (), face.level):
            places.add(face, options[number % len(options)], x, 0)
        _add_band(places, face)
        if face.finish.log_ends:
            _trim_logs(places, face)
        if face.level == face.volume.top:
            _add_roof_beams(places, face)
        if plan.feature == "banners":
            _add_banners(places, face)
    return Trim(places.frames)


def _has_deep_eaves(face: WallFace) -> bool:
    """Whether a deep main roof, or a skirt roof, is directly above a wall."""
    volume = face.volume
    return volume.roof.deep_eaves if face.level == volume.top else face.level + 1 in volume.skirts


def _trim_posts(places: _TrimPlaces, face: WallFace, bracket: Stamp, pegged: bool) -> None:
    """A bracket at the top of each post, and upstairs perhaps a peg at its foot."""
    volume, top = face.volume, face.height
    stone_brackets = face.finish.masonry and (face.finish.plastered or volume.traits.upright)
    for x in face.posts:
        if _has_deep_eaves(face):
            places.add_support(face, _STEPPED_BRACKET, x, (top, top - 1))
        elif top > 2:
            places.add_support(face, _CORBEL if stone_brackets else bracket, x, (top - 1, top))
        if pegged and face.level > 0 and face.finish.framed and face.level not in volume.skirts:
            places.add(face, _PEG, x, -1)


def _hang_lamps(places: _TrimPlaces, plan: BuildingPlan, face: WallFace) -> None:
    """A lantern on an arm at each end of a front, away from the door's own."""
    y = min(face.height - 2, 3)
    for x in (face.posts[0], face.posts[-1]) if y >= 2 else ():
        space = face.frame.box(Box(x, y - 1, 1, x, y, 1))
        if plan.shell.is_outdoors(space) and not space.overlaps(plan.entrance.approach.grown(2, 0, 0)):
            places.add(face, _BRACKET_LAMP, x, y)


def _add_band(places: _TrimPlaces, face: WallFace) -> None:
    """A line along the floor of an upper storey of masonry."""
    volume = face.volume
    if volume.traits.upright and face.finish.masonry and face.level in (1, volume.top):
        for x in range(face.posts[0], face.posts[-1] + 1):
            places.add(face, _WEATHERING if face.level == 1 else _CORBEL, x, -1)
    elif not volume.traits.upright and is_stucco(face.finish) and face.level > 0:
        for x in range(face.length):
            places.add(face, _BAND, x, -1)


def _trim_logs(places: _TrimPlaces, face: WallFace) -> None:
    """Uprights on the inner posts, and log ends that alternate with the next wall's at each corner."""
    if face.volume.stepped:
        return
    if not _has_deep_eaves(face):
        for x, y in product(face.posts[1:-1], range(face.height - 1)):
            places.add(face, _UPRIGHT, x, y)
    lowest = 1 if face.side in ("east", "west") else 0
    for x, y in product((0, face.length - 1), range(lowest, face.height, 2)):
        places.add(face, _LOG_END, x, y)


def _add_roof_beams(places: _TrimPlaces, face: WallFace) -> None:
    """The ends of the beams under a flat roof, or of the purlins under a deep verge."""
    volume, length, top = face.volume, face.length, face.height
    if volume.roof.decked and face.finish.trimmed:
        for x in range(1, length - 1, 2):
            places.add(face, _BEAM_END, x, top - 1)
    if volume.is_gable(face.side) and volume.roof.chalet_like:
        for x in sorted({0, length // 4, length // 2, length - 1 - length // 4, length - 1}):
            places.add_support(face, _PURLIN, x, range(top - 1, top + length))


def _add_banners(places: _TrimPlaces, face: WallFace) -> None:
    """A banner on each inner post of the front, one storey up if there is one."""
    volume = face.volume
    if face.side == "south" and face.level == min(1, volume.top) and face.length > 7:
        for x in face.posts[1:-1]:
            places.add(face, _BANNER, x, 3 if face.level in volume.skirts else 2)
