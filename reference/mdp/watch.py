"""Watch your planner at work. Try `python -m mdp.watch lake`, or `commute` or `dice`."""

import argparse
import traceback
from collections.abc import Callable

from . import decisions, planning
from .lake import LAKE, Cell, FrozenLake
from .problem import MDP, Policy, State, Values

TOLERANCE = 1e-6
ARROWS = {"N": "^", "E": ">", "S": "v", "W": "<"}


def plan(mdp: MDP) -> tuple[Values, Policy]:
    """Run value iteration, and find the best policy for its values."""
    values = planning.value_iteration(mdp, TOLERANCE)
    require("value_iteration", values, list(mdp.states))
    policy = planning.best_policy(mdp, values)
    require("best_policy", policy, [state for state in mdp.states if not mdp.is_goal(state)])
    return values, policy


def require(function: str, answer: object, states: list[State]) -> None:
    """Stop unless `answer` is a dict that covers the `states`."""
    if not isinstance(answer, dict):
        raise SystemExit(f"{function} should return a dict, and it returned {answer!r}.")
    if missing := [state for state in states if state not in answer]:
        raise SystemExit(f"The dict from {function} lacks the state {missing[0]!r}.")


def paint(lake: FrozenLake, title: str, label: Callable[[Cell], str]) -> None:
    """Print the lake with a label on each cell where one can stand."""
    print(f"\n{title}")
    rule = "+------" * len(lake.rows[0]) + "+"
    scenery = {"#": "######", "O": "hole", "G": "goal"}
    print(rule)
    for y, row in enumerate(lake.rows):
        cells = (scenery.get(mark) or label((x, y)) for x, mark in enumerate(row))
        print("".join(f"|{cell:^6}" for cell in cells) + "|")
        print(rule)


def watch_lake(slip: float) -> None:
    """Cross the ice. The more slippery it is, the further the policy stays from the holes."""
    lake = FrozenLake(LAKE, slip)
    values, policy = plan(lake)
    print(f"You start at the bottom left. A step costs 1, and goes sideways with chance {slip:g}.")
    print(f"A hole costs {lake.soaking:g} more and puts you back at the start.")
    paint(lake, "Expected cost to the goal", lambda cell: f"{values[cell]:.1f}")
    paint(lake, "Best policy", lambda cell: ARROWS.get(policy[cell], "?"))


def watch_model(mdp: MDP) -> None:
    """Draw each state of a model as a tree of its actions and their outcomes."""
    values, policy = plan(mdp)
    for state in mdp.states:
        role = " (goal)" if mdp.is_goal(state) else " (start)" if state == mdp.initial else ""
        print(f"{state}{role}: {values[state]:.2f}")
        for action in [] if mdp.is_goal(state) else mdp.actions(state):
            cost = planning.expected_cost(mdp, state, action, values)
            print(f"  +- {action}: {cost:.2f}" + ("   <== best" if action == policy[state] else ""))
            for probability, next_state, paid in mdp.transitions(state, action):
                print(f"  |    --{float(probability):.2f}--> {next_state}, costing {paid}")
        print()


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m mdp.watch", description=__doc__)
    parser.add_argument("scene", choices=["lake", "commute", "dice"])
    parser.add_argument("--slip", type=float, default=0.2, help="for the lake: from 0 to 1")
    chosen = parser.parse_args(arguments)
    if not 0 <= chosen.slip <= 1:
        parser.error("--slip is a probability, from 0 to 1")
    try:
        if chosen.scene == "lake":
            watch_lake(chosen.slip)
        else:
            watch_model(decisions.Commute() if chosen.scene == "commute" else decisions.DiceGame())
    except NotImplementedError as error:
        *_, (frame, _) = traceback.walk_tb(error.__traceback__)
        print(f"Nothing to watch yet: write {frame.f_code.co_qualname}, then try again.")


if __name__ == "__main__":
    main()
