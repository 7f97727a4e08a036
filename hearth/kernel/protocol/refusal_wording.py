"""How refusals are worded: the list of their faults, the obstacles that they name and the values that they quote."""

import re
from collections.abc import Sequence

from hearth.kernel.protocol.component import Component
from hearth.kernel.protocol.domains import Options, Repeat
from hearth.kernel.protocol.faults import Fault

_LINES_SHOWN = 5
_ITEMS_SHOWN = 8
#: In characters.
_LONGEST_VALUE = 100

_CLAIM_VERBS = {"clear": "keeps this cell clear", "support": "rests on this block", "reserve": "has reserved this cell"}


def refusal_text(outcome: str, faults: Sequence[Fault]) -> str:
    """One line for each obstacle or reason, however many attempts ran into it. The limits that were hit come last."""
    alike: dict[tuple[str, ...], list[Fault]] = {}
    for fault in faults:
        alike.setdefault(_likeness(fault), []).append(fault)
    groups = sorted(alike.values(), key=lambda group: group[0].rule.startswith("limits."))
    return f"{outcome}:\n{listed([_line(group) for group in groups])}"


def listed(lines: Sequence[object]) -> str:
    """The first few lines, indented, and a count of the rest."""
    shown = [f"  {line}" for line in lines[:_LINES_SHOWN]]
    if len(lines) > _LINES_SHOWN:
        shown.append(f"  and {len(lines) - _LINES_SHOWN} more")
    return "\n".join(shown)


def claim_in_the_way(claimant: str, kind: str) -> str:
    return f"{claimant} {_CLAIM_VERBS[kind]}"


def block_in_the_way(owner: str, block: str) -> str:
    return f"the {block} of {owner} is in the way"


def block_not_granted(owner: str, block: str, verb: str) -> str:
    return f"may not {verb} the {block} of {owner}: that takes a permit and the owner's grant, or a slot on its port"


def short_repr(value: object) -> str:
    """Like `repr`, but short. A component is only its class, since the repr of a building fills a screen."""
    if isinstance(value, Component):
        return f"{type(value).__name__}(...)"
    text = repr(value)
    if len(text) <= _LONGEST_VALUE:
        return text
    match value:
        case Options():
            return f"one_of({_short_items(value.values)})"
        case Repeat():
            return f"repeat({short_repr(value.item)}, {short_repr(value.count)})"
        case list() | tuple():
            return f"[{_short_items(value)}]"
    return f"{text[:_LONGEST_VALUE]}..."


def _short_items(items: Sequence[object]) -> str:
    shown = [short_repr(item) for item in items[:_ITEMS_SHOWN]]
    if len(items) > _ITEMS_SHOWN:
        shown.append("...")
    return ", ".join(shown)


def _likeness(fault: Fault) -> tuple[str, ...]:
    """Equal for faults that have the same rule and obstacle, or that differ only in their numbers."""
    if fault.against:
        return fault.rule, fault.against
    return fault.rule, fault.component, re.sub(r"(?<!\w)-?\d+", "0", fault.why)


def _line(group: list[Fault]) -> str:
    first = group[0]
    line = str(first)
    if first.against not in first.why:
        line += f", in conflict with {first.against}"
    if len(group) > 1:
        line += f" (and {len(group) - 1} more like it)"
    return line
