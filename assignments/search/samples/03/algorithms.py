import heapq
from dataclasses import dataclass, field
from itertools import count


@dataclass(order=True)
class Node:
    rank: float
    state: object = field(compare=False)
    parent: object = field(default=None, compare=False)
    action: object = field(default=None, compare=False)
    g: float = field(default=0, compare=False)
    depth: int = field(default=0, compare=False)

    def lineage(self):
        while self.parent is not None:
            yield self
            self = self.parent

    def solution(self):
        return [node.action for node in self.lineage()][::-1]

    def expand(self, problem):
        for action in problem.actions(self.state):
            s = problem.result(self.state, action)
            g = self.g + problem.action_cost(self.state, action, s)
            yield Node(0, s, self, action, g, self.depth + 1)


def best_first(problem, f, better=lambda new, old: False):
    """One loop for nearly everything: only f changes."""
    frontier = [Node(0, problem.initial)]
    reached = {problem.initial: frontier[0]}
    while frontier:
        node = heapq.heappop(frontier)
        if problem.is_goal(node.state):
            return node.solution()
        for child in node.expand(problem):
            if child.state not in reached or better(child, reached[child.state]):
                reached[child.state] = child
                child.rank = f(child)
                heapq.heappush(frontier, child)


def breadth_first_search(problem):
    return best_first(problem, lambda n: n.depth)


def depth_first_search(problem):
    return best_first(problem, lambda n: -n.depth)


def depth_limited_search(problem, limit):
    stack, result = [Node(0, problem.initial)], None
    while stack:
        node = stack.pop()
        if problem.is_goal(node.state):
            return node.solution()
        if node.depth == limit:
            result = "cutoff"
        elif all(n.parent.state != node.state for n in node.lineage()):
            stack.extend(node.expand(problem))
    return result


def iterative_deepening_search(problem):
    return next(r for d in count() if (r := depth_limited_search(problem, d)) != "cutoff")


def uniform_cost_search(problem):
    return astar_search(problem, lambda state: 0)


def greedy_search(problem, h):
    return best_first(problem, lambda n: h(n.state))


def astar_search(problem, h):
    return best_first(problem, lambda n: n.g + h(n.state), lambda new, old: new.g < old.g)
