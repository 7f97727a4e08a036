"""What the commands of the evidence layer share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from hearth.cli.support.answers import BadInput, reporting
from hearth.evidence.errors import EvidenceError
from hearth.kernel.protocol.seeds import MAX_SEED

DAY = 24 * 60 * 60  # seconds

ExpiresIn = Annotated[int, typer.Option(min=1, max=366 * DAY, help="Seconds.")]
Unconfined = Annotated[bool, typer.Option("--unconfined", help="Run foreign code with your rights, in no sandbox.")]
PolicyFile = Annotated[Path | None, typer.Option("--policy", help="A TOML file, in place of the safe default.")]
SigningKey = Annotated[Path | None, typer.Option("--key", help="Sign the result with this, from `hearth keygen`.")]
BaseUrl = Annotated[str | None, typer.Option(help="Of an OpenAI-compatible endpoint. Its key is $OPENAI_API_KEY.")]
Seed = Annotated[int, typer.Option(min=0, max=MAX_SEED)]


@contextmanager
def evidence_reporting(as_json: bool, extra: str = "evidence") -> Iterator[None]:
    """The layer's modules are imported inside, since their packages are an extra."""
    with reporting(as_json):
        try:
            yield
        except EvidenceError as error:
            raise BadInput(str(error)) from error
        except ModuleNotFoundError as error:
            raise BadInput(f'this needs {error.name}; add it with pip install "hearth-mc[{extra}]"') from error
