"""My search algorithms."""

import itertools
import math
from heapq import heappop, heappush

CUTOFF = "cutoff"


def trace_back(came_from, state):
    plan = []
    while came_from[state] is not None:
        state, move = came_from[state]
        plan.append(move)
    return plan[::-1]


def breadth_first_search(problem):
    queue = [(problem.initial, [])]
    seen = set()
    seen.add(problem.initial)
    while len(queue) > 0:
        current, plan = queue.pop(0)
        if problem.is_goal(current):
            return plan
        for move in problem.actions(current):
            nxt = problem.result(current, move)
            if nxt in seen:
                continue
            seen.add(nxt)
            new_plan = plan.copy()
            new_plan.append(move)
            queue.append((nxt, new_plan))
    return None


def depth_first_search(problem):
    visited = set()
    plan = []

    def explore(current):
        if problem.is_goal(current):
            return True
        visited.add(current)
        for move in problem.actions(current):
            nxt = problem.result(current, move)
            if nxt not in visited:
                plan.append(move)
                if explore(nxt):
                    return True
                plan.pop()
        return False

    if explore(problem.initial):
        return plan
    return None


def depth_limited_search(problem, limit):
    todo = [(problem.initial, [], [problem.initial])]
    answer = None
    while todo:
        current, plan, trail = todo.pop()
        if problem.is_goal(current):
            return plan
        if len(plan) >= limit:
            answer = CUTOFF
            continue
        for move in problem.actions(current):
            nxt = problem.result(current, move)
            if nxt not in trail:
                todo.append((nxt, plan + [move], trail + [nxt]))
    return answer


def iterative_deepening_search(problem):
    for limit in itertools.count():
        found = depth_limited_search(problem, limit)
        if found is None:
            return None
        if found != CUTOFF:
            return found


def uniform_cost_search(problem):
    dist = {problem.initial: 0}
    came_from = {problem.initial: None}
    waiting = [problem.initial]
    while waiting:
        current = min(waiting, key=dist.get)
        waiting.remove(current)
        if problem.is_goal(current):
            return trace_back(came_from, current)
        for move in problem.actions(current):
            nxt = problem.result(current, move)
            new_dist = dist[current] + problem.action_cost(current, move, nxt)
            if new_dist < dist.get(nxt, math.inf):
                dist[nxt] = new_dist
                came_from[nxt] = (current, move)
                if nxt not in waiting:
                    waiting.append(nxt)
    return None


def greedy_search(problem, h):
    fringe = [(problem.initial, [])]
    closed = set()
    while fringe:
        fringe.sort(key=lambda entry: h(entry[0]))
        current, plan = fringe.pop(0)
        if problem.is_goal(current):
            return plan
        if current not in closed:
            closed.add(current)
            for move in problem.actions(current):
                nxt = problem.result(current, move)
                fringe.append((nxt, plan + [move]))
    return None


def astar_search(problem, h):
    tie = itertools.count()
    start = problem.initial
    g_score = {start: 0}
    came_from = {start: None}
    closed = set()
    open_heap = []
    heappush(open_heap, (h(start), next(tie), start))
    while open_heap:
        current = heappop(open_heap)[-1]
        if current in closed:
            continue
        if problem.is_goal(current):
            return trace_back(came_from, current)
        closed.add(current)
        for move in problem.actions(current):
            nxt = problem.result(current, move)
            tentative = g_score[current] + problem.action_cost(current, move, nxt)
            if tentative >= g_score.get(nxt, math.inf):
                continue
            g_score[nxt] = tentative
            came_from[nxt] = (current, move)
            closed.discard(nxt)
            priority = tentative + h(nxt)
            heappush(open_heap, (priority, next(tie), nxt))
    return None
