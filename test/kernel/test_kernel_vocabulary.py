"""The kernel knows components, contracts and blocks. What a tree or a roof is belongs to other packages."""

import re
from pathlib import Path

import hearth.kernel

SOURCES = {path: path.read_text("utf-8") for path in Path(hearth.kernel.__file__).parent.rglob("*.py")}
#: The tables that are about any block, whatever it is made of or used for.
GENERAL_TABLES = {"air", "block_ids", "collides", "sensitive", "waterloggable", "wet"}


def test_the_kernel_reads_only_general_tables_of_blocks():
    used = {name for text in SOURCES.values() for name in re.findall(r"\btables\.(\w+)", text)}
    assert used and used <= GENERAL_TABLES
    assert not [path for path, text in SOURCES.items() if "hearth.blocks.tables import" in text]


def test_the_kernel_does_not_speak_of_leaves_soil_or_roofs():
    words = re.compile(r"(?<![a-z])(leaf|_leaves|foliage|crown|trunk|soil|roof|persistent)", re.IGNORECASE)
    assert {path.name: words.findall(text) for path, text in SOURCES.items() if words.search(text)} == {}
