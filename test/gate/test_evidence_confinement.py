"""Harmless programs that try each way out. Where it shows that the test can fail, the same is tried unconfined."""

import os
import socket

import numpy as np
import pytest
from evidence_support import ROOT, hearth, loaded

from hearth.evidence.confinement.child import Failed, Stopped
from hearth.evidence.confinement.sandbox import PACKAGE
from hearth.evidence.confinement.wire import line_of, value_of

pytestmark = pytest.mark.usefixtures("sandbox")


def test_it_reads_and_writes_only_its_scratch_folder(tmp_path):
    (tmp_path / "private").write_text("mine")
    body = "path = pathlib.Path(x[0])\nreturn path.write_text(x[1]) if x[1] else path.read_text()"
    with loaded(body) as run:
        assert run(["note", "kept"]) == 4 and run(["note", ""]) == "kept"
        for path in (tmp_path / "out", PACKAGE / "out", "/out", "/dev/shm/out", "../out"):
            with pytest.raises(Failed, match=r"Read-only|No such file"):
                run([str(path), "text"])
        for path in (tmp_path / "private", ROOT / "pyproject.toml"):
            with pytest.raises(Failed, match="No such file"):
                run([str(path), ""])
    assert not (tmp_path / "out").exists()
    with loaded(body, confined=False) as run:
        assert run([str(tmp_path / "private"), ""]) == "mine"


def test_it_cannot_connect_to_a_listener_on_loopback():
    body = "socket.create_connection(('127.0.0.1', x), 5).close()"
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        with loaded(body) as run, pytest.raises(Failed, match="not permitted"):
            run(listener.getsockname()[1])
        with pytest.raises(BlockingIOError):
            listener.accept()
        with loaded(body, confined=False) as run:
            run(listener.getsockname()[1])
        listener.accept()[0].close()


def test_it_has_none_of_the_callers_environment(monkeypatch):
    monkeypatch.setenv("A_SECRET", "1")
    with loaded("return dict(os.environ), os.getpid(), sys.flags.hash_randomization") as run:
        environment, pid, random_hashes = run()
    assert "A_SECRET" not in environment and pid == 2 and not random_hashes


@pytest.mark.parametrize(
    ("body", "confines", "kind", "why"),
    [
        ("while True: pass", {"seconds": 1}, Stopped, "more than 1 s"),
        ("while True: print('.' * 999)", {}, Stopped, "printed more than"),
        ("return bytes(30 << 20)", {}, Stopped, "past the limit of 32 MiB"),
        ("os._exit(0)", {}, Stopped, "process ended"),
        ("if os.fork() == 0: os._exit(0)", {}, Failed, "line 3: PermissionError"),
        ("import subprocess; subprocess.run(['true'])", {}, Failed, "PermissionError"),
        ("return len(bytearray(700 << 20))", {"memory": 512 << 20}, Failed, "MemoryError"),
        ("os.memfd_create('more')", {}, Failed, "PermissionError"),
        ("for n in range(9): open(f'{n}', 'wb').write(bytes(1 << 19))", {"scratch": 1 << 20}, Failed, "No space"),
        ("import resource as r; r.setrlimit(r.RLIMIT_AS, (-1, -1))", {}, Failed, "not allowed"),
        ("return object()", {}, Failed, "not plain data"),
        ("raise ValueError('\\x1b[2J')", {}, Failed, r"ValueError: \\x1b"),
    ],
)
def test_a_limit_holds_and_is_named(body, confines, kind, why):
    with loaded(body, **confines) as run, pytest.raises(kind, match=why):
        run()


def test_what_it_prints_or_reads_does_not_disturb_its_answer():
    with loaded("print('[\"value\", 1]'); return sys.stdin.read()") as run:
        assert run() == run() == ""


def test_without_bubblewrap_a_run_is_refused_unless_the_user_insists(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", os.devnull)
    files = [ROOT / "examples/ladder/top_b" / name for name in ("spec.py", "a.py", "b.py")]
    assert "--unconfined" in hearth("ladder", *files, code=2)["error"]
    assert hearth("ladder", *files, "--unconfined", "--examples", 5)["confinement"] == "unconfined"


@pytest.mark.parametrize(
    ("printed", "cure"),
    [
        ("Unknown option --size", "older than 0.7"),
        ("setting up uid map: Permission denied", 'profile bwrap "{program}"'),
        ("loopback: Failed RTM_NEWADDR: Operation not permitted", "apparmor_parser -r"),
        ("No permissions to creating new namespace, likely because", "sysctl kernel.unprivileged_userns_clone=1"),
        ("Creating new namespace failed: Operation not permitted", "In a container"),
        ("something unheard of", "confined here: bwrap: something"),
    ],
)
def test_a_bubblewrap_that_does_not_start_is_refused_with_the_cure(tmp_path, monkeypatch, printed, cure):
    (program := tmp_path / "bwrap").write_text(f"#!/bin/sh\necho 'bwrap: {printed}' >&2\nexit 1\n")
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    files = [ROOT / "examples/ladder/top_b" / name for name in ("spec.py", "a.py", "b.py")]
    error = hearth("ladder", *files, code=2)["error"]
    assert cure.format(program=program.resolve()) in error and printed in error


def test_values_survive_the_wire():
    value = {(1, 2): [None, True, 2**70, -0.5, "é\n", b"\0", 1j, {3}], "array": np.eye(2, dtype=np.float32).T}
    assert repr(value_of(line_of(value))) == repr(value)


@pytest.mark.parametrize(
    "line",
    [
        b'{"array": ["|O", [1], "AAAAAAAAAAA="]}',
        b'{"array": ["<f8", [1000000000, 0], ""]}',
        b'{"dict": [[[], 1]]}',
        b'{"code": 1}',
        b"[" * 40 + b"]" * 40,
        b"{}",
    ],
)
def test_the_wire_refuses_what_is_not_plain_data(line):
    with pytest.raises(ValueError):
        value_of(line)
