"""Reading JSON and TOML so that a file has one meaning, or is refused."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict

from hearth.evidence.errors import EvidenceError
from hearth.evidence.text import text_of


class StrictModel(BaseModel):
    """A model that converts no types and refuses unknown keys."""

    model_config = ConfigDict(strict=True, extra="forbid")


def with_distinct_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """An `object_pairs_hook` that refuses a repeated key, since two readers could choose different values."""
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
    """Return the dotted path of the key that a pydantic error is about."""
    return ".".join(map(str, mistake["loc"]))
