"""Building a stretch of street whose heights a planner has already worked out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from hearth.blocks import UNKNOWN, StateIds
from hearth.components.amenities.lamp_post import LampPost
from hearth.components.common.palette_lookup import palette_at
from hearth.components.common.part_names import PartNamer
from hearth.components.common.report_facts import MEASURES
from hearth.components.foundations.earthworks import dig_floating_blocks, measures, regraded
from hearth.components.survey.ground_maps import EARTHWORK, Column
from hearth.components.ways.bridge import Bridge
from hearth.components.ways.jetty import Jetty
from hearth.components.ways.paving import Paving
from hearth.components.ways.street_grading import Network
from hearth.environment import CLEAR, EXCAVATE, FELL, Ground, survey
from hearth.environment.ground import Heights
from hearth.environment.masks import beside, spread
from hearth.environment.routing import HEADROOM, Tread, surface_y
from hearth.geometry import Box, Frame, Region
from hearth.geometry.keys import Mask, unpack
from hearth.kernel import Build, Component, Contract, Grant, Offer, Permit, Port, Site
from hearth.rules import no_spawning, route
from hearth.toolkit.stamps import state_of

#: In columns: how far from a street the ground is blended into it.
VERGE = 3
#: In blocks: how much further down the floor of a cave beneath it is looked for.
_CAVE = 10


class _StreetPlan(NamedTuple):
    paving: Paving
    verges: Region
    #: The state of each cell of the verges.
    earth: StateIds
    #: The paving at the water's edge.
    coping: Region


@dataclass(frozen=True, eq=False)
class Street(Component):
    """A lit street of stone or dirt path, with verges that are blended into the ground.

    Paths join it anywhere, and bridges at its landings.
    """

    type = "path.street"
    treads: Sequence[Tread]
    #: The walked-on cells that are of stone.
    stone: Region
    #: The cells, just above the street, that are left for things to stand in.
    bays: Region
    lamps: Region
    landings: Mapping[str, Frame]

    @property
    def parameters(self) -> Mapping[str, Any]:
        return {"area": len(self.treads)}

    def offer(self) -> Offer:
        return Offer(provides=("street",), guarantees=(route.id, no_spawning.id))

    def negotiate(self, site: Site) -> Contract:
        walked = Region.of([(x, surface_y(level) + 1, z) for x, z, level in self.treads])
        ground = survey(site.overview, walked.bounds.grown(VERGE + 1, up=EARTHWORK + HEADROOM, down=EARTHWORK + _CAVE))
        columns = tuple((np.array(self.treads, np.int64)[:, :2] - ground.box.low[::2]).T)
        levels = np.array([surface_y(level) for _, _, level in self.treads], np.int64)
        unfit = ~ground.unobstructed[columns] | (np.abs(ground.height[columns] - levels) > EARTHWORK)
        if unfit.any():
            x, z, level = self.treads[int(unfit.argmax())]
            raise site.refusal("street.ground", f"needs open ground within {EARTHWORK} of it", (x, level // 2, z))
        paving = Paving.of(self.treads, ground)
        blocks = _verges(ground, columns, levels)
        # A lamp is taller than the headroom.
        blocks[self.lamps.moved(dy=HEADROOM).mask(ground.box) & ground.cover] = 0
        dig_floating_blocks(ground, blocks)
        changed = (blocks != UNKNOWN) & (blocks != ground.sample.states)
        verges = Region.from_mask(changed, ground.box.low)
        site.read(paving.cells | verges)
        taken = self.bays | self.lamps
        free = walked - taken
        whole = free & paving.surface.moved(dy=1)
        laid = paving.laid | verges.where(blocks[changed] != 0)
        emptied = Region.of(paving.headroom, paving.cutting, verges)
        return Contract(
            ground.box,
            ports=[
                Port("way", "street", whole),
                *(Port.at(name, "landing", at.origin, at.facing, capacity=1) for name, at in self.landings.items()),
            ],
            claims=paving.claims(taken.swept(Box(0, 0, 0, 0, HEADROOM, 0))),
            permits=[Permit(EXCAVATE, paving.cells | verges), Permit(CLEAR), Permit(FELL)],
            grants=[Grant(EXCAVATE, verges)],
            obligations=[route(paving.cells, start=whole[0], stops=_far_ends(whole)), no_spawning(free)],
            facts=MEASURES.stating(measures(ground, laid, emptied)),
            plan=_StreetPlan(paving, verges, blocks[changed], _beside_water(ground, paving.surface & self.stone)),
        )

    def realise(self, build: Build, plan: _StreetPlan) -> None:
        build.put(plan.verges, plan.earth)
        palette = palette_at(build.site)
        plan.paving.lay(build, palette, self.stone)
        build.put(plan.coping, state_of("ashlar", palette))
        for x, y, z in self.lamps:
            build.place(f"lamp_{x}_{z}", LampPost(), (x, y, z))


def _beside_water(ground: Ground, cells: Region) -> Region:
    x, _, z = unpack(cells.keys)
    return cells.where(spread(ground.flooded)[x - ground.box.x0, z - ground.box.z0])


def _far_ends(cells: Region) -> Region:
    """The outermost cells each way, which include those at the edge of the land."""
    x, _, z = unpack(cells.keys)
    return Region.of([cells[int(index)] for axis in (x, z) for index in (axis.argmin(), axis.argmax())])


def _verges(ground: Ground, columns: tuple[Any, ...], levels: Heights) -> StateIds:
    """The blocks that slope the ground beside a street towards it, by at most one block for each column."""
    far = ground.box.size[1]
    lowest = np.full(ground.height.shape, ground.box.y0 - far, np.int64)
    highest = np.full(ground.height.shape, ground.box.y1 + far, np.int64)
    lowest[columns] = highest[columns] = levels
    for step in range(VERGE):
        slope = 1 if step else 0  # the first column is level with the street
        lowest = np.maximum(lowest, beside(lowest).max(axis=0) - slope)
        highest = np.minimum(highest, beside(highest).min(axis=0) + slope)
    wanted = ground.height.clip(np.minimum(lowest, highest), highest)
    workable = ground.vacant & (np.abs(wanted - ground.height) <= EARTHWORK)
    workable[columns] = False
    paved = ground.height.copy()
    paved[columns] = levels
    return regraded(ground, wanted, workable, paved)


def street_of(network: Network, piece: Mask, lamps: list[Column], landings: Mapping[str, Frame]) -> Street:
    """The `Street` that builds one connected piece of a planned network."""
    x, z = np.nonzero(piece)
    east, south = network.land.corner
    treads = list(zip((x + east).tolist(), (z + south).tolist(), network.levels[piece].tolist(), strict=True))
    lit = np.zeros(network.land.shape, np.bool_)
    lit[tuple(np.array(lamps, np.int64).reshape(-1, 2).T)] = True
    return Street(
        treads=treads,
        stone=network.cells(piece & (network.stone | network.bays), 0),
        bays=network.cells(piece & network.bays, 1),
        lamps=network.cells(piece & lit, 1),
        landings=landings,
    )


def lay_streets(parts: PartNamer, stretches: Sequence[Street], bridge: Bridge) -> list[str]:
    """Place some streets, a bridge from each landing `near` to its `far`, and a jetty at each `quay`.

    Returns the port `way` of each street.
    """
    ways = []
    landings: dict[str, str] = {}
    for stretch in stretches:
        placed = parts.place("street", stretch)
        ways.append(f"{placed}:way")
        landings |= {name: f"{placed}:{name}" for name in stretch.landings}
    parts.build.expose("street", ways[0])
    in_order = sorted(landings, key=lambda name: (len(name), name))  # near_10 comes after near_9
    for name in (name for name in in_order if name.startswith("near")):
        far = landings[name.replace("near", "far")]
        parts.build.attach(parts.name("bridge"), bridge, landings[name], joins={"far": far})
    for name in (name for name in in_order if name.startswith("quay")):
        with parts.optional():
            parts.attach("jetty", Jetty(), landings[name])
    return ways
