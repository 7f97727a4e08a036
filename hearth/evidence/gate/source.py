"""Scanning a program without running it. This finds only what is written openly; the sandbox stops the rest."""

import ast
import re
import sys
from collections.abc import Iterator

from hearth.evidence.errors import EvidenceError
from hearth.evidence.gate.objections import Objection
from hearth.evidence.gate.policy import Program
from hearth.evidence.text import MAX_TEXT_BYTES

#: The generator, and not the command line or anything else that starts processes.
_GENERATOR = re.compile(
    r"hearth(\.(geometry|blocks|physics|kernel|environment|rules|scene|styles|toolkit|components|programs|persistence)"
    r"\b.*)?"
)
_HARMLESS = {
    *("numpy", "numpy.typing", "numpy.random", "numpy.linalg"),
    *("__future__", "abc", "argparse", "bisect", "cmath", "collections", "collections.abc", "contextlib", "copy"),
    *("dataclasses", "decimal", "enum", "fractions", "functools", "hashlib", "heapq", "itertools", "json", "math"),
    *("numbers", "operator", "pathlib", "random", "re", "statistics", "string", "textwrap", "typing"),
    *("colorsys", "datetime", "logging", "pprint", "sys", "time", "warnings"),
}
_REACHING_OUT = {
    "the system": ("os", "posix", "nt", "subprocess", "shutil", "pty", "multiprocessing", "ctypes", "ctypeslib"),
    "the network": ("socket", "ssl", "urllib", "http", "smtplib", "ftplib", "requests", "httpx", "webbrowser"),
    "code that is not in the file": ("importlib", "builtins", "runpy", "pickle", "marshal"),
}
_REACHES = {module: what for what, modules in _REACHING_OUT.items() for module in modules}
_RUNS_TEXT = {"eval", "exec", "compile", "__import__", "__builtins__", "__loader__", "__spec__", "breakpoint"}
_BY_NAME = {"getattr", "setattr", "delattr"}
#: Through these a program reaches files, or names that the scan cannot see.
_OPAQUE_NAMES = {"open", "globals", "locals", "vars", *_BY_NAME}
_OPAQUE_MEMBERS = {
    *("open", "read_text", "read_bytes", "write_text", "write_bytes", "unlink", "rmdir", "rename", "chmod", "touch"),
    *("load", "save", "savez", "savetxt", "loadtxt", "fromfile", "tofile", "memmap", "symlink_to", "FileType"),
    *("sys", "io", "inspect", "attrgetter", "methodcaller", "get_type_hints", "Formatter"),
    *("modules", "meta_path", "path_hooks", "settrace", "setprofile", "addaudithook", "FileHandler"),
    *("f_globals", "f_builtins", "f_locals", "f_back", "gi_frame", "tb_frame", "cr_frame", "ag_frame"),
}
_ORDINARY = {
    *("__name__", "__doc__", "__init__", "__post_init__", "__setattr__", "__version__"),
    *("_replace", "_asdict", "_fields", "_make"),
}


class NotPython(EvidenceError):
    """The file does not compile, or is too large to try."""


def objections_to(source: bytes, name: str, rules: Program) -> list[Objection]:
    if len(source) > MAX_TEXT_BYTES:
        raise NotPython(f"the program is past the limit of {MAX_TEXT_BYTES >> 20} MiB")
    try:
        tree = ast.parse(source, name)
    except SyntaxError as error:
        raise NotPython(f"{name}, line {error.lineno or 1}: {error.msg}") from error
    except (ValueError, RecursionError, MemoryError) as error:
        raise NotPython(f"{name} is not Python in UTF-8, or is nested too deeply") from error
    nodes = sorted((node for node in ast.walk(tree) if hasattr(node, "lineno")), key=_line)
    literal = {call.func: call.args[1].value for call in nodes if _names_a_member(call)}  # type: ignore[attr-defined]
    own = _private_names(nodes)
    return [
        objection.within(f"line {_line(node)}")
        for node in nodes
        if not (isinstance(node, ast.Attribute) and node.attr in own)
        for objection in (_attribute_objections(literal[node]) if node in literal else _node_objections(node, rules))
    ]


def _private_names(nodes: list[ast.AST]) -> set[str]:
    """Return the private names that the file defines itself, except any under which a module could be hiding."""
    names = [node.name for node in nodes if isinstance(node, ast.FunctionDef)]
    names += [node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)]
    names += [node.attr for node in nodes if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)]
    barred = {*sys.stdlib_module_names, *_OPAQUE_MEMBERS, "getframe"}
    return {name for name in names if re.match("_[^_]", name) and name[1:] not in barred}


def _line(node: ast.AST) -> int:
    return int(getattr(node, "lineno", 0))


def _names_a_member(node: ast.AST) -> bool:
    """Whether a node is a call such as `getattr(x, "name")`, with a literal name."""
    match node:
        case ast.Call(func=ast.Name(id=name), args=[first, ast.Constant(value=str()), *_]):
            return name in _BY_NAME and not isinstance(first, ast.Starred)
    return False


def _node_objections(node: ast.AST, rules: Program) -> Iterator[Objection]:
    match node:
        case ast.Import(names=names):
            for each in names:
                yield from _import_objections(each.name, rules)
        case ast.ImportFrom(module=module, names=names, level=level):
            yield from _import_objections(
                "." * level + (module or ""), rules
            )  # level counts the dots of a relative import
            for each in names:
                yield from (
                    _import_objections(each.name, rules) if each.name in _REACHES else _attribute_objections(each.name)
                )
        case ast.Name(id=name) if name in _RUNS_TEXT:
            yield Objection("DENY", f"{name} runs code that is not in the file", "code", name)
        case ast.Name(id=name) if name in _OPAQUE_NAMES:
            yield Objection("REVIEW", f"what {name} reaches cannot be told from the source", "reach", name)
        case ast.Attribute(value=owner, attr=name):
            own = isinstance(owner, ast.Name) and owner.id in ("self", "cls")
            if name.startswith("__") or not own:
                yield from _attribute_objections(name)
        case ast.MatchClass(kwd_attrs=names_matched):
            for name in names_matched:
                yield from _attribute_objections(name)


def _import_objections(name: str, rules: Program) -> Iterator[Objection]:
    top = name.partition(".")[0]
    if name in _HARMLESS or _GENERATOR.fullmatch(name) or top in rules.imports:
        return
    if top in _REACHES:
        yield Objection("DENY", f"importing {name} reaches {_REACHES[top]}", _REACHES[top], name)
    else:
        yield Objection("REVIEW", f"it imports {name}, which is not among the policy's program.imports", "import", name)


def _attribute_objections(name: str) -> Iterator[Objection]:
    if name in _REACHES or name in _OPAQUE_MEMBERS or (name.startswith("_") and name not in _ORDINARY):
        yield Objection("REVIEW", f"what {name} reaches cannot be told from the source", "reach", name)
