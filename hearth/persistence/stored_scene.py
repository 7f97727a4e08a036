"""A scene that was read from files."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, NoReturn

from hearth.blocks import BlockVolume
from hearth.formats.saved_area import SavedArea
from hearth.kernel import Structure
from hearth.kernel.scene import BareScene
from hearth.kernel.store.state import SceneState


class StoredScene(Structure):
    """A scene that was reloaded from files. It can be queried and validated like any other, but not edited."""

    def __init__(self, state: SceneState, volume: BlockVolume, lands: Mapping[str, SavedArea]) -> None:
        super().__init__(state)
        self._stored = volume
        #: The saved land that it stands on, by the id of its component.
        self.lands = dict(lands)

    if not TYPE_CHECKING:  # or a type checker would accept any attribute

        def __getattr__(self, name: str) -> NoReturn:
            why = f"a loaded scene has no attribute {name!r}"
            if not name.startswith("_") and hasattr(BareScene, name):
                why += ": it cannot be edited; build it again with its program and seed, and edit that"
            raise AttributeError(why)

    def _build_volume(self) -> BlockVolume:
        return self._stored
