"""Alpha-beta: the bounds at each node, the cuts and the pruned leaves."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import ClassVar, NamedTuple

from reference.games import MAX, MIN
from reference.games.trees import Path

from ..figures import Trace
from ..follow import Formula
from ..kind import Kind, Measure, Want
from ..notation import show_number
from ..parts import Number, Part, Table, Ticks, fields_of
from ..problem import Block, Grid, Problem
from ..rng import Rng
from . import faulty
from .drawing import CONVENTION, game_figure
from .runs import Pruning, cut_name, watch_alpha_beta
from .steps import alpha_beta_trace, cut_reason, show_bounds
from .trees import SIZE, UNBOUNDED, Bounds, NamedTree, opponent, random_tree
from .typed import TypedTree

RULE = (
    "Alpha-beta takes children from left to right, and skips a node's remaining children as soon "
    "as α ≥ β."
)
CUTS = "A skip of at least one child is a beta-cut at a MAX node and an alpha-cut at a MIN node."
RETURNS = "A node returns the best value among the children it has read, even outside its bounds."
MISCONCEPTIONS = faulty.PRUNING | {
    "ab-cut-leaf-pruned": "You pruned too early: the leaf that causes a cut has to be read.",
    "ab-read-for-pruned": "Those are the leaves that are read, not the ones that are pruned.",
    "cut-names-swapped": "A cut is named after the bound that came from above: a beta-cut happens "
    "at a MAX node and an alpha-cut at a MIN node.",
}


def faulty_runs(tree: NamedTree, bounds: Bounds = UNBOUNDED) -> dict[str, Pruning]:
    """Run each faulty variant, simplest first, as the first one that fits an answer is named."""
    slugs = sorted(faulty.PRUNING, key=lambda slug: slug != "ab-no-pruning")
    return {slug: faulty.faulty_run(slug, tree, bounds) for slug in slugs}


def pruned_part(tree: NamedTree, run: Pruning, mistaken: Mapping[str, Pruning]) -> Ticks:
    causes = [(*node, run.skipped(node)[0][-1] - 1) for node in run.cuts()]
    wrong = {slug: variant.pruned for slug, variant in mistaken.items()}
    wrong["ab-cut-leaf-pruned"] = run.pruned + [node for node in causes if node in tree.leaves]
    wrong["ab-read-for-pruned"] = run.read
    reasons = {tree.names[leaf]: "No cut comes before it, so it is read." for leaf in run.read}
    for node in run.cuts():
        below = (leaf for leaf in run.pruned if any(leaf[: len(c)] == c for c in run.skipped(node)))
        reasons |= dict.fromkeys(tree.called(below), cut_reason(tree, run, node))
    return Ticks(
        "pruned",
        "Which leaves does alpha-beta prune?",
        tree.called(run.pruned),
        tree.called(tree.leaves),
        mistakes={slug: tree.called(leaves) for slug, leaves in wrong.items()},
        reasons=reasons,
        on_figure=True,
    )


def pruning_solution(tree: NamedTree, run: Pruning) -> tuple[Block, ...]:
    def row(node: Path) -> tuple[str, ...]:
        player, skipped = tree.to_move(node), run.skipped(node)
        return (
            f"{tree.names[node]} ({player})",
            show_bounds(run.entered[node]),
            show_bounds(run.left[node]),
            show_number(run.returned[node]),
            f"{cut_name(player)} skips {tree.listed(skipped)}" if skipped else "",
        )

    def unvisited(node: Path) -> tuple[str, ...]:
        name = f"{tree.names[node]} ({tree.to_move(node)})"
        return name, f"pruned at {show_bounds(run.handed(node))}", "", "", ""

    rows = tuple(row(node) if node in run.entered else unvisited(node) for node in tree.branching)
    return (
        Grid(("Node", "On entry", "On leaving", "Returns", "Cut"), rows),
        f"Alpha-beta reads {tree.listed(run.read)} and prunes {tree.listed(run.pruned)}.",
    )


class Window(NamedTuple):
    tree: NamedTree
    bounds: Bounds = UNBOUNDED
    finite_only: bool = False  # whether the infinite bounds are given, and not asked for


class AlphaBeta(Kind[Window]):
    name, title, topic = "alpha-beta", "Alpha-beta pruning", "games"
    measures: ClassVar = SIZE | {
        "cuts": Measure("nodes that skip a child", 0, 6),
        "pruned": Measure("leaves never read", 0, 14),
        "deep": Measure("whether a cut needs a bound from above the node's parent"),
        "equal": Measure("whether a cut happens with alpha equal to beta"),
        "both": Measure("whether there are both alpha-cuts and beta-cuts"),
    }
    levels: ClassVar = {
        "easy": "leaves=8 depth=3 cuts=2 pruned=2..3 deep=0 equal=0",
        "medium": "leaves=10 depth=3 cuts=2 pruned=3..4 deep=0 equal=0",
        "hard": "leaves=13..14 depth=4 cuts=3..4 pruned=4..6 deep=1 both=1",
    }
    settings: ClassVar = {"root": ("max", "min")}
    misconceptions: ClassVar = MISCONCEPTIONS
    syntax = "MIN alpha=1 beta=3 [[A3,B1],[C4,D2]]"

    def draw(self, rng: Rng, want: Want) -> Window | None:
        tree = random_tree(rng, want, range(1, 21), distinct=want.ranges["equal"][1] == 0)
        if tree is None or not want.allows({"cuts": len(watch_alpha_beta(tree).cuts())}):
            return None
        # Which bounds are infinite depends on the tree's shape alone, so they could be guessed.
        return Window(tree, finite_only=True)

    def measure(self, spec: Window) -> dict[str, int]:
        run = watch_alpha_beta(spec.tree, spec.bounds)
        cuts = run.cuts()
        return spec.tree.size() | {
            "cuts": len(cuts),
            "pruned": len(run.pruned),
            "deep": faulty.faulty_run("ab-no-deep-cutoff", spec.tree, spec.bounds).pruned
            != run.pruned,
            "equal": any(run.left[node][0] == run.left[node][1] for node in cuts),
            "both": bool(run.cuts(MIN) and run.cuts(MAX)),
        }

    def read(self, text: str) -> Window:
        typed = TypedTree(text, {"MIN", "alpha", "beta"})
        return Window(typed.whole(), typed.bounds)

    def pose(self, spec: Window) -> Problem:
        tree, bounds = spec.tree, spec.bounds
        run, mistaken = watch_alpha_beta(tree, bounds), faulty_runs(tree, bounds)
        values = {slug: variant.value for slug, variant in mistaken.items()}
        parts: tuple[Part, ...] = (
            *_bounds_table(spec, run, mistaken),
            pruned_part(tree, run, mistaken),
            *(_cuts_part(tree, run, mistaken, player) for player in (MIN, MAX)),
            tree.number(
                "value", "What does the root return?", run.value, mistakes=values, points=0.5
            ),
        )
        return Problem(
            (f"{CONVENTION} {RULE} {CUTS} {RETURNS} The root starts with {show_bounds(bounds)}.",),
            parts,
            pruning_solution(tree, run),
            figure=game_figure(tree, working=True, values=bounds),
            traces=(_trace(tree, run),),
        )


def _trace(tree: NamedTree, run: Pruning) -> Trace:
    """Trace the search, and add a last step that shows the bounds which the problem asks for."""
    trace = alpha_beta_trace(tree, run)
    last = trace.frames[-1]
    entered = {
        f"{tree.names[node]}.{side + 1}": f"{'αβ'[side]}={show_number(bound)}"
        for node in tree.branching
        for side, bound in enumerate(run.handed(node) if node else run.entered[()])
    }
    cuts = {
        cut_name(player).capitalize() + "s": tree.listed(run.cuts(player)) for player in (MIN, MAX)
    }
    why = "Each node now shows the bounds with which it was entered, as the question asks."
    ending = replace(last, why=why, state=last.state | cuts, texts=last.texts | entered)
    return replace(trace, frames=(*trace.frames, ending))


def _cuts_part(
    tree: NamedTree, run: Pruning, mistaken: Mapping[str, Pruning], player: str
) -> Ticks:
    # An answer of "none" fits too many faults to be evidence of one.
    wrong = {slug: cuts for slug, variant in mistaken.items() if (cuts := variant.cuts(player))}
    if other := run.cuts(opponent(player)):
        wrong = {"cut-names-swapped": other} | wrong
    return Ticks(
        cut_name(player).replace("-cut", "_cuts"),
        f"At which nodes, if any, is there {'a' if player == MAX else 'an'} {cut_name(player)}?",
        tree.called(run.cuts(player)),
        tree.called(tree.branching),
        mistakes={slug: tree.called(nodes) for slug, nodes in wrong.items()},
        on_figure=True,
        points=0.5,
    )


def _bounds_table(spec: Window, run: Pruning, mistaken: Mapping[str, Pruning]) -> list[Table]:
    """Return the table of bounds, unless it has nothing to fill in."""
    tree = spec.tree

    def is_given(node: Path, side: int) -> bool:
        return not node or (spec.finite_only and math.isinf(run.handed(node)[side]))

    def term(node: Path, side: int) -> str:
        if is_given(node, side):
            return str((run.handed(node) if node else run.entered[()])[side])
        return f"{{{cell_id(node, side)}}}"

    def cell_id(node: Path, side: int) -> str:
        return f"{tree.names[node]}_{('alpha', 'beta')[side]}"

    def follow(node: Path, side: int) -> Formula:
        """Derive a bound from the student's own bound at the parent or the previous sibling."""
        parent = node[:-1]
        terms = [term(parent, side)]
        if side == (tree.to_move(parent) == MIN):
            for elder in tree.children(parent)[: node[-1]]:
                if elder in tree.branching:
                    terms = [term(elder, side)]
                if elder in run.returned:
                    terms.append(str(run.returned[elder]))
        return Formula(f"{('max', 'min')[side]}({', '.join(terms)})")

    def cell(node: Path, side: int) -> Number | str:
        key = run.handed(node)[side]
        if is_given(node, side):
            return show_number(key)
        wrong = {slug: variant.handed(node)[side] for slug, variant in mistaken.items()}
        return tree.number(
            cell_id(node, side),
            "",
            key,
            mistakes={slug: bound for slug, bound in wrong.items() if bound != key},
            follow=follow(node, side),
            at=f"{tree.names[node]}.{side + 1}",
        )

    rows = tuple((tree.names[n], cell(n, 0), cell(n, 1)) for n in tree.branching if n)
    prompt = (
        "Give the bounds with which each node is entered. For a node that is pruned, give the "
        "bounds that the node with the cut ended with. Write inf for ∞."
    )
    table = Table("bounds", prompt, ("Node", "α", "β"), rows, points=2.5)
    return [table] if fields_of(table) else []
