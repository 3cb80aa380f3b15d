"""What a graph's states and actions look like to a search.

A graph is a dict. `edges[s]` lists `[child, cost]` for state number `s`; state 0 is the start.
`goals` are state numbers. `style` says which values stand for states and actions.
"""

from typing import Any

Graph = dict[str, Any]

_LETTERS = "SABCDEFJKLMNPQRTUVWXYZ"
_GOAL_LETTERS = "GHI"
_ASSORTED: dict[str, list[Any]] = {
    "numbers": [],
    "falsy": [0, "", (), frozenset(), b""],
    "lookalikes": [1, "1", -1, -2, (1,), "(1,)"],  # alike in print or in hash
}


class Token:
    """A hashable value that cannot be ordered. Equal tokens need not be the same object."""

    __slots__ = ("name",)

    def __init__(self, name: str) -> None:
        self.name = name

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Token) and self.name == other.name

    def __hash__(self) -> int:
        return hash(self.name)

    def __repr__(self) -> str:
        return f"<{self.name}>"


def letters(graph: Graph) -> list[str]:
    count = len(graph["edges"])
    if names := graph.get("names"):
        return list(names)
    if count > len(_LETTERS):
        return [f"s{state}" for state in range(count)]
    names = list(_LETTERS[:count])
    for letter, goal in zip(_GOAL_LETTERS, filter(None, graph["goals"]), strict=False):
        names[goal] = letter
    return names


def state_values(graph: Graph) -> list[Any]:
    style, count = graph["style"], len(graph["edges"])
    if style == "letters":
        return letters(graph)
    if style == "objects":
        return [Token(name) for name in letters(graph)]
    if style == "pairs":
        return [divmod(state, 3) for state in range(count)]
    places = [(state + graph.get("turn", 0)) % count for state in range(count)]
    return [_assorted(style, place) for place in places]


def action_values(graph: Graph, state: int, names: list[str]) -> list[Any]:
    """Return the actions of a state. `names` are the graph's letters."""
    style, edges = graph["style"], graph["edges"][state]
    if style == "letters" and len(edges) == 1:  # most states of the large cases
        return [f"{names[state]}-{names[edges[0][0]]}"]
    if style in _ASSORTED:
        return [_assorted(style, place) for place in range(len(edges))]
    if style == "pairs":
        return [(place, 1) for place in range(len(edges))]
    labels: dict[str, None] = {}
    for child, _ in edges:
        label = f"{names[state]}-{names[child]}"
        while label in labels:
            label += "'"  # a second road between the same two states
        labels[label] = None
    return [Token(label) for label in labels] if style == "objects" else list(labels)


def another(state: Any) -> Any:
    """Return an equal value that is, where Python allows, not the same object."""
    if type(state) is tuple:
        return (*state,)
    return Token(state.name) if type(state) is Token else state


def as_plain(value: Any) -> Any:
    return repr(value) if type(value) in (Token, bytes) else value


def _assorted(style: str, place: int) -> Any:
    return _ASSORTED[style][place] if place < len(_ASSORTED[style]) else place
