"""A summary of what a file does, for its receipt."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from hearth.evidence.text import printable
from hearth.geometry import Box

#: What the coordinates of an area count from.
WORLD = "world"
RUN_POSITION = "run_position"
LOWEST_CORNER = "lowest_corner"

_FRAMES = {
    WORLD: "in the world",
    RUN_POSITION: "from where it is run",
    LOWEST_CORNER: "from its lowest corner",
}
_NAMES_SHOWN = 4
_LONGEST_NAME = 40  # characters
_OTHERS_SHOWN = 8


@dataclass
class Effects:
    """What a file places and gives, counted by name. A cell that is set twice counts twice."""

    blocks: Counter[str] = field(default_factory=Counter)
    entities: Counter[str] = field(default_factory=Counter)
    #: Items that go straight to a player.
    gifts: Counter[str] = field(default_factory=Counter)
    #: Items in containers, on entities and on the ground.
    stored: Counter[str] = field(default_factory=Counter)
    recipients: set[str] = field(default_factory=set)
    #: The box round all that it places, by what its coordinates count from.
    areas: dict[str, Box] = field(default_factory=dict)
    #: Phrases for the rest, such as "sets the weather", with how often each happens.
    others: Counter[str] = field(default_factory=Counter)

    def cover(self, frame: str, box: Box) -> None:
        """Extend the affected area to include a box."""
        self.areas[frame] = Box.around([self.areas.get(frame, box), box])

    def as_data(self) -> dict[str, Any]:
        areas = [{"from": frame, "low": list(box.low), "high": list(box.high)} for frame, box in self.areas.items()]
        return {
            "blocks": dict(self.blocks.most_common()),
            "area": areas,
            "entities": dict(self.entities.most_common()),
            "gifts": dict(self.gifts.most_common()),
            "recipients": sorted(self.recipients),
            "stored_items": dict(self.stored.most_common()),
            "other": dict(self.others),
        }

    def in_words(self) -> str:
        """Describe the effects as a sentence without its subject: "sets 3 blocks, adds no entities, ..."."""
        parts = [f"sets {_counted(self.blocks, 'block', 'blocks')}"]
        parts.append(f"adds {_counted(self.entities, 'entity', 'entities')}")
        parts.append(f"gives {_counted(self.gifts, 'gift', 'gifts')}")
        if self.recipients:
            parts[-1] += f" to {printable(', '.join(sorted(self.recipients)), 2 * _LONGEST_NAME)}"
        if self.stored:
            parts.append(f"stores {_counted(self.stored, 'item', 'items')}")
        for phrase, times in list(self.others.items())[:_OTHERS_SHOWN]:
            parts.append(printable(phrase, 2 * _LONGEST_NAME) + (f" {times:,} times" if times > 1 else ""))
        if len(self.others) > _OTHERS_SHOWN:
            parts.append(f"does {len(self.others) - _OTHERS_SHOWN} other things")
        areas = [
            f"{' x '.join(map(str, box.size))} cells, {box.low} to {box.high} {_FRAMES[frame]}"
            for frame, box in self.areas.items()
        ]
        return ", ".join(parts) + (f", in an area of {' and '.join(areas)}" if areas else "")


def _counted(counts: Counter[str], one: str, many: str) -> str:
    if not (total := counts.total()):
        return f"no {many}"
    names = [f"{count:,} {printable(name, _LONGEST_NAME)}" for name, count in counts.most_common(_NAMES_SHOWN)]
    if len(counts) > _NAMES_SHOWN:
        names.append(f"other kinds: {len(counts) - _NAMES_SHOWN:,}")
    return f"{total:,} {one if total == 1 else many} ({', '.join(names)})"
