"""Chooses a building's style and palette, and checks the names that a style uses."""

from collections.abc import Collection

from hearth.blocks.families import cut_from
from hearth.components.building.exterior.parapets import PARAPETS
from hearth.components.building.exterior.rooftops import ROOFTOPS
from hearth.components.building.exterior.wall_plants import PLANTINGS, SHRUBS
from hearth.components.building.features import COVERS
from hearth.components.building.fixtures import FIXTURES
from hearth.components.building.forms.built_in_finishes import OUTER_FINISHES
from hearth.components.building.forms.built_in_roofs import ROOFS
from hearth.components.building.forms.built_in_stairs import STAIRS
from hearth.components.building.forms.named_form import check_forms
from hearth.components.building.forms.roof_form import RoofForm
from hearth.components.building.forms.stair_form import StairForm
from hearth.components.building.forms.wall_finish import WallFinish
from hearth.components.building.parts.doors import DOORS
from hearth.components.building.parts.roof_ornaments import RIDGE_ENDS
from hearth.components.building.parts.windows import WINDOWS
from hearth.components.building.yards import YARDS
from hearth.components.common.land_climate import climate_at
from hearth.components.common.lot_facts import LANDMARK_SHADE, shade_at
from hearth.components.common.palette_lookup import STYLE, STYLE_OF_PALETTE, stated_style
from hearth.components.furniture.built_in_pieces import FURNITURE
from hearth.kernel import Site, one_of, shared
from hearth.styles import STYLES, Palette, Style, StyleError
from hearth.styles.naming import checked, unknown

_FEATURES = ("none", "balcony", "outside-stair", "oriel", "cupola", "banners", *FIXTURES)
_WALL_TABLES = ("ground_walls", "upper_walls", "tower_walls")
_STAIR_TABLES = ("stairs", "tower_stairs")
_STYLE_TABLES: dict[str, Collection[str]] = {
    **dict.fromkeys(("roofs", "tower_roofs", "shed_roofs"), ROOFS),
    **dict.fromkeys(_WALL_TABLES, OUTER_FINISHES),
    **dict.fromkeys(_STAIR_TABLES, STAIRS),
    "windows": WINDOWS,
    "doors": DOORS,
    "covers": COVERS,
    "features": _FEATURES,
    "parapets": PARAPETS,
    "rooftops": ROOFTOPS,
    "yards": ("none", *YARDS),
}


def check_style(style: Style) -> Style:
    """Return the style, or raise `StyleError` if it names a roof, window or other option that does not exist."""
    named = [(table, option, known) for table, known in _STYLE_TABLES.items() for option in getattr(style, table)]
    named += [("furniture", piece, FURNITURE) for pair in style.furniture.items() for piece in pair]
    named.append(("planting", str(style.planting), (SHRUBS, *PLANTINGS)))
    for table, option, known in (*named, ("ridge", str(style.ridge), RIDGE_ENDS)):
        if isinstance(option, str) and option not in known:
            raise StyleError(f"style {style.name}: {table} has {unknown('option', option, known)}")
        if isinstance(option, RoofForm) and option.wings and option.wings not in ROOFS:
            raise StyleError(f"style {style.name}: {option!r} gives wings {unknown('roof', option.wings, ROOFS)}")
    for table in _WALL_TABLES:
        check_forms(f"style {style.name}: {table}", list(getattr(style, table)), WallFinish, OUTER_FINISHES)
    for table in _STAIR_TABLES:
        check_forms(f"style {style.name}: {table}", list(getattr(style, table)), StairForm, STAIRS)
    return style


def style_for(site: Site, palette: Palette | str | None) -> Style:
    """The style of a building that names none: that of its palette, or of its surroundings, or else the scene's.

    The scene's is drawn from those that suit the climate of its land, and without land from all.
    """
    if isinstance(palette, str):
        return STYLE_OF_PALETTE[checked("palette", palette, STYLE_OF_PALETTE)]
    if around := stated_style(site.fact(STYLE)):
        return around
    climate = climate_at(site)
    suited = [name for name, style in STYLES.items() if climate in style.climates] or list(STYLES)
    # One draw for the whole scene, so that the buildings of a village match.
    return STYLES[site.choose("scene style", shared("style", one_of(*suited)))]


def palette_for(site: Site, style: Style, asked: Palette | str | None, roofs: list[RoofForm]) -> Palette:
    """The palette asked for, or else one of the style's that suits the roofs."""
    named = {palette.name: palette for palette in style.palettes}
    if isinstance(asked, str) and asked not in named:
        raise ValueError(f"{style.name} has {unknown('palette', asked, named)}")
    if asked is not None:
        return named[asked] if isinstance(asked, str) else asked
    # Turf has no slabs or stairs, and so suits neither a low roof nor a spire.
    turfable = roofs[0].steep and not any(roof.solid for roof in roofs)
    suited = [palette for palette in style.palettes if turfable or cut_from(palette.roof[0], "slab")]
    # The last palette is the most colourful, and is kept for a settlement's landmark.
    common = style.palettes[:-1] if len(style.palettes) > 2 else style.palettes
    if (shade := shade_at(site)) is None:
        return site.random("palette").pick([palette for palette in common if palette in suited] or common)
    in_turn: list[Palette] = [common[(shade + n) % len(common)] for n in range(len(common))]
    if shade == LANDMARK_SHADE:
        in_turn.insert(0, style.palettes[-1])
    return next((palette for palette in in_turn if palette in suited), in_turn[0])
