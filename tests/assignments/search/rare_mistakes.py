"""Wrong answers that need no name, but must lose marks."""

from tests.assignments.search import styles as s

UNNAMED = {
    "changes the problem": s.BFS.but(
        "        for action", "        problem.initial = state\n        for action"
    ),
    "reads the map of Romania": s.ASTAR.but(
        "h(child)",
        "KM.get(child, 0)",
        "def a",
        "from .routes import STRAIGHT_LINE_TO_BUCHAREST as KM\ndef a",
    ),
    "prints the answer": s.BFS.but("return path", "return print(path)"),
    "returns states": s.BFS.but("[action]", "[child]"),
    "fails with False": s.UCS.but("return None", "return False"),
    "drops falsy actions": s.BFS.but("return path", "return [a for a in path if a]"),
    "remembers hashes": s.BFS.but(
        "child not in", "hash(child) not in", "add(child)", "add(hash(child))"
    ),
    "remembers text": s.BFS.but(
        "child not in", "str(child) not in", "add(child)", "add(str(child))"
    ),
    "BFS by cost": s.UCS.named(s.BFS.question),
    "BFS by deepening": s.IDS.named(s.BFS.question),
    "BFS checking only its path": s.BFS.but(
        "child not in seen",
        "child not in states_along(problem, path)",
        "def b",
        "from .problem import states_along\ndef b",
    ),
    "BFS going on past the goal": s.BFS.but(
        "    seen =",
        "    found = []\n    seen =",
        "return path",
        "found.append(path)",
        "return None",
        "return found[0] if found else None",
    ),
    "BFS giving up at depth 100": s.BFS.but(
        "child not in seen", "child not in seen and len(path) < 100"
    ),
    "DFS checking only the parent": s.DFS_PATH.but(
        "t in above",
        "t == state or t in last",
        "    above = {state, *above}",
        "    last, above = above, [state]",
    ),
    "DFS from the middle": s.DFS_STACK.but("pop()", "pop(len(fringe) // 2)"),
    "DLS breadth first": s.DLS_STACK.but("pop()", "pop(0)"),
    "DLS always cut off": s.DLS_STACK.but("outcome = None", 'outcome = "cutoff"'),
    "IDS without a cycle check": s.IDS.but("if child in on_path: continue", "pass"),
    "UCS rounding": s.UCS.but("g + step", "round(g + step, 6)"),
    "UCS with a tolerance": s.UCS.but("< best[child]", "< best[child] - 1e-6"),
    "UCS with a finite infinity": s.UCS_SCAN.but("math.inf", "999999"),
    "UCS with no free steps": s.UCS.but("g + step", "g + (step or 1)"),
    "UCS with one action a child": s.UCS_SORTED.but(
        "for a in problem.actions(s):",
        "for a in {problem.result(s, b): b for b in problem.actions(s)}.values():",
    ),
    "UCS on an unkept heap": s.UCS.but("heapq.heappush(heap, ", "heap.append("),
    "UCS swapping the ends of a step": s.UCS.but(
        "(state, action, child)", "(child, action, state)"
    ),
    "greedy depth first": s.GREEDY.but("(h(child), ", "((-len(path), h(child)), "),
    "greedy in a beam": s.GREEDY_SORTED.but(
        "        g, s,", "        del nodes[10:]\n        g, s,"
    ),
    "A* weighted": s.ASTAR.but("+ h(child)", "+ 1.1 * h(child)"),
    "A* with half of h": s.ASTAR.but("+ h(child)", "+ h(child) / 2"),
    "A* taking h = 0 for a goal": s.ASTAR.but("problem.is_goal(state)", "h(state) == 0"),
    "A* updating but not reopening": s.ASTAR_SCAN.but(
        "t not in waiting", "t not in waiting and t not in closed"
    ),
    "Manhattan dividing truly": s.MANHATTAN.but("//", "/"),
    "misplaced less one": s.MISPLACED.but("sum(", "max(0, sum(", " if a != 0)", ") - 1)"),
    "banana sum": s.BANANA_FARTHEST.but("max(", "sum("),
    "banana farthest plus count": s.BANANA_FARTHEST.but("+ [0])", "+ [1]) + len(bananas) - 1"),
    "banana nearest next": s.BANANA_TOUR.but(
        "for b in bananas)",
        "for b in sorted(bananas, key=lambda c: abs(x - c[0]) + abs(y - c[1]))[:1])",
    ),
    "banana with none left": s.BANANA_TREE.but("    if not bananas: return 0\n", ""),
    "boxes one short": s.BOXES.but("initial = 0", "initial = 1"),
    "boxes without end": s.BOXES.but(" if state < self.count else []", ""),
    "boxes without keys": s.BOXES_FLAGS.but(" and all(state[:i])", ""),
    "boxes unlocked twice": s.BOXES_FLAGS.but("not opened and ", ""),
    "boxes in a list": s.BOXES_FLAGS.but("(False,)", "[False]", "(True,)", "[True]"),
    "boxes counted in self": s.BOXES.but(
        "return state + 1", "self.n = getattr(self, 'n', 0) + 1; return self.n"
    ),
    "BFS refusing a repeated action": s.BFS.but(
        "child not in seen", "child not in seen and action not in path"
    ),
    "BFS sorting its actions": s.BFS.but(
        "problem.actions(state)", "sorted(problem.actions(state))"
    ),
    "BFS splicing tuple actions": s.BFS.but(
        "[action]", "(list(action) if isinstance(action, tuple) else [action])"
    ),
    "DLS taking limit 0 for none": s.DLS_STACK.but(
        "len(plan) >= limit", "limit and len(plan) >= limit"
    ),
    "IDS running on to a fixed depth": s.IDS.but(
        "itertools.count()", "range(501)", 'result != "cutoff"', "isinstance(result, list)"
    ),
    "IDS from 2": s.IDS.but("count()", "count(2)"),
    "UCS with an infinity of 1e9": s.UCS_SCAN.but("math.inf", "1e9"),
    "UCS with sys.maxsize for infinity": s.UCS_SCAN.but("math.inf", "2**63 - 1"),
    "UCS taking cost 0 for unseen": s.UCS.but("child not in best", "not best.get(child)"),
    "A* reopening only once": s.ASTAR_SCAN.but(
        "set()", "[]", "closed.add", "closed.append", "if new <", "if closed.count(t) < 2 and new <"
    ),
    "A* rounding h down": s.ASTAR.but("h(child)", "int(h(child))"),
    "A* caching h between calls": s.ASTAR.but(
        "(problem, h)", "(problem, h, known={})", "h(child)", "known.setdefault(child, h(child))"
    ),
    "greedy taking h = 0 for a goal": s.GREEDY.but("problem.is_goal(state)", "h(state) == 0"),
    "Manhattan three or four wide": s.MANHATTAN.but(
        "math.isqrt(len(state))", "3 if len(state) == 9 else 4"
    ),
    "Manhattan caching by state alone": s.MANHATTAN.but(
        "goal):", "goal, memo={}):", "return total", "return memo.setdefault(state, total)"
    ),
    "misplaced by digits": s.MISPLACED.but(
        "zip(state, goal)", "zip(*(''.join(map(str, x)) for x in (state, goal)))", "!= 0", "!= '0'"
    ),
    "banana one over with six": s.BANANA_TOUR.but(
        "return memo[state]", "return memo[state] + (len(bananas) == 6)"
    ),
    "banana below zero": s.BANANA_TREE.but("return 0", "return -1"),
    "banana not a number": s.BANANA_TREE.but("return total", "return math.nan"),
    "banana scaled up": s.BANANA_TREE.but("return total", "return total * 1.01"),
    "boxes compared with is": s.BOXES.but("state == self", "state is self"),
    "boxes always six": s.BOXES.but("self.count = count", "self.count = 6"),
    "boxes sharing a count": s.BOXES.but("self.count = count", "GlassBoxes.count = count"),
    "boxes costing their number": s.BOXES.but("return 1", "return state"),
}
