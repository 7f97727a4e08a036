"""The `hearth` command. It exits with 0 when done, 1 when the answer is no, and 2 on bad input."""

from typing import Annotated

import typer

from hearth.cli.batch import batch
from hearth.cli.build import build
from hearth.cli.catalog import catalog
from hearth.cli.check import check
from hearth.cli.convert import convert
from hearth.cli.inspect import inspect
from hearth.cli.materials import materials
from hearth.cli.render import render
from hearth.version import VERSION

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
# `build` and `batch` pass options that they do not know on to the program; `inspect` takes negative numbers.
app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})(build)
app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})(batch)
app.command()(catalog)
app.command(context_settings={"ignore_unknown_options": True})(inspect)
app.command()(check)
app.command()(convert)
app.command()(materials)
app.command()(render)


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
    app(prog_name="hearth")
