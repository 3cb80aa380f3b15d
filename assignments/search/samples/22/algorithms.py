import heapq
import itertools
import math


def breadth_first_search(problem):
    if problem.is_goal(problem.initial):
        return []
    queue = [problem.initial]
    parent = {problem.initial: (None, None)}
    def trace(here):
        moves = []
        while parent[here][0] is not None:
            here, move = parent[here]
            moves.append(move)
        return moves[::-1]
    while queue:
        here = queue.pop(0)
        for move in problem.actions(here):
            there = problem.result(here, move)
            if there not in parent:
                parent[there] = (here, move)
                if problem.is_goal(there):
                    return trace(there)
                queue.append(there)
    return None


def depth_first_search(problem):
    open_list = [(problem.initial, [])]
    explored = set()
    while len(open_list) > 0:
        node, moves = open_list.pop()
        if problem.is_goal(node):
            return moves
        if node in explored:
            continue
        explored.add(node)
        for move in problem.actions(node):
            nxt = problem.result(node, move)
            if nxt not in explored:
                open_list.append((nxt, moves + [move]))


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
            child = problem.result(state, action)
            if child in on_path:
                continue
            found = recurse(child, left - 1)
            if found == "cutoff":
                cut = True
            elif found is not None:
                return [action] + found
        on_path.discard(state)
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
        here = min(waiting, key=lambda n: g[n])
        waiting.remove(here)
        if problem.is_goal(here):
            steps = []
            while here in came_from:
                here, move = came_from[here]
                steps.insert(0, move)
            return steps
        closed.add(here)
        for move in problem.actions(here):
            there = problem.result(here, move)
            new = g[here] + problem.action_cost(here, move, there)
            if new < g.get(there, math.inf):
                g[there] = new
                came_from[there] = (here, move)
                if there not in waiting:
                    waiting.append(there)


def greedy_search(problem, h):
    nodes, done = [(0, problem.initial, [])], set()
    while nodes:
        nodes.sort(key=lambda n: h(n[1]))
        g, here, path = nodes.pop(0)
        if problem.is_goal(here):
            return path
        if here in done:
            continue
        done.add(here); nodes = []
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
            step = problem.action_cost(state, action, child)
            cost = g + step
            if child not in best or cost < best[child]:
                best[child] = cost
                heapq.heappush(heap, (cost + h(child), next(tie), cost, child, path + [action]))
    return None
