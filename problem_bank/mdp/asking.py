"""Asking for an MDP's values and best actions, with follow-through from earlier answers."""

from collections.abc import Callable
from typing import Any

from ..follow import Formula
from ..parts import Choice
from .model import Outcome, Values, lowest


def formula(ways: list[Outcome], value: Callable[[str], str]) -> str:
    """Return one action's expected cost, for a follow-through rule."""
    return " + ".join(f"{p} * ({cost} + {value(to)})" for p, to, cost in ways)


def least_of(formulas: dict[str, str]) -> Formula:
    return Formula(f"min({', '.join(formulas.values())})")


def best_action(name: str, prompt: str, costs: Values, **details: Any) -> Choice:
    """Ask for the cheapest action. Any of tied ones is right."""
    best, *tied = lowest(costs)
    return Choice(name, prompt, best, tuple(costs), also=tuple(tied), **details)
