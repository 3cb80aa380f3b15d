"""SSS*."""

import math

from .game import MAX

LIVE = "LIVE"
SOLVED = "SOLVED"


class TreeNode:
    def __init__(self, state, parent, action, path):
        self.state = state
        self.parent = parent
        self.action = action
        self.path = path


def make_child(game, node, index):
    action = game.actions(node.state)[index]
    return TreeNode(game.result(node.state, action), node, action, node.path + [index])


def priority(entry):
    node, status, merit = entry
    return (-merit, -len(node.path), node.path)


def is_below(node, ancestor):
    return node.path[:len(ancestor.path)] == ancestor.path


def sss_star(game, state):
    root = TreeNode(state, None, None, [])
    open_list = [(root, LIVE, math.inf)]
    best_action = None
    while True:
        open_list.sort(key=priority)
        node, status, merit = open_list.pop(0)
        if status == LIVE:
            if game.is_terminal(node.state):
                merit = min(merit, game.utility(node.state))
                open_list.append((node, SOLVED, merit))
            elif game.to_move(node.state) == MAX:
                for i in range(len(game.actions(node.state))):
                    open_list.append((make_child(game, node, i), LIVE, merit))
            else:
                open_list.append((make_child(game, node, 0), LIVE, merit))
        elif node is root:
            return merit, best_action
        elif game.to_move(node.parent.state) == MAX:
            open_list = [e for e in open_list if not is_below(e[0], node.parent)]
            open_list.append((node.parent, SOLVED, merit))
            if node.parent is root:
                best_action = node.action
        else:
            next_index = node.path[-1] + 1
            if next_index < len(game.actions(node.parent.state)):
                open_list.append((make_child(game, node.parent, next_index), LIVE, merit))
            else:
                open_list.append((node.parent, SOLVED, merit))
