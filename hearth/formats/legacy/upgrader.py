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
    """For the content of one file. It changes compounds in place, and keeps every tag that it does not know."""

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
        """The result is another compound if the entity rides something."""
        outermost = with_vehicle_outermost(tag)
        if kind := entity_kind(id_of(outermost)):
            self._has_early_ids |= not id_of(outermost).islower()
            upgrade_entity(kind, outermost)
            self._held_by(outermost)
        elif "id" in outermost and id_of(outermost) not in ENTITY_KINDS:
            self._foreign.add(f"entity {id_of(outermost)!r}")
        for passenger in children(outermost, "Passengers"):
            self._entity_in_place(passenger)
        return outermost

    def losses(self) -> list[str]:
        found = []
        if self._foreign:
            found.append(f"Kept as written, since 1.12 has no such thing to upgrade: {some_of(sorted(self._foreign))}.")
        if self._commands:
            found.append(f"Commands from before 1.13 are kept as written, and most no longer run: {self._commands:,}.")
        if self._block_lists:
            found.append(f"Items whose CanPlaceOn or CanDestroy keeps blocks' old names: {self._block_lists:,}.")
        return found

    def _block_entity_of_kind(self, kind: str, tag: Compound) -> None:
        upgrade_block_entity(kind, tag)
        self._held_by(tag)

    def _held_by(self, tag: Compound) -> None:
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
        self._block_lists += "CanPlaceOn" in tag or "CanDestroy" in tag

    def _data_for_block(self, block_name: str, data: Compound) -> None:
        """An item or a falling block holds the data of a block entity, usually without its id."""
        name = modern_name(block_name.removeprefix(NAMESPACE))
        if name in KINDS and (kind := block_entity_id(block(name))):
            if "id" in data:
                data["id"] = String(kind)
            self._block_entity_of_kind(kind.removeprefix(NAMESPACE), data)

    def _count_commands(self, tag: Compound) -> None:
        self._commands += bool(text(tag, "Command"))
        self._commands += sum("run_command" in text(tag, f"Text{line}") for line in "1234")
