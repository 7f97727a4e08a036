"""What the commands of the evidence layer share."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from hearth.cli.answers import BadInput, reporting
from hearth.evidence.errors import EvidenceError
from hearth.geometry import Pos
from hearth.kernel.seeds import MAX_SEED

Unconfined = Annotated[bool, typer.Option("--unconfined", help="Run foreign code with your rights, in no sandbox.")]
PolicyFile = Annotated[Path | None, typer.Option("--policy", help="A TOML file, in place of the safe default.")]
SigningKey = Annotated[Path | None, typer.Option("--key", help="Sign the result with this, from `hearth keygen`.")]
Seed = Annotated[int, typer.Option(min=0, max=MAX_SEED)]


@contextmanager
def evidence_reporting(as_json: bool) -> Iterator[None]:
    """The layer's modules are imported inside, since their packages are an extra."""
    with reporting(as_json):
        try:
            yield
        except EvidenceError as error:
            raise BadInput(str(error)) from error
        except ModuleNotFoundError as error:
            raise BadInput(f'this needs {error.name}; install Hearth with the extra, as ".[evidence]"') from error


def position_of(text: str) -> Pos:
    if not (numbers := re.fullmatch(r"[\s,]+".join([r"([-+]?[0-9]{1,9})"] * 3), text.strip())):
        raise BadInput(f"--at takes three whole numbers, X,Y,Z, and not {text!r}")
    x, y, z = map(int, numbers.groups())
    return x, y, z


def spare(outputs: Iterable[Path], *inputs: Path | None) -> None:
    for output in filter(Path.exists, outputs):
        if any(output.samefile(each) for each in inputs if each and each.exists()):
            raise BadInput(f"it would overwrite {output}, which it reads; give the output another name")
