"""Swaps what goes with blocks: their data, the banned blocks among stored items, and the wood of boats."""

from typing import Any

import nbtlib

from hearth.blocks.block_entity import BlockEntity, block_entity_id
from hearth.blocks.entity import Entity
from hearth.blocks.registry import KINDS, NAMESPACE, STACK_SIZES
from hearth.blocks.selection import named
from hearth.blocks.state import State
from hearth.blocks.swaps.bans import Bans

_STORAGE = ("chest", "trapped_chest", "barrel", "*shulker_box")


def carried_over(bans: Bans, data: BlockEntity, old: State, new: State) -> BlockEntity | None:
    """The data for the block that stands in place of `old`, or for `old` itself; None if that cannot carry it."""
    if block_entity_id(old) is None:
        return None
    if block_entity_id(old) != block_entity_id(new) and not named(*_STORAGE)[[old.id, new.id]].all():
        return None
    content = data.nbt(old)
    items = content.get("Items")
    if isinstance(items, nbtlib.List) and any(_is_banned(bans, stack) for stack in items):
        content["Items"] = nbtlib.List[nbtlib.Compound](filter(None, (_swapped_stack(bans, each) for each in items)))
    elif data.fits(new):
        return data
    content["id"] = nbtlib.String(block_entity_id(new))
    return BlockEntity.from_nbt(content)


def swapped_entity(bans: Bans, entity: Entity) -> Entity:
    """A boat in a wood that is allowed, or a frame without a banned block in it. Any other entity as it is."""
    content = entity.nbt()
    planks = f"{content.get('Type')}_planks" if isinstance(content.get("Type"), str) else ""
    if entity.kind.endswith("boat") and planks in KINDS and bans.mask[KINDS[planks].default]:
        wood = next((name for name, _ in bans.substitutes(planks)), "").removesuffix("_planks")
        if f"{wood}_boat" in STACK_SIZES or wood == "bamboo":
            content["Type"] = nbtlib.String(wood)
    elif _is_banned(bans, content.get("Item")):
        if stack := _swapped_stack(bans, content.pop("Item")):
            content["Item"] = stack
    else:
        return entity
    return Entity.from_nbt(content)


def _name_of(stack: Any) -> str:
    name = stack.get("id") if isinstance(stack, nbtlib.Compound) else None
    return name.removeprefix(NAMESPACE) if isinstance(name, str) else ""


def _is_banned(bans: Bans, stack: Any) -> bool:
    name = _name_of(stack)
    return name in KINDS and bool(bans.mask[KINDS[name].default])


def _swapped_stack(bans: Bans, stack: nbtlib.Compound) -> nbtlib.Compound | None:
    """A stack with its substitute in place of a banned block; None if it has none that stacks as high."""
    if not _is_banned(bans, stack):
        return stack
    old = _name_of(stack)
    for name, does_the_job in bans.substitutes(old):
        if does_the_job and STACK_SIZES.get(name, 0) >= STACK_SIZES.get(old, 1):
            return nbtlib.Compound({**stack, "id": nbtlib.String(NAMESPACE + name)})
    return None
