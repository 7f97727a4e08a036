"""Running a program over many seeds and styles, and measuring how much its results differ."""

from hearth.corpus.batch import Batch
from hearth.corpus.batch import parse_seeds as parse_seeds
from hearth.corpus.batch_folder import run_batch
from hearth.corpus.executors import Cluster, Cores
from hearth.corpus.program import Program
from hearth.corpus.records import Record
from hearth.corpus.replay import Replay as Replay
from hearth.corpus.replay import replay as replay
from hearth.corpus.signature import signature
from hearth.corpus.summary import summarise
from hearth.corpus.user_errors import BadInput

# The other names imported above are not public.
__all__ = ["BadInput", "Batch", "Cluster", "Cores", "Program", "Record", "run_batch", "signature", "summarise"]
