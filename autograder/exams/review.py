"""What a person must settle, with a fault that many students share listed once."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from .marking import Marked
from .scripts import SMALL_CLASS, Query, Script


class Task(NamedTuple):
    query: Query  # that of the first script
    scripts: list[Script]


def tasks(everyone: Sequence[Marked]) -> list[Task]:
    """List what a person must settle. Doubts that many students share come first."""
    alike: dict[tuple[str, str, str], list[Task]] = defaultdict(list)
    for marked in everyone:
        for query in marked.queries:
            alike[query.box, query.typed, query.why].append(Task(query, [marked.script]))
    shared, single = [], []
    for group in alike.values():
        if len(group) >= SMALL_CLASS and not group[0].query.typed:
            shared.append(Task(group[0].query, [task.scripts[0] for task in group]))
        else:
            single += group
    return shared + single
