"""Write docs/api.md, the list of public names. A test fails when that page and the code differ."""

import importlib
import inspect
from dataclasses import fields, is_dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from hearth import Component
from hearth.kernel.queries.provenance import Relation, Write
from hearth.kernel.queries.validation import Unverified
from hearth.kernel.store.records import Cause, Omission

#: In characters. A longer default is shown as `…`.
_LONGEST_DEFAULT = 32
_STARS: dict[int, str] = {inspect.Parameter.VAR_POSITIONAL: "*", inspect.Parameter.VAR_KEYWORD: "**"}
PAGE = Path(__file__).parent.parent / "docs" / "api.md"
MODULES = (
    "",
    "components",
    "toolkit",
    "programs",
    "environment",
    "styles",
    "rules",
    "blocks",
    "blocks.tables",
    "persistence",
    "corpus",
    "evidence.tasksets",
)

#: By class, the members and parameters without an underscore that only Hearth's own packages use.
_PRIVATE = {
    "Batch": "cases",
    "BlockEntity": "canonical fits from_nbt",
    "BlockSource": "read",
    "BlockVolume": "read",
    "Boughs": "radius",
    "Box": "holds keys",
    "Chimney": "source",
    "Cluster": "run",
    "Contract": "check placed",
    "Cores": "run",
    "Entity": "canonical cell from_nbt transformed",
    "Expression": "arguments expression operator",
    "Frame": "inward keys point",
    "Ground": "columns immovable obstacle_in ys",
    "Groundwork": "keep_off",
    "Limits": "admits fit",
    "Node": (
        "allowance binding cause component dependencies drawn exposed finished index negotiated rank revision scope"
    ),
    "Port": "placed with_anchors",
    "Program": "sha256",
    "Record": "as_json from_json",
    "Refused": "requests",
    "Region": "holds keys span",
    "Requirement": "demanded made_by placed scope",
    "RoofForm": "chalet_like deep_eaves pointed steep",
    "Rule": "check findings",
    "Sample": "change",
    "Shape": "cells",
    "Species": "radius scale",
    "Spire": "radius",
    "Fronds": "radius",
    "Stamp": "aisle feet words",
    "_Field": "hedged outline",
}
#: Of a bundled component, only its parameters and these are public.
_OF_COMPONENTS = {"but", "shape", "wades", "dry_cost_factor", "notices", "SavedLand.style"}
#: Hearth makes these, so their constructors are private.
_MADE_BY_HEARTH = {
    *("BlockInfo", "Build", "Change", "Check", "Field", "Ground", "Groundwork", "Node", "Points", "Report", "Record"),
    *("Requirement", "RoofPlan", "Rule", "Sample", "Shape", "Site", "State", "Structure", "View", "FileReport"),
    *("Region", "Domain", "BlockSource", "Layer", "Pond", "BlockEntity", "SavedLand", "Exported"),
    "FootprintPlan",
    "WallCells",
}
#: Public attributes that are set on instances.
_ATTRIBUTES = {
    "Build": ("id", "site"),
    "Groundwork": ("around", "distance", "ground", "level", "palette", "seed", "support", "under"),
    "Points": ("seed", "x", "z"),
    "Refused": ("faults",),
    "Site": ("id", "part_edits"),
    "Structure": ("blocks", "nodes"),
    "View": ("frame",),
    "WallCells": (
        *("chamfered", "corner", "footing", "gable", "ground", "height", "palette", "plate", "post", "rim", "seed"),
        *("upstairs", "x", "y", "z"),
    ),
}
#: The fields of records whose classes a program never names.
_RETURNED = {
    "`BlockInfo.related` and `Structure.related`": Relation._fields,
    "`BlockInfo.history` and `.operation`": Write._fields,
    "`Change.regenerated` and `Structure.why`": Cause._fields,
    "`Change.omitted` and `Structure.omissions`": Omission._fields,
    "`Report.unverified`": Unverified._fields,
    "`Record.case`": ("seed", "style", "options"),
}
_INTRODUCTION = """# Public names

These are all the names that a program may rely on: one that works with a release works with every later one.
Everything else is private, with or without an underscore, and so is every module that is not a heading here. `…` stands
for a default that is not a plain value. `help()` describes each name.

`python tools/api_page.py` writes this page, and a test holds the code to it.
"""


