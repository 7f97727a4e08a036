"""The names that programs may rely on, and that the examples and the library's own components keep to them."""

import ast
import inspect
import re
from pathlib import Path

import api_page
import pytest

ROOT = Path(__file__).parent.parent
PUBLIC = api_page.public_names()


def test_the_public_names_and_signatures_are_those_on_record():
    # A line that is gone or changed breaks released programs. After adding one, run `python tools/api_page.py`.
    assert api_page.page().splitlines() == api_page.PAGE.read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("module", PUBLIC)
def test_every_public_class_and_function_is_described(module):
    defined = {name: each for name, each in PUBLIC[module].items() if inspect.isclass(each) or inspect.isfunction(each)}
    assert not [name for name, each in defined.items() if not each.__doc__ or each.__doc__.startswith(f"{name}(")]


def clients():
    for file in (*(ROOT / "examples").rglob("*.py"), ROOT / "generate.py"):
        yield file, file.read_text(encoding="utf-8")
    for page in (*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")):
        for source in re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL):
            yield page, source


def test_examples_and_docs_import_only_public_names():
    private = [
        (file.name, node.module, alias.name)
        for file, source in clients()
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.ImportFrom) and node.module.partition(".")[0] == "hearth"
        for alias in node.names
        if alias.name not in PUBLIC.get(node.module, ())
    ]
    assert not private


def test_bundled_components_use_no_more_of_the_kernel_than_an_outside_package_could():
    for file in (ROOT / "hearth/components").rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("hearth.kernel"):
                assert node.module == "hearth.kernel" and all(each.name in PUBLIC["hearth"] for each in node.names), (
                    file
                )
            if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") in ("site", "build"):
                assert not node.attr.startswith("_"), file
