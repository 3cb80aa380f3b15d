"""Uninformed and informed search."""

from heapq import heappop, heappush


def breadth_first_search(problem):
    queue = [(problem.initial, [])]
    visited = set([problem.initial])
    while len(queue) > 0:
        state, path = queue.pop(0)
        if problem.is_goal(state):
            return path
        for a in problem.actions(state):
            nxt = problem.result(state, a)
            if nxt not in visited:
                visited.add(nxt)
                queue.append((nxt, path + [a]))
    return None


def depth_first_search(problem):
    visited = set()

    def dfs(state, path):
        if problem.is_goal(state):
            return path
        visited.add(state)
        for a in problem.actions(state):
            nxt = problem.result(state, a)
            if nxt in visited:
                continue
            found = dfs(nxt, path + [a])
            if found is not None:
                return found
        return None

    return dfs(problem.initial, [])


def depth_limited_search(problem, limit):
    stack = [(problem.initial, [])]
    hit_limit = False
    while len(stack) > 0:
        state, path = stack.pop()
        if problem.is_goal(state):
            return path
        if len(path) >= limit:
            hit_limit = True
            continue
        for a in problem.actions(state):
            stack.append((problem.result(state, a), path + [a]))
    if hit_limit:
        return "cutoff"
    return None


def iterative_deepening_search(problem):
    depth = 0
    while True:
        # (state, actions so far, states on this path)
        stack = [(problem.initial, [], [problem.initial])]
        hit_limit = False
        while len(stack) > 0:
            state, path, seen = stack.pop()
            if problem.is_goal(state):
                return path
            if len(path) == depth:
                hit_limit = True
                continue
            for a in problem.actions(state):
                nxt = problem.result(state, a)
                if nxt not in seen:
                    stack.append((nxt, path + [a], seen + [nxt]))
        if not hit_limit:
            return None
        depth += 1


def uniform_cost_search(problem):
    tie = 0  # so the heap never compares states
    pq = [(0, tie, problem.initial, [])]
    done = set()
    while len(pq) > 0:
        g, _, state, path = heappop(pq)
        if problem.is_goal(state):
            return path
        if state in done:
            continue
        done.add(state)
        for a in problem.actions(state):
            nxt = problem.result(state, a)
            if nxt not in done:
                new_g = g + problem.action_cost(state, a, nxt)
                tie += 1
                heappush(pq, (new_g, tie, nxt, path + [a]))
    return None


def greedy_search(problem, h):
    tie = 0
    pq = [(h(problem.initial), tie, problem.initial, [])]
    visited = {problem.initial}
    while len(pq) > 0:
        _, _, state, path = heappop(pq)
        if problem.is_goal(state):
            return path
        for a in problem.actions(state):
            nxt = problem.result(state, a)
            if nxt not in visited:
                visited.add(nxt)
                tie += 1
                heappush(pq, (h(nxt), tie, nxt, path + [a]))
    return None


def astar_search(problem, h):
    tie = 0
    pq = [(h(problem.initial), tie, 0, problem.initial, [])]
    best_g = {problem.initial: 0}
    while len(pq) > 0:
        f, _, g, state, path = heappop(pq)
        if g > best_g[state]:
            continue
        if problem.is_goal(state):
            return path
        for a in problem.actions(state):
            nxt = problem.result(state, a)
            new_g = g + problem.action_cost(state, a, nxt)
            if new_g < best_g.get(nxt, float("inf")):
                best_g[nxt] = new_g
                new_f = new_g + h(nxt)
                tie += 1
                heappush(pq, (new_f, tie, new_g, nxt, path + [a]))
    return None
