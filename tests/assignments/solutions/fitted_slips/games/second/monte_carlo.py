"""Monte Carlo methods."""

from math import log, sqrt

from .mcts_node import MCTSNode


def points(utility, player):
    if utility == 0:
        return 0.5
    winner = "MAX" if utility > 0 else "MIN"
    if winner == player:
        return 1
    return 0


def random_playout(game, state, rng):
    if game.is_terminal(state):
        return game.utility(state)
    moves = game.actions(state)
    pick = rng.randrange(len(moves))
    return random_playout(game, game.result(state, moves[pick]), rng)


def flat_playouts(game, state, count, playout):
    if game.is_terminal(state):
        return {}
    table = {}
    for move in game.actions(state):
        after = game.result(state, move)
        outcomes = [playout(after) for i in range(count)]
        scores = [points(u, game.to_move(state)) for u in outcomes]
        table[move] = sum(scores) / len(scores)
    return table


def ucb1(wins, visits, parent_visits, c):
    if visits > 0:
        exploit = wins / visits
        explore = sqrt(log(parent_visits) / visits)
        return exploit + c * explore
    else:
        return float("inf")


def mcts_select(root, c):
    if len(root.untried) > 0 or len(root.children) == 0:
        return root
    scores = [ucb1(kid.wins, kid.visits, root.visits, c) for kid in root.children]
    favourite = root.children[scores.index(max(scores))]
    return mcts_select(favourite, c)


def mcts_expand(game, node):
    if len(node.untried) == 0:
        return node
    move = node.untried[0]
    node.untried.remove(move)
    after = game.result(node.state, move)
    kid = MCTSNode(game, after, parent=node, action=move)
    node.children.append(kid)
    return kid


def mcts_backpropagate(node, utility):
    node.visits = node.visits + 1
    node.wins = node.wins + points(utility, node.mover)
    if node.parent is not None:
        mcts_backpropagate(node.parent, utility)


def mcts(game, state, iterations, playout, c):
    tree = MCTSNode(game, state)
    done = 0
    while done < iterations:
        current = mcts_select(tree, c)
        if current.untried:
            current = mcts_expand(game, current)
        mcts_backpropagate(current, playout(current.state))
        done += 1
    choice = None
    best_rate = -1
    for kid in tree.children:
        rate = kid.wins / kid.visits
        if rate > best_rate:
            best_rate = rate
            choice = kid.action
    return choice
