"""What marks an inn: tables and casks before its front, and a great tankard on a bracket."""

from hearth.components.building.exterior.sketch import EMPTY
from hearth.components.building.exterior.wall_sketch import WallSketch
from hearth.geometry import Box
from hearth.toolkit.stamps import Stamp

#: In blocks.
_DEPTH = 3
_TABLE_WIDTH = 3
_LONGEST_ARM = 5
_POST = 6

_TUN_FOOT = "spruce_stairs[half=top]> spruce_planks spruce_stairs[half=top]<"
_TUN_TOP = "spruce_stairs> spruce_planks spruce_stairs<"
_TUN = Stamp(
    f"{_TUN_FOOT} / spruce_planks spruce_planks spruce_planks / {_TUN_TOP}",
    f"{_TUN_FOOT} / spruce_planks stripped_dark_oak_log[axis=z] spruce_planks / {_TUN_TOP}",
)
#: The back of a hive looks like a keg. A barrel would have to be reachable, which the land round a house may not allow.
_KEG = "beehive^"
_CASKS = (
    Stamp(f"{_KEG} {_KEG} {_KEG} / {_KEG} {_KEG} / {_KEG}", ". . ."),
    Stamp(f"{_KEG} {_KEG} {_KEG} / {_KEG} {_KEG} {_KEG} / - {_KEG}", ". . ."),
)
_FEW_CASKS = (Stamp(f"{_KEG} {_KEG} / {_KEG} lantern", ". ."), Stamp(f"{_KEG} / {_KEG}", "."))
_TABLES = (
    Stamp(
        "chair< {floor}_slab[type=top] chair> / - lantern",
        "chair< {floor}_slab[type=top] chair> / - flower_pot",
    ),
    Stamp(
        "chair< leg chair> / - white_carpet",
        "chair< leg chair> / - cloth",
    ),
)


def tables(sketch: WallSketch) -> bool:
    """Along each free stretch of wall: tables from the door outward, and casks at the far end."""
    stream = sketch.stream
    table = stream.pick(_TABLES)
    stores = [_TUN, stream.pick(_CASKS)] if stream.chance(0.6) else stream.shuffled(_CASKS)
    for stretch, store in zip(sketch.stretches(_DEPTH, 2), stores, strict=False):
        near, way = sketch.outward(stretch)
        far = near + way * (len(stretch) - 1)
        spare = len(stretch) - _TABLE_WIDTH if len(stretch) > _TABLE_WIDTH else len(stretch)
        for casks in (store, *_FEW_CASKS):
            if casks.bounds.size[0] <= spare and sketch.place(casks, (far, 0, 2), mirrored=way > 0):
                break
        for n in range(0, len(stretch) - _TABLE_WIDTH + 1, _TABLE_WIDTH):
            sketch.place(table, (near + way * n, 0, 2), mirrored=way < 0)
        sketch.keep_empty(Box(stretch[0], 0, 1, stretch[-1], 1, _DEPTH))
    return any(word != EMPTY for word in sketch.words.values())


def _tankard(ale: str) -> Stamp:
    """It hangs from y = 0, with its handle to the east."""
    handle = "birch_stairs"
    return Stamp(
        f"{ale} {ale} {handle}> / {ale} {ale} {handle}[half=top]> / white_wool white_wool / chain chain",
        corner=(-1, -4, 0),
    )


_TANKARDS = (_tankard("yellow_wool"), _tankard("yellow_concrete"))


def tankard(sketch: WallSketch) -> bool:
    """On the shortest arm that brings it out from under the eaves, near an end of the wall and above head height."""
    mug = sketch.stream.pick(_TANKARDS)
    columns = sorted(sketch.stream.shuffled(range(sketch.face.length)), key=lambda x: -abs(x - sketch.middle))
    heights = range(min(sketch.volume.plate, sketch.ceiling + 5), _POST, -1)
    for reach in range(2, _LONGEST_ARM + 1):
        for x in columns:
            outward = -1 if x < sketch.middle else 1
            if sketch.overhang(x, sketch.volume.plate + 2) < reach and any(
                _hang(sketch, mug, (x, y, reach), way) for way in (outward, -outward) for y in heights
            ):
                return True
    # A low house has it on a post instead.
    return any(_stand(sketch, mug, x, z) for z in range(2, _LONGEST_ARM + 1) for x in columns)


def _stand(sketch: WallSketch, mug: Stamp, x: int, z: int) -> bool:
    """A post with an arm to one side, from which the tankard hangs."""
    way = -1 if x < sketch.middle else 1
    post = Box(x - 2 * way, 0, z, x - 2 * way, _POST, z)
    arm = Box.spanning((x - way, _POST, z), (x, _POST, z))
    if not (sketch.has_space(post) and sketch.has_space(arm) and sketch.place(mug, (x, _POST, z), mirrored=way < 0)):
        return False
    sketch.fill("post", post)
    sketch.fill("fence", arm)
    return True


def _hang(sketch: WallSketch, mug: Stamp, at: tuple[int, int, int], way: int) -> bool:
    x, y, reach = at
    wall = next((z for z in (1, 0, -1) if sketch.is_wall(x, y, z)), None)
    if wall is None or not sketch.has_space(Box(x, y, wall + 1, x, y, reach)):
        return False
    if not (sketch.is_free((x - way, y, reach)) and sketch.place(mug, at, mirrored=way < 0)):
        return False
    sketch.fill("joist", Box(x, y, wall + 1, x, y, reach))
    sketch.fill("fence", (x - way, y, reach))
    if wall + 1 < reach:
        sketch.fill("bracket^", (x, y - 1, wall + 1))
    return True
