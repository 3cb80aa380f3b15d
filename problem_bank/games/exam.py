"""The exam question: strategies, the best strategy, alpha-beta and SSS*, all on one tree."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from typing import ClassVar, NamedTuple

from reference.games import MAX, all_strategies, best_strategy, minimax, strategy_flaw
from reference.games.strategies import Strategy
from reference.games.trees import Path

from ..follow import Lookup
from ..kind import Kind, Measure, Want
from ..mistakes import explained
from ..notation import show_list
from ..parts import Part, Ticks
from ..problem import Block, Grid, Problem
from ..rng import Rng
from . import faulty, pruning, steps
from .backing_up import working
from .drawing import CONVENTION, game_figure
from .runs import BestFirst, Pruning, watch_alpha_beta, watch_sss
from .trees import SIZE, NamedTree, Restricted, node_values, random_tree
from .typed import TypedTree

MAX_STRATEGIES = 2000
STRATEGY = (
    "A strategy for MAX keeps the root, one child of each MAX node that it keeps, and all children "
    "of each MIN node that it keeps. It is written as its leaves. The best strategy keeps a child "
    "of the highest minimax value at each of its MAX nodes."
)
SSS = (
    "SSS* always takes the open node of the highest merit; of equals the deepest, then the "
    "leftmost. It marks a leaf SOLVED when it reads it."
)
PAPERS = {  # each paper's tree, and options among which its strategies are found
    "exam-1": ("[[A48,[B68,C30]],[D20,[[E42,F76],[G88,H98]]],[I56,[J78,K22]]]", "AB ADI DE DGH"),
    "exam-2": ("[[A18,[B98,C70]],[D54,[E80,[F92,G62]]],[H32,[I50,J74]]]", "AC ADH DFG EIJ"),
    "exam-3": ("[[A56,B49],[[[C35,D21,E42],F28],G14,H63]]", "ACF CDEGH FGH GH"),
}

# Drawing, measuring and posing all ask for the runs on the tree at hand.
_pruning, _best_first = lru_cache(1)(watch_alpha_beta), lru_cache(1)(watch_sss)


class Paper(NamedTuple):
    tree: NamedTree
    options: tuple[Strategy, ...] = ()  # sets of leaves; made up if there are none
    ask_unsolved: bool = False
    even_sizes: bool = False  # whether wrong options that are made up are as long as strategies


class GameTree(Kind[Paper]):
    name, title, topic = "game-tree", "Strategies, alpha-beta and SSS*", "games"
    measures: ClassVar = SIZE | {
        "pruned": Measure("leaves that alpha-beta prunes", 0, 14),
        "solved": Measure("leaves that SSS* marks SOLVED", 2, 16),
        "saved": Measure("leaves that alpha-beta reads and SSS* does not", 0, 8),
    }
    levels: ClassVar = {
        "easy": "leaves=8 depth=3 pruned=2..3 solved=4 saved=1..2",
        "medium": "leaves=10..11 depth=4 pruned=3..4 solved=5..6 saved=1..2",
        "hard": "leaves=14..15 depth=4..5 pruned=5..6 solved=6..7 saved=2..4",
    }
    settings: ClassVar = {"sss": ("solved", "unsolved")}
    misconceptions: ClassVar = {
        **faulty.MINIMAX,
        **pruning.MISCONCEPTIONS,
        "strategy-spans-root": "A strategy makes one move at the root, so it lies in one branch.",
        "strategy-keeps-two": "A strategy keeps only one child of a MAX node.",
        "strategy-drops-child": "A strategy must answer every move of MIN's.",
        "strategy-is-one-line": "That is only the line of best play. A strategy must also answer "
        "MIN's other moves.",
        "strategy-is-whole-branch": "You kept the whole branch, but MAX chooses lower down too.",
        **explained("sss-is-alphabeta"),
        "sss-best-strategy-only": "SSS* also reads leaves of rival strategies, to rule them out.",
        "sss-min-first-child-only": "When a MIN node's child is SOLVED, its next child is opened.",
    }
    syntax = PAPERS["exam-1"][0]

    def draw(self, rng: Rng, want: Want) -> Paper | None:
        tree = random_tree(rng, want, range(10, 100))
        if tree is None or (len(tree.leaves) > 5 and min(map(len, tree.leaves)) == 1):
            return None  # a leaf under the root makes the strategies trivial
        if not want.allows({"pruned": len(_pruning(tree).pruned)}):
            return None  # this saves a run of SSS*
        return Paper(tree, (), want.settings["sss"] == "unsolved", even_sizes=True)

    def measure(self, spec: Paper) -> dict[str, int]:
        pruned, solved = _pruning(spec.tree).pruned, _best_first(spec.tree).solved
        saved = len(spec.tree.leaves.keys() - {*pruned, *solved})
        return spec.tree.size() | {"pruned": len(pruned), "solved": len(solved), "saved": saved}

    def named(self) -> dict[str, Paper]:
        papers = {}
        for name, (text, options) in PAPERS.items():
            tree = self.read(text).tree
            leaves = {tree.names[leaf]: leaf for leaf in tree.leaves}
            sets = tuple(tuple(leaves[letter] for letter in word) for word in options.split())
            papers[name] = Paper(tree, sets, ask_unsolved=name == "exam-3")
        return papers

    def read(self, text: str) -> Paper:
        typed = TypedTree(text)
        tree = typed.whole()
        if _count_strategies(tree, ()) > MAX_STRATEGIES:
            typed.scanner.fail(f"a tree can have at most {MAX_STRATEGIES:,} strategies.", 0)
        return Paper(tree)

    def pose(self, spec: Paper) -> Problem:
        tree, strategies = spec.tree, list(all_strategies(spec.tree))
        sets = spec.options or _make_options(spec, strategies)
        options = {str(number): leaves for number, leaves in enumerate(sets, 1)}
        run, best_first = _pruning(tree), _best_first(tree)
        # With equal leaves, books differ on what SSS* reads, so it is shown but not asked.
        distinct = len(set(tree.leaves.values())) == len(tree.leaves)
        misread = {slug: minimax(game, ())[0] for slug, game in faulty.miscast(tree).items()}
        parts: list[Part] = [
            tree.number(
                "value", "What is the root's value?", run.value, mistakes=misread, points=0.5
            ),
            _strategies_part(tree, options),
            _best_part(tree, strategies),
            pruning.pruned_part(tree, run, pruning.faulty_runs(tree)),
        ]
        if distinct:
            parts.append(_sss_part(spec, run, best_first))
        solution = (
            working(tree),
            *(f"{n}. {tree.listed(s)}. {steps.verdict(tree, s)}" for n, s in options.items()),
            f"Following these values, the best strategy is {tree.listed(best_strategy(tree))}.",
            *pruning.pruning_solution(tree, run),
            *_sss_solution(tree, best_first, distinct),
        )
        return Problem(
            (CONVENTION, STRATEGY, f"{pruning.RULE} {SSS}" if distinct else pruning.RULE),
            tuple(parts),
            solution,
            figure=game_figure(tree, working=True),
            traces=(
                steps.minimax_trace(tree),
                steps.strategy_trace(tree, options),
                steps.alpha_beta_trace(tree, run),
                steps.sss_trace(tree, best_first),
            ),
            facts={"sss_solved": list(tree.called(best_first.solved))},
        )


def _count_strategies(tree: NamedTree, node: Path) -> int:
    counts = [_count_strategies(tree, child) for child in tree.children(node)]
    return sum(counts) if counts and tree.to_move(node) == MAX else math.prod(counts)


def _make_options(spec: Paper, strategies: list[Strategy]) -> tuple[Strategy, ...]:
    """Choose up to four sets of leaves: one to three strategies, and sets with different flaws."""
    tree = spec.tree
    rng = Rng("options", repr(tree))
    flawed: dict[str, list[Strategy]] = {}
    for strategy in rng.sample(strategies, min(2, len(strategies))):
        changed = [tuple(sorted(set(strategy) ^ {leaf})) for leaf in tree.leaves]
        if spec.even_sizes:
            longer = (leaves for leaves in changed if len(leaves) > len(strategy))
            changed = [tuple(sorted({*leaves} - {rng.choice(strategy)})) for leaves in longer]
        for leaves in filter(None, changed):
            if (flaw := strategy_flaw(tree, leaves)) and leaves not in flawed.get(flaw.reason, ()):
                flawed.setdefault(flaw.reason, []).append(leaves)
    right = rng.sample(strategies, min(rng.choice((1, 2, 2, 3)), len(strategies)))
    groups = [rng.shuffled(group) for group in rng.shuffled(flawed.values())]
    wrong = (group[turn] for turn in range(3) for group in groups if turn < len(group))
    return tuple(rng.shuffled([*right, *islice(wrong, 4 - len(right))]))


def _strategies_part(tree: NamedTree, options: dict[str, Strategy]) -> Ticks:
    flaws = {label: strategy_flaw(tree, leaves) for label, leaves in options.items()}
    overlooked = {
        f"strategy-{reason}": [n for n, flaw in flaws.items() if not flaw or flaw.reason == reason]
        for reason in ("spans-root", "keeps-two", "drops-child")
    }
    return Ticks(
        "strategies",
        "Which of these are strategies for MAX? Give their numbers.",
        [label for label, flaw in flaws.items() if not flaw],
        tuple(options),
        texts={label: tree.listed(leaves) for label, leaves in options.items()},
        reasons={label: steps.verdict(tree, leaves) for label, leaves in options.items()},
        mistakes=overlooked,
    )


def _best_part(tree: NamedTree, strategies: list[Strategy]) -> Ticks:
    def following(values: dict[Path, float]) -> list[Strategy]:
        """Return the strategies that keep a child of the node's own value at each MAX node."""
        spoilt = {n for n in values if len(n) % 2 and values[n] != values[n[:-1]]}
        return [s for s in strategies if spoilt.isdisjoint(steps.ancestry(s))]

    best = best_strategy(tree)
    misread = {slug: node_values(game) for slug, game in faulty.miscast(tree).items()}
    wrong = {
        "strategy-is-one-line": [min(best, key=tree.utility)],
        "strategy-is-whole-branch": [leaf for leaf in tree.leaves if leaf[0] == best[0][0]],
    }
    followed = {slug: tree.called(following(values)[0]) for slug, values in misread.items()}
    cases = [(str(values[()]), followed[slug]) for slug, values in misread.items()]
    return Ticks(
        "best_strategy",
        "Which leaves make up MAX's best strategy?",
        tree.called(best),
        tree.called(tree.leaves),
        also=tuple(map(tree.called, following(tree.values))),
        mistakes={slug: tree.called(leaves) for slug, leaves in wrong.items()} | followed,
        follow=Lookup("value", tuple(case for case in cases if case[0] != str(tree.values[()]))),
        on_figure=True,
    )


