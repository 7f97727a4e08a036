"""A scene that was read from files."""

from collections.abc import Mapping

from hearth.blocks import BlockVolume
from hearth.formats.saved_area import SavedArea
from hearth.kernel import Structure
from hearth.kernel.store.state import SceneState


class StoredScene(Structure):
    """A scene that was reloaded from files. It can be queried and validated like any other, but not edited."""

    def __init__(self, state: SceneState, volume: BlockVolume, lands: Mapping[str, SavedArea]) -> None:
        super().__init__(state)
        self._stored = volume
        #: The saved land that it stands on, by the id of its component.
        self.lands = dict(lands)

    def _build_volume(self) -> BlockVolume:
        return self._stored
