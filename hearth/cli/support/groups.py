"""Settings for Typer, and commands that have subcommands."""

from typing import Any

import typer
from typer.core import TyperGroup

HELP_OPTIONS = ["-h", "--help"]
#: Typer without colours, boxes, shell completion or its own tracebacks.
PLAIN: dict[str, Any] = {"add_completion": False, "pretty_exceptions_enable": False, "rich_markup_mode": None}


def group(name: str, description: str, default: str | None = None) -> typer.Typer:
    """Make a command with subcommands. `default` is the one that runs when the first word names no other."""

    class Group(TyperGroup):
        def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
            unnamed = default and args and args[0] not in (*self.commands, *HELP_OPTIONS)
            return super().parse_args(ctx, [str(default), *args] if unnamed else args)

    return typer.Typer(name=name, help=description, cls=Group, no_args_is_help=True, **PLAIN)
