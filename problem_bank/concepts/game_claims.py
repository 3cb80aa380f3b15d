"""Claims about games, and the trees on which the reference refutes the false ones."""

from itertools import cycle
from typing import Any

from reference import games
from reference.games.trees import Tree

from ..figures import Branch, tree_figure
from ..games.runs import watch_alpha_beta, watch_sss
from .claim import Claim, Counterexample

TEMPTING = [[3, 4], [1, 9]]
SIDES = "left", "right"


def _read_by_alpha_beta(tree: Tree) -> int:
    return len(watch_alpha_beta(games.TreeGame(tree)).read)


def _branch(tree: Any, name: str = "0", maximising: bool = True) -> Branch:
    if not isinstance(tree, list):
        return Branch(name, str(tree).replace("-", "−"), form="bare")
    children = [_branch(child, f"{name}-{i}", not maximising) for i, child in enumerate(tree)]
    return Branch(name, "", children, "square" if maximising else "circle")


def _example(tree: Tree, outcome: str, found: Any) -> Counterexample:
    told = f"tree {tree}, with MAX at the root".replace("-", "−")
    figure = tree_figure(_branch(tree), f"The {told}.")
    return Counterexample(f"in the {told}, {outcome}", tree, found, figure)


def nothing_pruned() -> Counterexample:
    tree = [[2, 1], [4, 3]]
    read = _read_by_alpha_beta(tree)
    return _example(tree, f"alpha-beta reads all {read} leaves.", read)


def order_matters() -> Counterexample:
    reads = [_read_by_alpha_beta(tree) for tree in (TEMPTING, TEMPTING[::-1])]
    told = "alpha-beta reads {} leaves, and {} once the root's two moves change places."
    return _example(TEMPTING, told.format(*reads), reads)


def sss_reads_more() -> Counterexample:
    tree = [[3, 3], [3, 3]]
    reads = [_read_by_alpha_beta(tree), len(watch_sss(games.TreeGame(tree)).solved)]
    return _example(tree, "alpha-beta reads {} leaves and SSS* reads {}.".format(*reads), reads)


def weak_min_is_exploitable() -> Counterexample:
    _, move = games.minimax(games.TreeGame(TEMPTING), ())
    safe, bold = max(TEMPTING[move]), max(TEMPTING[1 - move])
    told = (
        f"minimax goes {SIDES[move]}. Against a MIN who always takes the highest leaf, that earns "
        f"{safe} where the other move earns {bold}."
    )
    return _example(TEMPTING, told, (move, safe, bold))


def evaluation_misleads() -> Counterexample:
    game = games.TreeGame(TEMPTING)
    _, hasty = games.depth_limited_alpha_beta(game, (), 1, lambda at: sum(TEMPTING[at[0]]) / 2)
    _, best = games.minimax(game, ())
    told = (
        f"a search of one ply that scores a node by the mean of its leaves goes {SIDES[hasty]}, "
        f"and minimax goes {SIDES[best]}."
    )
    return _example(TEMPTING, told, (hasty, best))


def playouts_mislead() -> Counterexample:
    tree = [[0, 0], [1, 1, 1, -1]]
    game, replies = games.TreeGame(tree), [cycle(leaves) for leaves in tree]
    rates = games.flat_playouts(game, (), 4, lambda at: next(replies[at[0]]))
    _, best = games.minimax(game, ())
    told = (
        f"with a draw as half a win, the win rates tend to {rates[0]} on the left and {rates[1]} "
        f"on the right. But minimax goes {SIDES[best]}, since the other move loses."
    )
    return _example(tree, told, (rates[0], rates[1], best))


def ucb_explores() -> Counterexample:
    children = (6, 9), (0, 1)
    scores = [games.ucb1(wins, visits, 10, 1) for wins, visits in children]
    told = (
        "with C = 1 and N = 10, a child with 6 wins in 9 scores {:.2f}, and one with no win in 1 "
        "scores {:.2f}."
    )
    return Counterexample(told.format(*scores), children, scores)


def rooks_outweigh_queen() -> Counterexample:
    position = "r3k2r/8/8/8/8/8/8/3QK3 w - - 0 1"
    score = games.chess_material(position)
    told = f"White's king and queen against Black's king and two rooks score {score}."
    return Counterexample(told.replace("-", "−"), position, score)


def tic_tac_toe_is_drawn() -> Counterexample:
    game = games.TicTacToe()
    value, _ = games.alpha_beta(game, game.initial)
    return Counterexample(f"the minimax value of the empty board is {value:g}.", None, value)


