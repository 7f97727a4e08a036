"""Ports: the places where one component accepts another."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from hearth.geometry import Box, Frame, Pos, Region, Space

_ONE_CELL = Box(0, 0, 0, 0, 0, 0)


@dataclass(frozen=True)
class Port:
    """A point, surface or region that others attach to or join.

    An attached component's origin sits on one of the `anchors` and its front points along `facing`. The anchors
    carry the host's alignment rules: bays, sill heights and margins are the cells that it lists or leaves out.
    """

    name: str
    kind: str
    anchors: Region
    facing: str = "south"
    #: The space that goes with an anchor, in the attached component's frame.
    slot: Box = _ONE_CELL
    #: Whether the guest becomes part of the host: it may replace the host's blocks in its slot, which no other
    #: guest may overlap, and the host is next in its structural chain.
    inset: bool = False
    #: How many guests fit; None for any number.
    capacity: int | None = None
    #: An anchor is offered only while the host still owns the cell at this offset from it.
    backing: Pos | None = None
    #: Further conditions for guests to read, as JSON values.
    terms: Mapping[str, Any] = field(default_factory=dict)
    mirrored: bool = False

    @classmethod
    def at(cls, name: str, kind: str, anchors: Space | Pos | Iterable[Pos], facing: str = "south", **rest: Any) -> Port:
        """A port whose anchors are given as a position, positions or a box."""
        return cls(name, kind, Region.of(anchors), facing, **rest)

    @property
    def region(self) -> Region:
        """Every cell that some guest could be given."""
        return self.anchors.swept(self.frame((0, 0, 0)).box(self.slot))

    def frame(self, anchor: Pos) -> Frame:
        """The frame of a guest that is attached at an anchor."""
        return Frame.at(anchor, self.facing, self.mirrored)

    def placed(self, frame: Frame) -> Port:
        """The same port seen from outside the frame."""
        return self.with_anchors(
            frame.region(self.anchors), frame.direction(self.facing), self.mirrored != frame.mirrored
        )

    def with_anchors(self, anchors: Region, facing: str, mirrored: bool) -> Port:
        """The same port elsewhere."""
        return Port(
            name=self.name,
            kind=self.kind,
            anchors=anchors,
            facing=facing,
            slot=self.slot,
            inset=self.inset,
            capacity=self.capacity,
            backing=self.backing,
            terms=self.terms,
            mirrored=mirrored,
        )


def split_reference(reference: str) -> tuple[str, str]:
    """The component id and the port name, which may be empty, of a reference such as `village/inn:entrance`."""
    component, _, port = reference.partition(":")
    return component, port
