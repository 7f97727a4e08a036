"""Lighting a picture with sunlight, shadows and light from the sky."""

import numpy as np
from numpy.typing import NDArray

from hearth.render.faces import Floats
from hearth.render.mesh import Mesh
from hearth.render.raster import Fragments, Stamps, screen_for

_SKY = np.array([0.64, 0.68, 0.77], np.float32)
_SUN = np.array([0.58, 0.52, 0.39], np.float32)
#: How far off a surface its shadow is looked up, in pixels of the sun's screen, so that it does not shade itself.
_CLEARANCE = 1.3
#: For x, y and z.
_HASH_PRIMES = (7919, 104729, 15485863)


class Sunlight:
    """A shadow map: the depth of the scene as seen from the sun. `steps` is the sun's projection, as in `Screen`."""

    def __init__(self, mesh: Mesh, steps: NDArray[np.int64]) -> None:
        self._screen = screen = screen_for(mesh, steps)
        # Grass would shade half of every meadow.
        casters = (~mesh.table.translucent & mesh.table.shaded)[mesh.faces]
        lit = Stamps(mesh, screen).nearest(casters)
        self._nearness = np.zeros(screen.width * screen.height, np.float32)
        self._nearness[lit.pixels] = lit.nearness

    def shade(self, stamps: Stamps, seen: Fragments) -> Floats:
        """Return the lit colour of each fragment, with channels from 0 to about 255."""
        mesh = stamps.mesh
        table = stamps.mesh.table
        facing = np.where(table.shaded, np.clip((table.normals * self._screen.eye).sum(1), 0, 1), 0.7)
        openness = np.where(table.shaded, 0.9 + 0.1 * table.normals[:, 1], 1)
        sun = np.where(table.glows, 0, facing).astype(np.float32)[mesh.faces].take(seen.quads)
        sky = np.where(table.glows, 1.6, openness).astype(np.float32)[mesh.faces].take(seen.quads)
        sun *= self._sun_share(stamps, seen)
        a, b = stamps.shares.take(seen.samples, 0).T
        first, second, third, fourth = (mesh.light * _mottling(mesh)[:, None]).take(seen.quads, 0).T
        near = first + a * (second - first)
        ambient = near + b * (fourth + a * (third - fourth) - near)
        sky = sky * ambient
        sun = sun * ambient
        colours = stamps.colours.take(seen.samples, 0)
        return np.stack([colours[:, n] * (sky * _SKY[n] + sun * _SUN[n]) for n in range(3)], 1)

    def _sun_share(self, stamps: Stamps, seen: Fragments) -> Floats:
        """Return the share of sunlight that reaches each fragment, from four pixels of the shadow map."""
        mesh = stamps.mesh
        screen = self._screen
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
        pixels = (y - 0.5).astype(np.intp) * screen.width + (x - 0.5).astype(np.intp)
        nearness += 1 / abs(screen.steps).max()
        reached = np.zeros(len(pixels), np.float32)
        for step in (0, 1, screen.width, screen.width + 1):
            reached += self._nearness.take(pixels + step, mode="clip") <= nearness
        return reached / np.float32(4)


def _mottling(mesh: Mesh) -> Floats:
    """Return a brightness near 1 for each quad's block, so that wide surfaces do not look flat."""
    mix = (mesh.cells.astype(np.int64) * _HASH_PRIMES).sum(1) % 65521
    return np.asarray(0.975 + mix * mix % 1009 / 1009 * 0.05, np.float32)
