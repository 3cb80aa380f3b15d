"""The puzzle of giving leaves values so that alpha-beta prunes the most."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from itertools import permutations
from string import ascii_lowercase
from typing import Any, ClassVar, NamedTuple

from reference.games import MAX, MIN, TreeGame
from reference.games.trees import Path, Tree

from ..figures import Figure
from ..follow import Lookup
from ..kind import Kind, Measure, Want
from ..notation import as_options, show_list
from ..parts import Choice, Number, Order, Part, Ticks
from ..problem import Problem
from ..rng import Rng
from . import faulty, pruning
from .drawing import CONVENTION, game_figure
from .runs import watch_alpha_beta
from .steps import alpha_beta_trace, show_bounds
from .trees import UNBOUNDED, Bounds, NamedTree, filled, opponent, random_shape
from .typed import TypedTree

Assignment = tuple[int, ...]
MAX_BLANKS = 6


class Blanks(NamedTuple):
    shape: Tree  # of nested tuples, so that a puzzle can be a cache's key
    first: str
    bounds: Bounds
    values: Assignment
    names: tuple[str, ...] = ()
    cuts_together: bool = False  # whether one choice asks for both numbers of cuts

    def tree(self, assignment: Assignment) -> NamedTree:
        return NamedTree(filled(self.shape, iter(assignment)), self.first, self.names)


class Outcome(NamedTuple):
    """What alpha-beta does under one assignment. Pruned leaves are counted from the left."""

    pruned: tuple[int, ...]
    value: float
    alpha_cuts: int
    beta_cuts: int


@lru_cache(maxsize=16)
def _outcomes(spec: Blanks) -> dict[Assignment, Outcome]:
    """Return each assignment's outcome. Only ranks matter, so puzzles can share this work."""

    def rank(number: float) -> int:
        return sum((number > value) + (number >= value) for value in spec.values)

    alpha, beta = map(rank, spec.bounds)
    ranks = tuple(map(rank, spec.values))
    # The quarters keep the bounds apart when both lie between the same two values.
    bounds = alpha - 0.25 * (alpha not in ranks), beta + 0.25 * (beta not in ranks)
    ranked = _try_all(Blanks(spec.shape, spec.first, bounds, ranks))
    real = {each: each._replace(value=spec.values[ranks.index(each.value)]) for each in set(ranked)}
    return dict(zip(permutations(spec.values), map(real.__getitem__, ranked), strict=True))


@lru_cache(maxsize=4096)
def _try_all(spec: Blanks) -> list[Outcome]:
    """Return the outcome of each permutation of the values. Equal ones are stored once."""
    game, outcomes = TreeGame(spec.shape, spec.first), []
    distinct: dict[Outcome, Outcome] = {}
    for assignment in permutations(spec.values):
        game.leaves = dict(zip(game.leaves, assignment, strict=True))
        run = watch_alpha_beta(game, spec.bounds)
        pruned = tuple(i for i, leaf in enumerate(game.leaves) if leaf not in run.entered)
        cuts = [game.to_move(node) for node in run.cuts()]
        outcome = Outcome(pruned, run.value, cuts.count(MIN), cuts.count(MAX))
        outcomes.append(distinct.setdefault(outcome, outcome))
    return outcomes


def _best(spec: Blanks) -> dict[Assignment, Outcome]:
    """Return the assignments that prune the most."""
    outcomes = _outcomes(spec)
    most = max(len(outcome.pruned) for outcome in outcomes.values())
    return {key: found for key, found in outcomes.items() if len(found.pruned) == most}


