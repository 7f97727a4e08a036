"""Builds each building program on seeds 0-63, taking the styles in turn. Prints validity, variety and CPU time."""

import time
from collections import Counter
from itertools import cycle
from statistics import median

from hearth import Refused
from hearth.corpus import signature
from hearth.programs import PROGRAMS
from hearth.styles import STYLES

SEEDS = range(64)


def main() -> None:
    print("| Program | Valid | Signatures | Most repeats | Components | CPU |\n|---|---|---|---|---|---|")
    for name, (kind, build) in PROGRAMS.items():
        if kind != "building":
            continue
        times = []
        sizes = []
        signatures = Counter[str]()
        for seed, style in zip(SEEDS, cycle(STYLES)):
            start = time.process_time()
            try:
                scene = build(seed, style=style)
            except Refused:
                continue
            if scene.validate().ok:
                times.append(time.process_time() - start)
                sizes.append(len(scene.nodes))
                signatures[signature(scene)] += 1
        variety = f"{len(signatures)} | {max(signatures.values())}"
        print(f"| {name} | {len(times)} of {len(SEEDS)} | {variety} | {median(sizes):.0f} | {median(times):.2f} s |")


if __name__ == "__main__":
    main()
