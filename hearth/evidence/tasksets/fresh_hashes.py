"""Reading a taskset's hashes in a fresh process, where nothing is cached and sets have another order."""

import os
import secrets
import subprocess
import sys
from contextlib import redirect_stdout

from hearth.evidence.errors import EvidenceError
from hearth.evidence.tasksets.digests import task_hashes
from hearth.evidence.tasksets.loading import load
from hearth.evidence.text import printable


def hashes_in_new_process(name: str) -> list[str]:
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "PYTHONHASHSEED": str(secrets.randbits(32))}
    done = subprocess.run([sys.executable, "-P", "-m", __name__, name], env=environment, capture_output=True)
    if done.returncode:
        last_line = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise EvidenceError(printable(f"a fresh process cannot read the tasks: {last_line}"))
    return done.stdout.decode().split()


if __name__ == "__main__":
    with redirect_stdout(sys.stderr):
        hashes = task_hashes(load(sys.argv[1]).tasks())
    print(*hashes)
