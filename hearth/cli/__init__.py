"""The `hearth` command. It exits with 0 when done, 1 when the answer is no, and 2 on bad input."""

import os
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from hearth.cli.support.groups import PLAIN
from hearth.console import escape_unprintable
from hearth.version import VERSION

#: Each is the function or group of that name in the module of that name. Importing is slow, so it waits for a run.
_SCENE_COMMANDS = {
    "build": "Generate, validate and export a scene.",
    "batch": "Run a program over many seeds, and keep every result.",
    "catalog": "List the programs, styles and components.",
    "inspect": "Say what a block belongs to.",
    "check": "Validate a schematic.",
    "convert": "Write a schematic in another format.",
    "materials": "List the items that a build takes.",
    "render": "Draw a schematic as a picture or a model.",
    "play": "Edit and run programs in the browser.",
}
_EVIDENCE_COMMANDS = {
    "run": "Run a stranger's program in confinement.",
    "ladder": "Test two implementations against a spec, or certify a component.",
    "keygen": "Make a key for signing receipts.",
    "attest": "Judge a schematic, a program or commands, and sign the verdict.",
    "approve": "Allow a file that the gate sent to review.",
    "verify": "Check a receipt against its file.",
    "taskset": "Lock and validate tasks, and measure a subject on them.",
    "board": "Rank builders by who really built.",
    "mcp": "Serve Hearth's tools to an agent.",
}
_COMMANDS = _SCENE_COMMANDS | _EVIDENCE_COMMANDS
_PASSING_ON = {"allow_extra_args": True, "ignore_unknown_options": True}
#: `build` and `batch` pass options that they do not know on to the program; `inspect` takes negative numbers.
_SETTINGS = {"build": _PASSING_ON, "batch": _PASSING_ON, "inspect": {"ignore_unknown_options": True}}


class _Commands(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in _COMMANDS:
            return None
        folder = "scenes" if cmd_name in _SCENE_COMMANDS else "evidence"
        function = getattr(import_module(f"{__name__}.{folder}.{cmd_name}"), cmd_name)
        if isinstance(function, typer.Typer):
            return typer.main.get_command(function)
        single = typer.Typer(**PLAIN)
        single.command(cmd_name, context_settings=_SETTINGS.get(cmd_name))(function)
        return typer.main.get_command(single)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(_COMMANDS.items()))


app = typer.Typer(cls=_Commands, no_args_is_help=True, **PLAIN)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"hearth {VERSION}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """Generate, inspect and check Minecraft Java 1.21.1 settlements."""


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Hearth does no linear algebra, and idle threads spin
    escape_unprintable()
    app(prog_name="hearth")