class AssignLeaves(Kind[Blanks]):
    name, title, topic = "assign-leaves", "Assign the leaves", "games"
    measures: ClassVar = {
        "leaves": Measure("leaves to fill", 3, 5),
        "pruned": Measure("the most leaves that can be pruned", 1, 4),
        "cuts": Measure("cuts in a best assignment", 1, 3),
        "answers": Measure("best assignments", 1, 60),
        "early": Measure("whether the second leaf is among those pruned"),
    }
    balanced = ("early",)
    levels: ClassVar = {
        "easy": "leaves=4 pruned=1..2 answers=4..6",
        "medium": "leaves=4 cuts=1..2 pruned=2 answers=2..4",
        "hard": "leaves=5 cuts=1..2 pruned=2..4 answers=4..24",
    }
    misconceptions: ClassVar = {
        "bounds-ignored": "That is best from α = −∞ and β = ∞, but the given bounds count too.",
        "minimax-roles-swapped": faulty.MINIMAX["minimax-roles-swapped"],
        "cut-names-swapped": pruning.MISCONCEPTIONS["cut-names-swapped"],
    }
    syntax = "MIN alpha=1 beta=3 [[A,B],[C,D]] values 1 2 3 4"
    attempts = 600

    def draw(self, rng: Rng, want: Want) -> Blanks | None:
        leaves = want.pick("leaves", rng)
        shape = random_shape(rng, leaves, rng.choice((2, 2, 3)))
        if shape is None:
            return None
        values = tuple(sorted(rng.sample(range(1, 10), leaves)))
        alpha, beta = sorted(rng.sample(range(values[0] - 1, values[-1] + 2), 2))
        spec = Blanks(
            filled(shape, iter([0] * leaves)), rng.choice((MAX, MIN)), (alpha, beta), values
        )
        if len(TreeGame(shape).branching) <= want.ranges["cuts"][0]:
            return None  # too few inner nodes to be worth trying every assignment
        # The best assignments must agree on the later parts.
        spec = spec._replace(cuts_together=True)
        return spec if len(set(_best(spec).values())) == 1 else None

    def measure(self, spec: Blanks) -> dict[str, int]:
        outcome = next(iter(_best(spec).values()))
        return {
            "leaves": len(spec.values),
            "pruned": len(outcome.pruned),
            "cuts": outcome.alpha_cuts + outcome.beta_cuts,
            "answers": len(_best(spec)),
            "early": 1 in outcome.pruned,
        }

    def named(self) -> dict[str, Blanks]:
        return {
            "min-root": self.read("MIN alpha=1 beta=3 [[A,B],[C,D]]"),
            "max-root": self.read("MAX alpha=2 beta=4 [[A,B],[C,D]]"),
        }

    def read(self, text: str) -> Blanks:
        typed = TypedTree(text, {"MIN", "alpha", "beta", "blanks"})
        scanner, tree = typed.scanner, typed.tree
        if (size := len(tree.leaves)) > MAX_BLANKS:
            at = typed.places[list(tree.leaves)[MAX_BLANKS]]
            scanner.fail(f"this puzzle can have at most {MAX_BLANKS} leaves.", at)
        values = list(range(1, size + 1))
        if scanner.take(r"values\s*[=:]?"):
            values = []
            while len(values) < size:
                value = int(
                    scanner.expect(r"\d{1,3}\b", f"{size} whole numbers, one for each leaf")
                )
                if value in values:
                    scanner.fail("the values must all differ.")
                values.append(value)
                scanner.take(",")
        scanner.end()
        return Blanks(
            tree.tree, typed.first, typed.bounds, tuple(sorted(values)), tree.called(tree.leaves)
        )

    def pose(self, spec: Blanks) -> Problem:
        best = _best(spec)
        key, outcome = next(iter(best.items()))
        tree = spec.tree(key)
        run, leaves = watch_alpha_beta(tree, spec.bounds), tree.called(tree.leaves)
        statement = (
            f"{CONVENTION} This subtree is entered with {show_bounds(spec.bounds)}. Give its "
            f"leaves the values {show_list(spec.values)}, one each. Any best assignment will do.",
            f"{pruning.RULE} {pruning.CUTS} {pruning.RETURNS}",
        )
        every = "; ".join(" ".join(as_options(each)) for each in best)
        example = show_list(f"{name} = {value}" for name, value in zip(leaves, key, strict=True))
        solution = (
            "A MAX node is cut by a child of β or more, and a MIN node by one of α or less, so "
            f"such a value should come first. No assignment prunes more than {len(outcome.pruned)}."
            f" These values of {show_list(leaves)} prune that many: {every}.",
            f"With {example}:",
            *pruning.pruning_solution(tree, run),
        )
        return Problem(
            statement,
            (_assignment_part(spec, leaves), *_consequences(spec, leaves)),
            solution,
            figure=_figure(tree, spec, dict.fromkeys(tree.leaves, "?")),
            traces=(replace(alpha_beta_trace(tree, run), figure=_figure(tree, spec, None)),),
            facts={"assignments": [list(each) for each in best]},
        )


