"""The base class of the JSON files of tasksets and runs."""

import re
from pathlib import Path
from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from hearth.evidence.errors import EvidenceError
from hearth.evidence.strict_parsing import key_of
from hearth.evidence.tasksets.digests import digest_of
from hearth.evidence.text import decoded, printable, text_of

MAX_DOCUMENT_BYTES = 64 << 20

Digest = Annotated[str, Field(pattern="^sha256:[0-9a-f]{64}$")]
#: RFC 8785 has no greater integers.
Count = Annotated[int, Field(ge=0, lt=1 << 53)]


class Document(BaseModel):
    """A strict, immutable JSON file."""

    model_config = ConfigDict(strict=True, extra="forbid", frozen=True, allow_inf_nan=False)

    @classmethod
    def parsed(cls, data: bytes | str, name: object) -> Self:
        try:
            return cls.model_validate_json(data if isinstance(data, str) else decoded(data, name))
        except ValidationError as error:
            first = error.errors()[0]
            cause = ": ".join(filter(None, (key_of(first), first["msg"])))
            kind = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cls.__name__).lower()
            raise EvidenceError(printable(f"{name} is not a valid {kind}: {cause}")) from error

    @classmethod
    def read(cls, file: Path) -> Self:
        return cls.parsed(text_of(file, MAX_DOCUMENT_BYTES), file)

    @property
    def data(self) -> bytes:
        return self.model_dump_json(indent=1).encode() + b"\n"

    @property
    def identity(self) -> str:
        """The digest of its content, whatever the file's layout."""
        return digest_of(self.model_dump(mode="json"))

    def differences(self, other: Self) -> list[str]:
        """Return the names of the fields in which the two differ."""
        return [name for name, value in self if value != getattr(other, name)]
