"""`Prefab`: a schematic as a building or a prop."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from hearth.blocks import block
from hearth.blocks.swaps import entries_of
from hearth.components.age.ageing import age_building
from hearth.components.age.ages import AGE, check_age, chosen_age, contract_at, is_inhabited
from hearth.components.common.lot_facts import NO_DOOR
from hearth.components.common.report_facts import NOTICES, SOURCE_FILE
from hearth.components.prefab.preparing import Prepared, prepared
from hearth.environment import CLEAR, EXCAVATE, FELL
from hearth.formats.upgrading.schematic_file import load_schematic
from hearth.geometry import SIDES, Box, Pos, Region
from hearth.kernel import Build, Claim, Component, Contract, Offer, Param, Permit, Port, Site
from hearth.rules import route

#: In blocks: the space above a walk, and above the ground of the plot, that is kept free.
_HEADROOM = 3


class _Plan(NamedTuple):
    prefab: Prepared
    blocks: Region
    #: The space above its base, which it clears.
    own_space: Region
    has_land: bool
    age: str | None


@dataclass(frozen=True, init=False, eq=False, repr=False)
class Prefab(Component):
    """A .litematic, .schem, .schematic or .nbt as a building or, if it has no way in, as a prop.

    Its front faces south, its middle is at the origin, and the ground is at y = -1. The file is read at once. A bad
    one is a `ValueError`, and so is one whose blocks span over 128 columns or 2,097,152 cells. These arguments count
    from the file's lowest corner, and are found if they are left out:

    - `door`: the (x, y, z) of the front door or opening.
    - `ground`: the y of the lowest layer above the ground.
    - `front`: the side that is to face the street: north, east, south or west.

    `swaps` changes whole families of blocks, as in `{"oak": "spruce"}`. `age` is as for a `Building`.
    Under `constrain(prefab, within=box)` it moves to the middle of the box if it must.

    It drops the ground, wild plants, air and markers that were saved with it, and keeps floors, cellars and gardens.
    A jigsaw becomes its final state. It lays a path to its door, with steps or a gate if a player would have to jump.
    Fences, walls, panes and stairs take the shapes that their neighbours give them.

    It leaves out mobs, all that runs a command, fire that would spread, and the blocks and items that the gate denies.
    Lava becomes magma. `keep` names blocks that stay all the same, without their data, as in `keep=["lava"]`.
    `notices` says what was left out or changed.

    It promises only a walk to its door. The faults that it came with, such as dark rooms, are listed in the report's
    `inherited`, and leave the scene valid. It cannot share walls in a `Row` or a terrace.
    """

    #: A sentence for each kind of thing that was left out or changed.
    notices: tuple[str, ...]
    _prepared: Prepared
    _arguments: Mapping[str, Any]
    _parameters: Mapping[str, Any]

    def __init__(
        self,
        path: str | os.PathLike[str],
        *,
        door: Pos | None = None,
        ground: int | None = None,
        front: str | None = None,
        swaps: Mapping[str, str] | Sequence[str] | str = (),
        keep: Sequence[str] = (),
        age: Param[str | None] = None,
    ) -> None:
        _check_arguments(door, ground, front)
        check_age(age)
        entries = entries_of(swaps)
        kept = sorted({block(name).name for name in ([keep] if isinstance(keep, str) else keep)})
        file = load_schematic(path)
        door = door and (int(door[0]), int(door[1]), int(door[2]))
        result = prepared(file, door=door, ground=ground, front=front, swaps=entries, keep=kept)
        found = {"door": result.door, "ground": result.ground, "front": result.front}
        settings = {"swaps": entries, "keep": kept, "age": age}
        vars(self).update(
            type="building.prefab" if result.door else "prop.prefab",
            notices=result.notices,
            _prepared=result,
            _parameters={"file": file.name, "sha256": file.sha256, **found, **settings},
            _arguments={"path": Path(path).absolute(), "door": door, "ground": ground, "front": front, **settings},
        )

    def __repr__(self) -> str:
        return f"Prefab({self._parameters['file']!r})"

    def but(self, **changes: Any) -> "Prefab":
        """The same prefab with some arguments changed. The file is read again."""
        return Prefab(**{**self._arguments, **changes})

    @property
    def parameters(self) -> Mapping[str, Any]:
        """The file's name and SHA-256, the door, ground and front as given or found, and the other arguments."""
        return self._parameters

    @property
    def size(self) -> Pos:
        """The width, height and depth of what it keeps of the file."""
        volume = self._prepared.volume
        return Region.from_mask(volume.states != 0, volume.box.low).bounds.size

    def offer(self) -> Offer:
        return Offer(provides=("entrance", "base"))

    def negotiate(self, site: Site) -> Contract:
        age = chosen_age(site, self._parameters["age"])
        prefab = _moved_into(site, self._prepared, site.within) if site.within else self._prepared
        volume = prefab.volume
        blocks = Region.from_mask(volume.states != 0, volume.box.low)
        entities = Region.of([entity.cell for entity in volume.entities])
        above_base = prefab.base.moved(dy=1)
        bounds = Box.around([blocks.bounds, above_base.bounds])
        envelope = Box.around([bounds, entities.bounds, bounds.layers(-1, _HEADROOM)])
        envelope = envelope.clipped(site.within) if site.within else envelope
        own_space = above_base.swept(Box(0, 0, 0, 0, envelope.size[1], 0)) & envelope
        terms = {} if prefab.door else {NO_DOOR: True}
        ports = [
            Port.at("entrance", "entrance", prefab.way.threshold, capacity=1, terms=terms),
            Port("base", "base", prefab.base),
            Port("residents", "residents", prefab.villagers, capacity=0),
        ]
        has_land = not site.overview.known.empty
        obligations = []
        if has_land and prefab.way.walk:
            walked = envelope.layers(-2, max(y for _, y, _ in prefab.way.walk) + _HEADROOM)
            obligations.append(route(walked, start=prefab.way.walk[-1], stops=prefab.way.walk[0]))
        contract = Contract(
            envelope,
            ports=ports,
            claims=[Claim("reserve", own_space)],
            permits=[Permit(EXCAVATE), Permit(CLEAR), Permit(FELL)],
            obligations=obligations,
            facts=self._facts(),
            bounds=bounds,
            airborne=not has_land,
            known_faults=prefab.faults,
            plan=_Plan(prefab, blocks, own_space, has_land, age),
        )
        return contract_at(age, contract)

    def _facts(self) -> dict[str, Any]:
        prefab = self._prepared
        file = self._parameters["file"]
        door = f"its door is at {tuple(prefab.door)}" if prefab.door else "it has no door"
        found = f"In the file {door}, its front is {prefab.front}, and y = {prefab.ground} is just above the ground."
        return {
            **NOTICES.stating([f"{file}: {sentence}" for sentence in (found, *self.notices)]),
            **SOURCE_FILE.stating(f"{file}, SHA-256 {self._parameters['sha256']}"),
        }

    def realise(self, build: Build, plan: _Plan) -> None:
        prefab, blocks, own_space, has_land, age = plan
        volume = prefab.volume
        if has_land:  # where no footing has cleared its space
            build.put(own_space, "air")
        build.put(blocks, volume.read(blocks.keys))
        for pos, data in volume.block_entities.items():
            build.put(pos, volume.state(pos), data)
        if has_land:
            build.put(prefab.way.path, "dirt_path")
        build.adorn(prefab.needed_ground, "dirt")  # only where there is no ground
        if is_inhabited(age or build.site.fact(AGE)):  # in a ruin, frames and paintings would lose their walls
            for entity in volume.entities:
                build.spawn(entity)
        age_building(build, age)


