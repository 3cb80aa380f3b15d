"""Small CSPs as data: drawn at random, told in words and pictured."""

import operator
from collections.abc import Callable
from itertools import combinations, pairwise
from typing import NamedTuple

from reference.csp import AUSTRALIA_BORDERS, RelationCSP
from reference.csp.problem import Relation

from ..figures import Figure, Link, graph_figure
from ..mistakes import explained
from ..notation import show_list
from ..problem import Block, Grid
from ..rng import Rng

STORIES = ("colouring", "numbers", "shifts")
COLOURS = ("red", "green", "blue")
PEOPLE = ("Ada", "Ben", "Cy")
NIGHTS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")
REGIONS = "STUVWXY"

ORDERINGS: dict[str, Callable[[int, int], bool]] = {
    "<": operator.lt,
    "≤": operator.le,
    ">": operator.gt,
    "≥": operator.ge,
}

Place = tuple[float, float]


class Rule(NamedTuple):
    """A constraint such as S < T. Only whole numbers are ordered."""

    x: str
    sign: str
    y: str

    def __str__(self) -> str:
        return " ".join(self)

    def relation(self) -> Relation:
        if order := ORDERINGS.get(self.sign):
            return lambda a, b: order(int(a), int(b))
        return operator.eq if self.sign == "=" else operator.ne


class Network(NamedTuple):
    """A small CSP. Its variables and values are listed in the order in which they are tried."""

    domains: dict[str, list[str]]
    rules: tuple[Rule, ...]
    story: str = "numbers"
    places: dict[str, Place] | None = None

    def csp(self) -> RelationCSP:
        return RelationCSP(self.domains, [(rule.x, rule.relation(), rule.y) for rule in self.rules])

    def between(self, x: str, y: str) -> str:
        """Return the constraints that join two variables."""
        return " and ".join(str(rule) for rule in self.rules if {rule.x, rule.y} == {x, y})


MISCONCEPTIONS = {
    **explained("csp-assumes-not-equal", "csp-constraint-reversed"),
    "fc-no-restore": "When an assignment is undone, the values that it deleted come back.",
    **explained("fc-propagates"),
}


def random_network(rng: Rng, size: int, story: str) -> Network:
    if story == "shifts":
        free = {night: _some(rng, PEOPLE, rng.choice([1, 2, 2, 2, 3])) for night in NIGHTS[:size]}
        return _rota(free)
    # Variables sit on a strip of triangles, so no two edges cross.
    spots = rng.shuffled(REGIONS[:size])
    places = {name: (0.6 * spot, spot % 2 * 0.9) for spot, name in enumerate(spots)}
    pairs = [
        *pairwise(spots),
        *(p for p in zip(spots, spots[2:], strict=False) if rng.chance(0.75)),
    ]
    values, signs = (COLOURS, "≠") if story == "colouring" else (("1", "2", "3", "4"), "≠≠<<>>=")
    rules = tuple(Rule(x, rng.choice(signs), y) for x, y in sorted(map(sorted, pairs)))
    domains = {name: _some(rng, values, rng.choice([2, 2, 3, 3])) for name in REGIONS[:size]}
    return Network(domains, rules, story, places)


def _some(rng: Rng, values: tuple[str, ...], count: int) -> list[str]:
    """Choose `count` values. Numbers are sorted, and names are shuffled so that searches differ."""
    some = rng.sample(values, count)
    return sorted(some) if values[0].isdigit() else some


def _rota(free: dict[str, list[str]]) -> Network:
    rules = tuple(Rule(night, "≠", after) for night, after in pairwise(free))
    places = {night: (0.7 * i, i % 2 * 0.5) for i, night in enumerate(free)}
    return Network(free, rules, "shifts", places)


NAMED = {
    "australia": Network(
        {region: list(COLOURS) for region in ("WA", "NSW", "NT", "Q", "SA", "V", "T")},
        tuple(Rule(x, "≠", y) for x, y in AUSTRALIA_BORDERS),
        "colouring",
        {
            "WA": (0, 0.6),
            "NT": (0.9, 0),
            "SA": (1.1, 1),
            "Q": (2, 0.1),
            "NSW": (2.4, 0.9),
            "V": (1.9, 1.6),
            "T": (3.1, 1.7),
        },
    ),
    "night-shifts": _rota(
        {
            "Mon": ["Ada", "Ben"],
            "Tue": ["Ada", "Ben", "Cy"],
            "Wed": ["Ben", "Cy"],
            "Thu": ["Ada", "Cy"],
            "Fri": ["Ada"],
        }
    ),
}


def braces(values: list[str]) -> str:
    return "{" + ", ".join(values) + "}"


def describe(network: Network) -> tuple[Block, ...]:
    """Return the problem in words, with a table of the domains."""
    if network.story == "shifts":
        headings = "Night", "Can work"
        told = "Put one person on each night, so that no one works two nights running."
        told += " The week does not wrap round."
    elif network.story == "colouring":
        headings = "Region", "Colours"
        borders = show_list(f"{x}–{y}" for x, _, y in network.rules)
        told = f"Colour each region, so that neighbours differ. The borders are {borders}."
    else:
        headings = "Variable", "Domain"
        told = (
            f"Give each variable a value from its domain. Constraints: {show_list(network.rules)}."
        )
    return told, Grid(headings, tuple((x, show_list(d)) for x, d in network.domains.items()))


def constraint_graph(network: Network) -> Figure:
    """Draw the constraint graph. The label `X.note` shows the domain of the variable `X`."""
    pairs = [(x, y, network.between(x, y)) for x, y in combinations(network.domains, 2)]
    labelled = network.story == "numbers"
    links = [Link(x, y, rules if labelled else "", arrow=False) for x, y, rules in pairs if rules]
    notes = {name: braces(values) for name, values in network.domains.items()}
    alt = (
        f"Domains: {'; '.join(f'{name} {note}' for name, note in notes.items())}. "
        f"Constraints: {show_list(network.rules)}."
    )
    return graph_figure(list(notes), links, alt, places=network.places, notes=notes, spacing=120)
