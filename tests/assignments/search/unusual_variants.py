"""Correct answers that few would write."""

from tests.assignments.search import styles as s
from tests.assignments.search.styles import ACTIONS, CHILD

UNUSUAL = {
    "BFS copying its paths deeply": s.BFS.but(
        "path + [action]", "__import__('copy').deepcopy(path) + [action]"
    ),
    "BFS testing a layer as it is made": s.BFS_LAYERS.but(
        "for s in layer for", "for s in reversed(layer) for"
    ),
    "BFS with Queue": s.BFS.but(
        "deque([(problem.initial, [])])",
        "__import__('queue').Queue(); frontier.put((problem.initial, []))",
        "while frontier",
        "while not frontier.empty()",
        "popleft",
        "get",
        "append",
        "put",
    ),
    "BFS scanning its frontier": s.BFS_LATE.but(
        "set()",
        "[]",
        ".add",
        ".append",
        "nxt not in explored",
        "nxt not in explored and nxt not in [n for n, _ in fringe]",
    ),
    "BFS by recursion on layers": s.BFS_LAYERS.but(
        "(problem):",
        "(problem, layer=None, old=None):",
        "    layer, old =",
        "    if layer is None: layer, old =",
        "while layer",
        "if layer",
        "not in old}",
        "not in old}\n        return breadth_first_search(problem, layer, old)",
    ),
    "BFS with a log": s.BFS.but(
        CHILD,
        CHILD + "            logging.warning('%s', child)\n",
        "def b",
        "import logging\ndef b",
    ),
    "BFS with a global that it clears": s.BFS.but(
        "def b",
        "seen = set()\ndef b",
        "seen = {problem.initial}",
        "seen.clear(); seen.add(problem.initial)",
    ),
    "BFS importing by a bare name": s.BFS.but(
        "def b", "from problem import Problem\ndef b", "(problem):", "(problem: Problem):"
    ),
    "DFS skipping what waits": s.DFS_STACK.but(
        "nxt not in explored", "nxt not in explored and all(nxt != n for n, _ in fringe)"
    ),
    "DFS stack checking its path": s.DFS_PUSH.but(
        "child not in seen",
        "child not in above",
        "[])]",
        "[], {problem.initial})]",
        "state, path =",
        "state, path, above =",
        "[action])",
        "[action], above | {child})",
    ),
    "DFS replaying its path": s.DFS_PUSH.but(
        "        for action",
        "        above = states_along(problem, path)\n        for action",
        "not in seen",
        "not in above",
        "def d",
        "from .problem import states_along\ndef d",
    ),
    "DFS raising the recursion limit": s.DFS.but(
        "def d", "import sys\nsys.setrecursionlimit(10**6)\ndef d"
    ),
    "DFS with an unused default": s.DFS_PATH.but("above=()", "above=[]"),
    "DFS as a generator": s.answer("""
def depth_first_search(problem):
    def plans(s, seen):
        seen.add(s)
        if problem.is_goal(s): yield []
        for a in problem.actions(s):
            if (t := problem.result(s, a)) not in seen:
                yield from ([a, *rest] for rest in plans(t, seen))
    return next(plans(problem.initial, set()), None)
"""),
    "DFS stacking moves not yet made": s.answer("""
def depth_first_search(problem):
    stack, seen = [(problem.initial, [])], set()
    while stack:
        s, plan = stack.pop()
        if plan: s = problem.result(s, plan[-1])
        if problem.is_goal(s): return plan
        if s not in seen:
            seen.add(s)
            stack += [(s, plan + [a]) for a in problem.actions(s)]
"""),
    "DLS testing children": s.DLS.but(
        CHILD, CHILD + "            if problem.is_goal(child): return [action]\n"
    ),
    "DLS marking depth on push": s.DLS_STACK.but(
        "if s in depth and depth[s] <= len(plan): continue",
        "pass",
        "depth[s] = len(plan)",
        "pass",
        "stack.append((problem.result(s, a), plan + [a]))",
        "if depth.get(t := problem.result(s, a), math.inf) > len(plan): "
        "depth[t] = len(plan); stack.append((t, plan + [a]))",
    ),
    "DLS looking past the limit for new states": s.DLS.but(
        '0: return "cutoff"',
        '0: return "cutoff" if any(problem.result(state, a) not in on_path for '
        f"a in {ACTIONS}) else None",
    ),
    "IDS until a pass meets nothing new": s.answer("""
def iterative_deepening_search(problem):
    def visit(s, left):
        met.add(s)
        if problem.is_goal(s): return []
        for a in problem.actions(s) if left else []:
            if (rest := visit(problem.result(s, a), left - 1)) is not None: return [a] + rest
    before = 0
    for limit in itertools.count():
        met = set()
        if (plan := visit(problem.initial, limit)) is not None or len(met) == before: return plan
        before = len(met)
"""),
    "IDS testing only the last level": s.IDS.but(
        "if problem.is_goal", "if left == 0 and problem.is_goal"
    ),
    "UCS with exact sums": s.UCS.but("g + step", "g + __import__('fractions').Fraction(step)"),
    "UCS with ties by text": s.UCS.but("(cost, next(tie)", "(cost, (repr(child), next(tie))"),
    "UCS with decrease-key": s.UCS.but(
        "best[child] = cost",
        "best[child] = cost; heap = [e for e in heap if e[3] != child]; heapq.heapify(heap)",
    ),
    "UCS with lists for sets": s.UCS_SORTED.but("set()", "[]", ".add", ".append"),
    "UCS stopping once nothing can beat a goal": s.UCS.but(
        "    while heap:",
        "    bound, plan = math.inf, None\n    while heap and heap[0][0] < bound:",
        "best[child] = cost",
        "best[child] = cost\n                if problem.is_goal(child) and "
        "cost < bound: bound, plan = cost, path + [action]",
        "return None",
        "return plan",
    ),
    "A* with random ties": s.ASTAR.but("next(tie)", "__import__('random').random()"),
    "A* getting g back from f": s.ASTAR.but("cost + h(child)", "g + (step + h(child))"),
    "A* replacing what waits": s.ASTAR_SCAN.but(
        "if t not in waiting: waiting.append(t)", "waiting = [t] + [w for w in waiting if w != t]"
    ),
    "banana by spanning tree": s.BANANA_TREE,
    "banana as a float": s.BANANA_TOUR.but("return memo[state]", "return memo[state] * 0.999"),
    "boxes as a tuple that is slow to search": s.BOXES_FLAGS.but(
        "(False,) * count",
        "(); self.count = count",
        "i, opened in enumerate(state) if not opened and all(state[:i])",
        "i in range(self.count) if i not in state and all(j in state for j in range(i))",
        "state[:action] + (True,) + state[action + 1:]",
        "state + (action,)",
        "state[-1]",
        "len(state) == self.count",
    ),
    "IDS on a copy of the problem": s.IDS.but(
        "    for limit", "    problem = __import__('copy').deepcopy(problem)\n    for limit"
    ),
    "boxes with inherited cost": s.BOXES.but(
        "class GlassBoxes",
        "from .problem import Problem\nclass GlassBoxes(Problem)",
        "def action_cost",
        "def unused",
    ),
    "boxes as frozen records": s.BOXES.but(
        "class G",
        "from dataclasses import dataclass\n@dataclass(frozen=True)\nclass At:\n    n: int\n"
        "class G",
        "= 0",
        "= At(0)",
        "state <",
        "state.n <",
        "state + 1",
        "At(state.n + 1)",
        "state ==",
        "state.n ==",
    ),
}
