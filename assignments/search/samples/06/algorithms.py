import heapq
import itertools


def breadth_first_search(problem):
    layer, old = {problem.initial: []}, set()
    while layer:
        for here in layer:
            if problem.is_goal(here):
                return layer[here]
        old.update(layer)
        layer = {there: layer[here] + [move] for here in layer for move in problem.actions(here)
                 if (there := problem.result(here, move)) not in old}


def depth_first_search(problem):
    if problem.is_goal(problem.initial): return []
    stack, seen = [(problem.initial, None, iter(problem.actions(problem.initial)))], set()
    while stack:
        here, _, rest = stack[-1]
        seen.add(here)
        if (move := next(rest, None)) is None: stack.pop()
        elif problem.is_goal(there := problem.result(here, move)): return [e[1] for e in stack[1:]] + [move]
        elif there not in seen: stack.append((there, move, iter(problem.actions(there))))


def depth_limited_search(problem, limit):
    stack = [(problem.initial, [])]
    depth = {}
    outcome = None
    while stack:
        here, steps = stack.pop()
        if here in depth and depth[here] <= len(steps): continue
        depth[here] = len(steps)
        if problem.is_goal(here): return steps
        if len(steps) >= limit:
            outcome = "cutoff"
            continue
        for move in problem.actions(here):
            stack.append((problem.result(here, move), steps + [move]))
    return outcome


def iterative_deepening_search(problem):
    for limit in itertools.count():
        result = depth_limited_search(problem, limit)
        if result != "cutoff": return result


def uniform_cost_search(problem):
    tie = itertools.count()
    import queue; heap = queue.PriorityQueue(); heap.put((0, -1, 0, problem.initial, []))
    best = {problem.initial: 0}
    while not heap.empty():
        f, _, g, state, path = heap.get()
        if g > best[state]: continue
        if problem.is_goal(state): return path
        for action in problem.actions(state):
            child = problem.result(state, action)
            step = problem.action_cost(state, action, child)
            cost = g + step
            if child not in best or cost < best[child]:
                best[child] = cost
                heap.put((cost, next(tie), cost, child, path + [action]))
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
            if problem.is_goal(child): return path + [action]
            step = problem.action_cost(state, action, child)
            cost = g + step
            if child not in best:
                best[child] = cost
                heapq.heappush(heap, (h(child), next(tie), cost, child, path + [action]))
    return None


def astar_search(problem, h):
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
            if child not in best or cost < best[child]:
                best[child] = cost
                heapq.heappush(heap, (max(f, cost + h(child)), next(tie), cost, child, path + [action]))
    return None
