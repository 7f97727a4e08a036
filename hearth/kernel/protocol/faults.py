"""The record of one broken condition, in a refusal or a report."""

from dataclasses import dataclass

from hearth.geometry import Pos


@dataclass(frozen=True)
class Fault:
    """A broken condition: which rule, whose, where and why. `against` is the other party to a conflict."""

    rule: str
    component: str
    at: Pos | None
    why: str
    against: str = ""

    def __str__(self) -> str:
        place = f" at {self.at}" if self.at else ""
        return f"[{self.rule}] {self.component or 'scene'}{place}: {self.why}"
