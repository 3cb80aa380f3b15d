"""Flat playouts and Monte Carlo tree search.

A playout ends in a utility from MAX's side: above 0 MAX has won, below 0 MIN has, and 0 is a
draw. A win counts 1, a draw 1/2 and a loss 0, whatever the size of the utility.
"""

import math
from random import Random

from .game import MAX, Action, Game, Playout, State
from .mcts_node import MCTSNode


def _share(utility: float, player: str) -> float:
    """Return the wins that a playout adds for `player`: 1, 1/2 or 0."""
    won = utility > 0 if player == MAX else utility < 0
    return 1.0 if won else 0.5 if utility == 0 else 0.0


def random_playout(game: Game, state: State, rng: Random) -> float:
    """Play uniformly random moves from `state` to the end of the game, and return the utility.

    Take all randomness from `rng`. `state` may already be terminal.
    """
    while not game.is_terminal(state):
        state = game.result(state, rng.choice(game.actions(state)))
    return game.utility(state)


def flat_playouts(game: Game, state: State, count: int, playout: Playout) -> dict[Action, float]:
    """Return each action's win rate, from 0 to 1, for the player to move in `state`.

    Call `playout(next_state)` `count` times (at least 1) for the state that each action leads to.
    In a terminal state, return an empty dict.
    """
    if game.is_terminal(state):
        return {}
    player, rates = game.to_move(state), {}
    for action in game.actions(state):
        child = game.result(state, action)
        rates[action] = sum(_share(playout(child), player) for _ in range(count)) / count
    return rates


def ucb1(wins: float, visits: int, parent_visits: int, c: float) -> float:
    """Return a child's score, mean + c * sqrt(ln N / n), or infinity if it has no visits.

    The child has `wins` in all from its n = `visits` playouts, and N is `parent_visits`.
    """
    if visits == 0:
        return math.inf
    return wins / visits + c * math.sqrt(math.log(parent_visits) / visits)


def mcts_select(root: MCTSNode, c: float) -> MCTSNode:
    """Selection: go down from `root` to the first node that has an untried action or is terminal.

    At each step take the child with the highest UCB1 score; of equals, any. Return the node
    where you stop, which may be `root`. Change nothing.
    """
    node = root
    while node.children and not node.untried:
        scores = [ucb1(child.wins, child.visits, node.visits, c) for child in node.children]
        node = node.children[scores.index(max(scores))]
    return node


def mcts_expand(game: Game, node: MCTSNode) -> MCTSNode:
    """Expansion: give `node` a child for any one of its untried actions, and return that child.

    The action leaves `node.untried`, and the child joins `node.children`. If `node` is terminal,
    change nothing and return `node`.
    """
    if not node.untried:
        return node
    action = node.untried.pop(0)
    child = MCTSNode(game, game.result(node.state, action), node, action)
    node.children.append(child)
    return child


def mcts_backpropagate(node: MCTSNode, utility: float) -> None:
    """Backpropagation: record a playout that ended in `utility`, in `node` and all its ancestors.

    Each node's `wins` are counted for its own `mover`.
    """
    ancestor: MCTSNode | None = node
    while ancestor:
        ancestor.visits += 1
        ancestor.wins += _share(utility, ancestor.mover)
        ancestor = ancestor.parent


def mcts(game: Game, state: State, iterations: int, playout: Playout, c: float) -> Action:
    """Return the action that UCT prefers after `iterations` (at least 1) rounds from `state`.

    A round is selection by UCB1 with the constant `c`, expansion, a playout and backpropagation.
    To play a state out, call `playout(state)`. In the end choose the action with the most
    visits, or the one with the best win rate. In a terminal state, return None.
    """
    if game.is_terminal(state):
        return None
    root = MCTSNode(game, state)
    for _ in range(iterations):
        node = mcts_expand(game, mcts_select(root, c))
        mcts_backpropagate(node, playout(node.state))
    return max(root.children, key=lambda child: (child.visits, child.wins)).action
