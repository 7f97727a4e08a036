"""Rules on where a player can go. Every step can be taken both ways, and none needs a jump."""

from collections.abc import Iterator

from hearth.blocks import block, tables
from hearth.geometry import OPPOSITE, Pos, Region, shifted
from hearth.kernel import Check, Finding, rule
from hearth.phrases import counted
from hearth.physics import Reach, WalkMap
from hearth.physics.walking import confined_walk
from hearth.rules.blocks import cells_with

#: In blocks: how far beyond its space a walk reads.
_MARGIN = 3
#: The blocks that a player must be able to reach and use.
USED = ("*_bed", "chest", "trapped_chest", "barrel", "crafting_table", "furnace", "smoker", "blast_furnace")


def visited(check: Check) -> Reach:
    """Where a player gets to from the mark `start` or, without one, from open ground."""
    ground = WalkMap(check.blocks, check.space.bounds.grown(0, up=1))
    return ground.reach(check.marks["start"][0]) if "start" in check.marks else ground.outdoors()


def _no_footing(start: Pos) -> Finding:
    return start, "a player cannot stand here"


@rule("walk.route")
def route(check: Check) -> Iterator[Finding]:
    """`route(space, start=pos, stops=cells)`: a player walks to each stop and back. The space includes its floor."""
    start = check.marks["start"][0]
    if not (reach := confined_walk(check.blocks, check.space).reach(start)):
        yield _no_footing(start)
        return
    for stop in check.marks["stops"]:
        if not reach.has(stop):
            yield reach.nearest(stop), f"the walk ends here, short of {_apart(stop, reach.nearest(stop))}"


def _apart(stop: Pos, end: Pos | None) -> str:
    distance = sum(abs(a - b) for a, b in zip(stop, end or stop, strict=True))
    return f"a stop {counted(distance, 'block')} away"


@rule("room.furnished")
def furnished(check: Check) -> Iterator[Finding]:
    """`furnished(space, start=pos, needs=["*_bed"])`: each kind of block is there, and all such can be used."""
    start = check.marks["start"][0]
    if not (reach := confined_walk(check.blocks, check.space).reach(start)):
        yield _no_footing(start)
        return
    for pattern in check.terms["needs"]:
        wanted = tables.named(pattern, *_substitutes_for(check, pattern))
        if not any(reach.can_use(at) for at in Region(cells_with(check, wanted))):
            yield start, f"has no {pattern.lstrip('*_')} that a player can use"
    yield from _out_of_reach(check, reach)


def _substitutes_for(check: Check, pattern: str) -> Iterator[str]:
    """The blocks that do the job of those that match a pattern, in a scene that bans them."""
    for banned, substitutes in check.structure.substitutes(doing_the_job=True).items():
        if tables.named(pattern)[block(banned).id]:
            yield from substitutes


@rule("walk.access", reach=_MARGIN, sweeps=True)
def accessible(check: Check) -> Iterator[Finding]:
    """`accessible(space, start=pos)`: a player gets to both sides of each door, and to each bed, chest and bench."""
    reach = visited(check)
    if "start" in check.marks and not reach:
        yield _no_footing(check.marks["start"][0])
        return
    for at in Region(cells_with(check, tables.named("*_door") & tables.having("half", "lower"))):
        facing = check.blocks.state(at)["facing"]
        for side in (facing, OPPOSITE[facing]):
            beside = shifted(at, side)
            if check.space.has(beside) and not (reach.has(beside) or reach.has(shifted(beside, "up"))):
                yield at, f"a player cannot walk to the {side} side of this door"
    yield from _out_of_reach(check, reach)


def _out_of_reach(check: Check, reach: Reach) -> Iterator[Finding]:
    for at in Region(cells_with(check, tables.named(*USED))):
        if not reach.can_use(at):
            yield at, f"a player cannot get to use this {check.blocks.state(at).name}"
