"""Chooses a roof's ornaments: finials, ridge tiles, cupolas and the lanterns at its corners."""

from collections.abc import Iterator

import numpy as np

from hearth.components.building.plan.massing.placed_volume import PlacedVolume
from hearth.components.building.plan.roof_surface import SLAB, RoofSurface
from hearth.components.building.plan.shell import Shell
from hearth.geometry import OPPOSITE, Box, Frame, Pos
from hearth.kernel import Stream
from hearth.toolkit.stamps import Stamp

Ornaments = Iterator[tuple[Stamp, tuple[Frame, ...]]]

#: By a style's `ridge`, what may stand at its ends, facing out from the last block. A building has one of them.
RIDGE_ENDS: dict[str, tuple[Stamp, ...]] = {
    "plain": (),
    "finials": (
        Stamp("trim / fence"),
        Stamp("trim / rod"),
        Stamp("trim / fence / fence"),
        Stamp("verge"),
        Stamp("trim / trimslab"),
        Stamp("trimslab"),
    ),
    "horns": (
        Stamp("verge", "soffit^"),
        Stamp("trim", "soffit^ / verge"),
        Stamp("verge", "soffit^ / fence"),
        Stamp("- trim / soffit> - soffit<", corner=(-1, 0, 0)),
        Stamp("- trim / fence fence fence / fence - fence", corner=(-1, 0, 0)),
    ),
    "crest": (Stamp("trim / verge"), Stamp("trim / trimslab"), Stamp("trim / verge^"), Stamp("trim / pier")),
}
#: The ridge of a `crest` roof, which stands a little proud.
_CREST = Stamp("trim")
#: On the point of a spire, and of a hip.
_TIPS = (Stamp("pier / pier / fence / rod"), Stamp("pier / fence / rod"), Stamp("pier / iron_bars / iron_bars"))
_KNOBS = (Stamp("trim / pier / rod"), Stamp("trim / pier"), Stamp("trim / rod"), Stamp("trim / fence"))
#: On a dome.
_ROD = Stamp("pier / rod")
_LAMPS = (Stamp("lamp / fence", corner=(0, -1, 0)), Stamp("lamp / chain", corner=(0, -1, 0)))
#: The chance that lanterns hang from the front corners of a roof whose eaves are not deep.
_LIT_EAVES = 0.7
#: The lowest y from which one hangs, so that it is above the heads of those in the street.
_LOWEST_HOOK = 4
_CUPOLA = Stamp(
    "trim trim trim / trim trim trim / fence - fence / fence - fence / verge verge verge",
    "trim - trim / trim trim trim / - / - bell[attachment=ceiling] / verge> trim verge< / - trim / - pier / - rod",
    "trim trim trim / trim trim trim / fence - fence / fence - fence / verge^ verge^ verge^",
    corner=(-1, -2, -1),
)


def ornaments_of(shell: Shell, number: int, ridge: str, stream: Stream, *, cupola: bool) -> Ornaments:
    """Each stamp for one volume's roof, with its frames. `ridge` is one of `RIDGE_ENDS`.

    Roofs that are given equal streams get matching ornaments.
    """
    volume, surface = shell.volumes[number], shell.surfaces[number]
    end = stream.pick(RIDGE_ENDS[ridge]) if RIDGE_ENDS[ridge] else None
    tip, knob, lamp = (stream.pick(options) for options in (_TIPS, _KNOBS, _LAMPS))
    lit = stream.chance(_LIT_EAVES)
    crest = _crest(shell, number, surface)
    if len(crest) == 1 and (volume.roof.hipped or volume.roof.solid or not volume.shape.gables):
        finial = tip if volume.roof.solid else knob
        yield _ROD if volume.roof.decked else finial, (Frame(_resting(shell, crest[0])),)
    elif crest and volume.rectangular and not (volume.roof.one_sided or volume.roof.decked):
        if cupola and len(crest) >= 7:
            yield _CUPOLA, (Frame(crest.pop(len(crest) // 2)),)
        ridge_cells = [_resting(shell, at) for at in crest]
        if ridge == "crest":
            yield _CREST, tuple(map(Frame, ridge_cells))
        gabled = volume.roof.steep and not (volume.roof.hipped or volume.roof.clipped)
        if end and not volume.open and (gabled or ridge == "crest"):
            yield end, tuple(_ridge_ends(volume, ridge_cells))
    if volume.roof.deep_eaves:
        yield lamp, tuple(_corners(shell, number, at_the_back=True))
    elif lit and volume.traits.full_ridge and not (volume.open or volume.roof.decked):
        hooks = _corners(shell, number, at_the_back=False)
        yield lamp, tuple(frame for frame in hooks if frame.origin[1] >= _LOWEST_HOOK)


def _crest(shell: Shell, number: int, surface: RoofSurface) -> list[Pos]:
    """The free cells just above the highest line of a roof."""
    if not surface.covered.any():
        return []
    top = int(surface.top[surface.covered].max())
    highest = surface.covered & (surface.top == top) & (surface.ridge | (shell.volumes[number].roof.solid))
    cells = [(x + surface.box.x0, top, z + surface.box.z0) for x, z in np.argwhere(highest).tolist()]
    if shell.volumes[number].roof.solid and cells:
        cells = [cells[len(cells) // 2]]
    return [
        (x, y + 1, z)
        for x, y, z in cells
        if shell.roof[shell.index((x, y, z))] == number and not shell.shape[shell.index((x, y + 1, z))]
    ]


def _resting(shell: Shell, pos: Pos) -> Pos:
    """Where an ornament at a cell starts: a block lower if that is a slab, so that it does not hover."""
    below = shell.index((pos[0], pos[1] - 1, pos[2]))
    return (pos[0], pos[1] - 1, pos[2]) if shell.shape[below] == SLAB else pos


def _ridge_ends(volume: PlacedVolume, ridge: list[Pos]) -> Iterator[Frame]:
    """A frame that faces out at each end of a ridge that is not buried in another roof."""
    first, last = ("west", "east") if ridge[0][2] == ridge[-1][2] else ("north", "south")
    if len(ridge) == 1 and not volume.ridge_runs_east:  # the one raised end of a saddle
        first, last = "north", "south"
    buried = OPPOSITE[volume.out] if volume.parent and not volume.traits.upright else None
    for at, side in ((ridge[0], first), (ridge[-1], last)):
        if side != buried and side not in volume.party:
            yield Frame.at(at, side)


def _corners(shell: Shell, number: int, at_the_back: bool) -> Iterator[Frame]:
    """The free cells under the outermost corners of each tier of a roof, at the front and perhaps the back."""
    x, y, z = np.nonzero(shell.roof == number)
    if not len(x):
        return
    volume = shell.volumes[number]
    corners = ((1, 0), (-1, 0), (0, 1), (0, -1)) if volume.slant else ((1, 1), (1, -1), (-1, 1), (-1, -1))
    for dx, dz in (corner for corner in corners if at_the_back or corner[1] >= 0):
        reach = dx * x + dz * z
        furthest = np.flatnonzero(reach == reach.max())
        if volume.stepped:  # a whole edge may be equally far out
            furthest = furthest[len(furthest) // 2 :][:1]
        for n in (n for n in furthest.tolist() if not shell.shape[x[n], y[n] - 1, z[n]]):
            at = int(x[n]) + shell.box.x0, int(y[n]) - 1 + shell.box.y0, int(z[n]) + shell.box.z0
            if shell.is_outdoors(Box(*at, *at).grown(0, up=0, down=2)):
                yield Frame(at)
