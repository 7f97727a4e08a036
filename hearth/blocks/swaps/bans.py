"""`Bans`: the blocks that are banned, and the substitutes for each in order of preference."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from hearth.blocks import tables
from hearth.blocks.families import MATERIALS, WOODS, source_of, variants_of
from hearth.blocks.registry import KINDS, BlockError
from hearth.blocks.state import State
from hearth.blocks.swaps.jobs import are_twins, is_cube, job_of, stand_ins
from hearth.blocks.swaps.looks import difference
from hearth.blocks.swaps.names import blocks_banned, blocks_meant
from hearth.blocks.swaps.states import converted


class Substitute(NamedTuple):
    name: str
    #: Whether it counts as the banned block where a room needs that.
    does_the_job: bool


class Bans:
    """What some entries of `entries_of` ban.

    A block that one entry names as a swap and another bans is an error, unless `exchanges` allows it.
    """

    def __init__(self, entries: tuple[str, ...], exchanges: bool = False) -> None:
        self.entries = entries
        self._banned: dict[str, None] = {}
        #: For a banned block, the blocks that the user named in its place, and the one that a substitute should match.
        self._named: dict[str, tuple[list[str], str]] = {}
        self._substitutes: dict[str, list[Substitute]] = {}
        swaps: dict[str, str] = {}
        for old, _, new in (entry.partition("=") for entry in entries):
            if new and swaps.setdefault(old, new) != new:
                raise BlockError(f"{old} is swapped for both {swaps[old]} and {new}")
            self._banned |= dict.fromkeys(_sides(old, new)[0] if new else blocks_banned(old))
        # The swap of a small family overrides that of a large one.
        for old in sorted(swaps, key=lambda name: -len(blocks_meant(name))):
            self._add_swap(old, swaps[old], exchanges)
        #: True for the banned states.
        self.mask = tables.named(*self._banned)

    def _add_swap(self, old: str, new: str, exchanges: bool) -> None:
        members, offered = _sides(old, new)
        allowed = [each for each in offered if exchanges or each not in self._banned]
        if not allowed or (_is_one_block(new) and new not in allowed):
            raise BlockError(f"{old} cannot be swapped for {new}, which is itself banned")
        chosen = {each: _counterpart(each, old, new, allowed) for each in members}
        if _is_one_block(new):
            # The user's word holds even between blocks that have nothing in common.
            if old in chosen and _is_one_block(old):
                chosen[old] = [
                    each for each in variants_of(new) if each == new or (each in allowed and "wall_" in each)
                ]
            elif not any(chosen.values()):
                chosen = {each: [new] for each in members}
        if new == "air":
            chosen = {each: [new] for each in members}
        if not any(chosen.values()):
            raise BlockError(f"no block of {new} can take the place of one of {old}")
        for each, named in chosen.items():
            like = new if _is_one_block(new) and source_of(each) in members and source_of(each) != each else each
            self._named[each] = named, like

    def substitutes(self, name: str) -> list[Substitute]:
        """The blocks to try in place of a banned one, best first. There are none if nothing can do its job."""
        if name not in self._substitutes:
            self._substitutes[name] = list(dict.fromkeys(self._until_one_is_sure(name)))
        return self._substitutes[name]

    def has_swap(self, name: str) -> bool:
        """Whether the user has said what is to take the place of a banned block."""
        return name in self._named

    def options(self, state: State, front: str) -> list[State]:
        """The same as states, with the properties of the banned one."""
        return [each for name, _ in self.substitutes(state.name) for each in converted(state, name, front)]

    def _until_one_is_sure(self, name: str) -> Iterator[Substitute]:
        for substitute in self._candidates(name):
            yield substitute
            if are_twins(name, substitute.name) or (is_cube(name) and is_cube(substitute.name)):
                return

    def _candidates(self, name: str) -> Iterator[Substitute]:
        named, like = self._named.get(name, ([], name))
        yield from (Substitute(each, each != "air") for each in named)
        # Stairs follow the block that they are cut from, so that the two still match.
        source = source_of(name)
        if source != name and source in self._banned and (followed := self.substitutes(source)):
            like = like if followed[0].name == "air" else followed[0].name
        job = job_of(name)
        for patterns in (*job.doing_it, *job.otherwise):
            if allowed := [each for each in stand_ins(name, patterns) if each not in self._banned]:
                yield Substitute(min(allowed, key=lambda each: difference(like, each)), patterns in job.doing_it)


def no_substitute(name: str) -> str:
    """The message for a banned block whose job nothing that is allowed can do."""
    return f"{name} is banned, and no allowed block can do its job; allow one, or name a swap as in {name}=BLOCK"


def _is_one_block(name: str) -> bool:
    return name in KINDS and name not in WOODS


def _sides(old: str, new: str) -> tuple[list[str], list[str]]:
    """The blocks that a swap takes away, and those that it offers. In `wool=white_wool`, white wool stays."""
    taken = blocks_meant(old)
    offered = blocks_meant(new)
    if rest := [each for each in taken if each not in offered]:
        return rest, list(offered)
    return list(taken), [each for each in offered if each not in taken]


def _counterpart(name: str, old: str, new: str, offered: list[str]) -> list[str]:
    """The one of some blocks that best takes the place of a member of a family, if any can."""
    if (renamed := name.replace(old, new)) in offered:
        return [renamed]
    job = job_of(name)
    groups = (
        [each for each in offered if are_twins(name, each)] if not is_cube(name) else [],
        *([each for each in stand_ins(name, patterns) if each in offered] for patterns in job.doing_it),
        [each for each in offered if is_cube(name) and is_cube(each) and not name.endswith("_leaves")],
    )
    able = next(filter(None, groups), [])
    if old not in MATERIALS or new not in MATERIALS:
        able = [each for each in able if source_of(each) == new] or able
    return sorted(able, key=lambda each: difference(name, each))[:1]


@lru_cache(maxsize=64)
def bans_of(entries: tuple[str, ...], exchanges: bool = False) -> Bans:
    """The `Bans` for some entries. They are shared, so that each substitute is looked for once."""
    return Bans(entries, exchanges)
