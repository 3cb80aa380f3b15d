"""A question's cases and evidence as plain data, for the store and for the kit."""

from typing import Any

from .question import Behaviour, Case, KnownMistake, PreparedQuestion


def question_data(question: PreparedQuestion) -> dict[str, Any]:
    return {
        "cases": [[c.value, c.key, c.group, c.size, c.public, c.name] for c in question.cases],
        "mistakes": [
            [known.slug, known.title, known.hint, list(map(_behaviour_data, known.behaviours))]
            for known in question.mistakes
        ],
    }


def _behaviour_data(behaviour: Behaviour) -> list[Any]:
    failures = [[*place, digest] for place, digest in behaviour.failures.items()]
    return [failures, sorted(behaviour.untried)]


def cases_and_mistakes(data: dict[str, Any]) -> tuple[list[Case], list[KnownMistake]]:
    mistakes = [
        KnownMistake(slug, title, hint, [_behaviour(*each) for each in behaviours])
        for slug, title, hint, behaviours in data["mistakes"]
    ]
    return [Case(*row) for row in data["cases"]], mistakes


def _behaviour(failures: list[Any], untried: list[int]) -> Behaviour:
    return Behaviour({(line, case): digest for line, case, digest in failures}, frozenset(untried))
