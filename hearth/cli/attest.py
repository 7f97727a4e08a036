"""`hearth attest`"""

import time
from pathlib import Path
from typing import Annotated

import typer

from hearth.cli.answers import DONE, NO, AsJson, BadInput, answer
from hearth.cli.evidence import bytes_of, evidence_reporting, position_of
from hearth.formats import FormatError
from hearth.persistence.files import write_together

_DAY, _LONGEST_NAME = 24 * 60 * 60, 200


def attest(
    file: Annotated[Path, typer.Argument(help="A .litematic, .schem or .nbt.")],
    key: Annotated[Path, typer.Option(help="From `hearth keygen`.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The receipt.")],
    policy: Annotated[Path | None, typer.Option(help="A TOML file, in place of the safe default.")] = None,
    at: Annotated[str | None, typer.Option(metavar="X,Y,Z", help="Where its lowest corner is to go.")] = None,
    expires_in: Annotated[int, typer.Option(min=1, max=366 * _DAY, help="Seconds.")] = _DAY,
    agent: Annotated[str, typer.Option(help="Who sent the file.")] = "unknown",
    recipient: Annotated[str, typer.Option(help="Who may use the receipt; * is anyone.")] = "*",
    as_json: AsJson = False,
) -> None:
    """Judge whether a schematic may be pasted, and sign the verdict."""
    with evidence_reporting(as_json):
        from hearth.evidence.keys import read_key
        from hearth.evidence.paste import judge_paste
        from hearth.evidence.policy import Policy, read_policy
        from hearth.evidence.receipts import signed

        if output.exists() and any(output.samefile(each) for each in (file, key, policy) if each):
            raise BadInput(f"the receipt would overwrite {output}")
        if max(len(agent), len(recipient)) > _LONGEST_NAME:
            raise BadInput(f"--agent and --recipient take at most {_LONGEST_NAME} characters")
        signer, rules = read_key(key), read_policy(policy) if policy else Policy()
        try:
            decision = judge_paste(bytes_of(file), file, rules, None if at is None else position_of(at))
        except FormatError as error:
            raise FormatError(f"{file}: {error}") from error
        write_together({output: signed(decision, signer, int(time.time()), expires_in, agent, recipient)})
    allowed = decision.verdict == "ALLOW"
    data = {"ok": allowed, "verdict": decision.verdict, "reason": decision.reason, "output": str(output)}
    answer(as_json, data, f"{decision.verdict}: {decision.reason}\nWrote {output}", DONE if allowed else NO)
