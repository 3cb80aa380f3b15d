"""A game given as a table, which records what is asked of it.

A table is a dict. Nodes are numbered from 0, the state that the student is given, and `first` is
to move there. `kids[n]` lists node n's children; it is `[]` if the game is over there, and None
if play goes on by forced moves. `values[n]` is a terminal node's utility, or another's estimate.
`style` says which values stand for states and actions, and `budget` limits the moves made. A `long`
game is there only to be followed to its end. A `steady` one keeps its values at any depth.
"""

from string import ascii_uppercase
from typing import Any

from autograder.portable.attempt import Record
from reference.games.game import MAX, MIN, Game

Table = dict[str, Any]

# Outside the "letters" style, the game began at another state, and still lists a move when it
# is over. Both lead to a node that no correct search visits.
OFF_THE_TREE, BEGINNING = -1, -2
_FALSY = [0, "", (), frozenset(), b""]
_FORCED_MOVES = 6  # beyond any depth limit


class Token:
    """A value that can be hashed and tested for equality, but cannot be ordered."""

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
        return "elsewhere" if node == OFF_THE_TREE else "initial"
    if node >= len(table["kids"]):
        forced, origin = divmod(node, len(table["kids"]))
        return f"{name(table, origin)}+{forced}"
    if "names" in table:
        return str(table["names"][node])
    return ascii_uppercase[node] if node < 26 else f"n{node}"


def _assorted(number: int) -> Any:
    return _FALSY[number] if 0 <= number < len(_FALSY) else number


class Place:
    """A node that has been reached. `moves` holds the child for each action, once it is needed."""

    __slots__ = ("children", "moves", "node", "ply", "state")

    def __init__(self, node: int, ply: int, state: Any, children: list[int]) -> None:
        self.node, self.ply, self.state, self.children = node, ply, state, children
        self.moves: dict[Any, int] | None = None


class Places(dict[Any, Place]):
    def __missing__(self, state: Any) -> Place:
        raise ValueError(f"{state!r} is not a state of this game")


@Game.register
class GivenGame:
    """The game that a student's code gets. It has what the handout promises, and no records."""

    def __init__(self, game: Game) -> None:
        self.initial, self.to_move, self.actions = game.initial, game.to_move, game.actions
        self.result, self.is_terminal, self.utility = game.result, game.is_terminal, game.utility

    def show(self, state: Any) -> str:
        return str(state)

    def __repr__(self) -> str:
        return "<a game>"

    def __deepcopy__(self, memo: object) -> "GivenGame":
        return self


class TableGame(Game):
    """A game that is played from a table.

    The k-th forced move after node n leads to node n + k * len(kids), which has n's estimate.
    """

    def __init__(self, table: Table, record: Record) -> None:
        self._table, self._record = table, record
        self._kids, self._values = table["kids"], table["values"]
        self._count, self._style = len(self._kids), table.get("style", "letters")
        self._moves_left = table.get("budget", 10**9)
        self._players = (MAX, MIN) if table["first"] == MAX else (MIN, MAX)
        self._reached: dict[int, Place] = {}  # by node
        self.places = Places()  # by state
        self.read: dict[int, None] = {}  # the nodes scored, in order, each once
        self._ends_passed: set[int] = set()  # finished games last asked for moves, not for a score
        self.root = self.initial = self._reach(0, 0).state
        if self._style != "letters":
            # Equal to the constants, but not the same objects, so that `is` fails.
            self._players = (self._players[0].lower().upper(), self._players[1].lower().upper())
            if self._kids[0] and table.get("depth") != 0:
                self.initial = self._reach(BEGINNING, -1).state
        self.given = GivenGame(self)
        self._as_given = vars(self.given).copy()

    def __deepcopy__(self, memo: object) -> "TableGame":
        return self

    def note_reading(self) -> None:
        self._record.read = [*self.read]
        if self._ends_passed:
            self._record.passed_an_end = True

    def note_changes(self) -> None:
        if vars(self.given) != self._as_given:
            self._record.changed_arguments = True

    def _reach(self, node: int, ply: int) -> Place:
        state: Any
        if self._style in ("letters", "objects"):
            label = name(self._table, node)
            state = label if self._style == "letters" else Token(label)
        else:
            state = node - 1 if self._style == "numbers" else _assorted(node)
        children = self._kids[node] if 0 <= node < self._count else None
        if children is None:
            children = self._beyond_the_table(node)
        place = self.places[state] = self._reached[node] = Place(node, ply, state, children)
        return place

    def _beyond_the_table(self, node: int) -> list[int]:
        if node < 0:
            return [OFF_THE_TREE] if node == BEGINNING else []
        last = self._table.get("depth", 0) + self._table.get("iterations", 0) + _FORCED_MOVES
        return [node + self._count] if node // self._count < last else []

    def _list_moves(self, place: Place) -> dict[Any, int]:
        style, table, children = self._style, self._table, place.children
        if not children and style != "letters" and place.node != OFF_THE_TREE:
            children = [OFF_THE_TREE]
        if style == "letters":
            place.moves = {f"to {name(table, child)}": child for child in children}
        elif style == "objects":
            place.moves = {Token(f"to {name(table, child)}"): child for child in children}
        else:
            spelt = int if style == "numbers" else _assorted
            place.moves = {spelt(number): child for number, child in enumerate(children)}
        return place.moves

    def node(self, state: Any) -> int:
        return self.places[state].node

    def moves(self, node: int) -> dict[Any, int]:
        """Return the child that each action leads to, from a node that has been reached."""
        place = self._reached[node]
        return place.moves or self._list_moves(place)

    def reached_by(self, action: Any) -> int | None:
        """Return the root's child that `action` leads to, or None if the move is not legal."""
        return next((child for move, child in self.moves(0).items() if move == action), None)

    def to_move(self, state: Any) -> str:
        return self._players[self.places[state].ply % 2]

    def actions(self, state: Any) -> list[Any]:
        place = self.places[state]
        if not place.children and place.node > 0:
            self._ends_passed.add(place.node)
        return [*(place.moves or self._list_moves(place))]

    def result(self, state: Any, action: Any) -> Any:
        place = self.places[state]
        try:
            node = (place.moves or self._list_moves(place))[action]
        except (KeyError, TypeError):
            raise ValueError(f"{action!r} is not an action in {state!r}") from None
        if node == OFF_THE_TREE and place.node > 0:
            self._record.played_on = True
        self._moves_left -= 1
        if self._moves_left < 0:
            raise self._record.over_budget()
        child = self._reached.get(node) or self._reach(node, place.ply + 1)
        # Equal objects are made anew each time.
        return Token(child.state.label) if self._style == "objects" else child.state

    def is_terminal(self, state: Any) -> bool:
        return not self.places[state].children

    def utility(self, state: Any) -> Any:
        place = self.places[state]
        if place.children:
            self._record.asked_too_soon = True
            raise ValueError(f"{state!r} is not terminal, so it has no utility")
        self._ends_passed.discard(place.node)
        return self._score(place.node, place.node < self._count)

    def estimate(self, state: Any) -> Any:
        place = self.places[state]
        if not place.children:
            self._ends_passed.discard(place.node)
            self._record.estimated_an_end = True
        return self._score(place.node, bool(place.children))

    def _score(self, node: int, rightly_asked: bool) -> Any:
        """Return a node's score. One that no correct search asks for is made to differ."""
        if node < 0:
            return 777
        node %= self._count
        self.read[node] = None
        value = self._values[node]
        return value if rightly_asked or self._table.keys() & {"long", "steady"} else 100.5 - value
