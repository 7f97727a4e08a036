"""The test bench: a bare wall on a floor, with one slot.

It has no rules, so faults stay in the blocks to be measured.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from hearth.blocks import BlockVolume, block, transformed
from hearth.components.common.palette_lookup import PALETTE, palette_named
from hearth.geometry import Box, Frame, Pos, Region
from hearth.kernel import Build, Claim, Component, Contract, Offer, Part, Port, Site, offer_of
from hearth.scene import Scene
from hearth.toolkit.walls import MASONRY

#: All the space that is looked at, in the wall's frame. Its face is at z = 0, and the floor's top at y = 0.
SPACE = Box(-5, -1, -6, 5, 7, 5)


@dataclass(frozen=True)
class Bench(Component):
    type = "wall.bench"
    kind: str
    width: int
    height: int
    thickness: int
    finish: str
    palette: str

    @property
    def wall(self) -> Box:
        return Box(SPACE.x0, 0, 1 - self.thickness, SPACE.x1, SPACE.y1, 0)

    @property
    def slot(self) -> Box:
        sill = int(self.kind == "window")
        return Box(-(self.width // 2), sill, self.wall.z0, self.width // 2, sill + self.height - 1, 0)

    @property
    def masses(self) -> dict[Box, str]:
        return {SPACE.layers(-1): "stone", self.wall: "stone_bricks" if self.finish in MASONRY else "oak_planks"}

    @property
    def bare(self) -> BlockVolume:
        states = np.zeros(SPACE.size, np.uint16)
        for box, name in self.masses.items():
            states[Region.of(box).mask(SPACE)] = block(name).id
        return BlockVolume(SPACE, states)

    def offer(self) -> Offer:
        return Offer(provides=(self.kind,))

    def negotiate(self, site: Site) -> Contract:
        terms = {"finish": self.finish, "palette": self.palette}
        sill = self.slot.y0
        port = Port.at("slot", self.kind, (0, sill, 0), slot=self.slot.moved(dy=-sill), inset=True, terms=terms)
        return Contract(
            SPACE, [port], [Claim("known", SPACE)], facts=PALETTE.stating(palette_named(site, self.palette))
        )

    def realise(self, build: Build, plan: None) -> None:
        for box, name in self.masses.items():
            build.put(box, name)


def fitted(part: Part, seed: int, site: dict[str, Any], facing: str, mirrored: bool) -> dict[str, Any]:
    """Build a part on a bench. Gives the blocks as they stand in the scene, and what the part promised there."""
    bench = Bench(**site)
    frame = Frame.at((0, 0, 0), facing, mirrored)
    offer = offer_of(part)
    if any(needed > available for needed, available in zip(offer.size, bench.slot.size, strict=True)):
        return {"declined": True}
    scene = Scene(seed)
    scene.place("wall", bench, among=[frame])
    scene.attach("part", part, to="wall")
    box = frame.box(SPACE)
    ports: dict[str, list[Pos]] = {kind: [] for kind in offer.provides}
    for port in scene.ports("part").values():
        ports.setdefault(port.kind, []).extend(port.anchors)
    return {
        "declined": False,
        "states": scene.volume().dense(box),
        "beyond": [pos for pos in scene.cells("part", descendants=True) if not box.has(pos)],
        "ports": ports,
    }


def from_the_front(result: dict[str, Any], frame: Frame) -> BlockVolume:
    """The blocks of a result in the wall's own frame."""
    return BlockVolume(SPACE, transformed(frame.inward(result["states"]), frame.inverse()))
