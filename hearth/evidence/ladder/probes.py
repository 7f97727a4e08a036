"""Finding out whether a property that passed could have failed, inside the spec's sandbox.

The property is run again on the same input. It gets the routine's recorded answers, with some of them made wrong.
"""

import builtins
import math
import pickle
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, Literal

import numpy as np

from hearth.evidence.ladder.sharing import Shared

#: What came of a property that did not fail. "Ran" means that only an error of the routine would have failed it.
Passed = Literal["tested", "ran", "untested"]
#: Given a call's number, the call itself and its arguments, this returns or raises in the routine's place.
_Fault = Callable[[int, Callable[[], Any], list[Any]], Any]

#: Errors that cannot be made from a message alone.
_UNUSUAL = ("Unicode", "ExceptionGroup")
_LARGE = 1009


def is_skip(error: BaseException) -> bool:
    """Whether it comes from Hypothesis's `assume` or `reject`."""
    return type(error).__name__ == "UnsatisfiedAssumption"


def spoiled(value: Any, change: Callable[[Any], Any] = lambda number: 2 * abs(number) + 1) -> Any:
    """A wrong value of the same type and shape. An empty one gains an element."""
    match value:
        case bool():
            return not value
        case int() | float() | complex():
            return change(value)
        case np.ndarray() if value.dtype == bool:
            return ~value
        case np.ndarray():
            changed = np.asarray(change(value + np.int64(0)))
            return changed if np.isnan(changed).any() else changed.astype(value.dtype)
        case str():
            return f"{value}?"
        case bytes():
            return value + b"?"
        case list() | tuple() | set():
            return type(value)([spoiled(each, change) for each in value] or [0])
        case dict():
            return {key: spoiled(each, change) for key, each in value.items()} or {0: 0}
    return 0


class _Unrecorded(BaseException):
    """The property makes more calls than it did, so it heeds the answers."""


class _Unforeseen(Exception):
    """Only a property that catches every error catches this one."""


class _Untouchable:
    """A result that cannot be used in any way."""

    def _refuse(self, *_: Any, **__: Any) -> Any:
        raise TypeError

    __eq__ = __ne__ = __bool__ = __array__ = _refuse


class Recording:
    """The routine as a property gets it, for one input."""

    def __init__(self, ask: Callable[[Any], Any], inputs: dict[str, Any]) -> None:
        self._ask = ask
        # These pickles never leave this process.
        self._inputs = pickle.dumps(inputs)
        self._replies: list[bytes] = []
        #: The errors of the routine that were raised in the property, by the number of their call.
        self.errors: dict[int, Exception] = {}

    def routine(self, *arguments: Any, **keywords: Any) -> Any:
        shared, call = Shared(), (arguments, keywords)
        reply = self._ask([call, shared.links(call)])
        self._replies.append(pickle.dumps(reply))
        if reply[0]:
            self.errors[len(self._replies) - 1] = _error(*reply[0])
        return self._received(len(self._replies) - 1, reply, shared)

    def worth(self, check: Callable[..., Any]) -> Passed:
        """What it shows that a property passed."""
        if not self._replies:
            return "untested"
        if self.errors and self._swallows_errors(check):
            return "untested"
        if any(self._failure(check, fault) for fault in self._wrong_answers()):
            return "tested"
        return "ran" if self._failure(check, _raising) else "untested"

    def _received(self, number: int, reply: Any, shared: Shared) -> Any:
        _, message, links = reply
        result, changes = shared.linked(message, links)
        shared.apply(changes)
        if number in self.errors:
            raise self.errors[number]
        return result

    def _swallows_errors(self, check: Callable[..., Any]) -> bool:
        """Whether any error would have passed, though the property does not demand one."""

        def other_error(number: int, call: Callable[[], Any], arguments: list[Any]) -> Any:
            return _raising(number, call, arguments) if number in self.errors else call()

        def no_error(number: int, call: Callable[[], Any], _: list[Any]) -> Any:
            return _Untouchable() if number in self.errors else call()

        if self._failure(check, other_error):
            return False
        failure = self._failure(check, no_error)
        return failure is None or isinstance(failure, TypeError | AttributeError)

    def _wrong_answers(self) -> Iterator[_Fault]:
        # None is first, since nearly every property fails on it at once, where a wrong number might make it loop.
        changes: list[Callable[[Any], Any]] = [
            lambda _: None,
            spoiled,
            partial(spoiled, change=lambda number: -abs(number) - _LARGE),
            partial(spoiled, change=lambda number: abs(number) + _LARGE),
            partial(spoiled, change=lambda number: number * 0),
            partial(spoiled, change=lambda number: number * 0 + math.nan),
            _shortened,
        ]
        last = len(self._replies) - 1
        for change in changes:
            yield partial(self._changed_result, change, 0)
            if last:
                yield partial(self._changed_result, change, last)
                yield partial(self._changed_result, change, None)
        yield _returning_an_argument
        yield _changing_the_arguments

    def _changed_result(
        self, change: Callable[[Any], Any], only: int | None, number: int, call: Callable[[], Any], _: list[Any]
    ) -> Any:
        if only not in (None, number):
            return call()
        return change(None if number in self.errors else call())

    def _failure(self, check: Callable[..., Any], fault: _Fault) -> BaseException | None:
        """How the property fails with a faulty routine, if it does."""
        replies = enumerate(self._replies)

        def routine(*arguments: Any, **keywords: Any) -> Any:
            number, reply = next(replies, (0, b""))
            if not reply:
                raise _Unrecorded
            shared = Shared()
            shared.links((arguments, keywords))
            call = partial(self._received, number, pickle.loads(reply), shared)
            return fault(number, call, [*arguments, *keywords.values()])

        try:
            return None if check(routine, **pickle.loads(self._inputs)) else AssertionError()
        except BaseException as error:
            return None if is_skip(error) else error


def _shortened(result: Any) -> Any:
    is_sequence = result.ndim if isinstance(result, np.ndarray) else isinstance(result, list | tuple | str)
    return result[:-1] if is_sequence else math.nan


def _raising(number: int, call: Callable[[], Any], arguments: list[Any]) -> Any:
    raise _Unforeseen


def _returning_an_argument(number: int, call: Callable[[], Any], arguments: list[Any]) -> Any:
    """It also leaves undone what the routine does in place."""
    return arguments[0] if arguments else None


def _changing_the_arguments(number: int, call: Callable[[], Any], arguments: list[Any]) -> Any:
    result = call()
    for each in arguments:
        if isinstance(each, np.ndarray) and each.flags.writeable:
            each[...] = spoiled(each)
        elif isinstance(each, list):
            each[:] = spoiled(each)
        elif isinstance(each, dict | set):
            each.update(spoiled(each))
    return result


def _error(kind: str, message: str) -> Exception:
    """A property may expect an error, so it gets one of the same built-in class."""
    known = getattr(builtins, kind, None)
    usable = isinstance(known, type) and issubclass(known, Exception) and not kind.startswith(_UNUSUAL)
    return known(message) if usable and known else Exception(message)
