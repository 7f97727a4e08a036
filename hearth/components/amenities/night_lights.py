"""Lanterns wherever monsters could otherwise spawn."""

from dataclasses import dataclass

import numpy as np

from hearth.blocks import UNKNOWN, BlockVolume, block, tables
from hearth.components.common.palette_lookup import palette_at
from hearth.environment import CLEAR, EXCAVATE
from hearth.geometry import Pos, Region, Space
from hearth.kernel import Build, Claim, Component, Contract, Offer, Permit, Site
from hearth.physics import block_light
from hearth.rules import no_spawning
from hearth.rules.lighting import lamp_box, spawning_places
from hearth.toolkit.stamps import state_of

#: A lantern goes to the middle of the dark cells within this many steps of the first.
_GATHERED = 13
_NEAREST = 7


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
        on_ground, on_a_way = (np.roll(each, 1, axis=1) for each in (sample.granting(EXCAVATE), sample.part_of("path")))
        low = (np.arange(box.y0, box.y1 + 1, dtype=np.int64) <= self.level)[:, None]
        yard = spawning_places(states) & Region.of(self.space).mask(box) & (on_ground | low) & ~on_a_way
        floor = Region.from_mask(yard, box.low)
        # Lamps beyond the box of the lit cells do not count.
        inner = lamp_box(floor.bounds)
        states[~Region.of(inner).mask(box)] = 0
        # Nor do a neighbour's, which may go.
        states[(tables.emission()[states] > 0) & ~Region.of(self.space.bounds.layers(box.y0, box.y1)).mask(box)] = 0
        unclaimed = ~sample.claimed()
        sites = np.argwhere(
            yard & unclaimed & np.roll(unclaimed & (states == 0), -1, axis=1) & ((states == 0) | sample.granting(CLEAR))
        )
        posts: list[Pos] = []
        while floor:
            light = block_light(BlockVolume(box, states), inner)
            dark = np.argwhere(floor.mask(inner) & (light == 0)) + np.subtract(inner.low, box.low)
            if not len(dark):
                break
            near = np.abs(sites - dark[0]).sum(axis=1)
            if not len(sites) or near.min() > _NEAREST:
                at = tuple((dark[0] + box.low).tolist())
                raise site.refusal(no_spawning.id, "finds no place for a lantern near this dark cell", at)
            crowd = dark[np.abs(dark - dark[0]).sum(axis=1) <= _GATHERED]
            off_centre = np.abs(sites * len(crowd) - crowd.sum(axis=0)).sum(axis=1)
            # A second lantern for the same cell must be right by it: the first was round a corner.
            reach = (
                near.min()
                if posts and np.abs(np.subtract(posts[-1], box.low) - dark[0]).sum() <= _NEAREST
                else _NEAREST
            )
            # A post on the rim would join a neighbour's fence.
            off_centre += off_centre.max() * (
                (sites[:, ::2] <= 1) | (sites[:, ::2] >= np.subtract(box.size[::2], 2))
            ).any(axis=1)
            chosen = int(np.where(near <= reach, off_centre, off_centre.max() + 1).argmin())
            x, y, z = sites[chosen].tolist()
            states[x, y : y + 2, z] = block("oak_fence").id, block("lantern").id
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
