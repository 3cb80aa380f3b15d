"""Minimax: in full, against a weak opponent, and with a depth limit."""

from collections.abc import Mapping
from typing import ClassVar, NamedTuple

from reference.games import MAX, MIN, depth_limited_alpha_beta, minimax
from reference.games.trees import Path, Tree

from ..figures import Storyboard
from ..follow import Best, Formula
from ..kind import Kind, Measure, Want
from ..notation import show_number
from ..parts import Choice, Number, Table
from ..problem import Problem
from ..rng import Rng
from . import faulty
from .drawing import CONVENTION, game_figure
from .reading import TypedTree
from .steps import ancestry, backed_up, best_children, minimax_trace, paint
from .trees import SIZE, NamedTree, Restricted, node_values, random_tree

Values = Mapping[Path, float]


def value_parts(tree: NamedTree, slips: Mapping[str, Values]) -> tuple[Table, Choice]:
    """Ask for each inner node's value, then the root's move. `slips` are faulty values by slug."""

    def term(node: Path) -> str:
        return str(tree.leaves[node]) if node in tree.leaves else f"{{{tree.names[node]}}}"

    def cell(node: Path) -> Number:
        rule = f"{tree.to_move(node).lower()}({', '.join(map(term, tree.children(node)))})"
        wrong = {slug: values[node] for slug, values in slips.items()}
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
            for slug, values in slips.items()
            for child in reversed(children)
            if values[child] == values[()]
        },
        follow=Best({tree.names[child]: term(child) for child in children}, player == MAX),
        on_figure=True,
    )
    return Table("values", "Give each node's value.", ("Node", "Value"), rows, points=3), move


def working(tree: NamedTree) -> str:
    """The backing up, and the move that comes of it."""
    sums = "; ".join(backed_up(tree, node) for node in tree.bottom_up())
    moves = " or ".join(tree.called(best_children(tree, ())))
    return f"From the bottom up: {sums}. So {tree.to_move(())} moves to {moves}."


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


HABITS = {
    "leftmost": "always takes the leftmost child",
    "rightmost": "always takes the rightmost child",
    "worst": "always takes the child with the highest minimax value (of equals, the leftmost)",
}


class Match(NamedTuple):
    tree: NamedTree
    habit: str

    def reply(self, node: Path) -> int:
        """The move of the weak MIN."""
        actions = self.tree.actions(node)
        if self.habit == "worst":
            return max(actions, key=lambda action: self.tree.values[*node, action])
        return actions[0 if self.habit == "leftmost" else -1]

    def ending(self, *, informed: bool) -> Path:
        """The leaf reached when MAX plays minimax, on the whole tree or knowing MIN's habit."""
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
        "opponent-assumed-perfect": "That is the result against a perfect MIN, "
        "and this one is not.",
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
        got, most = tree.leaves[played], tree.leaves[exploited]
        misread = {slug: values[()] for slug, values in misread_values(tree).items()}
        parts = (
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
        statement = (
            f"{CONVENTION} MIN plays by habit: it {HABITS[spec.habit]}. Of equally good moves, "
            "MAX takes the leftmost."
        )
        traces = (minimax_trace(tree), story.trace("The two games", {"chosen": "played"}))
        return Problem(
            (statement,), parts, tuple(solution), figure=game_figure(tree), traces=traces
        )


def _play_along(story: Storyboard, match: Match, leaf: Path, how: str) -> None:
    tree = match.tree
    story.marks.clear()
    for node in ancestry([leaf])[1:]:
        paint(story, tree, ancestry([node]), "chosen")
        who = f"MAX {how}" if tree.to_move(node) == MIN else "MIN follows its habit"
        state = {"Game": f"MAX {how}", "Minimax value here": show_number(tree.values[node])}
        story.step(f"At {tree.names[node[:-1]]}, {who} and moves to {tree.names[node]}.", state)


class Horizon(NamedTuple):
    tree: NamedTree
    estimates: Values  # for inner nodes
    limit: int

    def seen(self, limit: int, sign: int = 1) -> NamedTree:
        """The tree down to `limit`, with the estimates there, times `sign`, as its leaves."""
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
        "eval-depth-off-by-one": "You stopped on the wrong level. The root's "
        "move is the first ply.",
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
        slips = misread_values(short) | {"eval-depth-ignored": tree.values}
        if all(node in estimates for node in tree.branching if len(node) == limit + 1):
            slips["eval-depth-off-by-one"] = spec.seen(limit + 1).values
        slips["eval-wrong-side"] = spec.seen(limit, -1).values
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
        sums = "; ".join(backed_up(tree, node) for node in tree.bottom_up())
        return Problem(
            (statement,),
            (*value_parts(short, slips), full),
            (stops, working(short), f"With no limit: {sums}."),
            figure=game_figure(tree, notes=notes, values=estimates.values()),
            traces=(minimax_trace(short, story),),
        )
