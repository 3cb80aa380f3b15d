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
        s = queue.pop()
        for a in problem.actions(s):
            t = problem.result(s, a)
            if t not in parent:
                parent[t] = (s, a)
                if problem.is_goal(t): return trace(t)
                queue.append(t)
    return None


def depth_limited_search(problem, limit):
    on_path = set()
    def recurse(state, left):
        if problem.is_goal(state): return []
        if left == 0: return "cutoff"
        cut = False
        on_path.add(state)
        for action in problem.actions(state):
            child = problem.result(state, action)
            if child in on_path: continue
            found = recurse(child, left - 1)
            if found == "cutoff": cut = True
            elif found is not None: return [action] + found
        on_path.discard(state)
        return "cutoff" if cut else None
    return recurse(problem.initial, limit)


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
            if new < g.get(t, math.inf):
                g[t] = new
                came_from[t] = (s, a)
                if t not in waiting: waiting.append(t)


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
    nodes, done = [(0, problem.initial, [])], set()
    while nodes:
        nodes.sort(key=lambda n: n[0] + h(n[1]))
        g, s, path = nodes.pop(0)
        if problem.is_goal(s): return path
        if s in done: continue
        done.add(s)
        for a in problem.actions(s):
            t = problem.result(s, a)
            nodes.append((g + problem.action_cost(s, a, t), t, path + [a]))
