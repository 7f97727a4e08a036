"""The option `--without`, which `build` and `batch` share."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Annotated

import typer

from hearth.blocks import BlockError
from hearth.cli.support.answers import BadInput
from hearth.scene import without

Without = Annotated[
    list[str] | None,
    typer.Option(
        metavar="BLOCKS",
        help="Use none of these, with commas between: blocks (calcite), woods, stones or colours (dark_oak), kinds "
        "(wool), or the presets early-survival and nether. Each gets a near substitute, or the one that you name, as "
        "in calcite=diorite. Saved land stays as it is.",
    ),
]


@contextmanager
def banning(texts: list[str] | None) -> Iterator[None]:
    """Apply the option to every scene that is made inside."""
    with ExitStack() as stack:
        try:
            stack.enter_context(without(texts or ()))
        except BlockError as error:
            raise BadInput(f"--without: {error}") from error
        yield
