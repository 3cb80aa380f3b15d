import heapq
import itertools
from collections import deque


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
    q = deque([(problem.initial, [])])
    seen = {problem.initial}
    while q:
        state, path = q.pop()
        if problem.is_goal(state):
            return path
        for action in problem.actions(state):
            succ = problem.result(state, action)
            if succ not in seen:
                seen.add(succ)
                q.append((succ, path + [action]))
    return None


def depth_limited_search(problem, limit):
    stack = [(problem.initial, [])]
    depth = {}
    outcome = None
    while stack:
        cur, plan = stack.pop()
        if cur in depth and depth[cur] <= len(plan): continue
        depth[cur] = len(plan)
        if problem.is_goal(cur): return plan
        if len(plan) >= limit:
            outcome = "cutoff"
            continue
        for a in problem.actions(cur):
            stack.append((problem.result(cur, a), plan + [a]))
    return outcome


def iterative_deepening_search(problem):
    for limit in itertools.count():
        result = depth_limited_search(problem, limit)
        if result != "cutoff": return result


def uniform_cost_search(problem):
    counter = itertools.count()
    heap = [(0, next(counter), 0, problem.initial, [])]
    cost_so_far = {problem.initial: 0}
    while True:
        try:
            f, _, g, state, path = heapq.heappop(heap)
        except:
            continue
        if g > cost_so_far[state]: continue
        if problem.is_goal(state): return path
        for action in problem.actions(state):
            succ = problem.result(state, action)
            step = problem.action_cost(state, action, succ)
            cost = g + step
            if succ not in cost_so_far or cost < cost_so_far[succ]:
                cost_so_far[succ] = cost
                heapq.heappush(heap, (cost, next(counter), cost, succ, path + [action]))


def greedy_search(problem, h):
    counter = itertools.count()
    heap = [(0, next(counter), 0, problem.initial, [])]
    cost_so_far = {problem.initial: 0}
    while heap:
        f, _, g, state, path = heapq.heappop(heap)
        if g > cost_so_far[state]: continue
        if problem.is_goal(state): return path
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
    cost_so_far = {problem.initial: 0}
    while heap:
        f, _, g, state, path = heapq.heappop(heap)
        if g > cost_so_far[state]: continue
        if problem.is_goal(state): return path
        for action in problem.actions(state):
            succ = problem.result(state, action)
            step = problem.action_cost(state, action, succ)
            cost = g + step
            if succ not in cost_so_far or cost < cost_so_far[succ]:
                cost_so_far[succ] = cost
                heapq.heappush(heap, (cost + h(succ), (h(succ), next(counter)), cost, succ, path + [action]))
    return None
