"""Downloading Pyodide, its wheels and the page's JavaScript libraries into a cache."""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

#: Every module that the page imports, directly or not, with its version and its file.
MODULES = {
    "three": ("0.188.0", "build/three.module.js"),
    "@codemirror/autocomplete": ("6.20.4", "dist/index.js"),
    "@codemirror/commands": ("6.11.2", "dist/index.js"),
    "@codemirror/lang-python": ("6.2.1", "dist/index.js"),
    "@codemirror/language": ("6.13.1", "dist/index.js"),
    "@codemirror/state": ("6.7.6", "dist/index.js"),
    "@codemirror/streamparser": ("6.0.0", "dist/index.js"),
    "@codemirror/view": ("6.44.3", "dist/index.js"),
    "@lezer/common": ("1.5.7", "dist/index.js"),
    "@lezer/highlight": ("1.2.5", "dist/index.js"),
    "@lezer/lr": ("1.4.14", "dist/index.js"),
    "@lezer/python": ("1.1.21", "dist/index.js"),
    "@marijn/find-cluster-break": ("1.0.4", "src/index.js"),
    "crelt": ("1.0.7", "index.js"),
    "style-mod": ("4.1.5", "src/style-mod.js"),
    "w3c-keyname": ("2.2.8", "index.js"),
}
_PACKAGES = ["pyodide@314.0.8", *(f"{name}@{version}" for name, (version, _) in MODULES.items())]
_WHEELS = ["numpy==2.6.0rc1", "nbtlib==2.0.4"]
_PLATFORM = ["--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32"]


class Unavailable(Exception):
    """The runtime cannot be downloaded. The message says what to do."""


def runtime_folder() -> Path:
    """Return the cache folder for these pinned versions. It exists only once they have been downloaded."""
    caches = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    pins = hashlib.sha256(repr((_PACKAGES, _WHEELS, _PLATFORM)).encode()).hexdigest()[:12]
    return Path(os.environ.get("HEARTH_CACHE") or Path(caches, "hearth")) / f"runtime-{pins}"


def gathered() -> Path:
    """Return the runtime's folder, downloading into it first if it does not exist."""
    if (folder := runtime_folder()).is_dir():
        return folder
    if not (npm := shutil.which("npm")):
        raise Unavailable("the playground's first run needs npm, which is not installed; it comes with Node.js")
    print(f"Downloading Pyodide, three.js and CodeMirror into {folder}", file=sys.stderr)
    folder.parent.mkdir(parents=True, exist_ok=True)
    # The cache appears whole or not at all.
    with TemporaryDirectory(dir=folder.parent) as staging:
        fresh = Path(staging, "runtime")
        fresh.mkdir()
        _run("npm", [npm, "install", "--no-save", "--no-audit", "--ignore-scripts", "--prefix", str(fresh), *_PACKAGES])
        download = ["-m", "pip", "download", "--no-deps", "--only-binary=:all:", "--dest", str(fresh)]
        _run("pip", [sys.executable, *download, *_PLATFORM, *_WHEELS])
        if not folder.is_dir():
            fresh.rename(folder)
    return folder


def _run(tool: str, command: list[str]) -> None:
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if done.returncode:
        last_lines = "\n  ".join(done.stderr.strip().splitlines()[-4:])
        raise Unavailable(f"{tool} could not fetch the playground's runtime:\n  {last_lines}")
