"""The problems of an assignment's written questions."""

import json

from autograder.common.errors import UsageError
from autograder.course.assignment import Assignment, Written
from problem_bank.errors import BankError
from problem_bank.parts import AnyField
from problem_bank.problem import OWN, Problem
from problem_bank.registry import Bank
from problem_bank.sources import find_problem
from problem_bank.storage import from_data

SHEET = "answers.txt"


def written_problems(assignment: Assignment) -> dict[Written, Problem]:
    return {question: _problem(assignment, question) for question in assignment.written}


def answer_label(question: Written, cell: AnyField) -> str:
    return f"{question.name}.{cell.id}"


def _problem(assignment: Assignment, question: Written) -> Problem:
    try:
        if question.kind == OWN:
            return from_data(json.loads(question.problem or ""))
        bank = Bank(assignment.own_kinds)
        return find_problem(
            bank, question.kind, question.problem, question.seed, question.difficulty
        )
    except BankError as error:
        raise UsageError(f"{question.where}: {error}") from error
