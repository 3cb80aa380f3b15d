import networkx as nx
import heapq
import itertools
import math


def breadth_first_search(problem):
    open_list = [(problem.initial, [])]
    explored = set()
    while len(open_list) > 0:
        node, moves = open_list.pop(0)
        if problem.is_goal(node):
            return moves
        if node in explored: continue
        explored.add(node)
        for move in problem.actions(node):
            nxt = problem.result(node, move)
            if nxt not in explored:
                open_list.append((nxt, moves + [move]))


def depth_first_search(problem):
    if problem.is_goal(problem.initial): return []
    queue = [problem.initial]
    parent = {problem.initial: (None, None)}
    def trace(here):
        moves = []
        while parent[here][0] is not None:
            here, move = parent[here]
            moves.append(move)
        return moves[::-1]
    while queue:
        here = queue.pop()
        for move in problem.actions(here):
            there = problem.result(here, move)
            if there not in parent:
                parent[there] = (here, move)
                if problem.is_goal(there): return trace(there)
                queue.append(there)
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
    graph = nx.DiGraph()
    for city, roads in problem.roads.items():
        graph.add_weighted_edges_from((city, to, km) for to, km in roads.items())
    return nx.dijkstra_path(graph, problem.initial, problem.goal)[1:]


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
    tie = itertools.count()
    heap = [(0, next(tie), 0, problem.initial, [])]
    best = {}
    while heap:
        f, _, g, state, path = heapq.heappop(heap)
        if g >= best.get(state, math.inf): continue
        best[state] = g
        if problem.is_goal(state): return path
        for action in problem.actions(state):
            child = problem.result(state, action)
            step = problem.action_cost(state, action, child)
            cost = g + step
            if child not in best or cost < best[child]:
                pass
                heapq.heappush(heap, (cost + h(child), next(tie), cost, child, path + [action]))
    return None
