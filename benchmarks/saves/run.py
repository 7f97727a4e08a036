"""Build the default settlement on random areas of saved worlds, and count the outcomes.

Each result is added to OUTPUT/results.jsonl as it ends, so the same command resumes a run that was stopped.
"""

import argparse
import json
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor, as_completed
from itertools import islice
from pathlib import Path

from benchmarks.saves.draw import Area, areas, finished_chunks
from benchmarks.saves.table import report
from benchmarks.saves.trial import Result, trial
from hearth.formats.anvil.folders import region_files


def read_results(file: Path) -> list[Result]:
    rows = map(json.loads, file.read_text().splitlines()) if file.exists() else ()
    return [Result(**{**row, "area": Area(*row["area"])}) for row in rows]


def _by_name(paths: Iterable[Path]) -> dict[str, Path]:
    """Return the worlds by their folders' names. Raise `ValueError` for one without land, or two of one name."""
    worlds: dict[str, Path] = {}
    for path in map(Path.resolve, paths):
        region_files(path)
        if worlds.setdefault(path.name, path) != path:
            raise ValueError(f"{worlds[path.name]} and {path} have the same name, and results are kept by name")
    return worlds


def _trials(worlds: Mapping[str, Path], drawn: list[Area], jobs: int) -> Iterator[Result]:
    pool = ProcessPoolExecutor(jobs)
    try:
        for done in as_completed([pool.submit(trial, worlds[area.world], area) for area in drawn]):
            yield done.result()
    finally:
        pool.shutdown(cancel_futures=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("worlds", nargs="+", type=Path, help="world folders, each with a name of its own")
    parser.add_argument("--output", type=Path, required=True, help="a folder for the results")
    parser.add_argument("--seed", type=int, default=0, help="decides the areas and their villages' seeds")
    parser.add_argument("--areas", type=int, default=500, help="how many to draw, with space for a village or without")
    parser.add_argument("--jobs", type=int, default=1, help="how many processes build")
    options = parser.parse_args()

    try:
        worlds = _by_name(options.worlds)
    except ValueError as error:
        parser.error(str(error))
    chunks = {name: finished_chunks(path, options.output / "chunks") for name, path in worlds.items()}
    drawn = list(islice(areas(chunks, options.seed), options.areas))
    if not drawn:
        parser.error("no area of these worlds is fully generated, in 1.18 or later, and large enough for a village")
    file = options.output / "results.jsonl"
    done = {result.area for result in read_results(file)}
    for result in _trials(worlds, [area for area in drawn if area not in done], options.jobs):
        with file.open("a") as stream:
            print(json.dumps(result._asdict()), file=stream)
    print(*report([result for result in read_results(file) if result.area in drawn]), sep="\n")


if __name__ == "__main__":
    main()
