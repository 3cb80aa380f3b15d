"""The handout's worked examples of playouts and Monte Carlo tree search."""

from dataclasses import replace
from random import Random

from problem_bank.figures import Branch, Frame, Storyboard, Trace, board, fit, tree_figure
from problem_bank.figures.shapes import Mark
from problem_bank.figures.topics import player_form
from problem_bank.games.drawing import game_figure
from problem_bank.games.mcts import RESULTS, MctsIteration
from problem_bank.games.steps import ancestry, paint
from problem_bank.games.trees import NamedTree
from problem_bank.games.ucb import show_record, show_score
from problem_bank.notation import show_list, show_number
from reference import games
from reference.games.trees import Path, Tree

C = 1.4
PART_GROWN = f"C={C} moves=2 winner=MAX 3/7 [3/4 [0/2 [1/1], 1/1], 1/3 [1/1, 0/1]]"


class _Played(NamedTree):
    """A game that notes each playout: where it starts, and the leaf where it ends."""

    def __init__(self, tree: Tree, seed: int) -> None:
        super().__init__(tree)
        self.rng = Random(seed)
        self.playouts: list[tuple[Path, Path]] = []

    def playout(self, state: Path) -> float:
        self.start = state
        return games.random_playout(self, state, self.rng)

    def utility(self, state: Path) -> float:
        self.playouts.append((self.start, state))
        return super().utility(state)

    def ending(self, leaf: Path) -> str:
        return f"ends at {self.names[leaf]}, where {RESULTS[int(self.leaves[leaf])]}"


def random_playout() -> Trace:
    story = Storyboard()

    class Watched(games.TicTacToe):
        def result(self, state: str, action: int) -> str:
            after, cell = super().result(state, action), "{},{}".format(*divmod(action - 1, 3))
            story.texts[cell] = after[action - 1]
            moves = self.actions(state)
            why = f"{self.to_move(state)} takes cell {action}, chosen from {show_list(moves)}."
            story.step(why, {"Chance of this move": f"1/{len(moves)}"}, cell)
            return after

    start = "X...O...X"
    story.step("The cells are numbered 1 to 9, row by row. MIN plays O, and is to move.")
    utility = int(games.random_playout(Watched(), start, Random(1)))
    story.step(f"The game is over, and {RESULTS[utility]}. Return the utility, {utility}.")
    rows = [[mark.strip(".") for mark in start[row : row + 3]] for row in (0, 3, 6)]
    figure = fit(board(rows, size=48), "A tic-tac-toe board that is filled by random moves.")
    return story.trace("One playout of tic-tac-toe", {"active": "this move"}, figure)


def flat_playouts() -> Trace:
    game, story = _Played([[1, 1, -1], [0, 0]], seed=0), Storyboard()
    rates = games.flat_playouts(game, (), 3, game.playout)
    story.step("MAX is to move. Action 0 leads to n2, and action 1 leads to n3.")
    for start, leaf in game.playouts:
        story.marks.clear()
        paint(story, game, ancestry([leaf]), "active")
        story.step(f"A playout after action {start[0]} {game.ending(leaf)}.")
    story.marks.clear()
    story.texts = {game.names[action,]: f"{rate:.2f}" for action, rate in rates.items()}
    told = " and ".join(f"{rate:.2f} for action {action}" for action, rate in rates.items())
    story.step(f"MAX's win rates are {told}.")
    figure = game_figure(game, values=[0.25])
    return story.trace("Three playouts for each action", {"active": "this playout"}, figure)


def ucb1() -> Trace:
    records, story = {"A": (7, 10), "B": (2, 6), "C": (1, 2)}, Storyboard()
    total = sum(visits for _, visits in records.values())
    story.step(f"Each child shows wins/visits. The parent has {total} visits, and c is {C}.")
    scores = {name: games.ucb1(*record, total, C) for name, record in records.items()}
    for name, record in records.items():
        story.texts[f"{name}.1"] = f"{scores[name]:.3f}"
        story.step(f"{name} scores {show_score(*record, total, C)}.", {}, name)
    best = max(scores, key=scores.__getitem__)
    story.marks[best] = "chosen"
    story.step(f"{best} has the highest score, because so little is known about it.")
    children = [
        Branch(name, show_record(*record), notes=(name, ""), note_room="00.0000")
        for name, record in records.items()
    ]
    alt = f"A node whose children have {show_list(child.text for child in children)} wins/visits."
    figure = tree_figure(Branch("parent", f"N = {total}", children, "square"), alt)
    return story.trace("The best win rate does not always win", {"chosen": "highest score"}, figure)


