"""Running a case in a child process, so that a crash affects only that case. Each thread keeps one child."""

import os
import pickle
import subprocess
import sys
from concurrent.futures import CancelledError
from contextlib import suppress
from threading import Lock, get_ident

from hearth.corpus.records import Case, Finished, Record


class _Child:
    def __init__(self, batch: str) -> None:
        self.batch = batch
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "hearth.corpus.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # Hearth does no linear algebra, and a thread for each core in each child would only take time to start.
            env={"OPENBLAS_NUM_THREADS": "1", **os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
            start_new_session=True,  # Ctrl-C is for the batch, which would otherwise count it as a crash
        )

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def run(self, case: Case, keep_files: bool) -> Finished:
        jobs = self._process.stdin
        answers = self._process.stdout
        assert jobs and answers
        try:
            pickle.dump((case, keep_files), jobs)
            jobs.flush()
            return pickle.load(answers)  # type: ignore[no-any-return]
        except (EOFError, BrokenPipeError, pickle.UnpicklingError):
            code = self._process.wait()
            how = f"was ended by signal {-code}" if code < 0 else f"exited with code {code}"
            return crashed(case, f"its process {how}")

    def end(self) -> None:
        self._process.kill()
        self._process.wait()
        for pipe in filter(None, (self._process.stdin, self._process.stdout)):
            with suppress(BrokenPipeError):
                pipe.close()


_children: dict[int, _Child] = {}
_ended_batches: set[str] = set()
_lock = Lock()


def run_isolated(batch: str, case: Case, keep_files: bool) -> Finished:
    """Run a case in this thread's child process.

    `batch` identifies the run. A child is never used for two runs, because it caches the modules and land that it has
    read.
    """
    with _lock:
        if batch in _ended_batches:
            raise CancelledError
        child = _children.get(get_ident())
        if child is None or child.batch != batch or not child.alive:
            if child:
                child.end()
            child = _children[get_ident()] = _Child(batch)
    return child.run(case, keep_files)


def dismiss(batch: str) -> None:
    """Kill the child processes of a run, busy or not, and let it start no more."""
    with _lock:
        _ended_batches.add(batch)
        for thread in [thread for thread, child in _children.items() if child.batch == batch]:
            _children.pop(thread).end()


def crashed(case: Case, why: str) -> Finished:
    """Return the result for a case whose process died."""
    return Finished(Record(case, "error", error=f"the worker crashed: {why}"), {})
