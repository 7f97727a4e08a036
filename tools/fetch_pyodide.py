"""Gather Pyodide and the wheels that Hearth needs under it, for the test that compares the two platforms."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

PYODIDE = "pyodide@314.0.8"
WHEELS = ["numpy==2.6.0rc1", "nbtlib==2.0.4"]
PLATFORM = ["--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32"]

folder = Path(os.environ.get("HEARTH_PYODIDE", Path(__file__).parent.parent / ".cache/pyodide"))
npm = shutil.which("npm") or sys.exit("npm is not installed; it comes with Node.js")
subprocess.run([npm, "install", "--silent", "--no-save", "--prefix", folder, PYODIDE], check=True)
download = [
    sys.executable,
    "-m",
    "pip",
    "download",
    "--quiet",
    "--no-deps",
    "--only-binary=:all:",
    "--dest",
    str(folder),
]
subprocess.run([*download, *PLATFORM, *WHEELS], check=True)
