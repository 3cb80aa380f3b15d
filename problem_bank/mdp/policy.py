"""The exact expected costs of a small MDP, and its best policy."""

from functools import lru_cache
from typing import ClassVar

from reference.mdp import MDP, TableMDP

from ..figures.mdps import READING
from ..follow import Best
from ..kind import Kind, Measure, Want
from ..notation import show_number
from ..parts import Choice, Number, Table
from ..problem import Problem
from ..rng import Rng
from .asking import best_action, formula, least_of
from .commute import TEXTBOOK_COMMUTE
from .diagram import Backups, diagram, working
from .dice import TEXTBOOK_DICE
from .model import (
    MISCONCEPTIONS,
    Values,
    action_costs,
    live,
    lowest,
    negated,
    random_mdp,
    rewritten,
    settled,
    solved,
    unweighted,
)
from .typed import SYNTAX, read_setup

NAMED = {
    "commute": rewritten(TEXTBOOK_COMMUTE.mdp(), list),
    "dice-game": rewritten(TEXTBOOK_DICE.mdp(), list),
}

_solved = lru_cache(maxsize=1)(solved)  # one instance is drawn, measured and posed in turn


class BestPolicy(Kind[TableMDP]):
    name = "mdp-policy"
    title = "Expected costs and the best policy"
    topic = "mdp"
    measures: ClassVar = {
        "states": Measure("states that are not goals", 1, 4),
        "retries": Measure("states whose best action may stay put", 0, 3),
        "traps": Measure("states where the cheapest next step is not the best", 0, 3),
    }
    levels: ClassVar = {
        "easy": "states=2 retries=0 traps=0..1",
        "medium": "states=3 retries=1 traps=1",
        "hard": "states=4 retries=2 traps=1..2",
    }
    misconceptions: ClassVar = MISCONCEPTIONS
    syntax = SYNTAX
    attempts = 1000

    def draw(self, rng: Rng, want: Want) -> TableMDP | None:
        mdp = random_mdp(rng, want.pick("states", rng), backwards=False)
        return mdp if all(100 % v.denominator == 0 for v in _solved(mdp).values()) else None

    def measure(self, spec: TableMDP) -> dict[str, int]:
        values, zeros = _solved(spec), dict.fromkeys(spec.states, 0)
        retries = traps = 0
        for state in live(spec):
            best = lowest(action_costs(spec, state, values))
            retries += any(to == state for _, to, _ in spec.transitions(state, best[0]))
            traps += not set(best) & set(lowest(action_costs(spec, state, zeros)))
        return {"states": len(live(spec)), "retries": retries, "traps": traps}

    def named(self) -> dict[str, TableMDP]:
        return NAMED

    def read(self, text: str) -> TableMDP:
        return read_setup(text).mdp

    def pose(self, spec: TableMDP) -> Problem:
        values, order = _solved(spec), live(spec)[::-1]
        variants = {"vi-unweighted": (unweighted(spec), 1), "vi-maximises": (negated(spec), -1)}
        faulty = {
            slug: (mdp, table, sign)
            for slug, (mdp, sign) in variants.items()
            if (table := settled(mdp))
        }
        statement = (
            READING,
            "V(s) is the lowest expected cost of reaching a goal from s: the value on which value "
            "iteration settles. Give values exactly or to two decimal places.",
        )
        rows = tuple(_row(spec, state, values, faulty) for state in order)
        prompt = "Give each state's value and its best action. Any of tied actions will do."
        part = Table("policy", prompt, ("State", "V", "Best action"), rows, points=len(rows))
        backups = Backups(spec)
        backups.believe(values)
        solution = [
            "Each state's value is that of its best action. Where that action can lead back, the "
            "value stands on both sides of an equation: solve for it. The values are right when no "
            "other action comes out lower."
        ]
        for state in order:
            best = lowest(action_costs(spec, state, values))[0]
            equation = working(
                spec, state, best, lambda to: "0" if spec.is_goal(to) else f"V({to})"
            )
            found = (
                f"By {best}, V({state}) = {equation}, so V({state}) = {show_number(values[state])}."
            )
            solution.append(f"{found} As a check, {backups.back_up(state, values, f'{found} ')}")
        trace = backups.trace("State by state")
        return Problem(statement, (part,), tuple(solution), figure=diagram(spec), traces=(trace,))


def _formulas(mdp: MDP, state: str, values: Values) -> dict[str, str]:
    """Express each action's cost, if repeated until the state changes, by the student's values."""
    states = live(mdp)

    def theirs(to: str) -> str:
        if to in states[states.index(state) + 1 :]:
            return f"{{value.{states.index(to) + 1}}}"
        return "0" if to == state else str(values[to])

    formulas = {}
    for action in mdp.actions(state):
        ways = mdp.transitions(state, action)
        if leaves := sum(p for p, to, _ in ways if to != state):
            formulas[action] = f"({formula(ways, theirs)}) / ({leaves})"
    return formulas


def _row(
    mdp: MDP, state: str, values: Values, faulty: dict[str, tuple[TableMDP, Values, int]]
) -> tuple[str, Number, Choice | str]:
    number, formulas = live(mdp).index(state) + 1, _formulas(mdp, state, values)
    value = Number(
        f"value.{number}",
        "",
        values[state],
        mistakes={slug: sign * table[state] for slug, (_, table, sign) in faulty.items()},
        follow=least_of(formulas),
    )
    costs = action_costs(mdp, state, values)
    if len(costs) == 1:
        return state, value, next(iter(costs))
    picks = {
        slug: lowest(action_costs(other, state, table))[0]
        for slug, (other, table, _) in faulty.items()
    }
    rule = Best(formulas)
    action = best_action(f"action.{number}", "", costs, mistakes=picks, follow=rule, points=0.5)
    return state, value, action
