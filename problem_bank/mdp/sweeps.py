"""Value iteration by hand: a few sweeps, then the policy that they suggest."""

from itertools import islice, pairwise
from typing import ClassVar

from reference.mdp import MDP, best_policy
from reference.mdp.planning import bellman_update, sweeps

from ..figures.mdps import READING
from ..follow import Best
from ..kind import Kind, Measure, Want
from ..mistakes import explained
from ..notation import show_list, show_number
from ..parts import Choice, Number, Table
from ..problem import Block, Grid, Problem
from ..rng import Rng
from .asking import best_action, formula, least_of
from .diagram import Backups, diagram
from .model import (
    MISCONCEPTIONS,
    Values,
    action_costs,
    live,
    lowest,
    negated,
    random_mdp,
    unweighted,
)
from .policy import NAMED
from .typed import SYNTAX, SweepSetup, read_setup


class ValueIteration(Kind[SweepSetup]):
    name = "value-iteration"
    title = "Sweeps of value iteration"
    topic = "mdp"
    measures: ClassVar = {
        "states": Measure("states that are not goals", 2, 5),
        "sweeps": Measure("sweeps to make", 1, 4),
        "switches": Measure("times that a state's best action changes", 0, 6),
    }
    levels: ClassVar = {
        "easy": "states=2 sweeps=2 switches=0",
        "medium": "states=3 sweeps=2 switches=1",
        "hard": "states=4 sweeps=3 switches=2..3",
    }
    misconceptions: ClassVar = MISCONCEPTIONS | {
        "vi-in-place": "You used values from the same sweep. Here a sweep reads only the last one.",
        **explained("vi-goal-not-pinned"),
    }
    syntax = f"start: 20\nsweeps: 2\n{SYNTAX}"
    attempts = 600

    def draw(self, rng: Rng, want: Want) -> SweepSetup:
        mdp = random_mdp(rng, want.pick("states", rng), backwards=True)
        return SweepSetup(mdp, rng.choice([20, 30, 50, 100]), want.pick("sweeps", rng))

    def measure(self, spec: SweepSetup) -> dict[str, int]:
        policies = [best_policy(spec.mdp, values) for values in _tables(*spec)]
        switches = sum(old[state] != new[state] for old, new in pairwise(policies) for state in old)
        return {"states": len(policies[0]), "sweeps": spec.sweeps, "switches": switches}

    def named(self) -> dict[str, SweepSetup]:
        return {name: SweepSetup(mdp, 100, 3) for name, mdp in NAMED.items()}

    def read(self, text: str) -> SweepSetup:
        return read_setup(text)

    def pose(self, spec: SweepSetup) -> Problem:
        mdp, tables, faulty = spec.mdp, _tables(*spec), _faulty_tables(spec)
        states = live(mdp)
        statement = (
            READING,
            f"Run {spec.sweeps} sweep{'s' * (spec.sweeps > 1)} of value iteration for the lowest "
            f"expected cost. A goal's value is always 0, and every other state starts at "
            f"{show_number(spec.start)}. Each sweep reads only the values from the sweep before. "
            "Give values exactly or to two decimal places.",
        )
        rows: tuple[tuple[str | Number, ...], ...] = tuple(
            (str(sweep), *(_value(mdp, state, sweep, tables, faulty) for state in states))
            for sweep in range(1, len(tables))
        )
        columns = ("Sweep", *(f"V({state})" for state in states))
        parts = [Table("values", "Give the values after each sweep.", columns, rows, points=3)]
        if choices := [state for state in states if len(mdp.actions(state)) > 1]:
            prompt = "Going by the values after the last sweep, which action is best? Any tied one."
            picks = tuple((state, _action(mdp, state, tables)) for state in choices)
            parts.append(Table("policy", prompt, ("State", "Best action"), picks))
        backups = Backups(mdp)
        grid = _grid(states, tables, columns)
        solution = _solution(backups, tables, grid)
        trace = backups.trace("Sweep by sweep", (columns, *grid.rows))
        return Problem(statement, tuple(parts), solution, figure=diagram(mdp), traces=(trace,))


