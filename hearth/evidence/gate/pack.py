"""The gate for a data pack of functions and structures, such as `hearth build` writes."""

import re
from collections.abc import Iterator
from pathlib import PurePath

from hearth.evidence.archives import unzipped
from hearth.evidence.gate import paste
from hearth.evidence.gate.command_names import command_name
from hearth.evidence.gate.commands import Commands, Template
from hearth.evidence.gate.objections import Objection, decided
from hearth.evidence.gate.policy import Policy
from hearth.evidence.receipts import RUN_PACK, Decision
from hearth.evidence.text import MAX_TEXT_BYTES, decoded
from hearth.formats import FormatError, decode
from hearth.formats.datapack import SCRIPT_FILE, Script
from hearth.formats.limits import MAX_CELLS, checked_box
from hearth.formats.nbt import MAX_UNPACKED_BYTES
from hearth.geometry import Pos

_STRUCTURE = re.compile(r"data/([^/]+)/structure/(.+)\.nbt")
_FUNCTION = re.compile(r"data/[^/]+/function/.+\.mcfunction")
_INERT = ("pack.mcmeta", "pack.png", SCRIPT_FILE)
_MAX_FILES = 16_384
#: A pack passes over the same cells several times.
_MAX_CELLS = 8 * MAX_CELLS


def judge_pack(data: bytes, policy: Policy, at: Pos | None = None) -> Decision:
    """`at` is where its functions are to be run."""
    return decided(RUN_PACK, data, policy, _objections(_members(data), policy, at), paste.terms_of(at))


def _objections(members: dict[str, bytes], policy: Policy, at: Pos | None) -> Iterator[Objection]:
    templates: dict[str, Template] = {}
    cells = 0
    for name, member in members.items():
        if found := _STRUCTURE.fullmatch(name):
            content = decode(member, PurePath(name))
            templates[f"{found[1]}:{found[2]}"] = Template.of(content)
            if (cells := cells + content.box.volume) > _MAX_CELLS:
                raise FormatError(f"its structures are past the limit of {_MAX_CELLS:,} cells")
            # A tile is cut out of a larger build, so it is not validated alone.
            rules = policy.paste.model_copy(update={"faults": "allow", "area": None})
            yield from (each.within(name) for each in paste.objections_to(member, content, rules))
        elif not _FUNCTION.fullmatch(name) and name not in _INERT:
            yield Objection("REVIEW", f"{name} is neither a function nor a structure")
    commands = Commands(policy, at, templates)
    functions = {name: members[name] for name in filter(_FUNCTION.fullmatch, members)}
    if (script := _script_in(members)) and script.files() == functions:
        yield from _to_script(script, commands, policy, at)
        return
    if sum(map(len, functions.values())) > MAX_TEXT_BYTES:
        raise FormatError(f"its functions are past the limit of {MAX_TEXT_BYTES >> 20} MiB")
    for name, function in functions.items():
        yield from (each.within(name) for each in commands.objections_to(decoded(function, name)))


def _to_script(script: Script, commands: Commands, policy: Policy, at: Pos | None) -> Iterator[Objection]:
    """Besides placing, Hearth's functions only hold chunks, keep their own record and remove their own entities."""
    box, corner = checked_box(script.size), script.target.corner if script.target else at
    yield from paste.oversized(box, policy.paste)
    if policy.paste.area:
        if corner:
            yield from paste.outside_area(box.moved(*corner), policy.paste)
        if not corner or (script.target and script.target.dimension != "minecraft:overworld"):
            yield Objection("REVIEW", "area: the policy limits it, and the pack's place or dimension may be another")
        if script.undoing:
            yield Objection("REVIEW", "area: an undo removes its build's entities wherever they are")
    used = {command_name(each) for text in script.files().values() for each in re.split("\n| run ", text.decode())}
    yield from (Objection("DENY", f"{name} is not allowed") for name in sorted(used & set(policy.commands.deny)))
    yield from commands.objections_to("\n".join(script.placing([*script.first, *script.later])))


def _script_in(members: dict[str, bytes]) -> Script | None:
    try:
        return Script.from_json(members[SCRIPT_FILE])
    except (ValueError, TypeError, LookupError, OverflowError, RecursionError):
        return None


def _members(data: bytes) -> dict[str, bytes]:
    members = unzipped(data, MAX_UNPACKED_BYTES, "the data pack cannot be read")
    if len(members) > _MAX_FILES:
        raise FormatError(f"it is past the limit of {_MAX_FILES:,} files")
    if "pack.mcmeta" not in members:
        raise FormatError("it is no data pack, since it has no pack.mcmeta at its top")
    return members
