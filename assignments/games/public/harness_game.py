"""A game given as a table, which records what is asked of it.

A table is a dict. Nodes are numbered from 0, the state that the student is given, and `first` is
to move there. `kids[n]` lists node n's children; it is `[]` if the game is over there, and None
if play goes on by forced moves. `values[n]` is a terminal node's utility, or another's estimate.
`style` says which values stand for states and actions, and `budget` limits the moves made.
"""

from string import ascii_uppercase
from typing import Any

from autograder.portable.attempt import Record
from reference.games.game import MAX, MIN, Game

Table = dict[str, Any]

# Outside the "letters" style, the game began at another state, and still lists a move when it
# is over. Both lead to a node that no correct search visits.
ASTRAY, BEGINNING = -1, -2
_FALSY = [0, "", (), frozenset(), b""]
_FORCED_MOVES = 6  # beyond any depth limit


class Token:
    """Can be hashed and tested for equality, and nothing more."""

    def __init__(self, label: str) -> None:
        self.label = label

    def __repr__(self) -> str:
        return f"<{self.label}>"

    def __hash__(self) -> int:
        return hash(self.label)

    def __eq__(self, other: object) -> bool:
        return type(other) is Token and other.label == self.label


def name(table: Table, node: int) -> str:
    if node < 0:
        return "elsewhere" if node == ASTRAY else "initial"
    if node >= len(table["kids"]):
        forced, origin = divmod(node, len(table["kids"]))
        return f"{name(table, origin)}+{forced}"
    if "names" in table:
        return str(table["names"][node])
    return ascii_uppercase[node] if node < 26 else f"n{node}"


def _assorted(number: int) -> Any:
    return _FALSY[number] if 0 <= number < len(_FALSY) else number


class TableGame(Game):
    """The k-th forced move after node n leads to node n + k * len(kids), with n's estimate."""

    def __init__(self, table: Table, record: Record) -> None:
        self._table, self._record = table, record
        self._kids, self._values = table["kids"], table["values"]
        self._count, self._style = len(self._kids), table.get("style", "letters")
        self._moves_left = table.get("budget", 10**9)
        self._players = (MAX, MIN) if table["first"] == MAX else (MIN, MAX)
        self._nodes: dict[Any, int] = {}
        self._states: dict[int, Any] = {}
        self._moves: dict[int, dict[Any, int]] = {}
        self.plies: dict[int, int] = {}
        self.read: dict[int, None] = {}  # the nodes scored, in order, each once
        self.root = self.initial = self.state(0, 0)
        if self._style != "letters":
            self._players = (self._players[0].lower().upper(), self._players[1].lower().upper())
            if self._kids[0] and table.get("depth") != 0:
                self.initial = self.state(BEGINNING, -1)
        self._as_given = self.initial, len(vars(self)) + 1

    def __repr__(self) -> str:
        return "<a game>"

    def __deepcopy__(self, memo: object) -> "TableGame":
        return self

    def note_changes(self) -> None:
        if (self.initial, len(vars(self))) != self._as_given:
            self._record.changed_arguments = True

    def state(self, node: int, ply: int) -> Any:
        state: Any
        if self._style in ("letters", "objects"):
            label = name(self._table, node)
            state = label if self._style == "letters" else Token(label)
        else:
            state = node - 1 if self._style == "numbers" else _assorted(node)
        self._nodes[state], self.plies[node] = node, ply
        if self._style != "objects":  # equal objects are made anew each time
            self._states[node] = state
        return state

    def node(self, state: Any) -> int:
        try:
            return self._nodes[state]
        except (KeyError, TypeError):
            raise ValueError(f"{state!r} is not a state of this game") from None

    def children(self, node: int) -> list[int]:
        if node < 0:
            return [ASTRAY] if node == BEGINNING else []
        if node < self._count and self._kids[node] is not None:
            return self._kids[node]  # type: ignore[no-any-return]
        last = self._table.get("depth", 0) + self._table.get("iterations", 0) + _FORCED_MOVES
        return [node + self._count] if node // self._count < last else []

    def moves(self, node: int) -> dict[Any, int]:
        """The child that each action leads to."""
        if node not in self._moves:
            style, table = self._style, self._table
            children = self.children(node) or [ASTRAY] * (style != "letters" and node != ASTRAY)
            actions: list[Any]
            if style in ("numbers", "falsy"):
                actions = [*map(int if style == "numbers" else _assorted, range(len(children)))]
            else:
                actions = [f"to {name(table, child)}" for child in children]
                actions = actions if style == "letters" else [*map(Token, actions)]
            self._moves[node] = dict(zip(actions, children, strict=True))
        return self._moves[node]

    def reached_by(self, action: Any) -> int | None:
        """The root's child that `action` leads to, if it is a legal move."""
        return next((child for move, child in self.moves(0).items() if move == action), None)

    def to_move(self, state: Any) -> str:
        return self._players[self.plies[self.node(state)] % 2]

    def actions(self, state: Any) -> list[Any]:
        return [*self.moves(self.node(state))]

    def result(self, state: Any, action: Any) -> Any:
        node = self.node(state)
        try:
            child = (self._moves.get(node) or self.moves(node))[action]
        except (KeyError, TypeError):
            raise ValueError(f"{action!r} is not an action in {state!r}") from None
        if child == ASTRAY and node > 0:
            self._record.played_on = True
        self._moves_left -= 1
        if self._moves_left < 0:
            raise self._record.over_budget()
        if child in self._states:
            return self._states[child]
        return self.state(child, self.plies[node] + 1)

    def is_terminal(self, state: Any) -> bool:
        return not self.children(self.node(state))

    def utility(self, state: Any) -> Any:
        node = self.node(state)
        if self.children(node):
            raise ValueError(f"{state!r} is not terminal, so it has no utility")
        return self._score(node, truly=node < self._count)

    def estimate(self, state: Any) -> Any:
        node = self.node(state)
        return self._score(node, truly=bool(self.children(node)))

    def _score(self, node: int, *, truly: bool) -> Any:
        """A score that no correct search uses is made to differ from the one in the table."""
        if node < 0:
            return 777
        self.read[node % self._count] = None
        value = self._values[node % self._count]
        return value if truly else 100.5 - value
