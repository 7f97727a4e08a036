"""What was asked for, kept so that any one component can be generated again without running its parent."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from numbers import Integral
from typing import Any, NamedTuple

from hearth.geometry import Frame, Pos, Space
from hearth.geometry.keys import key_of
from hearth.kernel.choosing.candidates import Constrained, Part
from hearth.kernel.protocol.seeds import SeedScope
from hearth.kernel.store.records import Preview, Rank


def with_preview(request: Request, previews: Mapping[str, Preview]) -> Request:
    """The request with the choices previewed under its name, if they were made for the same part and seed."""
    preview = previews.get(request.id.rpartition("/")[2])
    if preview and request.seed is None and (preview.part is request.part or preview.part == request.part):
        return request._replace(preview=preview)
    return request


class PartEdit(NamedTuple):
    """A reseed, replacement or removal of a piece of a composite, such as a wing, which the composite must carry out.

    The composite finds it in `site.part_edits`. `name` is the `Contract.stands_for` of the child that was edited.
    One of the rest is set: `part` by `Scene.replace`, `seed` by `Scene.reseed`, or `removed` by `Scene.remove`.
    """

    name: str
    part: Any = None
    seed: int | None = None
    removed: bool = False


class Request(NamedTuple):
    """One call of `place` or `attach`. Positions are in scene coordinates, and ports are named by reference."""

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
    part_edits: tuple[PartEdit, ...] = ()

    @property
    def has_other_spots(self) -> bool:
        """Whether it may have more than one place."""
        if not self.hosts:
            return len(self.frames) > 1
        return self.anchors is None or self.anchors.bounds.size[::2] != (1, 1)


class Override(NamedTuple):
    """A user's edit of one component, which outlasts the regeneration of its ancestors."""

    part: Part | None = None
    seed: int | None = None
    removed: bool = False
    #: The edits of its parts, oldest first, and the choices that it keeps so that all else stays as it was.
    part_edits: tuple[PartEdit, ...] = ()
    drawn: Preview | None = None

    def applied(self, request: Request) -> Request:
        part = request.part
        if self.part is not None:
            part = _under_the_same_constraints(part, self.part) if "/" in request.id else self.part
        seed = request.seed if self.seed is None else self.seed
        preview = request.preview
        if preview is None and self.drawn and (self.drawn.part is part or self.drawn.part == part):
            preview = self.drawn
        return request._replace(part=part, seed=seed, preview=preview, part_edits=self.part_edits)


def _under_the_same_constraints(old: Part, new: Part) -> Part:
    """The new part, wrapped in every `constrain` that the parent put around the old one."""
    return replace(old, part=_under_the_same_constraints(old.part, new)) if isinstance(old, Constrained) else new


def scope_of(request: Request, parent: SeedScope) -> SeedScope:
    """A component's random scope: from its own seed if it has one, or else from its parent's and its name."""
    return parent.child(request.id.rpartition("/")[2]) if request.seed is None else SeedScope.root(request.seed)


def checked_name(name: str) -> str:
    if not isinstance(name, str):
        raise TypeError(f"a component needs a name first, as in place('land', Terrain()), not {type(name).__name__}")
    if not name or "/" in name or ":" in name or not name.isprintable():
        raise ValueError(f"a component's name is printable text without '/' or ':', not {name!r}")
    return name


def frame_at(at: Pos | Frame, facing: str) -> Frame:
    if not isinstance(at, Frame):
        if len(at) != 3 or not all(hasattr(part, "__index__") for part in at):
            raise TypeError(f"a position is three whole numbers (x, y, z), not {at!r}")
        return Frame.at(at, facing)
    if facing != "south":
        raise ValueError("give a Frame, or a position and a facing, but not both")
    key_of(at.origin)  # raises if it is too far out
    if not isinstance(at.turns, Integral):
        raise TypeError(f"a Frame's turns are a whole number of quarter turns, not {at.turns!r}")
    return at
