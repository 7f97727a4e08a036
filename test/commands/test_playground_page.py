"""The page in Chromium, against the same programs run here. The tests share one page, and each starts its own run."""

import io
import shutil
import tempfile
import threading
import zipfile
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from playground_support import EXAMPLES, Visitor, a_pane, natively
from playwright.sync_api import sync_playwright

from hearth.corpus import signature
from hearth.persistence import export_scene, load_scene, semantic_digest
from hearth.playground.runtime import runtime_folder
from hearth.playground.server import server_for
from hearth.playground.static_site import write_site

pytestmark = pytest.mark.thorough

DWELLING, SHORE = (EXAMPLES[name]["source"] for name in ("dwelling", "shore"))
EDITED = DWELLING.replace('"bedroom", "library", "kitchen"', '"chapel", "library"').replace("0.5)", "1)")
MARKUP = "<img src=x onerror=alert(1)>"
CUBE = """\
from hearth import Box, Scene, encapsulate

def build(seed, side: int = 3):
    print("side", side)
    scene = Scene(seed)
    scene.place("cube", encapsulate("toy.cube", lambda build: build.put(Box(0, 0, 0, side, side, side), "stone")))
    return scene
"""


@pytest.fixture(scope="module")
def shared_visitor(require):
    chromium = shutil.which("chromium")
    require(chromium and runtime_folder().is_dir(), "needs `chromium` on the PATH, and one run of `hearth play`")
    with (
        tempfile.TemporaryDirectory(prefix="tmp", dir=Path(__file__).parents[1]) as site,
        sync_playwright() as playwright,
    ):
        write_site(Path(site))
        with server_for(Path(site), 0) as server:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            browser = playwright.chromium.launch(executable_path=chromium, args=["--enable-unsafe-swiftshader"])
            page = browser.new_page(viewport={"width": 1200, "height": 760})
            (visitor := Visitor(page, f"http://127.0.0.1:{server.server_port}/")).open("#example=smithy")
            yield visitor
            browser.close()
            server.shutdown()


@pytest.fixture
def visitor(shared_visitor):
    yield shared_visitor
    errors, shared_visitor.errors[:] = list(shared_visitor.errors), []
    assert not errors
    assert all(url.startswith((shared_visitor.address, "data:", "blob:")) for url in shared_visitor.requests)


def colours(png):
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"), int).T


def assert_as_native(visitor, scene, folder):
    assert visitor.text("#status").startswith("Valid")
    assert (visitor.text("#digest"), visitor.text("#signature")) == (semantic_digest(scene), signature(scene))
    found = scene.at(*(pane := a_pane(scene)))
    assert visitor.inspect(pane) == (found.state.text, [node.id for node in found.chain])
    assert [node.kind for node in found.chain[:2]] == ["window", "wall"]
    stored = load_scene(visitor.download(folder, ".litematic", ".hearth")[0])
    assert semantic_digest(stored) == semantic_digest(scene) and list(stored.nodes) == list(scene.nodes)
    assert [node.id for node in stored.at(*pane).chain] == [node.id for node in found.chain]


def test_a_building_is_the_same_as_native_and_its_seed_replays(visitor, tmp_path):
    visitor.choose("dwelling")
    assert_as_native(visitor, scene := natively(DWELLING, 0), tmp_path)
    visitor.run(1)
    assert visitor.text("#digest") != semantic_digest(scene)
    visitor.run(0)
    assert visitor.text("#digest") == semantic_digest(scene)


def test_a_wet_site_is_the_same_as_native_and_adapts(visitor, tmp_path):
    visitor.choose("shore")
    visitor.run(tide=2)
    assert_as_native(visitor, scene := natively(SHORE, 0, tide=2), tmp_path)
    assert scene.nodes["house"].contract.facts["tally"]["site"] == "wet"
    assert scene.nodes["house/footing"].type.partition(".")[2] in visitor.text("#chart-support")


def test_the_default_settlement_is_the_same_as_native(visitor, village, tmp_path):
    visitor.choose("settlement")
    assert_as_native(visitor, village, tmp_path)


