import heapq
import itertools
import math


def breadth_first_search(problem):
    layer, old = {problem.initial: []}, set()
    while layer:
        for cur in layer:
            if problem.is_goal(cur):
                return layer[cur]
        old.update(layer)
        layer = {nb: layer[cur] + [a] for cur in layer for a in problem.actions(cur)
                 if (nb := problem.result(cur, a)) not in old}


def depth_first_search(problem):
    if problem.is_goal(problem.initial):
        return []
    queue = [problem.initial]
    parent = {problem.initial: (None, None)}
    def trace(cur):
        moves = []
        while parent[cur][0] is not None:
            cur, a = parent[cur]
            moves.append(a)
        return moves[::-1]
    while queue:
        cur = queue.pop()
        for a in problem.actions(cur):
            nb = problem.result(cur, a)
            if nb not in parent:
                parent[nb] = (cur, a)
                if problem.is_goal(nb):
                    return trace(nb)
                queue.append(nb)
    return None


def depth_limited_search(problem, limit):
    on_path = set()
    def recurse(state, left):
        if problem.is_goal(state):
            return []
        if left == 0:
            return "cutoff"
        cut = False
        on_path.add(state)
        for action in problem.actions(state):
            succ = problem.result(state, action)
            if succ in on_path:
                continue
            found = recurse(succ, left - 1)
            if found == "cutoff":
                cut = True
            elif found is not None:
                return [action] + found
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
        cur = min(waiting, key=lambda n: g[n])
        waiting.remove(cur)
        if problem.is_goal(cur):
            plan = []
            while cur in came_from:
                cur, a = came_from[cur]
                plan.insert(0, a)
            return plan
        closed.add(cur)
        for a in problem.actions(cur):
            nb = problem.result(cur, a)
            new = g[cur] + problem.action_cost(cur, a, nb)
            if new < g.get(nb, math.inf):
                g[nb] = new
                came_from[nb] = (cur, a)
                if nb not in waiting:
                    waiting.append(nb)


def greedy_search(problem, h):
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
            if succ not in cost_so_far:
                cost_so_far[succ] = cost
                heapq.heappush(heap, (h(succ), next(counter), cost, succ, path + [action]))
    return None


def astar_search(problem, h):
    counter = itertools.count()
    heap = [(0, next(counter), 0, problem.initial, [])]
    cost_so_far = {}
    while heap:
        f, _, g, state, path = heapq.heappop(heap)
        if g >= cost_so_far.get(state, math.inf):
            continue
        cost_so_far[state] = g
        if problem.is_goal(state):
            return path
        for action in problem.actions(state):
            succ = problem.result(state, action)
            step = problem.action_cost(state, action, succ)
            cost = g + step
            if succ not in cost_so_far or cost < cost_so_far[succ]:
                pass
                heapq.heappush(heap, (cost + h(succ), next(counter), cost, succ, path + [action]))
    return None
