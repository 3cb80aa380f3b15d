"""Flat playouts and Monte Carlo tree search."""

import math

from .game import MAX
from .mcts_node import MCTSNode


def random_playout(game, state, rng):
    while not game.is_terminal(state):
        action = rng.choice(game.actions(state))
        state = game.result(state, action)
    return game.utility(state)


def flat_playouts(game, state, count, playout):
    rates = {}
    if game.is_terminal(state):
        return rates
    player = game.to_move(state)
    for action in game.actions(state):
        child = game.result(state, action)
        wins = 0
        for _ in range(count):
            utility = playout(child)
            if player != MAX:
                utility = -utility
            if utility > 0:
                wins += 1
            elif utility == 0:
                wins += 0.5
        rates[action] = wins / count
    return rates


def ucb1(wins, visits, parent_visits, c):
    if visits == 0:
        return math.inf
    return wins / visits + c * math.sqrt(math.log(parent_visits) / visits)


def mcts_select(root, c):
    node = root
    while not node.untried and node.children:
        best_child = None
        best_score = -math.inf
        for child in node.children:
            score = ucb1(child.wins, child.visits, node.visits, c)
            if score > best_score:
                best_score = score
                best_child = child
        node = best_child
    return node


def mcts_expand(game, node):
    if game.is_terminal(node.state):
        return node
    action = node.untried.pop()
    child = MCTSNode(game, game.result(node.state, action), node, action)
    node.children.append(child)
    return child


def mcts_backpropagate(node, utility):
    while node is not None:
        node.visits += 1
        if utility == 0:
            node.wins += 0.5
        elif utility > 0 and node.mover == MAX:
            node.wins += 1
        elif utility < 0 and node.mover != MAX:
            node.wins += 1
        node = node.parent


def mcts(game, state, iterations, playout, c):
    if game.is_terminal(state):
        return None
    root = MCTSNode(game, state)
    for _ in range(iterations):
        leaf = mcts_select(root, c)
        child = mcts_expand(game, leaf)
        utility = playout(child.state)
        mcts_backpropagate(child, utility)
    best = max(root.children, key=lambda node: node.visits)
    return best.action