@pytest.mark.parametrize("seed", [2**63 - 1, 2**64 - 1])
def test_a_large_seed_is_exact(visitor, seed, tmp_path):
    visitor.choose("dwelling", seed)
    assert_as_native(visitor, natively(DWELLING, seed), tmp_path)
    assert load_scene(next(tmp_path.glob("*.litematic"))).seed == seed


def test_an_edited_program_is_what_runs_and_a_seed_button_keeps_it(visitor, tmp_path):
    visitor.choose("dwelling")
    visitor.write(EDITED)
    visitor.run(23)
    assert_as_native(visitor, scene := natively(EDITED, 23), tmp_path)
    assert semantic_digest(scene) != semantic_digest(natively(DWELLING, 23))
    visitor.page.evaluate("void (crypto.getRandomValues = (numbers) => numbers.fill(77))")
    visitor.press("#shuffle")
    assert visitor.text("#digest") == semantic_digest(natively(EDITED, 77))


def test_a_parameter_changes_the_structure(visitor):
    visitor.choose("shore")
    before = visitor.text("#signature")
    visitor.run(storeys=3)
    assert before != visitor.text("#signature") == signature(natively(SHORE, 0, storeys=3))


def test_the_pointer_finds_a_real_block_and_each_ancestor_highlights_its_cells(visitor):
    visitor.choose("dwelling")
    scene, plain = natively(DWELLING, 0), visitor.picture()
    visitor.page.click("#canvas")
    found = scene.at(*map(int, visitor.text("#at").split()[1:]))
    assert visitor.shown_block() == (found.state.text, [node.id for node in found.chain]) and found.chain
    assert f"operation {found.operation.operation} " in visitor.text("#history")
    pictures = {plain}
    for component in visitor.inspect(a_pane(scene))[1]:
        assert visitor.highlight(component) == len(scene.cells(component, descendants=True))
        pictures.add(visitor.picture())
    assert len(pictures) >= 5


def test_a_cutaway_changes_the_picture_and_no_download(visitor, tmp_path):
    visitor.choose("dwelling")
    whole, files = visitor.picture(), visitor.download(tmp_path / "whole", ".litematic", ".schem", ".zip")
    visitor.page.fill("#cut", "3")
    assert visitor.picture() != whole
    visitor.page.click("#canvas", position={"x": 260, "y": 370})
    assert int(visitor.text("#at").split()[2]) <= 3
    cut = visitor.download(tmp_path / "cut", ".litematic", ".schem", ".zip", ".hearth")
    assert [file.read_bytes() for file in files[1:]] == [file.read_bytes() for file in cut[1:3]]
    assert {semantic_digest(load_scene(file)) for file in cut[:2]} == {visitor.text("#digest")}
    assert "pack.mcmeta" in zipfile.ZipFile(cut[2]).namelist()


@pytest.mark.parametrize("seed", ["-1", "1.5", "1e3", "", str(2**64)])
def test_what_is_no_seed_is_refused(visitor, seed):
    visitor.run(seed)
    assert "A seed is a whole number" in visitor.text("#problem") and not visitor.can_download


def test_an_error_shows_the_users_line_as_text_and_downloads_go_stale(visitor):
    visitor.choose("dwelling")
    assert visitor.can_download
    visitor.write(f'def build(seed):\n    raise ValueError("{MARKUP}")\n')
    assert not visitor.can_download
    visitor.run()
    assert f"ValueError: {MARKUP}line 2: raise" in visitor.text("#problem") and not visitor.can_download
    assert "raise ValueError" in visitor.text(".at-fault") and not visitor.page.locator("#problem img").count()
    visitor.write(DWELLING)
    visitor.run()
    visitor.page.fill("#seed", "5")
    assert not visitor.can_download
    visitor.page.fill("#seed", "0")
    assert visitor.can_download


def test_an_incompatible_site_is_refused_at_its_place(visitor):
    visitor.choose("shore")
    visitor.run(tide=6)
    assert "incompatible" in visitor.text("#status") and not visitor.can_download
    assert "house at 28 0 37" in visitor.text("#faults") and 'scene.place("house"' in visitor.text(".at-fault")
    red, green, blue = colours(visitor.picture())
    assert np.count_nonzero((red > 180) & (green < 80) & (blue < 80)) > 50
    visitor.inspect((28, -6, 20))
    assert not visitor.page.locator(".reroll").count()


