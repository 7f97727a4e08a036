"""`hearth approve`"""

import time
from pathlib import Path
from typing import Annotated

import typer

from hearth.cli.evidence.options import DAY, ExpiresIn, evidence_reporting
from hearth.cli.support.answers import DONE, NO, AsJson, answer
from hearth.formats.encoding.nbt import MAX_UNPACKED_BYTES
from hearth.persistence.atomic_write import write_together


def approve(
    receipt: Annotated[Path, typer.Argument(help="From `hearth attest`, with the verdict REVIEW.")],
    file: Annotated[Path, typer.Argument(help="The file that was judged, and that you have looked at.")],
    key: Annotated[Path, typer.Option(help="The key that signed the receipt.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The new receipt.")],
    note: Annotated[str, typer.Option(help="Why you approve. It is signed too.")] = "",
    expires_in: ExpiresIn = DAY,
    as_json: AsJson = False,
) -> None:
    """Sign that you have looked at a file that the gate sent to review, and allow it."""
    with evidence_reporting(as_json):
        from hearth.evidence.approval import NotApprovable, approved
        from hearth.evidence.keys import read_key
        from hearth.evidence.receipts import payload_of
        from hearth.evidence.text import bytes_of

        review = bytes_of(receipt, MAX_UNPACKED_BYTES)
        payload = payload_of(bytes_of(file, MAX_UNPACKED_BYTES))
        refusal = ""
        try:
            decision, permission = approved(
                review, payload, read_key(key), now=int(time.time()), lifetime=expires_in, note=note
            )
            write_together({output: permission}, inputs=[receipt, file, key])
        except NotApprovable as error:
            refusal = str(error)
    if refusal:
        answer(as_json, {"ok": False, "reason": refusal}, f"Not approved: {refusal}", NO)
    data = {"ok": True, "verdict": decision.verdict, "approved": True, "reason": decision.reason, "output": str(output)}
    answer(as_json, data, f"{decision.verdict}: {decision.reason}\nWrote {output}", DONE)
