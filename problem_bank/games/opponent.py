"""Minimax against a MIN who plays by habit."""

from typing import ClassVar, NamedTuple

from reference.games import MAX, MIN, minimax
from reference.games.trees import Path

from ..figures import Storyboard
from ..follow import Formula
from ..kind import Kind, Measure, Want
from ..notation import show_number
from ..parts import Number
from ..problem import Problem
from ..rng import Rng
from . import faulty
from .backing_up import misread_values, working
from .drawing import CONVENTION, game_figure
from .steps import ancestry, minimax_trace, paint
from .trees import SIZE, NamedTree, Restricted, random_tree
from .typed import TypedTree

HABITS = {
    "leftmost": "always takes the leftmost child",
    "rightmost": "always takes the rightmost child",
    "worst": "always takes the child with the highest minimax value (of equals, the leftmost)",
}


class Match(NamedTuple):
    tree: NamedTree
    habit: str

    def reply(self, node: Path) -> int:
        """Return the move of the weak MIN."""
        actions = self.tree.actions(node)
        if self.habit == "worst":
            return max(actions, key=lambda action: self.tree.values[*node, action])
        return actions[0 if self.habit == "leftmost" else -1]

    def ending(self, *, informed: bool) -> Path:
        """Return the leaf that MAX reaches by minimax, either knowing MIN's habit or not."""
        tree = self.tree
        known = Restricted(
            tree, lambda n: tree.actions(n) if tree.to_move(n) == MAX else [self.reply(n)]
        )
        node: Path = ()
        while not tree.is_terminal(node):
            believed = known if informed or tree.to_move(node) == MIN else tree
            node = (*node, minimax(believed, node)[1])
        return node


class SuboptimalOpponent(Kind[Match]):
    name, title, topic = "suboptimal-opponent", "A suboptimal opponent", "games"
    measures: ClassVar = SIZE | {
        "gain": Measure("whether minimax play earns more than the minimax value"),
        "exploit": Measure("whether knowing MIN's habit earns more again"),
    }
    levels: ClassVar = {
        "easy": "leaves=6..7 depth=2 gain=1 exploit=1",
        "medium": "leaves=9..10 depth=3 gain=1 exploit=1",
        "hard": "leaves=14..15 depth=4 gain=1 exploit=1",
    }
    settings: ClassVar = {"opponent": tuple(HABITS)}
    misconceptions: ClassVar = faulty.MINIMAX | {
        "opponent-assumed-perfect": "That is the result against a perfect MIN, and this one is "
        "not.",
        "max-knows-opponent": "You let MAX exploit MIN's habit, but minimax expects best replies.",
        "minimax-always-best": "Minimax is safest, but a known weakness can be exploited for more.",
        "weak-opponent-hurts": "Whatever MIN does, minimax play earns at least the minimax value.",
    }
    syntax = "[[5,3],[9,1],[2,4]] leftmost"

    def draw(self, rng: Rng, want: Want) -> Match | None:
        tree = random_tree(rng, want, range(1, 31))
        return Match(tree, want.settings["opponent"]) if tree else None

    def measure(self, spec: Match) -> dict[str, int]:
        tree = spec.tree
        got, most = (tree.leaves[spec.ending(informed=knows)] for knows in (False, True))
        return tree.size() | {"gain": got > minimax(tree, ())[0], "exploit": most > got}

    def read(self, text: str) -> Match:
        typed = TypedTree(text)
        habit = typed.scanner.expect("|".join(HABITS), f"MIN's habit: {', '.join(HABITS)}")
        return Match(typed.whole(), habit.lower())

    def pose(self, spec: Match) -> Problem:
        tree, value = spec.tree, spec.tree.values[()]
        played, exploited = spec.ending(informed=False), spec.ending(informed=True)
        parts = _parts(tree, tree.leaves[played], tree.leaves[exploited])
        story, solution = Storyboard(), [working(tree)]
        story.texts = {tree.names[node]: show_number(tree.values[node]) for node in tree.branching}
        for leaf, how in ((played, "plays minimax"), (exploited, "knows the habit")):
            _play_along(story, spec, leaf, how)
            line, result = tree.listed(ancestry([leaf])), show_number(tree.leaves[leaf])
            solution.append(f"If MAX {how}, play goes {line}, and MAX gets {result}.")
        solution.append(
            "A MIN node's value is its lowest child's, so no move of MIN's lowers the value. "
            f"Minimax play therefore gets at least {show_number(value)}."
        )
        results = {"Minimax play gets": played, "Knowing the habit gets": exploited}
        story.step(
            solution[-1], {how: show_number(tree.leaves[leaf]) for how, leaf in results.items()}
        )
        statement = (
            f"{CONVENTION} MIN plays by habit: it {HABITS[spec.habit]}. Of equally good moves, "
            "MAX takes the leftmost."
        )
        traces = (minimax_trace(tree), story.trace("The two games", {"chosen": "played"}))
        return Problem(
            (statement,), parts, tuple(solution), figure=game_figure(tree), traces=traces
        )


def _parts(tree: NamedTree, got: float, most: float) -> tuple[Number, ...]:
    value = tree.values[()]
    misread = {slug: values[()] for slug, values in misread_values(tree).items()}
    return (
        tree.number("value", "What is the minimax value of the root?", value, mistakes=misread),
        tree.number(
            "outcome",
            "MAX plays minimax, unaware of MIN's habit. What does MAX get?",
            got,
            mistakes={"opponent-assumed-perfect": value, "max-knows-opponent": most},
        ),
        tree.number(
            "exploit",
            "What is the most that MAX can get, knowing the habit?",
            most,
            mistakes={
                "minimax-always-best": got,
                "minimax-always-max": max(tree.leaves.values()),
            },
        ),
        tree.number(
            "floor",
            "What is the least that MAX can get by playing minimax, against any MIN at all?",
            value,
            mistakes={"weak-opponent-hurts": min(tree.leaves.values())},
            follow=Formula("{value}"),
            points=0.5,
        ),
    )


def _play_along(story: Storyboard, match: Match, leaf: Path, how: str) -> None:
    tree = match.tree
    story.marks.clear()
    for node in ancestry([leaf])[1:]:
        paint(story, tree, ancestry([node]), "chosen")
        who = f"MAX {how}" if tree.to_move(node) == MIN else "MIN follows its habit"
        state = {"Game": f"MAX {how}", "Minimax value here": show_number(tree.values[node])}
        story.step(f"At {tree.names[node[:-1]]}, {who} and moves to {tree.names[node]}.", state)
