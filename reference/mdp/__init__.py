"""Markov decision processes: modelling them, and finding the best policy."""

from .decisions import Commute, DiceGame
from .lake import FrozenLake
from .planning import best_policy, expected_cost, value_iteration
from .problem import MDP, TableMDP

__all__ = [
    "MDP",
    "Commute",
    "DiceGame",
    "FrozenLake",
    "TableMDP",
    "best_policy",
    "expected_cost",
    "value_iteration",
]
