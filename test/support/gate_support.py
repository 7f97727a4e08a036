"""Small files for the gate, and the same thing by each of its routes."""

from pathlib import PurePath

import numpy as np
from nbtlib import parse_nbt

from hearth.evidence.gate.commands.interpreter import judge_commands
from hearth.evidence.gate.commands.pack import judge_pack
from hearth.evidence.gate.paste import judge_paste
from hearth.evidence.gate.policy import Policy
from hearth.formats import RawSchematic, encode
from hearth.formats.datapack import pack_of
from hearth.formats.encoding.compression import zipped
from hearth.formats.palette import StatePalette, parsed_entry

FORMATS = ("a.litematic", "a.schem", "a.nbt")


def policy_of(**tables):
    """The rules of `hearth check` have tests of their own."""
    return Policy(**tables | {"paste": {"faults": "allow"} | tables.get("paste", {})})


def commands(text, at=None, **tables):
    return judge_commands(text.encode(), "a.mcfunction", policy_of(**tables), at)


def pack(files, **tables):
    members = {name: text if isinstance(text, bytes) else text.encode() for name, text in files.items()}
    return judge_pack(zipped({"pack.mcmeta": b'{"pack": {}}'} | members), policy_of(**tables))


def functions(**bodies):
    return {f"data/x/function/{name}.mcfunction": body for name, body in bodies.items()}


def content_of(blocks, carried=None, entities=(), size=(3, 3, 3), rest="air", version=3955):
    """`carried` belongs to the first of the blocks."""
    palette = StatePalette()
    cells = np.full(size, palette.add([parsed_entry(rest)])[0], np.uint16)
    for pos, state in blocks.items():
        cells[pos] = palette.add([parsed_entry(state)])[0]
    tags = {next(iter(blocks)): parse_nbt(carried)} if carried else {}
    placed = [parse_nbt(f"{{Pos:[1.5d,1d,1.5d],{each[1:]}") for each in entities]
    return RawSchematic(palette.entries, cells, "a", version, tags, placed)


def pasted(content, name="a.nbt", **tables):
    return judge_paste(encode(content, PurePath(name)), PurePath(name), policy_of(**tables))


def by_every_route(content, command, **tables):
    """The set of verdicts on some content in each format and in packs, and on the command that does the same."""
    structure = {"data/x/structure/a.nbt": encode(content, PurePath("a.nbt"))}
    decisions = [pasted(content, name, **tables) for name in FORMATS]
    decisions.append(judge_pack(pack_of(content).data, policy_of(**tables)))
    decisions.append(pack(structure | functions(f="place template x:a ~2 ~ ~2"), **tables))
    decisions += [commands(command, **tables), pack(functions(f=command), **tables)]
    return {each.verdict for each in decisions}
