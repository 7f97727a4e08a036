"""`hearth verify`"""

import time
from pathlib import Path
from typing import Annotated

import typer

from hearth.cli.evidence.options import evidence_reporting
from hearth.cli.support.answers import DONE, NO, AsJson, answer
from hearth.formats.encoding.nbt import MAX_UNPACKED_BYTES


def verify(
    receipt: Annotated[Path, typer.Argument(help="From `hearth attest`, or NAME.receipt.json.")],
    file: Annotated[Path, typer.Argument(help="The file that was judged, or the result NAME.json.")],
    public_key: Annotated[str, typer.Option(metavar="HEX", help="The public key of the signer that you trust.")],
    ledger: Annotated[Path | None, typer.Option(help="The record of used receipts; by default, your own.")] = None,
    recipient: Annotated[str, typer.Option(help="Your name, for a receipt that names one.")] = "*",
    policy: Annotated[Path | None, typer.Option(help="Accept only what was judged under this TOML file.")] = None,
    as_json: AsJson = False,
) -> None:
    """Check that a receipt allows this very file. That uses a permission up, but not a result."""
    with evidence_reporting(as_json):
        from hearth.evidence.gate.policy import read_policy
        from hearth.evidence.keys import checked_public_key
        from hearth.evidence.nonces import default_ledger
        from hearth.evidence.receipts import ACTIONS, payload_of, redeem
        from hearth.evidence.text import bytes_of

        outcome = redeem(
            authority=checked_public_key(public_key),
            payload=payload_of(bytes_of(file, MAX_UNPACKED_BYTES)),
            data=bytes_of(receipt, MAX_UNPACKED_BYTES),
            action=ACTIONS.get(file.suffix.lower(), ""),
            policy_hash=read_policy(policy).digest if policy else None,
            ledger=ledger or default_ledger(),
            now=time.time(),
            recipient=recipient,
        )
    text = f"{'Accepted' if outcome.ok else 'Refused'}: {outcome.reason}"
    answer(as_json, outcome._asdict(), text, DONE if outcome.ok else NO)
