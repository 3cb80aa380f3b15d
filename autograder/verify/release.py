"""Checks of what needs no sandbox: the kit, written questions and bank kinds."""

from collections.abc import Iterator
from pathlib import Path

from autograder.common.errors import UsageError
from autograder.course.assignment import Assignment
from autograder.grading.written import WrittenQuestions
from autograder.portable.question import GraderError
from autograder.release.build import kit_files
from autograder.suite.author_errors import pointing_into
from problem_bank.errors import BankError
from problem_bank.generate import generate
from problem_bank.leaks import blind_scores
from problem_bank.proof import faults
from problem_bank.registry import Bank

from .plan import Report

SEEDS = 30  # at each level of a kind


def release_claims(assignment: Assignment) -> dict[str, list[tuple[str, str]]]:
    problems = WrittenQuestions(assignment).problems.items()
    written = [(question.name, "\n".join(faults(problem))) for question, problem in problems]
    claims = {"The kit can be released": [(assignment.name, _kit_fault(assignment))]}
    return claims | ({"Written questions mark their own keys": written} if written else {})


def _kit_fault(assignment: Assignment) -> str:
    try:
        kit_files(assignment)
    except (UsageError, GraderError, OSError) as error:
        return str(error)
    return ""


def verify_kind(name: str, folders: list[Path]) -> Report:
    try:
        with pointing_into(folders[0] if folders else Path.cwd()):
            return Report(dict(_level_claims(name, folders)))
    except UsageError as error:
        if isinstance(error.__cause__, BankError):
            raise UsageError(str(error.__cause__)) from error
        raise


def _level_claims(name: str, folders: list[Path]) -> Iterator[tuple[str, list[tuple[str, str]]]]:
    kind = Bank(folders)[name]
    for level in kind.levels:
        found = [(seed, faults(generate(kind, seed, level))) for seed in range(SEEDS)]
        results = [(f"--seed {seed}", "\n".join(wrong)) for seed, wrong in found]
        yield f"At level {level}, problems mark their own keys and mistakes", results
        scores = blind_scores(kind, level)
        shares = "; ".join(
            f"{s.score:.0%} {form}, chance {s.chance:.0%}" for form, s in scores.items()
        )
        leaks = [(f"Guessing {form}", "\n".join(s.leaks())) for form, s in scores.items()]
        yield f"At level {level}, a blind guess stays near chance ({shares})", leaks
