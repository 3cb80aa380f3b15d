"""Planning under uncertainty."""

from .commute import CommuteChoice
from .dice import DiceChoice
from .policy import BestPolicy
from .sweeps import ValueIteration

KINDS = [CommuteChoice(), DiceChoice(), BestPolicy(), ValueIteration()]
