"""Cuts the top storey of a flat-roofed volume back from one end, so that the house rises in steps."""

from hearth.components.building.plan.massing.placed_volume import PlacedVolume
from hearth.components.building.plan.spec import BuildingSpec
from hearth.geometry import OPPOSITE, STEP
from hearth.kernel import Stream

#: In blocks: the depths of terrace that are tried, and the least length that is left to the storey.
_DEPTHS = (6, 4)
_SHORTEST_STOREY = 7
#: The floor that is kept for the storey's rooms, as a share of what they ask for. The stairs need the rest.
_FLOOR_KEPT = 1.1


def cut_terraces(spec: BuildingSpec, volumes: list[PlacedVolume], seed: int) -> None:
    """Give each volume that can have a terrace one, by its style's chance. One that an edit keeps stays as it is."""
    for volume, asked in zip(volumes, spec.volumes, strict=True):
        if not spec.style.terraces or (spec.kept and asked.name in spec.kept.volumes):
            continue
        stream = Stream((seed ^ asked.seed) + 1)
        plain = volume.rectangular and not (volume.steps or volume.slant or volume.skirts or volume.party)
        flat = volume.roof.decked and not volume.roof.solid and volume.traits.full_ridge
        left_open = asked.jetty is None and not (asked.width or asked.length)
        if plain and flat and left_open and volume.top > 0 and stream.chance(spec.style.terraces):
            ends = [volume.out] if volume.parent else stream.shuffled([volume.out, OPPOSITE[volume.out]])
            _cut_back(volume, ends, volumes)


def _cut_back(volume: PlacedVolume, ends: list[str], volumes: list[PlacedVolume]) -> None:
    """Make the deepest cut that leaves the rooms their floor, and each volume that is as high its wall in common."""
    rect, top = volume.rect, volume.top
    needed = _FLOOR_KEPT * sum(room.area for room in volume.rooms[top])
    as_high = [other for other in volumes if other is not volume and other.plate > volume.floor(top)]
    for depth in _DEPTHS:
        for end in ends:
            dx, _, dz = STEP[end]
            storey = rect.clipped(rect.moved(-dx * depth, 0, -dz * depth))
            terrace = rect.clipped(rect.moved(dx * storey.size[0], 0, dz * storey.size[2]))
            long_enough = storey.size[0 if dx else 2] >= _SHORTEST_STOREY and storey.grown(-1, 0, 0).volume >= needed
            if long_enough and not any(other.extent.overlaps(terrace) for other in as_high):
                volume.steps[top] = storey
                volume.terrace = end
                return
