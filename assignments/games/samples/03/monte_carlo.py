import math
import random

from games.mcts_node import MCTSNode


def for_max(utility):
    return (1 + (utility > 0) - (utility < 0)) / 2


def random_playout(game, state, rng):
    if game.is_terminal(state):
        return game.utility(state)
    moves = game.actions(state)
    rng.shuffle(moves)
    return random_playout(game, game.result(state, moves[0]), rng)


def flat_playouts(game, state, count, playout):
    totals = {} if game.is_terminal(state) else dict.fromkeys(game.actions(state), 0)
    for _ in range(count):
        for action in totals:
            totals[action] += for_max(playout(game.result(state, action))) / count
    return {a: t if game.to_move(state) == "MAX" else 1 - t for a, t in totals.items()}


def ucb1(wins, visits, parent_visits, c):
    return wins / visits + math.sqrt(c * c * math.log(parent_visits) / visits) if visits else math.inf


def mcts_select(root, c):
    if root.untried or not root.children:
        return root
    ranked = sorted(root.children, key=lambda k: ucb1(k.wins, k.visits, root.visits, c))
    return mcts_select(ranked[-1], c)


def mcts_expand(game, node):
    if node.untried:
        action = random.choice(node.untried)
        node.untried = [a for a in node.untried if a != action]
        node.children = node.children + [MCTSNode(game, game.result(node.state, action), node, action)]
        return node.children[-1]
    return node


def mcts_backpropagate(node, utility):
    node.wins += for_max(utility if node.mover == "MAX" else -utility)
    node.visits += 1
    if node.parent:
        mcts_backpropagate(node.parent, utility)


def mcts(game, state, iterations, playout, c):
    """A tree of my own: all children at once, and wins kept for MAX."""

    def new(s, action=None):
        return {"state": s, "action": action, "kids": [], "w": 0, "n": 0}

    def wins(parent, kid):
        return kid["w"] if game.to_move(parent["state"]) == "MAX" else kid["n"] - kid["w"]

    def visit(node):
        s = node["state"]
        if game.is_terminal(s):
            result = for_max(game.utility(s))
        elif node["n"] == 0 and node is not root:
            result = for_max(playout(s))
        else:
            node["kids"] = node["kids"] or [new(game.result(s, a), a) for a in game.actions(s)]
            random.shuffle(node["kids"])
            result = visit(max(node["kids"], key=lambda k: ucb1(wins(node, k), k["n"], node["n"], c)))
        node["w"] += result
        node["n"] += 1
        return result

    root = new(state)
    for _ in range(iterations):
        visit(root)
    tried = [kid for kid in root["kids"] if kid["n"]]
    return max(tried, key=lambda k: wins(root, k) / k["n"])["action"] if tried else None