CLAIMS = (
    Claim(
        "pruning-changes-value",
        "Alpha-beta gives the root the same value as minimax does.",
        "Alpha-beta can give the root a different value from the one that minimax does.",
        "It skips only what cannot change the root's value.",
    ),
    Claim(
        "pruning-is-certain",
        "Alpha-beta may have to read every leaf of a tree of two plies with two moves at each "
        "node.",
        "Alpha-beta prunes at least one leaf of a tree of two plies with two moves at each node.",
        "If the worst moves come first, the bounds never meet in time.",
        nothing_pruned,
        subtle=True,
    ),
    Claim(
        "move-order-is-idle",
        "The order of the moves can change how many leaves alpha-beta reads.",
        "Alpha-beta reads the same number of leaves in whatever order the moves come.",
        "Good moves early give tight bounds early.",
        order_matters,
    ),
    Claim(
        "cuts-swapped",
        "Skipping the remaining children of a MAX node is a beta-cut.",
        "Skipping the remaining children of a MAX node is an alpha-cut.",
        "At a MAX node the value has reached beta, which MIN can already secure elsewhere.",
    ),
    Claim(
        "minimax-exploits",
        "If MAX follows minimax, MAX gets at least the minimax value however MIN plays.",
        "If MAX follows minimax, MAX gets as much as any other play would, however MIN plays.",
        "Minimax guards against the best replies. It does not set traps for bad ones.",
        weak_min_is_exploitable,
        subtle=True,
    ),
    Claim(
        "cutoff-is-exact",
        "A search that is cut off and uses an evaluation function can choose a move that minimax "
        "would reject.",
        "A search that is cut off and uses an evaluation function chooses a minimax move, so long "
        "as it prunes nothing.",
        "Its choice is only as good as the estimates at the cutoff.",
        evaluation_misleads,
    ),
    Claim(
        "queen-beats-rooks",
        "By the usual count of chess material, two rooks are worth more than a queen.",
        "By the usual count of chess material, a queen is worth more than two rooks.",
        "A queen counts 9 and a rook 5.",
        rooks_outweigh_queen,
    ),
    Claim(
        "mcts-needs-evaluation",
        "Monte Carlo tree search can play with no evaluation function.",
        "Monte Carlo tree search cannot play without an evaluation function.",
        "It scores a position by playing random games from it to the end.",
    ),
    Claim(
        "playouts-are-minimax",
        "However many flat playouts are run, the move with the best win rate may be a losing one, "
        "where another would draw.",
        "Given enough flat playouts, the move with the best win rate is a minimax move.",
        "Flat playouts measure a move against random replies, not against the best one.",
        playouts_mislead,
        subtle=True,
    ),
    Claim(
        "ucb-is-greedy",
        "UCB1 can select a visited child whose mean is the lowest.",
        "Once every child has been visited, UCB1 selects one whose mean is the highest.",
        "The term C × sqrt(ln N / n) favours a child with few visits.",
        ucb_explores,
        subtle=True,
    ),
    Claim(
        "strategy-swapped",
        "A strategy for MAX keeps one child of each MAX node and all children of each MIN node.",
        "A strategy for MAX keeps all children of each MAX node and one child of each MIN node.",
        "MAX picks one move of its own, and must have an answer to every move of MIN's.",
    ),
    Claim(
        "sss-ignores-ties",
        "If all leaves differ, SSS* (ties to the deepest node, then the leftmost) reads no leaf "
        "that alpha-beta prunes.",
        "Even if leaves are equal, SSS* (ties to the deepest node, then the leftmost) reads no "
        "leaf that alpha-beta prunes.",
        "SSS* pursues only strategies that may yet be best, but a tie can keep an equal one alive.",
        sss_reads_more,
        subtle=True,
    ),
    Claim(
        "tic-tac-toe-is-won",
        "With perfect play, tic-tac-toe is a draw.",
        "With perfect play, the first player wins tic-tac-toe.",
        "Its 5,478 states are few enough for minimax to solve it whole, and it is a draw.",
        tic_tac_toe_is_drawn,
    ),
    Claim(
        "chess-is-solved",
        "Connect Four and checkers have been solved, but chess and Go have not.",
        "Deep Blue solved chess, and AlphaGo solved Go.",
        "To beat a champion is not to know the result of perfect play, as we do for Connect Four "
        "(1988) and checkers (2007).",
    ),
)
