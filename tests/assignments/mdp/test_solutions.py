"""Solutions as students write them: the right ones earn everything, and a slip costs its line."""
# ruff: noqa: E501

import pytest

from tests.assignments.verdicts import edited, losses

pytestmark = pytest.mark.xdist_group("mdp")

PLANNER = """
def expected_cost(mdp, state, action, values):
    total = 0
    for p, nxt, c in mdp.transitions(state, action):
        total += p * (c + values[nxt])
    return total

def value_iteration(mdp, tolerance):
    V = {s: 0 if mdp.is_goal(s) else 0.0 for s in mdp.states}
    while True:
        delta = 0
        new = dict(V)
        for s in mdp.states:
            if mdp.is_goal(s): continue
            new[s] = min([expected_cost(mdp, s, a, V) for a in mdp.actions(s)])
            delta = max(delta, abs(new[s] - V[s]))
        V = new
        if delta < tolerance:
            return V

def best_policy(mdp, values):
    policy = {}
    for s in mdp.states:
        if not mdp.is_goal(s):
            best = float("inf")
            for a in mdp.actions(s):
                q = expected_cost(mdp, s, a, values)
                if q < best:
                    best, policy[s] = q, a
    return policy
"""
IN_PLACE = (
    "new[s] = min(", "before = V[s]; V[s] = new[s] = min(",
    "new[s] - V[s]", "V[s] - before",
)  # fmt: skip
MERGING = (
    "in mdp.transitions(state, action):",
    "in {t[1]: t for t in mdp.transitions(state, action)}.values():",
)

COMMUTE = """
from mdp.problem import MDP
class Commute(MDP):
    def __init__(self, bike=45, car_walk=1, drives=(), train_walk=2, train_chance=.9,
                 train_ride=35, train_wait=3):
        p = train_chance
        self.t = {
            0: {"bike": [(1, 9, bike)],
                "car": [(q, 9, car_walk + m) for q, m in drives],
                "train": [(p, 1, train_walk), (1 - p, 2, train_walk)]},
            1: {"board": [(1, 9, train_ride)]},
            2: {"wait": [(p, 1, train_wait), (1 - p, 2, train_wait)]},
        }
        self.states, self.initial = {0, 1, 2, 9}, 0
    def is_goal(self, state): return state == 9
    def actions(self, state): return self.t[state].keys()
    def transitions(self, state, action): return self.t[state][action]
"""

DICE = """
from fractions import Fraction
class DiceGame:
    def __init__(self, quit_pay=10, stay_pay=4, ending_faces=2, sides=6):
        self.quit, self.stay, self.ends, self.sides = quit_pay, stay_pay, ending_faces, sides
        self.initial, self.states = "in", ["out", "rolling", "in"]
    def is_goal(self, state): return state == "out"
    def actions(self, state): return {"in": ["stay", "quit"], "rolling": ["roll"], "out": []}[state]
    def transitions(self, state, action):
        if action == "quit": return [(1, "out", -self.quit)]
        if action == "stay": return [(1, "rolling", -self.stay)]
        return [(Fraction(1, self.sides), "out" if face <= self.ends else "in", 0)
                for face in range(1, self.sides + 1)]
"""
SOURCES = {"Commute": COMMUTE, "DiceGame": DICE}
VI, POLICY, COST = "value_iteration", "best_policy", "expected_cost"

RIGHT = {
    "a loop": (COST,),
    "synchronous from zero": (VI,),
    "in place from zero": (VI, *IN_PLACE),
    "synchronous from a billion": (VI, "else 0.0", "else 1e9"),
    "from minus a billion": (VI, "else 0.0", "else -1e9"),
    "in place from 1e100": (VI, *IN_PLACE, "else 0.0", "else 1e100"),
    "backwards": (VI, *IN_PLACE, "        for s in mdp.states:", "        for s in mdp.states[::-1]:"),
    "in a new order each sweep": (
        VI, *IN_PLACE, "        for s in mdp.states:",
        "        for s in __import__('random').sample(mdp.states, len(mdp.states)):",
    ),
    "returning the table before last": (VI, "V = new\n", "V, old = new, V\n", "return V", "return old"),
    "with the policy found during each sweep": (VI, "V = new", "V = new; best_policy(mdp, V)"),
    "never raising a value, from a billion": (VI, "min([", "min([V[s]] + [", "else 0.0", "else 1e9"),
    "a first change of 1, to enter the loop": (VI, "    while True:", "    delta = 1\n    while delta >= tolerance:", "        if delta < tolerance:\n            return V", "    return V"),
    "first of the ties": (POLICY,),
    "last of the ties": (POLICY, "q < best", "q <= best"),
    "chance on arrival at the station": ("Commute",),
    "200 states": ("DiceGame", '"rolling", "in"]', '"rolling", "in", *range(197)]', 'state == "out"', 'state not in ("in", "rolling")'),
    "a state for the roll, and an outcome for each face": ("DiceGame",),
}  # fmt: skip

