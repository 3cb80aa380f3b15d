"""SSS*: best-first search among MAX's partial strategies (Stockman, 1979)."""

import heapq
import math

from .game import MAX, Action, Decision, Game, State

LIVE, SOLVED = "LIVE", "SOLVED"


class TreeNode:
    def __init__(self, game, state, parent=None, index=0):
        self.state = state
        self.parent = parent
        self.index = index
        self.path = () if parent is None else parent.path + (index,)
        self.actions = [] if game.is_terminal(state) else game.actions(state)

    def child(self, game, index):
        return TreeNode(game, game.result(self.state, self.actions[index]), self, index)

    def is_below(self, other):
        return self.path[: len(other.path)] == other.path


class OpenList:
    def __init__(self):
        self.heap = []

    def push(self, node, status, merit):
        heapq.heappush(self.heap, (-merit, -len(node.path), node.path, status, node))

    def pop(self):
        negated, _, _, status, node = heapq.heappop(self.heap)
        return node, status, -negated

    def purge(self, ancestor):
        self.heap = [entry for entry in self.heap if not entry[-1].is_below(ancestor)]
        heapq.heapify(self.heap)


def sss_star(game: Game, state: State) -> Decision:
    """Return the minimax value of `state`, where MAX is to move, and a best action, by SSS*."""
    root = TreeNode(game, state)
    open_list = OpenList()
    open_list.push(root, LIVE, math.inf)
    best_action = None
    while True:
        node, status, merit = open_list.pop()
        parent = node.parent
        if status == LIVE:
            if game.is_terminal(node.state):
                open_list.push(node, SOLVED, min(merit, game.utility(node.state)))
            elif game.to_move(node.state) == MAX:
                for index in range(len(node.actions)):
                    open_list.push(node.child(game, index), LIVE, merit)
            else:
                open_list.push(node.child(game, 0), LIVE, merit)
        elif parent is None:
            return merit, best_action
        elif game.to_move(parent.state) == MAX:
            if parent is root:
                best_action = root.actions[node.index]
            open_list.purge(parent)
            open_list.push(parent, SOLVED, merit)
        elif node.index + 1 < len(parent.actions):
            open_list.push(parent.child(game, node.index + 1), LIVE, merit)
        else:
            open_list.push(parent, SOLVED, merit)