def one_round() -> Trace:
    kind = MctsIteration()
    trace = kind.pose(kind.read(PART_GROWN)).traces[0]
    why = f"Seven playouts have been made. Each node shows wins/visits, and c is {C}."
    start = Frame(why, {}, {"new": "hidden", "new.edge": "hidden"}, {"new.0": ""})
    return replace(trace, title="One round, in four phases", frames=(start, *trace.frames))


def _phase(phase: str, title: str) -> Trace:
    """Return one phase of the round, after the step that comes before it."""
    trace = one_round()
    at = [i for i, frame in enumerate(trace.frames) if frame.state.get("Phase") == phase]
    return replace(trace, title=title, frames=trace.frames[at[0] - 1 : at[-1] + 1])


def selection() -> Trace:
    return _phase("selection", "Down to E, which has an untried action")


def expansion() -> Trace:
    return _phase("expansion", "E gets a child")


def backpropagation() -> Trace:
    return _phase("backpropagation", "MAX's win counts only in the nodes that MAX moved into")


def growing_tree() -> Trace:
    game, story = _Played([[[1, 1], [-1, -1]], [[0, 1], [1, 1]]], seed=1), Storyboard()
    action = games.mcts(game, (), 10, game.playout, C)
    nodes: dict[Path, games.MCTSNode] = {(): games.MCTSNode(game, ())}
    paint(story, game, game.names.keys() - nodes, "cut")
    story.step(f"The search tree holds only the root. A node will show wins/visits, and c is {C}.")
    for number, (start, leaf) in enumerate(game.playouts, 1):
        why = f"Round {number}. {_choice_at_root(game, nodes)} "
        if start in nodes:
            why += f"Selection stops at {game.names[start]}, which is terminal. "
        else:
            nodes[start] = games.MCTSNode(game, start, nodes[start[:-1]])
            why += f"{game.names[start[:-1]]} gets the child {game.names[start]}. "
        games.mcts_backpropagate(nodes[start], game.leaves[leaf])
        story.texts = {game.names[at]: show_record(n.wins, n.visits) for at, n in nodes.items()}
        paint(story, game, ancestry([start]), "active")
        state = {name: story.texts.get(name, "") for name in game.called(game.children(()))}
        story.step(f"{why}The playout {game.ending(leaf)}.", state)
        paint(story, game, nodes, "plain")
    paint(story, game, [(action,)], "chosen")
    story.step(f"{game.names[action,]} has the most visits, so return action {action}.", state)
    legend: dict[Mark, str] = {"active": "this round", "cut": "not in the tree", "chosen": "played"}
    figure = tree_figure(_branch(game, ()), f"The game {game.tree}, with its search tree marked.")
    return story.trace("Ten rounds, from an empty tree", legend, figure)


def _choice_at_root(game: NamedTree, nodes: dict[Path, games.MCTSNode]) -> str:
    children = game.children(())
    if not all(child in nodes for child in children):
        return "The root has an untried action."
    scores = (
        f"{games.ucb1(nodes[child].wins, nodes[child].visits, nodes[()].visits, C):.2f} "
        f"for {game.names[child]}"
        for child in children
    )
    return f"At the root, UCB1 gives {' and '.join(scores)}."


def _branch(game: NamedTree, node: Path) -> Branch:
    name, children = game.names[node], [_branch(game, child) for child in game.children(node)]
    notes = (name,) if children else (name, f"u = {show_number(game.leaves[node])}")
    room = "0.5/10" if children else "0.5/1"
    return Branch(name, "", children, player_form(game.to_move(node)), notes, room)