def _sss_part(spec: Paper, run: Pruning, best_first: BestFirst) -> Ticks:
    tree = spec.tree

    def answer(solved: Sequence[Path]) -> tuple[str, ...]:
        return tree.called(leaf for leaf in tree.leaves if (leaf in solved) != spec.ask_unsolved)

    hasty = Restricted(tree, lambda node: tree.actions(node) if tree.to_move(node) == MAX else [0])
    unsolved = (
        "Which leaves do not affect the value under perfect play, in the sense that SSS* never "
        "marks them SOLVED?"
    )
    return Ticks(
        "sss_unsolved" if spec.ask_unsolved else "sss_solved",
        unsolved if spec.ask_unsolved else "Which leaves does SSS* mark SOLVED?",
        answer(best_first.solved),
        tree.called(tree.leaves),
        mistakes={
            "sss-is-alphabeta": answer(run.read),
            "sss-best-strategy-only": answer(best_strategy(tree)),
            "sss-min-first-child-only": answer(watch_sss(hasty).solved),
        },
        on_figure=True,
    )


def _sss_solution(tree: NamedTree, run: BestFirst, distinct: bool) -> tuple[Block, ...]:
    if not distinct:
        return (
            "SSS* is not asked: some leaves are equal, and books differ on what it then reads.",
        )
    rows = tuple(
        (steps.show_entry(tree, taken), show_list(steps.show_entry(tree, e) for e in after))
        for taken, after in run.steps
    )
    unsolved = tree.listed(leaf for leaf in tree.leaves if leaf not in run.solved)
    return (
        Grid(("SSS* takes", "Open list afterwards, with merits"), rows),
        f"SSS* marks {tree.listed(run.solved)} SOLVED. It never reads: {unsolved}.",
    )
