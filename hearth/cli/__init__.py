"""The `hearth` command. It exits with 0 when done, 1 when the answer is no, and 2 on bad input."""

import os
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from hearth.cli.support.groups import HELP_OPTIONS, PLAIN
from hearth.console import escape_unprintable
from hearth.version import VERSION

#: Each command is the function or group of that name in the module of that name. The summaries are repeated here so
#: that `hearth --help` imports none of those modules, which is slow.
_SCENE_COMMANDS = {
    "build": "Generate, validate and export a scene.",
    "batch": "Run a program over many seeds, and keep every result.",
    "catalog": "List the programs, styles and components.",
    "inspect": "Show which components a block belongs to.",
    "check": "Validate a schematic.",
    "convert": "Write a schematic in another format.",
    "materials": "List the items needed to build a schematic by hand.",
    "render": "Draw a schematic as a picture or a model.",
    "play": "Edit and run programs in the browser.",
}
_EVIDENCE_COMMANDS = {
    "run": "Run an untrusted program in a sandbox.",
    "ladder": "Test two implementations against a spec, or certify a component.",
    "keygen": "Make a key for signing receipts.",
    "attest": "Judge a schematic, a program or commands, and sign the verdict.",
    "approve": "Allow a file that the gate sent to review.",
    "verify": "Check a receipt against its file.",
    "taskset": "Lock and validate tasks, and measure a subject on them.",
    "board": "Rank builders by the builds that are really their own.",
    "mcp": "Serve Hearth's tools to an agent.",
}
_COMMANDS = _SCENE_COMMANDS | _EVIDENCE_COMMANDS
_ALLOW_PROGRAM_OPTIONS = {"allow_extra_args": True, "ignore_unknown_options": True}
#: `build` and `batch` pass options that they do not know on to the program; `inspect` takes negative numbers.
_CONTEXT_SETTINGS = {
    "build": _ALLOW_PROGRAM_OPTIONS,
    "batch": _ALLOW_PROGRAM_OPTIONS,
    "inspect": {"ignore_unknown_options": True},
}


class _LazyCommands(TyperGroup):
    """Imports a command's module only when that command is used."""

    def list_commands(self, ctx: Any) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in _COMMANDS:
            return None
        folder = "scenes" if cmd_name in _SCENE_COMMANDS else "evidence"
        module = import_module(f"{__name__}.{folder}.{cmd_name}")
        function = getattr(module, cmd_name)
        if isinstance(function, typer.Typer):
            return typer.main.get_command(function)
        one_command = typer.Typer(**PLAIN)
        epilog = getattr(module, "HELP_EPILOG", None)
        one_command.command(cmd_name, context_settings=_CONTEXT_SETTINGS.get(cmd_name), epilog=epilog)(function)
        return typer.main.get_command(one_command)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(_COMMANDS.items()))


# Every subcommand inherits the names of the help option.
app = typer.Typer(
    cls=_LazyCommands,
    no_args_is_help=True,
    context_settings={"help_option_names": HELP_OPTIONS},
    epilog="`hearth COMMAND --help` describes one command. Exit codes: 0 done; 1 the answer is no; 2 bad input.",
    **PLAIN,
)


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
