"""How commands print their results and errors: as text or one JSON object, with an exit code and no traceback."""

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
from hearth.formats.encoding.nbt import MAX_UNPACKED_BYTES
from hearth.formats.limits import MAX_CELLS
from hearth.kernel import Fault, Refused
from hearth.persistence import InvalidScene

# Exit codes.
DONE = 0
#: The input was understood, and the result is a refusal or has faults.
NO = 1
BAD_INPUT = 2

AsJson = Annotated[
    bool, typer.Option("--json", help="Print the result as one JSON object. Progress goes to standard error.")
]
SCHEMATIC_HELP = (
    f"A .litematic, .schem, .schematic or .nbt file, of at most {MAX_CELLS:,} cells "
    f"and {MAX_UNPACKED_BYTES >> 20} MiB unpacked."
)
SchematicFile = Annotated[Path, typer.Argument(help=SCHEMATIC_HELP)]


def answer(as_json: bool, data: Mapping[str, Any], text: str, code: int = DONE) -> NoReturn:
    """Print `data` or `text`, and exit with `code`."""
    print(json.dumps(data) if as_json else text)
    raise typer.Exit(code)


def as_data(faults: Iterable[Fault]) -> list[dict[str, Any]]:
    return [asdict(fault) for fault in faults]


@contextmanager
def reporting(as_json: bool) -> Iterator[None]:
    """Print any expected error that is raised inside, and exit. Whatever is printed inside goes to standard error."""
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
        where = error.filename2 or error.filename or "cannot write the output"
        _fail(as_json, {}, f"{where}: {error.strerror}", BAD_INPUT)


@contextmanager
def running_users_code() -> Iterator[None]:
    """Turn an error in a user's program or rule into `BadInput` that quotes the user's own line."""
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
