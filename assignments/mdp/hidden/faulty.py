"""Planners and models with one part that can be made wrong."""

from collections.abc import Callable
from itertools import count
from typing import Any

from reference.mdp import MDP, Commute, DiceGame

Ways = list[tuple[float, Any, float]]
Average = Callable[[Ways, dict[Any, float]], float]


def weighted(ways: Ways, values: dict[Any, float]) -> float:
    return sum(p * (cost + values[after]) for p, after, cost in ways)


def _total(ways: Ways, values: dict[Any, float]) -> float:
    return sum(cost + values[after] for _, after, cost in ways)


AVERAGES: dict[str, list[Average]] = {
    "vi-unweighted": [_total, lambda ways, values: _total(ways, values) / len(ways)],
    "likeliest-only": [lambda ways, values: _total([max(ways, key=lambda way: way[0])], values)],
    "outcomes-merged": [
        lambda ways, values: weighted(list({way[1]: way for way in ways}.values()), values),
        lambda ways, values: weighted(list({way[1]: way for way in ways[::-1]}.values()), values),
    ],
    "cost-not-weighted": [
        lambda ways, values: sum(cost + p * values[after] for p, after, cost in ways)
    ],
    "next-cost-only": [lambda ways, values: sum(p * cost for p, _, cost in ways)],
    "vi-discounted": [
        lambda ways, values: sum(p * (cost + 0.9 * values[after]) for p, after, cost in ways)
    ],
    "one-cost-for-all": [
        lambda ways, values: weighted([(p, after, ways[0][2]) for p, after, _ in ways], values),
        lambda ways, values: weighted([(p, after, ways[-1][2]) for p, after, _ in ways], values),
    ],
}


def cost(mdp: MDP, state: Any, action: Any, values: Any, *, average: Average) -> float:
    return average(mdp.transitions(state, action), values)


def policy(mdp: MDP, values: Any, *, average: Average = weighted, best: Any = min) -> Any:
    def choice(state: Any) -> Any:
        return best(mdp.actions(state), key=lambda a: average(mdp.transitions(state, a), values))

    return {state: choice(state) for state in mdp.states if not mdp.is_goal(state)}


def policy_below(mdp: MDP, values: Any, *, top: float, omit: bool) -> Any:
    """Finds no action where all cost `top` or more, and so has None there, or no entry."""
    found = {
        state: action if weighted(mdp.transitions(state, action), values) < top else None
        for state, action in policy(mdp, values).items()
    }
    return {state: action for state, action in found.items() if action is not None or not omit}


def iteration(
    mdp: MDP,
    tolerance: float,
    *,
    start: float = 0,
    in_place: bool = True,
    average: Average = weighted,
    best: Any = min,
    change: Callable[[float], float] = abs,
    gather: Callable[[list[float]], float] = max,
    reset: bool = True,
    limit: int = 0,
    goals_too: bool = False,
) -> Any:
    values = {state: 0 if mdp.is_goal(state) else start for state in mdp.states}
    changes = [0.0]
    for sweep in count(1):
        old = values if in_place else dict(values)
        changes = [0.0] if reset else [max(changes)]
        for state in mdp.states:
            if goals_too or not mdp.is_goal(state):
                new = best(average(mdp.transitions(state, a), old) for a in mdp.actions(state))
                changes.append(change(new - values[state]))
                values[state] = new
        if sweep == limit or gather(changes) < tolerance:
            break
    return values


def commute(change: Callable[..., dict[str, dict[str, Any]]]) -> Callable[..., Commute]:
    """The reference's model, with the rows that `change` gives in place of its own."""

    def build(*case: Any) -> Commute:
        model = Commute(*case)
        for state, row in change(*case).items():
            model.table[state] |= row
        return model

    return build


def dice(stay: Callable[[float, float], Ways]) -> Callable[..., DiceGame]:
    """`stay` gives the outcomes of staying, from the chance of ending and the cost."""

    class Game(DiceGame):
        def transitions(self, state: Any, action: Any) -> Ways:
            if action == "stay":
                return stay(self.ending, -self.stay_pay)
            return super().transitions(state, action)

    return Game
