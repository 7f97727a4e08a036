import io
import json
import shutil
import zipfile
from pathlib import Path

import litemapy
import pytest
from formats_support import read_litematic, write_litematic
from toys import group, toy

from hearth import Contract, Port, Scene
from hearth.blocks import Entity, container, parse_state, sign
from hearth.formats import FormatError
from hearth.formats.encoding.nbt import read_nbt, write_nbt
from hearth.kernel import connected
from hearth.persistence import CompanionError, InvalidScene, check_file, export_scene, load_scene, semantic_digest
from hearth.programs import settlement_scene


@pytest.fixture
def copy(exported, tmp_path):
    for suffix in (".hearth", ".litematic"):
        path = Path(shutil.copy(exported.with_suffix(suffix), tmp_path))
    return path


def rewritten(path, member, change):
    with zipfile.ZipFile(path.with_suffix(".hearth")) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    document = json.loads(members[member])
    change(document)
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in (members | {member: json.dumps(document)}).items():
            archive.writestr(name, content)
    path.with_suffix(".hearth").write_bytes(packed.getvalue())


def problem(path):
    with pytest.raises(CompanionError) as error:
        load_scene(path)
    report = check_file(path)
    assert report.companion == error.value.problem and "seal.enclosed" in report.not_run
    assert report.ok == (report.companion == "missing")
    return report.companion


def answers(scene):
    def node(name):
        each = scene.nodes[name]
        reads = [(read.on, read.space, read.contact, read.port, read.query) for read in scene.dependencies(name)]
        record = each.type, each.frame, each.scope, each.parameters, each.offer, each.contract, each.binding
        return record, scene.cells(name), scene.related(name), scene.ports(name), scene.why(name), reads

    def cell(pos):
        found = scene.at(*pos)
        chain = [link.id for link in found.chain]
        return found.state, found.data, chain, found.co_owners, found.related, found.history, scene.claims(*pos)

    some = [cells[n] for name in scene.nodes for cells in [scene.cells(name)] if cells for n in (0, -1)]
    return scene.seed, scene.bounds, scene.edits, scene.omissions, [*map(node, scene.nodes)], [*map(cell, some)]


def test_a_reloaded_scene_gives_the_same_answers_after_edits(tmp_path):
    scene = settlement_scene(2**64 - 1, 3)
    scene.reseed("village/inn", 5)
    export_scene(scene, path := tmp_path / "my hameau é" / "Höfe.LITEMATIC")
    stored = load_scene(path)
    assert answers(stored) == answers(scene)
    assert stored.validate().ok and semantic_digest(stored) == semantic_digest(scene)
    export_scene(stored, again := tmp_path / path.name)
    assert again.with_suffix(".hearth").read_bytes() == path.with_suffix(".hearth").read_bytes()


def test_litemapy_reads_the_same_blocks(village, exported):
    schematic = litemapy.Schematic.load(str(exported))
    (region,) = schematic.regions.values()
    assert (schematic.lm_version, schematic.mc_version, region.count_blocks()) == (7, 3955, len(village.blocks))
    for pos in list(village.blocks)[::7]:
        theirs = region[village.to_schematic(pos)].to_block_state_identifier()
        assert parse_state(theirs) == parse_state(village.blocks[pos].text)
    assert len(region.tile_entities) >= len(village.volume().block_entities) > 0


def test_offsets_turns_block_entities_and_entities_survive(tmp_path):
    def stall(build):
        build.put((0, 0, 0), "chest", container({"bread": 70}))
        build.put((0, 1, 0), "oak_sign", sign('="Öl" 🍞'))
        build.spawn(Entity("cow", (3.5, 0, 0.5)))

    scene = Scene()
    scene.place("stall", group(stall), (-500, -60, 900), "west")
    export_scene(scene, tmp_path / "a.litematic")
    stored = load_scene(tmp_path / "a.litematic")
    assert stored.volume() == scene.volume() and stored.bounds.size == (1, 2, 4)
    found = stored.at(*stored.from_schematic((0, 0, 0)))
    assert (found.pos, found.instance, found.state["facing"]) == ((-500, -60, 900), "stall", "east")
    assert found.data == container({"bread": 70})


