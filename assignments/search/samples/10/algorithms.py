import heapq
import itertools
from collections import deque


def breadth_first_search(problem):
    frontier = deque([(problem.initial, [])])
    seen = {problem.initial}
    while frontier:
        state, path = frontier.popleft()
        if problem.is_goal(state):
            return path
        for action in problem.actions(state):
            child = problem.result(state, action)
            if child not in seen:
                seen.add(child)
                frontier.append((child, path + [action]))
    return None


def depth_first_search(problem, state=None, above=()):
    if state is None:
        state = problem.initial
    if problem.is_goal(state):
        return []
    above = {state, *above}
    for move in problem.actions(state):
        there = problem.result(state, move)
        if there in above:
            continue
        rest = depth_first_search(problem, there, above)
        if rest is not None:
            return [move] + rest
    return None


def depth_limited_search(problem, limit):
    stack = [(problem.initial, [])]
    depth = {}
    outcome = None
    while stack:
        here, steps = stack.pop()
        if here in depth and depth[here] <= len(steps):
            continue
        depth[here] = len(steps)
        if problem.is_goal(here):
            return steps
        if len(steps) >= limit:
            outcome = "cutoff"
            continue
        for move in problem.actions(here):
            stack.append((problem.result(here, move), steps + [move]))
    return outcome


def iterative_deepening_search(problem):
    for limit in itertools.count():
        result = depth_limited_search(problem, limit)
        if result != "cutoff":
            return result


def uniform_cost_search(problem):
    tie = itertools.count()
    heap = [(0, next(tie), 0, problem.initial, [])]
    best = {problem.initial: 0}
    while heap:
        f, _, g, state, path = heapq.heappop(heap)
        if g > best[state]:
            continue
        if problem.is_goal(state):
            return path
        for action in problem.actions(state):
            child = problem.result(state, action)
            if problem.is_goal(child):
                return path + [action]
            step = problem.action_cost(state, action, child)
            cost = g + step
            if child not in best or cost < best[child]:
                best[child] = cost
                heapq.heappush(heap, (cost, next(tie), cost, child, path + [action]))
    return None


def greedy_search(problem, h):
    nodes, done = [(0, problem.initial, [])], set()
    while nodes:
        nodes.sort(key=lambda n: h(n[1]))
        g, here, path = nodes.pop(0)
        if problem.is_goal(here):
            return path
        if here in done:
            continue
        done.add(here)
        for move in problem.actions(here):
            there = problem.result(here, move)
            nodes.append((g + problem.action_cost(here, move, there), there, path + [move]))


def astar_search(problem, h):
    tie = itertools.count()
    heap = [(0, next(tie), 0, problem.initial, [])]
    best = {problem.initial: 0}
    while heap:
        f, _, g, state, path = heapq.heappop(heap)
        if g > best[state]:
            continue
        if problem.is_goal(state):
            return path
        for action in problem.actions(state):
            child = problem.result(state, action)
            if problem.is_goal(child):
                return path + [action]
            step = problem.action_cost(state, action, child)
            cost = g + step
            if child not in best or cost < best[child]:
                best[child] = cost
                heapq.heappush(heap, (cost + h(child), next(tie), cost, child, path + [action]))
    return None
