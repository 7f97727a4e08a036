"""Running the rules on a file's blocks, and recording what they could not judge."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from hearth.blocks import AIR, UNKNOWN, BlockVolume, tables
from hearth.blocks.later_blocks import likeness_of
from hearth.blocks.registry import KINDS
from hearth.formats import RawSchematic, Schematic
from hearth.formats.palette import VOID
from hearth.geometry import Pos
from hearth.kernel import BareScene, Check, Fault, Rule
from hearth.phrases import some_of
from hearth.rules import CONTRACT_FREE_RULES
from hearth.rules.blocks import contained, shaped, supported
from hearth.rules.files.habitability import habitability_remarks
from hearth.rules.files.omitted_cells import left_to_the_land, spills_into_the_sea
from hearth.rules.files.palette import FilePalette
from hearth.rules.files.physical import physical_remarks
from hearth.rules.files.plant_light import plant_light_remarks
from hearth.rules.files.remark import Remark

NO_BLOCKS = "it holds no block that the rules can judge"


@dataclass(frozen=True)
class Examined:
    """How much of a file the rules judged."""

    #: The ids of the rules that ran.
    rules: tuple[str, ...] = ()
    #: The blocks, other than air, that they judged.
    blocks: int = 0
    #: The blocks that they have no model of, such as a mod's. Each is assumed to suit its neighbours.
    unknown_blocks: int = 0
    #: The cells that the file leaves out and that were taken as air.
    omitted_as_air: int = 0
    #: Those that were taken as land of which nothing is known.
    omitted_as_unknown: int = 0


@dataclass(frozen=True)
class Examination:
    faults: tuple[Fault, ...]
    notes: tuple[Fault, ...]
    examined: Examined
    #: A sentence for each reason why the file cannot be passed even if it has no fault.
    unexamined: tuple[str, ...]


def examine(schematic: Schematic, further_rules: tuple[Rule, ...] = ()) -> Examination:
    """Judge a file by its blocks alone, taking its surroundings as unknown.

    The standard rules give faults and notes. Every finding of one of the `further_rules` is a fault.
    """
    content = schematic.source or RawSchematic.of(schematic.volume, schematic.name)
    palette = FilePalette(content)
    states = palette.states[content.cells]
    omitted = states == VOID.id
    land = left_to_the_land(content, states, omitted)
    taken_as_air = omitted & ~land
    states[land] = UNKNOWN
    states[taken_as_air] = AIR.id
    blocks = replace(schematic.volume, states=states, outside=UNKNOWN)
    check = Check(blocks, blocks.box, {}, {}, None, BareScene())
    remarks = [
        *(Remark(shaped.id, at, why, is_fault=True) for at, why in palette.illegal()),
        *_left_out_data(schematic, content),
        *physical_remarks(check, blocks, land),
        *plant_light_remarks(check, blocks),
        *habitability_remarks(blocks),
    ]
    spills = [each.at for each in remarks if each.rule == contained.id and tables.wet()[states[each.at]]]
    at_sea = spills_into_the_sea(spills, taken_as_air, blocks)

    faults: list[Fault] = []
    notes: list[Fault] = []
    for remark in remarks:
        is_fault = remark.is_fault and not (remark.rule == contained.id and remark.at in at_sea)
        if content.only_changes and _is_wild_growth(remark, blocks):
            is_fault = False
        (faults if is_fault else notes).append(Fault(remark.rule, "", remark.at, _in_own_name(remark, blocks, palette)))
    faults += [Fault(rule.id, "", at, why) for rule in further_rules for at, why in rule.findings(check)]

    examined = Examined(
        rules=tuple(rule.id for rule in (*CONTRACT_FREE_RULES, *further_rules)),
        blocks=blocks.count,
        unknown_blocks=int(palette.counts[palette.states == UNKNOWN].sum()),
        omitted_as_air=int(np.count_nonzero(taken_as_air)),
        omitted_as_unknown=int(np.count_nonzero(land)),
    )
    return Examination(tuple(faults), tuple(notes), examined, tuple(_unexamined(content, palette, examined, at_sea)))


def _is_wild_growth(remark: Remark, blocks: BlockVolume) -> bool:
    """Whether a remark is about unsupported leaves, vines or mushrooms.

    The game generates some of those, and a file of changes holds them as they were.
    """
    wild = tables.having("persistent", "false") | tables.named("vine", "cocoa", "red_mushroom", "brown_mushroom")
    return remark.rule == supported.id and bool(wild[blocks.states[remark.at]])


def _left_out_data(schematic: Schematic, content: RawSchematic) -> Iterator[Remark]:
    """Yield a note for each block entity that the game would drop. Blocks that 1.21.1 lacks cannot be judged."""
    yield from (Remark(shaped.id, at, why, is_fault=False) for at, why in content.problems)
    kept = schematic.volume
    for at, data in content.block_entities.items():
        if data and at not in kept.block_entities and kept.states[at] != UNKNOWN:
            yield Remark(shaped.id, at, "a block entity does not suit its block and was left out", is_fault=False)


def _in_own_name(remark: Remark, blocks: BlockVolume, palette: FilePalette) -> str:
    """Return a remark's text with the block's real name, where it was judged as a similar block of 1.21.1."""
    name = palette.name_at(remark.at) if blocks.box.has(remark.at) else ""
    if name in KINDS or not (likeness := likeness_of(name)):
        return remark.why
    return re.sub(rf"\b{likeness}\b", name, remark.why, count=1)


def _unexamined(content: RawSchematic, palette: FilePalette, examined: Examined, at_sea: set[Pos]) -> Iterator[str]:
    if not examined.blocks:
        yield NO_BLOCKS
    if names := palette.too_new():
        yield f"it is from a later version, and Hearth knows nothing of {some_of(list(map(repr, names)))}"
    if content.other_palettes:
        yield f"the game picks one of its {content.other_palettes + 1} palettes, and only the first was examined"
    if at_sea:
        yield f"{len(at_sea):,} cells of water are open to cells that it leaves out, so it must be placed under water"
