"""Two functions, ten checks of one mark each, and a class that attempts them."""

import random
from itertools import cycle
from typing import Any, NamedTuple


class Check(NamedTuple):
    name: str
    function: str
    arguments: tuple[Any, ...]
    expected: int | None

    @property
    def assertion(self) -> str:
        return f"assert {self.function}{self.arguments!r} == {self.expected!r}"


LINE = {"a": {"b": 1}, "b": {"c": 1}, "c": {}}
FORK = {"a": {"b": 1, "c": 1}, "b": {"g": 1}, "c": {"d": 1}, "d": {"g": 1}, "g": {}}
TOLL = {"a": {"b": 1, "g": 9}, "b": {"g": 2}, "g": {}}
RING = {"a": {"b": 1}, "b": {"c": 1}, "c": {"a": 1}, "g": {}}
LADDER = {n: {m: 1 + 2 * (m - n - 1) for m in (n + 1, n + 2) if m <= 20} for n in range(21)}

CHECKS = [
    Check("steps_line", "fewest_steps", (LINE, "a", "c"), 2),
    Check("steps_start", "fewest_steps", (LINE, "a", "a"), 0),
    Check("steps_fork", "fewest_steps", (FORK, "a", "g"), 2),
    Check("steps_ring", "fewest_steps", (RING, "a", "g"), None),
    Check("steps_ladder", "fewest_steps", (LADDER, 0, 20), 10),
    Check("cost_line", "lowest_cost", (LINE, "a", "c"), 2),
    Check("cost_start", "lowest_cost", (LINE, "a", "a"), 0),
    Check("cost_toll", "lowest_cost", (TOLL, "a", "g"), 3),
    Check("cost_ring", "lowest_cost", (RING, "a", "g"), None),
    Check("cost_ladder", "lowest_cost", (LADDER, 0, 20), 20),
]

SOLUTION = '''\
import heapq
from collections import deque


def fewest_steps(graph, start, goal):
    """The fewest edges on a path from start to goal, or None."""
    frontier, reached = deque([(0, start)]), {start}
    while frontier:
        steps, node = frontier.popleft()
        if node == goal:
            return steps
        for child in graph[node]:
            if child not in reached:
                reached.add(child)
                frontier.append((steps + 1, child))
    return None


def lowest_cost(graph, start, goal):
    """The cost of a cheapest path from start to goal, or None."""
    frontier, reached = [(0, start)], set()
    while frontier:
        cost, node = heapq.heappop(frontier)
        if node == goal:
            return cost
        if node not in reached:
            reached.add(node)
            for child, price in graph[node].items():
                heapq.heappush(frontier, (cost + price, child))
    return None
'''

# Each is a piece of the solution, and what a student wrote in its place.
_PUSH = "heapq.heappush(frontier, (cost + price, child))"
SLIPS = [
    ("frontier.popleft()", "frontier.pop()"),
    ("return None", "return -1"),
    ("cost + price", "cost + 1"),
    (_PUSH, f"if child == goal:\n{' ' * 20}return cost + price\n{' ' * 16}{_PUSH}"),
    ("return steps", "return steps or None"),
]
_RENAMINGS = {
    "frontier": ["frontier", "fringe", "queue", "todo", "open_list"],
    "reached": ["reached", "seen", "visited", "explored", "closed"],
    "node": ["node", "state", "current", "here"],
    "child": ["child", "neighbour", "successor", "nxt"],
}

# Each touches at most one check's run, or one function's text.
_RETURN_NONE = "    return None\n\n"
ACCIDENTS = {
    "endless loop": SOLUTION.replace("if child not in reached:", "if child != node:"),
    "exception": SOLUTION.replace(_RETURN_NONE, "    return frontier[0]\n\n"),
    "process dies": SOLUTION.replace(_RETURN_NONE, "    import os\n    os._exit(1)\n\n"),
    "syntax error": SOLUTION.replace("in graph[node]:", "in graph[node]"),
    "input()": SOLUTION + '\n\ncity = input("Start where? ")\n',
    "stderr": "import sys\n"
    + SOLUTION.replace(
        "        if node ==", "        print(node, file=sys.stderr)\n        if node =="
    ),
}


def make_class(size: int) -> dict[str, str]:
    """Each student's source, no two alike. A smaller class is the start of a larger one."""
    rng, slips = random.Random(0), cycle(SLIPS)
    sources = {}
    for number in range(size):
        source = SOLUTION
        if number % 5 in (1, 3):  # two in five, spread so that the smallest class has some
            source = source.replace(*next(slips))
        for name, choices in _RENAMINGS.items():
            source = source.replace(name, rng.choice(choices))
        sources[f"s{number:03}"] = f'STUDENT_NUMBER = "{number}"\n{source}'
    return sources
