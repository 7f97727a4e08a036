"""Finding the programs and rules that the command line names."""

import importlib
import inspect
import json
import sys
from collections.abc import Callable, Collection, Iterable
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from hearth.cli.support.answers import BadInput, running_users_code
from hearth.corpus.program import Program, names_in, source_of
from hearth.kernel import Rule

_OWN_OPTIONS = ("seed", "output", "json", "area")


def program_named(name: str) -> Callable[..., Any]:
    with running_users_code():
        return Program.named(name).load()


def rules_in(modules: Iterable[str]) -> list[Rule]:
    """Every rule at the top level of some modules, each given by name or as a .py file."""
    rules = []
    for module in modules:
        names = _names_in(Path(module)) if module.lower().endswith(".py") else _imported(module)
        found = [value for value in names.values() if isinstance(value, Rule)]
        if not found:
            raise BadInput(f"{module} defines no rule")
        rules += found
    return rules


def keyword_arguments(build: Callable[..., Any], options: list[str], supplied: Collection[str] = ()) -> dict[str, Any]:
    """A program's further parameters from `--name value`, `--name=value` or a bare `--name`, which means true.

    Those in `supplied` come from elsewhere, and so are never missing.
    """
    parameters = list(inspect.signature(build).parameters.values())[1:]
    known = {each.name: each for each in parameters if each.kind in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY)}
    arguments, left = {}, list(options)
    while left:
        option, equals, text = left.pop(0).partition("=")
        name = option.removeprefix("--").replace("-", "_")
        if not option.startswith("--") or name not in known:
            takes = ", ".join(f"--{each.replace('_', '-')}" for each in known) or "no options of its own"
            near = "".join(f"did you mean --{each}? " for each in get_close_matches(name, [*known, *_OWN_OPTIONS], 1))
            raise BadInput(f"unknown option {option}; {near}this program takes {takes}")
        if not equals:
            text = left.pop(0) if left and not left[0].startswith("--") else "true"
        arguments[name] = _value(option, text, known[name])
    given = {*arguments, *supplied}
    if missing := [name for name, each in known.items() if each.default is each.empty and name not in given]:
        raise BadInput(f"this program needs --{missing[0].replace('_', '-')}")
    return arguments


def _value(option: str, text: str, parameter: inspect.Parameter) -> Any:
    """Text for a parameter that takes text; otherwise the number, flag or list that it spells in JSON."""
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
    wanted = {"int": (int,), "float": (int, float), "bool": (bool,)}.get("".join(kinds))
    if wanted and type(value) not in wanted:
        raise BadInput(
            f"{option} takes {'an' if kinds == {'int'} else 'a'} {''.join(kinds)}"
            + " (true or false)" * (kinds == {"bool"})
            + f", not {text!r}" * (text != "true")
        )
    return value


def _names_in(file: Path) -> dict[str, Any]:
    with running_users_code():
        return names_in(file, source_of(file))


def _imported(module: str) -> dict[str, Any]:
    sys.path.insert(0, str(Path.cwd()))
    with running_users_code():
        return vars(importlib.import_module(module))
