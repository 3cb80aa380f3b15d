import heapq
import itertools
import math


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
    visited, route = set(), []
    def visit(current):
        if problem.is_goal(current):
            return True
        visited.add(current)
        for act in problem.actions(current):
            neighbor = problem.result(current, act)
            if neighbor not in visited:
                route.append(act)
                if visit(neighbor):
                    return True
                route.pop()
        return False
    return route if visit(problem.initial) else None


def depth_limited_search(problem, limit):
    on_path = set()
    def recurse(current, left):
        if problem.is_goal(current):
            return []
        if left == 0:
            return "cutoff"
        cut = False
        on_path.add(current)
        for act in problem.actions(current):
            neighbor = problem.result(current, act)
            if neighbor in on_path:
                continue
            found = recurse(neighbor, left - 1)
            if found == "cutoff":
                cut = True
            elif found is not None:
                return [act] + found
        on_path.discard(current)
        return "cutoff" if cut else None
    return recurse(problem.initial, limit)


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
            if t not in closed and new < g.get(t, math.inf):
                g[t] = new
                came_from[t] = (s, a)
                if t not in waiting:
                    waiting.append(t)


def greedy_search(problem, h):
    tie = itertools.count()
    pq = [(0, next(tie), 0, problem.initial, [])]
    best = {problem.initial: 0}
    while pq
        f, _, g, current, route = heapq.heappop(pq)
        if g > best[current]:
            continue
        if problem.is_goal(current):
            return route
        for act in problem.actions(current):
            neighbor = problem.result(current, act)
            step = problem.action_cost(current, act, neighbor)
            cost = g + step
            if neighbor not in best:
                best[neighbor] = cost
                heapq.heappush(pq, (h(neighbor), next(tie), cost, neighbor, route + [act]))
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
