"""Drawing block states with a resource pack's models and textures."""

import math
import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

import numpy as np

from hearth.blocks import State
from hearth.blocks.colours import Colour, colour_of, mixed
from hearth.render.block_shapes import built_in_faces
from hearth.render.block_textures import built_in_surfaces
from hearth.render.errors import RenderError
from hearth.render.faces import Face, Texture, projected, scaled, side_of, turned
from hearth.render.pack_files import PackFiles

_Json = Mapping[str, Any]
#: The longest chain of parent models, or of texture variables.
_MAX_LINKS = 32
_MAX_FACES = 4096  # of one block state
_MALFORMED = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RecursionError)
_CUT_FROM = re.compile("_(stairs|slab|wall|fence|fence_gate|pressure_plate|pane|carpet)$")
#: The blocks whose textures are grey in the game, which colours them by biome.
_TINTED = re.compile(
    "(?!cherry|azalea|flowering).*_leaves|(short_|tall_)grass|grass_block|(large_|potted_)?fern|vine|lily_pad"
    "|water|water_cauldron|.*(pumpkin|melon)_stem|redstone_wire|pink_petals"
)


class PackModels:
    """Gives the faces of a state from resource packs.

    A state that has no complete model there keeps its built-in shape, with any of the packs' textures that have its
    name.
    """

    def __init__(self, files: PackFiles) -> None:
        self._files = files
        self._json = cache(files.json)
        self._texture = cache(self._read_texture)

    def __call__(self, state: State) -> list[Face]:
        try:
            return self._modelled(state) or built_in_faces(state, self._surfaces)
        except RenderError:
            raise
        except _MALFORMED as error:
            raise RenderError(f"the resource pack's model of {state.name} is malformed: {error!r}") from error

    def _modelled(self, state: State) -> list[Face]:
        if state.name == "bell":  # its model is only the frame: the game draws the bell itself in code
            return []
        faces: list[Face] = []
        for choice in _choices(self._json("blockstates", state.name) or {}, state):
            use = choice[0] if isinstance(choice, list) else choice
            elements, textures = self._model(use["model"])
            if not elements:
                return []
            part = [face for element in elements for face in self._element(element, textures, state.name)]
            part = turned(turned(part, 0, use.get("x", 0)), 1, use.get("y", 0))
            faces += [face._replace(uvs=projected(face.corners)) for face in part] if use.get("uvlock") else part
            if len(faces) > _MAX_FACES:
                raise ValueError(f"more than {_MAX_FACES} faces")
        return faces

    def _model(self, location: str) -> tuple[list[_Json], _Json]:
        """A model's elements and texture variables, with those that it inherits."""
        elements = None
        textures: dict[str, Any] = {}
        for _ in range(_MAX_LINKS):
            model = self._json("models", location) or {}
            elements = model.get("elements") if elements is None else elements
            textures = model.get("textures", {}) | textures
            if "parent" not in model:
                return elements or [], textures
            location = model["parent"]
        raise ValueError("its parents form a loop")

    def _element(self, element: _Json, textures: _Json, name: str) -> list[Face]:
        box = (*element["from"], *element["to"])
        faces = []
        for side, given in element.get("faces", {}).items():
            tint = _tint(name) if given.get("tintindex", -1) >= 0 else None
            texture = self._texture(_resolved(given["texture"], textures), tint) or built_in_surfaces(name)[0]
            face = side_of(box, side, texture)
            u0, v0, u1, v1 = given.get("uv") or face.uvs[[0, 2]].ravel()
            uvs = np.array([(u0, v0), (u0, v1), (u1, v1), (u1, v0)], np.float32)
            if not ((abs(face.corners - 8) <= 24).all() and np.isfinite(uvs).all()):
                raise ValueError("an element lies outside -16 to 32")
            if np.count_nonzero(np.ptp(face.corners, axis=0) > 1e-3) == 2:
                uvs = np.roll(uvs, -int(given.get("rotation", 0)) // 90, 0)
                faces.append(face._replace(uvs=uvs, shaded=bool(element.get("shade", True))))
        if rotation := element.get("rotation"):
            axis = "xyz".index(rotation["axis"])
            origin = rotation["origin"]
            faces = turned(faces, axis, -rotation["angle"], origin)
            if rotation.get("rescale"):
                stretch = 1 / math.cos(math.radians(min(abs(rotation["angle"]), 45)))
                x, y, z = (1 if n == axis else stretch for n in range(3))
                faces = scaled(faces, (x, y, z), origin)
        return faces

    def _surfaces(self, name: str) -> tuple[Texture, Texture]:
        stem = _CUT_FROM.sub("", name.removeprefix("waxed_"))
        tint = _tint(name)
        endings = ("", "_side", "_still", "s", "_planks", "_block", "_wool")
        sides, ends = built_in_surfaces(name)
        # A grass block's side is already in colour.
        candidates = (self._texture(f"block/{stem}{end}", None if end == "_side" else tint) for end in endings)
        named = next(filter(None, candidates), None)
        return named or sides, self._texture(f"block/{stem}_top", tint) or named or ends

    def _read_texture(self, location: str, tint: Colour | None) -> Texture | None:
        if (pixels := self._files.image(location)) is None:
            return None
        if tint:
            pixels[..., :3] = pixels[..., :3] * (np.array(tint) / 255)
        return Texture(pixels)


def _tint(name: str) -> Colour | None:
    if not _TINTED.fullmatch(name):
        return None
    # Lighter than the block's own colour, since it multiplies a grey.
    colour = colour_of({"water_cauldron": "water", "pink_petals": "fern"}.get(name, name))
    red, green, blue = (min(255, round(1.25 * part)) for part in mixed(colour, (255, 255, 255), 0.05))
    return red, green, blue


def _resolved(reference: str, textures: _Json) -> str:
    """Follow texture variables such as `#side` to a texture's location."""
    reference = "#" + reference.removeprefix("#")
    for _ in range(_MAX_LINKS):
        if reference.startswith("#"):
            value = textures.get(reference[1:], "")
            reference = value["sprite"] if isinstance(value, dict) else value
    return reference


def _choices(definition: _Json, state: State) -> Iterator[Any]:
    """Yield the model entries of a blockstates file that apply to a state."""
    for key, choice in definition.get("variants", {}).items():
        if _condition_holds(dict(pair.split("=") for pair in key.split(",") if "=" in pair), state):
            yield choice
            break
    yield from (
        part["apply"] for part in definition.get("multipart", ()) if _condition_holds(part.get("when", {}), state)
    )


def _condition_holds(condition: _Json, state: State) -> bool:
    if "OR" in condition:
        return any(_condition_holds(each, state) for each in condition["OR"])
    if "AND" in condition:
        return all(_condition_holds(each, state) for each in condition["AND"])
    return all(state.properties.get(name) in str(value).lower().split("|") for name, value in condition.items())
