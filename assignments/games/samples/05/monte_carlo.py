import math

from .mcts_node import MCTSNode


def points(utility, player):
    if utility == 0:
        return 0.5
    winner = "MAX" if utility > 0 else "MIN"
    return 1 if winner == player else 0


def random_playout(game, state, rng):
    while not game.is_terminal(state):
        moves = game.actions(state)
        state = game.result(state, moves[rng.randrange(len(moves))])
    return game.utility(state)


def flat_playouts(game, state, count, playout):
    rates = {}
    if not game.is_terminal(state):
        for action in game.actions(state):
            ends = [playout(game.result(state, action)) for _ in range(count)]
            rates[action] = sum(points(end, game.to_move(state)) for end in ends) / count
    return rates


def ucb1(wins, visits, parent_visits, c):
    if visits == 0:
        return float("inf")
    return wins / visits + c * (math.log(parent_visits) / visits) ** 0.5


def mcts_select(root, c):
    node = root
    while node.children and not node.untried:
        total = node.visits
        node = max(node.children, key=lambda k: ucb1(k.wins, k.visits, total, c))
    return node


def mcts_expand(game, node):
    if game.is_terminal(node.state):
        return node
    action = node.untried.pop()
    child = MCTSNode(game, game.result(node.state, action), parent=node, action=action)
    node.children.append(child)
    return child


def mcts_backpropagate(node, utility):
    while node is not None:
        node.visits += 1
        node.wins += points(utility, node.mover)
        node = node.parent


def mcts(game, state, iterations, playout, c):
    if game.is_terminal(state):
        return None
    root = MCTSNode(game, state)
    for _ in range(iterations):
        leaf = mcts_expand(game, mcts_select(root, c))
        mcts_backpropagate(leaf, playout(leaf.state))
    return max(root.children, key=lambda k: k.visits).action
