import heapq
import itertools


def breadth_first_search(problem):
    if problem.is_goal(problem.initial):
        return []
    queue = [problem.initial]
    parent = {problem.initial: (None, None)}
    def trace(cur):
        moves = []
        while parent[cur][0]:
            cur, a = parent[cur]
            moves.append(a)
        return moves[::-1]
    while queue:
        cur = queue.pop(0)
        for a in problem.actions(cur):
            nb = problem.result(cur, a)
            if nb not in parent:
                parent[nb] = (cur, a)
                if problem.is_goal(nb):
                    return trace(nb)
                queue.append(nb)
    return None


def depth_first_search(problem):
    marked, path = set(), []
    def visit(state):
        if problem.is_goal(state):
            return True
        marked.add(state)
        for action in problem.actions(state):
            succ = problem.result(state, action)
            if succ not in marked:
                path.append(action)
                if visit(succ):
                    return True
                path.pop()
        return False
    return path if visit(problem.initial) else None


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
        on_path.discard(state)
        return "cutoff" if cut else None
    return recurse(problem.initial, limit)


def iterative_deepening_search(problem):
    for limit in itertools.count():
        result = depth_limited_search(problem, limit)
        if result != "cutoff":
            return result


def uniform_cost_search(problem):
    nodes, done = [(0, problem.initial, [])], set()
    while nodes:
        nodes.sort(key=lambda n: n[0])
        g, cur, path = nodes.pop(0)
        if problem.is_goal(cur):
            return path
        if cur in done:
            continue
        done.add(cur)
        for a in problem.actions(cur):
            nb = problem.result(cur, a)
            nodes.append((problem.action_cost(cur, a, nb), nb, path + [a]))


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
