"""The host's handle on a process that runs untrusted code. Nothing that the process sends is trusted."""

from __future__ import annotations

import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from tempfile import TemporaryDirectory
from threading import Thread, Timer
from typing import Any, Self

from hearth.evidence.confinement.sandbox import SandboxLimits, require_bubblewrap, start
from hearth.evidence.confinement.wire import MAX_MESSAGE_BYTES, line_of, value_of
from hearth.evidence.errors import Transient
from hearth.evidence.text import printable

_SECONDS_TO_START = 60
_STDERR_TAIL = 300  # bytes kept, to explain why a process ended


class Failed(Exception):
    """Untrusted code raised an error. `kind` names the built-in class that it is, or derives from."""

    def __init__(self, why: str = "", kind: str = "Exception") -> None:
        super().__init__(why)
        self.kind = kind


class Stopped(Failed):
    """Untrusted code exceeded a limit, or ended its process."""


class Forbidden(Stopped):
    """Untrusted code tried something that is forbidden."""


class Child:
    """An instance of a service class, named as `module:Class`, in its own process. It is never restarted."""

    def __init__(self, service: str, limits: SandboxLimits) -> None:
        if limits.confined:
            require_bubblewrap()
        self._limits = limits
        self._folder = TemporaryDirectory(prefix="hearth-", ignore_cleanup_errors=True)
        self._why_stopped = ""
        self._printed = 0
        self._stderr_tail = b""
        arguments = ["-m", f"{__package__}.guest", service, str(limits.memory), str(limits.scratch)]
        arguments += [str(module.parent) for module in limits.modules]
        try:
            self._process = start(arguments, limits, self._folder.name)
        except OSError as error:
            self._folder.cleanup()
            raise Transient(f"no process could be started: {error}") from error
        self._stderr_reader = Thread(target=self._read_stderr, daemon=True)
        self._stderr_reader.start()
        try:
            self._exchange(b"", _SECONDS_TO_START)
        except Stopped as error:
            # No untrusted code has run yet. Later, it could end its own process to fake a transient failure.
            self.close()
            raise Transient(f"the sandbox did not start: {error}") from error

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def call(
        self,
        method: str,
        *arguments: Any,
        answer: Callable[[Any], Any] | None = None,
        hear: Callable[[Any], None] | None = None,
    ) -> Any:
        """Call a method of the service and return its value.

        `answer` replies to the service's questions, and may call it in turn. `hear` receives the messages that need no
        reply.
        """
        line = line_of(["call", [method, *arguments]])
        while True:
            match self._exchange(line, self._limits.seconds):
                case ["value", value]:
                    return value
                case ["error", why, str(kind)]:
                    raise Failed(printable(why), kind)
                case ["forbidden", why]:
                    raise Forbidden(self._stop(printable(why)))
                case ["ask", question] if answer:
                    line = line_of(["answer", answer(question)])
                case ["tell", news] if hear:
                    hear(news)
                    line = b""
                case _:
                    raise Stopped(self._stop("it sent an unexpected message"))

    def close(self) -> None:
        self._stop("it was closed")
        self._stderr_reader.join(1)
        with suppress(OSError):  # what was last sent may never have been read
            self._process.__exit__(None, None, None)
        self._process.wait()
        self._folder.cleanup()

    def _exchange(self, line: bytes, seconds: float) -> Any:
        """Send one line and return the decoded reply, killing the process if it takes more than `seconds`."""
        assert self._process.stdin and self._process.stdout
        if self._why_stopped:
            raise Stopped(self._why_stopped)
        self._printed = 0
        alarm = Timer(seconds, self._stop, [f"it took more than {seconds:g} s"])
        alarm.start()
        try:
            with suppress(OSError):
                self._process.stdin.write(line)
                self._process.stdin.flush()
            reply = self._process.stdout.readline(MAX_MESSAGE_BYTES)
        finally:
            alarm.cancel()
        if len(reply) == MAX_MESSAGE_BYTES:
            self._stop(f"its answer is past the limit of {MAX_MESSAGE_BYTES >> 20} MiB")
        elif not reply.endswith(b"\n"):
            self._stderr_reader.join(1)
            self._stop(printable(f"its process ended. {self._stderr_tail.decode(errors='replace')}"))
        if self._why_stopped:
            raise Stopped(self._why_stopped)
        try:
            return value_of(reply)
        except ValueError as error:
            raise Stopped(self._stop(printable(f"its answer cannot be read: {error}"))) from error

    def _read_stderr(self) -> None:
        assert self._process.stderr
        while printed := os.read(self._process.stderr.fileno(), 1 << 16):
            self._printed += len(printed)
            self._stderr_tail = (self._stderr_tail + printed)[-_STDERR_TAIL:]
            if self._printed > self._limits.output:
                self._stop(f"it printed more than {self._limits.output:,} bytes")

    def _stop(self, why: str) -> str:
        """Kill the process, and return the first reason that was given for stopping it."""
        if not self._why_stopped:
            self._why_stopped = why
            with suppress(OSError):
                if sys.platform == "win32":
                    self._process.kill()
                else:
                    os.killpg(self._process.pid, signal.SIGKILL)
        return self._why_stopped
