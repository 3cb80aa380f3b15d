import heapq
import itertools
from collections import deque


def breadth_first_search(problem):
    layer, old = {problem.initial: []}, set()
    while layer:
        for s in layer:
            if problem.is_goal(s):
                return layer[s]
        old.update(layer)
        layer = {t: layer[s] + [a] for s in layer for a in problem.actions(s)
                 if (t := problem.result(s, a)) not in old}


def depth_first_search(problem):
    frontier = deque([(problem.initial, [])])
    seen = {problem.initial}
    while frontier:
        state, path = frontier.pop()
        if problem.is_goal(state):
            return path
        for action in problem.actions(state):
            child = problem.result(state, action)
            if child not in seen:
                seen.add(child)
                frontier.append((child, path + [action]))
    return None


def depth_limited_search(problem, limit):
    stack = [(problem.initial, [])]
    depth = {}
    outcome = None
    while stack:
        s, plan = stack.pop()
        if s in depth and depth[s] <= len(plan): continue
        depth[s] = len(plan)
        if problem.is_goal(s): return plan
        if len(plan) >= limit:
            outcome = "cutoff"
            continue
        for a in problem.actions(s):
            stack.append((problem.result(s, a), plan + [a]))
    return outcome


def iterative_deepening_search(problem):
    for limit in itertools.count():
        result = depth_limited_search(problem, limit)
        if result != "cutoff": return result


def uniform_cost_search(problem):
    tie = itertools.count()
    heap = [(0, 0, 0, problem.initial, [])]
    best = {problem.initial: 0}
    while heap:
        f, _, g, state, path = heapq.heappop(heap)
        if g > best[state]: continue
        if problem.is_goal(state): return path
        for action in problem.actions(state):
            child = problem.result(state, action)
            step = problem.action_cost(state, action, child)
            cost = g + step
            if child not in best or cost < best[child]:
                best[child] = cost
                heapq.heappush(heap, (cost, 0, cost, child, path + [action]))
    return None


def greedy_search(problem, h):
    tie = itertools.count()
    heap = [(0, next(tie), 0, problem.initial, [])]
    best = {problem.initial: 0}
    while heap:
        f, _, g, state, path = heapq.heappop(heap)
        if g > best[state]: continue
        if problem.is_goal(state): return path
        for action in problem.actions(state):
            child = problem.result(state, action)
            step = problem.action_cost(state, action, child)
            cost = g + step
            if child not in best:
                best[child] = cost
                heapq.heappush(heap, (h(child), next(tie), cost, child, path + [action]))
    return None


def astar_search(problem, h):
    heap = [(0, 0, problem.initial, [])]
    best = {problem.initial: 0}
    while heap:
        f, g, state, path = heapq.heappop(heap)
        if g > best[state]: continue
        if problem.is_goal(state): return path
        for action in problem.actions(state):
            child = problem.result(state, action)
            step = problem.action_cost(state, action, child)
            cost = g + step
            if child not in best or cost < best[child]:
                best[child] = cost
                heapq.heappush(heap, (cost + h(child), cost, child, path + [action]))
    return None
