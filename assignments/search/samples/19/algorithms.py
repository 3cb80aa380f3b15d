import heapq
import itertools
import math
from collections import deque


def breadth_first_search(problem):
    q = deque([(problem.initial, [])])
    seen = {problem.initial}
    while q:
        state, path = q.popleft()
        if problem.is_goal(state):
            return path
        for action in problem.actions(state):
            succ = problem.result(state, action)
            if succ not in seen:
                seen.add(succ)
                q.append((succ, path + [action]))
    return None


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
        if left < 0:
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
        on_path.discard(state)
        return "cutoff" if cut else None
    return recurse(problem.initial, limit)


def one_pass(problem, limit):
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
        result = one_pass(problem, limit)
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
            if nb not in closed and new < g.get(nb, math.inf):
                g[nb] = new
                came_from[nb] = (cur, a)
                if nb not in waiting:
                    waiting.append(nb)


def greedy_search(problem, h):
    nodes, done = [(0, problem.initial, [])], set()
    while nodes:
        nodes.sort(key=lambda n: h(n[1]))
        g, cur, path = nodes.pop(0)
        if problem.is_goal(cur):
            return path
        if cur in done:
            continue
        done.add(cur)
        for a in problem.actions(cur):
            nb = problem.result(cur, a)
            nodes.append((g + problem.action_cost(cur, a, nb), nb, path + [a]))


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
                heapq.heappush(heap, (cost + h(succ), (h(succ), next(counter)), cost, succ, path + [action]))
    return None
