"""Which files an export replaces, keeps and removes."""

import os
import signal
import subprocess
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor

import pytest
from formats_support import hearth
from output_support import small_world
from toys import toy

from hearth import Box, Scene
from hearth.persistence import export_scene, load_scene, semantic_digest
from hearth.persistence.atomic_write import write_together


def rock(side):
    scene = Scene()
    scene.place("rock", toy(stone=Box(0, 0, 0, side, 0, 0)))
    return scene


def names(folder, stem="v"):
    return sorted(file.name for file in folder.glob(f"{stem}.*"))


def test_an_earlier_undo_file_is_kept_once_under_another_name(tmp_path):
    building = "build", *small_world(tmp_path), "-o", tmp_path / "v.schem", "--json"
    assert not hearth(*building)["notices"] and not hearth(*building)["notices"]
    first = (tmp_path / "v.undo.schem").read_bytes()
    assert "v.undo-1.schem" in hearth(*building, "--seed", 1)["notices"][0]
    for seed in (0, 1):
        hearth(*building, "--seed", seed)
    assert names(tmp_path) == ["v.hearth", "v.schem", "v.undo-1.schem", "v.undo-2.schem", "v.undo.schem"]
    assert (tmp_path / "v.undo-1.schem").read_bytes() == first


@pytest.mark.parametrize("name", ["v.litematic", "v.zip"])
def test_an_output_without_an_undo_leaves_none_under_that_name(name, tmp_path):
    undo = hearth("build", *small_world(tmp_path), "-o", tmp_path / name, "--json")["undo"]
    done = export_scene(rock(1), tmp_path / name)
    assert not (tmp_path / undo).exists() and done.earlier_undo.is_file()


def test_an_undo_file_is_stale_even_if_its_village_was_moved_away(tmp_path):
    hearth("build", *small_world(tmp_path), "-o", tmp_path / "v.nbt")
    (tmp_path / "v.nbt").unlink()
    export_scene(rock(1), tmp_path / "v.nbt")
    assert names(tmp_path) == ["v.hearth", "v.nbt", "v.undo-1.nbt"]


def test_no_output_takes_the_name_of_an_undo_file(tmp_path):
    hearth("build", *small_world(tmp_path), "-o", tmp_path / "v.schem")
    undo = (tmp_path / "v.undo.schem").read_bytes()
    for name in ("v.undo.schem", "v.UNDO-2.zip"):
        with pytest.raises(FileExistsError, match="is for the undo file"):
            export_scene(rock(1), tmp_path / name)
    assert (tmp_path / "v.undo.schem").read_bytes() == undo


def test_a_writer_that_does_not_share_the_lock_leaves_anothers_staged_files(tmp_path, monkeypatch):
    def sync_and_interrupt(_):
        monkeypatch.undo()
        monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "elsewhere"))
        write_together({tmp_path / "other.png": b""})

    (tmp_path / "elsewhere").mkdir()
    monkeypatch.setattr("os.fsync", sync_and_interrupt)
    export_scene(rock(1), tmp_path / "v.schem")
    assert load_scene(tmp_path / "v.schem").validate().ok


def test_formats_of_one_scene_share_a_companion_and_another_scene_gets_its_own(tmp_path):
    def digests():
        return [semantic_digest(load_scene(tmp_path / name)) for name in ("v.litematic", "v.schem")]

    one, two = rock(1), rock(2)
    for name in ("v.litematic", "v.schem"):
        export_scene(one, tmp_path / name)
    assert names(tmp_path) == ["v.hearth", "v.litematic", "v.schem"]
    assert export_scene(two, tmp_path / "v.schem").companion.name == "v.schem.hearth"
    assert digests() == [semantic_digest(one), semantic_digest(two)]
    for name in ("v.litematic", "v.schem"):
        export_scene(two, tmp_path / name)
    assert names(tmp_path) == ["v.hearth", "v.litematic", "v.schem"]
    assert digests() == [semantic_digest(two)] * 2


def test_the_companion_of_the_land_survives_an_output_of_its_name(tmp_path):
    program = small_world(tmp_path)[0]
    hearth("build", program, "-o", land := tmp_path / "land.litematic")
    (program := tmp_path / "bare.py").write_text(
        "from hearth import Scene\ndef build(seed, terrain):\n"
        "    scene = Scene(seed)\n    scene.place('land', terrain)\n    return scene\n"
    )
    hearth("build", program, "--terrain", land, "-o", tmp_path / "land.schem")
    assert "hut" in load_scene(land).nodes and "hut" not in load_scene(tmp_path / "land.schem").nodes


def test_converting_over_an_export_removes_its_companion_but_no_other_files(tmp_path):
    source = export_scene(rock(3), tmp_path / "source.nbt").output
    export_scene(rock(1), tmp_path / "v.litematic")
    hearth("convert", tmp_path / "v.litematic", tmp_path / "v.schem")
    assert load_scene(tmp_path / "v.schem").validate().ok
    assert "describes another scene" in hearth("convert", source, tmp_path / "v.litematic", code=2)
    (tmp_path / "v.schem").unlink()
    hearth("convert", source, tmp_path / "v.litematic")
    assert names(tmp_path) == ["v.litematic"]


@pytest.mark.parametrize("key", ["v.litematic", "v.hearth", "v.png"])
def test_a_key_is_never_overwritten(key, tmp_path):
    source = export_scene(rock(1), tmp_path / "source.nbt").output
    hearth("keygen", tmp_path / key)
    secret = (tmp_path / key).read_bytes()
    command = ("render", source, "-o", tmp_path / key)
    if key != "v.png":
        command = ("build", small_world(tmp_path)[0], "-o", tmp_path / "v.litematic")
    assert "private key" in hearth(*command, code=2)
    assert (tmp_path / key).read_bytes() == secret and names(tmp_path) == [key]


def test_writers_at_once_leave_a_matching_pair(tmp_path):
    scenes = [rock(side) for side in range(4)]
    with ThreadPoolExecutor(len(scenes)) as pool:
        for _ in range(10):
            list(pool.map(lambda scene: export_scene(scene, tmp_path / "v.litematic"), scenes))
            assert load_scene(tmp_path / "v.litematic").validate().ok
    assert sorted(file.name for file in tmp_path.iterdir()) == ["v.hearth", "v.litematic"]


@pytest.mark.skipif(os.name != "posix", reason="it needs signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGINT", "SIGKILL"])
def test_a_signal_between_two_renames_leaves_nothing_lying(name, tmp_path):
    program = f"""
        import os, pathlib, signal
        from hearth import Scene
        from hearth.components import Terrain
        from hearth.persistence import export_scene
        rename = pathlib.Path.replace
        pathlib.Path.replace = lambda *paths: (rename(*paths), os.kill(os.getpid(), signal.{name}))
        scene = Scene()
        scene.place("land", Terrain(size=4))
        export_scene(scene, {str(tmp_path / "v.litematic")!r})
    """
    export_scene(rock(1), tmp_path / "v.litematic")
    ended = subprocess.run([sys.executable, "-c", textwrap.dedent(program)], capture_output=True, check=False)
    assert ended.returncode == -getattr(signal, name)
    if name == "SIGKILL":  # nothing can be done then, but the next export tidies up
        export_scene(rock(1), tmp_path / "v.litematic")
    assert sorted(file.name for file in tmp_path.iterdir()) == ["v.hearth", "v.litematic"]
    assert ("land" in load_scene(tmp_path / "v.litematic").nodes) == (name != "SIGKILL")
