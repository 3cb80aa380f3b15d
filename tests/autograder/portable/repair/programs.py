"""Right programs, each with cases, in which the tests make slips."""

ROUTE = """\
from collections import deque


def unwind(parents, node):
    path = []
    while node is not None:
        path.append(node)
        node = parents[node]
    path.reverse()
    return path


def f(graph, start, goal):
    parents = {start: None}  # also the nodes that were seen
    frontier = deque([start])
    while frontier:
        node = frontier.popleft()
        if node == goal:
            return unwind(parents, node)
        for child in graph[node]:
            if child not in parents:
                parents[child] = node
                frontier.append(child)
    return None
"""
GRAPHS = [
    [[1, 2], [4], [3], [4], []],
    [[1], [0, 2], [1, 3], [2], [0]],
    [[2, 1], [3], [4, 0], [4], [1]],
]
ROUTE_CASES = [(graph, start, goal) for graph in GRAPHS for start in (0, 1) for goal in range(5)]

SUBSETS = """\
class Search:
    def __init__(self, numbers):
        self.numbers, self.chosen, self.found = numbers, [], []

    def extend(self, first, left):
        if left == 0:
            self.found.append(self.chosen.copy())
        for index in range(first, len(self.numbers)):
            self.chosen.append(self.numbers[index])
            self.extend(index + 1, left - self.numbers[index])
            self.chosen.pop()


def f(numbers, total):
    search = Search(numbers)
    search.extend(0, total)
    return search.found
"""
SUBSET_CASES = [
    (numbers, total) for numbers in ([], [2], [1, 2, 3], [3, 1, 4]) for total in (0, 3, 4)
]

SPREAD = """\
def f(numbers):
\tif len(numbers) == 0:
\t\treturn 0
\tπ, größte = numbers[0], numbers[0]
\tfor n in numbers:
\t\tif n < π: π = n
\t\tif n > größte:
\t\t\tgrößte = n
\treturn größte - π
"""
SPREAD_CASES = [([],), ([4],), ([1, 5],), ([7, 2],), ([3, 9, 1, 4],), ([-2, -8, -5],), ([5, 6, 9],)]

EXAMPLES = {ROUTE: ROUTE_CASES, SUBSETS: SUBSET_CASES, SPREAD: SPREAD_CASES}
