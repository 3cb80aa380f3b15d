"""Random MDPs. Each family of them tests one thing."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from ..public.harness import Case

Table = dict[Any, dict[Any, list[Any]]]

ACTIONS = ["walk", "ride", "swim", "fly"]
SPLITS = [(0.5, 0.5), (0.9, 0.1), (0.75, 0.25), (0.8, 0.2), (0.7, 0.2, 0.1), (0.6, 0.4, 0.0)]
SMALL = range(1, 21)
ANY = [-1_000_000, -50, -9, -4, -1.5, -1, 0, 0, 0.125, 3, 20_000, 999_999, 1_000_000]
SIGNED = [-9, -4, -2, -1, -0.5, 0, 1, 3]
# No two of these can be ordered. The first few are falsy, and an equal tuple is a new object.
ODD = [0, "", (), frozenset(), (0, 0), ("", 0), ((), 0), (frozenset(), 0)]


def mdp(table: Table, goals: Sequence[Any] = "G", **more: Any) -> Case:
    """Return a case. A goal has no actions, unless `table` gives it some."""
    rows = table | {goal: table.get(goal, {}) for goal in goals}
    return {"table": rows, "goals": list(goals), **more}


def _jumbled(rng: Random, case: Case) -> Case:
    rows = list(case["table"].items())
    return case | {"table": dict(rng.sample(rows, len(rows)))}


def _actions(rng: Random, outcomes: Callable[[], list[Any]], most: int = 3) -> dict[Any, Any]:
    return {action: outcomes() for action in rng.sample(ACTIONS, rng.randint(1, most))}


def sure_steps(rng: Random, costs: Sequence[float] = SMALL) -> Case:
    """Make an MDP in which every action is certain to reach the goal in one step."""
    table = {
        state: _actions(rng, lambda: [(1.0, "G", rng.choice(costs))])
        for state in "ABC"[: rng.randint(1, 3)]
    }
    return _jumbled(rng, mdp(table))


def gambles(rng: Random) -> Case:
    """Make an MDP in which every action reaches a goal in one step, by one of several outcomes."""

    def outcomes() -> list[Any]:
        ways = [(chance, rng.choice("GH"), rng.choice(SMALL)) for chance in rng.choice(SPLITS)]
        return rng.sample(ways, len(ways))

    return _jumbled(rng, mdp({s: _actions(rng, outcomes) for s in "AB"[: rng.randint(1, 2)]}, "GH"))


def busy_goals(rng: Random) -> Case:
    """Return an MDP whose goal lists no action, or one that would change its value."""
    case = sure_steps(rng)
    costly = [(1.0, rng.choice("GA"), rng.choice(SMALL))]
    case["table"]["G"] = rng.choice([{}, {"leave": costly}])
    return case | {"about_goals": True}


def network(
    rng: Random, size: int = 0, *, loops: bool = False, costs: Sequence[float] = SMALL
) -> Case:
    """Return an MDP whose actions lead onward: always, or with `loops` at least half the time."""
    size = size or rng.randint(1, 3) + (not loops)
    names = [*(list("ABCDE"[:size]) if size <= 5 else [f"s{n}" for n in range(size)]), "G"]

    def row(place: int) -> dict[Any, Any]:
        def outcomes() -> list[Any]:
            first, *rest = rng.choice(SPLITS) if loops and rng.random() < 0.6 else (1.0,)
            onward = rng.choice(names[place + 1 : place + 3 + size // 4])
            ways = [(first, onward), *((chance, rng.choice(names)) for chance in rest)]
            return [(p, after, rng.choice(costs)) for p, after in rng.sample(ways, len(ways))]

        return _actions(rng, outcomes, 2)

    return _jumbled(rng, mdp({names[place]: row(place) for place in range(size)}))


def ring(rng: Random) -> Case:
    """Return two states that lead to each other, so that no sweep gives the exact values."""

    def row(other: str) -> dict[Any, Any]:
        chance = rng.choice([0.5, 0.625, 0.75])
        return {"try": [(chance, "G", rng.random() + 1), (1 - chance, other, rng.randint(1, 3))]}

    return mdp({"A": row("B"), "B": row("A")}, tolerance=1e-12, loose=0.01)


def guessed(rng: Random, case: Case) -> Case:
    """Add values that are not the true ones."""
    goals = case["goals"]
    return case | {"values": {s: 0 if s in goals else rng.randint(1, 40) for s in case["table"]}}


def renamed(rng: Random, case: Case) -> Case:
    """Return the same MDP with unusual states and actions, such as 0 and ()."""
    states = dict(zip(case["table"], rng.sample(ODD, len(case["table"])), strict=True))
    actions = dict(zip(ACTIONS, rng.sample(ODD[:5], len(ACTIONS)), strict=True))
    table = {
        states[state]: {
            actions[action]: [(p, states[after], cost) for p, after, cost in ways]
            for action, ways in row.items()
        }
        for state, row in case["table"].items()
    }
    odd = mdp(table, [states[goal] for goal in case["goals"]])
    if "state" in case:
        odd |= {"state": states[case["state"]], "action": actions[case["action"]]}
    return guessed(rng, odd) if "values" in case else odd


def odd_network(rng: Random) -> Case:
    """Return an MDP with few different costs, so that actions tie."""
    return renamed(rng, network(rng, loops=rng.random() < 0.3, costs=[1, 1, 2]))


def one_action(rng: Random, costs: Sequence[float] = (), *, repeats: bool = False) -> Case:
    """Return a case that asks for the cost of "walk" in A.

    With no `costs`, all its outcomes cost the same.
    """
    chances = rng.choice([(1.0,), *SPLITS, (1 / 3, 2 / 3), (0.4, 0.3, 0.2, 0.1)])
    ends = rng.choices("AB", k=len(chances)) if repeats else rng.sample("ABCG", len(chances))
    costs = costs or [rng.choice(SMALL)]
    ways: list[Any] = [
        (p, after, rng.choice(costs)) for p, after in zip(chances, ends, strict=True)
    ]
    if repeats:
        ways = [*((p / 2, after, cost) for p, after, cost in ways), (0.5, "G", costs[0])]
    table = {state: {"ride": [(1.0, "G", rng.choice(SMALL))]} for state in "ABC"}
    table["A"]["walk"] = rng.sample(ways, len(ways))
    return guessed(rng, mdp(table, state="A", action="walk", repeats=repeats))
