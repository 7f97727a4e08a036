"""Loading the programs and rules that the command line names, and parsing a program's own options."""

import importlib
import inspect
import json
import sys
from collections.abc import Callable, Collection, Iterable, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from hearth.cli.support.answers import BadInput, running_users_code
from hearth.corpus.program import Program, names_in, source_of
from hearth.formats.by_extension import READABLE
from hearth.kernel import Rule
from hearth.programs import showing_schematic
from hearth.programs.land.landforms import LANDFORMS

#: Options of the commands themselves, which are also suggested for a misspelt one.
_OWN_OPTIONS = ("seed", "output", "json", "area", "without")
#: By annotation: the types that a value may have, and how a message describes them.
_ACCEPTED_VALUES: dict[str, tuple[tuple[type, ...], str]] = {
    "int": ((int,), "an integer"),
    "float": ((int, float), "a number"),
    "bool": ((bool,), "true or false"),
}
PROGRAM_HELP = "A name from `hearth catalog`, such as settlement or inn, or a .py file that defines build(seed)."
# Click keeps the line breaks of a paragraph that starts with \b.
PROGRAM_OPTIONS_HELP = f"""Any further option sets the parameter of that name in the program's build(seed, ...). A bare
--name means true. The bundled programs take these:

\b
  --style NAME       a style from `hearth catalog`, or a .toml file
  --palette NAME     single buildings: one of that style's palettes
  --age NAME         new, worn, patched or ruined
  --count N          settlement: 3 to 6 buildings; town: 7 to 500 (default 20)
  --villagers false  settlement, town: leave out the villagers
  --landform NAME    settlement: {", ".join(LANDFORMS)}
  --wall             town: build a town wall
  --prefab FILE      settlement, town: add your own schematic as a building. Repeatable.

A schematic in place of a program is shown on a lawn, as it would stand in a village. It takes these, counted from its
lowest corner:

\b
  --door X,Y,Z       its front door
  --ground Y         its lowest layer above the ground
  --front SIDE       the side that is to face the street, such as east
  --keep BLOCK,...   blocks that stay although the gate denies them, such as lava
  --swaps OLD=NEW    change families of blocks, such as oak=birch
  --age NAME         new, worn, patched or ruined
"""


def program_named(name: str) -> Callable[..., Any]:
    if Path(name).suffix.lower() in READABLE:
        return showing_schematic(name)
    with running_users_code():
        return Program.named(name).load()


def rules_in(modules: Iterable[str]) -> list[Rule]:
    """Return every rule at the top level of some modules, each given by name or as a .py file."""
    rules = []
    for module in modules:
        names = _names_in(Path(module)) if module.lower().endswith(".py") else _imported(module)
        defined = [value for value in names.values() if isinstance(value, Rule)]
        if not defined:
            raise BadInput(f"{module} defines no rule")
        rules += defined
    return rules


def keyword_arguments(build: Callable[..., Any], options: list[str], supplied: Collection[str] = ()) -> dict[str, Any]:
    """Parse a program's further parameters from `--name value`, `--name=value` or a bare `--name`, which means true.

    The parameters in `supplied` are set elsewhere, and so are never reported as missing.
    """
    parameters = list(inspect.signature(build).parameters.values())[1:]
    known = {each.name: each for each in parameters if each.kind in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY)}
    arguments: dict[str, Any] = {}
    remaining = list(options)
    while remaining:
        option, equals, text = remaining.pop(0).partition("=")
        name = option.removeprefix("--").replace("-", "_")
        if not option.startswith("--") or name not in known:
            takes = ", ".join(f"--{each.replace('_', '-')}" for each in known) or "no options of its own"
            hint = "".join(f"did you mean --{each}? " for each in get_close_matches(name, [*known, *_OWN_OPTIONS], 1))
            if not option.startswith("-"):
                hint += "if it is part of the value before it, put quotes round that; "
            raise BadInput(f"unknown option {option}; {hint}this program takes {takes}")
        if not equals:
            text = remaining.pop(0) if remaining and not remaining[0].startswith("--") else "true"
        if known[name].annotation == Sequence[Path]:  # such an option is repeated for each file
            arguments[name] = [*arguments.get(name, ()), Path(text)]
        else:
            arguments[name] = _value(option, text, known[name])
    given = {*arguments, *supplied}
    if missing := [name for name, each in known.items() if each.default is each.empty and name not in given]:
        raise BadInput(f"this program needs --{missing[0].replace('_', '-')}")
    return arguments


def files_among(arguments: dict[str, Any]) -> list[Path]:
    """Return the files that a program's options name."""
    lists = (value for value in arguments.values() if isinstance(value, list))
    return [each for values in lists for each in values if isinstance(each, Path)]


def _value(option: str, text: str, parameter: inspect.Parameter) -> Any:
    """Convert an option's text. It stays text for a `str` parameter, and is otherwise read as JSON if it can be."""
    annotation = parameter.annotation if parameter.annotation is not parameter.empty else type(parameter.default)
    written = annotation if isinstance(annotation, str) else inspect.formatannotation(annotation)
    kinds = {kind.strip() for kind in written.removeprefix("Optional[").removesuffix("]").split("|")} - {"None"}
    if kinds == {"str"}:
        return text
    try:
        value = json.loads(text.lower() if kinds == {"bool"} else text)
    except ValueError:
        value = text
    try:
        json.dumps(value, allow_nan=False)
    except ValueError:
        raise BadInput(f"{option} takes finite numbers, not {text!r}") from None
    if accepted := _ACCEPTED_VALUES.get("".join(kinds)):
        types, description = accepted
        if type(value) not in types:
            given = "" if text == "true" else f", not {text!r}"  # "true" stands for a bare option
            raise BadInput(f"{option} takes {description}{given}")
    return value


def _names_in(file: Path) -> dict[str, Any]:
    with running_users_code():
        return names_in(file, source_of(file))


def _imported(module: str) -> dict[str, Any]:
    sys.path.insert(0, str(Path.cwd()))
    with running_users_code():
        return vars(importlib.import_module(module))
