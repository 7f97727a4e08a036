"""Run the delegation experiment, or go on with it: python -m benchmarks.delegation.run --output DIR"""

import argparse
import json
import platform
import sys
import time
from importlib import import_module, metadata
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.delegation.channel import Channel
from benchmarks.delegation.offline import go_offline
from benchmarks.delegation.parties import Agent, Tool
from benchmarks.delegation.records import CHANNELS, RECORDS, resumed
from benchmarks.delegation.workloads import WORKLOADS


def agent_of(framework: str, tool: Tool) -> Agent:
    agent: Agent = import_module(f"benchmarks.delegation.agents.{framework}").agent_with(tool)
    return agent


def run(output: Path, variations: int, scratch: Path) -> list[str]:
    """Run the hand-overs that have no outcome yet. Return messages for channels and hand-overs that had errors."""
    done = resumed(output / RECORDS)
    failures = []
    with (output / RECORDS).open("a", encoding="utf-8", buffering=1) as records:
        for name in CHANNELS:
            try:
                channel = Channel(name, agent_of, scratch, output / "ledger.db")
            except ImportError as error:
                failures.append(f"{name} cannot run: {error}")
                continue
            print(name, flush=True)
            for variation, workload in product(range(variations), WORKLOADS):
                if (name, workload.name, variation) not in done:
                    record = channel.hand_over(workload, variation)
                    records.write(record.model_dump_json() + "\n")
                    if record.error:
                        failures.append(f"{name}, {workload.name} {variation}: {record.error}")
    return failures


def versions() -> dict[str, str]:
    pinned = {line.partition("==")[0] for line in Path(__file__).with_name("requirements.txt").read_text().split()}
    installed = {each.name: each.version for each in metadata.distributions() if each.name in pinned}
    return {"python": platform.python_version(), **dict(sorted(installed.items()))}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--output", type=Path, required=True, help="a folder for the records and the ledger")
    parser.add_argument("--variations", type=int, default=500, help="of each workload")
    options = parser.parse_args()
    started = time.monotonic()
    options.output.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as scratch:
        attempts = go_offline(Path(scratch))
        failures = run(options.output, options.variations, Path(scratch))
    seconds = {"seconds": round(time.monotonic() - started), "cpu_seconds": round(time.process_time())}
    summary = json.dumps({"versions": versions(), **seconds, "network_attempts": attempts, "failures": failures})
    with (options.output / "runs.jsonl").open("a", encoding="utf-8") as runs:
        runs.write(summary + "\n")
    print(summary)
    sys.exit(bool(failures or attempts))


if __name__ == "__main__":
    main()
