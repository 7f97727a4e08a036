"""Lanterns that hang from the ends of a ridge which leans far out."""

import numpy as np

from hearth.components.building.exterior.addition import Addition
from hearth.components.building.exterior.sketch import Sketch
from hearth.components.building.plan.roof_surface import FULL
from hearth.components.building.plan.shell import Shell
from hearth.environment.masks import spread
from hearth.toolkit.stamps import Stamp

#: In blocks beyond a gable: where a lantern hangs, if the roof reaches further.
_OUT = 2
#: Its origin is the block that it hangs from.
_LAMP = Stamp("lamp / chain / chain", corner=(0, -3, 0))


def plan_gable_lamps(shell: Shell) -> Addition:
    """A lantern on a chain under each end of each such ridge."""
    sketch = Sketch(shell)
    for volume, surface in zip(shell.volumes, shell.surfaces, strict=True):
        if volume.roof.verge <= _OUT:
            continue
        ends = surface.ridge & spread(surface.housed, _OUT) & ~spread(surface.housed, _OUT - 1)
        for x, z in np.argwhere(ends).tolist():
            at = x + surface.box.x0, int(surface.bottom[x, z]) - bool(surface.soffit[x, z]), z + surface.box.z0
            if shell.shape[shell.index(at)] == FULL:
                sketch.place(_LAMP, at)
    sketch.reserve()
    return Addition("light.gable", [sketch])
