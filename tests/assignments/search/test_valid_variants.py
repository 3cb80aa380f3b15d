"""Whatever keeps to the handout earns full marks."""

import pytest

from tests.assignments.search import styles as s
from tests.assignments.search.styles import ACTIONS, CHILD
from tests.assignments.search.unusual_variants import UNUSUAL

pytestmark = pytest.mark.xdist_group("search")

PLAIN = "BFS BFS_PARENTS BFS_LATE BFS_LAYERS DFS DFS_STACK DFS_PUSH DFS_PATH DLS DLS_STACK IDS"
PLAIN += " IDS_STACK UCS UCS_SCAN UCS_SORTED GREEDY GREEDY_SORTED ASTAR ASTAR_SCAN MISPLACED"
PLAIN += " MISPLACED_LOOP MANHATTAN MANHATTAN_TABLE BANANA_TOUR BOXES BOXES_FLAGS"
EARLY = CHILD + "            if problem.is_goal(child): return path + [action]\n"
BACKWARDS = (ACTIONS, f"reversed({ACTIONS})")
SHUFFLED = (ACTIONS, f"sorted({ACTIONS}, key=lambda _: __import__('random').random())")
BY_INDEX = (
    f"for action in {ACTIONS}:",
    f"for action in [{ACTIONS}[i] for i in range(len({ACTIONS}))]:",
)
ALL_FIRST = (
    f"for action in {ACTIONS}:\n{CHILD}",
    f"for action, child in [(a, problem.result(state, a)) for a in {ACTIONS}]:\n",
)
TWICE = (CHILD, CHILD * 2)
DRAINED = (
    f"for action in {ACTIONS}:",
    f"todo = {ACTIONS}\n        while todo:\n            action = todo.pop()",
)
GUARDED = (f"for action in {ACTIONS}:", f"for action in {ACTIONS} if {ACTIONS} else []:")
REPLAY = "from .problem import states_along"
HABITS = {
    "backwards": BACKWARDS,
    "shuffled": SHUFFLED,
    "by index": BY_INDEX,
    "children first": ALL_FIRST,
    "asks twice": TWICE,
    "drains the list": DRAINED,
    "asks if any": GUARDED,
}

