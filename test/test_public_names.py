"""The names that programs may rely on, and that the bundled programs, built-in instances and docs keep to them."""

import ast
import hashlib
import inspect
import re
from pathlib import Path

import api_page
import numpy as np
import pytest

from hearth.components import Footing, RoofForm, StairForm, WallFinish
from hearth.components.building.parts.doors import DOORS
from hearth.components.building.parts.windows import WINDOWS

ROOT = Path(__file__).parent.parent
PUBLIC = api_page.public_names()
BUILT_IN = [
    "building/forms/built_in_finishes.py",
    "building/forms/built_in_footprints.py",
    "building/forms/built_in_roofs.py",
    "building/forms/built_in_stairs.py",
    "building/parts/doors.py",
    "building/parts/windows.py",
    "foundations/built_in_footings.py",
    "furniture/built_in_pieces.py",
    "furniture/built_in_rooms.py",
    "plants/trees/built_in_species.py",
]
BUNDLED = [
    *(ROOT / "hearth/components" / name for name in BUILT_IN),
    *sorted(ROOT.glob("hearth/programs/*/*.py")),
    ROOT / "hearth/playground/shore.py",
    *sorted(ROOT.glob("examples/**/*.py")),
    ROOT / "generate.py",
]
#: The two land programs are several files, which import each other.
LAND = "hearth.programs.land"
MEMBERS = api_page.public_members()
CLASSES = {kind.__name__: kind for kind in MEMBERS}
#: Members of public classes that are public on none, and that no standard type or module has either.
PRIVATE_EVERYWHERE = (
    {name for kind in MEMBERS for name in (*dir(kind), *getattr(kind, "__annotations__", ()))}
    - {name for names in MEMBERS.values() for name in names}
    - {name for kind in (str, list, dict, set, Path, np, np.ndarray, hashlib) for name in dir(kind)}
)


def test_the_public_names_and_signatures_are_those_on_record():
    # A line that is gone or changed breaks released programs. After adding one, run `python tools/api_page.py`.
    assert api_page.page().splitlines() == api_page.PAGE.read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("module", PUBLIC)
def test_every_public_class_and_function_is_described(module):
    defined = {name: each for name, each in PUBLIC[module].items() if inspect.isclass(each) or inspect.isfunction(each)}
    assert not [name for name, each in defined.items() if not each.__doc__ or each.__doc__.startswith(f"{name}(")]


def private_imports(tree, own_package=None):
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names = (alias.name for alias in node.names)
            yield from (name for name in names if name.partition(".")[0] == "hearth" and name not in PUBLIC)
        elif isinstance(node, ast.ImportFrom):
            module = "." * node.level + (node.module or "")
            if module.partition(".")[0] in ("hearth", "") and module.rpartition(".")[0] != own_package:
                yield from (f"{module}.{each.name}" for each in node.names if each.name not in PUBLIC.get(module, ()))


def private_members(tree):
    """A member is judged by its class where a parameter's annotation or a base class tells that, else by its name."""
    classes = [node for node in ast.walk(tree) if isinstance(node, ast.ClassDef)]
    own = {name for node in classes for name in defined_in(node)}
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute) and node.attr not in own and not node.attr.startswith("__"):
            if node.attr in PRIVATE_EVERYWHERE or node.attr.startswith("_"):
                yield node.attr
        elif isinstance(node, ast.FunctionDef):
            yield from private_members_of_parameters(node)
    bases = {}
    for node in classes:
        names = [ast.unparse(base) for base in node.bases]
        bases[node.name] = [kind for name in names for kind in bases.get(name, [CLASSES.get(name)]) if kind]
        for kind in bases[node.name]:
            yield from (name for name in defined_in(node) if hasattr(kind, name) and name not in MEMBERS[kind])


def private_members_of_parameters(function):
    annotated = (each for each in function.args.args if each.annotation)
    kinds = {each.arg: CLASSES.get(ast.unparse(each.annotation)) for each in annotated}
    for node in ast.walk(function):
        if isinstance(node, ast.Attribute) and (kind := kinds.get(ast.unparse(node.value))):
            yield from {node.attr} - MEMBERS[kind]


def defined_in(class_node):
    for node in class_node.body:
        match node:
            case ast.FunctionDef(name=name) | ast.AnnAssign(target=ast.Name(id=name)) if not name.startswith("__"):
                yield name
            case ast.Assign(targets=targets):
                yield from map(ast.unparse, targets)


@pytest.mark.parametrize("file", BUNDLED, ids=lambda file: file.relative_to(ROOT).as_posix())
def test_bundled_programs_and_built_in_instances_use_only_public_names(file):
    tree = ast.parse(file.read_text(encoding="utf-8"))
    assert not list(private_imports(tree, own_package=LAND if file.parent.name == "land" else None))
    assert not list(private_members(tree))


def test_the_docs_import_only_public_names():
    for page in (*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")):
        for source in re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL):
            assert not list(private_imports(ast.parse(source))), page


@pytest.mark.parametrize(
    ("source", "private"),
    [
        ("from hearth.geometry import Box", "hearth.geometry.Box"),
        ("from hearth.programs import PROGRAMS", "hearth.programs.PROGRAMS"),
        ("import hearth.toolkit.stamps", "hearth.toolkit.stamps"),
        ("from .protocol import Footing", ".protocol.Footing"),
        ("work.ground.ys", "ys"),
        ("site._state", "_state"),
        ("def shape(self, work: Groundwork): work.blocks[0] = 1", "blocks"),
        ("class A(RoofForm): pass\nclass B(A): steep = True", "steep"),
    ],
)
def test_a_use_of_a_private_name_is_noticed(source, private):
    tree = ast.parse(source)
    assert {*private_imports(tree), *private_members(tree)} == {private}


def test_every_built_in_instance_is_in_a_file_that_is_checked():
    protocols = (Footing, RoofForm, StairForm, WallFinish)
    kinds = [kind for protocol in protocols for kind in subclasses(protocol) if kind.__module__.startswith("hearth.")]
    kinds += map(type, (*WINDOWS.values(), *DOORS.values()))
    assert len(kinds) > 20
    assert {Path(inspect.getfile(kind)) for kind in kinds} <= set(BUNDLED)


def subclasses(kind):
    return [each for child in kind.__subclasses__() for each in (child, *subclasses(child))]


def test_bundled_components_use_no_more_of_the_kernel_than_an_outside_package_could():
    for file in (ROOT / "hearth/components").rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("hearth.kernel"):
                assert node.module == "hearth.kernel" and all(each.name in PUBLIC["hearth"] for each in node.names), (
                    file
                )
            if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") in ("site", "build"):
                assert not node.attr.startswith("_"), file
