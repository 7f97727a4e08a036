"""The child process in which cases run. It reads pickled jobs from standard input, and answers on standard output."""

import os
import pickle
import sys
from pathlib import Path
from queue import SimpleQueue
from tempfile import TemporaryDirectory
from threading import Thread
from traceback import print_exc
from typing import BinaryIO

from hearth.corpus.case_runner import run_case
from hearth.corpus.records import Case, Finished


def serve() -> None:
    jobs_in = os.fdopen(os.dup(0), "rb")
    answers = os.fdopen(os.dup(1), "wb")
    # A program may print or ask for input, and must reach neither pipe.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    jobs = SimpleQueue[tuple[Case, bool]]()
    Thread(target=_listen, args=(jobs_in, jobs), daemon=True).start()
    while True:
        pickle.dump(_finished(*jobs.get()), answers)
        answers.flush()


def _listen(stream: BinaryIO, jobs: SimpleQueue[tuple[Case, bool]]) -> None:
    """Queue the jobs. When the pipe closes, the batch has ended: exit at once, even if a program is still running."""
    try:
        while True:
            jobs.put(pickle.load(stream))
    except EOFError:
        os._exit(0)
    except BaseException:
        print_exc()
        os._exit(1)


def _finished(case: Case, keep_files: bool) -> Finished:
    if not keep_files:
        return Finished(run_case(case), {})
    with TemporaryDirectory(prefix="hearth-") as folder:
        record = run_case(case, Path(folder))
        return Finished(record, {file.name: file.read_bytes() for file in sorted(Path(folder).iterdir())})


if __name__ == "__main__":
    serve()
