"""Times placing one small component, in a scene and in another that is ten times larger.

A commit is the authority check, the journalled write with its provenance, the game's neighbour rules and the
invariants nearby. A request is all of `scene.place`, which also negotiates, records and finalises the component.
"""

import argparse
import statistics
import sys
import time
from dataclasses import dataclass
from itertools import product
from math import isqrt

from hearth import Box, Build, Component, Contract, Scene, Site
from hearth.components import Terrain

TARGET_MS = 0.3  # for a commit in the smaller scene
TARGET_RATIO = 1.5  # of a commit in the larger scene to one in the smaller
PITCH = 4  # columns between crates
MOST_SAMPLES = 2000
BODY = Box(0, 0, 0, 1, 1, 1)


@dataclass(frozen=True)
class Crate(Component):
    """Eight blocks."""

    type = "benchmark.crate"

    def negotiate(self, site: Site) -> Contract:
        return Contract(BODY)

    def realise(self, build: Build, plan: None) -> None:
        build.put(BODY, "oak_planks")


@dataclass(frozen=True)
class TimedCrate(Crate):
    """Records the time of its own commit, which happens when its transaction ends."""

    times: list[float]

    def realise(self, build: Build, plan: None) -> None:
        with build.transaction():
            super().realise(build, plan)
            start = time.process_time()
        self.times.append(time.process_time() - start)


def filled(components: int) -> tuple[Scene, list[tuple[int, int, int]]]:
    """Return flat land with a grid of crates, and the free places between them."""
    side = isqrt(components)
    scene = Scene()
    scene.place("land", Terrain(size=side * PITCH))
    corners = [(x * PITCH, 1, z * PITCH) for x, z in product(range(side), repeat=2)]
    for number, corner in enumerate(corners):
        scene.place(f"old_{number}", Crate(), corner)
    return scene, [(x + 2, y, z + 2) for x, y, z in corners]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--components", type=int, default=2500, help="in the smaller scene")
    count = parser.parse_args().components
    scenes = [filled(count), filled(count * 10)]
    samples = min(MOST_SAMPLES, isqrt(count) ** 2)
    commits: list[list[float]] = [[], []]
    requests: list[list[float]] = [[], []]
    for number in range(samples):
        for size, (scene, free) in enumerate(scenes):  # in turns, so that both meet the same load on the machine
            timed: list[float] = []
            at = free[number * len(free) // samples]
            start = time.process_time()
            scene.place(f"new_{number}", TimedCrate(timed) if number % 2 else Crate(), at)
            if timed:
                commits[size] += timed
            else:
                requests[size].append(time.process_time() - start)
    small, large = (statistics.median(times) * 1000 for times in commits)
    for (scene, _), commit, times in zip(scenes, (small, large), requests, strict=True):
        extent = f"{len(scene.nodes) - samples:,} components, {len(scene.blocks):,} blocks"
        print(f"{extent}: commit {commit:.3f} ms, request {statistics.median(times) * 1000:.3f} ms (medians)")
    print(f"ratio of commits {large / small:.2f}; the targets are {TARGET_MS} ms and {TARGET_RATIO}")
    sys.exit(small >= TARGET_MS or large / small > TARGET_RATIO)


if __name__ == "__main__":
    main()
