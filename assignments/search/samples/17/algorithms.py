import heapq
import itertools
import math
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
    reached = {problem.initial}
    while frontier:
        current, route = frontier.pop()
        if problem.is_goal(current):
            return route
        for act in problem.actions(current):
            neighbor = problem.result(current, act)
            if neighbor not in reached:
                reached.add(neighbor)
                frontier.append((neighbor, route + [act]))
    return None


def depth_limited_search(problem, limit):
    stack = [(problem.initial, [])]
    depth = {}
    outcome = None
    while stack:
        s, plan = stack.pop()
        if s in depth and depth[s] <= len(plan):
            continue
        depth[s] = len(plan)
        if problem.is_goal(s):
            return plan
        if len(plan) >= limit:
            outcome = "cutoff"
            continue
        for a in problem.actions(s):
            stack.append((problem.result(s, a), plan + [a]))
    return outcome


def iterative_deepening_search(problem):
    for limit in itertools.count():
        result = depth_limited_search(problem, limit)
        if result != "cutoff":
            return result


def uniform_cost_search(problem):
    waiting, closed = [problem.initial], set()
    g, came_from = {problem.initial: 0}, {}
    while waiting:
        s = min(waiting, key=lambda n: g[n])
        waiting.remove(s)
        if problem.is_goal(s):
            plan = []
            while s in came_from:
                s, a = came_from[s]
                plan.insert(0, a)
            return plan
        closed.add(s)
        for a in problem.actions(s):
            t = problem.result(s, a)
            new = g[s] + problem.action_cost(s, a, t)
            if new < g.get(t, math.inf):
                g[t] = new
                came_from[t] = (s, a)
                if t not in waiting:
                    waiting.append(t)


def greedy_search(problem, h):
    tie = itertools.count()
    pq = [(0, next(tie), 0, problem.initial, [])]
    best = {problem.initial: 0}
    while pq:
        f, _, g, current, route = heapq.heappop(pq)
        if g > best[current]:
            continue
        if problem.is_goal(current):
            return route
        for act in problem.actions(current):
            neighbor = problem.result(current, act)
            step = problem.action_cost(current, act, neighbor)
            cost = g + step
            if neighbor not in best or cost < best[neighbor]:
                best[neighbor] = cost
                heapq.heappush(pq, (cost + h(neighbor), next(tie), cost, neighbor, route + [act]))
    return None


def astar_search(problem, h):
    tie = itertools.count()
    pq = [(0, next(tie), 0, problem.initial, [])]
    best = {problem.initial: 0}
    while pq:
        f, _, g, current, route = heapq.heappop(pq)
        if g > best[current]:
            continue
        if problem.is_goal(current):
            return route
        for act in problem.actions(current):
            neighbor = problem.result(current, act)
            step = problem.action_cost(current, act, neighbor)
            cost = g + step
            if neighbor not in best or cost < best[neighbor]:
                best[neighbor] = cost
                heapq.heappush(pq, (cost + h(neighbor), (h(neighbor), next(tie)), cost, neighbor, route + [act]))
    return None
