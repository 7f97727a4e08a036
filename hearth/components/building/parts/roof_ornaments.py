"""Chooses a roof's ornaments: finials, ridge tiles, cupolas, parapets and the lanterns at upturned corners."""

from collections.abc import Iterator

import numpy as np

from hearth.components.building.plan.massing.placed_volume import PlacedVolume
from hearth.components.building.plan.roof_surface import SLAB, RoofSurface
from hearth.components.building.plan.shell import Shell
from hearth.components.building.plan.stepped_walls import stepped_stretches
from hearth.geometry import OPPOSITE, Box, Frame, Pos
from hearth.toolkit.stamps import Stamp

Ornaments = Iterator[tuple[Stamp, tuple[Frame, ...]]]

#: At each end of a ridge, facing out from the cell above its last block.
RIDGE_ENDS = {
    "plain": None,
    "finials": Stamp("trim / fence"),
    "horns": Stamp("verge", "soffit^"),
    "crest": Stamp("verge"),
}
_RIDGE_TILE = Stamp("trimslab")
#: On the point of a spire, and of a hip.
_TIP = Stamp("pier / pier / fence / rod")
_KNOB = Stamp("trim / pier / rod")
#: On a dome.
_ROD = Stamp("pier / rod")
_PARAPET = Stamp("cap")
_RAILING = Stamp("pier")
_MERLON = Stamp("ashlar / cap")
_BLOCK = Stamp("ashlar")
_CORNER_LAMP = Stamp("lamp / fence", corner=(0, -1, 0))
_CUPOLA = Stamp(
    "trim trim trim / trim trim trim / fence - fence / fence - fence / verge verge verge",
    "trim - trim / trim trim trim / - / - bell[attachment=ceiling] / verge> trim verge< / - trim / - pier / - rod",
    "trim trim trim / trim trim trim / fence - fence / fence - fence / verge^ verge^ verge^",
    corner=(-1, -2, -1),
)


def ornaments_of(shell: Shell, number: int, ridge: str, terrace: bool, cupola: bool) -> Ornaments:
    """Each stamp for one volume's roof, with its frames. `ridge` is one of `RIDGE_ENDS`."""
    volume, surface = shell.volumes[number], shell.surfaces[number]
    if volume.roof.decked:
        yield from _parapet(volume, terrace)
    crest = _crest(shell, number, surface)
    if len(crest) == 1 and (volume.roof.hipped or volume.roof.solid or not volume.shape.gables):
        yield _finial(volume), (Frame(_resting(shell, crest[0])),)
    elif crest and volume.rectangular and not (volume.roof.one_sided or volume.roof.decked):
        if cupola and len(crest) >= 7:
            yield _CUPOLA, (Frame(crest.pop(len(crest) // 2)),)
        yield from _along_the_ridge(shell, volume, crest, ridge)
    if volume.roof.deep_eaves:
        yield _CORNER_LAMP, tuple(_corners(shell, number))


def _finial(volume: PlacedVolume) -> Stamp:
    if volume.roof.decked:
        return _ROD
    return _TIP if volume.roof.solid else _KNOB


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


def _along_the_ridge(shell: Shell, volume: PlacedVolume, crest: list[Pos], ridge: str) -> Ornaments:
    """The tiles along a ridge, and the ornament at each end that is not buried in another roof."""
    if _resting(shell, crest[0]) != crest[0] and ridge != "crest":
        return
    first, last = ("west", "east") if crest[0][2] == crest[-1][2] else ("north", "south")
    if len(crest) == 1 and not volume.ridge_runs_east:  # the one raised end of a saddle
        first, last = "north", "south"
    buried = OPPOSITE[volume.out] if volume.parent and not volume.traits.upright else None
    ends = [Frame.at(at, side) for at, side in ((crest[0], first), (crest[-1], last)) if side != buried]
    if ridge == "crest":
        yield _RIDGE_TILE, tuple(map(Frame, crest))
    elif ridge != "plain" and not volume.open:
        reach = max(2, len(crest) // 5)
        near_an_end = [
            at
            for n, at in enumerate(crest)
            if (n <= reach and first != buried)
            or (len(crest) - 1 - n <= reach and last != buried)
            or (n % 2 == 0 and ridge == "finials" and not buried)
        ]
        yield _RIDGE_TILE, tuple(map(Frame, near_an_end))
    if (end := RIDGE_ENDS[ridge]) and (ridge == "crest" or not (volume.roof.hipped or volume.roof.clipped)):
        yield end, () if volume.open else tuple(ends)


def _parapet(volume: PlacedVolume, terrace: bool) -> Ornaments:
    """The edge of a flat roof, raised over each post. A `terrace`, which can be walked on, gets a railing."""
    box, covered, inside, _, _ = volume.outline(volume.top).raster
    y = volume.plate + 1
    cells = [(x + box.x0, y, z + box.z0) for x, z in np.argwhere(covered & ~inside).tolist()]
    runs = volume.runs(volume.top)
    ends = {run.cell(end, y) for run in runs for end in (run.low, run.high)}
    posts = {run.cell(post, y) for run in runs for post in volume.posts_in(run)}
    for stretch in stepped_stretches(volume.outline(volume.top)):
        posts.update((x, y, z) for x, z in map(stretch.columns.__getitem__, stretch.posts))
    raised = [at for at in cells if at in posts]
    if terrace and volume.stepped:  # a railing would not join across the steps
        yield _BLOCK, tuple(Frame(at) for at in cells if at not in posts)
    else:
        yield (_RAILING if terrace else _PARAPET), tuple(Frame(at) for at in cells if at not in posts)
    corners = [at for at in raised if at in ends]
    yield _BLOCK, tuple(Frame(at) for at in raised if at not in corners)
    yield _MERLON, tuple(map(Frame, corners))


def _corners(shell: Shell, number: int) -> Iterator[Frame]:
    """The free cells under the outermost corners of each tier of a roof."""
    x, y, z = np.nonzero(shell.roof == number)
    if not len(x):
        return
    volume = shell.volumes[number]
    corners = ((1, 0), (-1, 0), (0, 1), (0, -1)) if volume.slant else ((1, 1), (1, -1), (-1, 1), (-1, -1))
    for dx, dz in corners:
        reach = dx * x + dz * z
        furthest = np.flatnonzero(reach == reach.max())
        if volume.stepped:  # a whole edge may be equally far out
            furthest = furthest[len(furthest) // 2 :][:1]
        for n in (n for n in furthest.tolist() if not shell.shape[x[n], y[n] - 1, z[n]]):
            at = int(x[n]) + shell.box.x0, int(y[n]) - 1 + shell.box.y0, int(z[n]) + shell.box.z0
            if shell.is_outdoors(Box(*at, *at).grown(0, up=0, down=2)):
                yield Frame(at)
