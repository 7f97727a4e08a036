"""Hearth turns a short program and a seed into a validated Minecraft Java 1.21.1 settlement."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hearth.core import *  # noqa: F403
    from hearth.core import __all__ as __all__
else:
    # They are imported at their first use, so that `hearth --help` need not wait for numpy.

    def __getattr__(name):
        if name not in (core := import_module("hearth.core")).__all__ and name != "__all__":
            raise AttributeError(f"module 'hearth' has no attribute {name!r}")
        return getattr(core, name)

    def __dir__():
        return [*globals(), *__getattr__("__all__")]
