"""Combining the objections to an action into one verdict and reason."""

import json
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from hearth.evidence.gate.effects import Effects
from hearth.evidence.gate.policy import Policy
from hearth.evidence.receipts import MAX_RECEIPT_BYTES, Decision, Verdict, payload_of
from hearth.evidence.text import printable

_LONGEST_OBJECTION = 400  # characters
_SUBJECTS_SHOWN = 12
_LONGEST_SUBJECT = 40  # characters
#: Leaves space in a receipt for the rest, and for an owner's approval.
_MAX_OBJECTION_BYTES = MAX_RECEIPT_BYTES // 3


class Objection(NamedTuple):
    verdict: Verdict
    why: str
    #: A reason shows one objection of every kind. Kinds never contain a sender's text, so their number is bounded.
    kind: str
    #: The block, entity, key or command concerned. A reason names these for the objections that it does not show.
    subject: str = ""

    def within(self, place: str) -> "Objection":
        return self._replace(why=f"{place}: {self.why}") if place else self


def decided(
    action: str,
    data: bytes,
    policy: Policy,
    objections: Iterable[Objection],
    terms: str = "",
    effects: Effects | None = None,
) -> Decision:
    """Return the decision that follows from the objections. `terms` says how it was judged, and ends the reason."""
    ordered = sorted(dict.fromkeys(objections), key=lambda each: each.verdict != "DENY")
    reason = _listed(ordered) or "nothing in it is against the policy"
    if effects:
        reason += f". {'As far as can be told, it' if ordered else 'It'} {effects.in_words()}"
    if terms:
        reason += f" ({terms})"
    verdict = ordered[0].verdict if ordered else "ALLOW"
    return Decision(action, payload_of(data), policy.digest, verdict, reason, effects.as_data() if effects else None)


def _listed(objections: list[Objection]) -> str:
    """Describe one objection of each kind. If there are very many kinds, each is shortened and none is dropped."""
    kinds: dict[tuple[Verdict, str], list[Objection]] = defaultdict(list)
    for each in objections:
        kinds[each.verdict, each.kind].append(each)
    parts = [_one_kind(same_kind) for same_kind in kinds.values()]
    if len(json.dumps(parts)) > _MAX_OBJECTION_BYTES:
        share = _MAX_OBJECTION_BYTES // len(parts)
        parts = [f"{kind}: {ascii(part)[1:-1]}"[:share] for (_, kind), part in zip(kinds, parts, strict=True)]
    return "; ".join(parts)


def _one_kind(same_kind: list[Objection]) -> str:
    first, *others = same_kind
    text = printable(first.why, _LONGEST_OBJECTION)
    if not others:
        return text
    subjects = list(dict.fromkeys(each.subject for each in others if each.subject not in ("", first.subject)))
    named = [printable(each, _LONGEST_SUBJECT) for each in subjects[:_SUBJECTS_SHOWN]]
    if len(subjects) > len(named):
        named.append(f"{len(subjects) - len(named):,} others")
    return f"{text} (and {len(others):,} more of this kind{': ' if named else ''}{', '.join(named)})"
