"""Smaller versions of a failing case."""

from collections.abc import Iterator
from typing import Any

from ..public.harness import Case
from .tables import Table

MOST_STATES_SHRUNK = 12


def size(case: Case) -> int:
    ways = [way for row in case["table"].values() for each in row.values() for way in each]
    return 1000 * len(case["table"]) + 100 * len(ways) + sum(abs(way[2]) != 1 for way in ways)


def smaller_mdps(case: Case) -> Iterator[Case]:
    # Without its ring, a case could rightly have one answer for every tolerance.
    if len(case["table"]) > MOST_STATES_SHRUNK or "loose" in case or "stiff" in case:
        return
    for table in _smaller_tables(case):
        if "state" in case and case["action"] not in table.get(case["state"], ()):
            continue
        if all(state in case["goals"] for state in table):
            continue
        smaller = case | {"table": table, "goals": [g for g in case["goals"] if g in table]}
        if case.get("true"):
            del smaller["values"]  # they are worked out afresh
        elif "values" in case:
            smaller["values"] = {state: case["values"][state] for state in table}
        yield smaller


def _smaller_tables(case: Case) -> Iterator[Table]:
    table, goal = case["table"], case["goals"][0]
    for gone in table:
        if gone != goal:
            yield {
                state: {
                    action: [(p, goal if to == gone else to, cost) for p, to, cost in ways]
                    for action, ways in row.items()
                }
                for state, row in table.items()
                if state != gone
            }
    for state, row in table.items():
        for action, ways in row.items():
            if len(row) > 1:
                yield table | {state: {a: w for a, w in row.items() if a != action}}
            for fewer in _fewer_outcomes(ways):
                yield table | {state: row | {action: fewer}}


def _fewer_outcomes(ways: list[Any]) -> Iterator[list[Any]]:
    for place, (chance, _, _) in enumerate(ways if len(ways) > 1 else ()):
        (first, after, cost), *rest = ways[:place] + ways[place + 1 :]
        yield [(round(first + chance, 12), after, cost), *rest]


def _plainer(case: tuple[Any, ...], usual: tuple[Any, ...]) -> Iterator[tuple[Any, ...]]:
    for place, value in enumerate(usual):
        yield (*case[:place], value, *case[place + 1 :])


COMMUTE = (45, 1, [(0.2, 20), (0.7, 30), (0.1, 70)], 2, 0.9, 35, 3)
DICE = (10, 4, 2, 6)


def strangeness(case: tuple[Any, ...]) -> int:
    """Return how many arguments differ from the handout's."""
    usual = DICE if len(case) == len(DICE) else COMMUTE
    return sum(mine != theirs for mine, theirs in zip(case, usual, strict=True))


def plainer_commutes(case: tuple[Any, ...]) -> Iterator[tuple[Any, ...]]:
    return _plainer(case, COMMUTE)


def plainer_games(case: tuple[Any, ...]) -> Iterator[tuple[Any, ...]]:
    return (game for game in _plainer(case, DICE) if game[2] <= game[3])
