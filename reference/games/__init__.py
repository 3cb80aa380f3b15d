"""Games: the rules of a few, and the algorithms that play them."""

from .adversarial import (
    alpha_beta,
    depth_limited_alpha_beta,
    iterative_deepening_move,
    minimax,
)
from .chess_game import Chess
from .connect_four import ConnectFour
from .evaluation import chess_material, connect_four_evaluation
from .game import MAX, MIN, Game
from .mcts_node import MCTSNode
from .monte_carlo import (
    flat_playouts,
    mcts,
    mcts_backpropagate,
    mcts_expand,
    mcts_select,
    random_playout,
    ucb1,
)
from .nim import Nim
from .sss import sss_star
from .strategies import all_strategies, best_strategy, strategy_flaw
from .tic_tac_toe import TicTacToe
from .trees import TreeGame

__all__ = [
    "MAX",
    "MIN",
    "Chess",
    "ConnectFour",
    "Game",
    "MCTSNode",
    "Nim",
    "TicTacToe",
    "TreeGame",
    "all_strategies",
    "alpha_beta",
    "best_strategy",
    "chess_material",
    "connect_four_evaluation",
    "depth_limited_alpha_beta",
    "flat_playouts",
    "iterative_deepening_move",
    "mcts",
    "mcts_backpropagate",
    "mcts_expand",
    "mcts_select",
    "minimax",
    "random_playout",
    "sss_star",
    "strategy_flaw",
    "ucb1",
]
