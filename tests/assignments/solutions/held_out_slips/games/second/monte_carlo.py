"""Flat playouts and Monte Carlo tree search."""

from math import log, sqrt

from .mcts_node import MCTSNode


def random_playout(game, state, rng):
    if game.is_terminal(state):
        return game.utility(state)
    moves = game.actions(state)
    i = rng.randint(0, len(moves) - 1)
    return random_playout(game, game.result(state, moves[i]), rng)


def flat_playouts(game, state, count, playout):
    result = {}
    if game.is_terminal(state):
        return result
    for move in game.actions(state):
        after = game.result(state, move)
        wins = 0
        for i in range(count):
            u = playout(after)
            if game.to_move(state) == "MIN":
                u = -u
            if u > 0:
                wins += 1
            elif u == 0:
                wins += 0.5
        result[move] = wins / count
    return result


def ucb1(wins, visits, parent_visits, c):
    if visits == 0:
        return float("inf")
    exploit = wins / visits
    explore = sqrt(log(parent_visits) / visits)
    return exploit + c * explore


def mcts_select(root, c):
    if len(root.untried) > 0 or len(root.children) == 0:
        return root
    best = None
    best_score = -1
    for child in root.children:
        score = ucb1(child.wins, child.visits, root.visits, c)
        if score > best_score:
            best_score = score
            best = child
    return mcts_select(best, c)


def mcts_expand(game, node):
    if game.is_terminal(node.state):
        return node
    move = node.untried[0]
    node.untried.remove(move)
    new_state = game.result(node.state, move)
    new_node = MCTSNode(game, new_state, parent=node, action=move)
    node.children.append(new_node)
    return new_node


def mcts_backpropagate(node, utility):
    node.visits += 1
    if utility == 0:
        node.wins += 0.5
    elif utility > 0 and node.mover == "MAX":
        node.wins += 1
    elif utility < 0 and node.mover == "MIN":
        node.wins += 1
    if node.parent is not None:
        mcts_backpropagate(node.parent, utility)


def mcts(game, state, iterations, playout, c):
    root = MCTSNode(game, state)
    if game.is_terminal(state):
        return None
    for i in range(iterations):
        node = mcts_select(root, c)
        node = mcts_expand(game, node)
        mcts_backpropagate(node, playout(node.state))
    best_move = None
    best_rate = -1
    for child in root.children:
        rate = child.wins / child.visits
        if rate > best_rate:
            best_rate = rate
            best_move = child.action
    return best_move
