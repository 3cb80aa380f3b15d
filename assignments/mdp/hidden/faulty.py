"""Faulty variants of the planners and the models."""

from collections.abc import Callable
from typing import Any

from problem_bank.mdp.commute import Journey
from reference.mdp import MDP, Commute, DiceGame

Ways = list[tuple[float, Any, float]]
Average = Callable[[Ways, dict[Any, float]], float]


def weighted(ways: Ways, values: dict[Any, float]) -> float:
    return sum(p * (cost + values[after]) for p, after, cost in ways)


def _total(ways: Ways, values: dict[Any, float]) -> float:
    return sum(cost + values[after] for _, after, cost in ways)


def _discounted(gamma: float) -> Average:
    return lambda ways, values: sum(p * (cost + gamma * values[after]) for p, after, cost in ways)


def _pooled(ways: Ways, values: dict[Any, float]) -> float:
    """Add up the probabilities of each next state, but keep only its last cost."""
    costs = {after: cost for _, after, cost in ways}
    return weighted([(p, after, costs[after]) for p, after, _ in ways], values)


AVERAGES: dict[str, list[Average]] = {
    "vi-unweighted": [_total, lambda ways, values: _total(ways, values) / len(ways)],
    "likeliest-only": [lambda ways, values: _total([max(ways, key=lambda way: way[0])], values)],
    "outcomes-merged": [
        lambda ways, values: weighted(list({way[1]: way for way in ways}.values()), values),
        lambda ways, values: weighted(list({way[1]: way for way in ways[::-1]}.values()), values),
        lambda ways, values: weighted(list(dict.fromkeys(ways)), values),
        _pooled,
    ],
    "cost-not-weighted": [
        lambda ways, values: sum(cost + p * values[after] for p, after, cost in ways)
    ],
    "next-cost-only": [lambda ways, values: sum(p * cost for p, _, cost in ways)],
    "vi-discounted": [_discounted(0.9), _discounted(0.99)],
    "one-cost-for-all": [
        lambda ways, values: weighted([(p, after, ways[0][2]) for p, after, _ in ways], values),
        lambda ways, values: weighted([(p, after, ways[-1][2]) for p, after, _ in ways], values),
    ],
}


def cost(mdp: MDP, state: Any, action: Any, values: Any, *, average: Average) -> float:
    return average(mdp.transitions(state, action), values)


def policy(
    mdp: MDP, values: Any, *, average: Average = weighted, best: Any = min, ties: int = 1
) -> Any:
    """Choose an action in each state. Of tied ones take the first, or the last if `ties` is -1."""

    def choice(state: Any) -> Any:
        actions = mdp.actions(state)[::ties]
        return best(actions, key=lambda action: average(mdp.transitions(state, action), values))

    return {state: choice(state) for state in mdp.states if not mdp.is_goal(state)}


def policy_below(mdp: MDP, values: Any, *, top: float, otherwise: str) -> Any:
    """Choose a policy, but go wrong in a state whose actions all cost `top` or more.

    There `otherwise` says what the policy has: "none", the "first" action, or "no entry".
    """
    found = {}
    for state, action in policy(mdp, values).items():
        if weighted(mdp.transitions(state, action), values) < top:
            found[state] = action
        elif otherwise != "no entry":
            found[state] = mdp.actions(state)[0] if otherwise == "first" else None
    return found


def iteration(
    mdp: MDP,
    tolerance: float,
    *,
    start: float = 0,
    in_place: bool = True,
    average: Average = weighted,
    best: Any = min,
    change: Callable[[float, float], float] = lambda old, new: abs(new - old),
    gather: Callable[[list[float]], float] = max,
    reset: bool = True,
    once: bool = False,
    goals_too: bool = False,
) -> Any:
    values = {state: 0 if mdp.is_goal(state) else start for state in mdp.states}
    swept = [state for state in mdp.states if goals_too or not mdp.is_goal(state)]
    changes = [0.0]
    while True:
        old = values if in_place else dict(values)
        changes = [0.0] if reset else [max(changes)]
        for state in swept:
            new = best([average(mdp.transitions(state, a), old) for a in mdp.actions(state)])
            new = 0 if goals_too and mdp.is_goal(state) else new
            changes.append(change(values[state], new))
            values[state] = new
        if once or gather(changes) < tolerance:
            return values


def commute(misread: Callable[[Journey], Journey]) -> Callable[..., Commute]:
    """Return a correct model of a journey whose description has been misread."""
    return lambda *arguments: misread(Journey(*arguments)).mdp()


def dice(stay: Callable[[float, float], Ways]) -> Callable[..., DiceGame]:
    """Return a dice game in which staying has the outcomes `stay(chance of ending, cost)`."""

    class Game(DiceGame):
        def transitions(self, state: Any, action: Any) -> Ways:
            if action == "stay":
                return stay(self.ending, -self.stay_pay)
            return super().transitions(state, action)

    return Game
