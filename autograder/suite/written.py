"""The problems of an assignment's written questions."""

import json
from dataclasses import replace

from autograder.common.errors import UsageError
from autograder.course.assignment import Assignment, Written
from problem_bank.errors import BankError
from problem_bank.generate import DEFAULT, variants
from problem_bank.parts import AnyField
from problem_bank.problem import OWN, Problem
from problem_bank.registry import Bank
from problem_bank.sources import find_problem
from problem_bank.storage import from_data

SHEET = "answers.txt"


def written_problems(assignment: Assignment) -> dict[Written, Problem]:
    """Return the problems by question. A question with versions appears once for each."""
    return {
        replace(question, version=version): problem
        for question in assignment.written
        for version, problem in enumerate(_versions(assignment, question))
    }


def answer_label(question: Written, cell: AnyField) -> str:
    return f"{question.name}.{cell.id}"


def _versions(assignment: Assignment, question: Written) -> list[Problem]:
    try:
        if question.kind == OWN:
            return [from_data(json.loads(question.problem or ""))]
        bank = Bank(assignment.own_kinds)
        seed, difficulty = question.seed, question.difficulty
        if question.versions == 1:
            return [find_problem(bank, question.kind, question.problem, seed, difficulty)]
        kind = bank[question.kind]
        return list(variants(kind, seed or "0", question.versions, difficulty or DEFAULT))
    except BankError as error:
        raise UsageError(f"{question.where}: {error}") from error
