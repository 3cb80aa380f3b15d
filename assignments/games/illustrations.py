"""The handout's worked examples, which are made by watching the reference."""

import re
from dataclasses import replace

from problem_bank.figures import Label, Storyboard, Trace, board, fit
from problem_bank.figures.shapes import Mark
from problem_bank.games import steps
from problem_bank.games.drawing import game_figure
from problem_bank.games.runs import watch_alpha_beta, watch_sss
from problem_bank.games.trees import NamedTree
from reference import games
from reference.games.connect_four import LINES, grid
from reference.games.trees import Path

from .illustrations_mcts import (
    backpropagation,
    expansion,
    flat_playouts,
    growing_tree,
    one_round,
    random_playout,
    selection,
    ucb1,
)

__all__ = [
    "backpropagation",
    "expansion",
    "flat_playouts",
    "growing_tree",
    "one_round",
    "random_playout",
    "selection",
    "ucb1",
]

TWO_PLIES = NamedTree([[3, 12, 8], [2, 4, 6], [14, 5, 2]])
THREE_PLIES = NamedTree([[[4, 1], [2, 3]], [[6, 5], [7, 9]]])
ESTIMATES: dict[Path, float] = {(0,): 5, (1,): 3, (0, 0): 4, (1, 0): 3, (1, 1): 7}
READ_LEGEND: dict[Mark, str] = {"active": "read now", "done": "read", "cut": "not visited"}
FEN = "4k3/8/8/8/8/2n5/PP6/R3K3 b Q - 0 1"


def minimax() -> Trace:
    trace = steps.minimax_trace(TWO_PLIES)
    return replace(trace, title="Values go up from the leaves", figure=game_figure(TWO_PLIES))


def alpha_beta() -> Trace:
    trace = steps.alpha_beta_trace(TWO_PLIES, watch_alpha_beta(TWO_PLIES))
    figure = game_figure(TWO_PLIES, working=True)
    return replace(trace, title="The same value, with two leaves unread", figure=figure)


def sss_star() -> Trace:
    trace = steps.sss_trace(THREE_PLIES, watch_sss(THREE_PLIES))
    title = "SSS* moves to the right branch as soon as it looks better"
    return replace(trace, title=title, figure=game_figure(THREE_PLIES))


class _Estimated(NamedTree):
    """A game that notes each state that is read. Each reading takes one second on its clock."""

    def __init__(self) -> None:
        super().__init__([[[1, 2], 6], [[7, 9], [8, 5]]])
        self.read: list[Path] = []

    def utility(self, state: Path) -> float:
        self.read.append(state)
        return super().utility(state)

    def evaluate(self, state: Path) -> float:
        self.read.append(state)
        return ESTIMATES[state]

    def clock(self) -> float:
        return len(self.read)

    def show_read(self, story: Storyboard, read: list[Path]) -> None:
        story.marks.clear()
        steps.paint(story, self, self.names.keys() - steps.ancestry(read), "cut")
        steps.paint(story, self, read, "done")

    def trace(self, story: Storyboard, title: str) -> Trace:
        notes = {node: f"estimate {value}" for node, value in ESTIMATES.items()}
        return story.trace(title, READ_LEGEND, game_figure(self, notes=notes))


def depth_limit() -> Trace:
    game, story = _Estimated(), Storyboard()
    value, action = games.depth_limited_alpha_beta(game, (), 2, game.evaluate)
    story.step("With depth 2, the search stops two plies below the root.")
    for node in game.read:
        name = game.names[node]
        if node in game.leaves:
            why = f"{name} is terminal, so it scores its utility, {game.leaves[node]}."
        else:
            why = (
                f"{name} is unfinished at the limit, so it scores its estimate, {ESTIMATES[node]}."
            )
        story.step(why, {}, name)
        story.marks[name] = "done"
    game.show_read(story, game.read)
    pruned = game.listed(node for node in game.names if len(node) == 2 and node not in game.read)
    story.step(f"{pruned} is pruned. The search returns the value {value} and the action {action}.")
    return game.trace(story, "A search to depth 2")


def against_the_clock() -> Trace:
    seconds, timed, story = 7, _Estimated(), Storyboard()
    move = games.iterative_deepening_move(timed, (), seconds, timed.evaluate, timed.clock)
    story.step(
        f"There are {seconds} seconds. Here, scoring one leaf takes 1 second.", {"Clock": "0"}
    )
    game = _Estimated()  # it repeats the searches one at a time, to tell where each ends
    for depth in (1, 2, 3):
        start = len(game.read)
        _, best = games.depth_limited_alpha_beta(game, (), depth, game.evaluate)
        read = timed.read[start : len(game.read)]
        game.show_read(story, read)
        end = f"It finishes, and prefers action {best}."
        if game.clock() > timed.clock():
            end = "Then the time is up, so this search is not used."
        why = f"The search to depth {depth} reads {game.listed(read)}. {end}"
        story.step(why, {"Clock": str(start + len(read))})
    why = f"Return action {move}, from the deepest search that finished."
    story.step(why, story.frames[-1].state)
    return game.trace(story, "The time runs out during the third search")


def chess_material() -> Trace:
    ranks = FEN.split()[0].split("/")
    rows = [re.sub(r"\d", lambda empty: " " * int(empty[0]), rank) for rank in ranks]
    squares = board([[mark.strip() for mark in row] for row in rows], size=30)
    labels = [Label("", 240, 30 * row, rank, "start") for row, rank in enumerate(ranks)]
    story, seen = Storyboard(), ""
    story.step("Beside each row is its part of the FEN string.", {"Total": "0"})
    for square in (square for square in squares if square.text):
        seen += square.text
        owner = "White" if square.text.isupper() else "Black"
        why = f"{square.text} is {owner}'s, and counts {games.chess_material(square.text)}."
        story.marks[square.id] = "done"
        story.step(why, {"Total": str(games.chess_material(seen))})
    figure = fit([*squares, *labels], f"The chess position {FEN}.")
    return story.trace("A rook and two pawns against a knight", {"done": "counted"}, figure)


def connect_four() -> Trace:
    rows, story = grid(games.ConnectFour("4533424435").initial), Storyboard()
    labels = [Label("", -32, 36 * row, str(row)) for row in range(6)]
    labels += [Label("", 36 * column, -30, str(column)) for column in range(7)]
    story.step(f"The board is given as grid(state), and LINES has {len(LINES)} possible fours.")
    for start, end in (((3, 1), (3, 4)), ((2, 3), (5, 3)), ((2, 1), (5, 4)), ((2, 5), (5, 2))):
        line = next(line for line in LINES if (line[0], line[-1]) == (start, end))
        marks = " ".join(rows[row][column] for row, column in line)
        cells = (f"{row},{column}" for row, column in line)
        story.step(f"The four from {start} to {end} holds {marks}", {}, *cells)
    squares = board([[mark.strip(".") for mark in row] for row in rows])
    figure = fit([*squares, *labels], f"A Connect Four board, top row first: {' / '.join(rows)}")
    return story.trace("Four of the possible fours", {"active": "one entry of LINES"}, figure)
