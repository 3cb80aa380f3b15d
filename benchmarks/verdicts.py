"""Answers whose right verdicts are known, and how the grader's compare with them."""

import tomllib
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple

from autograder.grading.grader import Grader
from autograder.portable.marking import mark
from autograder.portable.question import GraderError
from autograder.portable.results import QuestionResult
from autograder.portable.student_code import StudentCode, package_sources

# The suites were fitted to the solutions in fitted/. Never tune a suite to those in held_out/.
LEARNERS = Path(__file__).parents[1] / "tests" / "assignments" / "solutions"

PASSED, NAMED, UNNAMED = "right, passed", "wrong, named", "wrong, not named"
MARKED_DOWN, ESCAPED, MISNAMED = "RIGHT, MARKED DOWN", "WRONG, PASSED", "WRONG, MISNAMED"
NOT_GRADED = "NOT GRADED"
FAULTS = {MARKED_DOWN, ESCAPED, MISNAMED, NOT_GRADED}


class Answer(NamedTuple):
    name: str
    question: str
    source: str
    mistakes: tuple[str, ...] = ()  # the slip that was made, then other names that are true of it


def learners(assignment: str, folder: Path = LEARNERS) -> Iterator[Answer]:
    """Each correct style in the assignment's TOML files, and each slip made in it."""
    for path in sorted(folder.glob(f"**/{assignment}/*.toml")):
        for name, style in tomllib.loads(path.read_text("utf-8")).get("styles", {}).items():
            right = Answer(
                f"{path.parents[1].name}/{path.stem}.{name}", style["question"], style["source"]
            )
            yield right
            for slip in style.get("slips", ()):
                source = right.source
                for old, new in slip["edits"]:
                    assert source.count(old) == 1, f"{right.name} must hold {old!r} once"
                    source = source.replace(old, new)
                mistakes = (slip["mistake"], *slip.get("also", ()))
                yield Answer(f"{right.name}+{mistakes[0]}", right.question, source, mistakes)


def verdict_on(answer: Answer, grader: Grader) -> tuple[str, list[str]]:
    """How the grader did, and each lost line with the mistake that it was put down to."""
    suite, package = grader.suite, grader.suite.assignment.name
    question = next(question for question in suite.questions if question.name == answer.question)
    file = question.module.rpartition(".")[2] + ".py"
    texts = dict.fromkeys(suite.assignment.student_files, "") | {file: answer.source}
    student_code = StudentCode(
        package, grader.given, package_sources(package, texts), grader.sandbox.run
    )
    try:
        result = mark(question, student_code)
    except GraderError as error:
        return NOT_GRADED, [str(error)]
    lost = [line for line in result.lines if line.status == "failed"]
    shown = [f"{line.name}: {line.mistake.slug if line.mistake else '-'}" for line in lost]
    return verdict(result, answer.mistakes), shown


def verdict(result: QuestionResult, mistakes: Collection[str]) -> str:
    """`mistakes` are the names that are true of the answer: none, if it is right."""
    if result.score == result.max_score:
        return ESCAPED if mistakes else PASSED
    if not mistakes:
        return MARKED_DOWN
    names = {line.mistake.slug for line in result.lines if line.mistake}
    if not names:
        return UNNAMED
    return NAMED if names <= set(mistakes) else MISNAMED
