"""`hearth attest`"""

import re
import time
from pathlib import Path
from typing import Annotated

import typer

from hearth.cli.evidence.options import DAY, ExpiresIn, PolicyFile, Seed, Unconfined, evidence_reporting
from hearth.cli.support.answers import DONE, NO, AsJson, BadInput, answer
from hearth.geometry import Pos
from hearth.persistence.atomic_write import refuse_overwriting, write_together

_LONGEST_NAME = 200  # characters


def attest(
    file: Annotated[Path, typer.Argument(help="A schematic, a .py program, commands (.mcfunction, .txt) or a pack.")],
    key: Annotated[Path, typer.Option(help="Your private key, from `hearth keygen`.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="Where to write the receipt.")],
    policy: PolicyFile = None,
    at: Annotated[
        str | None, typer.Option(metavar="X,Y,Z", help="Where its lowest corner is to go, or it is to be run.")
    ] = None,
    expires_in: ExpiresIn = DAY,
    agent: Annotated[str, typer.Option(help="Who sent the file.")] = "unknown",
    recipient: Annotated[
        str, typer.Option(help="Who may use the receipt, by giving `verify` this name; * is anyone.")
    ] = "*",
    seed: Seed = 0,
    unconfined: Unconfined = False,
    as_json: AsJson = False,
) -> None:
    """Judge whether a file may be pasted or run, and sign the verdict."""
    with evidence_reporting(as_json):
        from hearth.evidence.gate.actions import judge
        from hearth.evidence.gate.policy import read_policy
        from hearth.evidence.keys import read_key
        from hearth.evidence.receipts import signed

        refuse_overwriting([output], [file, key, policy])
        if max(len(agent), len(recipient)) > _LONGEST_NAME:
            raise BadInput(f"--agent and --recipient take at most {_LONGEST_NAME} characters")
        signer = read_key(key)
        rules = read_policy(policy)
        position = None if at is None else _position_of(at)
        decision = judge(file, rules, at=position, seed=seed, confined=not unconfined)
        receipt = signed(decision, signer, now=int(time.time()), lifetime=expires_in, agent=agent, recipient=recipient)
        write_together({output: receipt})
    allowed = decision.verdict == "ALLOW"
    data = {
        "ok": allowed,
        "verdict": decision.verdict,
        "reason": decision.reason,
        "output": str(output),
        "effects": decision.effects,
    }
    text = f"{decision.verdict}: {decision.reason}\nWrote {output}"
    if decision.verdict == "REVIEW":
        text += "\nOnce you have looked at the file, `hearth approve` signs that you allow it."
    answer(as_json, data, text, DONE if allowed else NO)


def _position_of(text: str) -> Pos:
    if not (numbers := re.fullmatch(r"[\s,]+".join([r"([-+]?[0-9]{1,9})"] * 3), text.strip())):
        raise BadInput(f"--at takes three whole numbers, X,Y,Z, and not {text!r}")
    x, y, z = map(int, numbers.groups())
    return x, y, z
