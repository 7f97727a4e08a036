"""Finding out whether a property that passed could have failed. This runs inside the spec's sandbox.

The property is run again on the same input, with the routine's recorded answers made wrong: `None`, other numbers and
text, a shorter or longer result, one wrong field, or a changed argument. It must refuse one of them, by returning
False, by `assert` or `raise`, or by failing to parse or look up an answer of the right shape. An accidental error, as
from `len(None)`, is no check.

So an input does not count if the property holds whatever the answer, skips it, returns early, or catches an error that
it does not demand.
"""

import builtins
import dis
import inspect
import pickle
import sys
import traceback
from collections.abc import Callable, Iterator
from functools import partial
from types import CodeType, FrameType
from typing import Any, Literal

import numpy as np

from hearth.evidence.ladder.shared_containers import SharedContainers
from hearth.evidence.ladder.wrong_values import changes_for, spoiled

#: What came of a property that did not fail. "Ran" means that only an error of the routine would have failed it.
Passed = Literal["tested", "ran", "untested"]
#: Given a call's number, the call itself and its arguments, this returns or raises in the routine's place.
_Fault = Callable[[int, Callable[[], Any], list[Any]], Any]

#: Errors that cannot be made from a message alone.
_UNUSUAL = ("Unicode", "ExceptionGroup")
#: A wrong answer has made a property loop if it runs this many lines, and `_LOOPING_FACTOR` times as many as it did.
_LOOPING_LINES = 20_000
_LOOPING_FACTOR = 10


def is_skip(error: BaseException) -> bool:
    """Whether it comes from Hypothesis's `assume` or `reject`."""
    return type(error).__name__ == "UnsatisfiedAssumption"


class _Unrecorded(BaseException):
    """The property makes more calls than it did, so it depends on the answers."""


class _Looping(BaseException):
    """The property does not end, so it does not accept the answers."""


class _LineLimit:
    """A trace function that counts the lines that are run in one file."""

    def __init__(self, file: str, most: float) -> None:
        self._file = file
        self._most = most
        self.lines = 0

    def __call__(self, frame: FrameType, event: str, _: Any) -> Any:
        if frame.f_code.co_filename != self._file:
            return None
        self.lines += 1
        if self.lines > self._most:
            raise _Looping
        return self


class _Unforeseen(Exception):
    """Only a property that catches every error catches this one."""


class _Untouchable:
    """A result that cannot be used in any way."""

    def _refuse(self, *_: Any, **__: Any) -> Any:
        raise TypeError

    __eq__ = __ne__ = __bool__ = __array__ = _refuse


