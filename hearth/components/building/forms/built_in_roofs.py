"""The built-in kinds of roof. To add one, put a `RoofForm` in `ROOFS`."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from hearth.components import RoofForm, RoofPlan

Heights = NDArray[np.int64]
Mask = NDArray[np.bool_]

#: In half blocks: how far the corner of an upturned roof rises.
_UPTURN = 3
#: In blocks from a gable: where a saddle's ridge starts to rise, and where outside it the rise is complete.
_SWEEP_RUN = 8
_SWEEP_TIP = 3
#: That rise, for each block of the roof's half span but one.
_SWEEP_RISE = 1.3
#: In blocks: the height of the plain wall under a dome.
DRUM = 2
#: The shares of a sphere and of a paraboloid in a dome's height.
_SPHERE = 1.0
_PARABOLOID = 0.4
#: In blocks: how far inside the parapet a dome starts.
_WITHIN_PARAPET = 0.4


class Hip(RoofForm):
    """Slopes on all four sides."""

    hipped = True

    def heights(self, plan: RoofPlan) -> Heights:
        return self.slope(np.minimum(plan.across, plan.along), plan.half_span)


class HalfHip(RoofForm):
    """A gable whose top is cut back."""

    clipped = True

    def heights(self, plan: RoofPlan) -> Heights:
        shoulder = self.slope(np.array(plan.half_span - 2), plan.half_span)
        return np.asarray(np.minimum(super().heights(plan), shoulder + 2 * (plan.along + 1)))


class Upturned(Hip):
    """A hip whose eaves curl up at the corners."""

    def heights(self, plan: RoofPlan) -> Heights:
        near, far = (pick(plan.across, plan.along) + len(self.eaves) for pick in (np.minimum, np.maximum))
        upturn: Heights = np.maximum(0, _UPTURN - far - np.where(near == far, 0, near))
        return super().heights(plan) + upturn * ~plan.crowded


class HipAndGable(Upturned):
    """Hipped as far as the walls, with a gable standing above."""

    gablet = True

    def heights(self, plan: RoofPlan) -> Heights:
        return np.where(
            (plan.along >= 0) & (plan.across >= 0), self.slope(plan.across, plan.half_span), super().heights(plan)
        )


class Saddle(RoofForm):
    """A gable whose ridge sweeps up towards each end, where it leans out as far as `verge`."""

    def heights(self, plan: RoofPlan) -> Heights:
        if self.verge < 2:  # with no room to lean out, a raised end would look like a chimney
            return super().heights(plan)
        run = min(int(plan.along.max()), _SWEEP_RUN)
        sweep = (run - plan.along).clip(0) / (run + _SWEEP_TIP)
        rise = (plan.half_span - 1) * _SWEEP_RISE * sweep * sweep * plan.across.clip(0) / max(1, plan.half_span)
        return super().heights(plan) + 2 * np.asarray(np.floor(rise + 0.5), np.int64)

    def covers(self, plan: RoofPlan) -> Mask:
        lean = (self.verge - 1) * plan.across.clip(0) // max(1, plan.half_span)
        return np.asarray(plan.along >= -1 - lean)


class Shed(RoofForm):
    """One slope."""

    one_sided = True


class Flat(RoofForm):
    """A deck inside a parapet."""

    decked = True

    def covers(self, plan: RoofPlan) -> Mask:
        return np.zeros(plan.across.shape, np.bool_)


class SpireRoof(RoofForm):
    """Eight-sided over a rectangle, or else of the plan's shape. Its profile is stretched from wall to tip."""

    hipped = solid = True

    def heights(self, plan: RoofPlan) -> Heights:
        half = max(1.0, plan.ring.max())
        last = len(self.profile) - 1
        inward = (plan.ring * last / half).clip(0, last)
        lower = np.minimum(np.floor(inward).astype(np.int64), last - 1)
        profile = np.array(self.profile, np.float64)
        rise = (profile[lower] + (profile[lower + 1] - profile[lower]) * (inward - lower)) * half / last
        return np.where(plan.ring < 0, 2, 2 * np.asarray(np.floor(rise / 2 + 0.5).clip(1), np.int64))


class Cap(RoofForm):
    """A low dome with eaves, as on a mill."""

    hipped = solid = True

    def heights(self, plan: RoofPlan) -> Heights:
        return self.slope(np.floor(plan.ring + 0.5).clip(0).astype(np.int64), plan.half_span)


class Dome(Flat):
    """A pointed half sphere on a drum, inside the parapet."""

    solid = True

    def covers(self, plan: RoofPlan) -> Mask:
        return plan.ring > _WITHIN_PARAPET + 0.1

    def heights(self, plan: RoofPlan) -> Heights:
        half = max(1.0, plan.ring.max())
        ring = half - plan.ring
        height_squared = ((half - _WITHIN_PARAPET) * (half - _WITHIN_PARAPET) - ring * ring).clip(0)
        # Part sphere and part paraboloid, since a sphere this small has a flat top.
        rise = _SPHERE * np.sqrt(height_squared) + _PARABOLOID * height_squared / np.sqrt(height_squared.max())
        return np.asarray(2 * (DRUM + np.floor(rise + 0.5).clip(1)), np.int64)


#: Profiles, in half blocks.
_STEEP = (2, 4, 8, 10, 14, 16)
_LOW = (2, 3)
_SWEPT = (2, 4, 6, 8, 12, 16)

ROOFS: dict[str, RoofForm] = {
    form.name: form
    for form in (
        RoofForm("gable"),
        RoofForm("steep", _STEEP),
        RoofForm("bell-cast", (2, 4, 8, 12, 16, 18)),
        RoofForm("gambrel", (4, 8, 10, 12, 13, 14), wings="steep"),
        RoofForm("low", _LOW, (1,)),
        RoofForm("chalet", _LOW, (0, 1), verge=2, wings="low"),
        HalfHip("half-hip", _STEEP, wings="steep"),
        Hip("hip"),
        Hip("low-hip", _LOW, (1,)),
        Upturned("upturned", _SWEPT, (0, 0, 1)),
        HipAndGable("hip-and-gable", _SWEPT, (0, 0, 1)),
        Saddle("saddle", (2, 4, 6, 10, 12, 16), (0, 1), verge=3),
        Shed("shed", _LOW, (1,)),
        Flat("flat", eaves=(), verge=0),
        SpireRoof("spire", (4, 8, 14, 20, 26)),
        Cap("cap", (4, 6, 7, 8)),
        Dome("dome", eaves=(), verge=0),
    )
}

#: The pent roof round the foot of an upper storey.
SKIRT = replace(ROOFS["upturned"], name="skirt", profile=(2, 3))
