"""The tree that a student's MCTS grows on a game of tic-tac-toe, one phase at a time."""

from argparse import Namespace
from collections import defaultdict
from dataclasses import replace
from functools import reduce
from random import Random
from reprlib import repr as brief

from autograder.release.kit.watch.scene import Answers, Stop, tint
from problem_bank.figures import (
    Branch,
    Figure,
    Node,
    Picture,
    Storyboard,
    trace_player,
    tree_figure,
)
from problem_bank.figures.shapes import Mark
from reference.games.tic_tac_toe import TicTacToe

from .watch_playouts import Moves, record, wins

GAME = TicTacToe()
START = "XO..X...O"  # X is to move, and wins by making two threats at once
LEGEND: dict[Mark, str] = {
    "t9": "mostly won by the player who moved there",
    "t0": "mostly lost",
    "active": "in this phase",
}


def grow(answers: Answers, options: Namespace) -> str:
    move, playouts = record(answers, GAME, START, options.rounds, Random(options.seed))
    if not playouts:
        raise Stop("mcts never called playout(state), so there is no tree to show.")
    nodes = {moves[:depth] for moves, _ in playouts for depth in range(len(moves) + 1)}
    tree = _Growth(nodes)
    for moves, utility in playouts:
        tree.round(moves, utility)
    tree.choose(move)
    trace = tree.story.trace("The MCTS tree", LEGEND)
    shown = trace_player([trace], _figure(nodes), autoplay=True, pace=2.5, assets=False)
    return f'<div class="tree">{shown}</div>'


class _Growth:
    def __init__(self, nodes: set[Moves]) -> None:
        self.story = Storyboard()
        self.results: dict[Moves, list[float]] = defaultdict(list)  # of the playouts below a node
        self.rounds = 0
        for node in nodes - {()}:
            self.story.marks[_name(node)] = self.story.marks[f"{_name(node)}.edge"] = "hidden"
        self._step("X is to move. Each board will show its wins out of its playouts.", [])

    def _step(self, why: str, active: list[Moves]) -> None:
        shapes = [_name(node) + part for node in active for part in ("", ".edge")]
        self.story.step(why, {"Round": str(self.rounds)}, *shapes)

    def round(self, moves: Moves, utility: float) -> None:
        self.rounds += 1
        path = [moves[:depth] for depth in range(len(moves) + 1)]
        known = [node for node in path if not node or node in self.results]
        if len(known) > 1:
            self._step("Selection: it goes down the tree, and UCB1 guides each step.", known)
        else:
            self._step("Selection: it stays at the root, which has an untried move.", known)
        if added := path[len(known) :]:
            self._step("Expansion: it adds a child for a move that it has not tried.", added)
        ending = "X wins" if utility > 0 else "O wins" if utility < 0 else "it is a draw"
        how = "the game is over, and" if GAME.is_terminal(_board(moves)) else "after random moves,"
        self._step(f"Playout: {how} {ending}.", [*added, moves])
        for node in path:
            results = self.results[node]
            results.append(utility)
            won = wins(results, 1 if len(node) % 2 else -1)
            self.story.texts[f"{_name(node)}.0"] = f"{won:g}/{len(results)}"
            self.story.marks[_name(node)] = tint(won / len(results))
            self.story.marks[f"{_name(node)}.edge"] = "plain"
        self._step("Backpropagation: every board on the path counts that playout.", path)

    def choose(self, move: object) -> None:
        if move not in GAME.actions(START):
            self._step(f"mcts returned {brief(move)}, which is not a legal move.", [])
        else:
            count = len(self.results[move,])
            self._step(f"It chooses square {move}, which had {count} playouts.", [(move,)])


def _name(node: Moves) -> str:
    return "n" + "".join(map(str, node))


def _board(node: Moves) -> str:
    return reduce(GAME.result, node, START)


def _figure(nodes: set[Moves]) -> Figure:
    def branch(node: Moves) -> Branch:
        children = [branch(child) for child in sorted(nodes) if child and child[:-1] == node]
        room = "00.5/00" if children else "0/0"
        return Branch(_name(node), "", children, "square", [""], note_room=room)

    level = max(60, 390 // max(1, *map(len, nodes)))
    figure = tree_figure(branch(()), "The tree of boards that the search has tried.", level)
    named = {_name(node): node for node in nodes}
    shapes = [
        Picture(shape.id, shape.x, shape.y, art=_art(named[shape.id]))
        if isinstance(shape, Node)
        else shape
        for shape in figure.shapes
    ]
    return replace(figure, shapes=tuple(shapes))


def _art(node: Moves) -> str:
    """Draw a small board, with its latest move in bold."""
    art = '<rect class="body" x="-18" y="-18" width="36" height="36" rx="3"/>'
    art += '<path class="rules" d="M-6-17v34M6-17v34M-17-6h34M-17 6h34"/>'
    for cell, mark in enumerate(_board(node)):
        x, y = cell % 3 * 12 - 12, cell // 3 * 12 - 12
        style = mark + " new" * (node[-1:] == (cell + 1,))
        if mark == "X":
            art += f'<path class="{style}" d="M{x - 3} {y - 3}l6 6m0-6l-6 6"/>'
        elif mark == "O":
            art += f'<circle class="{style}" cx="{x}" cy="{y}" r="3.3"/>'
    return art
