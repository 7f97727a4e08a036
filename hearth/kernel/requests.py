"""What was asked for, kept so that any one component can be generated again without running its parent."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from hearth.geometry import Frame, Pos, Space
from hearth.kernel.candidates import Candidate, Part
from hearth.kernel.records import Rank
from hearth.kernel.seeds import Scope


class Preview(NamedTuple):
    """The choices that a parent has seen and planned around."""

    candidate: Candidate
    chosen: Mapping[str, Any]
    #: Those of the children that it previewed in turn.
    inner: Mapping[str, Preview]


class Request(NamedTuple):
    """Positions are in scene coordinates, and ports are named by reference."""

    id: str
    part: Part
    rank: Rank
    #: Where a freely placed component may stand, best first.
    frames: Sequence[Frame] = ()
    #: The ports that an attached one may use, and the anchors among theirs.
    hosts: tuple[str, ...] = ()
    anchors: Space | None = None
    joins: Mapping[str, str] = {}
    seed: int | None = None
    optional: bool = False
    #: Whether others' obligations wait for the end of a transaction, rather than for this component's.
    grouped: bool = False
    preview: Preview | None = None


class Override(NamedTuple):
    """A user's edit of one component, which outlasts the regeneration of its ancestors."""

    part: Part | None = None
    seed: int | None = None
    removed: bool = False

    def applied(self, request: Request) -> Request:
        part = request.part if self.part is None else self.part
        return request._replace(part=part, seed=request.seed if self.seed is None else self.seed)


def scope_of(request: Request, parent: Scope) -> Scope:
    return parent.child(request.id.rpartition("/")[2]) if request.seed is None else Scope.root(request.seed)


def checked_name(name: str) -> str:
    if not isinstance(name, str):
        raise TypeError(f"a component needs a name first, as in place('land', Terrain()), not {type(name).__name__}")
    if not name or "/" in name or ":" in name or not name.isprintable():
        raise ValueError(f"a component's name is printable text without '/' or ':', not {name!r}")
    return name


def frame_at(at: Pos | Frame, facing: str) -> Frame:
    if not isinstance(at, Frame):
        return Frame.at(at, facing)
    if facing != "south":
        raise ValueError("give a Frame, or a position and a facing, but not both")
    return at
