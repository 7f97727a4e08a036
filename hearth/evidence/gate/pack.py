"""The gate for a data pack of functions and structures, such as `hearth build` writes."""

import re
from collections.abc import Iterator
from pathlib import PurePath

from hearth.evidence.archives import unzipped
from hearth.evidence.gate import paste
from hearth.evidence.gate.commands import Commands
from hearth.evidence.gate.objections import Objection, decided
from hearth.evidence.gate.policy import Policy
from hearth.evidence.receipts import RUN_PACK, Decision
from hearth.evidence.text import MAX_TEXT_BYTES, decoded
from hearth.formats import FormatError, Verbatim, decode
from hearth.formats.datapack import MAX_TILES
from hearth.formats.limits import MAX_CELLS
from hearth.formats.nbt import MAX_UNPACKED_BYTES
from hearth.geometry import Pos

_STRUCTURE = re.compile(r"data/([^/]+)/structure/(.+)\.nbt")
_FUNCTION = re.compile(r"data/[^/]+/function/.+\.mcfunction")
_INERT = ("pack.mcmeta", "pack.png")


def judge_pack(data: bytes, policy: Policy, at: Pos | None = None) -> Decision:
    """`at` is where its functions are to be run."""
    return decided(RUN_PACK, data, policy, _objections(_members(data), policy, at), paste.terms_of(at))


def _objections(members: dict[str, bytes], policy: Policy, at: Pos | None) -> Iterator[Objection]:
    templates: dict[str, Verbatim] = {}
    cells = 0
    for name, member in members.items():
        if found := _STRUCTURE.fullmatch(name):
            content = templates[f"{found[1]}:{found[2]}"] = decode(member, PurePath(name))
            if (cells := cells + content.box.volume) > MAX_CELLS:
                raise FormatError(f"its structures are past the limit of {MAX_CELLS:,} cells")
            # A tile is cut out of a larger build, so it is not validated alone.
            rules = policy.paste.model_copy(update={"faults": "allow", "area": None})
            yield from (each.within(name) for each in paste.objections_to(member, content, rules))
        elif not _FUNCTION.fullmatch(name) and name not in _INERT:
            yield Objection("REVIEW", f"{name} is neither a function nor a structure")
    commands = Commands(policy, at, templates)
    for name in filter(_FUNCTION.fullmatch, members):
        yield from (each.within(name) for each in commands.objections_to(decoded(members[name], name)))


def _members(data: bytes) -> dict[str, bytes]:
    members = unzipped(data, MAX_UNPACKED_BYTES, "the data pack cannot be read")
    if len(members) > 2 * MAX_TILES:
        raise FormatError(f"it is past the limit of {2 * MAX_TILES:,} files")
    if sum(len(members[name]) for name in filter(_FUNCTION.fullmatch, members)) > MAX_TEXT_BYTES:
        raise FormatError(f"its functions are past the limit of {MAX_TEXT_BYTES >> 20} MiB")
    if "pack.mcmeta" not in members:
        raise FormatError("it is no data pack, since it has no pack.mcmeta at its top")
    return members
