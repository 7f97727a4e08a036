"""The example programs that the page offers, and the controls for a program's parameters."""

import ast
from pathlib import Path
from typing import Any

from hearth import programs
from hearth.components.age.ages import AGES
from hearth.programs import PROGRAMS
from hearth.programs.land.landforms import LANDFORMS
from hearth.styles import STYLES
from hearth.version import VERSION

_BUNDLED = Path(programs.__file__).parent
_SHORE = Path(__file__).with_name("shore.py")
_ON_A_LAWN = """

def build(seed: int, style: str | None = None, palette: str | None = None, age: str | None = None) -> Scene:
    scene = Scene(seed)
    scene.place("{name}", Showcase({name}.but(style=style, palette=palette, age=age)))
    return scene
"""
_CHOICES = {
    "style": list(STYLES),
    "palette": [palette.name for style in STYLES.values() for palette in style.palettes],
    "age": list(AGES),
    "landform": list(LANDFORMS),
}
_KINDS = {"int": "integer", "float": "number", "bool": "flag", "str": "text"}


def catalog() -> dict[str, Any]:
    sources = {name: _source(name, kind) for name, (kind, _) in PROGRAMS.items()} | {"shore": _SHORE.read_text("utf-8")}
    examples = {name: {"source": source, "parameters": parameters_of(source)} for name, source in sources.items()}
    return {"version": VERSION, "examples": examples}


def _source(name: str, kind: str) -> str:
    """Return the text of a bundled program. A building's file has no `build`, so one is appended."""
    source = (_BUNDLED / f"{kind}s" / f"{name}.py").read_text("utf-8")
    if kind != "building":
        return source
    source = source.replace("from hearth import ", "from hearth import Scene, ", 1)
    source = source.replace("from hearth.components import ", "from hearth.components import Showcase, ", 1)
    return source + _ON_A_LAWN.format(name=name)


def parameters_of(source: str) -> list[dict[str, Any]] | None:
    """Describe the parameters of `build` that a control can set, without running the program.

    Return None if the text is not Python.
    """
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
    builds = [node for node in tree.body if isinstance(node, ast.FunctionDef) and node.name == "build"]
    if not builds:
        return []
    given = builds[-1].args
    positional = [*given.posonlyargs, *given.args]
    required = [None] * (len(positional) - len(given.defaults))
    defaults = [*required, *given.defaults, *given.kw_defaults]
    controls = []
    for argument, default in list(zip([*positional, *given.kwonlyargs], defaults, strict=True))[1:]:
        value = _literal(default)
        written = ast.unparse(argument.annotation) if argument.annotation else type(value).__name__
        kinds = {kind.strip() for kind in written.split("|")} - {"None", "NoneType"}
        if kind := _KINDS.get("".join(kinds) or "str"):
            choices = _CHOICES.get(argument.arg) if kind == "text" else None
            controls.append(
                {"name": argument.arg, "kind": kind, "default": value, "choices": choices, "required": not default}
            )
    return controls


def _literal(node: ast.expr | None) -> bool | int | float | str | None:
    try:
        value = node and ast.literal_eval(node)
    except (ValueError, TypeError):
        return None
    return value if isinstance(value, int | float | str) and value not in (float("inf"), -float("inf")) else None
