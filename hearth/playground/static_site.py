"""Writing the playground as a folder of static files that load nothing from other hosts."""

import hashlib
import json
import shutil
from base64 import b64encode
from pathlib import Path

from hearth.playground.catalog import catalog
from hearth.playground.runtime import MODULES, gathered
from hearth.playground.wheel import write_wheel

_PAGE = Path(__file__).parent / "page"
#: By package, the files that are needed besides those in `MODULES`.
_EXTRA_FILES = {
    "three": ("build/three.core.js", "examples/jsm/controls/OrbitControls.js"),
    "pyodide": ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"),
}
#: A folder with this file is an earlier export, and may be written over.
MARK = "hearth-playground.json"


def write_site(folder: Path) -> None:
    runtime = gathered()
    vendor = folder / "vendor"
    shutil.copytree(_PAGE, folder, dirs_exist_ok=True)
    for package in dict.fromkeys([*MODULES, *_EXTRA_FILES]):
        source = runtime / "node_modules" / package
        licences = [file.name for file in source.glob("LICENSE*")]
        for name in (*MODULES.get(package, ())[1:], *_EXTRA_FILES.get(package, ()), *licences):
            target = vendor / _folder_name(package) / name
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source / name, target)
    wheels = [Path(shutil.copy(wheel, vendor)) for wheel in sorted(runtime.glob("*.whl"))] + [write_wheel(vendor)]
    (folder / MARK).write_text(json.dumps({**catalog(), "wheels": [f"vendor/{wheel.name}" for wheel in wheels]}))

    imports = {name: f"./vendor/{_folder_name(name)}/{file}" for name, (_, file) in MODULES.items()}
    import_map = json.dumps({"imports": imports | {"three/addons/": "./vendor/three/examples/jsm/"}})
    digest = b64encode(hashlib.sha256(import_map.encode()).digest()).decode()
    index = (_PAGE / "index.html").read_text("utf-8").replace("{IMPORTS}", import_map).replace("{DIGEST}", digest)
    (folder / "index.html").write_text(index, "utf-8")


def _folder_name(package: str) -> str:
    return package.removeprefix("@").replace("/", "-")
