"""How the page's worker calls Python: JSON each way, with arrays passed beside it as bytes."""

import json
import logging
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from hearth.corpus.user_errors import BadInput
from hearth.formats import FormatError
from hearth.kernel.store.graph import UnknownComponent
from hearth.persistence import CompanionError, InvalidScene
from hearth.playground.workbench import Workbench
from hearth.render.errors import RenderError


class _ProgressHandler(logging.Handler):
    def __init__(self, report: Callable[[str], None]) -> None:
        super().__init__()
        self._report = report

    def emit(self, record: logging.LogRecord) -> None:
        self._report(record.getMessage())


class PageChannel:
    def __init__(self, progress: Callable[[str], None]) -> None:
        self._workbench = Workbench()
        log = logging.getLogger("hearth")
        log.setLevel(logging.INFO)
        log.addHandler(_ProgressHandler(progress))

    def call(self, name: str, arguments: str, given: Sequence[Any]) -> list[str | bytes]:
        """Call a method of the `Workbench`. Return its result as JSON, followed by the bytes of each array in it.

        In the JSON an array is `{"$array": index, "type": dtype}`. `given` holds the arrays of the arguments.
        """
        arrays: list[bytes] = []

        def unpacked(value: dict[str, Any]) -> Any:
            return bytes(given[value["$array"]]) if "$array" in value else value

        def packed(value: Any) -> Any:
            if isinstance(value, np.generic):
                return value.item()
            arrays.append(value if isinstance(value, bytes) else value.tobytes())
            return {"$array": len(arrays) - 1, "type": "uint8" if isinstance(value, bytes) else value.dtype.name}

        try:
            answer = getattr(self._workbench, name)(*json.loads(arguments, object_hook=unpacked))
        except (BadInput, FormatError, CompanionError, RenderError, InvalidScene, UnknownComponent) as error:
            answer = {"refusal": str(error)}
        return [json.dumps(answer, default=packed), *arrays]
