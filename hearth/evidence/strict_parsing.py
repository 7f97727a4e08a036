"""Reading JSON and TOML so that a file has one meaning, or is refused."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict

from hearth.evidence.errors import EvidenceError
from hearth.evidence.text import text_of


class StrictModel(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


def with_distinct_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A hook for JSON's objects. Two readers could each take another of two values for one key."""
    members = dict[str, Any]()
    for key, value in pairs:
        if key in members:
            raise ValueError(f"the key {key!r} occurs twice")
        members[key] = value
    return members


def toml_of(file: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(text_of(file))
    except (ValueError, RecursionError) as error:
        raise EvidenceError(f"{file} is not valid TOML: {error}") from error


def key_of(mistake: Mapping[str, Any]) -> str:
    """The dotted path of one of pydantic's errors."""
    return ".".join(map(str, mistake["loc"]))
