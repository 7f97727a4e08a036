"""Block states as text, and what a game of some version makes of the ones in a file."""

from functools import cache

from hearth.blocks import UNKNOWN, BlockError, block, tables

JAVA_1_21_1 = 3955
#: The old name, the new name, and the first data version that has the new one.
_RENAMES = (("grass", "short_grass", 3692), ("chain", "iron_chain", 4541))
#: The block of 1.21.1 whose rules a later one follows. Any other counts as stone.
_BEHAVES_LIKE = {
    "bush": "fern",
    "cactus_flower": "moss_carpet",
    "closed_eyeblossom": "poppy",
    "firefly_bush": "fern",
    "iron_chain": "chain",
    "leaf_litter": "redstone_wire",  # both lie on any sturdy top
    "open_eyeblossom": "poppy",
    "pale_moss_carpet": "moss_carpet",
    "short_dry_grass": "dead_bush",
    "tall_dry_grass": "dead_bush",
    "wildflowers": "pink_petals",
}

#: Every state met so far. Worlds hold places in this list, so any two can be compared.
PALETTE = []


class Block:
    """A state of any version. Each exists once: get it from `state`."""

    def __init__(self, name, properties, rules_id):
        self.name = name
        self.properties = properties
        #: The state of 1.21.1 whose rules it follows.
        self.id = rules_id
        self.number = len(PALETTE)
        PALETTE.append(self)

    def but(self, **changes):
        return _interned(self.name, tuple(sorted((self.properties | changes).items())))

    def matches(self, *patterns):
        """Whether it follows the rules of a block with one of these names, which may hold a `*`."""
        return bool(tables.named(*patterns)[self.id])

    def __repr__(self):
        listed = ",".join(map("=".join, self.properties.items()))
        return f"{self.name}[{listed}]" if listed else self.name


@cache
def state(text):
    """The state written as `name[property=value,...]`, with defaults for the properties that are left out."""
    name, _, listed = text.removeprefix("minecraft:").rstrip("]").partition("[")
    given = dict(pair.split("=") for pair in listed.split(",") if pair)
    defaults = block(name).properties if _in_1_21_1(name) else {}
    return _interned(name, tuple(sorted({**defaults, **given}.items())))


def entry_text(entry):
    """The text of a palette's compound, in the spelling of any version."""
    if isinstance(entry, str):
        return str(entry)
    name = entry.get("Name") or entry.get("id") or entry[""]
    properties = entry.get("Properties") or entry.get("properties") or {}
    return f"{name!s}[{','.join(map('='.join, properties.items()))}]"


def loaded(text, written_in, game_version):
    """A state from a file, upgraded as the game does it. A name that the game lacks becomes air."""
    assert written_in <= game_version, f"data of version {written_in} cannot be loaded by version {game_version}"
    name, bracket, rest = text.removeprefix("minecraft:").partition("[")
    for old, new, since in _RENAMES:
        if name == old and written_in >= since:
            return AIR
        if name == old and game_version >= since:
            name = new
    if game_version == JAVA_1_21_1 and not _in_1_21_1(name):
        return AIR
    return state(name + bracket + rest)


@cache
def _interned(name, properties):
    like = name if _in_1_21_1(name) else _BEHAVES_LIKE.get(name, name.removeprefix("pale_"))
    rules = block(like if _in_1_21_1(like) else "stone")
    return Block(name, dict(properties), rules.but(**{key: value for key, value in properties if key in rules}).id)


@cache
def _in_1_21_1(name):
    try:
        block(name)
    except BlockError:
        return False
    return True


AIR = state("air")
VOID = state("structure_void")
WATER = state("water")
#: What lies in an unfinished chunk, or outside the part of a world that was read.
UNREAD = Block("unread", {}, UNKNOWN)
