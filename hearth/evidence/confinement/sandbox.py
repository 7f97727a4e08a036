"""Starting Python under bubblewrap: no network, a read-only system, and one scratch folder."""

import os
import platform
import shutil
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryFile

from hearth.evidence.confinement.seccomp import MACHINES, filter_for
from hearth.evidence.confinement.setup_advice import with_advice
from hearth.evidence.errors import EvidenceError
from hearth.evidence.text import printable

PACKAGE = Path(__file__).resolve().parents[2]
#: Gold answers ship in the package, and untrusted code must not read them.
_HIDDEN = PACKAGE / "evidence" / "tasksets"
_SYSTEM = ("/usr", "/bin", "/lib", "/lib64", "/etc/alternatives", "/etc/ld.so.cache")
_SCRATCH = "/scratch"
_ISOLATED = ("--unshare-all", "--unshare-user", "--cap-drop", "ALL", "--die-with-parent", "--new-session")
_UNCONFINED_HINT = "For code that you trust, --unconfined runs it with your files and your network."


@dataclass(frozen=True)
class SandboxLimits:
    """What untrusted code may use. Sizes are in bytes. `seconds` and `output` apply to each call."""

    confined: bool = True
    seconds: float = 30
    memory: int = 2 << 30
    scratch: int = 256 << 20
    output: int = 1 << 20
    #: Modules and packages that it may import, besides those that are installed.
    modules: tuple[Path, ...] = ()

    @property
    def name(self) -> str:
        return "bubblewrap" if self.confined else "unconfined"


def start(arguments: Sequence[str], limits: SandboxLimits, folder: str) -> subprocess.Popen[bytes]:
    """Start Python with those arguments and three pipes. `folder` is its scratch folder only if it is unconfined."""
    installed = [Path(each) for each in sys.path if Path(each).name in ("site-packages", "dist-packages")]
    scratch = _SCRATCH if limits.confined else folder
    environment = {name: value for name, value in os.environ.items() if name == "SYSTEMROOT"} | {
        "PYTHONPATH": os.pathsep.join(map(str, [PACKAGE.parent, *installed])),
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
        **dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
        **dict.fromkeys(("HOME", "TMPDIR"), scratch),
    }
    command = [sys.executable, "-B", "-P", "-s", *arguments]
    with TemporaryFile() as seccomp_filter:
        if limits.confined:
            seccomp_filter.write(filter_for(platform.machine()))
            seccomp_filter.seek(0)
            command = [*_bubblewrap(limits, installed), "--seccomp", str(seccomp_filter.fileno()), "--", *command]
        return subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=folder,
            env=environment,
            pass_fds=[seccomp_filter.fileno()] if limits.confined else [],
            start_new_session=True,
        )


def _bubblewrap(limits: SandboxLimits, installed: Sequence[Path]) -> list[str]:
    """Return the command that starts the sandbox."""
    python = (sys.prefix, sys.base_prefix, Path(sys.base_prefix).resolve())
    visible = dict.fromkeys(map(str, (*_SYSTEM, *python, *installed, PACKAGE, *limits.modules)))
    hide_answers = ["--tmpfs", str(_HIDDEN), "--remount-ro", str(_HIDDEN)] if _HIDDEN.is_dir() else []
    return [
        *(shutil.which("bwrap") or "bwrap", *_ISOLATED),
        *("--size", str(limits.scratch), "--tmpfs", _SCRATCH, "--chdir", _SCRATCH),
        *(word for path in visible for word in ("--ro-bind-try", path, path)),
        *hide_answers,
        *("--dev", "/dev", "--remount-ro", "/dev", "--remount-ro", "/"),
    ]


def require_bubblewrap() -> None:
    """Raise an error that says what to do, unless the sandbox works on this machine."""
    if sys.platform != "linux":
        why = "bubblewrap needs Linux; on Windows, WSL 2 will do"
    elif not (program := shutil.which("bwrap")):
        why = "bubblewrap is not installed (on Debian and Ubuntu: sudo apt install bubblewrap)"
    elif platform.machine() not in MACHINES:
        why = f"the sandbox supports only {' and '.join(MACHINES)}"
    elif not (why := _startup_error(program)):
        return
    raise EvidenceError(f"untrusted code cannot be confined here: {why}\n{_UNCONFINED_HINT}")


@cache
def _startup_error(program: str) -> str:
    """Return why bubblewrap does not start, or "" if it does."""
    with start(["-c", ""], SandboxLimits(), "/") as trial:
        stderr = trial.communicate()[1].decode(errors="replace")
    if trial.returncode == 0:
        return ""
    return with_advice(printable(stderr) or f"bubblewrap exits with {trial.returncode}", os.path.realpath(program))
