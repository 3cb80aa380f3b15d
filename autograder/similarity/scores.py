"""Scores pairs of submissions by what they share, with each feature weighed by its rarity."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Mapping
from itertools import chain, groupby
from typing import NamedTuple

from .features import Profile

LEAD = 0.6  # a pair with this score deserves a look
LOWEST_LISTED = 0.1
NEIGHBOURS = 12  # how many others each student is scored against

_UNIT = 1000  # the weight of the rarest feature; whole numbers add up the same in any order
_CHANCE = 20 * _UNIT  # so that a short program, which others may write by chance, scores little
_CHANCE_IN_FUNCTION = 40 * _UNIT
_FAILURE_WEIGHT = 15  # about as much as three statements
_SEARCH_BUDGET = 4000  # how many owners of features to count, in finding a student's neighbours


class Pair(NamedTuple):
    student: str
    other: str
    score: float


def rank_pairs(profiles: Mapping[str, Profile], earlier: Container[str] = ()) -> list[Pair]:
    """List the pairs that are alike, the most alike first. No pair is of two `earlier` works."""
    index = _Index(list(profiles.values()))
    names = list(profiles)
    compared = {
        (min(one, other), max(one, other))
        for one, name in enumerate(names)
        if name not in earlier
        for other in index.neighbours(one)
    }
    pairs = []
    for one, other in compared:
        if (score := round(index.score(one, other), 3)) >= LOWEST_LISTED:
            first, second = sorted((names[one], names[other]), key=lambda n: (n in earlier, n))
            pairs.append(Pair(first, second, score))
    return sorted(pairs, key=lambda pair: (-pair.score, pair))


class _Index:
    def __init__(self, profiles: list[Profile]) -> None:
        self.profiles = profiles
        self.owners: dict[int, list[int]] = defaultdict(list)
        for number, profile in enumerate(profiles):
            for feature in _all_features(profile):
                self.owners[feature].append(number)
        rarity = [_rarity(owners, len(profiles)) for owners in range(len(profiles) + 1)]
        self.weights = {feature: rarity[len(owners)] for feature, owners in self.owners.items()}
        self.totals = [self.weigh(profile.structure) for profile in profiles]
        self.functions = [
            [(function, self.weigh(function)) for function in profile.functions]
            for profile in profiles
        ]

    def weigh(self, features: Iterable[int]) -> int:
        return sum(map(self.weights.__getitem__, features))

    def neighbours(self, number: int) -> list[int]:
        """Find who shares the most of this student's rarest features, without trying everyone."""
        lists = sorted(map(self.owners.__getitem__, _all_features(self.profiles[number])), key=len)
        shared: Counter[int] = Counter()
        budget = _SEARCH_BUDGET
        for size, equally_rare in groupby(lists, key=len):
            if size > 1 and budget > 0:
                owners = list(chain.from_iterable(equally_rare))
                shared.update(owners)
                budget -= len(owners)
        del shared[number]
        return heapq.nlargest(NEIGHBOURS, sorted(shared), key=shared.__getitem__)

    def score(self, one: int, other: int) -> float:
        """Return the share of the smaller program that the other has, so padding hides nothing."""
        first, second = self.profiles[one], self.profiles[other]
        common = first.structure & second.structure
        shared = self.weigh(common)
        besides = self.weigh(first.wording & second.wording)
        smaller = min(self.totals[one], self.totals[other])
        # Programs with next to nothing in them fail alike, and that is no evidence.
        besides += min(smaller, _FAILURE_WEIGHT * self.weigh(first.failures & second.failures))
        whole = (shared + besides) / (smaller + besides + _CHANCE)
        # One answer among many may be the copy.
        in_first = self._best_function(one, common, whole)
        return (
            whole if in_first == whole else min(in_first, self._best_function(other, common, whole))
        )

    def _best_function(self, number: int, common: set[int], best: float) -> float:
        """Return the score of the function that is most nearly all `common`, if it beats `best`."""
        for function, total in self.functions[number]:
            if total > best * (total + _CHANCE_IN_FUNCTION):
                best = max(best, self.weigh(function & common) / (total + _CHANCE_IN_FUNCTION))
        return best


def _all_features(profile: Profile) -> set[int]:
    return profile.structure | profile.wording | profile.failures


def _rarity(owners: int, students: int) -> int:
    """A feature weighs the most if only one or two have it, and nothing if everyone has it."""
    surprise = 1 - math.log(max(1, owners - 1)) / math.log(max(2, students - 1))
    return round(_UNIT * surprise)
