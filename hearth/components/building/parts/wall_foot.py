"""Adds buttresses, shrubs, climbing plants and a few props along the foot of the outer walls."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import inf
from typing import Any

from hearth.blocks import UNKNOWN, tables
from hearth.components.building.forms.wall_finish import is_bare_stone, is_stucco
from hearth.components.building.plan.building_plan import BuildingPlan
from hearth.components.common.palette_lookup import palette_at
from hearth.geometry import Frame, Region
from hearth.kernel import Build, Component, Contract, Site, Stream
from hearth.styles import Palette
from hearth.toolkit.gradients import patches
from hearth.toolkit.stamps import Stamp, state_of

#: A building has one kind, or none.
_BUTTRESSES = (Stamp("ashlar / coping^"), Stamp("coping^"), Stamp("pier / pier"), None, None)
_PROPS = (
    Stamp("oak_log[axis=z] oak_log[axis=z] / oak_log[axis=z]"),
    Stamp("tub composter"),
    Stamp("decorated_pot"),
    Stamp("step^ step^"),
)
_SHRUBS = ("azalea_leaves[persistent=true]", "bush", "oak_leaves[persistent=true]")
_FLOWERS = ("rose_bush", "peony", "lilac")
#: Levels of growth: shrubs grow above 0 and are two high above the first; flowers grow from the second up to 0.
_TALL_SHRUBS = 0.3
_FLOWERING = -0.12


@dataclass(frozen=True, eq=False)
class Surround(Component):
    """Each frame is in the cell outside a wall, at its foot. Only those on firm ground get anything."""

    type = "planting.surround"
    #: The places for buttresses, and those for plants and props.
    posts: tuple[Frame, ...]
    between: tuple[Frame, ...]
    #: The places for climbing plants, each with the height of the bare wall above it.
    blind: tuple[tuple[Frame, int], ...]
    greenery: float

    @property
    def parameters(self) -> Mapping[str, Any]:
        return {"greenery": self.greenery}

    def negotiate(self, site: Site) -> Contract:
        beneath = Region.of([frame.origin for frame in (*self.posts, *self.between)]).moved(dy=-1)
        states = site.read(beneath).states
        firm = beneath.where(tables.sturdy("up")[states] | (states == UNKNOWN)).moved(dy=1)
        on_land = (states != UNKNOWN).any()
        return Contract(plan=(firm, on_land))

    def realise(self, build: Build, plan: tuple[Region, bool]) -> None:
        firm, on_land = plan
        palette = palette_at(build.site)
        stream = build.site.random("planting")
        standing = set(firm)
        between = [frame for frame in self.between if frame.origin in standing and on_land]
        feet = Region.of([frame.origin for frame in between])
        growth = patches(feet.keys, stream.seed) + (self.greenery - 0.6 if self.greenery else -inf)
        build.adorn(feet.where(growth > 0), state_of(stream.pick(_SHRUBS), palette))
        build.adorn(feet.where(growth > _TALL_SHRUBS).moved(dy=1), state_of("bush", palette))
        flowering = feet.where((growth <= 0) & (growth > _FLOWERING))
        flower = stream.pick(_FLOWERS)
        build.adorn(flowering, flower)
        build.adorn(flowering.moved(dy=1), f"{flower}[half=upper]")
        bare = set(feet.where(growth < _FLOWERING))
        for prop in stream.shuffled(_PROPS)[:2]:
            spots = [frame for frame in between if frame.origin in bare and frame.pos((1, 0, 0)) in bare]
            prop.adorn(build, palette, stream.shuffled(spots)[:1])
        if buttress := stream.pick(_BUTTRESSES):
            buttress.adorn(build, palette, [frame for frame in self.posts if frame.origin in standing])
        climbable = [(frame, height) for frame, height in self.blind if frame.origin in standing and on_land]
        for frame, height in stream.shuffled(climbable)[: round(2.5 * self.greenery)]:
            _add_climber(build, palette, frame, min(height, stream.integer(5, 8)), stream)


def _add_climber(build: Build, palette: Palette, frame: Frame, height: int, stream: Stream) -> None:
    x, _, z = frame.origin
    stem = [(x, y, z) for y in range(height)]
    build.adorn(stem, state_of("bush", palette))
    # Its bare stem shows here and there, or it would be a pillar of leaves.
    build.adorn([cell for cell in stem[1:-1] if stream.chance(0.4)], state_of("fence", palette))
    shoots = [frame.pos((stream.pick((-1, 1)), y, 0)) for y in range(height - 1) if stream.chance(0.45)]
    build.adorn(shoots, state_of(_SHRUBS[0], palette))


def surround_for(plan: BuildingPlan, greenery: float) -> Surround:
    """Sort the free cells at the foot of the outer walls into places for buttresses, plants and climbers."""
    shell = plan.shell
    taken = shell.taken()
    lane = plan.entrance.deck.grown(1)._replace(z1=shell.box.z1)

    def is_bare_wall(frame: Frame, y: int) -> bool:
        return not taken[shell.index(frame.pos((0, y, 0)))] and shell.is_wall(frame.pos((0, y, -1)))

    posts, between, blind = [], [], []
    for face in plan.faces:
        if not face.outer or face.level != 0:
            continue
        ends = face.posts[0], face.posts[-1]
        for x in range(face.length):
            east, _, south = face.frame.pos((x, 0, 1))
            frame = face.frame._replace(origin=(east, 0, south))
            if lane.has(frame.origin) or not is_bare_wall(frame, 0):
                continue
            if face.volume.small and x in face.posts:
                continue  # a buttress would dwarf a low wall
            if (x in ends and not is_stucco(face.finish)) or (x in face.posts and is_bare_stone(face.finish)):
                posts.append(frame)
            else:
                between.append(frame)
            by_a_corner = any(abs(x - end) <= 1 for end in ends)
            by_a_window = any(abs(x - sill[0]) <= 1 for sill in (*face.wide, *face.narrow))
            if by_a_corner and not by_a_window:
                blind.append((frame, next(y for y in range(shell.box.y1) if not is_bare_wall(frame, y))))
    return Surround(tuple(posts), tuple(between), tuple(blind), greenery)
