"""Minimax with a depth limit and an evaluation function."""

from typing import ClassVar, NamedTuple

from reference.games import depth_limited_alpha_beta
from reference.games.trees import Path, Tree

from ..figures import Storyboard
from ..kind import Kind, Measure, Want
from ..mistakes import explained
from ..notation import show_number
from ..problem import Problem
from ..rng import Rng
from . import faulty
from .backing_up import Values, misread_values, sums, value_parts, working
from .drawing import CONVENTION, game_figure
from .steps import minimax_trace, paint
from .trees import SIZE, NamedTree, random_tree
from .typed import TypedTree


class Horizon(NamedTuple):
    tree: NamedTree
    estimates: Values  # for inner nodes
    limit: int

    def seen(self, limit: int, sign: int = 1) -> NamedTree:
        """Cut the tree at depth `limit`. Its new leaves are the estimates there, times `sign`."""
        whole = self.tree

        def cut(node: Path) -> Tree:
            if node in whole.leaves:
                return whole.leaves[node]
            if len(node) == limit:
                return sign * self.estimates[node]
            return [cut(child) for child in whole.children(node)]

        short = NamedTree(cut(()), whole.to_move(()))
        short.names = {node: whole.names[node] for node in short.names}
        return short


class CutoffEvaluation(Kind[Horizon]):
    name, title, topic = "cutoff-evaluation", "A depth limit and an evaluation function", "games"
    measures: ClassVar = SIZE | {
        "limit": Measure("plies searched", 1, 4),
        "finished": Measure("whether a game ends within the limit"),
        "misled": Measure("whether the limit changes the move"),
    }
    levels: ClassVar = {
        "easy": "leaves=9 depth=3 limit=2 finished=0",
        "medium": "leaves=11..12 depth=3 limit=2 finished=1 misled=1",
        "hard": "leaves=15..16 depth=4 limit=3 finished=1 misled=1",
    }
    settings: ClassVar = {"root": ("max", "min")}
    misconceptions: ClassVar = faulty.MINIMAX | {
        "eval-depth-ignored": "You searched to the leaves, but the search stops at the limit.",
        **explained("eval-depth-off-by-one"),
        "eval-wrong-side": "You negated the estimates, but they are already from MAX's side.",
        "estimate-as-truth": "That is the limited search's value. A full search uses no estimate.",
    }
    syntax = "depth=2 [[4[1,9], 6[7,2]], [5[3,2], 8]]"

    def draw(self, rng: Rng, want: Want) -> Horizon | None:
        tree, limit = random_tree(rng, want, range(-9, 21)), want.pick("limit", rng)
        if tree is None or limit >= tree.size()["depth"]:
            return None
        guesses = {node: tree.values[node] + rng.integer(-7, 7) for node in tree.branching if node}
        return Horizon(tree, guesses, limit)

    def measure(self, spec: Horizon) -> dict[str, int]:
        tree, estimates, limit = spec
        _, move = depth_limited_alpha_beta(tree, (), limit, estimates.__getitem__)
        finished = any(len(leaf) <= limit for leaf in tree.leaves)
        misled = tree.values[move,] != tree.values[()]
        return tree.size() | {"limit": limit, "finished": finished, "misled": misled}

    def read(self, text: str) -> Horizon:
        typed = TypedTree(text, {"MIN", "depth", "estimates"})
        tree, limit = typed.whole(), typed.settings.get("depth")
        if limit is None:
            typed.scanner.fail("give the limit first, as in depth=2.", 0)
        for node in tree.branching:
            if len(node) == limit and node not in typed.estimates:
                message = "this node is at the limit, so it needs an estimate, as in 4[1,9]."
                typed.scanner.fail(message, typed.places[node])
        return Horizon(tree, typed.estimates, limit)

    def pose(self, spec: Horizon) -> Problem:
        tree, estimates, limit = spec
        short = spec.seen(limit)
        mistaken = misread_values(short) | {"eval-depth-ignored": tree.values}
        if all(node in estimates for node in tree.branching if len(node) == limit + 1):
            mistaken["eval-depth-off-by-one"] = spec.seen(limit + 1).values
        mistaken["eval-wrong-side"] = spec.seen(limit, -1).values
        full = tree.number(
            "full",
            "What is the root's value with no depth limit?",
            tree.values[()],
            mistakes={"estimate-as-truth": short.values[()]},
        )
        edge = [node for node in short.leaves if node in tree.branching]
        story = Storyboard()
        paint(story, tree, (node for node in tree.names if len(node) > limit), "cut")
        story.texts = {tree.names[node]: show_number(estimates[node]) for node in edge}
        stops = f"The search stops at depth {limit}. Estimates are used at: {tree.listed(edge)}."
        story.step(stops, {"Finished games": tree.listed(n for n in short.leaves if n not in edge)})
        statement = (
            f"{CONVENTION} Minimax searches {limit} {'ply' if limit == 1 else 'plies'} deep; a ply "
            "is one player's move, and the root is at depth 0. An inner node at the limit scores "
            "its estimate e. A leaf is a finished game, and scores its utility at any depth "
            "that the search reaches."
        )
        notes = {node: f"e={show_number(guess)}" for node, guess in estimates.items()}
        return Problem(
            (statement,),
            (*value_parts(short, mistaken), full),
            (stops, working(short), f"With no limit: {sums(tree)}."),
            figure=game_figure(tree, notes=notes, values=estimates.values()),
            traces=(minimax_trace(short, story),),
        )
