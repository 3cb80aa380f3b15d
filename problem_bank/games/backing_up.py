"""Minimax, and the questions on backed-up values that other kinds share."""

from collections.abc import Mapping
from typing import ClassVar

from reference.games import MAX, minimax
from reference.games.trees import Path

from ..follow import Best, Formula
from ..kind import Kind, Measure, Want
from ..parts import Choice, Number, Table
from ..problem import Problem
from ..rng import Rng
from . import faulty
from .drawing import CONVENTION, game_figure
from .steps import backed_up, best_children, minimax_trace
from .trees import SIZE, NamedTree, node_values, random_tree
from .typed import TypedTree

Values = Mapping[Path, float]


def value_parts(tree: NamedTree, mistaken: Mapping[str, Values]) -> tuple[Table, Choice]:
    """Ask for each inner node's value, then the root's move. `mistaken` holds wrong values."""

    def term(node: Path) -> str:
        return str(tree.leaves[node]) if node in tree.leaves else f"{{{tree.names[node]}}}"

    def cell(node: Path) -> Number:
        rule = f"{tree.to_move(node).lower()}({', '.join(map(term, tree.children(node)))})"
        wrong = {slug: values[node] for slug, values in mistaken.items()}
        name = tree.names[node]
        return tree.number(
            name, "", tree.values[node], mistakes=wrong, follow=Formula(rule), at=name
        )

    rows = tuple((tree.names[node], cell(node)) for node in tree.bottom_up())
    children, player = tree.children(()), tree.to_move(())
    best, *equals = tree.called(best_children(tree, ()))
    move = Choice(
        "move",
        f"To which child of the root should {player} move?",
        best,
        tree.called(children),
        also=tuple(equals),
        mistakes={
            slug: tree.names[child]
            for slug, values in mistaken.items()
            for child in reversed(children)
            if values[child] == values[()]
        },
        follow=Best({tree.names[child]: term(child) for child in children}, player == MAX),
        on_figure=True,
    )
    return Table("values", "Give each node's value.", ("Node", "Value"), rows, points=3), move


def sums(tree: NamedTree) -> str:
    return "; ".join(backed_up(tree, node) for node in tree.bottom_up())


def working(tree: NamedTree) -> str:
    """Explain how the values are backed up, and which move follows from them."""
    moves = " or ".join(tree.called(best_children(tree, ())))
    return f"From the bottom up: {sums(tree)}. So {tree.to_move(())} moves to {moves}."


def misread_values(tree: NamedTree) -> dict[str, Values]:
    return {slug: node_values(game) for slug, game in faulty.miscast(tree).items()}


class Minimax(Kind[NamedTree]):
    name, title, topic = "minimax", "Minimax", "games"
    measures: ClassVar = SIZE | {
        "nodes": Measure("inner nodes to fill in", 2, 19),
        "lure": Measure("whether the root's best leaf lies under a worse move"),
    }
    levels: ClassVar = {
        "easy": "leaves=6..7 depth=2 nodes=4 lure=1",
        "medium": "leaves=10..11 depth=3 nodes=8 lure=1",
        "hard": "leaves=15..16 depth=4..5 nodes=12 lure=1",
    }
    settings: ClassVar = {"root": ("max", "min")}
    misconceptions: ClassVar = faulty.MINIMAX
    syntax = "MAX [[3,12,8],[2,4,6],[14,5,2]]"

    def draw(self, rng: Rng, want: Want) -> NamedTree | None:
        return random_tree(rng, want, range(-9, 21))

    def measure(self, spec: NamedTree) -> dict[str, int]:
        dream = (max if spec.to_move(()) == MAX else min)(spec.leaves, key=spec.utility)
        lure = dream[0] != minimax(spec, ())[1]
        return spec.size() | {"nodes": len(spec.branching), "lure": lure}

    def read(self, text: str) -> NamedTree:
        return TypedTree(text, {"MIN"}).whole()

    def pose(self, spec: NamedTree) -> Problem:
        return Problem(
            (f"{CONVENTION} Back the leaves' utilities up by minimax.",),
            value_parts(spec, misread_values(spec)),
            (working(spec),),
            figure=game_figure(spec),
            traces=(minimax_trace(spec),),
        )
