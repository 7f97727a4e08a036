"""The entities that decorate a build, as 1.21.1 stores them: frames, paintings, armour stands, displays and carts."""

from nbtlib import Base, Byte, Compound, Float, Int, List, String

from hearth.blocks import UNKNOWN, Entity, State
from hearth.blocks.entity import PAINTINGS
from hearth.blocks.registry import NAMESPACE
from hearth.formats.encoding.lenient_nbt import child, children, id_of, number, text
from hearth.formats.entity_positions import hanging_cell
from hearth.formats.palette import entry_of, nearest_state, palette_entry, upgraded_entry
from hearth.formats.upgrading.items import stack_of
from hearth.formats.upgrading.rebuilding import Rebuilding, numbers
from hearth.formats.upgrading.texts import text_of

_FLAGS = dict.fromkeys(("NoGravity", "Invisible", "CustomNameVisible", "Glowing"), Byte)
_FRAME_NUMBERS = {"ItemRotation": Byte, "Fixed": Byte}
_STAND_NUMBERS = dict.fromkeys(("Marker", "NoBasePlate", "ShowArms", "Small"), Byte) | {"DisabledSlots": Int}
_TEXT_NUMBERS = {"line_width": Int, "background": Int, "text_opacity": Byte, "shadow": Byte, "see_through": Byte}
_LIMBS = ("Head", "Body", "LeftArm", "RightArm", "LeftLeg", "RightLeg")
#: Each list of an armour stand, and the names that its slots have had since 1.21.5.
_EQUIPMENT = {"ArmorItems": ("feet", "legs", "chest", "head"), "HandItems": ("mainhand", "offhand")}
#: The parts of a display's transformation, each with its length.
_TRANSFORMATION = {"translation": 3, "scale": 3, "left_rotation": 4, "right_rotation": 4}
_DISPLAY_WORDS = ("billboard", "item_display", "alignment")
_LARGEST_TRANSFORMATION = 32  # blocks
_LARGEST_ANGLE = 720  # degrees


def decoration_of(tag: Compound, work: Rebuilding) -> Entity | None:
    """The entity, or None if it is left out. Mobs always are."""
    kind = id_of(tag)
    data = _data_of(kind, tag, work)
    for passenger in children(tag, "Passengers"):
        work.leave_out(f"the passenger {id_of(passenger)!r}")
    if data is None:
        work.leave_out(f"the entity {kind!r}")
        return None
    if "CustomName" in tag:
        data["CustomName"] = text_of(tag["CustomName"], work)
    placed = Entity.from_nbt({key: tag[key] for key in ("id", "Pos", "Rotation") if key in tag})
    return Entity(kind, placed.position, placed.yaw, data | numbers(tag, _FLAGS), placed.pitch)


def _data_of(kind: str, tag: Compound, work: Rebuilding) -> Compound | None:
    match kind:
        case "item_frame" | "glow_item_frame":
            data = Compound(_tile(tag) | numbers(tag, _FRAME_NUMBERS), Facing=Byte(number(tag, "Facing") % 6))
            if stack := stack_of(child(tag, "Item"), work):
                data["Item"] = stack
            return data
        case "painting":
            return _painting(tag)
        case "armor_stand":
            return _armour_stand(tag, work)
        case "block_display" | "item_display" | "text_display":
            return _display(kind, tag, work)
        case "minecart":
            return Compound()
    return None


def _tile(tag: Compound) -> dict[str, Base]:
    return dict(zip(("TileX", "TileY", "TileZ"), map(Int, hanging_cell(tag)), strict=True))


def _painting(tag: Compound) -> Compound | None:
    variant = (text(tag, "variant") or text(tag, "Motive")).removeprefix(NAMESPACE)
    if variant not in PAINTINGS:
        return None
    facing = number(tag, "facing", number(tag, "Facing")) % 4
    return Compound(_tile(tag), variant=String(NAMESPACE + variant), facing=Byte(facing))


def _armour_stand(tag: Compound, work: Rebuilding) -> Compound:
    data = numbers(tag, _STAND_NUMBERS)
    for key, slots in _EQUIPMENT.items():
        listed = dict(zip(slots, children(tag, key), strict=False))
        worn = (listed.get(slot) or child(child(tag, "equipment"), slot) for slot in slots)
        data[key] = List[Compound](stack_of(stack, work) for stack in worn)
    angles = {limb: _floats(child(tag, "Pose").get(limb), 3, _LARGEST_ANGLE) for limb in _LIMBS}
    data["Pose"] = Compound({limb: each for limb, each in angles.items() if each})
    return data


def _display(kind: str, tag: Compound, work: Rebuilding) -> Compound | None:
    data = Compound({key: String(text(tag, key)) for key in _DISPLAY_WORDS if text(tag, key)})
    if "transformation" in tag:
        given = child(tag, "transformation")
        parts = {key: _floats(given.get(key), count, _LARGEST_TRANSFORMATION) for key, count in _TRANSFORMATION.items()}
        if not all(parts.values()):
            return None
        data["transformation"] = Compound(parts)
    if kind == "text_display":
        return Compound(data | numbers(tag, _TEXT_NUMBERS), text=text_of(tag.get("text"), work))
    if kind == "item_display":
        stack = stack_of(child(tag, "item"), work)
        return Compound(data, item=stack) if stack else None
    shown = child(tag, "block_state")
    properties = {key: text(child(shown, "Properties"), key) for key in child(shown, "Properties")}
    state, _ = nearest_state(upgraded_entry(entry_of(text(shown, "Name"), properties), work.data_version))
    if state == UNKNOWN or State.of(state).name in work.refused:
        return None
    return Compound(data, block_state=palette_entry(State.of(state)))


def _floats(value: Base | None, count: int, largest: float) -> List | None:
    if not (isinstance(value, List) and len(value) == count):
        return None
    if not all(isinstance(each, int | float) and abs(each) <= largest for each in value):
        return None
    return List[Float](map(Float, value))
