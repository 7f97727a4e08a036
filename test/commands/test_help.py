"""What `--help` says, for every command."""

import inspect
import subprocess
import sys

import pytest
import typer
from cli_support import invoke

from hearth.cli import app
from hearth.programs import PROGRAMS


def commands(group, words=()):
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        yield (*words, name), command
        if hasattr(command, "list_commands"):
            yield from commands(command, (*words, name))


COMMANDS = dict(commands(typer.main.get_command(app)))


@pytest.mark.parametrize("words", [(), *COMMANDS], ids=" ".join)
def test_the_short_help_option_works_like_the_long_one(words):
    shown = invoke(*words, "-h").output
    assert shown.startswith("Usage:")
    assert shown == invoke(*words, "--help").output


def test_every_option_and_argument_is_described():
    bare = [(*words, each.name) for words, command in COMMANDS.items() for each in command.params if not each.help]
    assert bare == []


def test_the_options_of_the_bundled_programs_are_described():
    names = {name for program in PROGRAMS.values() for name in inspect.signature(program.build).parameters}
    for command in ("build", "batch"):
        shown = invoke(command, "--help").output
        assert [name for name in names - {"seed"} if f"--{name} " not in shown] == []


def test_the_list_of_commands_imports_neither_numpy_nor_a_command():
    script = (
        "import sys; from hearth.cli import app; app(['--help'], standalone_mode=False); "
        "sys.exit(any(name.startswith(('numpy', 'hearth.cli.scenes')) for name in sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0
