import heapq
import itertools


def breadth_first_search(problem):
    fringe = [(problem.initial, [])]
    explored = set()
    while len(fringe) > 0:
        node, moves = fringe.pop(0)
        if problem.is_goal(node):
            return moves
        if node in explored:
            continue
        explored.add(node)
        for move in problem.actions(node):
            nxt = problem.result(node, move)
            if nxt not in explored:
                fringe.append((nxt, moves + [move]))


def depth_first_search(problem):
    fringe = [(problem.initial, [])]
    explored = set()
    while len(fringe) > 0:
        node, moves = fringe.pop()
        if problem.is_goal(node):
            return moves
        if node in explored:
            continue
        explored.add(node)
        for move in problem.actions(node):
            nxt = problem.result(node, move)
            if nxt not in explored:
                fringe.append((nxt, moves + [move]))


def depth_limited_search(problem, limit):
    stack = [(problem.initial, [])]
    depth = {}
    outcome = None
    while stack:
        cur, plan = stack.pop()
        if cur in depth and depth[cur] <= len(plan):
            continue
        depth[cur] = len(plan)
        if problem.is_goal(cur):
            return plan
        if len(plan) >= limit:
            outcome = "cutoff"
            continue
        for a in problem.actions(cur):
            stack.append((problem.result(cur, a), plan + [a]))
    return outcome


def iterative_deepening_search(problem):
    for limit in itertools.count():
        result = depth_limited_search(problem, limit)
        if result != "cutoff":
            return result


def uniform_cost_search(problem):
    counter = itertools.count()
    heap = [(0, next(counter), 0, problem.initial, [])]
    cost_so_far = {problem.initial: 0}
    while heap:
        f, _, g, state, path = heapq.heappop(heap)
        if g > cost_so_far[state]:
            continue
        if problem.is_goal(state):
            return path
        for action in problem.actions(state):
            succ = problem.result(state, action)
            step = problem.action_cost(state, action, succ)
            cost = g + step
            if succ not in cost_so_far or cost < cost_so_far[succ]:
                cost_so_far[succ] = cost
                heapq.heappush(heap, (cost, next(counter), cost, succ, path + [action]))
    return None


def greedy_search(problem, h):
    counter = itertools.count()
    heap = [(0, -next(counter), 0, problem.initial, [])]
    cost_so_far = {problem.initial: 0}
    while heap:
        f, _, g, state, path = heapq.heappop(heap)
        if g > cost_so_far[state]:
            continue
        if problem.is_goal(state):
            return path
        for action in problem.actions(state):
            succ = problem.result(state, action)
            step = problem.action_cost(state, action, succ)
            cost = g + step
            if succ not in cost_so_far:
                cost_so_far[succ] = cost
                heapq.heappush(heap, (h(succ), -next(counter), cost, succ, path + [action]))
    return None


def astar_search(problem, h):
    counter = itertools.count()
    heap = [(0, next(counter), 0, problem.initial, [])]
    cost_so_far = {problem.initial: 0}
    while heap:
        f, _, g, state, path = heapq.heappop(heap)
        if g > cost_so_far[state]:
            continue
        if problem.is_goal(state):
            return path
        for action in problem.actions(state):
            succ = problem.result(state, action)
            step = problem.action_cost(state, action, succ)
            cost = g + step
            if succ not in cost_so_far or cost < cost_so_far[succ]:
                cost_so_far[succ] = cost
                heapq.heappush(heap, (cost + h(succ), next(counter), cost, succ, path + [action]))
    return None


import math


def misplaced_tiles(state, goal):
    wrong = 0
    for i in range(len(state)):
        if goal[i] and state[i] != goal[i]:
            wrong += 1
    return wrong


def manhattan_distance(state, goal):
    n = math.isqrt(len(state))
    total = 0
    for i, tile in enumerate(state):
        if tile != 0:
            j = goal.index(tile)
            total += abs(i // n - j // n) + abs(i % n - j % n)
    return total


def banana_heuristic(state):
    monkey, bananas = state
    if not bananas:
        return 0
    def d(p, q): return abs(p[0] - q[0]) + abs(p[1] - q[1])
    total = min(d(monkey, b) for b in bananas)
    left = list(bananas)
    tree = [left.pop()]
    while left:
        step, b = min((d(a, b), b) for a in tree for b in left)
        total += step
        left.remove(b)
        tree.append(b)
    return total


from .problem import Problem


class GlassBoxes(Problem):
    def __init__(self, count):
        self.initial = (False,) * count
    def actions(self, state):
        return [i for i, opened in enumerate(state) if not opened and all(state[:i])]
    def result(self, state, action):
        return state[:action] + (True,) + state[action + 1:]
    def is_goal(self, state):
        return state[-1]
    def action_cost(self, state, action, next_state):
        return 0
