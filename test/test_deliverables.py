"""The stored samples, the gallery, and what the docs point to."""

import json
import re
from pathlib import Path

import pytest

from hearth import Component, components
from hearth.corpus import Cores, replay
from hearth.persistence import load_scene, semantic_digest
from tools.gallery.exhibits import SHEETS

ROOT = Path(__file__).parent.parent
BATCHES = sorted(file.parent for file in ROOT.glob("samples/*/manifest.json"))
PAGES = sorted((*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("samples/*.md")))
FOLDERS = ("hearth", "hearth_branchcode", "hearth_briefs", "test", "docs", "examples", "benchmarks", "tools", "samples")
#: Paths that the docs name and the project lacks: files on a user's machine, and one that an upgrade step says is gone.
NOT_IN_THE_PROJECT = {"hearth/nonces.db", "sums/__init__.py", "examples/extension/policy.toml"}


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_in_the_docs_leads_somewhere():
    broken = []
    for page in PAGES:
        for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose(page)):
            path, _, anchor = link.partition("#")
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append((str(page.relative_to(ROOT)), link))
    assert not broken


def project_paths():
    """Every file and folder of the project, each with a slash before it, and a folder with one after it too."""
    paths = {f"/{file.name}" for file in ROOT.glob("*.*")}
    for folder in FOLDERS:
        for path in (ROOT / folder, *(ROOT / folder).rglob("*")):
            name = f"/{path.relative_to(ROOT).as_posix()}"
            if path.is_file():
                paths.add(name)
            elif any(each.suffix != ".pyc" and each.is_file() for each in path.rglob("*")):
                paths.update((name, f"{name}/"))
    return paths


def paths_named_in(page):
    """Modules and folders in backquotes, and anything, commands included, that starts with a folder of the project."""
    quoted = re.findall(r"`([\w/]+(?:\.py|/))`", prose(page))
    rooted = re.findall(rf"(?<![\w/.:-])(?:{'|'.join(FOLDERS)})/[\w/.-]*[\w/]", page.read_text("utf-8"))
    return {*quoted, *rooted}


def test_every_path_in_the_docs_exists():
    # A page may leave out the first folders of a path.
    paths = project_paths()
    named = [(page.name, name) for page in PAGES for name in paths_named_in(page) - NOT_IN_THE_PROJECT]
    assert len(named) > 100
    assert not [(page, name) for page, name in named if not any(path.endswith(f"/{name}") for path in paths)]


def test_every_page_that_the_code_names_exists():
    sources = (file for folder in FOLDERS for file in (ROOT / folder).rglob("*.py"))
    named = {(file.name, page) for file in sources for page in re.findall(r"docs/[\w/-]+\.md", file.read_text("utf-8"))}
    assert named and not [(file, page) for file, page in named if not (ROOT / page).is_file()]


def test_the_readme_leads_to_every_page():
    linked = {ROOT / link for link in re.findall(r"\]\(([\w/-]+\.md)", prose(ROOT / "README.md"))}
    assert set(PAGES) - linked == {ROOT / "README.md"}


def test_the_ledger_has_every_requirement_and_names_only_tests_that_exist():
    ledger = prose(ROOT / "docs/ledger.md")
    assert re.findall(r"^\| R(\d\d) ", ledger, re.MULTILINE) == [f"{n:02}" for n in range(1, 31)]
    tests = re.findall(r"`(test_[\w*]+)`", ledger)
    assert tests and not [name for name in tests if not list(ROOT.glob(f"test/**/{name}.py"))]


@pytest.mark.parametrize("folder", BATCHES, ids=lambda folder: folder.name)
def test_a_sample_opens_with_the_blocks_that_its_batch_recorded(folder):
    records = [json.loads(line) for line in (folder / "results.jsonl").read_bytes().splitlines()]
    assert records
    for record in records:
        assert semantic_digest(load_scene(folder / record["file"])) == record["digest"]


@pytest.mark.corpus
@pytest.mark.parametrize("folder", BATCHES, ids=lambda folder: folder.name)
def test_a_sample_is_what_this_version_builds(folder):
    assert replay(folder / "manifest.json", executor=Cores(1)).ok


@pytest.mark.corpus
def test_the_stored_output_is_the_default_settlement(village):
    stored = load_scene(ROOT / "output.litematic")
    assert stored.validate().ok and semantic_digest(stored) == semantic_digest(village)


@pytest.mark.corpus
def test_every_exhibit_is_valid_and_every_component_has_one():
    captions = set()
    for exhibit in (each for sheet in SHEETS for each in sheet.exhibits()):
        assert exhibit.scene.validate().ok, exhibit.caption
        captions.update(re.findall(r"\w+", exhibit.caption))
    public = {name: getattr(components, name) for name in components.__all__}
    kinds = {name for name, each in public.items() if isinstance(each, type) and issubclass(each, Component)}
    holders = {"Building", "Footing", "Furniture", "Plot", "Showcase", "Terrain"}
    whole_scenes, without_blocks = {"SavedLand", "Settlement", "Town"}, {"KeepOut", "Landing"}
    assert kinds - captions == holders | whole_scenes | without_blocks
