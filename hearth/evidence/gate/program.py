"""The gate for running a program: its source is read, it is run once in confinement, and its blocks are judged."""

from dataclasses import replace
from pathlib import Path, PurePath
from typing import Any, NamedTuple

import numpy as np

from hearth.blocks import UNKNOWN
from hearth.evidence.confinement.child import Child, Failed, Stopped
from hearth.evidence.confinement.modules import digest_of, located
from hearth.evidence.confinement.sandbox import SandboxLimits
from hearth.evidence.errors import retried
from hearth.evidence.gate import source
from hearth.evidence.gate.extensions import extensions_of
from hearth.evidence.gate.findings import Findings
from hearth.evidence.gate.objections import Objection, decided
from hearth.evidence.gate.paste import check_schematic
from hearth.evidence.gate.policy import Policy
from hearth.evidence.receipts import RUN_PROGRAM, Decision, payload_of
from hearth.evidence.results import Result
from hearth.formats import FormatError, RawSchematic, Schematic, decode
from hearth.formats.palette import VOID
from hearth.kernel import BareScene, Check, Fault
from hearth.rules import STANDARD_RULES

SCHEMATIC = PurePath("build.litematic")


class Built(NamedTuple):
    schematic: bytes
    #: The program wrote it, so nothing may be concluded from it.
    companion: bytes
    content: RawSchematic


class ProgramRun(NamedTuple):
    decision: Decision
    #: What it built, if it got so far, even if that is not allowed.
    built: Built | None = None

    def result(self, program: str, schematic: str, agent: str = "unknown") -> Result:
        """Return the run as a result to be signed. The arguments name the two files in it."""
        decision = self.decision
        allowed = decision.verdict == "ALLOW"
        hashes = {program: decision.payload["sha256"]}
        if allowed and self.built:
            hashes[schematic] = payload_of(self.built.schematic)["sha256"]
        document = {
            "format": "hearth-program-run/1",
            "verdict": decision.verdict,
            "reason": decision.reason,
            "confinement": decision.action_type.partition(".")[2] or None,
            "sha256": hashes,
        }
        return Result(
            kind=decision.action_type,
            document=document,
            passed=allowed,
            summary=decision.reason,
            subjects=hashes,
            agent=agent,
            policy_hash=decision.policy_hash,
        )


def run_program(
    code: bytes, file: Path, policy: Policy, seed: int = 0, confined: bool = True, land: dict[str, Any] | None = None
) -> ProgramRun:
    """Judge a program, running it only if its source passes. Raises `NotPython` if it does not compile."""
    built = None
    effects = None
    extensions = extensions_of(code, file, policy.program)
    rules = policy.program.model_copy(update={"imports": [*policy.program.imports, *extensions]})
    modules = tuple(filter(None, (located(name, file.parent) for name in rules.imports)))
    limits = SandboxLimits(confined, rules.max_seconds, rules.max_memory_mb << 20, modules=modules)
    objections = source.objections_to(code, file.name, rules)
    for package in extensions.values():
        for name, text in package.items():
            objections += [each.within(name) for each in source.objections_to(text, name, rules)]
    if objections:
        return ProgramRun(decided(RUN_PROGRAM, code, policy, objections, "it was not run"))
    try:
        with retried(lambda: Child(f"{__package__}.builder:Builder", limits), []) as child:
            built = _built(child.call("build", file.name, code, seed, land))
        if built:
            findings = Findings(policy)
            check_schematic(findings, built.schematic, built.content)
            _validate_again(findings, built.content)
            objections = [each.within("in what it builds") for each in findings.objections()]
            effects = findings.effects
    except Failed as error:
        objections = [Objection("DENY" if isinstance(error, Stopped) else "REVIEW", str(error), "run")]
    what = f"run with seed {seed}" if built or objections else "it has no build(seed), and was only imported"
    terms = f"{what}, {'under bubblewrap' if confined else 'unconfined'}"
    terms += "".join(f", with {each.name} at {digest_of(each)[:16]}" for each in modules)
    decision = decided(f"{RUN_PROGRAM}.{limits.name}", code, policy, objections, terms=terms, effects=effects)
    return ProgramRun(decision, built)


def _validate_again(findings: Findings, content: RawSchematic) -> None:
    """Apply every scene's rules to the blocks, since the program may have switched its own validation off.

    This is stricter than for a player's schematic, which may have floating blocks.
    """
    if findings.policy.paste.faults == "allow" or findings.is_denied():
        return
    volume = Schematic.of(content).volume
    blocks = replace(volume, states=np.where(volume.states == VOID.id, np.uint16(UNKNOWN), volume.states))
    check = Check(blocks, blocks.box, {}, {}, None, BareScene())
    for rule in (each for each in STANDARD_RULES if each.everywhere):
        for at, why in rule.findings(check):
            findings.fault(Fault(rule.id, "", at, why))


def _built(answer: Any) -> Built | None:
    """Decode the sandbox's answer. Returns None if the program has no `build`."""
    match answer:
        case []:
            return None
        case [bytes(schematic), bytes(companion)]:
            try:
                return Built(schematic, companion, decode(schematic, SCHEMATIC))
            except FormatError as error:
                raise Stopped(f"what it builds cannot be read: {error}") from error
    raise Stopped("it gave no schematic")
