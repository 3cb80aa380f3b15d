"""The practice site: static files that show, mark and explain problems in a browser."""

from .build import write_site
from .choosing import ProblemSet, choose_kinds, practice_sets

__all__ = ["ProblemSet", "choose_kinds", "practice_sets", "write_site"]
