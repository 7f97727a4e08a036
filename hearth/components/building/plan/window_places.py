"""Decides where in the outer walls the windows go."""

from hearth.components.building.plan.massing.placed_volume import BAY
from hearth.components.building.plan.roof_surface import FULL, RoofRole
from hearth.components.building.plan.shell import NO_VOLUME, Shell
from hearth.components.building.plan.wall_faces import WallFace
from hearth.geometry import Pos


class WindowPlanner:
    """Decides where windows go. `masked` holds the cells indoors before which a wall must stay blind."""

    def __init__(self, shell: Shell, masked: set[Pos]) -> None:
        self._shell, self._masked = shell, masked
        self._taken = shell.taken()

    def glaze(self, face: WallFace) -> None:
        own, volume = set(face.cells), face.volume
        gable = face.level == volume.top and volume.is_gable(face.side)
        for left, right in face.bays if face.height >= 3 or volume.attic else ():
            self._glaze_bay(face, own, left, right)
        if gable and face.height < 3 and not (face.wide or face.narrow or face.doors):
            self._try(face, own, [face.length // 2], 1)
        if gable:
            middle, sill = face.length // 2, max(4, face.height + 1)
            beside = [middle - 1, middle + 1] if middle in face.posts and face.finish != "stone" else []
            pair = [(x, sill, 0) for x in beside if self._fits(face, own, x, sill, 0, 2)]
            face.gable = pair if len(pair) == 2 else [(middle, sill, 0)] * self._fits(face, own, middle, sill, 0, 2)

    def _glaze_bay(self, face: WallFace, own: set[Pos], left: int, right: int) -> None:
        middle = (left + right + (2 * left < face.length - 3 and right - left == 3)) // 2
        broad = right - left > BAY + 1
        if doors := [x for x, _, _ in face.doors if left <= x <= right]:
            for x in (left + 1, right - 1) if broad and face.level else ():
                self._try(face, own, [x] * all(abs(x - door) > 1 for door in doors), 1)
        elif right - left >= BAY and self._fits(face, own, middle, 1, 1, face.light):
            face.wide.append((middle, 1, 0))
            if broad and (face.volume.kind != "tower" or right - left > BAY + 2):
                face.twins[middle, 1, 0] = [(middle - 1, 1, 0), (middle + 1, 1, 0)]
        else:
            self._try(face, own, sorted(range(left + 1, right), key=lambda x: abs(x - middle)), 1)

    def _try(self, face: WallFace, own: set[Pos], columns: list[int], sill: int) -> None:
        face.narrow += [(x, sill, 0) for x in columns if self._fits(face, own, x, sill, 0, face.light)][:1]

    def _fits(self, face: WallFace, own: set[Pos], x: int, sill: int, half: int, height: int) -> bool:
        shell, at, rows = self._shell, face.frame.pos, range(sill, sill + height)
        if (
            face.level == 0
            and face.side == "south"
            and sill < 3
            and any(abs(x - door) <= half + 2 for door, _, _ in face.doors)
        ):
            return False  # its jamb would be the door's surround, to which a pane may not join
        for dx in range(x - half, x + half + 1):
            if not (shell.is_wall(at((dx, sill - 1, 0))) and self._is_closed(at((dx, sill + height, 0)))):
                return False
            for y in rows:
                inside = at((dx, y, -1))
                if at((dx, y, 0)) not in own or inside in self._masked or not self._is_indoors(inside, y > sill):
                    return False
                if self._taken[shell.index(at((dx, y, 1)))]:
                    return False
        jambs = (at((x + dx, y, 0)) for dx in (-half - 1, half + 1) for y in rows)
        return shell.body[shell.index(at((x, sill, 2)))] == NO_VOLUME and all(map(self._is_closed, jambs))

    def _is_closed(self, pos: Pos) -> bool:
        at = self._shell.index(pos)
        return bool(self._shell.is_wall(pos) or self._shell.shape[at] == FULL or self._shell.party[at])

    def _is_indoors(self, pos: Pos, or_lining: bool) -> bool:
        at = self._shell.index(pos)
        return self._shell.air[at] or (or_lining and self._shell.role[at] == RoofRole.LINING)
