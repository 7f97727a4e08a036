"""The gate for a data pack.

Its totals are those of running once each function that no other calls. A function or a structure counts each time that
it is called or placed. These give REVIEW: recursion, a delay of over a minute, the `tick` tag, a `load` tag that does
more than send messages, and any file that the game would load other than functions, their tags and structures.
"""

import json
import re
from typing import Any

from hearth.evidence.archives import unzipped
from hearth.evidence.gate.commands.execute_context import AT_EVERY_START, IN_EVERY_TICK
from hearth.evidence.gate.commands.hearth_pack import check_script
from hearth.evidence.gate.commands.interpreter import CommandInterpreter, Function, PackLibrary, full_id, lines_of
from hearth.evidence.gate.commands.pack_structures import Template, read_templates
from hearth.evidence.gate.contents.hazards import runs_a_command
from hearth.evidence.gate.findings import Findings
from hearth.evidence.gate.policy import Policy
from hearth.evidence.receipts import RUN_PACK, Decision
from hearth.evidence.text import MAX_TEXT_BYTES, decoded
from hearth.formats import FormatError
from hearth.formats.datapack import SCRIPT_FILE, Script
from hearth.formats.encoding.nbt import MAX_UNPACKED_BYTES
from hearth.geometry import Pos

# The folders' names were plural before 1.21. An overlay has a folder of its own before data.
_STRUCTURE = re.compile(r"(?:[^/]+/)?data/([^/]+)/structures?/(.+)\.nbt")
_FUNCTION = re.compile(r"(?:[^/]+/)?data/([^/]+)/functions?/(.+)\.mcfunction")
_FUNCTION_TAG = re.compile(r"(?:[^/]+/)?data/([^/]+)/tags/functions?/(.+)\.json")
#: The game loads no file of a pack but these.
_LOADED = re.compile(r"(?:[^/]+/)?data/.+\.(json|nbt|snbt|mcfunction)")
_MAC_METADATA = re.compile(r"__MACOSX/(.+/)?\._[^/]+")
_RUN_BY_THE_GAME = {"#minecraft:tick": IN_EVERY_TICK, "#minecraft:load": AT_EVERY_START}
_MAX_FILES = 16_384


def judge_pack(data: bytes, policy: Policy, at: Pos | None = None) -> Decision:
    """Judge a zipped data pack whose functions are to be run `at` a position."""
    members = _members(data)
    findings = Findings(policy)
    _check_files(findings, members)
    functions = {name: members[name] for name in filter(_FUNCTION.fullmatch, members)}
    structures = {name: members[name] for name in filter(_STRUCTURE.fullmatch, members)}
    script = _script_in(members)
    if script and script.files() == functions and not any(map(_FUNCTION_TAG.fullmatch, members)):
        templates = read_templates(structures, findings, are_tiles=True)
        check_script(findings, script, templates, at)
    else:
        if sum(map(len, functions.values())) > MAX_TEXT_BYTES:
            raise FormatError(f"its functions are past the limit of {MAX_TEXT_BYTES >> 20} MiB")
        templates = read_templates(structures, findings, are_tiles=False)
        _check_functions(findings, members, templates, at)
    for template in templates.values():
        if not template.placements:  # the owner may place it by hand
            template.place()
    return findings.decision(RUN_PACK, data, at)


def _check_files(findings: Findings, members: dict[str, bytes]) -> None:
    metadata = _json(members["pack.mcmeta"])
    if not isinstance(metadata, dict):
        findings.review("pack.mcmeta", "pack.mcmeta is malformed")
        metadata = {}
    for key in sorted(set(metadata) & {"filter", "features"}):
        findings.review("pack.mcmeta", f"pack.mcmeta has {key}, which switches parts of the game on or off", key)
    for name in filter(_LOADED.fullmatch, members):
        if parts := _STRUCTURE.fullmatch(name):
            if parts[1] == "minecraft":
                findings.review("game's structure", f"{name} may replace a structure of the game's own", parts[2])
        elif not _FUNCTION.fullmatch(name) and not _FUNCTION_TAG.fullmatch(name):
            folder = name.partition("data/")[2].split("/")[1:2]
            findings.review("other file", f"{name} is neither a function nor a structure", "".join(folder))
            # A dialog or a book can run commands. A hazard's name may only be a condition here.
            if runs_a_command(members[name].decode(errors="replace")):
                with findings.at(name):
                    findings.hazard("click_commands", "text that runs a command when it is clicked")


