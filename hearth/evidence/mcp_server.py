"""Hearth's tools for an agent, over the Model Context Protocol. They reach no file outside one folder."""

import hashlib
import json
import re
import sys
from functools import partial
from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory
from typing import Annotated, Any, Literal

import anyio
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from mcp.server.fastmcp import FastMCP, Image
from mcp.server.fastmcp.exceptions import ToolError
from pydantic import Field

from hearth.evidence.gate.policy import Policy
from hearth.evidence.gate.program import run_program
from hearth.evidence.keys import public_hex
from hearth.evidence.results import files_of, receipt_of
from hearth.evidence.text import printable
from hearth.kernel.protocol.seeds import MAX_SEED
from hearth.persistence.atomic_write import write_together
from hearth.persistence.file_sets import write_file_set

_INSTRUCTIONS = """\
Hearth builds Minecraft Java 1.21.1 houses and villages from short Python programs. For example:

from hearth import Scene
from hearth.components import Building, Chimney, Showcase, Volume

def build(seed):
    scene = Scene(seed)
    house = Building(main=Volume(ground=["hall", "kitchen"], upstairs=["bedroom"]), flue=Chimney(serves="kitchen"))
    scene.place("house", Showcase(house))
    return scene

For a village, place a Terrain(size=112) and then a Settlement(name_1=building, name_2=building, ...).
`catalog` lists what there is. Coordinates count from a schematic's lowest corner."""
_BUNDLED = "from hearth.programs import PROGRAMS\n\nbuild = PROGRAMS[{name!r}].build\n"
_PICTURE_SIZE = "1000x625"  # pixels
_MAX_FAULTS_SHOWN = 50

_File = Annotated[str, Field(description="A schematic in the server's folder, as `build` names it.")]


class Tools:
    """The five tools. All but `build` run the `hearth` command of the same name, so they give the same answers."""

    def __init__(self, folder: Path, policy: Policy, key: Ed25519PrivateKey, confined: bool) -> None:
        self._folder = folder.resolve()
        self._policy = policy
        self._key = key
        self._confined = confined

    async def catalog(self) -> str:
        """List the bundled programs, the styles, and the components and rooms with their parameters."""
        return json.dumps(await _run_command("catalog"))

    async def build(
        self,
        program: Annotated[str, Field(description="Python that defines build(seed), or a bundled program's name.")],
        seed: Annotated[int, Field(ge=0, le=MAX_SEED)] = 0,
    ) -> list[str | Image]:
        """Run a program in a sandbox, if the gate allows it. Gives its file, a signed receipt and a picture."""
        code = (_BUNDLED.format(name=program) if re.fullmatch(r"\w+", program) else program).encode(errors="replace")
        source = self._folder / f"build-{hashlib.sha256(code).hexdigest()[:12]}-{seed}.py"
        schematic = source.with_suffix(".litematic")
        record = source.with_suffix(".run.json")
        run = await anyio.to_thread.run_sync(partial(run_program, code, source, self._policy, seed, self._confined))
        result = run.result(source.name, schematic.name, agent="mcp")
        if result.passed and not run.built:
            raise ToolError("the program defines no function build(seed)")
        files = files_of(result, record, self._key)
        summary = {**result.document, "public_key": public_hex(self._key), "result": str(record)}
        summary["receipt"] = json.loads(files[receipt_of(record)])
        if not result.passed or not run.built:
            write_together(files)
            raise ToolError(json.dumps(summary))
        write_file_set(schematic, run.built.schematic, run.built.companion, others=files | {source: code})
        summary |= {"file": schematic.name, "path": str(schematic), "size": run.built.content.box.size}
        return [json.dumps(summary), await self.render(schematic.name)]

    async def inspect(self, file: _File, x: int, y: int, z: int) -> str:
        """Say what a block is, and which window, wall and house the program says that it belongs to."""
        return json.dumps(await _run_command("inspect", self._path(file), x, y, z))

    async def render(
        self,
        file: _File,
        view: Literal["se", "sw", "nw", "ne", "top"] = "se",
        storey: Annotated[int | None, Field(description="Open each building at this storey, from 1.")] = None,
        cut: Annotated[int | None, Field(description="Leave out everything above this y.")] = None,
        highlight: Annotated[str | None, Field(description="A component's id, as `inspect` gives it.")] = None,
    ) -> Image:
        """Draw a schematic."""
        with TemporaryDirectory(prefix="hearth-") as scratch:
            picture = Path(scratch, "view.png")
            options = {
                "view": view,
                "storey": storey,
                "cut": cut,
                "highlight": highlight,
                "size": _PICTURE_SIZE,
                "output": picture,
            }
            given = (f"--{name}={value}" for name, value in options.items() if value is not None)
            await _run_command("render", self._path(file), *given)
            return Image(data=picture.read_bytes(), format="png")

    async def check(self, file: _File) -> str:
        """Validate a schematic on its blocks: support, water, light, sealing and the walk to every door."""
        report = await _run_command("check", self._path(file))
        return json.dumps(report | {"count": len(report["faults"]), "faults": report["faults"][:_MAX_FAULTS_SHOWN]})

    def _path(self, file: str) -> Path:
        path = (self._folder / file).resolve()
        if path.parent != self._folder or not path.is_file():
            raise ToolError(f"there is no file {file!r} in {self._folder}")
        return path


def server(tools: Tools) -> FastMCP:
    served = FastMCP("hearth", _INSTRUCTIONS, log_level="WARNING")
    for tool in (tools.catalog, tools.build, tools.inspect, tools.render, tools.check):
        served.add_tool(tool, structured_output=False)
    return served


async def _run_command(*arguments: object) -> dict[str, Any]:
    """Run a `hearth` command and return its JSON. Exit code 1 is an ordinary answer; bad input raises `ToolError`."""
    command = [sys.executable, "-P", "-m", "hearth", *map(str, arguments), "--json"]
    done = await anyio.run_process(command, stdin=DEVNULL, check=False)
    if done.returncode not in (0, 1) or not done.stdout:
        raise ToolError(printable(done.stderr.decode(errors="replace").removeprefix("hearth: ")))
    return dict(json.loads(done.stdout))