def _tables(mdp: MDP, start: float, count: int) -> list[Values]:
    return list(islice(sweeps(mdp, start), count + 1))


def _faulty_tables(run: SweepSetup) -> dict[str, list[Values]]:
    mdp, start, count = run
    worst = _tables(negated(mdp), -start, count)
    in_place = _tables(mdp, start, 0)
    unpinned: list[Values] = [dict.fromkeys(mdp.states, start)]
    for _ in range(count):
        values, last = in_place[-1].copy(), unpinned[-1]
        for state in live(mdp):
            values[state] = bellman_update(mdp, state, values)
        in_place.append(values)
        unpinned.append(last | {state: bellman_update(mdp, state, last) for state in live(mdp)})
    return {
        "vi-in-place": in_place,
        "vi-maximises": [{state: -value for state, value in table.items()} for table in worst],
        "vi-unweighted": _tables(unweighted(mdp), start, count),
        "vi-goal-not-pinned": unpinned,
    }


def _formulas(mdp: MDP, state: str, sweep: int) -> dict[str, str]:
    """Return each action's cost, from the student's own values after `sweep`."""
    numbers = {name: number for number, name in enumerate(live(mdp), 1)}

    def theirs(to: str) -> str:
        return f"{{sweep{sweep}.{numbers[to]}}}" if to in numbers else "0"

    return {a: formula(mdp.transitions(state, a), theirs) for a in mdp.actions(state)}


def _value(
    mdp: MDP, state: str, sweep: int, tables: list[Values], faulty: dict[str, list[Values]]
) -> Number:
    rule = least_of(_formulas(mdp, state, sweep - 1))
    return Number(
        f"sweep{sweep}.{live(mdp).index(state) + 1}",
        "",
        tables[sweep][state],
        mistakes={slug: variant[sweep][state] for slug, variant in faulty.items()},
        follow=rule if sweep > 1 else None,
    )


def _action(mdp: MDP, state: str, tables: list[Values]) -> Choice:
    costs = action_costs(mdp, state, tables[-1])
    mistakes = {
        "next-cost-only": lowest(action_costs(mdp, state, dict.fromkeys(mdp.states, 0)))[0],
        "vi-maximises": max(costs, key=costs.__getitem__),
    }
    rule = Best(_formulas(mdp, state, len(tables) - 1))
    name = f"action.{live(mdp).index(state) + 1}"
    return best_action(name, "", costs, mistakes=mistakes, follow=rule)


def _grid(states: list[str], tables: list[Values], columns: tuple[str, ...]) -> Grid:
    rows = tuple(
        (str(sweep), *(show_number(values[state]) for state in states))
        for sweep, values in enumerate(tables)
    )
    return Grid(columns, rows)


def _solution(backups: Backups, tables: list[Values], grid: Grid) -> tuple[Block, ...]:
    blocks: list[Block] = [
        "An action costs the sum, over its outcomes, of probability × (cost + value of the next "
        "state). A state's new value is the lowest of these."
    ]
    story = backups.story
    backups.believe(tables[0])
    story.filled = len(backups.states)
    story.step("Before the first sweep, every state but a goal has the starting value.")
    for sweep, values in enumerate(tables, 1):
        is_sweep = sweep < len(tables)
        lead = f"Sweep {sweep}. " if is_sweep else "Policy. "
        backups.believe(values)
        for state in backups.states:
            story.filled += is_sweep
            told = backups.back_up(state, values, lead, update=is_sweep)
            blocks.append(f"{lead}In {state}, {told}")
    picks = (
        f"{' or '.join(lowest(action_costs(backups.mdp, state, tables[-1])))} in {state}"
        for state in backups.states
    )
    policy = show_list(picks)
    story.step("These are the values after the last sweep, and their policy.", {"Policy": policy})
    return *blocks, grid, f"So the policy is: {policy}."
