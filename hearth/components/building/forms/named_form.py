"""What footprints, stair forms and wall finishes share: a name, and how one is looked up and checked."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, ClassVar, TypeVar

from hearth.kernel import Domain, possible_values, short_repr
from hearth.styles.naming import unknown


class NamedForm:
    """A form's name is the one that it is given, or else its class's `name`, or else that of its class."""

    #: What messages call this kind of form.
    _noun: ClassVar[str]
    #: It ends the type of the component that is built, as in `stairs.spiral`.
    name: str

    def __init_subclass__(cls) -> None:
        if "name" not in vars(cls):
            cls.name = re.sub("(?<=[a-z0-9])(?=[A-Z])", "-", cls.__name__.strip("_")).lower()

    def __init__(self, name: str = "") -> None:
        if name:
            self.name = name

    def __setattr__(self, name: str, value: object) -> None:
        # Plans are cached by their forms, so a changed form would get the plan that it had before.
        if "_in_use" in vars(self):
            raise AttributeError(f"{title(self)} is already in a program, and cannot change; make another")
        super().__setattr__(name, value)

    def _check(self, built_in: Mapping[str, Any]) -> None:
        """Raise if a setting of a program's own form is wrong."""

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.name!r})"


_Form = TypeVar("_Form", bound=NamedForm)


def form_of(given: object, kind: type[_Form], built_in: Mapping[str, _Form]) -> _Form:
    """The built-in form that a name stands for, or the program's own form. Raises for anything else."""
    if isinstance(given, str):
        if given not in built_in:
            raise ValueError(unknown(kind._noun, given, built_in))
        return built_in[given]
    if isinstance(given, type) and issubclass(given, kind):
        raise TypeError(f"{given.__name__} is a class; give an instance of it, as in {given.__name__}()")
    if not isinstance(given, kind):
        raise TypeError(f"a {kind._noun} is {', '.join(built_in)} or a {kind.__name__}, not {short_repr(given)}")
    if not (isinstance(given.name, str) and re.fullmatch(r"[\w.-]+", given.name)):
        raise ValueError(f"the name of a {kind._noun} is one word, such as 'half-turn', not {short_repr(given.name)}")
    try:
        hash(given)
    except TypeError:
        raise TypeError(f"{title(given)} must be hashable: use @dataclass(frozen=True), and tuples for lists") from None
    given._check(built_in)
    vars(given)["_in_use"] = True
    return given


def check_forms(where: str, param: object, kind: type[_Form], built_in: Mapping[str, _Form]) -> None:
    """Raise if a parameter may give something that is no form. `where` is as in `Wing(walls=...)`."""
    for option in possible_values(param):
        if option is not None and not isinstance(option, Domain):
            try:
                form_of(option, kind, built_in)
            except (TypeError, ValueError) as error:
                raise type(error)(f"{where}: {error}") from None


def title(form: NamedForm) -> str:
    """A form as messages name it."""
    return f"the {form._noun} {form.name!r}"


@contextmanager
def errors_reported_as(subject: str) -> Iterator[None]:
    """Report whatever a form's own code raises as a fault of that form."""
    try:
        yield
    except Exception as error:
        # With the first error's traceback, the command line quotes the form's own line.
        named = ValueError(f"{subject} raised {type(error).__name__}: {error}")
        raise named.with_traceback(error.__traceback__) from None
