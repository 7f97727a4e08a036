"""The foot of the walls: buttresses, shrubs, climbers and a few things left lying about."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import inf
from typing import Any

from hearth.blocks import UNKNOWN, tables
from hearth.components.building.plan.building_plan import BuildingPlan
from hearth.components.common.palette_lookup import palette_at
from hearth.geometry import Frame, Region
from hearth.kernel import Build, Component, Contract, Site
from hearth.toolkit.gradients import patches
from hearth.toolkit.stamps import Stamp, state_of

_BUTTRESS = Stamp("ashlar / coping^")
_PROPS = (
    Stamp("oak_log[axis=z] oak_log[axis=z] / oak_log[axis=z]"),
    Stamp("hay_block composter"),
    Stamp("decorated_pot"),
    Stamp("step^ step^"),
)
_SHRUBS = ("azalea_leaves[persistent=true]", "bush", "oak_leaves[persistent=true]")
_FLOWERS = ("rose_bush", "peony", "lilac")


@dataclass(frozen=True, eq=False)
class Surround(Component):
    """Each frame is at the foot of a wall, in the cell outside it. Only those on firm ground get anything."""

    type = "planting.surround"
    posts: tuple[Frame, ...]
    between: tuple[Frame, ...]
    #: With how many blocks of blind wall there are above each, for a climber.
    blind: tuple[tuple[Frame, int], ...]
    greenery: float

    @property
    def parameters(self) -> Mapping[str, Any]:
        return {"greenery": self.greenery}

    def negotiate(self, site: Site) -> Contract:
        beneath = Region.of([frame.origin for frame in (*self.posts, *self.between)]).moved(dy=-1)
        states = site.read(beneath).states
        return Contract(
            plan=(
                beneath.where(tables.sturdy("up")[states] | (states == UNKNOWN)).moved(dy=1),
                (states != UNKNOWN).any(),
            )
        )

    def realise(self, build: Build, plan: tuple[Region, bool]) -> None:
        (firm, on_land), palette, stream = plan, palette_at(build.site), build.site.random("planting")
        standing = set(firm)
        between = [frame for frame in self.between if frame.origin in standing and on_land]
        feet = Region.of([frame.origin for frame in between])
        growth = patches(feet.keys, stream.seed) + (self.greenery - 0.6 if self.greenery else -inf)
        build.adorn(feet.where(growth > 0), state_of(stream.pick(_SHRUBS), palette))
        build.adorn(feet.where(growth > 0.3).moved(dy=1), state_of("bush", palette))
        bare, flower = feet.where((growth <= 0) & (growth > -0.12)), stream.pick(_FLOWERS)
        build.adorn(bare, flower)
        build.adorn(bare.moved(dy=1), f"{flower}[half=upper]")
        clear = set(feet.where(growth < -0.12))
        for prop in stream.shuffled(_PROPS)[:2]:
            spots = [frame for frame in between if frame.origin in clear and frame.pos((1, 0, 0)) in clear]
            prop.adorn(build, palette, stream.shuffled(spots)[:1])
        _BUTTRESS.adorn(build, palette, [frame for frame in self.posts if frame.origin in standing])
        climbable = [(frame, height) for frame, height in self.blind if frame.origin in standing and on_land]
        for frame, height in stream.shuffled(climbable)[: round(4 * self.greenery)]:
            x, _, z = frame.origin
            reach = min(height, stream.integer(5, 8))
            stem = [(x, y, z) for y in range(reach)]
            build.adorn(stem, state_of("bush", palette))
            # Its bare stem shows here and there, or it would be a pillar of leaves.
            build.adorn([cell for cell in stem[1:-1] if stream.chance(0.4)], state_of("fence", palette))
            build.adorn(
                [frame.pos((stream.pick((-1, 1)), y, 0)) for y in range(reach - 1) if stream.chance(0.45)],
                state_of(_SHRUBS[0], palette),
            )


def surround_for(plan: BuildingPlan, greenery: float) -> Surround:
    shell, taken = plan.shell, plan.shell.taken()
    posts: list[Frame] = []
    between: list[Frame] = []
    blind = []
    lane = plan.entrance.deck.grown(1)._replace(z1=shell.box.z1)
    for face in (face for face in plan.faces if face.outer and face.level == 0):
        for x in range(face.length):
            east, _, south = face.frame.pos((x, 0, 1))
            frame = face.frame._replace(origin=(east, 0, south))
            if taken[shell.index(frame.origin)] or lane.has(frame.origin) or not shell.is_wall(frame.pos((0, 0, -1))):
                continue
            corner = x in (face.posts[0], face.posts[-1]) and face.finish != "stucco"
            (posts if corner or (x in face.posts and face.finish == "stone") else between).append(frame)
            if min(abs(x - face.posts[0]), abs(x - face.posts[-1])) <= 1 and not any(
                abs(x - at[0]) <= 1 for at in (*face.wide, *face.narrow)
            ):
                blind.append(
                    (
                        frame,
                        next(
                            y
                            for y in range(shell.box.y1)
                            if taken[shell.index((east, y, south))] or not shell.is_wall(frame.pos((0, y, -1)))
                        ),
                    )
                )
    return Surround(tuple(posts), tuple(between), tuple(blind), greenery)
