"""The four ways to step through a tree: minimax, strategy, alpha-beta and SSS*."""

from collections.abc import Iterable, Mapping

from reference.games import MAX, best_strategy, strategy_flaw
from reference.games.sss import OpenEntry
from reference.games.strategies import Strategy
from reference.games.trees import Path

from ..figures import Storyboard, Trace
from ..figures.shapes import Mark
from ..notation import show_list, show_number
from .runs import BestFirst, Pruning, cut_name
from .trees import Bounds, NamedTree


def paint(story: Storyboard, tree: NamedTree, nodes: Iterable[Path], mark: Mark) -> None:
    """Mark `nodes`, and the edges that lead to them."""
    for node in nodes:
        story.marks[tree.names[node]] = mark
        if node:
            story.marks[f"{tree.names[node]}.edge"] = mark


def ancestry(leaves: Iterable[Path]) -> list[Path]:
    """Return `leaves` and all the nodes above them, in depth-first order."""
    return sorted({leaf[:length] for leaf in leaves for length in range(len(leaf) + 1)})


def show_bounds(bounds: Bounds) -> str:
    return f"α = {show_number(bounds[0])}, β = {show_number(bounds[1])}"


def backed_up(tree: NamedTree, node: Path) -> str:
    """Return the working for one node's value, such as "n3 = max(68, 30) = 68"."""
    options = show_list(show_number(tree.values[child]) for child in tree.children(node))
    value = show_number(tree.values[node])
    return f"{tree.names[node]} = {tree.to_move(node).lower()}({options}) = {value}"


def best_children(tree: NamedTree, node: Path) -> list[Path]:
    return [child for child in tree.children(node) if tree.values[child] == tree.values[node]]


def minimax_trace(tree: NamedTree, story: Storyboard | None = None) -> Trace:
    """Trace how minimax backs up the values, after any steps that `story` already holds."""
    story, order = story or Storyboard(), tree.bottom_up()
    story.step(
        "Values are backed up from the leaves.", {"To do": show_list(map(tree.names.get, order))}
    )
    for done, node in enumerate(order, 1):
        name, player = tree.names[node], tree.to_move(node)
        story.texts[name] = show_number(tree.values[node])
        state = {
            "Value": backed_up(tree, node),
            "To do": show_list(map(tree.names.get, order[done:])),
        }
        takes = "highest" if player == MAX else "lowest"
        story.step(
            f"{player} moves at {name}, and takes its children's {takes} value.", state, name
        )
        story.marks[name] = "done"
    line: Path = ()
    while not tree.is_terminal(line):
        line = best_children(tree, line)[0]
    paint(story, tree, ancestry([line]), "chosen")
    story.step(
        f"With best play on both sides the game goes to {tree.names[line]}.",
        {"Value": show_number(tree.values[()]), "Line of play": tree.listed(ancestry([line]))},
    )
    legend: dict[Mark, str] = {"active": "this node", "done": "backed up", "chosen": "best play"}
    return story.trace("Minimax", legend)


def verdict(tree: NamedTree, leaves: Strategy) -> str:
    """Explain whether `leaves` are a strategy, and why."""
    flaw = strategy_flaw(tree, leaves)
    if flaw is None:
        return "A strategy: it keeps one child of each MAX node and all of each MIN node."
    node, children = tree.names[flaw.node], tree.listed(flaw.children)
    return (
        "Not a strategy: "
        + {
            "empty": "it has no leaves.",
            "spans-root": f"it spans more than one branch of the root ({children}).",
            "keeps-two": f"it keeps more than one child of the MAX node {node} ({children}).",
            "drops-child": f"it drops a child of the MIN node {node} ({children}).",
        }[flaw.reason]
    )


def strategy_trace(tree: NamedTree, options: Mapping[str, Strategy]) -> Trace:
    """Trace a check of each of the `options`, and then the building of the best strategy."""
    story = Storyboard()
    story.texts = {tree.names[node]: show_number(tree.values[node]) for node in tree.branching}
    for label, leaves in options.items():
        paint(story, tree, ancestry(leaves), "chosen")
        if flaw := strategy_flaw(tree, leaves):
            paint(story, tree, flaw.children, "wrong")
        story.step(f"Option {label}. {verdict(tree, leaves)}", {"Leaves": tree.listed(leaves)})
        story.marks.clear()
    best = best_strategy(tree)
    kept, found = ancestry(best), []
    paint(story, tree, [()], "chosen")
    for node in (node for node in kept if node in tree.branching):
        name, children = tree.names[node], [c for c in tree.children(node) if c in kept]
        paint(story, tree, children, "chosen")
        found += [child for child in children if child in best]
        why = (
            f"MAX chooses at {name}, so keep one child of the highest value"
            if tree.to_move(node) == MAX
            else f"MAX must be ready for any reply at {name}, so keep every child"
        )
        story.step(f"{why}: {tree.listed(children)}.", {"Leaves": tree.listed(found)}, name)
    worst = show_number(tree.values[()])
    story.step(
        f"This is the best strategy. Its worst leaf is {worst}.", {"Leaves": tree.listed(best)}
    )
    return story.trace("Strategy", {"active": "this node", "chosen": "kept", "wrong": "the flaw"})


def cut_reason(tree: NamedTree, run: Pruning, node: Path) -> str:
    alpha, beta = map(show_number, run.left[node])
    return (
        f"At {tree.names[node]}, α = {alpha} ≥ β = {beta}: the {cut_name(tree.to_move(node))} "
        f"skips {tree.listed(run.skipped(node))}."
    )


