"""How commands answer: as text or one JSON object, with an exit code, and never with a traceback."""

import json
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any, NoReturn

import typer

from hearth.corpus.user_errors import BadInput as BadInput
from hearth.corpus.user_errors import explained, users_frame
from hearth.formats import FormatError
from hearth.kernel import Fault, Refused
from hearth.persistence import InvalidScene

DONE, NO, BAD_INPUT = 0, 1, 2

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
SchematicFile = Annotated[Path, typer.Argument(help="A .litematic, .schem, .schematic or .nbt file.")]


def answer(as_json: bool, data: Mapping[str, Any], text: str, code: int = DONE) -> NoReturn:
    print(json.dumps(data) if as_json else text)
    raise typer.Exit(code)


def as_data(faults: Iterable[Fault]) -> list[dict[str, Any]]:
    return [asdict(fault) for fault in faults]


@contextmanager
def reporting(as_json: bool) -> Iterator[None]:
    """Turn what goes wrong inside into an answer. Whatever is printed inside counts as progress."""
    try:
        with redirect_stdout(sys.stderr):
            yield
    except Refused as refusal:
        _fail(as_json, {"outcome": refusal.outcome, "faults": as_data(refusal.faults)}, str(refusal), NO)
    except InvalidScene as error:
        _fail(as_json, {"outcome": "invalid", "faults": as_data(error.report.faults)}, str(error), NO)
    except (BadInput, FormatError) as error:
        _fail(as_json, {}, str(error), BAD_INPUT)
    except OSError as error:
        _fail(
            as_json,
            {},
            f"{error.filename2 or error.filename or 'cannot write the output'}: {error.strerror}",
            BAD_INPUT,
        )


@contextmanager
def running_users_code() -> Iterator[None]:
    """Report an error in a program or a rule at the user's own line."""
    try:
        yield
    except (Refused, InvalidScene, BadInput):
        raise
    except (Exception, SystemExit) as error:
        if isinstance(error, SyntaxError) or users_frame(error):
            raise BadInput(explained(error)) from error
        if isinstance(error, OSError | FormatError):
            raise
        raise BadInput(str(error)) from error


def _fail(as_json: bool, data: Mapping[str, Any], message: str, code: int) -> NoReturn:
    print(f"hearth: {message}", file=sys.stderr)
    if as_json:
        print(json.dumps({"ok": False, "error": message, **data}))
    raise typer.Exit(code)
