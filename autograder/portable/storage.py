"""A question's cases and evidence as plain data, for the store and for the kit."""

from collections.abc import Iterable
from typing import Any

from .question import Behaviour, Case, KnownMistake


def cases_data(cases: Iterable[Case]) -> list[Any]:
    return [[c.value, c.key, c.group, c.size, c.public, c.name] for c in cases]


def cases_from(data: list[Any]) -> list[Case]:
    return [Case(*row) for row in data]


def mistakes_data(mistakes: Iterable[KnownMistake]) -> list[Any]:
    return [
        [known.slug, known.title, known.hint, list(map(_behaviour_data, known.behaviours))]
        for known in mistakes
    ]


def mistakes_from(data: list[Any]) -> list[KnownMistake]:
    return [
        KnownMistake(slug, title, hint, [_behaviour(*each) for each in behaviours])
        for slug, title, hint, behaviours in data
    ]


def _behaviour_data(behaviour: Behaviour) -> list[Any]:
    failures = [[*place, digest] for place, digest in behaviour.failures.items()]
    return [failures, sorted(behaviour.untried)]


def _behaviour(failures: list[Any], untried: list[int]) -> Behaviour:
    return Behaviour({(line, case): digest for line, case, digest in failures}, frozenset(untried))
