"""The scene that the page is showing, and the requests that the page can make about it."""

import traceback
from collections.abc import Mapping, Sequence
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

import numpy as np

from hearth.blocks import UNKNOWN, BlockVolume, State, block
from hearth.corpus.program import Program
from hearth.corpus.user_errors import BadInput
from hearth.formats import FormatError, RawSchematic, Schematic, decode
from hearth.geometry import Pos
from hearth.geometry.keys import unpack
from hearth.kernel import BareScene, Refused, Structure
from hearth.persistence import export_scene
from hearth.persistence.companion import read_companion
from hearth.playground import reports
from hearth.playground.catalog import parameters_of
from hearth.playground.dropped_pack import DroppedPack
from hearth.playground.view_arrays import lid_of, obstacles_of, quads_of
from hearth.render.block_shapes import built_in_faces
from hearth.render.errors import RenderError
from hearth.render.mesh import Look, mesh_of
from hearth.render.pack_models import PackModels
from hearth.rules import STANDARD_RULES

Answer = dict[str, Any]


class Workbench:
    """Each public method is a request from the page. One that fails leaves the scene as it was.

    Seeds arrive as text, since JavaScript would round large numbers.
    """

    def __init__(self) -> None:
        self._scene: Structure | None = None
        self._volume: BlockVolume | None = None
        #: False if the scene is only what a program had built before it was refused.
        self._complete = False
        self._pack: DroppedPack | None = None
        self._folder = TemporaryDirectory()

    def parameters(self, source: str) -> Answer:
        return {"parameters": parameters_of(source)}

    def run(self, source: str, seed: str, options: Mapping[str, Any], rerolls: Sequence[Sequence[str]] = ()) -> Answer:
        start = perf_counter()
        try:
            scene = Program(reports.PROGRAM, source.encode()).load()(int(seed), **options)
            if not isinstance(scene, BareScene):
                raise BadInput(f"build(seed) must return the Scene, and returned {scene!r}")
            for component, reroll in rerolls:
                scene.reseed(component, int(reroll))
            report = scene.validate()
        except Refused as refusal:
            return self._refused(refusal)
        except (Exception, SystemExit) as error:
            return reports.error_report(error)
        return {"seconds": perf_counter() - start, **reports.report_of(report), **self._show(scene)}

    def _refused(self, refusal: Refused) -> Answer:
        """Show what had been built before the refusal, so that the faults can be seen where they are."""
        callers = (frame.f_locals.get("self") for frame, _ in traceback.walk_tb(refusal.__traceback__))
        scene = next((each for each in callers if isinstance(each, BareScene)), BareScene())
        answer = {"outcome": refusal.outcome, "faults": reports.fault_list(refusal.faults)}
        return {**answer, "line": reports.users_line(refusal), **self._show(scene, whole=False)}

    def reroll(self, component: str, seed: str) -> Answer:
        scene = self._finished()
        if not isinstance(scene, BareScene):
            raise BadInput("a saved scene cannot be edited")
        try:
            scene.reseed(component, int(seed))
        except Refused as refusal:
            return {"outcome": refusal.outcome, "faults": reports.fault_list(refusal.faults)}
        except (Exception, SystemExit) as error:
            return reports.error_report(error)
        return {**reports.report_of(scene.validate()), **self._show(scene)}

    def open(self, name: str, blocks: bytes, companion: bytes | None = None) -> Answer:
        try:
            content = decode(blocks, PurePath(name))
        except FormatError as error:
            raise FormatError(f"{name}: {error}") from error
        schematic = Schematic.of(content)
        if companion is None:
            self._scene = None
            self._volume = schematic.volume
            materials = reports.material_list(content)  # with the blocks that 1.21.1 lacks
            return {"outcome": "unchecked", "faults": [], "bounds": content.box, "materials": materials}
        scene = read_companion(companion, schematic, STANDARD_RULES)
        return {**reports.report_of(scene.validate()), **self._show(scene)}

    def _show(self, scene: Structure, whole: bool = True) -> Answer:
        self._scene = scene
        self._volume = scene.volume()
        self._complete = whole
        return {**reports.summary_of(scene), **self._extent_and_materials(self._volume)}

    def _extent_and_materials(self, volume: BlockVolume) -> Answer:
        materials = [] if volume.box.empty else reports.material_list(RawSchematic.of(volume, "scene"))
        return {"bounds": volume.box, "materials": materials}

    def use_pack(self, data: bytes | None) -> Answer:
        pack = None
        if data is not None:
            file = Path(self._folder.name, "pack.zip")
            file.write_bytes(data)
            try:
                pack = DroppedPack(file)
            except RenderError as error:
                raise RenderError(str(error).replace(str(file), "That file")) from error
            finally:
                file.unlink()  # it stays readable while it is open
        if self._pack:
            self._pack.close()
        self._pack = pack
        return {}

    def pictures_wanted(self, decoded: Mapping[str, bytes]) -> Answer:
        """Store the pack's pictures that the page has decoded, and return those that the scene still needs."""
        if not (self._pack and self._volume):
            return {"wanted": {}}
        for location, rgba in decoded.items():
            self._pack.accept(location, rgba)
        look = self._look()
        for state in states_in(self._volume):
            look(state)
        return {"wanted": self._pack.wanted}

    def _look(self) -> Look:
        return PackModels(self._pack) if self._pack else built_in_faces

    def _blocks(self) -> BlockVolume:
        if self._volume is None:
            raise BadInput("there is no scene yet; press Run")
        return self._volume

    def _structure(self) -> Structure:
        if self._scene is None:
            raise BadInput("these blocks came without their .hearth companion")
        return self._scene

    def _finished(self) -> Structure:
        if not self._complete:
            raise BadInput("the program was refused before it had finished")
        return self._structure()

    def quads(self) -> Answer:
        return quads_of(mesh_of(self._blocks(), self._look()))

    def lid(self, y: int) -> Answer:
        return lid_of(self._blocks(), y, self._look())

    def obstacles(self) -> Answer:
        return obstacles_of(self._blocks())

    def block(self, x: int, y: int, z: int) -> Answer:
        at: Pos = (x, y, z)
        if not self._blocks().box.has(at):
            raise BadInput(f"{at} is outside the scene, which spans {self._blocks().box}")
        if self._scene is None:
            return {"state": self._blocks().state(at).text, "chain": [], "related": [], "co_owners": [], "history": []}
        return reports.block_report(self._scene, at)

    def component(self, component: str) -> Answer:
        scene = self._structure()
        cells = np.stack(unpack(scene.cells(component, descendants=True).keys), axis=1).astype(np.int32)
        return {"cells": cells, "parameters": reports.parameter_list(scene, component)}

    def export(self, name: str) -> Answer:
        """The bytes of one of the files that an export writes."""
        with TemporaryDirectory() as folder:
            file = Path(folder, name)
            export_scene(self._finished(), file.with_suffix(".litematic") if file.suffix == ".hearth" else file)
            return {"data": file.read_bytes()}


def states_in(volume: BlockVolume) -> list[State]:
    """Return the states in a volume, plus water, which the mesher adds to waterlogged blocks."""
    present = np.flatnonzero(np.bincount(volume.states.ravel())).tolist()
    return [State.of(each) for each in present if each != UNKNOWN] + [block("water"), block("water", level=8)]
