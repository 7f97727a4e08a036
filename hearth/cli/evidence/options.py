"""Options and error handling that the commands of the evidence layer share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from hearth.cli.support.answers import BadInput, reporting
from hearth.evidence.errors import EvidenceError
from hearth.kernel.protocol.seeds import MAX_SEED

DAY = 24 * 60 * 60  # seconds

ExpiresIn = Annotated[int, typer.Option(min=1, max=366 * DAY, help="Seconds until the receipt expires.")]
Unconfined = Annotated[bool, typer.Option("--unconfined", help="Run untrusted code with your rights, in no sandbox.")]
PolicyFile = Annotated[Path | None, typer.Option("--policy", help="A TOML file, in place of the safe default.")]
SigningKey = Annotated[Path | None, typer.Option("--key", help="Sign the result with this, from `hearth keygen`.")]
BaseUrl = Annotated[str | None, typer.Option(help="An OpenAI-compatible endpoint. Its key is $OPENAI_API_KEY.")]
Seed = Annotated[int, typer.Option(min=0, max=MAX_SEED, help="Seeds a program's run, or the ladder's inputs.")]


@contextmanager
def evidence_reporting(as_json: bool, extra: str = "evidence") -> Iterator[None]:
    """Report errors as bad input.

    Commands import the layer inside this, so that a missing extra gets a clear message.
    """
    with reporting(as_json):
        try:
            yield
        except EvidenceError as error:
            raise BadInput(str(error)) from error
        except ModuleNotFoundError as error:
            raise BadInput(f'this needs {error.name}; add it with pip install "hearth-mc[{extra}]"') from error
