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
#: Gold answers ship in the package, and foreign code must not read them.
_HIDDEN = PACKAGE / "evidence" / "tasksets"
_SYSTEM = ("/usr", "/bin", "/lib", "/lib64", "/etc/alternatives", "/etc/ld.so.cache")
_SCRATCH = "/scratch"
_ISOLATED = ("--unshare-all", "--unshare-user", "--cap-drop", "ALL", "--die-with-parent", "--new-session")
_LAST_RESORT = "For code that you trust, --unconfined runs it with your files and your network."


@dataclass(frozen=True)
class SandboxLimits:
    """What foreign code may use. The time and the output are for each thing that it is asked."""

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


def start(arguments: Sequence[str], confines: SandboxLimits, folder: str) -> subprocess.Popen[bytes]:
    """Python with those arguments, on three pipes. Only an unconfined one has `folder` for its scratch."""
    installed = [Path(each) for each in sys.path if Path(each).name in ("site-packages", "dist-packages")]
    scratch = _SCRATCH if confines.confined else folder
    environment = {name: value for name, value in os.environ.items() if name == "SYSTEMROOT"} | {
        "PYTHONPATH": os.pathsep.join(map(str, [PACKAGE.parent, *installed])),
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
        **dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
        **dict.fromkeys(("HOME", "TMPDIR"), scratch),
    }
    command = [sys.executable, "-B", "-P", "-s", *arguments]
    with TemporaryFile() as rules:
        if confines.confined:
            rules.write(filter_for(platform.machine()))
            rules.seek(0)
            command = [*_bubblewrap(confines, installed), "--seccomp", str(rules.fileno()), "--", *command]
        return subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=folder,
            env=environment,
            pass_fds=[rules.fileno()] * confines.confined,
            start_new_session=True,
        )


def _bubblewrap(confines: SandboxLimits, installed: Sequence[Path]) -> list[str]:
    python = (sys.prefix, sys.base_prefix, Path(sys.base_prefix).resolve())
    visible = dict.fromkeys(map(str, (*_SYSTEM, *python, *installed, PACKAGE, *confines.modules)))
    blank = ["--tmpfs", str(_HIDDEN), "--remount-ro", str(_HIDDEN)] * _HIDDEN.is_dir()
    return [
        *(shutil.which("bwrap") or "bwrap", *_ISOLATED),
        *("--size", str(confines.scratch), "--tmpfs", _SCRATCH, "--chdir", _SCRATCH),
        *(word for path in visible for word in ("--ro-bind-try", path, path)),
        *(*blank, "--dev", "/dev", "--remount-ro", "/dev", "--remount-ro", "/"),
    ]


def require_bubblewrap() -> None:
    if sys.platform != "linux":
        why = "bubblewrap needs Linux; on Windows, WSL 2 will do"
    elif not (program := shutil.which("bwrap")):
        why = "bubblewrap is not installed (on Debian and Ubuntu: sudo apt install bubblewrap)"
    elif platform.machine() not in MACHINES:
        why = f"it is known only for {' and '.join(MACHINES)}"
    elif not (why := _trouble(program)):
        return
    raise EvidenceError(f"foreign code cannot be confined here: {why}\n{_LAST_RESORT}")


@cache
def _trouble(program: str) -> str:
    """Why bubblewrap does not start, or nothing if it does."""
    with start(["-c", ""], SandboxLimits(), "/") as trial:
        said = trial.communicate()[1].decode(errors="replace")
    if trial.returncode == 0:
        return ""
    return with_advice(printable(said) or f"bubblewrap exits with {trial.returncode}", os.path.realpath(program))
