"""Block entities: the data that some blocks carry, such as a chest's items or a sign's text."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import nbtlib

from hearth.blocks.frozen_nbt import Frozen, canonical_text, freeze, thaw
from hearth.blocks.registry import NAMESPACE, STACK_SIZES, BlockError, unknown_name
from hearth.blocks.selection import named
from hearth.blocks.state import State

DYES = (
    *("white", "orange", "magenta", "light_blue", "yellow", "lime", "pink", "gray"),
    *("light_gray", "cyan", "purple", "blue", "brown", "green", "red", "black"),
)

_SIGN_LINES = 4
_SLOTS = {
    **dict.fromkeys(("chest", "trapped_chest", "barrel", "shulker_box"), 27),
    **dict.fromkeys(("dispenser", "dropper", "crafter"), 9),
    **dict.fromkeys(("furnace", "blast_furnace", "smoker"), 3),
    **{"chiseled_bookshelf": 6, "hopper": 5, "brewing_stand": 5, "campfire": 4},
}
_NAMED_AFTER_THEIR_BLOCK = (
    *_SLOTS,
    *("beacon", "bell", "comparator", "conduit", "daylight_detector", "decorated_pot", "enchanting_table"),
    *("end_gateway", "end_portal", "ender_chest", "jigsaw", "jukebox", "lectern", "structure_block", "vault"),
    *("sculk_catalyst", "sculk_sensor", "calibrated_sculk_sensor", "sculk_shrieker", "trial_spawner"),
)
_SHARED_BY_BLOCKS = {
    "hanging_sign": ("*_hanging_sign",),
    "sign": ("*_sign",),
    "banner": ("*_banner",),
    "bed": ("*_bed",),
    "beehive": ("beehive", "bee_nest"),
    "brushable_block": ("suspicious_sand", "suspicious_gravel"),
    "campfire": ("soul_campfire",),
    "command_block": ("*command_block",),
    "mob_spawner": ("spawner",),
    "piston": ("moving_piston",),
    "shulker_box": ("*_shulker_box",),
    "skull": ("*_skull", "*_wall_head", "creeper_head", "dragon_head", "piglin_head", "player_head", "zombie_head"),
}


@cache
def block_entity_id(state: State) -> str | None:
    """The `id` of a block's block entity, such as `minecraft:sign`; None if it has none."""
    if state.name in _NAMED_AFTER_THEIR_BLOCK:
        return NAMESPACE + state.name
    return next((NAMESPACE + kind for kind, blocks in _SHARED_BY_BLOCKS.items() if named(*blocks)[state.id]), None)


@dataclass(frozen=True)
class BlockEntity:
    """The data of a block, without its position and `id`. It is immutable. Make one with `container` or `sign`.

    Coordinates inside the data are not changed when the block is moved or turned.
    """

    _content: Frozen
    #: The ids, without the namespace, that the data is meant for. With none it suits any block entity.
    _kinds: tuple[str, ...] = field(default=(), compare=False)

    @classmethod
    def from_nbt(cls, compound: Mapping[str, Any]) -> BlockEntity:
        """Wrap an NBT compound from a file, without checking it."""
        content = freeze({key: value for key, value in compound.items() if key not in ("id", "x", "y", "z")})
        return cls(content, (freeze(compound["id"]).value.removeprefix(NAMESPACE),) if "id" in compound else ())

    def fits(self, state: State) -> bool:
        """Whether the block can carry this data, with a slot for each stack."""
        block_id = block_entity_id(state)
        if block_id is None:
            return False
        kind = block_id.removeprefix(NAMESPACE)
        if self._kinds and kind not in self._kinds:
            return False
        return kind not in _SLOTS or all(slot < _SLOTS[kind] for slot in self._slots())

    def nbt(self, state: State) -> nbtlib.Compound:
        """The NBT compound that the game stores for this data in the block `state`, without x, y and z."""
        block_id = block_entity_id(state)
        if block_id is None:
            raise BlockError(f"{state.name} cannot carry a block entity")
        return nbtlib.Compound({"id": nbtlib.String(block_id), **thaw(self._content)})

    def canonical(self, state: State) -> str:
        """Text that is the same for equal data, for use in digests."""
        return canonical_text(block_entity_id(state), self._content)

    def _slots(self) -> list[int]:
        """The slot numbers that the items occupy."""
        items = dict(self._content.value).get("Items")
        stacks = [stack for stack in items.value if stack.tag == "Compound"] if items and items.tag == "List" else []
        return [slot.value for stack in stacks for key, slot in stack.value if key == "Slot" and slot.tag == "Byte"]

    def __repr__(self) -> str:
        return f"BlockEntity({thaw(self._content).snbt()})"


