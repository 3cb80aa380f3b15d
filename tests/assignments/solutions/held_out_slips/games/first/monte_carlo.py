"""Flat playouts and Monte Carlo tree search."""

import math
from random import Random

from .game import MAX, Action, Game, Playout, State
from .mcts_node import MCTSNode


def score_for(player, utility):
    """1 if `player` won, 1/2 for a draw, 0 if they lost."""
    if utility == 0:
        return 0.5
    max_won = utility > 0
    return 1.0 if max_won == (player == MAX) else 0.0


def random_playout(game: Game, state: State, rng: Random) -> float:
    """Play uniformly random moves from `state` to the end of the game, and return the utility."""
    while not game.is_terminal(state):
        action = rng.choice(game.actions(state))
        state = game.result(state, action)
    return game.utility(state)


def flat_playouts(game: Game, state: State, count: int, playout: Playout) -> dict[Action, float]:
    """Return each action's win rate, from 0 to 1, for the player to move in `state`."""
    if game.is_terminal(state):
        return {}
    player = game.to_move(state)
    rates = {}
    for action in game.actions(state):
        next_state = game.result(state, action)
        scores = [score_for(player, playout(next_state)) for _ in range(count)]
        rates[action] = sum(scores) / count
    return rates


def ucb1(wins: float, visits: int, parent_visits: int, c: float) -> float:
    """Return a child's score, mean + c * sqrt(ln N / n), or infinity if it has no visits."""
    if visits == 0:
        return math.inf
    return wins / visits + c * math.sqrt(math.log(parent_visits) / visits)


def mcts_select(root: MCTSNode, c: float) -> MCTSNode:
    """Selection: go down from `root` to the first node that has an untried action or is terminal."""
    node = root
    while not node.untried and node.children:
        total = node.visits
        node = max(node.children, key=lambda child: ucb1(child.wins, child.visits, total, c))
    return node


def mcts_expand(game: Game, node: MCTSNode) -> MCTSNode:
    """Expansion: give `node` a child for any one of its untried actions, and return that child."""
    if not node.untried:
        return node
    action = node.untried.pop()
    child = MCTSNode(game, game.result(node.state, action), node, action)
    node.children.append(child)
    return child


def mcts_backpropagate(node: MCTSNode, utility: float) -> None:
    """Backpropagation: record a playout that ended in `utility`, in `node` and all its ancestors."""
    while node is not None:
        node.visits += 1
        node.wins += score_for(node.mover, utility)
        node = node.parent


def mcts(game: Game, state: State, iterations: int, playout: Playout, c: float) -> Action:
    """Return the action that UCT prefers after `iterations` (at least 1) rounds from `state`."""
    if game.is_terminal(state):
        return None
    root = MCTSNode(game, state)
    for _ in range(iterations):
        leaf = mcts_select(root, c)
        child = mcts_expand(game, leaf)
        utility = playout(child.state)
        mcts_backpropagate(child, utility)
    best = max(root.children, key=lambda child: child.visits)
    return best.action
