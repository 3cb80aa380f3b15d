"""Watch your planner in the browser. For example: python watch.py lake --slip 0.4"""

import math
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator
from pathlib import Path
from random import Random
from reprlib import repr as brief
from types import FrameType
from typing import Any

from autograder.release.kit.watch.scene import Answers, Scene, Stop, tint, tint_style
from problem_bank.figures import Storyboard, trace_player
from reference.mdp.lake import LAKE, MOVES, Cell, FrozenLake
from reference.mdp.problem import Outcome, Policy, Values

from .watch_pictures import ARROWS, lake_figure, name_of

TOLERANCE = 0.01
MOST_SWEEPS = 5000
SWEEPS_SHOWN = 150
WALKS, LONGEST_WALK = 3, 80
HEAT = "#ffd34e #fbe272 #e6ee94 #c4eeb0 #a0e6c8 #86d9da #7cc6e6 #84b1ea #949fe6 #a893de"
COMPASS = {"N": "north", "E": "east", "S": "south", "W": "west"}


def add_options(parser: ArgumentParser) -> None:
    def probability(text: str) -> float:
        if not 0 <= float(text) <= 1:
            raise ArgumentTypeError("it is a probability, from 0 to 1")
        return float(text)

    parser.add_argument("--slip", type=probability, default=0.2, help="from 0 to 1 (default: 0.2)")
    parser.add_argument("--seed", type=int, help="makes the walks repeat")


class WatchedLake(FrozenLake):
    """A lake that notes the values which its caller holds at the start of each sweep."""

    def __init__(self, slip: float) -> None:
        super().__init__(LAKE, slip)
        self.sweeps: list[Values] = []
        self.first: tuple[Cell, str] | None = None  # a sweep starts when this is asked for again

    def transitions(self, state: Cell, action: str) -> list[Outcome]:
        self.first = self.first or (state, action)
        if self.first == (state, action):
            if len(self.sweeps) >= MOST_SWEEPS:
                raise Stop(f"value_iteration was stopped after {MOST_SWEEPS:,} sweeps.")
            held = (found for found in _variables(sys._getframe(1)) if self.are_values(found))
            self.sweeps.append(dict(next(held, {})))
        return super().transitions(state, action)

    def are_values(self, found: object) -> bool:
        return isinstance(found, dict) and all(
            isinstance(found.get(state), int | float) and not math.isnan(found[state])
            for state in self.states
        )


def _variables(frame: FrameType | None) -> Iterator[Any]:
    """Yield the variables of a function and of its callers, since no call shows the values."""
    while frame:
        for variable in list(frame.f_locals.values()):
            yield variable
            yield from getattr(variable, "__dict__", {}).values()  # such as `self.values`
        frame = frame.f_back


def lake(answers: Answers, options: Namespace) -> str:
    watched, ice = WatchedLake(options.slip), FrozenLake(LAKE, options.slip)
    values = answers.get("planning", "value_iteration")(watched, TOLERANCE)
    if not watched.are_values(values):
        raise Stop(f"value_iteration must return a number for every state, not {brief(values)}.")
    tables = [table for table in watched.sweeps if table]
    tables = [a for a, b in zip(tables, [*tables[1:], values], strict=False) if a != b]
    story = Storyboard()
    _spread(story, ice, [*tables, values] if len(watched.sweeps) > 1 else [values])
    try:
        policy = _policy(answers, ice, values)
    except (Exception, Stop, SystemExit) as error:
        story.step(f"The values are ready, but there is no policy.\n{answers.explain(error)}")
    else:
        _cross(story, ice, values, policy, Random(options.seed))
    trace = story.trace("The lake", {"t0": "cheap from here", "t9": "expensive from here"})
    shown = trace_player([trace], lake_figure(), autoplay=True, pace=4, assets=False)
    return f'<div class="lake">{shown}</div>'


def _spread(story: Storyboard, ice: FrozenLake, tables: list[Values]) -> None:
    highest = max(value for value in [1, *tables[-1].values()] if math.isfinite(value))
    for number, table in enumerate(tables):
        is_last = number == len(tables) - 1
        if number > SWEEPS_SHOWN and not is_last:
            continue
        for cell in ice.states:
            value = table[cell]
            story.texts[f"value {name_of(cell)}"] = format(value, ".1f" if value < 1e4 else ".2g")
            story.marks[name_of(cell)] = tint(value / highest) if value < 3 * highest else "plain"
        state = {"Sweep": str(number), "Value of the start": f"{table[ice.initial]:.2f}"}
        why = "Each number is the expected cost from its square to the flag."
        if number:
            change = max(abs(table[cell] - tables[number - 1][cell]) for cell in ice.states)
            state["Largest change"] = f"{change:.3f}"
            why += " Your value_iteration stops here." if is_last else " A sweep updates them all."
        elif is_last:
            why += " To see each sweep, keep them in a dict, and call transitions in every sweep."
            del state["Sweep"]
        story.step(why, state)


def _policy(answers: Answers, ice: FrozenLake, values: Values) -> Policy:
    policy = answers.get("planning", "best_policy")(ice, dict(values))
    if not isinstance(policy, dict):
        raise Stop(f"best_policy must return a dict, not {brief(policy)}.")
    for cell in ice.states:
        if not ice.is_goal(cell) and policy.get(cell) not in list(MOVES):
            raise Stop(f"best_policy gives no legal action for the state {cell}.")
    return policy


def _cross(story: Storyboard, ice: FrozenLake, values: Values, policy: Policy, rng: Random) -> None:
    for cell in ice.states:
        if not ice.is_goal(cell):
            story.texts[f"arrow {name_of(cell)}"] = ARROWS[policy[cell]]
    costs: list[float] = []

    def step(why: str, cell: Cell, cost: float) -> None:
        state = {"Expected cost": f"{values[ice.initial]:.1f}", "This walk": f"{cost:g}"}
        state["Earlier walks"] = ", ".join(f"{each:g}" for each in costs) or "none"
        story.step(why, state, f"walker {name_of(cell)}")

    for _ in range(WALKS):
        cell, cost = ice.initial, 0.0
        step(f"The arrows are your policy. A step slips with chance {ice.slip:g}.", cell, cost)
        for _ in range(LONGEST_WALK):
            (dx, dy), aim = MOVES[policy[cell]], COMPASS[policy[cell]]
            ways = [(dx, dy), (dy, -dx), (-dy, dx)]
            (way,) = rng.choices(ways, [1 - ice.slip, ice.slip / 2, ice.slip / 2])
            target = cell[0] + way[0], cell[1] + way[1]
            cell, paid = ice.step(cell, *way)
            cost += paid
            if ice.marks.get(target) == "O":
                for _ in range(3):  # long enough to be seen
                    step(
                        f"Splash! That costs {ice.soaking:g} more. Back to the start.", target, cost
                    )
            why = f"It steps {aim}." if way == ways[0] else f"It aims {aim}, and slips sideways."
            step(f"It arrives, at a cost of {cost:g}." if ice.is_goal(cell) else why, cell, cost)
            if ice.is_goal(cell):
                break
        else:
            step(f"After {LONGEST_WALK} steps it has still not arrived.", cell, cost)
            return
        costs.append(cost)


STYLE = Path(__file__).with_name("watch.css").read_text("utf-8") + tint_style("main .lake", HEAT)
SCENES = {"lake": Scene("The frozen lake", lake, STYLE)}
