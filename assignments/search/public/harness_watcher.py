"""Makes a graph's figure follow a student's code, as they step through it."""

from autograder.portable.attempt import Record
from autograder.portable.tracing.steps import Calls, View, Watcher

from .harness_names import Graph


def watcher(graph: Graph, record: Record) -> Watcher | None:
    if not isinstance(graph, dict) or "edges" not in graph:
        return None

    def view(calls: Calls) -> View:
        opened = record.opened
        reached = [0, *(child for state in opened for child, _ in graph["edges"][state])]
        marks = {str(state): "waiting" for state in reached}
        marks |= {str(state): "done" for state in opened}
        return View(marks | {str(state): "active" for state in opened[-1:]}, {}, {})

    return view
