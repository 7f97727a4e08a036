"""Block entities as 1.21.1 stores them: contents, names, the text of signs, banners, heads and pots."""

from nbtlib import Byte, Compound, Int, IntArray, List, Long, Short, String

from hearth.blocks import State, block_entity_id
from hearth.blocks.block_entity import DYES
from hearth.blocks.registry import NAMESPACE, STACK_SIZES
from hearth.formats.encoding.lenient_nbt import child, children, number, text
from hearth.formats.upgrading.items import stack_of, stacks_in_slots
from hearth.formats.upgrading.ornaments import banner_patterns, head_profile
from hearth.formats.upgrading.rebuilding import Rebuilding, numbers
from hearth.formats.upgrading.texts import text_of, texts_of

_SIGN_LINES = 4
_OLD_LINES = ("Text1", "Text2", "Text3", "Text4")
_SINGLE_STACKS = ("Book", "RecordItem", "item")
#: Blocks that do what their data says. None of it is rebuilt.
_PROGRAMMED = ("command_block", "structure_block", "mob_spawner", "trial_spawner", "vault", "end_gateway")
_JIGSAW_TEXTS = ("name", "final_state")
_NUMBERS = {"Page": Int, "is_waxed": Byte, "BurnTime": Short, "CookTime": Short, "CookTimeTotal": Short, "Fuel": Byte}
_CAMPFIRE_TIMES = ("CookingTimes", "CookingTotalTimes")
#: The game's own loot tables that a block can have. One from a data pack would be missing in another world.
_LOOT_TABLES = tuple(NAMESPACE + folder for folder in ("chests/", "archaeology/", "dispensers/", "pots/"))
_REBUILT = (
    *("id", "Items", "CustomName", "LootTable", "LootTableSeed", "front_text", "back_text", "Color", "GlowingText"),
    *("patterns", "Patterns", "profile", "SkullOwner", "Owner", "sherds", "shards"),
    *(*_OLD_LINES, *_SINGLE_STACKS, *_JIGSAW_TEXTS, *_NUMBERS, *_CAMPFIRE_TIMES),
)
#: Timers and the like, whose loss is not worth a notice.
_TRANSIENT = (
    *("Id", "Pos", "x", "y", "z", "keepPacked", "TransferCooldown", "OutputSignal", "last_interacted_slot", "Levels"),
    *("RecipesUsed", "RecipesUsedSize", "cooking_total_time", "cooking_time_spent", "lit_time_remaining", "BrewTime"),
    *("lit_total_time", "TickCount", "RecordStartTick", "IsPlaying", "ticks_since_song_started", "listener"),
    *("Primary", "Secondary", "FlowerPos", "flower_pos", "color", "Base", "components"),
)


def block_entity_of(tag: Compound, state: State, work: Rebuilding) -> Compound:
    """The data of a block that can carry some, with its `id`."""
    block_id = block_entity_id(state)
    assert block_id
    kind = block_id.removeprefix(NAMESPACE)
    data = Compound(numbers(tag, _NUMBERS), id=String(block_id))
    if kind == "jigsaw":
        return Compound(data | {key: String(text(tag, key)) for key in _JIGSAW_TEXTS})
    if kind in _PROGRAMMED:
        work.leave_out(f"the settings of a {state.name.replace('_', ' ')}")
        return data
    work.leave_out_rest(tag, (*_REBUILT, *_TRANSIENT), f"a {kind.replace('_', ' ')}")
    if "CustomName" in tag:
        data["CustomName"] = text_of(tag["CustomName"], work)
    data |= _contents(tag, work)
    if kind in ("sign", "hanging_sign"):
        data |= _sign(tag, work)
    elif kind == "banner" and (patterns := banner_patterns(children(tag, "patterns", "Patterns"), work)):
        data["patterns"] = patterns
    elif kind == "skull" and (profile := head_profile(tag.get("profile", tag.get("SkullOwner", tag.get("Owner"))))):
        data["profile"] = profile
    elif kind == "decorated_pot" and isinstance(sherds := tag.get("sherds", tag.get("shards")), List[String]):
        data["sherds"] = List[String](_sherd(each.unpack(), work) for each in sherds)
    elif kind == "campfire":
        data |= {key: tag[key] for key in _CAMPFIRE_TIMES if isinstance(tag.get(key), IntArray)}
    return data


def _contents(tag: Compound, work: Rebuilding) -> Compound:
    contents = Compound()
    if "Items" in tag:
        contents["Items"] = stacks_in_slots(children(tag, "Items"), work)
    for key in _SINGLE_STACKS:
        if stack := stack_of(child(tag, key), work):
            contents[key] = stack
    if table := text(tag, "LootTable"):
        if (table if ":" in table else NAMESPACE + table).startswith(_LOOT_TABLES):
            contents |= Compound(numbers(tag, {"LootTableSeed": Long}), LootTable=String(table))
        else:
            work.leave_out(f"the loot table {table!r}")
    return contents


def _sign(tag: Compound, work: Rebuilding) -> Compound:
    if "front_text" in tag:
        front = _side(child(tag, "front_text"), work)
    else:  # until 1.20 a sign had one side
        lines = [text_of(tag.get(key), work) for key in _OLD_LINES]
        front = _side_with(lines, text(tag, "Color"), number(tag, "GlowingText"))
    back = _side(child(tag, "back_text"), work)
    return Compound(front_text=front, back_text=back, is_waxed=Byte(bool(number(tag, "is_waxed"))))


def _side(side: Compound, work: Rebuilding) -> Compound:
    return _side_with(texts_of(side.get("messages"), work), text(side, "color"), number(side, "has_glowing_text"))


def _side_with(lines: list[String], colour: str, glowing: int) -> Compound:
    blank = [String('""')] * _SIGN_LINES
    return Compound(
        messages=List[String]([*lines, *blank][:_SIGN_LINES]),
        color=String(colour if colour in DYES else "black"),
        has_glowing_text=Byte(bool(glowing)),
    )


def _sherd(written: str, work: Rebuilding) -> String:
    name = written.removeprefix(NAMESPACE).replace("_shard", "_sherd")
    if name not in STACK_SIZES:
        work.leave_out(f"the sherd {written!r}")
        name = "brick"  # a plain side
    return String(NAMESPACE + name)
