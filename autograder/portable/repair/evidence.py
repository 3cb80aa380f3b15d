"""What the runs of a program say about where its fault lies."""

import ast
import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from .trials import Observation, Outcome, Span

_MAX_NAME = 60


class Evidence:
    """A summary of observed runs. It comes from a worker, so it only ever orders the edits."""

    def __init__(self, runs: Sequence[tuple[Outcome, Observation]]) -> None:
        failed = [(outcome, seen) for outcome, seen in runs if outcome.verdict != "passed"]
        self.failures = len(failed)
        self._failing = Counter(place for _, seen in failed for place in set(seen.lines))
        self._all = Counter(place for _, seen in runs for place in set(seen.lines))
        self.raised_at = {outcome.raised_at for outcome, _ in failed if outcome.raised_at}
        self.errors = sorted({outcome.error for outcome, _ in failed if outcome.error})
        self._types: defaultdict[Span, set[str]] = defaultdict(set)
        # By type: each method's number of arguments, and the types of each other attribute.
        self.methods: defaultdict[str, dict[str, int]] = defaultdict(dict)
        self.attributes: defaultdict[str, dict[str, frozenset[str]]] = defaultdict(dict)
        for _, seen in runs:
            for span, names in seen.types.items():
                self._types[span].update(names)
            for kind, members in seen.members.items():
                self._note_members(kind, members)

    def _note_members(self, kind: str, members: Mapping[str, int | str]) -> None:
        attributes, methods = self.attributes[kind], self.methods[kind]
        for name in filter(_is_member, members):
            if isinstance(member := members[name], int):
                methods[name] = member
            else:
                known = attributes.get(name, frozenset())
                attributes[name] = known if member in ("", "NoneType") else known | {member}

    def ran(self, file: str, line: int) -> bool:
        return (file, line) in self._all

    def innocence(self, file: str, line: int) -> float | None:
        """How unlikely the statement is to be at fault, or None if no failing case runs it.

        This is Ochiai's measure on the scale of an edit's rarity. A statement that some failing
        case does not run cannot be the only fault, and is put further back.
        """
        failing = self._failing[file, line]
        if not failing:
            return None
        ochiai = failing / math.sqrt(self.failures * self._all[file, line])
        innocence = 2.5 * (1 - ochiai) + 1.5 * (failing < self.failures)
        return round(innocence + 1.5 * (bool(self.raised_at) and not self.raised(file, line)), 3)

    def raised(self, file: str, line: int) -> bool:
        return (file, line) in self.raised_at

    def types(self, file: str, node: ast.expr | ast.arg) -> frozenset[str]:
        span = file, node.lineno, node.col_offset, node.end_lineno or 0, node.end_col_offset or 0
        return frozenset(self._types.get(span, ()))


def _is_member(name: str) -> bool:
    return len(name) < _MAX_NAME and name.isidentifier()
