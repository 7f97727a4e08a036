"""The stairs, slab and wall that go with a block."""

from functools import cache

from hearth.blocks import State, block, tables


@cache
def cut_from(name: str, form: str) -> State | None:
    """The `stairs`, `slab` or `wall` of a block such as `stone_bricks`; None if the game has none."""
    for stem in (name, name.removesuffix("s"), name.removesuffix("_planks"), name.removesuffix("_block")):
        if tables.named(f"{stem}_{form}").any():
            return block(f"{stem}_{form}")
    return None


def shaped(names: tuple[str, ...], form: str) -> State:
    """The stairs, slab or wall of the first of some blocks that has one, or else of cobblestone."""
    return next(filter(None, (cut_from(name, form) for name in (*names, "cobblestone"))))
