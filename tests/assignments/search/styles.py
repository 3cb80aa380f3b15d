"""Correct answers in contrasting styles, written from the handout alone. Tests edit them."""

from typing import NamedTuple

IMPORTS = """import heapq
import itertools
import math
from collections import deque
"""
# Text that many edits look for.
ACTIONS = "problem.actions(state)"
CHILD = "            child = problem.result(state, action)\n"


class Answer(NamedTuple):
    question: str
    text: str

    def but(self, *edits):
        """The same answer with each `old, new` pair replaced. Every `old` must be there."""
        text = self.text
        for old, new in zip(edits[::2], edits[1::2], strict=True):
            assert old in text, old
            text = text.replace(old, new)
        return Answer(self.question, text)

    def named(self, question):
        return Answer(question, self.text.replace(self.question, question))

    def score(self, mark_source):
        return mark_source("search", self.question, IMPORTS + self.text)


def answer(text):
    """An answer to the question that its first definition names."""
    return Answer(text.split()[1].split("(")[0].rstrip(":"), text)


BFS = answer("""
def breadth_first_search(problem):
    frontier = deque([(problem.initial, [])])
    seen = {problem.initial}
    while frontier:
        state, path = frontier.popleft()
        if problem.is_goal(state):
            return path
        for action in problem.actions(state):
            child = problem.result(state, action)
            if child not in seen:
                seen.add(child)
                frontier.append((child, path + [action]))
    return None
""")
BFS_PARENTS = answer("""
def breadth_first_search(problem):
    if problem.is_goal(problem.initial): return []
    queue = [problem.initial]
    parent = {problem.initial: (None, None)}
    def trace(s):
        moves = []
        while parent[s][0] is not None:
            s, a = parent[s]
            moves.append(a)
        return moves[::-1]
    while queue:
        s = queue.pop(0)
        for a in problem.actions(s):
            t = problem.result(s, a)
            if t not in parent:
                parent[t] = (s, a)
                if problem.is_goal(t): return trace(t)
                queue.append(t)
    return None
""")
BFS_LATE = answer("""
def breadth_first_search(problem):
    fringe = [(problem.initial, [])]
    explored = set()
    while len(fringe) > 0:
        node, moves = fringe.pop(0)
        if problem.is_goal(node):
            return moves
        if node in explored: continue
        explored.add(node)
        for move in problem.actions(node):
            nxt = problem.result(node, move)
            if nxt not in explored:
                fringe.append((nxt, moves + [move]))
""")
BFS_LAYERS = answer("""
def breadth_first_search(problem):
    layer, old = {problem.initial: []}, set()
    while layer:
        for s in layer:
            if problem.is_goal(s):
                return layer[s]
        old.update(layer)
        layer = {t: layer[s] + [a] for s in layer for a in problem.actions(s)
                 if (t := problem.result(s, a)) not in old}
""")
DFS = answer("""
def depth_first_search(problem):
    visited, path = set(), []
    def visit(state):
        if problem.is_goal(state):
            return True
        visited.add(state)
        for action in problem.actions(state):
            child = problem.result(state, action)
            if child not in visited:
                path.append(action)
                if visit(child): return True
                path.pop()
        return False
    return path if visit(problem.initial) else None
""")
DFS_STACK = BFS_LATE.named(DFS.question).but("pop(0)", "pop()")
DFS_PUSH = BFS.named(DFS.question).but("popleft()", "pop()")
DFS_PATH = answer("""
def depth_first_search(problem, state=None, above=()):
    if state is None:
        state = problem.initial
    if problem.is_goal(state):
        return []
    above = {state, *above}
    for a in problem.actions(state):
        t = problem.result(state, a)
        if t in above: continue
        rest = depth_first_search(problem, t, above)
        if rest is not None: return [a] + rest
    return None
""")
DLS = answer("""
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
""")
DLS_STACK = answer("""
def depth_limited_search(problem, limit):
    stack = [(problem.initial, [])]
    depth = {}
    outcome = None
    while stack:
        s, plan = stack.pop()
        if s in depth and depth[s] <= len(plan): continue
        depth[s] = len(plan)
        if problem.is_goal(s): return plan
        if len(plan) >= limit:
            outcome = "cutoff"
            continue
        for a in problem.actions(s):
            stack.append((problem.result(s, a), plan + [a]))
    return outcome
""")
DEEPEN = answer("""
def iterative_deepening_search(problem):
    for limit in itertools.count():
        result = depth_limited_search(problem, limit)
        if result != "cutoff": return result
""")
IDS = Answer(DEEPEN.question, DLS.text + DEEPEN.text)
IDS_STACK = Answer(DEEPEN.question, DLS_STACK.text + DEEPEN.text)
ASTAR = answer("""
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
                heapq.heappush(heap, (cost + h(child), next(tie), cost, child, path + [action]))
    return None
""")
ASTAR_SCAN = answer("""
def astar_search(problem, h):
    waiting, closed = [problem.initial], set()
    g, came_from = {problem.initial: 0}, {}
    while waiting:
        s = min(waiting, key=lambda n: g[n] + h(n))
        waiting.remove(s)
        if problem.is_goal(s):
            plan = []
            while s in came_from:
                s, a = came_from[s]
                plan.insert(0, a)
            return plan
        closed.add(s)
        for a in problem.actions(s):
            t = problem.result(s, a)
            new = g[s] + problem.action_cost(s, a, t)
            if new < g.get(t, math.inf):
                g[t] = new
                came_from[t] = (s, a)
                if t not in waiting: waiting.append(t)
""")
UCS = ASTAR.named("uniform_cost_search").but(", h)", ")", " + h(child)", "")
UCS_SCAN = ASTAR_SCAN.named(UCS.question).but(", h)", ")", " + h(n)", "")
UCS_SORTED = answer("""
def uniform_cost_search(problem):
    nodes, done = [(0, problem.initial, [])], set()
    while nodes:
        nodes.sort(key=lambda n: n[0])
        g, s, path = nodes.pop(0)
        if problem.is_goal(s): return path
        if s in done: continue
        done.add(s)
        for a in problem.actions(s):
            t = problem.result(s, a)
            nodes.append((g + problem.action_cost(s, a, t), t, path + [a]))
""")
GREEDY = ASTAR.named("greedy_search").but("cost + h(", "h(", " or cost < best[child]", "")
GREEDY_SORTED = UCS_SORTED.named(GREEDY.question).but(
    "(problem)", "(problem, h)", "n[0]", "h(n[1])"
)
MISPLACED = answer("""
def misplaced_tiles(state, goal):
    return sum(a != b for a, b in zip(state, goal) if a != 0)
""")
MISPLACED_LOOP = answer("""
def misplaced_tiles(state, goal):
    wrong = 0
    for i in range(len(state)):
        if goal[i] and state[i] != goal[i]:
            wrong += 1
    return wrong
""")
MANHATTAN = answer("""
def manhattan_distance(state, goal):
    n = math.isqrt(len(state))
    total = 0
    for i, tile in enumerate(state):
        if tile != 0:
            j = goal.index(tile)
            total += abs(i // n - j // n) + abs(i % n - j % n)
    return total
""")
MANHATTAN_TABLE = answer("""
def manhattan_distance(state, goal):
    side = int(len(goal) ** 0.5)
    now = {t: divmod(i, side) for i, t in enumerate(state)}
    home = {t: divmod(i, side) for i, t in enumerate(goal)}
    return sum(abs(p - q) for t in range(1, len(goal)) for p, q in zip(now[t], home[t]))
""")
BANANA_TREE = answer("""
def banana_heuristic(state):
    monkey, bananas = state
    if not bananas: return 0
    def d(p, q): return abs(p[0] - q[0]) + abs(p[1] - q[1])
    total = min(d(monkey, b) for b in bananas)
    left = list(bananas)
    tree = [left.pop()]
    while left:
        step, b = min((d(a, b), b) for a in tree for b in left)
        total += step
        left.remove(b)
        tree.append(b)
    return total
""")
BANANA_TOUR = answer("""
def banana_heuristic(state, memo={}):
    (x, y), bananas = state
    if state not in memo:
        memo[state] = min((abs(x - b[0]) + abs(y - b[1]) + banana_heuristic((b, bananas - {b}))
                           for b in bananas), default=0)
    return memo[state]
""")
BANANA_FARTHEST = answer("""
def banana_heuristic(state):
    (x, y), bananas = state
    return max([abs(x - i) + abs(y - j) for i, j in bananas] + [0])
""")
BOXES = answer("""
class GlassBoxes:
    def __init__(self, count):
        self.count = count
        self.initial = 0
    def actions(self, state):
        return ["unlock"] if state < self.count else []
    def result(self, state, action):
        return state + 1
    def is_goal(self, state):
        return state == self.count
    def action_cost(self, state, action, next_state):
        return 1
""")
BOXES_FLAGS = answer("""
class GlassBoxes:
    def __init__(self, count):
        self.initial = (False,) * count
    def actions(self, state):
        return [i for i, opened in enumerate(state) if not opened and all(state[:i])]
    def result(self, state, action):
        return state[:action] + (True,) + state[action + 1:]
    def is_goal(self, state):
        return state[-1]
    def action_cost(self, state, action, next_state):
        return 0
""")
