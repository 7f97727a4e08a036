"""`hearth run`"""

from pathlib import Path
from typing import Annotated

import typer

from hearth.cli.evidence.options import PolicyFile, Seed, SigningKey, Unconfined, evidence_reporting
from hearth.cli.support.answers import DONE, NO, AsJson, BadInput, answer
from hearth.formats.by_extension import LITEMATIC
from hearth.persistence.atomic_write import write_together
from hearth.persistence.file_sets import write_file_set


def run(
    program: Annotated[Path, typer.Argument(help="A .py file with build(seed).")],
    seed: Seed = 0,
    output: Annotated[Path, typer.Option("--output", "-o", help="A .litematic.")] = Path("output.litematic"),
    policy: PolicyFile = None,
    key: SigningKey = None,
    unconfined: Unconfined = False,
    as_json: AsJson = False,
) -> None:
    """Run a stranger's program in confinement, and write what it builds if the gate allows both."""
    with evidence_reporting(as_json):
        from hearth.evidence.gate.policy import read_policy
        from hearth.evidence.gate.program import run_program
        from hearth.evidence.keys import read_key
        from hearth.evidence.results import files_of
        from hearth.evidence.text import bytes_of

        if output.suffix.lower() != LITEMATIC:
            raise BadInput(f"the output must be a {LITEMATIC}; `hearth convert` makes the other formats from it")
        signer = read_key(key) if key else None
        rules = read_policy(policy)
        done = run_program(bytes_of(program), program, rules, seed=seed, confined=not unconfined)
        result = done.result(program.name, output.name)
        files = files_of(result, output.with_suffix(".run.json"), signer) if signer else {}
        written = list(files)
        inputs = [program, key, policy]
        if result.passed:
            if not done.built:
                raise BadInput(f"{program} defines no function build(seed)")
            stored = write_file_set(output, done.built.schematic, done.built.companion, inputs=inputs, others=files)
            written += [*filter(None, [stored.companion]), output]
        elif files:
            write_together(files, inputs)
    text = f"{done.decision.verdict}: {done.decision.reason}" + "".join(f"\nWrote {file}" for file in written)
    data = {"ok": result.passed, **result.document, "files": list(map(str, written))}
    answer(as_json, data, text, DONE if result.passed else NO)