def test_a_highlight_tints_its_own_cells_and_no_others(visitor):
    visitor.choose("smithy")
    other = 'scene.place("red", encapsulate("toy.cube", lambda build: build.put(Box(8, 0, 0, 11, 3, 3), "red_wool")))'
    visitor.write(CUBE.replace("return scene", f"{other}\n    return scene"))
    visitor.run()
    before = colours(visitor.picture())
    red = before[0] > 2 * before[1]
    visitor.inspect((0, 0, 0))
    changed = (colours(visitor.picture()) != before).any(axis=0)
    assert red.sum() > 2000 and changed.sum() > 2000 and not (changed & red).any()


def test_choices_and_flags_reach_the_program(visitor):
    visitor.choose("smithy")
    visitor.write(
        CUBE.replace("side: int = 3", "side=3, style: str = None, wall=False").replace('"side", side', "style, wall")
    )
    visitor.page.select_option("[name=wall]", "yes")
    visitor.page.select_option("[name=style]", "nordic")
    visitor.run()
    assert visitor.text("#printed") == "nordic True\n"


def test_names_stay_text(visitor):
    visitor.choose("smithy")
    visitor.write(CUBE.replace("toy.cube", f"toy.{MARKUP}"))
    visitor.run()
    visitor.inspect((0, 0, 0))
    assert MARKUP in visitor.text("#chain") and visitor.text("#printed") == "side 3\n"
    assert not visitor.page.locator("aside img").count()


def test_cancel_ends_an_endless_program_and_the_next_run_works(visitor):
    visitor.write('def build(seed):\n    print("looping")\n    while True: pass\n')
    visitor.page.click("#run")
    visitor.page.wait_for_selector("#printed:has-text('looping')")
    with visitor.page.workers[0].expect_event("close"):
        visitor.press("#cancel")
    assert visitor.text("#status").startswith("Cancelled") and not visitor.can_download
    visitor.choose("dwelling")
    assert visitor.text("#digest") == semantic_digest(natively(DWELLING, 0))


def test_exploring_samples_further_seeds_and_fills_the_charts(visitor):
    visitor.choose("dwelling", 16)
    visitor.press("#explore")
    thumbnails = visitor.page.locator("#thumbnails button").all()
    signatures = [signature(natively(DWELLING, seed)) for seed in range(17, 21)]
    assert [each.get_attribute("data-signature") for each in thumbnails] == signatures and len(set(signatures)) > 1
    assert len({each.locator("img").get_attribute("src") for each in thumbnails}) == 4
    visitor.page.click("[aria-controls=charts]")
    assert "distinct structures in" in visitor.text("#variety")
    assert all(visitor.page.locator(f"#chart-{name} div").first.is_visible() for name in ("roof", "room", "materials"))
    visitor.press("#thumbnails li:nth-child(2) button")
    assert (visitor.page.input_value("#seed"), visitor.text("#signature")) == ("18", signatures[1])


def test_the_diagram_shows_the_composition_and_works_by_keyboard(visitor):
    visitor.choose("dwelling")
    visitor.page.click("[aria-controls=block]")
    visitor.page.keyboard.press("ArrowRight")
    visitor.page.press("svg.tree g", "Enter")
    visitor.page.wait_for_selector("#composition .size")
    names = visitor.page.locator("svg.tree text:not(.quiet)").all_text_contents()
    assert names == [node.id.rpartition("/")[2] for node in natively(DWELLING, 0).members("dwelling")]


def test_a_walk_goes_up_the_steps_and_stops_at_a_wall(visitor):
    visitor.choose("smithy")
    visitor.page.click("#walk")
    visitor.page.wait_for_selector("#pad:visible")
    _, y, z = map(float, visitor.page.get_attribute("#canvas", "data-feet").split())
    visitor.page.keyboard.down("w")
    visitor.page.wait_for_function(f"() => Number(canvas.dataset.feet.split(' ')[2]) < {z - 8}")
    feet = None
    while feet != (feet := visitor.page.get_attribute("#canvas", "data-feet")):
        visitor.picture()
    visitor.page.keyboard.up("w")
    visitor.page.keyboard.press("Escape")
    scene, (east, up, south) = natively(EXAMPLES["smithy"]["source"], 0), map(float, feet.split())
    assert up > y and "smithy/building" in [node.id for node in scene.at(east, up - 0.5, south).chain]


