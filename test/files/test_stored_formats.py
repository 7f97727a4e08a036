"""What users keep. These files and texts are never written again, and every later version must read them.

None of the tests needs the generator to give the blocks that it gave when they were stored.
"""

import gzip
import json
import shutil
import subprocess
from pathlib import Path

from playground_support import EXAMPLES

from hearth import environment as env
from hearth.corpus import Batch, Cores, Program, replay, summarise
from hearth.corpus.batch_folder import finished_records
from hearth.persistence import export_scene, load_scene, semantic_digest

STORED = Path(__file__).parents[1] / "stored"
BATCH = STORED / "batch1/run"

EDITED_LINK = (
    "#example=dwelling&seed=3&with=%7B%22size%22%3A%2212%22%7D&rerolls=%5B%5B%22caf%C3%A9%22%2C%227%22%5D%5D"
    "&code=eJxFjMEJwzAMRe%2BaQuRkQ8i5BDJFu4Bry0SQyEF2Lt2oc3Sx2gkhOgj0%2F9OLmlacyWmZkdctacGnJyGIdzH4VBshKfliXqTqWAAgUMT3"
    "zkswmSj0mPlDI7IUnPBhR8A6uRnrfZgPzt75sC3Ok%2Bm8i79v119q00RTW%2FaElcqucv7AH6d%2BPRQ%3D"
)
#: A link names an example and its parameters, so these can never go.
LINKED_EXAMPLES = {
    "settlement": {"count", "style", "villagers", "landform"},
    "town": {"count", "style", "wall", "villagers"},
    "shore": {"tide", "storeys", "style"},
    **{
        name: {"style", "palette"}
        for name in ("dwelling", "farmstead", "inn", "smithy", "shop", "chapel", "watchtower", "windmill", "manor")
    },
}


def test_a_scene_stored_in_format_1_opens_whole():
    stored = load_scene(STORED / "format1.litematic")
    assert semantic_digest(stored) == "3413bc6c317729c6d2597d9e1857ba83b7bffe45412c1307257e6663bdf51353"
    glass = stored.at(0, 3, 2)
    assert [node.type for node in glass.chain] == ["window.shuttered", "wall.stucco", "building.rooms", "plot.showcase"]
    assert (len(stored.nodes), len(stored.cells(glass.instance)), len(glass.history)) == (203, 7, 2)
    assert stored.validate().ok


def test_a_scene_on_saved_land_in_format_1_opens_whole_and_exports_its_changes(tmp_path):
    stored = load_scene(STORED / "land1.litematic")
    assert semantic_digest(stored) == "8345beddf87d90d00c8fce89c0d8eff41de1beea6c24b876ea927e9d9f401d80"
    assert stored.validate().ok and stored.at(20, 65, 20).data is not None
    done = export_scene(stored, tmp_path / "again.litematic")
    assert (len(done.changed), done.replaced) == (4 * 5 * 4 + 2, {"stone": 15, "iron_ore": 1})
    assert b"diamond" not in gzip.decompress(done.output.read_bytes())
    assert semantic_digest(load_scene(done.output)) == semantic_digest(stored)


def test_changes_stored_in_format_2_open_in_their_land_and_keep_their_place_and_undo(tmp_path):
    stored = load_scene(STORED / "land2.litematic")
    assert semantic_digest(stored) == "8345beddf87d90d00c8fce89c0d8eff41de1beea6c24b876ea927e9d9f401d80"
    assert stored.validate().ok and stored.at(20, 65, 20).state.name == "chest"
    done = export_scene(stored, tmp_path / "again.schem")
    assert (len(done.changed), done.paste_at) == (4 * 5 * 4 + 2, (0, 48, 0))
    assert b"leaf_litter[facing=east,segment_amount=3]" in gzip.decompress(done.undo.read_bytes())