def _figure(tree: NamedTree, spec: Blanks, inside: dict[Path, str] | None) -> Figure:
    return game_figure(tree, inside=inside, working=True, values=spec.bounds)


def _assignment_part(spec: Blanks, leaves: tuple[str, ...]) -> Order:
    best = _best(spec)
    misread = {
        "bounds-ignored": spec._replace(bounds=UNBOUNDED),
        "minimax-roles-swapped": spec._replace(first=opponent(spec.first)),
    }
    wrong = {slug: [a for a in _best(other) if a not in best] for slug, other in misread.items()}
    return Order(
        "assignment",
        f"Give the values of {show_list(leaves)}, in that order, so that most are pruned.",
        as_options(next(iter(best))),
        as_options(spec.values),
        also=tuple(map(as_options, best)),
        mistakes={slug: as_options(found[0]) for slug, found in wrong.items() if found},
        partial=False,
        points=2,
    )


def _consequences(spec: Blanks, leaves: tuple[str, ...]) -> list[Part]:
    """Ask about the student's own assignment, but only what all the best ones agree on."""
    best = list(_best(spec).values())
    first = best[0]

    def named(outcome: Outcome) -> tuple[str, ...]:
        return tuple(leaves[i] for i in outcome.pruned)

    def count(name: str, prompt: str, swapped: int | None = None) -> Number:
        return Number(
            name,
            prompt,
            getattr(first, name),
            mistakes={} if swapped is None else {"cut-names-swapped": swapped},
            follow=_follow(spec, lambda outcome: str(getattr(outcome, name))),
            points=0.5,
        )

    prompt = "Which leaves are then pruned?"
    parts: list[Part] = [
        Ticks(
            "pruned",
            prompt,
            named(first),
            leaves,
            follow=_follow(spec, named),
            on_figure=True,
            points=0.5,
            partial=False,
        ),
        count("value", "What does the subtree's root return?"),
        count("alpha_cuts", "How many alpha-cuts are there?", first.beta_cuts),
        count("beta_cuts", "How many beta-cuts are there?", first.alpha_cuts),
    ]
    if spec.cuts_together:
        return [*parts[:2], _cuts_part(spec, first)]
    return [part for part in parts if len({getattr(found, part.id) for found in best}) == 1]


def _cuts_part(spec: Blanks, right: Outcome) -> Choice:
    """Ask for both numbers of cuts at once. Each alone is so often 0 that it could be guessed."""
    most = max(2, *(each.alpha_cuts + each.beta_cuts for each in _outcomes(spec).values()))
    pairs = [(alpha, beta) for alpha in range(most + 1) for beta in range(most + 1 - alpha)]
    letters = dict(zip(pairs, ascii_lowercase, strict=False))
    return Choice(
        "cuts",
        "How many alpha-cuts and how many beta-cuts are there?",
        letters[right.alpha_cuts, right.beta_cuts],
        tuple(letters.values()),
        texts={letter: f"{alpha} alpha, {beta} beta" for (alpha, beta), letter in letters.items()},
        mistakes={"cut-names-swapped": letters[right.beta_cuts, right.alpha_cuts]},
        follow=_follow(spec, lambda outcome: letters[outcome.alpha_cuts, outcome.beta_cuts]),
    )


def _follow(spec: Blanks, answer: Callable[[Outcome], Any]) -> Lookup:
    """Return the rule that marks a later part by the outcome of the student's own assignment."""
    cases = _outcomes(spec).items()
    return Lookup("assignment", tuple((as_options(key), answer(found)) for key, found in cases))
