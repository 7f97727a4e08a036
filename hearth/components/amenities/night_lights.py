"""Lanterns wherever monsters could otherwise spawn."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hearth.blocks import UNKNOWN, BlockVolume, block, tables
from hearth.components.amenities.lamp_post import street_lamp
from hearth.components.common.palette_lookup import palette_at
from hearth.environment import CLEAR, EXCAVATE
from hearth.geometry import Box, Pos, Region, Space
from hearth.geometry.keys import Mask
from hearth.kernel import Build, Claim, Component, Contract, Offer, Permit, Site
from hearth.physics import block_light
from hearth.rules import no_spawning
from hearth.rules.lighting import lamp_box, spawning_places
from hearth.toolkit.stamps import state_of

#: In steps: a lantern goes to the middle of the dark cells that are this near to the first dark cell.
_GROUP_RADIUS = 13
#: In steps: the farthest that a lantern stands from that first cell.
_FARTHEST = 7


@dataclass(frozen=True)
class NightLights(Component):
    """Lights the open ground in a space, and all floors up to `level`, with as few lanterns on low posts as will do."""

    type = "light.yard"
    space: Space
    level: int = 0

    def offer(self) -> Offer:
        return Offer(guarantees=(no_spawning.id,))

    def negotiate(self, site: Site) -> Contract:
        box = lamp_box(self.space.bounds)
        sample = site.overview.read(box)
        states = np.where(sample.states == UNKNOWN, 0, sample.states).astype(np.uint16)
        on_ground = np.roll(sample.granting(EXCAVATE), 1, axis=1)
        on_a_way = np.roll(sample.part_of("path"), 1, axis=1)
        low = (np.arange(box.y0, box.y1 + 1, dtype=np.int64) <= self.level)[:, None]
        yard = spawning_places(states) & Region.of(self.space).mask(box) & (on_ground | low) & ~on_a_way
        yard &= ~sample.claimed("reserve")  # a prefab keeps its own rooms and garden as they are
        floor = Region.from_mask(yard, box.low)
        # Lamps beyond the box of the lit cells do not count.
        inner = lamp_box(floor.bounds)
        states[~Region.of(inner).mask(box)] = 0
        # Nor do a neighbour's, which may be removed later.
        states[(tables.emission()[states] > 0) & ~Region.of(self.space.bounds.layers(box.y0, box.y1)).mask(box)] = 0
        unclaimed = ~sample.claimed()
        free_above = np.roll(unclaimed & (states == 0), -1, axis=1)
        sites = np.argwhere(yard & unclaimed & free_above & ((states == 0) | sample.granting(CLEAR)))
        posts: list[Pos] = []
        while floor:
            light = block_light(BlockVolume(box, states), inner)
            dark = np.argwhere(floor.mask(inner) & (light == 0)) + np.subtract(inner.low, box.low)
            if not len(dark):
                break
            near = np.abs(sites - dark[0]).sum(axis=1)
            if not len(sites) or near.min() > _FARTHEST:
                at = tuple((dark[0] + box.low).tolist())
                raise site.refusal(no_spawning.id, "finds no place for a lantern near this dark cell", at)
            # If the last lantern was meant for this cell too, it was round a corner. The next must be right beside it.
            missed = bool(posts) and np.abs(np.subtract(posts[-1], box.low) - dark[0]).sum() <= _FARTHEST
            chosen = _best_site(sites, dark, allowed=near <= (near.min() if missed else _FARTHEST), box=box)
            x, y, z = sites[chosen].tolist()
            states[x, y : y + 2, z] = block("oak_fence").id, street_lamp(site).id
            posts.append((x + box.x0, y + box.y0, z + box.z0))
            sites = np.delete(sites, chosen, axis=0)
        feet = Region.of(posts)
        return Contract(
            box,
            claims=[Claim("support", feet.moved(dy=-1))],
            permits=[Permit(CLEAR)],
            obligations=[no_spawning(floor if floor else self.space)],
            plan=feet,
        )

    def realise(self, build: Build, plan: Region) -> None:
        build.put(plan, state_of("fence", palette_at(build.site)))
        build.put(plan.moved(dy=1), "lantern")


def _best_site(sites: NDArray[np.intp], dark: NDArray[np.intp], allowed: Mask, box: Box) -> int:
    """The index of the allowed site that is nearest to the middle of the first group of dark cells."""
    group = dark[np.abs(dark - dark[0]).sum(axis=1) <= _GROUP_RADIUS]
    off_centre = np.abs(sites * len(group) - group.sum(axis=0)).sum(axis=1)
    # A post at the edge of the box would connect to a neighbour's fence.
    at_edge = ((sites[:, ::2] <= 1) | (sites[:, ::2] >= np.subtract(box.size[::2], 2))).any(axis=1)
    off_centre[at_edge] += off_centre.max()
    return int(np.where(allowed, off_centre, off_centre.max() + 1).argmin())
