"""`hearth catalog`"""

import inspect
from collections.abc import Callable
from dataclasses import MISSING, fields, is_dataclass
from textwrap import fill
from typing import Any

from hearth import components
from hearth.cli.support.answers import AsJson, answer
from hearth.components import (
    Balcony,
    Chimney,
    Courtyard,
    Fitting,
    Fixture,
    LeanTo,
    Link,
    Porch,
    Tower,
    UpperDoor,
    Volume,
    Wing,
)
from hearth.components.building.forms.built_in_finishes import OUTER_FINISHES
from hearth.components.building.forms.built_in_roofs import ROOFS
from hearth.components.building.forms.built_in_stairs import STAIRS
from hearth.kernel import Component
from hearth.kernel.protocol.component import described
from hearth.kernel.protocol.link_rules import STRUCTURAL_RULES
from hearth.programs import PROGRAMS
from hearth.rules import STANDARD_RULES
from hearth.styles import STYLES

_PARTS = (Volume, Wing, LeanTo, Link, Tower, Porch, Chimney, Balcony, UpperDoor, Courtyard, Fitting, Fixture)


def catalog(as_json: AsJson = False) -> None:
    """List the bundled programs, styles, components and rules. With --json, also their parameters and defaults."""
    classes = [getattr(components, name) for name in components.__all__]
    data: dict[str, Any] = {
        "programs": [
            {"name": name, "kind": kind, "about": _about(build), "parameters": _defaults(build)}
            for name, (kind, build) in PROGRAMS.items()
        ],
        "styles": list(STYLES),
        "components": [
            {"name": each.__name__, "type": _type_of(each), "about": _about(each), "parameters": _domains(each)}
            for each in classes
            if isinstance(each, type) and issubclass(each, Component)
        ],
        "parts": [{"name": each.__name__, "about": _about(each), "parameters": _domains(each)} for each in _PARTS],
        "purposes": list(components.PURPOSES),
        "furniture": list(components.FURNITURE),
        "roofs": list(ROOFS),
        "stairs": list(STAIRS),
        "finishes": list(OUTER_FINISHES),
        "rules": [{"name": rule.id, "about": _about(rule.check)} for rule in (*STANDARD_RULES, *STRUCTURAL_RULES)],
    }
    sections = [
        _described_list("Programs", data["programs"]),
        _described_list("Styles", [{"name": name, "about": _palettes(name)} for name in STYLES]),
        _described_list("Components", data["components"]),
        _described_list("Parts", data["parts"]),
        _name_list("Purposes", data["purposes"]),
        _name_list("Furniture", data["furniture"]),
        _name_list("Roofs", data["roofs"]),
        _name_list("Stairs", data["stairs"]),
        _name_list("Wall finishes", data["finishes"]),
        _described_list("Rules", data["rules"]),
    ]
    answer(as_json, data, "\n\n".join(sections))


def _described_list(title: str, entries: list[dict[str, Any]]) -> str:
    return "\n".join([title, *(f"  {entry['name']:<18} {entry['about']}" for entry in entries)])


def _name_list(title: str, names: list[str]) -> str:
    return title + "\n" + fill(", ".join(names), width=100, initial_indent="  ", subsequent_indent="  ")


def _palettes(style: str) -> str:
    return "Palettes: " + ", ".join(palette.name for palette in STYLES[style].palettes)


def _type_of(component: type[Component]) -> str:
    """Return a component's node type, or `KIND.*` if the type depends on a parameter."""
    return component.type if isinstance(component.type, str) else f"{component.__name__.lower()}.*"


def _about(thing: object) -> str:
    return (inspect.getdoc(thing) or "").partition("\n")[0]


def _defaults(build: Callable[..., object]) -> dict[str, Any]:
    return {each.name: described(each.default) for each in list(inspect.signature(build).parameters.values())[1:]}


def _domains(component: type) -> dict[str, Any]:
    """Return each parameter's default value or domain, with None for one that must be given."""
    defaults = {}
    for each in fields(component) if is_dataclass(component) else ():
        default = each.default if each.default_factory is MISSING else each.default_factory()
        defaults[each.name] = None if default is MISSING else described(default)
    return defaults
