"""Sun, shadows and sky on what a screen shows."""

import numpy as np
from numpy.typing import NDArray

from hearth.render.faces import Floats
from hearth.render.mesh import Mesh
from hearth.render.raster import Fragments, Stamps, screen_for

_SKY = np.array([0.64, 0.68, 0.77], np.float32)
_SUN = np.array([0.58, 0.52, 0.39], np.float32)
#: How far off a surface its shadow is looked up, in pixels of the sun's screen, so that it does not shade itself.
_CLEARANCE = 1.3


class Sunlight:
    """The scene as the sun sees it, on a screen with the given steps."""

    def __init__(self, mesh: Mesh, steps: NDArray[np.int64]) -> None:
        self._screen = screen = screen_for(mesh, steps)
        # Grass would shade half of every meadow.
        casters = (~mesh.table.translucent & mesh.table.shaded)[mesh.faces]
        lit = Stamps(mesh, screen).nearest(casters)
        self._nearness = np.zeros(screen.width * screen.height, np.float32)
        self._nearness[lit.pixels] = lit.nearness

    def on(self, stamps: Stamps, seen: Fragments) -> Floats:
        """The colour of each fragment, from 0 to about 255."""
        mesh, table = stamps.mesh, stamps.mesh.table
        facing = np.where(table.shaded, np.clip((table.normals * self._screen.eye).sum(1), 0, 1), 0.7)
        openness = np.where(table.shaded, 0.9 + 0.1 * table.normals[:, 1], 1)
        sun = np.where(table.glows, 0, facing).astype(np.float32)[mesh.faces].take(seen.quads)
        sky = np.where(table.glows, 1.6, openness).astype(np.float32)[mesh.faces].take(seen.quads)
        sun *= self._reaching(stamps, seen)
        a, b = stamps.shares.take(seen.samples, 0).T
        first, second, third, fourth = (mesh.light * _mottling(mesh)[:, None]).take(seen.quads, 0).T
        near = first + a * (second - first)
        ambient = near + b * (fourth + a * (third - fourth) - near)
        sky, sun = sky * ambient, sun * ambient
        colours = stamps.colours.take(seen.samples, 0)
        return np.stack([colours[:, n] * (sky * _SKY[n] + sun * _SUN[n]) for n in range(3)], 1)

    def _reaching(self, stamps: Stamps, seen: Fragments) -> Floats:
        mesh, screen = stamps.mesh, self._screen
        lifted = mesh.cells + mesh.table.normals[mesh.faces] * (_CLEARANCE / abs(screen.steps).max())
        axes = (
            (screen.steps[:, 0], screen.origin[0]),
            (screen.steps[:, 1], screen.origin[1]),
            (screen.eye, -screen.far),
        )
        x, y, nearness = (
            ((lifted * axis).sum(1) + start).astype(np.float32).take(seen.quads)
            + (stamps.points * axis).sum(1).astype(np.float32).take(seen.samples)
            for axis, start in axes
        )
        places = (y - 0.5).astype(np.intp) * screen.width + (x - 0.5).astype(np.intp)
        nearness += 1 / abs(screen.steps).max()
        reached = np.zeros(len(places), np.float32)
        for step in (0, 1, screen.width, screen.width + 1):
            reached += self._nearness.take(places + step, mode="clip") <= nearness
        return reached / np.float32(4)


def _mottling(mesh: Mesh) -> Floats:
    """A slight difference from block to block, which keeps wide surfaces from looking printed."""
    mix = (mesh.cells.astype(np.int64) * (7919, 104729, 15485863)).sum(1) % 65521
    return np.asarray(0.975 + mix * mix % 1009 / 1009 * 0.05, np.float32)