def test_the_order_of_properties_is_no_mismatch(copy):
    root = read_nbt(copy.read_bytes())
    for entry in next(iter(root["Regions"].values()))["BlockStatePalette"]:
        if "Properties" in entry:
            entry["Properties"] = type(entry)(reversed(entry["Properties"].items()))
    copy.write_bytes(write_nbt(root))
    assert load_scene(copy).validate().ok


def test_a_left_out_property_is_a_mismatch_even_at_its_default(copy):
    root = read_nbt(copy.read_bytes())
    palette = next(iter(root["Regions"].values()))["BlockStatePalette"]
    del next(entry for entry in palette if entry["Name"] == "minecraft:grass_block")["Properties"]
    copy.write_bytes(write_nbt(root))
    assert problem(copy) == "mismatched"
    assert "blocks.states" in {fault.rule for fault in check_file(copy).faults}


def test_one_changed_block_is_a_mismatch(copy):
    copy.write_bytes(write_litematic(read_litematic(copy.read_bytes()).volume.with_blocks({(0, 0, 0): "tuff"}), "x"))
    assert problem(copy) == "mismatched"


def test_a_missing_companion_is_said_to_be_missing(copy):
    copy.with_suffix(".hearth").unlink()
    assert problem(copy) == "missing"


@pytest.mark.parametrize("kept", [0, 0.001, 0.5, 0.9999])
def test_a_truncated_companion_is_damaged(copy, kept):
    whole = copy.with_suffix(".hearth").read_bytes()
    copy.with_suffix(".hearth").write_bytes(whole[: int(len(whole) * kept)])
    assert problem(copy) == "damaged"


def test_a_newer_companion_is_refused_before_anything_else_is_read(copy):
    rewritten(copy, "manifest.json", lambda manifest: manifest.update(version=3, digest=None))
    assert problem(copy) == "newer"


@pytest.mark.parametrize(
    "change",
    [
        lambda scene: scene["operations"].pop(),
        lambda scene: scene["nodes"].pop(0),
        lambda scene: scene["nodes"][0].update(frame="os.system"),
        lambda scene: scene["nodes"][0]["contract"]["claims"][0].update(space=[0, 0, 0, 10**5, 10**5, 10**5]),
        lambda scene: scene.update(palette=[]),
    ],
)
def test_records_that_do_not_add_up_are_damaged(copy, change):
    rewritten(copy, "scene.json", change)
    assert problem(copy) == "damaged"


def test_a_recorded_edit_beyond_its_permit_is_a_fault(copy):
    def tighten(scene):
        dug = max(
            (node for node in scene["nodes"] if node["type"].startswith("footing")),
            key=lambda node: node["contract"]["facts"]["measures"]["dug"],
        )
        dug["contract"]["permits"][0]["limit"] = 1
        dug["contract"]["envelope"][1] = dug["contract"]["envelope"][4]

    rewritten(copy, "scene.json", tighten)
    faults = check_file(copy).faults
    assert {fault.rule for fault in faults} == {"authority.limit", "authority.envelope"}
    assert all(fault.component.startswith("village/") and fault.at for fault in faults)


def test_an_unfinished_or_empty_scene_is_not_exported(tmp_path):
    scene = Scene()
    with pytest.raises(FormatError, match="empty"):
        export_scene(scene, tmp_path / "a.litematic")
    owing = Contract(ports=[Port.at("gate", "way", (0, 0, 0))], obligations=[connected(port="gate").owed_by("town")])
    scene.place("gate", toy(owing, stone=(0, 0, 0)))
    with pytest.raises(InvalidScene, match=r"port\.connected"):
        export_scene(scene, tmp_path / "a.litematic")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("earlier", [True, False])
@pytest.mark.parametrize("renames", [0, 1])
def test_an_interrupted_export_leaves_the_folder_as_it_was(copy, monkeypatch, renames, earlier):
    before, replace, done = {path: path.read_bytes() for path in copy.parent.iterdir()}, Path.replace, []

    def interrupted(source, target):
        done.append(target)
        if len(done) == renames + 1:
            raise KeyboardInterrupt
        return replace(source, target)

    scene = Scene()
    scene.place("rock", toy(stone=(0, 0, 0)))
    monkeypatch.setattr(Path, "replace", interrupted)
    with pytest.raises(KeyboardInterrupt):
        export_scene(scene, copy if earlier else copy.with_stem("new"))
    assert {path: path.read_bytes() for path in copy.parent.iterdir()} == before