class Recording:
    """Stands in for the routine while a property runs on one input, and records the routine's answers."""

    def __init__(self, ask: Callable[[Any], Any], inputs: dict[str, Any]) -> None:
        self._ask = ask
        # These pickles never leave this process.
        self._inputs = pickle.dumps(inputs)
        self._replies: list[bytes] = []
        #: The errors of the routine that were raised in the property, by the number of their call.
        self.errors: dict[int, Exception] = {}

    def routine(self, *arguments: Any, **keywords: Any) -> Any:
        shared = SharedContainers()
        call = (arguments, keywords)
        reply = self._ask([call, shared.links(call)])
        self._replies.append(pickle.dumps(reply))
        if reply[0]:
            self.errors[len(self._replies) - 1] = _error(*reply[0])
        return self._received(len(self._replies) - 1, reply, shared)

    def strength_of_pass(self, check: Callable[..., Any]) -> Passed:
        """Return whether a property that passed could have failed on this input."""
        if not self._replies:
            return "untested"
        if self.errors and self._swallows_errors(check):
            return "untested"
        if any(self._refuses(check, fault, is_plausible) for fault, is_plausible in self._wrong_answers(check)):
            return "tested"
        return "ran" if self._failure(check, _raising) else "untested"

    def _received(self, number: int, reply: Any, shared: SharedContainers) -> Any:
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

    def _wrong_answers(self, check: Callable[..., Any]) -> Iterator[tuple[_Fault, bool]]:
        """Yield faulty routines, each with whether it keeps the type and shape of the right answer."""
        last = len(self._replies) - 1
        _, (answer, _), _ = pickle.loads(self._replies[0])
        for change in changes_for(_code_of(check), answer):
            for only in (0, last, None) if last else (0,):
                yield partial(self._changed_result, change.apply, only), change.is_plausible
        yield _returning_an_argument, False
        yield _changing_the_arguments, True

    def _refuses(self, check: Callable[..., Any], fault: _Fault, is_plausible: bool) -> bool:
        """Whether the property refuses a wrong answer. An accidental error, as from `len(None)`, does not count."""
        file = _code_of(check).co_filename
        failure = self._limited_failure(check, fault, _LineLimit(file, _LOOPING_LINES))
        if isinstance(failure, _Looping):
            usual = _LineLimit(file, float("inf"))
            self._limited_failure(check, lambda _, call, __: call(), usual)
            if _LOOPING_FACTOR * usual.lines > _LOOPING_LINES:
                failure = self._limited_failure(check, fault, _LineLimit(file, _LOOPING_FACTOR * usual.lines))
        if failure is None:
            return False
        if isinstance(failure, AssertionError) or not isinstance(failure, Exception) or _is_raised_in(file, failure):
            return True
        return is_plausible and isinstance(failure, ValueError | LookupError)

    def _limited_failure(self, check: Callable[..., Any], fault: _Fault, limit: _LineLimit) -> BaseException | None:
        earlier = sys.gettrace()
        sys.settrace(limit)
        try:
            with np.errstate(all="ignore"):
                return self._failure(check, fault)
        finally:
            sys.settrace(earlier)

    def _changed_result(
        self, change: Callable[[Any], Any], only: int | None, number: int, call: Callable[[], Any], _: list[Any]
    ) -> Any:
        if only not in (None, number):
            return call()
        return change(None if number in self.errors else call())

    def _failure(self, check: Callable[..., Any], fault: _Fault) -> BaseException | None:
        """Run the property with a faulty routine, and return its failure or None."""
        replies = enumerate(self._replies)

        def routine(*arguments: Any, **keywords: Any) -> Any:
            number, reply = next(replies, (0, b""))
            if not reply:
                raise _Unrecorded
            shared = SharedContainers()
            shared.links((arguments, keywords))
            call = partial(self._received, number, pickle.loads(reply), shared)
            return fault(number, call, [*arguments, *keywords.values()])

        try:
            return None if check(routine, **pickle.loads(self._inputs)) else AssertionError()
        except BaseException as error:
            return None if is_skip(error) else error


def _code_of(check: Callable[..., Any]) -> CodeType:
    """Return the code of a property, which may be decorated, a `partial`, or a callable object."""
    check = inspect.unwrap(check)
    if isinstance(check, partial):
        return _code_of(check.func)
    code: CodeType = (check if hasattr(check, "__code__") else type(check).__call__).__code__
    return code


def _is_raised_in(file: str, error: Exception) -> bool:
    """Whether an error comes from a `raise` statement in this file."""
    frame, _ = list(traceback.walk_tb(error.__traceback__))[-1]
    code = frame.f_code
    return code.co_filename == file and dis.opname[code.co_code[frame.f_lasti]] == "RAISE_VARARGS"


def _raising(number: int, call: Callable[[], Any], arguments: list[Any]) -> Any:
    raise _Unforeseen


def _returning_an_argument(number: int, call: Callable[[], Any], arguments: list[Any]) -> Any:
    """A faulty routine that returns its first argument, and changes nothing in place."""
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
    """Rebuild the routine's error in its built-in class, since a property may expect that class."""
    known = getattr(builtins, kind, None)
    usable = isinstance(known, type) and issubclass(known, Exception) and not kind.startswith(_UNUSUAL)
    return known(message) if usable and known else Exception(message)
