"""Upgrading block entities and entities with all that they hold, and noting what cannot be upgraded."""

from nbtlib import Compound, Short, String

from hearth.blocks import block, block_entity_id
from hearth.blocks.block_entity import DYES
from hearth.blocks.registry import ENTITY_KINDS, KINDS, NAMESPACE, STACK_SIZES
from hearth.blocks.upgrades import modern_name
from hearth.formats.encoding.lenient_nbt import child, children, id_of, number, text
from hearth.formats.legacy.block_entities import block_entity_kind, upgrade_block_entity
from hearth.formats.legacy.entities import entity_kind, upgrade_entity, with_vehicle_outermost
from hearth.formats.legacy.items import upgrade_item
from hearth.phrases import some_of

_ITEM_TAGS = (
    *("Item", "Items", "Inventory", "HandItems", "ArmorItems", "ArmorItem", "SaddleItem", "DecorItem", "RecordItem"),
    *("FireworksItem", "Potion"),
)
_BED_ID = 355


class Upgrader:
    """Upgrades the block entities, entities and items of one file in place, and keeps every tag it does not know."""

    def __init__(self) -> None:
        self._foreign: set[str] = set()
        self._commands = 0
        self._block_lists = 0
        #: Whether an id such as `Chest` has shown the file to be from before 1.11.
        self._has_early_ids = False

    def block_entity(self, tag: Compound) -> None:
        if kind := block_entity_kind(id_of(tag)):
            self._has_early_ids |= not id_of(tag).islower()
            tag["id"] = String(NAMESPACE + kind)
            self._block_entity_of_kind(kind, tag)
        elif "id" in tag:
            self._foreign.add(f"block entity {id_of(tag)!r}")

    def entity(self, tag: Compound) -> Compound:
        """Upgrade an entity and return it. If it rides something, return the vehicle, with it as a passenger."""
        outermost = with_vehicle_outermost(tag)
        if kind := entity_kind(id_of(outermost)):
            self._has_early_ids |= not id_of(outermost).islower()
            upgrade_entity(kind, outermost)
            self._upgrade_contents(outermost)
        elif "id" in outermost and id_of(outermost) not in ENTITY_KINDS:
            self._foreign.add(f"entity {id_of(outermost)!r}")
        for passenger in children(outermost, "Passengers"):
            self._entity_in_place(passenger)
        return outermost

    def losses(self) -> list[str]:
        """Return a sentence for each kind of thing that could not be upgraded."""
        sentences = []
        if self._foreign:
            sentences.append(
                f"Kept as written, since only what 1.12 has can be upgraded: {some_of(sorted(self._foreign))}."
            )
        if self._commands:
            sentences.append(
                f"Commands from before 1.13 are kept as written, and most no longer run: {self._commands:,}."
            )
        if self._block_lists:
            sentences.append(
                f"Items whose CanPlaceOn or CanDestroy still uses block names from before 1.13: {self._block_lists:,}."
            )
        return sentences

    def _block_entity_of_kind(self, kind: str, tag: Compound) -> None:
        upgrade_block_entity(kind, tag)
        self._upgrade_contents(tag)

    def _upgrade_contents(self, tag: Compound) -> None:
        trades = children(child(tag, "Offers"), "Recipes")
        traded = [stack for trade in trades for stack in children(trade, "buy", "buyB", "sell")]
        for stack in (*children(tag, *_ITEM_TAGS), *traded):
            self._item(stack)
        spawned = [each for choice in children(tag, "SpawnPotentials") for each in children(choice, "Entity")]
        for entity in (*children(tag, "SpawnData"), *spawned):
            self._entity_in_place(entity)
        for data in children(tag, "TileEntityData"):
            self._data_for_block(text(child(tag, "BlockState"), "Name"), data)
        self._count_commands(tag)

    def _entity_in_place(self, tag: Compound) -> None:
        upgraded = self.entity(Compound(tag))
        tag.clear()
        tag.update(upgraded)

    def _item(self, stack: Compound) -> None:
        if "id" not in stack:  # an empty slot
            return
        if self._has_early_ids and (id_of(stack) == "bed" or number(stack, "id") == _BED_ID):
            stack["Damage"] = Short(DYES.index("red"))  # the only colour until 1.12
        if not upgrade_item(stack):
            if id_of(stack) not in STACK_SIZES:
                self._foreign.add(f"item {id_of(stack) or number(stack, 'id')!r}")
            return
        tag = child(stack, "tag")
        for data in children(tag, "BlockEntityTag"):
            self._data_for_block("white_banner" if id_of(stack) == "shield" else id_of(stack), data)
        for entity in children(tag, "EntityTag"):
            if id_of(stack) == "armor_stand":
                entity.setdefault("id", stack["id"])
            self._entity_in_place(entity)
        if "CanPlaceOn" in tag or "CanDestroy" in tag:
            self._block_lists += 1

    def _data_for_block(self, block_name: str, data: Compound) -> None:
        """Upgrade the block entity data that an item or a falling block holds, usually without its id."""
        name = modern_name(block_name.removeprefix(NAMESPACE))
        if name in KINDS and (kind := block_entity_id(block(name))):
            if "id" in data:
                data["id"] = String(kind)
            self._block_entity_of_kind(kind.removeprefix(NAMESPACE), data)

    def _count_commands(self, tag: Compound) -> None:
        if text(tag, "Command"):
            self._commands += 1
        self._commands += sum("run_command" in text(tag, f"Text{line}") for line in "1234")
