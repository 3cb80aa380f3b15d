import heapq
import itertools
import math


def breadth_first_search(problem):
    if problem.is_goal(problem.initial): return []
    queue = [problem.initial]
    parent = {problem.initial: (None, None)}
    def trace(s):
        moves = []
        while parent[s][0] is not None:
            s, a = parent[s]
            moves.append(a)
        return moves[::-1]
    while queue:
        s = queue.pop(0)
        for a in problem.actions(s):
            t = problem.result(s, a)
            if t not in parent:
                parent[t] = (s, a)
                if problem.is_goal(t): return trace(t)
                queue.append(t)
    return None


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
                if visit(neighbor): return True
        return False
    return route if visit(problem.initial) else None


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
                if t not in waiting: waiting.append(t)


def greedy_search(problem, h):
    tie = itertools.count()
    pq = [(0, next(tie), 0, problem.initial, [])]
    best = {problem.initial: 0}
    while pq:
        f, _, g, current, route = heapq.heappop(pq)
        if g > best[current]: continue
        if problem.is_goal(current): return route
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
    best = {}
    while pq:
        f, _, g, current, route = heapq.heappop(pq)
        if g >= best.get(current, math.inf): continue
        best[current] = g
        if problem.is_goal(current): return route
        for act in problem.actions(current):
            neighbor = problem.result(current, act)
            step = problem.action_cost(current, act, neighbor)
            cost = g + step
            if neighbor not in best or cost < best[neighbor]:
                pass
                heapq.heappush(pq, (cost + h(neighbor), next(tie), cost, neighbor, route + [act]))
    return None
