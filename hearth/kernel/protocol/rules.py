"""Rules: named checks on real blocks, which contracts require by id."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from hearth.blocks import BlockSource
from hearth.geometry import Box, Pos, Region, Space
from hearth.geometry.box import NOWHERE
from hearth.kernel.protocol.component import described
from hearth.kernel.protocol.contract import Requirement

if TYPE_CHECKING:
    from hearth.kernel.queries.structure import Structure
    from hearth.kernel.store.records import Node

_T = TypeVar("_T")
#: Where something is wrong, and what.
Finding = tuple[Pos | None, str]


class Check(NamedTuple):
    """What a rule is given, in scene coordinates."""

    blocks: BlockSource
    space: Space
    marks: Mapping[str, Region]
    terms: Mapping[str, Any]
    #: The component that stated the requirement; None when the rule runs on a whole scene.
    node: Node | None
    structure: Structure


class _Given(dict[str, _T]):
    """The keywords of a requirement. Reading one that was not given raises a `TypeError` that names it."""

    def __init__(self, given: Mapping[str, _T], reader: Rule, form: str) -> None:
        super().__init__(given)
        self._reader, self._form = reader, form

    def __missing__(self, name: str) -> _T:
        raise TypeError(f"{self._reader} needs {name}=, {self._form}")


@dataclass(frozen=True, repr=False)
class Rule:
    """A check with an id. Call it to state a requirement: `lit(room, level=8)`."""

    id: str
    check: Callable[[Check], Iterable[Finding]]
    #: How far beyond its space it reads. A write further away does not make it run again.
    reach: int = 0
    #: Whether `validate` also runs it on the whole scene, with no contract asking.
    everywhere: bool = False
    #: Whether it judges whatever is in its space, existing land included.
    sweeps: bool = False

    def __repr__(self) -> str:
        return f"the rule {self.id}"

    def findings(self, check: Check) -> list[Finding]:
        """Run the rule, and check the shape of what it yields."""
        marks = _Given(check.marks, self, "as a position, positions, a Box or a Region")
        result = self.check(check._replace(marks=marks, terms=_Given(check.terms, self, "as a JSON value")))
        findings = list(result) if isinstance(result, Iterable) else [result]
        for each in findings:
            if not (isinstance(each, tuple) and len(each) == 2):
                raise TypeError(f"{self} must yield a position and a reason for each fault, not {each!r}")
        return [(None if at is None else (int(at[0]), int(at[1]), int(at[2])), str(why)) for at, why in findings]

    def __call__(self, space: Space = NOWHERE, /, **conditions: Any) -> Requirement:
        """Boxes, regions and positions become marks, which move with the component; the rest become JSON terms."""
        marks = {name: Region.of(value) for name, value in conditions.items() if _is_place(value)}
        terms = {name: described(value) for name, value in conditions.items() if name not in marks}
        return Requirement(self.id, space, marks, terms, made_by=self)


def rule(
    id: str, reach: int = 0, everywhere: bool = False, sweeps: bool = False
) -> Callable[[Callable[[Check], Iterable[Finding]]], Rule]:
    """Make a `Rule` of a function that yields a position and a reason for each thing wrong.

    Boxes, regions and positions among the keywords of a requirement become `check.marks`, and move with the component.
    The other keywords become `check.terms`.

    - `reach`: how many cells beyond its space the rule reads.
    - `everywhere`: given in `Scene(rules=[...])`, it is run on the whole scene by `validate`.
    - `sweeps`: it judges whatever it meets in its space. On saved land its faults then count as inherited where the
      column is unchanged from that floor up.

    An id that the scene already knows keeps its meaning.
    """
    return lambda check: Rule(id, check, reach=reach, everywhere=everywhere, sweeps=sweeps)


def _is_place(value: object) -> bool:
    several = isinstance(value, list | tuple) and len(value) > 0 and all(map(_is_position, value))
    return isinstance(value, Box | Region) or _is_position(value) or several


def _is_position(value: object) -> bool:
    return isinstance(value, tuple) and len(value) == 3 and all(hasattr(part, "__index__") for part in value)
