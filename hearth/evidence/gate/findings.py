"""What is gathered while a file is read: objections, effects, and the totals that the policy bounds."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from fnmatch import fnmatchcase

from hearth.blocks.hazards import Hazard
from hearth.evidence.gate.contents.names import AIRS, plain_name
from hearth.evidence.gate.effects import Effects
from hearth.evidence.gate.objections import Objection, decided
from hearth.evidence.gate.policy import Bounds, Policy
from hearth.evidence.receipts import Decision
from hearth.geometry import Box, Pos
from hearth.kernel import Fault

#: The two totals past which a file is denied. The others are the keys of `Bounds`.
ENTITIES = "entities"
ALL_BLOCKS = "size"

#: A town has more of these than a house, so their bounds grow with a build of more blocks than a village has.
_GROWING = ("mobs", "stored_items", "fires", "costly_blocks")
_BLOCKS_OF_A_VILLAGE = 100_000


class Findings:
    """Collects objections, effects and totals while a file is read."""

    def __init__(self, policy: Policy) -> None:
        self.policy = policy
        self.effects = Effects()
        self.place = ""
        self._objections: dict[Objection, None] = {}
        self._kinds: set[str] = set()
        self._totals = Counter[str]()
        self._limits = policy.bounds.model_dump()
        self._limits |= {ENTITIES: policy.paste.max_entities, ALL_BLOCKS: policy.commands.max_blocks}
        self._exceeded_at: dict[str, str] = {}

    @contextmanager
    def at(self, place: str) -> Iterator[None]:
        """Prefix this place to the objections that are added inside the `with` block."""
        outer = self.place
        self.place = place
        try:
            yield
        finally:
            self.place = outer

    def add(self, objection: Objection) -> None:
        self._objections[objection.within(self.place)] = None
        self._kinds.add(objection.kind)

    def has(self, kind: str) -> bool:
        return kind in self._kinds

    def review(self, kind: str, why: str, subject: str = "") -> None:
        self.add(Objection("REVIEW", why, kind, subject))

    def deny(self, kind: str, why: str, subject: str = "") -> None:
        self.add(Objection("DENY", why, kind, subject))

    def hazard(self, hazard: Hazard, what: str) -> None:
        """Deny a hazard, unless the policy allows it."""
        if hazard not in self.policy.paste.allow:
            self.deny(hazard, f"{hazard}: {what} is not in the policy's paste.allow", what)

    def fault(self, fault: Fault) -> None:
        """Object to a broken rule of `hearth check`, with the verdict that the policy sets."""
        object_to = self.deny if self.policy.paste.faults == "deny" else self.review
        object_to(fault.rule, f"{fault.rule} at {fault.at}: {fault.why}")

    def is_denied(self) -> bool:
        return any(each.verdict == "DENY" for each in self.objections())

    def review_unless_accepted(self, kind: str, name: str, why: str) -> None:
        """Ask for a review of a block, an item or an entity, unless the owner accepts it by name."""
        if not any(fnmatchcase(name, plain_name(pattern)) for pattern in self.policy.accept.names):
            self.review(kind, f"{name} {why}", name)

    def count(self, total: str, amount: int) -> None:
        """Add to a total, and remember the place where it first exceeds its bound."""
        self._totals[total] += amount
        if self._totals[total] > self._limits[total]:
            self._exceeded_at.setdefault(total, self.place)

    def is_past(self, total: str) -> bool:
        return total in self._exceeded_at

    def check_size(self, box: Box) -> None:
        allowed = tuple(self.policy.paste.max_size)
        if any(side > limit for side, limit in zip(box.size, allowed, strict=True)):
            self.deny("size", f"size: it is {box.size}, and may be {allowed}")

    def check_area(self, placed: Box) -> None:
        if (area := self.policy.paste.area) and not area.box.encloses(placed):
            self.deny("area", f"area: it would span {placed}, beyond {area.box}")

    def repeat(self, part: "Findings") -> None:
        """Count once more all that a part of the file does, such as a structure that is placed."""
        self.effects.blocks.update(part.effects.blocks)
        self.effects.entities.update(part.effects.entities)
        self.effects.stored.update(part.effects.stored)
        for total, amount in part._totals.items():
            self.count(total, amount)

    def objections(self) -> list[Objection]:
        """Return all objections, including one for each total that exceeds its bound."""
        objections = list(self._objections)
        for total, place in self._exceeded_at.items():
            if self._totals[total] > self._bound(total):
                objections.append(self._past_bound(total).within(place))
        return objections

    def decision(self, action: str, data: bytes, at: Pos | None) -> Decision:
        terms = f"judged for the position {at}" if at else ""
        return decided(action, data, self.policy, self.objections(), terms=terms, effects=self.effects)

    def _bound(self, total: str) -> int:
        limit: int = self._limits[total]
        if total not in _GROWING:
            return limit
        built = sum(count for name, count in self.effects.blocks.items() if name not in AIRS)
        return max(limit, limit * built // _BLOCKS_OF_A_VILLAGE)

    def _past_bound(self, total: str) -> Objection:
        count = self._totals[total]
        limit = self._bound(total)
        if total == ENTITIES:
            return Objection("DENY", f"entities: it has {count:,}, and may have {limit:,}", total)
        if total == ALL_BLOCKS:
            return Objection("DENY", f"size: it sets {count:,} blocks, and may set {limit:,}", total)
        counted = Bounds.model_fields[total].description
        return Objection(
            "REVIEW", f"{counted}: {count:,} in all, and bounds.{total} allows {limit:,}", f"bounds.{total}"
        )