VARIANTS = {name: getattr(s, name) for name in PLAIN.split()}
VARIANTS |= {
    f"{name} {habit}": getattr(s, name).but(*edit)
    for name in ["BFS", "DFS", "DLS", "IDS", "GREEDY", "ASTAR"]
    for habit, edit in HABITS.items()
}
VARIANTS |= {
    "BFS with lists for sets": s.BFS.but(
        "{problem.initial}", "[problem.initial]", "seen.add", "seen.append"
    ),
    "BFS as best first": s.UCS.named(s.BFS.question).but(
        "g + step", "g + 1", "next(tie)", "-next(tie)"
    ),
    "BFS that replays its path": s.BFS.but(
        "return path",
        "return [a for a in path if states_along(problem, path)]",
        "def b",
        "from .problem import states_along\ndef b",
    ),
    "BFS that prints": s.BFS.but(CHILD, CHILD + "            print(state, action, child)\n"),
    "BFS up to the largest space": s.BFS.but(
        "while frontier", "while frontier and len(seen) < 1052"
    ),
    "DFS up to the longest path": s.DFS_PUSH.but("not in seen", "not in seen and len(path) < 500"),
    "BFS with its start unmarked": s.BFS.but("{problem.initial}", "set()"),
    "DFS testing children": s.DFS_PUSH.but(CHILD, EARLY),
    "DFS with parents": s.BFS_PARENTS.named(s.DFS.question).but("pop(0)", "pop()"),
    "DFS with a stack of iterators": s.answer("""
def depth_first_search(problem):
    if problem.is_goal(problem.initial): return []
    stack, seen = [(problem.initial, None, iter(problem.actions(problem.initial)))], set()
    while stack:
        s, _, rest = stack[-1]
        seen.add(s)
        if (a := next(rest, None)) is None: stack.pop()
        elif problem.is_goal(t := problem.result(s, a)): return [e[1] for e in stack[1:]] + [a]
        elif t not in seen: stack.append((t, a, iter(problem.actions(t))))
"""),
    "DFS unmarking on return": s.DFS.but(
        "        return False", "        visited.remove(state)\n        return False"
    ),
    "DLS without a cycle check": s.DLS.but("if child in on_path: continue", "pass"),
    "DLS stack without a cycle check": s.DLS_STACK.but("depth[s] = len(plan)", "pass"),
    "DLS peeking at the limit": s.DLS.but(
        '0: return "cutoff"', f'0: return "cutoff" if {ACTIONS} else None'
    ),
    "IDS peeking at the limit": s.IDS.but(
        '0: return "cutoff"', f'0: return "cutoff" if {ACTIONS} else None'
    ),
    "IDS from 1": s.IDS.but("count()", "count(1)"),
    "IDS up to the longest path": s.IDS.but("itertools.count()", "range(102)"),
    "UCS with newest first": s.UCS.but("next(tie)", "-next(tie)"),
    "UCS that recomputes g": s.UCS.but(
        "g + step",
        "path_cost(problem, path + [action])",
        "def u",
        "from search.problem import path_cost\ndef u",
    ),
    "UCS with PriorityQueue": s.UCS.but(
        "heap = [(0, next(tie), 0, problem.initial, [])]",
        "import queue; heap = queue.PriorityQueue(); heap.put((0, -1, 0, problem.initial, []))",
        "while heap",
        "while not heap.empty()",
        "heapq.heappop(heap)",
        "heap.get()",
        "heapq.heappush(heap, ",
        "heap.put(",
    ),
    "UCS with a closed set": s.UCS_SCAN.but("if new <", "if t not in closed and new <"),
    "UCS without a stale check": s.UCS.but("if g > best[state]: continue", "pass"),
    "greedy testing children": s.GREEDY.but(CHILD, EARLY),
    "greedy with newest first": s.GREEDY.but("next(tie)", "-next(tie)"),
    "greedy as in the textbook, reopening": s.ASTAR.named(s.GREEDY.question).but("cost + h(", "h("),
    "greedy keeping the cheaper parent": s.ASTAR_SCAN.named(s.GREEDY.question).but(
        "g[n] + ", "", "if new <", "if t not in closed and new <"
    ),
    "A* with ties by h": s.ASTAR.but("h(child), next(tie)", "h(child), (h(child), next(tie))"),
    "A* with ties by g": s.ASTAR.but("h(child), next(tie)", "h(child), (cost, next(tie))"),
    "A* with cached h": s.ASTAR.but(
        "    tie =", "    import functools; h = functools.cache(h)\n    tie ="
    ),
    "A* with pathmax": s.ASTAR.but("cost + h(child)", "max(f, cost + h(child))"),
    "A* without a stale check": s.ASTAR.but("if g > best[state]: continue", "pass"),
    "A* pruning on removal": s.ASTAR.but(
        "{problem.initial: 0}",
        "{}",
        "if g > best[state]: continue",
        "if g >= best.get(state, math.inf): continue\n        best[state] = g",
        "best[child] = cost",
        "pass",
    ),
    "Manhattan as a float": s.MANHATTAN.but("total = 0", "total = 0.0"),
    "boxes counting down": s.BOXES.but(
        "initial = 0",
        "initial = count",
        "state < self.count",
        "state",
        "+ 1",
        "- 1",
        "== self.count",
        "== 0",
    ),
    "boxes as a set": s.BOXES.but(
        "initial = 0",
        "initial = frozenset()",
        "state < ",
        "len(state) < ",
        "state + 1",
        "state | {len(state)}",
        "state ==",
        "len(state) ==",
    ),
    "banana by permutations": s.answer("""
def banana_heuristic(state):
    return min(sum(abs(p[0] - q[0]) + abs(p[1] - q[1]) for p, q in zip((state[0], *order), order))
               for order in itertools.permutations(state[1]))
"""),
}
PATH_CHECK = ("if g > best[state]: continue", "pass", "    tie =", f"    {REPLAY}\n    tie =")
OFF_THE_PATH = "child not in states_along(problem, path)"
UNSEEN_OR_CHEAPER = "child not in best or cost < best[child]"
NO_RECHECK = ("if s in done: continue", "pass", "nodes.append(", "t in done or nodes.append(")
VARIANTS |= {
    "UCS checking only its path": s.UCS.but(*PATH_CHECK, UNSEEN_OR_CHEAPER, OFF_THE_PATH),
    "A* checking only its path": s.ASTAR.but(*PATH_CHECK, UNSEEN_OR_CHEAPER, OFF_THE_PATH),
    "greedy checking only its path": s.GREEDY.but(*PATH_CHECK, "child not in best", OFF_THE_PATH),
    "UCS expanding duplicates": s.UCS_SORTED.but(*NO_RECHECK),
    "greedy expanding duplicates": s.GREEDY_SORTED.but(*NO_RECHECK),
    "A* expanding equally cheap duplicates": s.ASTAR.but(
        *PATH_CHECK, "cost < best[child]", f"(cost <= best[child] and {OFF_THE_PATH})"
    ),
}
VARIANTS |= UNUSUAL


@pytest.mark.parametrize("name", VARIANTS)
def test_a_valid_variant_earns_full_marks(mark_source, name):
    result = VARIANTS[name].score(mark_source)
    assert (result.score, result.mistake) == (result.max_score, None)
