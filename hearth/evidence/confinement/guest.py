"""The inside of the sandbox: it makes one service, and calls its methods for the host.

Each message is a kind and a value. The host sends `call`, and gets `value` or `error`. Before that, a service may
`ask` the host something, and takes further calls until the `answer` comes. It may also `tell` the host
something, and go on at once.
"""

import linecache
import os
import sys
import traceback
from importlib import import_module
from importlib.util import decode_source
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

from hearth.evidence.confinement.wire import line_of, value_of

_OPEN_FILES = 256


class Host:
    """The connection to the host process, which each service is given."""

    def __init__(self, service: str) -> None:
        # Whatever untrusted code prints or reads must stay off the two pipes.
        self._in = os.fdopen(os.dup(0), "rb")
        self._out = os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        self._files: set[str] = set()
        module, _, name = service.partition(":")
        self._service = getattr(import_module(module), name)(self)

    def ask(self, question: Any) -> Any:
        """Send the host a question and return its answer, serving any calls that come first."""
        self._send(line_of(["ask", question]))
        return self.serve()

    def tell(self, news: Any) -> None:
        """Send the host a message that needs no reply."""
        self._send(line_of(["tell", news]))

    def serve(self) -> Any:
        """Run the host's calls until it sends an answer, and return that."""
        while line := self._in.readline():
            kind, value = value_of(line)
            if kind == "answer":
                return value
            try:
                reply = line_of(["value", getattr(self._service, value[0])(*value[1:])])
            except (Exception, SystemExit) as error:
                built_in = next(each for each in type(error).__mro__ if each.__module__ == "builtins")
                reply = line_of(["error", self.explained(error), built_in.__name__])
            self._send(reply)
        os._exit(0)

    def load(self, name: str, source: bytes) -> ModuleType:
        """Run an untrusted file as a module."""
        module = sys.modules["foreign"] = ModuleType("foreign")
        module.__file__ = name = Path(name).name
        code = compile(source, name, "exec", dont_inherit=True)
        linecache.cache[name] = (len(source), None, decode_source(source).splitlines(keepends=True), name)
        self._files.add(name)
        exec(code, vars(module))
        return module

    def explained(self, error: BaseException) -> str:
        """Describe an error, with the line of the untrusted file that led to it."""
        if isinstance(error, SyntaxError) and error.lineno:
            return f"{error.filename}, line {error.lineno}: {error.msg}"
        what = f"{type(error).__name__}: {error}".removesuffix(": ")
        return self._at_own_line(what, traceback.extract_tb(error.__traceback__))

    def abort(self, why: str) -> NoReturn:
        """End the run with an error that untrusted code cannot catch."""
        self._send(line_of(["forbidden", self._at_own_line(why, traceback.extract_stack())]))
        os._exit(1)

    def _at_own_line(self, what: str, frames: traceback.StackSummary) -> str:
        own = [frame for frame in frames if frame.filename in self._files]
        return f"{own[-1].filename}, line {own[-1].lineno}: {what}" if own else what

    def _send(self, line: bytes) -> None:
        sys.stdout.flush()
        self._out.write(line)
        self._out.flush()


def main(service: str, memory: str, scratch: str, *folders: str) -> None:
    if sys.platform == "linux":
        import resource

        limits = {resource.RLIMIT_AS: int(memory), resource.RLIMIT_FSIZE: int(scratch), resource.RLIMIT_CORE: 0}
        for kind, most in (limits | {resource.RLIMIT_NOFILE: _OPEN_FILES}).items():
            resource.setrlimit(kind, (most, most))
    host = Host(service)
    sys.path += folders  # last and late, so that an untrusted module neither shadows another nor runs unasked
    host.ask("ready")


if __name__ == "__main__":
    main(*sys.argv[1:])
