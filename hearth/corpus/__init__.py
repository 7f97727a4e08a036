"""Running a program over many seeds and styles, and telling how much its results differ."""

from hearth.corpus.batch import Batch, parse_seeds
from hearth.corpus.errors import BadInput
from hearth.corpus.folder import run_batch
from hearth.corpus.program import Program
from hearth.corpus.records import Case, Record
from hearth.corpus.replay import Replay, replay
from hearth.corpus.running import run_case
from hearth.corpus.signature import signature
from hearth.corpus.summary import summarise

__all__ = [
    "BadInput",
    "Batch",
    "Case",
    "Program",
    "Record",
    "Replay",
    "parse_seeds",
    "replay",
    "run_batch",
    "run_case",
    "signature",
    "summarise",
]