def _moved_into(site: Site, prefab: Prepared, box: Box) -> Prepared:
    """The prefab where it is if that is inside a box, or else in the box's middle. One that is too large is refused."""
    volume = prefab.volume
    blocks = Region.from_mask(volume.states != 0, volume.box.low)
    entities = Region.of([entity.cell for entity in volume.entities])
    needed = Box.around(each.bounds for each in (blocks, entities, prefab.way.path, prefab.needed_ground))
    if box.encloses(needed):
        return prefab
    dx = (box.x0 + box.x1 - needed.x0 - needed.x1) // 2
    dz = (box.z0 + box.z1 - needed.z0 - needed.z1) // 2
    if not box.encloses(needed.moved(dx, 0, dz)):
        width, _, depth = needed.size
        why = f"cannot lie within {box}: it takes {width} x {depth} columns, from y = {needed.y0} to {needed.y1}"
        raise site.refusal("prefab.size", why)
    return prefab.moved(dx, dz)


def _check_arguments(door: object, ground: object, front: object) -> None:
    if door is not None and not (isinstance(door, tuple | list) and len(door) == 3 and all(map(_is_whole, door))):
        raise TypeError(f"door= takes the (x, y, z) of a door in the file, not {door!r}")
    if ground is not None and not _is_whole(ground):
        raise TypeError(f"ground= takes the y of a layer in the file, not {ground!r}")
    if front not in (None, *SIDES):
        raise ValueError(f"front= is one of {', '.join(SIDES)}, not {front!r}")


def _is_whole(value: object) -> bool:
    return hasattr(value, "__index__") and not isinstance(value, bool)