def test_an_aged_and_touched_up_scene_in_format_2_opens_whole(tmp_path):
    """It holds a worn house with a wing and a missing pane, and a dark prefab both new and ruined, under a ban."""
    stored = load_scene(STORED / "edited2.litematic")
    export_scene(stored, tmp_path / "again.litematic")
    for scene in (stored, load_scene(tmp_path / "again.litematic")):
        assert semantic_digest(scene) == "c2f8d2dc9da0a059c67a9ae1b4b54760f642bfce1ddf033972399fca768dc349"
        assert len(scene.nodes) == 47 and [edit.verb for edit in scene.edits] == [*["place"] * 3, "touch_up"]

        assert scene.nodes["house/wing"].contract.stands_for == "wing"
        assert (len(scene.included("house/wing")), len(scene.cells("house/wing", descendants=True))) == (7, 127)
        vine = scene.at(7, 2, -1)
        assert (vine.instance, vine.operation.component, vine.operation.verb) == (
            "house/wing_roof",
            "house/age",
            "alter",
        )
        assert scene.at(10, 1, 3).was_part_of[0].type == "window.shuttered"
        assert [each.because for each in scene.nodes["ruin/age"].contract.withdrawals] == ["it is a ruin"]
        assert (scene.nodes["hut"].parameters["file"], scene.nodes["hut"].parameters["door"]) == (
            "hut.schem",
            [10, 5, 8],
        )
        assert scene.without == ("lantern", "oak=birch") and scene.substitutes()["oak_door"] == ["birch_door"]

        report = scene.validate()
        assert report.ok and ("light.dark", "hut") in {(fault.rule, fault.component) for fault in report.inherited}
        assert {(fault.rule, fault.component, fault.against) for fault in report.given_up} == {
            ("seal.enclosed", "house/store", "draught")
        }


def test_a_batch_stored_in_format_1_gives_its_records_and_summary():
    records = finished_records(Batch(Program.named(str(BATCH.parent / "stones.py")), range(3), ["bricks"]), BATCH)
    assert [record.outcome for record in records] == ["valid", "invalid", "incompatible"]
    assert (records[1].faults[0].rule, records[1].faults[0].at) == ("blocks.floating", (0, 9, 0))
    assert semantic_digest(load_scene(BATCH / records[0].file)) == records[0].digest
    assert json.loads((BATCH / "summary.json").read_bytes()).items() <= summarise(records, 3).items()


def test_a_batch_stored_in_format_1_replays():
    result = replay(BATCH / "manifest.json", executor=Cores(1))
    assert (result.replayed, result.differences) == (3, ())


def every_operator():
    hill, river = env.noise(48, 9, 3, 1, 20), env.curve([(0, 0), (9, 4)], 3, 1)
    ball, rod = env.ellipsoid((0, 1, 2), (3, 4, 5)), env.tube([(0, 0, 0), (7, 3, 0)], 1.5, 1)
    sums = abs(hill + env.ramp(0.1, 0.2, 0.3) - env.ridges(9, 5, 1, 2)) * env.bump((1, 2), 6, 3) / env.constant(2)
    shaped = sums.clamp(-4, 4).warp(hill, 2).turn((1, 0)).terrace(3, 0.5).facets(8).blur(2).carve(river, 1, 2, 0.5)
    mixed = env.blend(env.minimum(shaped, 1, 2), env.maximum(hill, 3, 1), hill.slope(2).mask(0.2, 0.6))
    return [
        mixed,
        (((ball | rod) & env.solid(hill, (0, 0, 0), (4, 5, 6))) - rod).roughen(1.5, 4),
        env.layer("sand", hill, 2, 1),
        env.pond(env.disc((3, 4), 5), 1, 2),
    ]


def test_expressions_stored_in_version_1_are_those_that_were_written():
    lines = (STORED / "expressions1.jsonl").read_text("utf-8").splitlines()
    assert [env.from_json(line) for line in lines] == every_operator()


def test_a_playground_link_gives_its_program_and_settings(require):
    require(node := shutil.which("node"), "needs Node.js")
    script = (STORED.parent.parent / "hearth/playground/page/link.js").read_text("utf-8")
    script += f"console.log(JSON.stringify(await linked({json.dumps(EDITED_LINK)})));"
    done = subprocess.run([node, "--input-type=module"], input=script.encode(), capture_output=True, check=True)
    state = json.loads(done.stdout)
    assert state.pop("source").endswith('    scene.place("café", Terrain(size=size))\n    return scene\n')
    assert state == {"example": "dwelling", "seed": "3", "typed": {"size": "12"}, "rerolls": [["café", "7"]]}


def test_the_examples_that_links_name_keep_their_parameters():
    for name, parameters in LINKED_EXAMPLES.items():
        assert parameters <= {each["name"] for each in EXAMPLES[name]["parameters"]}, name
