"""From what speaks against an action to one verdict."""

from collections.abc import Iterable
from typing import NamedTuple

from hearth.evidence.gate.policy import Policy
from hearth.evidence.receipts import Decision, Verdict, payload_of
from hearth.evidence.text import printable

_SHOWN, _LONGEST = 5, 400


class Objection(NamedTuple):
    verdict: Verdict
    why: str

    def within(self, place: str) -> "Objection":
        return Objection(self.verdict, f"{place}: {self.why}")


def denied(objections: Iterable[Objection]) -> bool:
    return any(each.verdict == "DENY" for each in objections)


def decided(action: str, data: bytes, policy: Policy, objections: Iterable[Objection], terms: str = "") -> Decision:
    """`terms` are the conditions under which it was judged, which every reason ends with."""
    found = sorted(dict.fromkeys(objections), key=lambda each: each.verdict != "DENY")
    reasons = [printable(each.why, _LONGEST) for each in found[:_SHOWN]] or ["nothing in it is against the policy"]
    reasons += [f"and {len(found) - _SHOWN} more"] * (len(found) > _SHOWN)
    reason = "; ".join(reasons) + f" ({terms})" * bool(terms)
    return Decision(action, payload_of(data), policy.digest, found[0].verdict if found else "ALLOW", reason)
