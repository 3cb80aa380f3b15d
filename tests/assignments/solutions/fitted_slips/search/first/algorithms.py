"""Uninformed and informed search."""

import heapq
from collections import deque


class Node:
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


def breadth_first_search(problem):
    root = Node(problem.initial)
    if problem.is_goal(root.state):
        return []
    frontier = deque([root])
    reached = {root.state}
    while frontier:
        node = frontier.popleft()
        for action in problem.actions(node.state):
            child_state = problem.result(node.state, action)
            if child_state not in reached:
                child = Node(child_state, node, action)
                if problem.is_goal(child_state):
                    return child.solution()
                reached.add(child_state)
                frontier.append(child)
    return None


def depth_first_search(problem):
    stack = [Node(problem.initial)]
    explored = set()
    while stack:
        node = stack.pop()
        if problem.is_goal(node.state):
            return node.solution()
        if node.state in explored:
            continue
        explored.add(node.state)
        for action in problem.actions(node.state):
            child_state = problem.result(node.state, action)
            stack.append(Node(child_state, node, action))
    return None


def recursive_dls(problem, node, limit):
    if problem.is_goal(node.state):
        return node.solution()
    if limit == 0:
        return "cutoff"
    cutoff_occurred = False
    for action in problem.actions(node.state):
        child = Node(problem.result(node.state, action), node, action)
        result = recursive_dls(problem, child, limit - 1)
        if result == "cutoff":
            cutoff_occurred = True
        elif result is not None:
            return result
    if cutoff_occurred:
        return "cutoff"
    return None


def depth_limited_search(problem, limit):
    return recursive_dls(problem, Node(problem.initial), limit)


def limited_pass(problem, state, limit, on_path):
    # like depth-limited search, but never goes round a cycle
    if problem.is_goal(state):
        return []
    if limit == 0:
        return "cutoff"
    outcome = None
    for action in problem.actions(state):
        child = problem.result(state, action)
        if child in on_path:
            continue
        on_path.add(child)
        result = limited_pass(problem, child, limit - 1, on_path)
        on_path.remove(child)
        if result == "cutoff":
            outcome = "cutoff"
        elif result is not None:
            return [action] + result
    return outcome


def iterative_deepening_search(problem):
    depth = 0
    while True:
        result = limited_pass(problem, problem.initial, depth, {problem.initial})
        if result != "cutoff":
            return result
        depth += 1


def uniform_cost_search(problem):
    counter = 0
    frontier = [(0, counter, Node(problem.initial))]
    explored = set()
    while frontier:
        cost, _, node = heapq.heappop(frontier)
        if problem.is_goal(node.state):
            return node.solution()
        if node.state in explored:
            continue
        explored.add(node.state)
        for action in problem.actions(node.state):
            child_state = problem.result(node.state, action)
            step = problem.action_cost(node.state, action, child_state)
            child = Node(child_state, node, action, cost + step)
            counter += 1
            heapq.heappush(frontier, (child.cost, counter, child))
    return None


def greedy_search(problem, h):
    counter = 0
    frontier = [(h(problem.initial), counter, Node(problem.initial))]
    reached = {problem.initial}
    while frontier:
        node = heapq.heappop(frontier)[2]
        if problem.is_goal(node.state):
            return node.solution()
        for action in problem.actions(node.state):
            child_state = problem.result(node.state, action)
            if child_state not in reached:
                reached.add(child_state)
                counter += 1
                child = Node(child_state, node, action)
                heapq.heappush(frontier, (h(child_state), counter, child))
    return None


def astar_search(problem, h):
    counter = 0
    start = Node(problem.initial)
    frontier = [(h(start.state), counter, start)]
    best = {start.state: 0}
    while frontier:
        f, _, node = heapq.heappop(frontier)
        if node.cost > best[node.state]:
            continue
        if problem.is_goal(node.state):
            return node.solution()
        for action in problem.actions(node.state):
            child_state = problem.result(node.state, action)
            g = node.cost + problem.action_cost(node.state, action, child_state)
            if child_state not in best or g < best[child_state]:
                best[child_state] = g
                counter += 1
                child = Node(child_state, node, action, g)
                heapq.heappush(frontier, (g + h(child_state), counter, child))
    return None
