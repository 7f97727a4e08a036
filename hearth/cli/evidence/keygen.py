"""`hearth keygen`"""

from pathlib import Path
from typing import Annotated

import typer

from hearth.cli.evidence.options import evidence_reporting
from hearth.cli.support.answers import AsJson, answer


def keygen(
    keyfile: Annotated[Path, typer.Argument(help="A file that does not exist yet.")], as_json: AsJson = False
) -> None:
    """Make a key for signing receipts, and print the public key that others verify with."""
    with evidence_reporting(as_json):
        from hearth.evidence.keys import new_key, public_hex

        public = public_hex(new_key(keyfile))
    answer(as_json, {"ok": True, "public_key": public}, f"Wrote {keyfile}. Its public key is\n{public}")
