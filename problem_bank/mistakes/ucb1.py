"""UCB1 with one known mistake."""

from collections.abc import Callable
from math import inf, log, log2, log10, sqrt

OWN_CONSTANTS = {"c is root 2": sqrt(2), "c is 1": 1, "c is 2": 2, "c is 0.7": 0.7}
# Each takes c, the parent's visits and the child's.
BONUSES: dict[str, Callable[[float, int, int], float]] = {
    "right": lambda c, total, n: c * sqrt(log(total) / n),
    "no bonus": lambda c, total, n: 0,
    "no log": lambda c, total, n: c * sqrt(total / n),
    "base 2": lambda c, total, n: c * sqrt(log2(total) / n),
    "base 10": lambda c, total, n: c * sqrt(log10(total) / n),
    "log of ratio": lambda c, total, n: c * sqrt(log(total / n)),
    "own visits": lambda c, total, n: c * sqrt(log(n) / n),
    "upside down": lambda c, total, n: c * sqrt(log(n) / total),
    "no root": lambda c, total, n: c * log(total) / n,
    "two inside": lambda c, total, n: c * sqrt(2 * log(total) / n),
    "c inside": lambda c, total, n: sqrt(c * log(total) / n),
    "outside root": lambda c, total, n: c * sqrt(log(total)) / n,
}
MISFORMED = [mistake for mistake in BONUSES if mistake != "right"]


def faulty_ucb1(wins: float, visits: int, parent_visits: int, c: float, *, mistake: str) -> float:
    if not visits:
        return 0 if mistake == "unvisited zero" else 1 / visits if mistake == "divides" else inf
    bonus = BONUSES.get(mistake, BONUSES["right"])
    exploring = bonus(OWN_CONSTANTS.get(mistake, c), parent_visits, visits)
    return (wins if mistake == "total" else wins / visits) + exploring
