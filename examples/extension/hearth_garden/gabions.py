"""A new way to stand a building on a slope."""

from dataclasses import dataclass

from hearth.components import Footing, Groundwork


@dataclass(frozen=True)
class Gabions(Footing):
    """Rubble behind a cage of iron bars."""

    type = "footing.gabions"
    cut: int = 4
    fill: int = 6

    def shape(self, work: Groundwork) -> str | None:
        raised = work.under & (work.support < work.level)
        if work.ground.flooded[work.around].any():
            return "would rust at the water's edge"
        work.put(raised, work.support + 1, work.level, "cobblestone")
        work.ease()
        work.put(work.around & (work.distance == 1), work.ground.height + 1, -1, "iron_bars")
        return None
