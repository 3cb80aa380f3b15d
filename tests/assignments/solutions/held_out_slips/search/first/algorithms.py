"""Uninformed and informed search.

A search returns a list of actions: `[]` if it starts at a goal, `None` if there is no solution.
"""

import heapq
import itertools
from collections import deque
from typing import Literal

from .problem import Action, Heuristic, Problem, State


class Node:
    """A state together with how we got there."""

    def __init__(self, state, parent=None, action=None, cost=0):
        self.state = state
        self.parent = parent
        self.action = action
        self.cost = cost

    def solution(self):
        actions = []
        node = self
        while node.parent is not None:
            actions.append(node.action)
            node = node.parent
        actions.reverse()
        return actions

    def on_path(self, state):
        node = self
        while node is not None:
            if node.state == state:
                return True
            node = node.parent
        return False


def expand(problem, node):
    """Return the child nodes of `node`."""
    children = []
    for action in problem.actions(node.state):
        next_state = problem.result(node.state, action)
        cost = node.cost + problem.action_cost(node.state, action, next_state)
        children.append(Node(next_state, node, action, cost))
    return children


def breadth_first_search(problem: Problem) -> list[Action] | None:
    """Return a solution with the fewest actions, or None if there is no solution."""
    root = Node(problem.initial)
    if problem.is_goal(root.state):
        return []
    frontier = deque([root])
    reached = {root.state}
    while frontier:
        node = frontier.popleft()
        for child in expand(problem, node):
            if problem.is_goal(child.state):
                return child.solution()
            if child.state not in reached:
                reached.add(child.state)
                frontier.append(child)
    return None


def depth_first_search(problem: Problem) -> list[Action] | None:
    """Return any solution, or None if there is no solution."""
    stack = [Node(problem.initial)]
    explored = set()
    while stack:
        node = stack.pop()
        if node.state in explored:
            continue
        if problem.is_goal(node.state):
            return node.solution()
        explored.add(node.state)
        for child in expand(problem, node):
            if child.state not in explored:
                stack.append(child)
    return None


def recursive_dls(problem, node, limit):
    if problem.is_goal(node.state):
        return node.solution()
    if limit == 0:
        return "cutoff"
    cutoff_occurred = False
    for child in expand(problem, node):
        if node.on_path(child.state):
            continue
        result = recursive_dls(problem, child, limit - 1)
        if result == "cutoff":
            cutoff_occurred = True
        elif result is not None:
            return result
    return "cutoff" if cutoff_occurred else None


def depth_limited_search(problem: Problem, limit: int) -> list[Action] | Literal["cutoff"] | None:
    """Search depth first for a solution of at most `limit` actions, and return it."""
    return recursive_dls(problem, Node(problem.initial), limit)


def iterative_deepening_search(problem: Problem) -> list[Action] | None:
    """Return a solution with the fewest actions, or None if there is no solution."""
    for limit in itertools.count():
        result = depth_limited_search(problem, limit)
        if result != "cutoff":
            return result


def best_first_search(problem, f):
    """Always expand the node with the lowest f(node)."""
    counter = itertools.count()
    root = Node(problem.initial)
    frontier = [(f(root), next(counter), root)]
    reached = {root.state: root}
    while frontier:
        _, _, node = heapq.heappop(frontier)
        if reached[node.state] is not node:
            continue  # a cheaper route was found later
        if problem.is_goal(node.state):
            return node.solution()
        for child in expand(problem, node):
            if child.state not in reached or child.cost < reached[child.state].cost:
                reached[child.state] = child
                heapq.heappush(frontier, (f(child), next(counter), child))
    return None


def uniform_cost_search(problem: Problem) -> list[Action] | None:
    """Return a cheapest solution, or None if there is no solution."""
    return best_first_search(problem, lambda node: node.cost)


def greedy_search(problem: Problem, h: Heuristic) -> list[Action] | None:
    """Return a solution, or None if there is no solution."""
    return best_first_search(problem, lambda node: h(node.state))


def astar_search(problem: Problem, h: Heuristic) -> list[Action] | None:
    """Return a cheapest solution, or None if there is no solution."""

    def f(node):
        return node.cost + h(node.state)

    return best_first_search(problem, f)
