"""Measures the time and memory of a village, towns and commands. Name the parts to run, or none for all.

Each part runs in a process of its own, and times are CPU time unless they say otherwise.
"""

import argparse
import json
import os
import resource
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, process_time
from typing import Any

ROOT = Path(__file__).parent.parent
Figures = dict[str, Any]


@contextmanager
def timed(figures: Figures, name: str) -> Iterator[None]:
    start = process_time()
    yield
    figures[name] = round(process_time() - start, 4)


def stages(figures: Figures, file: Path, program: str, **options: int) -> Any:
    """Build a bundled program's seed 0 as `hearth build` does, and record the time of each stage."""
    with timed(figures, "import"):
        from hearth.persistence import export_scene
        from hearth.programs import PROGRAMS
    with timed(figures, "generate"):
        scene = PROGRAMS[program].build(0, **options)
    with timed(figures, "validate"):
        scene.validate()
    with timed(figures, "export"):
        export_scene(scene, file)
    units_per_mb = 1 << 20 if sys.platform == "darwin" else 1 << 10  # bytes on macOS, and kilobytes elsewhere
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // units_per_mb
    figures |= {"whole process": round(process_time(), 2), "peak MB": peak, "blocks": len(scene.blocks)}
    return scene


def baseline(figures: Figures, file: Path) -> None:
    """Record the time that litemapy takes only to set and save the same blocks, with their states made beforehand."""
    import numpy as np
    from litemapy import BlockState, Region

    from hearth.blocks import State
    from hearth.persistence.scene_loading import read_schematic

    ids = read_schematic(file).volume.states
    states = {each: State.of(each) for each in np.unique(ids).tolist()}
    theirs = {each: BlockState(f"minecraft:{state.name}", **state.properties) for each, state in states.items()}
    cells = [
        (tuple(at), theirs[each]) for at, each in zip(np.argwhere(ids).tolist(), ids[ids != 0].tolist(), strict=True)
    ]
    with timed(figures, "litemapy baseline"):
        region = Region(0, 0, 0, *ids.shape)
        for at, state in cells:
            region[at] = state
        region.as_schematic(name="baseline").save(str(file.with_name("baseline.litematic")))


def queries(figures: Figures, scene: Any) -> None:
    """Record the time to ask what is at a position, and which cells a component has."""
    buildings = [node.id for node in scene.nodes.values() if node.kind == "building"]
    cells = list(scene.cells(buildings[-1], descendants=True))[::3]
    start = process_time()
    for pos in cells:
        scene.at(*pos)
    figures["µs for a block query"] = round((process_time() - start) / len(cells) * 1e6, 1)
    window = next(node.id for node in scene.nodes.values() if node.kind == "window")
    for kind, name in (("window", window), ("building", buildings[-1])):
        start = process_time()
        sizes = [len(scene.cells(name, descendants=True)) for _ in range(20)]
        figures[f"µs for the {sizes[0]} cells of a {kind}"] = round((process_time() - start) / len(sizes) * 1e6)


def village(folder: Path) -> Figures:
    figures: Figures = {}
    file = folder / "village.litematic"
    scene = stages(figures, file, "settlement")
    queries(figures, scene)
    baseline(figures, file)
    figures["times the baseline"] = round(figures["whole process"] / figures["litemapy baseline"], 2)
    figures["reload, whole process"] = command("-c", f"import hearth.persistence as p; p.load_scene({str(file)!r})")[0]
    return figures


def town(count: int) -> Callable[[Path], Figures]:
    def measure(folder: Path) -> Figures:
        figures: Figures = {}
        scene = stages(figures, folder / "town.litematic", "town", count=count)
        from hearth import Refused  # not before its import has been timed

        figures["for each building"] = round(figures["whole process"] / count, 3)
        queries(figures, scene)
        plots = [node.id for node in scene.nodes.values() if node.kind == "plot"]
        sample = plots[:: len(plots) // 10]
        times: dict[str, float] = {}
        for plot in sample:
            with suppress(Refused), timed(times, plot):
                scene.reseed(plot, 12)
        figures["reseeded"] = f"{len(times)} of {len(sample)}"
        figures |= {"reseed, median": round(median(times.values()), 3), "reseed, worst": max(times.values())}
        with timed(figures, "validate all again"):
            figures["valid after reseeding"] = scene.validate().ok
        return figures

    return measure


def command(*arguments: str) -> tuple[float, float]:
    """Run Python with some arguments, and return its CPU time and its wall-clock time."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    start = perf_counter()
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True, cwd=ROOT)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return round(after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, 3), perf_counter() - start


def commands(folder: Path) -> Figures:
    batch = "-m", "hearth", "batch", "settlement", "--seeds", "0-15", "--output"
    one, two = (command(*batch, str(folder / jobs), "--jobs", jobs)[1] for jobs in "12")
    return {
        "hearth --help": median(command("-m", "hearth", "--help")[0] for _ in range(5)),
        "python generate.py": command("generate.py", "--output", str(folder / "output.litematic"))[0],
        "batch on one core, by the clock": round(one, 1),
        "batch on two cores, by the clock": round(two, 1),
        "times as fast": round(one / two, 2),
    }


PARTS = {"village": village, "town-20": town(20), "town-200": town(200), "commands": commands}


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the commands do
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="|".join(PARTS))
    names = parser.parse_args().parts or list(PARTS)
    if unknown := set(names) - set(PARTS):
        parser.error(f"no part {unknown.pop()!r}")
    if len(names) > 1:
        for name in names:
            subprocess.run([sys.executable, __file__, name], check=True)
        return
    with TemporaryDirectory() as folder:
        print(names[0], json.dumps(PARTS[names[0]](Path(folder)), indent=1, ensure_ascii=False))


if __name__ == "__main__":
    main()