def test_a_saved_scene_opens_in_either_order_and_a_bad_file_is_named(visitor, tmp_path):
    export_scene(scene := natively(DWELLING, 9), file := tmp_path / "Mi casa é.LITEMATIC")
    visitor.give(file)
    assert visitor.text("#status").startswith("Blocks only")
    visitor.give(file.with_suffix(".hearth"))
    assert visitor.text("#digest") == semantic_digest(scene) and not visitor.can_download
    assert visitor.inspect(pane := a_pane(scene))[1] == [node.id for node in scene.at(*pane).chain]
    (broken := tmp_path / "cut.litematic").write_bytes(file.read_bytes()[:200])
    visitor.give(broken)
    assert "cut.litematic: " in visitor.text("#problem") and visitor.inspect(pane)[1]
    export_scene(other := natively(DWELLING, 10), file)
    visitor.give(file.with_suffix(".hearth"))
    visitor.give(file)
    assert visitor.text("#digest") == semantic_digest(other)


def test_a_dropped_pack_gives_its_textures(visitor):
    visitor.choose("smithy")
    visitor.write(CUBE)
    visitor.run()
    Image.new("RGBA", (16, 16), (0, 255, 0, 255)).save(png := io.BytesIO(), "PNG")
    with zipfile.ZipFile(pack := io.BytesIO(), "w") as archive:
        archive.writestr("assets/minecraft/textures/block/stone.png", png.getvalue())
    drop = """(bytes) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(bytes)], "client.jar"));
        document.querySelector(".cm-content").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }"""

    def greenness():
        picture = Image.open(io.BytesIO(visitor.picture())).convert("RGB")
        red, green, _ = picture.getpixel((picture.width // 2, picture.height // 2))
        return green - red

    visitor.page.evaluate(drop, list(pack.getvalue()))
    visitor.wait()
    assert greenness() > 100
    visitor.press("#plain")
    assert greenness() < 30


def test_a_phone_has_no_sideways_scroll(visitor):
    visitor.choose("shore", 2**64 - 1)
    visitor.inspect(a_pane(natively(SHORE, 2**64 - 1)))
    for width in (320, 390, 800, 1200):
        visitor.page.set_viewport_size({"width": width, "height": 760})
        assert visitor.page.evaluate("document.documentElement.scrollWidth") <= width
        assert visitor.page.locator("#run").bounding_box()["width"] > 40


def test_a_link_restores_rerolls_and_its_code_waits_for_run(visitor):
    source = SHORE + 'print("I ran")\n'
    visitor.choose("shore")
    visitor.write(source)
    visitor.run(3, storeys=3)
    scene = natively(source, 3, storeys=3)
    visitor.inspect(a_pane(scene))
    visitor.highlight("house")
    visitor.page.evaluate("void (crypto.getRandomValues = (numbers) => numbers.fill(5))")
    visitor.press("#inspector .reroll")
    scene.reseed("house", 5)
    assert visitor.text("#digest") == semantic_digest(scene) != semantic_digest(natively(source, 3, storeys=3))
    rerolled, fragment = visitor.text("#digest"), visitor.page.evaluate("location.hash")
    visitor.open(fragment)
    assert visitor.text("#status") == "Nothing has been run" and not visitor.text("#printed")
    assert "I ran" in visitor.text(".cm-content") and visitor.page.is_disabled("#explore")
    visitor.page.press("#seed", "Enter")
    assert visitor.page.is_disabled("#shuffle") and visitor.text("#status") == "Nothing has been run"
    visitor.run()
    assert (visitor.text("#digest"), visitor.text("#printed")) == (rerolled, "I ran\n")
    visitor.open(fragment[:-30])
    assert "damaged or cut short" in visitor.text("#problem")
