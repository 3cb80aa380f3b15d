"""An exam file's questions as families of variants, for a course platform."""

from collections.abc import Iterator

from problem_bank.exports.families import exam_family
from problem_bank.problem import Problem
from problem_bank.registry import Bank

from .plan import Plan


def plan_families(plan: Plan, bank: Bank, seed: str, count: int) -> Iterator[list[Problem]]:
    """`count` variants of each drawn question, and the one problem of any other."""
    for number, slot in enumerate(plan.slots, 1):
        if number in plan.fixed:
            problems = [plan.fixed[number]]
        else:
            kind = bank[slot.kind]
            problems = exam_family(kind, f"{seed}.{number}", count, slot.difficulty).problems
        yield [problem.worth(slot.points) for problem in problems]