@dataclass(frozen=True)
class Item:
    """`count` of the item `name`, for `container`. Items have no components, such as enchantments.

    With a `slot`, counted from 0, they must fit in one stack. Without one, they fill the first free slots.
    """

    name: str
    count: int = 1
    slot: int | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", self.name.removeprefix(NAMESPACE))
        if self.name not in STACK_SIZES:
            raise unknown_name(f"unknown item {self.name!r}", self.name, STACK_SIZES)
        if self.count < 1 or self.count % 1:
            raise BlockError(f"the count of {self.name} must be a whole number from 1 up, not {self.count}")
        if self.slot is not None and self.count > self.stack_size:
            raise BlockError(f"one slot holds {self.stack_size} of {self.name}, not {self.count}")

    @property
    def stack_size(self) -> int:
        """How many of this item fit in one slot."""
        return STACK_SIZES[self.name]


def container(items: Mapping[str, int] | Iterable[Item] = (), name: str | None = None) -> BlockEntity:
    """The contents of a chest, barrel or other container.

    `items` maps item names to counts, or lists `Item`s. Names are checked, and counts are split into at most 27 stacks.
    `name` is the title of the container's screen, stored as plain text even if it looks like JSON.
    """
    listed = [Item(*entry) for entry in items.items()] if isinstance(items, Mapping) else list(items)
    stacks = [
        {"Slot": nbtlib.Byte(slot), "id": NAMESPACE + item, "count": int(count)}
        for slot, (item, count) in sorted(_stacks_by_slot(listed).items())
    ]
    title = {} if name is None else {"CustomName": _json_text(name)}
    return BlockEntity(freeze({"Items": stacks, **title}), tuple(_SLOTS))


def _stacks_by_slot(items: list[Item]) -> dict[int, tuple[str, int]]:
    free = list(range(max(_SLOTS.values())))
    capacity = len(free)
    stacks = {}
    for item in sorted(items, key=lambda item: item.slot is None):
        if item.slot is not None and item.slot not in free:
            raise BlockError(f"slot {item.slot} for {item.name} is taken or is not one of 0 to {capacity - 1}")
        for left in range(int(item.count), 0, -item.stack_size):
            if not free:
                raise BlockError(f"no free slot for {item.name}: the largest container has {capacity} slots")
            slot = free.pop(0 if item.slot is None else free.index(item.slot))
            stacks[slot] = item.name, min(left, item.stack_size)
    return stacks


def sign(*lines: str, back: Sequence[str] = (), colour: str = "black", glowing: bool = False) -> BlockEntity:
    """The text of any kind of sign: up to four `lines` on the front, and up to four in `back`.

    Lines are stored as plain text even if they look like JSON. Their width is not checked. `colour` is one of the 16
    dyes, and `glowing` gives the effect of glow ink.
    """
    if colour not in DYES:
        raise unknown_name(f"unknown colour {colour!r}", colour, DYES)
    sides = {"front_text": lines, "back_text": [back] if isinstance(back, str) else back}
    texts = {
        side: {"messages": _messages(text), "color": colour, "has_glowing_text": bool(glowing)}
        for side, text in sides.items()
    }
    return BlockEntity(freeze({**texts, "is_waxed": False}), ("sign", "hanging_sign"))


def _messages(lines: Sequence[str]) -> list[str]:
    if len(lines) > _SIGN_LINES:
        raise BlockError(f"a side of a sign has {_SIGN_LINES} lines, not {len(lines)}")
    blank_lines = _SIGN_LINES - len(lines)
    return [_json_text(line) for line in lines] + [_json_text("") for _ in range(blank_lines)]


def _json_text(text: str) -> str:
    # Escaping all but ASCII also avoids the characters on which Java's UTF-8 differs from the standard's.
    return json.dumps(str(text))
