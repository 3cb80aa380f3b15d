"""Concepts from the whole course."""

from .properties import SearchProperties
from .true_false import TrueOrFalse

KINDS = [SearchProperties(), TrueOrFalse()]
