"""What every constraint satisfaction problem provides."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from typing import Any

Variable = Any  # hashable; need be neither orderable nor truthy
Value = Any  # likewise
Assignment = dict[Variable, Value]
Domains = dict[Variable, list[Value]]
Relation = Callable[[Value, Value], bool]


class CSP(ABC):
    """Variables, the values that each may take, and constraints between pairs of them.

    Two variables are neighbours if a constraint joins them. Each lists the other, and no variable
    lists itself. A solution gives every variable a value and breaks no constraint.
    """

    variables: list[Variable]
    domains: Domains
    neighbors: dict[Variable, list[Variable]]

    @abstractmethod
    def allows(self, x: Variable, a: Value, y: Variable, b: Value) -> bool:
        """Whether x = a and y = b may stand together, where `x` and `y` are neighbours.

        This equals `allows(y, b, x, a)`, though the constraint may be one like x < y.
        """


class RelationCSP(CSP):
    """A CSP written out in full. A constraint `(x, relation, y)` asks that `relation(a, b)` hold.

    >>> from operator import lt
    >>> RelationCSP({"x": [1, 2], "y": [1, 2]}, [("x", lt, "y")]).allows("y", 2, "x", 1)
    True
    """

    def __init__(
        self,
        domains: Mapping[Variable, Iterable[Value]],
        constraints: Iterable[tuple[Variable, Relation, Variable]],
    ) -> None:
        self.variables = list(domains)
        self.domains = {variable: list(values) for variable, values in domains.items()}
        self.neighbors = {variable: [] for variable in domains}
        self.relations: dict[tuple[Variable, Variable], list[Relation]] = {}
        for x, relation, y in constraints:
            self.relations.setdefault((x, y), []).append(relation)
            if y not in self.neighbors[x]:
                self.neighbors[x].append(y)
                self.neighbors[y].append(x)

    def allows(self, x: Variable, a: Value, y: Variable, b: Value) -> bool:
        forwards = all(holds(a, b) for holds in self.relations.get((x, y), ()))
        return forwards and all(holds(b, a) for holds in self.relations.get((y, x), ()))


class Queens(CSP):
    """Place `size` queens so that none attacks another. Variables are columns, values are rows."""

    def __init__(self, size: int) -> None:
        self.variables = list(range(size))
        self.domains = {column: list(range(size)) for column in self.variables}
        self.neighbors = {x: [y for y in self.variables if y != x] for x in self.variables}

    def allows(self, x: int, a: int, y: int, b: int) -> bool:
        return a != b and abs(a - b) != abs(x - y)
