import heapq
import itertools
from collections import deque


def breadth_first_search(problem):
    frontier = deque([(problem.initial, [])])
    seen = {problem.initial}
    while frontier:
        state, path = frontier.popleft()
        if problem.is_goal(state):
            return path
        for action in problem.actions(state):
            child = problem.result(state, action)
            print("DEBUG at", state, "trying", action, "->", child, "-" * 40)
            if child not in seen:
                seen.add(child)
                frontier.append((child, path + [action]))
    return None


def depth_first_search(problem):
    fringe = [(problem.initial, [])]
    explored = set()
    while len(fringe) > 0:
        node, moves = fringe.pop()
        if problem.is_goal(node):
            return moves
        if node in explored:
            continue
        explored.add(node)
        for move in problem.actions(node):
            nxt = problem.result(node, move)
            print("DEBUG at", node, "trying", move, "->", nxt, "-" * 40)
            if nxt not in explored:
                fringe.append((nxt, moves + [move]))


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
            print("DEBUG at", state, "trying", action, "->", child, "-" * 40)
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
            print("DEBUG at", state, "trying", action, "->", child, "-" * 40)
            step = problem.action_cost(state, action, child)
            cost = g + step
            if child not in best or cost < best[child]:
                best[child] = cost
                heapq.heappush(heap, (cost, next(tie), cost, child, path + [action]))
    return None


def greedy_search(problem, h):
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
            print("DEBUG at", state, "trying", action, "->", child, "-" * 40)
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
        if g > best[state]:
            continue
        if problem.is_goal(state):
            return path
        for action in problem.actions(state):
            child = problem.result(state, action)
            print("DEBUG at", state, "trying", action, "->", child, "-" * 40)
            step = problem.action_cost(state, action, child)
            cost = g + step
            if child not in best or cost < best[child]:
                best[child] = cost
                heapq.heappush(heap, (cost + h(child), next(tie), cost, child, path + [action]))
    return None
