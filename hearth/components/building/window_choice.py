"""Chooses the kind of each window and places it. A whole storey gets one kind, since mixed kinds look patched."""

from collections.abc import Iterator

from hearth.components.building.forms.wall_finish import WallFinish
from hearth.components.building.parts.windows import (
    WINDOWS,
    Awning,
    Casement,
    FlowerBox,
    Grille,
    OpenArch,
    OrielWindow,
    ScreenedBay,
    ShutteredWindow,
    Window,
)
from hearth.components.building.plan.building_plan import BuildingPlan
from hearth.components.building.plan.wall_faces import WallFace
from hearth.components.common.palette_lookup import FLOWERS
from hearth.components.common.part_names import PartNamer
from hearth.geometry import Box, Pos
from hearth.kernel import Part, Stream, offer_of
from hearth.styles import Style

#: In blocks: the shortest upper wall that a style may give an oriel.
_LONG_WALL = 11
#: The chance that a wall other than the front has the shutters of its storey.
_SHUTTERED_SIDE = 0.4


def place_windows(
    namer: PartNamer, plan: BuildingPlan, style: Style, walls: dict[WallFace, str], asked: Part | None
) -> None:
    """Attach a window at each planned sill, some with an awning or flower box. `asked` is the program's own kind."""
    flower_box = FlowerBox(namer.site.random("windows").pick(FLOWERS))
    by_storey: dict[tuple[object, int], Part] = {}
    featured = _best_oriel_bay(plan) if plan.feature == "oriel" and asked is None else None
    for face, wall in walls.items():
        stream = face.volume.stream(f"windows {face.name}")
        kind = asked or by_storey.setdefault((face.volume, face.level), _drawn_kind(style, face.finish, stream))
        if asked is None and isinstance(kind, ShutteredWindow) and not _has_shutters(face, stream):
            kind = Casement()
        # Only the front of a living room is dressed, and a front that shows a trade keeps its ground floor for that.
        is_dressed = face.side == "south" and _is_lived_in(face) and not (plan.fittings and face.level == 0)
        awnings = is_dressed and face.level == 0 and stream.chance(style.awnings)
        flowers = is_dressed and face.level == min(1, face.volume.storeys - 1) and stream.chance(style.flower_boxes)
        oriel = featured[1] if featured and featured[0] is face else None
        if asked is None and face.level == 1 and face.length >= _LONG_WALL and stream.chance(style.oriels):
            free = [at for at in face.wide if at not in face.arches and _oriel_fits(plan, face, at)]
            oriel = oriel or min(free, key=lambda at: abs(2 * at[0] - face.length), default=None)
        for number, (at, part) in enumerate(_windows_of(face, kind, asked is None, oriel), 1):
            name = face.name.replace("_wall_", "_window_") + f"_{number}"
            window = namer.attach(name, part, wall, face.frame.pos(at))
            if at in face.wide and at != oriel and "sill" in offer_of(part).provides and _is_free(plan, face, at):
                if awnings:
                    with namer.optional():
                        namer.attach(f"{name}_awning", Awning(), window)
                elif flowers and at in (face.wide[0], face.wide[-1]):
                    with namer.optional():
                        namer.attach(f"{name}_flowers", flower_box, window)


def _has_shutters(face: WallFace, stream: Stream) -> bool:
    return face.side == "south" or stream.chance(_SHUTTERED_SIDE)


def _is_lived_in(face: WallFace) -> bool:
    """Whether the storey has a room of ordinary height with a rug or a fire, such as a hall or a bedroom."""
    return any((room.rug or room.fire) and not room.extra_height for room in face.volume.rooms[face.level])


def _windows_of(face: WallFace, kind: Part, mixed: bool, oriel: Pos | None) -> Iterator[tuple[Pos, Part]]:
    """Each sill with its window. Where a wide kind does not fit, a casement stands in if kinds may be `mixed`."""
    narrow = offer_of(kind).size[0] == 1
    # A kind that uses the wall on both sides, as shutters do, would run together in a pair.
    paired = narrow and "jambs" not in offer_of(kind).provides
    glazed = not isinstance(kind, Window) or kind.glazed
    for at in face.wide:
        if at in face.arches:
            yield at, OpenArch()
        elif at == oriel:
            yield at, OrielWindow() if glazed else ScreenedBay()
        else:
            sills = face.twins.get(at, [at]) if paired else [at]
            yield from ((sill, kind) for sill in sills)
    if narrow or mixed:
        stand_in = Casement() if glazed else Grille()
        yield from ((at, kind if narrow else stand_in) for at in (*face.narrow, *face.gable))


def _is_free(plan: BuildingPlan, face: WallFace, sill: Pos) -> bool:
    """Whether the space outside a window is clear of other parts, and of whatever may surround the front door."""
    space = face.frame.box(Box(-1, -2, 1, 1, face.window_height, 2).moved(*sill))
    return plan.shell.is_outdoors(space) and not space.overlaps(plan.entrance.approach.grown(1, 0, 0))


def _drawn_kind(style: Style, finish: WallFinish, stream: Stream) -> Part:
    """One of the style's kinds of window, for a wall of some finish."""
    weights = dict(style.windows)
    if "shuttered" in weights:
        weights["shuttered"] *= _shutter_factor(finish)
    kind = stream.weighted(weights)
    part: Window = WINDOWS[kind] if isinstance(kind, str) else kind
    return part


def _shutter_factor(finish: WallFinish) -> float:
    """A factor on the weight of shuttered windows. They suit plain masonry, and hide a frame's plaster infill."""
    if finish.masonry:
        return 3 if finish.plastered else 2
    return 0.1 if finish.framed and finish.plastered else 1


def _oriel_fits(plan: BuildingPlan, face: WallFace, sill: Pos) -> bool:
    return plan.shell.is_outdoors(face.frame.box(Box(-1, -1, 1, 1, face.window_height, 1).moved(*sill)))


def _best_oriel_bay(plan: BuildingPlan) -> tuple[WallFace, Pos] | None:
    """The bay, of those that an oriel fits, that is most in view: on the front, one storey up, in the middle."""
    bays = [(face, at) for face in plan.faces for at in face.wide if _oriel_fits(plan, face, at)]
    return min(
        bays,
        key=lambda bay: (bay[0].side != "south", bay[0].level != 1, abs(2 * bay[1][0] - bay[0].length)),
        default=None,
    )
