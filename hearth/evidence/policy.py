"""What a gate allows, as a TOML file. Whatever the file leaves out keeps its safe default."""

import tomllib
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from hearth.evidence.errors import EvidenceError
from hearth.evidence.receipts import hash_of

Hazard = Literal["command_blocks", "structure_blocks", "spawners", "tnt", "lava", "operator_items", "click_commands"]
_Three = Annotated[list[int], Field(min_length=3, max_length=3)]


class _Table(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


class Area(_Table):
    """Two corners, in any order."""

    corner: _Three
    opposite: _Three


class Paste(_Table):
    allow: list[Hazard] = []
    max_entities: Annotated[int, Field(ge=0)] = 1000
    max_size: _Three = [640, 384, 640]
    area: Area | None = None
    #: The verdict on a schematic whose blocks break the game's rules.
    faults: Literal["allow", "review", "deny"] = "review"


class Policy(_Table):
    paste: Paste = Paste()

    @property
    def digest(self) -> str:
        """Of what it means, so that comments and layout do not count."""
        return hash_of(self.model_dump())


def read_policy(path: Path) -> Policy:
    try:
        return Policy.model_validate(tomllib.loads(path.read_text("utf-8-sig")))
    except UnicodeDecodeError as error:
        raise EvidenceError(f"{path} is not UTF-8 text; save it as UTF-8") from error
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise EvidenceError(f"{path} is not valid TOML: {error}") from error
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        if first["type"] != "extra_forbidden":
            raise EvidenceError(f"{path}: {place}: {first['msg']}") from error
        known = [
            "paste",
            *(f"paste.{name}" for name in Paste.model_fields),
            *(f"paste.area.{name}" for name in Area.model_fields),
        ]
        hint = "".join(f"; did you mean {near}?" for near in get_close_matches(place, known, 1))
        raise EvidenceError(f"{path} has the unknown key {place}{hint}") from error
