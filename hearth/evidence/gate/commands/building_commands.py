"""The commands that put blocks, entities and items into the world."""

from collections.abc import Callable

from hearth.blocks.registry import KINDS
from hearth.evidence.gate.commands.arguments import (
    HERE,
    ID,
    BlockState,
    Position,
    read_block,
    read_compound,
    read_item,
    read_position,
    read_target,
)
from hearth.evidence.gate.commands.combined_effect import CombinedEffect
from hearth.evidence.gate.commands.execute_context import Context, Place
from hearth.evidence.gate.commands.pack_structures import Placed, Template
from hearth.evidence.gate.commands.reader import Malformed, Reader
from hearth.evidence.gate.commands.set_cells import Fill, block_of
from hearth.evidence.gate.contents import names
from hearth.evidence.gate.contents.checker import ContentsChecker
from hearth.evidence.gate.effects import WORLD
from hearth.evidence.gate.findings import ALL_BLOCKS, Findings
from hearth.geometry import Box

#: Places the structures of the pack that have an id, and returns them.
PlaceTemplate = Callable[[str], list[Template]]

#: What `fill ... replace` may replace, besides what the file itself has set.
_NATURAL_LAND = names.AIRS | names.words("water lava short_grass grass tall_grass fern snow dirt grass_block stone")
_EDGE_OF_WORLD = 30_000_000  # blocks from the middle


