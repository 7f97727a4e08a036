"""What is left to do while an edit spreads through a scene."""

from heapq import heappop, heappush
from typing import NamedTuple

from hearth.geometry.keys import Keys
from hearth.kernel.store.journal import Journal, Links
from hearth.kernel.store.operations import Operation
from hearth.kernel.store.records import Node, Rank


class EditTask(NamedTuple):
    """A lifted operation to lay again or, without one, a component whose reads need a review."""

    node: Node
    operation: Operation | None


class EditQueue:
    """Gives tasks in the order in which the scene was first built, so that what each depends on is done before it."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._tasks: dict[Rank, EditTask] = {}
        self._by_node: Links[str, Rank] = {}
        self._heap: list[Rank] = []  # may hold ranks whose tasks are gone
        #: Cells in which lifting may have left a flaw.
        self.disturbed: list[Keys] = []

    def add(self, node: Node, operation: Operation | None = None) -> None:
        rank = operation.rank if operation else node.rank
        if rank not in self._tasks:
            self._journal.put(self._tasks, rank, EditTask(node, operation))
            self._journal.link(self._by_node, node.id, rank)
            heappush(self._heap, rank)

    def next(self) -> EditTask | None:
        while self._heap:
            if (rank := heappop(self._heap)) in self._tasks:
                return self._take(rank)
        return None

    def cancel(self, node: Node) -> list[Operation]:
        """Drop a component's tasks, and give the operations that will now never be laid again."""
        tasks = [self._take(rank) for rank in list(self._by_node.get(node.id, ()))]
        return [task.operation for task in tasks if task.operation]

    def _take(self, rank: Rank) -> EditTask:
        task = self._tasks[rank]
        self._journal.drop(self._tasks, rank)
        self._journal.unlink(self._by_node, task.node.id, rank)
        self._journal.on_undo(heappush, self._heap, rank)
        return task