WRONG = {
    "merged": ({"twice": "outcomes-merged"}, COST, *MERGING),
    "no weights": ({"weighs": "vi-unweighted"}, COST, "p * (c", "(c"),
    "merged in a sweep": ({"chance": "outcomes-merged"}, VI, *MERGING),
    "maximises": ({"one_step": "vi-maximises"}, VI, "min([", "max(["),
    "unweighted": ({"chance": "vi-unweighted"}, VI, "p * (c", "(c"),
    "discounted": ({"settles": "vi-discounted"}, VI, "values[nxt]", "0.9 * values[nxt]"),
    "goal moves": ({"goals": None}, VI, "if mdp.is_goal(s): continue", "if not mdp.actions(s): continue"),
    "goal has no actions": ({"goals": None}, VI, "if mdp.is_goal(s): continue", "pass"),
    "aliased": ({"settles": "vi-stops-at-once"}, VI, "dict(V)", "V"),
    "aliased from above": ({"settles": "vi-stops-at-once"}, VI, "dict(V)", "V", "else 0.0", "else 1e9"),
    "delta kept": ({"one_step": "vi-never-stops"}, VI, "    while True:\n        delta = 0", "    delta = 0\n    while True:"),
    "no abs": ({"settles": "vi-stops-early"}, VI, "abs(", "("),
    "no abs from above": ({"settles": "vi-stops-at-once"}, VI, "abs(", "(", "else 0.0", "else 1e9"),
    **{f"change in size, from {start}": ({"settles": None}, VI, "new[s] - V[s]", "abs(new[s]) - abs(V[s])", "else 0.0", f"else {start}") for start in (0, 1000, 1e9)},
    "change in size, in place": ({"settles": None}, VI, *IN_PLACE, "V[s] - before", "abs(V[s]) - abs(before)"),
    "falls only, from 1e8": ({"settles": None}, VI, "abs(", "-(", "else 0.0", "else 1e8"),
    "rises only, from -1e8": ({"tolerance": None}, VI, "abs(", "(", "else 0.0", "else -1e8"),
    "last change only, from above": ({"settles": "vi-stops-early"}, VI, "max(delta, abs(new[s] - V[s]))", "abs(new[s] - V[s])", "else 0.0", "else 1e6"),
    "ten sweeps, from above": ({"settles": "vi-stops-early"}, VI, "while True", "for _ in range(10)", "            return V", "            break\n    return V", "else 0.0", "else 1e6"),
    "goals start high": ({"one_step": "vi-goal-not-pinned"}, VI, "0 if mdp.is_goal(s) else 0.0", "1000"),
    "own very loose tolerance": ({"tolerance": None}, VI, "< tolerance", "< 0.001"),
    "policy has zero for infinity": ({"one_step": "finite-sentinel"}, POLICY, 'best = float("inf")', "best, policy[s] = 0, mdp.actions(s)[0]"),
    "discounted by a little": ({"weighs": "vi-discounted"}, COST, "values[nxt]", "0.95 * values[nxt]"),
    "infinite start": ({"settles": "vi-not-finite"}, VI, "else 0.0", "else float('inf')"),
    "a thousand sweeps at most": ({"settles": None}, VI, "while True", "for _ in range(1000)", "            return V", "            break\n    return V"),
    "own loose tolerance": ({"tolerance": "vi-ignores-tolerance"}, VI, "< tolerance", "< 1e-6"),
    "own tight tolerance": ({"tolerance": "vi-ignores-tolerance"}, VI, "< tolerance", "< 1e-13"),
    "five thousand sweeps at most": ({"tolerance": None}, VI, "while True", "for _ in range(5000)", "            return V", "            break\n    return V"),
    "two thousand sweeps at most": ({"settles": None}, VI, "while True", "for _ in range(2000)", "            return V", "            break\n    return V"),
    "a relative tolerance": ({"settles": None}, VI, "< tolerance", "< max(tolerance, 1e-9 * max(V.values()))"),
    "mean change": ({"settles": None}, VI, "max(delta, abs(new[s] - V[s]))", "delta + abs(new[s] - V[s]) / len(V)"),
    "net change": ({"settles": None}, VI, "max(delta, abs(new[s] - V[s]))", "delta + new[s] - V[s]", "if delta <", "if abs(delta) <"),
    "infinite start, never settling": ({"settles": "vi-never-stops"}, VI, "else 0.0", "else float('inf')", "max(delta, abs(new[s] - V[s]))", "delta + abs(new[s] - V[s])"),
    "ten million for infinity": ({"settles": "finite-sentinel"}, VI, "min([", "min([1e7] + ["),
    "policy has ten million for infinity": ({"ahead": "finite-sentinel"}, POLICY, 'float("inf")', "1e7"),
    "policy keeps its first action above ten million": ({"ahead": None}, POLICY, 'best = float("inf")', "best, policy[s] = 1e7, mdp.actions(s)[0]"),
    "policy rounds": ({"any_costs": None}, POLICY, "if q < best", "if (q := round(q, 6)) < best"),
    "no rewards": ({"any_costs": None}, VI, "(c + ", "(abs(c) + "),
    "policy maximises": ({"one_step": "vi-maximises"}, POLICY, "q < best", "q > best", '"inf"', '"-inf"'),
    "policy is short-sighted": ({"ahead": "next-cost-only"}, POLICY, " + values[nxt]", ""),
    "policy plans afresh": ({"ahead": None}, POLICY, "policy = {}", "policy, values = {}, value_iteration(mdp, 1e-9)"),
    "policy for goals": ({"goals": "policy-includes-goals"}, POLICY, "policy = {}", "policy = dict.fromkeys(mdp.states)"),
    "policy compares actions": ({"manners": None}, POLICY, "if q < best", "if s not in policy or (q, a) < (best, policy[s])"),
    "policy edits values": ({"manners": "changes-arguments"}, POLICY, "return policy", "values.clear(); return policy"),
    "policy is a default": ({"manners": "remembers-earlier-calls"}, POLICY, "values):\n    policy = {}", "values, policy={}):"),
    "no walk to the car": ({"car": "walk-left-out"}, "Commute", "car_walk + m", "m"),
    "one retry": ({"train": "retry-once"}, "Commute", "(1 - p, 2, train_wait)", "(1 - p, 1, train_wait)"),
    "half an action": ({"train": "model-probabilities"}, "Commute", ", (1 - p, 2, train_wait)", ""),
    "goal unlisted": ({"listed": "model-state-unlisted"}, "Commute", "2, 9}", "2}"),
    "201 states": ({"quit": None}, "DiceGame", '"rolling", "in"]', '"rolling", "in", *range(198)]', 'state == "out"', 'state not in ("in", "rolling")'),
    "pay as cost": ({"sign": "dice-pay-as-cost"}, "DiceGame", "-self.", "self."),
    "faces swapped": ({"stay": "chances-swapped"}, "DiceGame", "face <=", "face >"),
    "no second choice": ({"again": "dice-one-round"}, "DiceGame", 'else "in", 0)', 'else "rolling", -self.stay * (face > self.ends))'),
}  # fmt: skip


def marked(mark_source, question, *changes):
    return mark_source("mdp", question, edited(SOURCES.get(question, PLANNER), *changes))


@pytest.mark.parametrize("style", RIGHT)
def test_a_right_solution_earns_full_marks(mark_source, style):
    result = marked(mark_source, *RIGHT[style])
    assert (losses(result), result.score) == ({}, result.max_score)


@pytest.mark.parametrize("slip", WRONG)
def test_a_slip_costs_one_line(mark_source, slip):
    expected, *solution = WRONG[slip]
    assert losses(marked(mark_source, *solution)) == expected