def _is_private(kind: Any, name: str) -> bool:
    hidden = (_PRIVATE.get(base.__name__, "").split() for base in getattr(kind, "__mro__", ()))
    return name.startswith("_") or any(name in names for names in hidden)


def _default(parameter: inspect.Parameter) -> str:
    default = parameter.default
    if default is parameter.empty:
        return ""
    plain = default is None or (type(default) in (bool, int, float, str) and len(str(default)) < _LONGEST_DEFAULT)
    return f"={default!r}" if plain else "=…"


def _signature(function: Any, skip_self: bool = False) -> str:
    parameters = list(inspect.signature(function).parameters.values())
    words = []
    starred = False
    for parameter in parameters[1:] if skip_self else parameters:
        if _is_private(function, parameter.name):
            continue
        if parameter.kind is parameter.KEYWORD_ONLY and not starred:
            words.append("*")
        starred |= parameter.kind in (parameter.KEYWORD_ONLY, parameter.VAR_POSITIONAL)
        words.append(_STARS.get(parameter.kind, "") + parameter.name + _default(parameter))
    return f"({', '.join(words)})"


def _constructor_parameters(kind: type) -> set[str]:
    if kind.__name__ in _MADE_BY_HEARTH or issubclass(kind, BaseException):
        return set()
    return set(inspect.signature(kind).parameters)


def _member_names(kind: type, listed: set[type]) -> list[str]:
    """A class's public members, except its constructor's parameters and what it inherits from a public class."""
    names = {name for base in kind.__mro__ if base.__module__.startswith("hearth") for name in vars(base)}
    names.update(_ATTRIBUTES.get(kind.__name__, ()))
    if kind.__name__ in _MADE_BY_HEARTH:
        names.update([field.name for field in fields(kind)] if is_dataclass(kind) else getattr(kind, "_fields", ()))
    bases = [base for base in kind.__mro__[1:] if base in listed]
    if Component in bases:
        names = {name for name in names if {name, f"{kind.__name__}.{name}"} & _OF_COMPONENTS}
    return [
        name
        for name in sorted(names - _constructor_parameters(kind))
        if not _is_private(kind, name) and not any(hasattr(base, name) for base in bases)
    ]


def _member(kind: type, name: str) -> str:
    member = inspect.getattr_static(kind, name, None)
    if inspect.isroutine(member) and not isinstance(member, cached_property):
        return name + _signature(getattr(kind, name), skip_self=inspect.isfunction(member))
    return name


def _line(name: str, value: Any, listed: set[type]) -> str:
    if not (inspect.isclass(value) and value in listed):
        is_rule = hasattr(value, "id")
        is_function = callable(value) and getattr(value, "__module__", "").startswith("hearth") and not is_rule
        return f"- `{name}{_signature(value) if is_function else ''}`"
    has_constructor = name not in _MADE_BY_HEARTH and not issubclass(value, BaseException)
    line = f"- `{name}{_signature(value) if has_constructor else ''}`"
    members = ", ".join(f"`{_member(value, member)}`" for member in _member_names(value, listed))
    return f"{line}: {members}" if members else line


def public_names() -> dict[str, dict[str, Any]]:
    """By module, each public name and its value."""
    modules = (importlib.import_module(f"hearth.{name}".rstrip(".")) for name in MODULES)
    return {module.__name__: {name: getattr(module, name) for name in module.__all__} for module in modules}


def _public_classes() -> set[type]:
    values = (value for names in public_names().values() for value in names.values())
    return {value for value in values if inspect.isclass(value) and value.__module__.startswith("hearth")}


def public_members() -> dict[type, set[str]]:
    """By public class, the members and constructor parameters that the page shows for it or for its bases."""
    listed = _public_classes()
    shown = {kind: {*_member_names(kind, listed), *_constructor_parameters(kind)} for kind in listed}
    return {
        kind: {name for base in kind.__mro__ for name in shown.get(base, ()) if not _is_private(kind, name)}
        for kind in listed
    }


def page() -> str:
    public = public_names()
    listed = _public_classes()
    sections = (
        f"## {module}\n\n" + "".join(_line(name, value, listed) + "\n" for name, value in names.items())
        for module, names in public.items()
    )
    returned = "".join(f"- {where}: {', '.join(f'`{name}`' for name in names)}\n" for where, names in _RETURNED.items())
    return "\n".join((_INTRODUCTION, *sections, f"## Records that queries return\n\n{returned}"))


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
