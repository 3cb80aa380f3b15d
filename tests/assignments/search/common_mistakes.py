"""Wrong answers, by the slug that they should get: each in two styles where there are two."""

from tests.assignments.search import styles as s
from tests.assignments.search.styles import CHILD

EARLY = (CHILD, CHILD + "            if problem.is_goal(child): return path + [action]\n")
RESULT = "            t = problem.result(s, a)\n"
NO_TIE = ("next(tie)", "0")
ONCE = ("depth[s] <= len(plan)", "True")
MARKS_KEPT = ("    for limit", "    marks = {}\n    for limit", "m, limit)", "m, limit, marks)")
FIRST_CHILD_DECIDES = (
    'if found == "cutoff": cut = True',
    'if found in (None, "cutoff"): on_path.clear(); return found',
)
LAST_CHILD_DECIDES = (
    'if found == "cutoff": cut = True\n            elif',
    'cut = found == "cutoff"\n            if not cut and',
)

NAMED = {
    "path-extra-steps": [
        s.BFS.but(
            "    seen =",
            "    order = []\n    seen =",
            "        if problem",
            "        order += path[-1:]\n        if problem",
            "return path",
            "return order",
        ),
        s.UCS_SORTED.but(
            "    while",
            "    log = []\n    while",
            "return path",
            "return log + path[-1:]",
            "done.add(s)",
            "done.add(s); log += path[-1:]",
        ),
        s.DFS.but("                path.pop()\n", ""),
        s.DFS_PATH.but(
            "above=()",
            "above=(), plan=None",
            "        state = problem.initial",
            "        state, plan = problem.initial, []",
            "return []",
            "return plan",
            "        rest =",
            "        plan.append(a)\n        rest =",
            "t, above)",
            "t, above, plan)",
            "[a] + rest",
            "rest",
        ),
    ],
    "path-reversed": [
        s.BFS_PARENTS.but("moves[::-1]", "moves"),
        s.ASTAR_SCAN.but("insert(0, a)", "append(a)"),
    ],
    "path-end-missing": [
        s.BFS_PARENTS.but("trace(t)", "trace(s)"),
        s.UCS.but("return path", "return path[1:]"),
    ],
    "result-not-path": [
        s.BFS.but("return path", "return True"),
        s.UCS_SORTED.but("return path", "return g"),
    ],
    "start-goal-missed": [
        s.BFS_PARENTS.but("    if problem.is_goal(problem.initial): return []\n", ""),
        s.DFS_PUSH.but("        if problem.is_goal(state):\n            return path\n", "", *EARLY),
    ],
    "endless-repeats": [
        s.BFS.but("child not in seen", "True"),
        s.DFS_PATH.but("        if t in above: continue\n", ""),
        s.BFS_LATE.but("        if node in explored: continue\n", ""),
        s.BFS.but(
            "                seen.add(child)\n",
            "",
            "        for action",
            "        seen.add(state)\n        for action",
        ),
        s.UCS.but("cost < best", "cost <= best"),
        s.BFS.but(
            "child not in seen",
            "all(child is not old for old in seen)",
            "{problem.initial}",
            "[problem.initial]",
            "seen.add",
            "seen.append",
        ),
        s.DFS_PATH.but("t in above", "any(t is old for old in above)"),
    ],
    "failure-not-none": [
        s.BFS_PARENTS.but("    return None", "    return trace(s)"),
        s.UCS.but("return path", "break", "return None", "return path"),
        s.BFS.but("return path", "plan = path; break", "return None", "return plan"),
        s.BFS.but("return None", "return []"),
        s.DLS_STACK.but("outcome = None", "outcome = False"),
    ],
    "bfs-lifo": [s.BFS.but("popleft()", "pop()"), s.BFS_LATE.but("pop(0)", "pop()")],
    "bfs-parent-overwritten": [
        s.BFS_PARENTS.but(RESULT, RESULT + "            if t in queue: parent[t] = (s, a)\n"),
        s.BFS.but(
            CHILD,
            CHILD
            + "            for q, p in frontier:\n"
            + "                if q == child: p[:] = path + [action]\n",
        ),
    ],
    "dfs-fifo": [s.BFS.named(s.DFS.question), s.BFS_LATE.named(s.DFS.question)],
    "one-branch-only": [
        s.DFS.but("if visit(child): return True", "return visit(child)"),
        s.DLS.but(*FIRST_CHILD_DECIDES),
        s.IDS.but(*FIRST_CHILD_DECIDES),
        s.DFS_PATH.but(
            "if rest is not None: return [a] + rest", "return None if rest is None else [a] + rest"
        ),
        s.GREEDY.but("        for action", "        heap.clear()\n        for action"),
        s.GREEDY_SORTED.but("done.add(s)", "done.add(s); nodes = []"),
        s.GREEDY.but(
            "        for action",
            "        heap.clear()\n        for action",
            "child not in best",
            "h(child) < h(state)",
        ),
    ],
    "dls-global-visited": [
        s.DLS.but("        on_path.discard(state)\n", ""),
        s.DLS_STACK.but(*ONCE),
        s.IDS_STACK.but(*ONCE),
    ],
    "dls-limit-short": [
        s.DLS.but("if problem.is_goal(state)", "if left > 0 and problem.is_goal(state)"),
        s.DLS_STACK.but(
            "        if problem.is_goal(s): return plan\n",
            "",
            "        for a",
            "        if problem.is_goal(s): return plan\n        for a",
        ),
    ],
    "dls-limit-long": [s.DLS.but("left == 0", "left < 0"), s.DLS_STACK.but(">= limit", "> limit")],
    "dls-cutoff-as-failure": [
        s.DLS.but('"cutoff" if cut else None', "None"),
        s.DLS_STACK.but('            outcome = "cutoff"\n', ""),
    ],
    "dls-cutoff-stops-siblings": [
        s.DLS.but("cut = True", "return found"),
        s.DLS_STACK.but('outcome = "cutoff"\n            continue', 'return "cutoff"'),
    ],
    "ids-visited-kept": [
        s.IDS.but(
            "limit):",
            "limit, on_path):",
            "    on_path = set()\n",
            "",
            "        on_path.discard(state)\n",
            "",
            "        if left",
            "        on_path.add(state)\n        if left",
            "    for limit",
            "    marks = set()\n    for limit",
            "(problem, limit)",
            "(problem, limit, marks)",
        ),
        s.IDS_STACK.but("    depth = {}\n", "", "limit):", "limit, depth):", *MARKS_KEPT),
    ],
    "ids-is-bfs": [s.BFS.named(s.IDS.question), s.IDS_STACK.but("pop()", "pop(0)")],
    "ids-depth-capped": [*[s.IDS.but("itertools.count()", f"range({n})") for n in (8, 50, 101)]],
    "search-capped": [
        s.BFS.but("while frontier", "while frontier and len(seen) < 1051"),
        s.DFS_STACK.but("len(fringe) > 0", "fringe and len(explored) < 1000"),
        s.DFS_PUSH.but("child not in seen", "child not in seen and len(path) < 499"),
        s.DLS_STACK.but("while stack", "while stack and len(depth) < 1000"),
    ],
    "goal-not-returned": [
        s.DFS_PATH.but("rest is not None", "rest"),
        s.IDS.but("found is not None", "found"),
    ],
    "path-not-a-list": [
        s.BFS.but("return path", "return tuple(path)"),
        s.BFS_PARENTS.but("moves[::-1]", "reversed(moves)"),
    ],
    "dls-cutoff-forgotten": [
        s.DLS.but(*LAST_CHILD_DECIDES),
        s.IDS.but(*LAST_CHILD_DECIDES),
        s.DLS_STACK.but("        for a", "        outcome = None\n        for a"),
    ],
    "misplaced-fixed-width": [s.MISPLACED_LOOP.but("len(state)", "9")],
    "manhattan-fixed-width": [
        s.MANHATTAN.but("math.isqrt(len(state))", "3"),
        s.MANHATTAN_TABLE.but("range(1, len(goal))", "range(1, 9)"),
    ],
    "ids-skips-limits": [
        s.IDS.but("count()", "count(0, 2)"),
        s.IDS_STACK.but(
            "= depth_limited_search(problem, limit)", "= depth_limited_search(problem, 2 ** limit)"
        ),
    ],
    "ids-never-fails": [
        s.IDS.but('result != "cutoff"', "isinstance(result, list)"),
        s.IDS_STACK.but("outcome = None", 'outcome = "cutoff"'),
    ],
    "ucs-goal-at-generation": [
        s.UCS.but(*EARLY),
        s.ASTAR.but(*EARLY),
        s.UCS_SORTED.but(RESULT, RESULT + "            if problem.is_goal(t): return path + [a]\n"),
    ],
    "ucs-first-route-kept": [
        s.UCS.but(" or cost < best[child]", ""),
        s.ASTAR_SCAN.but("new < g.get(t, math.inf)", "t not in g"),
    ],
    "ucs-edge-cost-only": [
        s.UCS.but("(cost, next", "(step, next"),
        s.UCS_SORTED.but("g + problem", "problem"),
    ],
    "ucs-counts-steps": [s.UCS.but("g + step", "g + 1"), s.UCS_SORTED.but("n[0]", "len(n[2])")],
    "ucs-parent-overwritten": [
        s.UCS_SCAN.but(
            "            if new <",
            "            if t not in closed: came_from[t] = (s, a)\n            if new <",
        ),
        s.ASTAR_SCAN.but("new < g.get(t, math.inf)", "t not in closed"),
    ],
    "greedy-adds-g": [
        s.ASTAR.named(s.GREEDY.question),
        s.GREEDY_SORTED.but("h(n[1])", "n[0] + h(n[1])"),
    ],
    "greedy-sums-h": [
        s.GREEDY.but("(h(child)", "(f + h(child)"),
        s.GREEDY_SORTED.but("h(n[1])", "n[0]", "problem.action_cost(s, a, t)", "h(t)"),
    ],
    "astar-no-reopen": [
        s.ASTAR_SCAN.but("if new <", "if t not in closed and new <"),
        s.UCS_SORTED.named(s.ASTAR.question).but(
            "(problem)", "(problem, h)", "n[0]", "n[0] + h(n[1])"
        ),
    ],
    "astar-h-accumulates": [
        s.ASTAR.but("(cost + h(child)", "(f + step + h(child)"),
        s.ASTAR_SCAN.but(" + h(n)", "", "(s, a, t)", "(s, a, t) + h(t)"),
    ],
    "astar-ignores-h": [s.ASTAR.but(" + h(child)", ""), s.ASTAR_SCAN.but(" + h(n)", "")],
    "astar-ignores-g": [s.ASTAR.but("cost + h(", "h("), s.ASTAR_SCAN.but("g[n] + ", "")],
    "astar-h-wrong-node": [
        s.ASTAR.but("h(child)", "h(state)"),
        s.ASTAR_SCAN.but("h(n)", "h(came_from[n][0] if n in came_from else n)"),
    ],
    "misplaced-counts-blank": [
        s.MISPLACED.but(" if a != 0", ""),
        s.MISPLACED_LOOP.but("goal[i] and ", ""),
    ],
    "manhattan-counts-blank": [
        s.MANHATTAN.but("tile != 0", "tile is not None"),
        s.MANHATTAN_TABLE.but("range(1, ", "range("),
    ],
    "heuristic-fixed-goal": [
        s.MANHATTAN.but("goal.index(tile)", "tile"),
        s.MISPLACED_LOOP.but("goal[i]", "i"),
    ],
    "manhattan-flat-index": [
        s.MANHATTAN.but("abs(i // n - j // n) + abs(i % n - j % n)", "abs(i - j)"),
        s.MANHATTAN_TABLE.but("divmod(i, side)", "[i]"),
        s.MANHATTAN.but("abs(i // n - j // n) + abs(i % n - j % n)", "sum(divmod(abs(i - j), n))"),
    ],
    "manhattan-no-abs": [
        s.MANHATTAN.but("abs(", "("),
        s.MANHATTAN_TABLE.but("abs(p - q)", "q - p"),
    ],
    "compares-states": [s.UCS.but(*NO_TIE), s.GREEDY_SORTED.but("h(n[1])", "(h(n[1]), n[1])")],
    "falsy-state": [
        s.BFS_PARENTS.but("[0] is not None", "[0]"),
        s.ASTAR_SCAN.but("while s in", "while s and s in"),
        s.BFS_PARENTS.but("parent[t] = (s, a)", "parent[t] = (s or 'none', a)"),
    ],
    "remembers-earlier-calls": [
        s.BFS_LATE.but("(problem)", "(problem, explored=set())", "    explored = set()\n", ""),
        s.DFS.but(
            "(problem)", "(problem, visited=set())", "visited, path = set(), []", "path = []"
        ),
    ],
}
