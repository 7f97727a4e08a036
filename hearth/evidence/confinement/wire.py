"""Plain values as lines of JSON. Unlike a pickle, reading one runs nothing."""

import json
from base64 import b64decode, b64encode
from math import prod
from typing import Any

import numpy as np

MAX_MESSAGE_BYTES = 32 << 20
_MAX_DEPTH = 32  # of nested collections
_NUMERIC = "biufc"  # numpy's kinds for bool, signed, unsigned, float and complex
_COLLECTIONS: dict[str, Any] = {"tuple": tuple, "set": set}


def line_of(value: Any) -> bytes:
    """Encode a value as one line. Raises `TypeError` if it is not plain data."""
    return json.dumps(_tagged(value), separators=(",", ":")).encode() + b"\n"


def value_of(line: bytes) -> Any:
    """Decode one line. Raises `ValueError` for anything that `line_of` would not have written."""
    try:
        return _untagged(json.loads(line), 0)
    except (TypeError, KeyError, RecursionError, OverflowError) as error:
        raise ValueError(f"it is not plain data: {error}") from error


def _tagged(value: Any) -> Any:
    if isinstance(value, np.generic):
        value = value.item()
    match value:
        case None | int() | float() | str():
            return value
        case list():
            return [_tagged(each) for each in value]
        case tuple() | set() | frozenset():
            return {"tuple" if isinstance(value, tuple) else "set": [_tagged(each) for each in value]}
        case dict():
            return {"dict": [[_tagged(key), _tagged(each)] for key, each in value.items()]}
        case bytes():
            return {"bytes": b64encode(value).decode()}
        case complex():
            return {"complex": [value.real, value.imag]}
        case np.ndarray() if value.dtype.kind in _NUMERIC:
            return {"array": [value.dtype.str, value.shape, b64encode(value.tobytes()).decode()]}
    raise TypeError(f"a {type(value).__name__} is not plain data: numbers, text, collections and numeric arrays are")


def _untagged(data: Any, depth: int) -> Any:
    if not isinstance(data, list | dict):
        return data
    if depth > _MAX_DEPTH:
        raise ValueError(f"it is nested more than {_MAX_DEPTH} deep")
    if isinstance(data, list):
        return [_untagged(each, depth + 1) for each in data]
    [(tag, content)] = data.items()
    match tag:
        case "dict":
            return {_untagged(key, depth + 1): _untagged(each, depth + 1) for key, each in content}
        case "bytes":
            return b64decode(content)
        case "complex":
            return complex(*map(float, content))
        case "array":
            return _array(*content)
    return _COLLECTIONS[tag](_untagged(each, depth + 1) for each in content)


def _array(kind: str, shape: list[int], data: str) -> Any:
    # An empty array can claim any size along its other axes.
    if np.dtype(str(kind)).kind not in _NUMERIC or prod(max(1, side) for side in shape) > MAX_MESSAGE_BYTES:
        raise ValueError("it has an array that is too large, or not of numbers")
    return np.frombuffer(b64decode(data), str(kind)).reshape(shape).copy()