class BuildingCommands:
    """Each public method parses and judges the command that it is named for."""

    def __init__(self, findings: Findings, start: Place, place_template: PlaceTemplate) -> None:
        self._findings = findings
        self._place_template = place_template
        self.combined = CombinedEffect(findings, start)

    def setblock(self, reader: Reader, context: Context) -> None:
        position = read_position(reader, of_block=True)
        block = read_block(reader)
        mode = "replace" if reader.done else reader.choice("replace", "keep", "destroy", "strict")
        reader.end()
        self._set("setblock", context, [position], block, mode)

    def fill(self, reader: Reader, context: Context) -> None:
        corners = [read_position(reader, of_block=True), read_position(reader, of_block=True)]
        block = read_block(reader)
        modes = ("keep", "outline", "hollow", "destroy", "strict")
        mode = "replace" if reader.done else reader.choice("replace", *modes)
        replaced = ""
        if mode == "replace" and not reader.done:
            tag = "#" if reader.skip("#") else ""
            replaced = tag + names.current_name(read_block(reader).name)
            located = self._located("fill", context, corners)
            if replaced not in _NATURAL_LAND and not (located and self.combined.has_set(*located)):
                self._findings.review("erasing", f"fill seeks out and replaces every {replaced}", replaced)
            mode = "replace" if reader.done else reader.choice(*modes)
        reader.end()
        if mode == "destroy":
            self._findings.review("erasing", "fill destroy breaks what is there, and scatters its drops", mode)
        self._set("fill", context, corners, block, mode, replaced)

    def summon(self, reader: Reader, context: Context) -> None:
        name = reader.word("an entity", ID)
        position = HERE if reader.done else read_position(reader)
        data = {} if reader.done else read_compound(reader)
        reader.end()
        contents = ContentsChecker(self._findings, given=names.plain_name(name) == "item")
        contents.entity(data | {"id": name})
        contents.check_size(data)
        if located := self._located("summon", context, [position]):
            self.combined.summon(*located, names.current_name(name))

    def give(self, reader: Reader, context: Context) -> None:
        target = read_target(reader)
        item = read_item(reader)
        count = 1 if reader.done else reader.whole_number()
        reader.end()
        if not count:
            raise Malformed("it gives no items")
        recipient = context.executor if target.selector == "@s" else target
        contents = ContentsChecker(self._findings, count, given=True)
        contents.stack(item)
        contents.check_size(item)
        self._findings.effects.recipients.add(recipient.written)
        if not recipient.is_one_player:
            self._findings.review("how often", f"give is for each of {recipient.written}, however many", "give")
        self._require_single_run("give", context)

    def place(self, reader: Reader, context: Context) -> None:
        kind = reader.choice("template", "feature", "structure", "jigsaw")
        name = reader.word("an id", ID)
        templates = self._place_template(name) if kind == "template" else []
        if not templates:
            self._findings.review("place", f"what place {kind} {name} builds is not in the file", name)
            return
        position = HERE if reader.done else read_position(reader, of_block=True)
        rotation = "none" if reader.done else reader.choice("none", "clockwise_90", "180", "counterclockwise_90")
        mirror = "none" if reader.done else reader.choice("none", "left_right", "front_back")
        if not reader.done:
            reader.number()
        if not reader.done:
            reader.word("a seed", "-?[0-9]{1,10}")
        if not reader.done:
            reader.choice("strict")
        reader.end()
        if located := self._located("place", context, [position]):
            frame, corner = located
            for template in templates:
                self.combined.place(frame, Placed(template, corner.low, rotation, mirror))

    def forceload(self, reader: Reader, context: Context) -> None:
        action = reader.choice("add", "remove", "query")
        if action == "remove" and "forceload" not in self._findings.policy.commands.allow:
            self._findings.review("forceload", "forceload remove stops whatever the owner keeps running")
        if action != "add":
            reader.rest()
            return
        area = self._findings.policy.paste.area
        height = area.box.y0 if area else 0
        columns = reader.rest().split()
        if len(columns) not in (2, 4):
            raise Malformed("expected one column or two")
        corners = [read_position(Reader(f"{x} ~ {z}"), of_block=True) for x, z in (columns[:2], columns[-2:])]
        corners = [each._replace(marks=(each.marks[0], each.marks[0], each.marks[2])) for each in corners]
        self._findings.effects.others["keeps chunks loaded"] += 1
        if located := self._located("forceload", context, corners):
            frame, box = located
            self._findings.count("forced_chunks", (box.x1 // 16 - box.x0 // 16 + 1) * (box.z1 // 16 - box.z0 // 16 + 1))
            if frame == WORLD:  # the game loads whole chunks, so one cell past the area's edge is let through
                x1 = max(box.x0, box.x1 - 1)
                z1 = max(box.z0, box.z1 - 1)
                self._findings.check_area(Box(box.x0, height, box.z0, x1, height, z1))

    def _set(
        self, command: str, context: Context, corners: list[Position], block: BlockState, mode: str, only: str = ""
    ) -> None:
        located = self._located(command, context, corners)
        box = located[1] if located else _extent(corners)
        cells = box.volume
        inside = box.grown(-1)
        hollow = inside.volume if mode in ("hollow", "outline") and not inside.empty else 0
        contents = ContentsChecker(self._findings, cells - hollow)
        name = contents.block(block.name, block.properties)
        contents.placed(name)
        if block.data is not None:
            contents.block_entity(block.data)
            contents.check_size(block.data)
        if name == "moving_piston":
            self._findings.review_unless_accepted(
                "block moving_piston", name, "is invisible, and nothing can be built in its place"
            )
        placed_block = block_of(name, *block.properties.items())
        if placed_block.is_loose or block.properties.get("waterlogged") == "true":
            self._findings.count("loose_blocks", cells - hollow)
        if mode == "hollow" and hollow:
            self._findings.effects.blocks["air"] += hollow
        for total in ("blocks", ALL_BLOCKS):
            self._findings.count(total, cells - hollow if mode == "outline" else cells)
        fill = Fill(box, placed_block, self._findings.place, mode, only, is_conditional=context.may_be_skipped)
        if located:
            self.combined.set(located[0], fill)
        else:
            self.combined.set_somewhere(fill)
        _check_state(block)

    def _require_single_run(self, command: str, context: Context) -> None:
        if context.forks:
            why = f"{command} is run for each of {context.forks[0].written}, however many"
            self._findings.review("how often", why, command)
        if context.recurring:
            self._findings.review("how often", f"{command} is run {context.recurring}", command)

    def _located(self, command: str, context: Context, corners: list[Position]) -> tuple[str, Box] | None:
        """Return the frame and box of one or two corners. If they cannot be worked out, object and return None."""
        self._require_single_run(command, context)
        if context.in_other_dimension:
            self._findings.review("dimension", f"{command} acts in another dimension than the overworld", command)
        first = context.place_of(corners[0])
        last = context.place_of(corners[-1])
        if isinstance(first, str) or isinstance(last, str):
            why = first if isinstance(first, str) else str(last)
            self._findings.review("aimed" if "aimed" in why else "where", f"{command} {why}", command)
            return None
        if first.frame != last.frame:
            self._findings.review("where", f"{command} has a relative corner and an absolute one, which needs --at")
            return None
        if max(map(abs, (*first.cell, *last.cell))) >= _EDGE_OF_WORLD:
            self._findings.review("where", f"{command} is outside the world", command)
        if first.frame != WORLD and self._findings.policy.paste.area:
            self._findings.review("area", "area: the policy limits it, and no position was given with --at")
        if first.is_relative:
            self.combined.reach_runner()
        return first.frame, Box.spanning(first.cell, last.cell)


def _extent(corners: list[Position]) -> Box:
    """Return a box of the right size for corners whose place is unknown, or one cell if the size is unknown too."""
    first = corners[0]
    last = corners[-1]
    if first.marks != last.marks:
        return Box(0, 0, 0, 0, 0, 0)
    return Box.spanning(Place("", first.numbers).cell, Place("", last.numbers).cell)


def _check_state(block: BlockState) -> None:
    """Raise `Malformed` for an invalid block state. Properties are checked only for blocks that 1.21.1 has."""
    if block.name != block.name.lower():
        raise Malformed(f"{block.name} has capitals")
    if kind := KINDS.get(names.plain_name(block.name)):
        for key, value in block.properties.items():
            if key not in kind.properties or value not in kind.properties[key].values:
                raise Malformed(f"{kind.name} cannot have {key}={value}")
