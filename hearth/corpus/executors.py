"""Where the cases of a batch run: on this machine's cores, or on a Dask cluster."""

import os
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Protocol
from uuid import uuid4

from hearth.corpus.child_process import crashed, dismiss, run_isolated
from hearth.corpus.manifest import current_versions
from hearth.corpus.records import Case, Finished
from hearth.corpus.user_errors import BadInput

_SECONDS_TO_CONNECT = 10
#: Cases sent ahead for each thread of a cluster, so that none waits on the network.
_SENT_AHEAD = 2
#: Each job is a process.
MAX_JOBS = 1024


class Executor(Protocol):
    def run(self, cases: Iterable[Case], keep_files: bool) -> Generator[Finished, None, None]:
        """Run each case once, and yield the results as they finish. Closing the generator stops the rest."""


@dataclass(frozen=True)
class Cores:
    """Runs a batch in `jobs` processes on this machine; by default, one for each core."""

    jobs: int | None = None

    def __post_init__(self) -> None:
        if self.jobs is not None and not 1 <= self.jobs <= MAX_JOBS:
            raise BadInput(f"a batch needs at least one job, and at most {MAX_JOBS:,}, not {self.jobs}")

    def run(self, cases: Iterable[Case], keep_files: bool) -> Generator[Finished, None, None]:
        batch = uuid4().hex
        jobs = self.jobs or _usable_cores()
        threads = ThreadPoolExecutor(jobs)
        try:
            run_one = partial(run_isolated, batch, keep_files=keep_files)
            for _, future in _as_completed(lambda case: threads.submit(run_one, case), cases, jobs):
                yield future.result()
        finally:
            threads.shutdown(wait=False, cancel_futures=True)
            dismiss(batch)


@dataclass(frozen=True)
class Cluster:
    """Runs a batch on the workers of the Dask scheduler at `address`. It needs the extra `cluster`."""

    address: str

    def run(self, cases: Iterable[Case], keep_files: bool) -> Generator[Finished, None, None]:
        try:
            from distributed import Client, KilledWorker
        except ImportError as error:
            raise BadInput('a cluster needs Dask; add it with pip install "hearth-mc[cluster]"') from error
        try:
            client = Client(self.address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
        except (OSError, ValueError) as error:
            raise BadInput(f"no Dask scheduler answers at {self.address}: {error}") from error
        batch = uuid4().hex
        pool = client.get_executor(pure=False)
        with client:
            try:
                _check_workers(self.address, client.run(current_versions, on_error="return"))
                at_once = _SENT_AHEAD * sum(client.nthreads().values())
                submit = partial(pool.submit, run_isolated, batch, keep_files=keep_files)
                for case, future in _as_completed(submit, cases, at_once):
                    lost = isinstance(future.exception(), KilledWorker)
                    yield crashed(case, "each Dask worker that took it died") if lost else future.result()
            except (CancelledError, ConnectionError) as error:
                raise BadInput(f"the scheduler at {self.address} has gone; run the batch again to continue") from error
            finally:
                if client.status == "running":
                    client.run(dismiss, batch, on_error="ignore")


def _check_workers(address: str, versions: dict[str, dict[str, str] | BaseException]) -> None:
    """Require every worker to have this version of Hearth, since another may build other blocks from a seed."""
    if not versions:
        raise BadInput(f"the scheduler at {address} has no workers")
    ours = current_versions()["hearth"]
    for worker, theirs in versions.items():
        if isinstance(theirs, BaseException):
            raise BadInput(f"the worker {worker} cannot run Hearth: {theirs}")
        if theirs["hearth"] != ours:
            raise BadInput(f"the worker {worker} has Hearth {theirs['hearth']}, and this is {ours}")


def _as_completed(
    submit: Callable[[Case], Future[Finished]], cases: Iterable[Case], at_once: int
) -> Iterator[tuple[Case, Future[Finished]]]:
    """Keep `at_once` cases running, and yield each with its future when it finishes."""
    waiting = iter(cases)
    running: dict[Future[Finished], Case] = {}
    while True:
        running |= {submit(case): case for case in islice(waiting, at_once - len(running))}
        if not running:
            return
        for future in wait(running, return_when=FIRST_COMPLETED).done:
            yield running.pop(future), future


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