def _check_functions(
    findings: Findings, members: dict[str, bytes], templates: dict[str, Template], at: Pos | None
) -> None:
    """Interpret once each function that no other calls, and those that the game runs itself."""
    functions: dict[str, list[Function | None]] = {}
    by_id: dict[str, list[Template]] = {}
    for name, member in members.items():
        if parts := _FUNCTION.fullmatch(name):
            function = Function(name, list(lines_of(decoded(member, name))))
            functions.setdefault(f"{parts[1]}:{parts[2]}", []).append(function)
        elif parts := _STRUCTURE.fullmatch(name):
            by_id.setdefault(f"{parts[1]}:{parts[2]}", []).append(templates[name])
    everything = [each for same_id in functions.values() for each in same_id if each]
    tags = _tags(findings, members, functions)

    def place_template(name: str) -> list[Template]:
        for template in (same_id := by_id.get(full_id(name), [])):
            if template.placements:  # once is a paste, and more is like a fill
                findings.count("blocks", template.blocks)
            template.place()
        return same_id

    library = PackLibrary(functions | tags, place_template)
    commands = CommandInterpreter(findings, at, library)
    called = {full_id(name) for each in everything for _, line in each.lines for name in _called_in(line)}
    for tag in tags:
        with findings.at(tag):
            if tag in _RUN_BY_THE_GAME:
                findings.effects.others[f"runs functions {_RUN_BY_THE_GAME[tag]}"] = 1
                commands.call(tag, commands.start.by_the_server(_RUN_BY_THE_GAME[tag]))
                if _RUN_BY_THE_GAME[tag] == IN_EVERY_TICK and tags[tag]:
                    findings.review("tick", "its functions run in every tick, without end")
            elif tag not in called:
                findings.review("tag", "another pack may run the functions of this tag at any time")
    called_files = {each.file for name in called for each in library.functions.get(name, []) if each}
    for function in sorted(everything, key=lambda each: each.file in called_files):
        if function.file not in commands.visited:
            commands.run(function, commands.start)
    commands.finish()


def _called_in(line: str) -> list[str]:
    """Return the functions that a line seems to call. This only decides which functions are interpreted first."""
    return re.findall(r"(?:^|\s)function\s+(\S+)", line)


def _tags(
    findings: Findings, members: dict[str, bytes], functions: dict[str, list[Function | None]]
) -> dict[str, list[Function | None]]:
    """Return the functions of each tag. A tag within a tag counts as a function that the pack lacks."""
    tags: dict[str, list[Function | None]] = {}
    for name, member in members.items():
        if not (parts := _FUNCTION_TAG.fullmatch(name)):
            continue
        listed = tags.setdefault(f"#{parts[1]}:{parts[2]}", [])
        match _json(member):
            case {"values": list(values), **others} if not others.get("replace"):
                for value in values:
                    function = value.get("id") if isinstance(value, dict) else value
                    listed += functions.get(full_id(str(function)), [None])
            case _:
                findings.review("tag", f"{name} is malformed, or replaces the functions of other packs")
    return tags


def _json(data: bytes) -> Any:
    try:
        return json.loads(data) if len(data) <= MAX_TEXT_BYTES else None
    except (ValueError, RecursionError):
        return None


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
    # A Mac's archiver adds one of these for each file, outside the folder that the game reads.
    if "overlays" in str(_json(members["pack.mcmeta"])):
        return members
    return {name: member for name, member in members.items() if not _MAC_METADATA.fullmatch(name)}