def _update_reason(tree: NamedTree, run: Pruning, child: Path, moved: bool) -> str:
    node, value = child[:-1], show_number(run.returned[child])
    source = f"{tree.names[child]} {'is' if child in tree.leaves else 'returns'} {value}"
    bound, verb = ("α", "raise") if tree.to_move(node) == MAX else ("β", "lower")
    effect = f"{verb}s {bound} to {value}" if moved else f"does not {verb} {bound}"
    return f"{source}, which {effect} at the {tree.to_move(node)} node {tree.names[node]}."


def alpha_beta_trace(tree: NamedTree, run: Pruning) -> Trace:
    story = Storyboard()
    held: dict[Path, Bounds] = {}
    latest: dict[Path, Path] = {}  # the child that each node last entered
    read: list[Path] = []
    pruned: list[Path] = []
    for node, alpha, beta, best in run.events:
        name, bounds = tree.names[node], (alpha, beta)
        if node:
            latest[node[:-1]] = node
        if node in tree.leaves:
            read.append(node)
            continue
        story.texts |= {
            f"{name}.1": f"α={show_number(alpha)}",
            f"{name}.2": f"β={show_number(beta)}",
        }
        state = {f"At {name}": show_bounds(bounds), "Read": tree.listed(read)}
        state["Pruned"] = tree.listed(pruned)
        if best is None:
            source = f"is handed the bounds of {tree.names[node[:-1]]}" if node else "starts with"
            story.marks[name] = "waiting"
            story.step(f"{name} {source}{':' * bool(node)} {show_bounds(bounds)}.", state, name)
        else:
            child = latest[node]
            story.texts[name], story.marks[tree.names[child]] = show_number(best), "done"
            why = _update_reason(tree, run, child, bounds != held[node])
            story.step(why, state, name, f"{tree.names[child]}.edge")
        held[node] = bounds
        if alpha >= beta and (skipped := run.skipped(node)):
            lost = [below for child in skipped for below in tree.below(child)]
            pruned += [leaf for leaf in lost if leaf in tree.leaves]
            paint(story, tree, lost, "cut")
            avoids = "MIN" if tree.to_move(node) == MAX else "MAX"
            why = (
                f"{cut_reason(tree, run, node)} {avoids} can already do at least as well elsewhere."
            )
            story.step(why, state | {"Pruned": tree.listed(pruned)}, name)
    story.marks[tree.names[()]] = "done"
    state = {"Read": tree.listed(read), "Pruned": tree.listed(pruned)}
    story.step(f"The root returns {show_number(run.value)}.", state)
    legend: dict[Mark, str] = {"active": "this node", "waiting": "unfinished", "done": "finished"}
    return story.trace("Alpha-beta", legend | {"cut": "pruned"})


def show_entry(tree: NamedTree, entry: OpenEntry) -> str:
    status = "SOLVED" if entry.solved else "LIVE"
    return f"{tree.names[entry.route]} {status} {show_number(entry.merit)}"


def _sss_reason(tree: NamedTree, taken: OpenEntry, new: list[OpenEntry], purged: list[Path]) -> str:
    node, added = taken.route, tree.listed(entry.route for entry in new)
    if not taken.solved and node in tree.leaves:
        both = f"min({show_number(taken.merit)}, {show_number(tree.leaves[node])})"
        return f"It is a leaf, so it is SOLVED with merit {both} = {show_number(new[0].merit)}."
    if not taken.solved and tree.to_move(node) == MAX:
        return f"Each child of a MAX node starts a rival strategy, so open them all: {added}."
    if not taken.solved:
        return f"A MIN node's children belong to one strategy, so open only the first: {added}."
    if tree.to_move(node) != MAX:
        purge = f", and purge {tree.listed(purged)}" if purged else ""
        return f"No rival can beat it, so mark its MAX parent {added} SOLVED{purge}."
    if new[0].solved:
        return f"It is the last child of the MIN node {added}, which is now SOLVED."
    return f"Its MIN parent has another child, {added}, which takes over its merit."


def sss_trace(tree: NamedTree, run: BestFirst) -> Trace:
    story = Storyboard()
    before, solved = [run.steps[0][0]], []
    story.marks[tree.names[()]] = "waiting"
    state = {"Open list": show_entry(tree, before[0]), "SOLVED leaves": "none"}
    story.step("The open list starts with the root, LIVE, with merit ∞.", state)
    for taken, after in run.steps:
        name = tree.names[taken.route]
        new = [entry for entry in after if entry not in before]
        purged = [entry.route for entry in before[1:] if entry not in after]
        if not taken.solved:
            story.marks[name] = "plain"
            solved += [taken.route] * (taken.route in tree.leaves)
        paint(story, tree, (node for node in purged if node not in solved), "cut")
        for route, is_solved, merit in new:
            story.marks[tree.names[route]] = "done" if is_solved else "waiting"
            if is_solved and route in tree.branching:
                story.texts[tree.names[route]] = show_number(merit)
        tied = len(before) > 1 and before[1].merit == taken.merit
        rule = "the deepest, then leftmost, of the highest merit" if tied else "the highest merit"
        why = f"Take {show_entry(tree, taken)}: {rule}. {_sss_reason(tree, taken, new, purged)}"
        listed = show_list(show_entry(tree, entry) for entry in after)
        story.step(why, {"Open list": listed, "SOLVED leaves": tree.listed(solved)}, name)
        before = after
    paint(story, tree, (leaf for leaf in tree.leaves if leaf not in solved), "cut")
    value = show_number(before[0].merit)
    story.step(f"The root is SOLVED, so its value is {value}.", story.frames[-1].state)
    legend: dict[Mark, str] = {"active": "taken", "waiting": "LIVE", "done": "SOLVED"}
    return story.trace("SSS*", legend | {"cut": "purged or never read"})
