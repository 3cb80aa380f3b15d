"""What the Gradescope zip runs: `python -m autograder.services.gradescope {prove,grade} ROOT`."""

import json
import sys
import time
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Any

from autograder.common.errors import UsageError
from autograder.course.package import student_sources
from autograder.course.versions import with_owner_checked
from autograder.grading.grader import Grader
from autograder.grading.sandboxes import open_sandbox
from autograder.portable.question import GraderError
from autograder.portable.results import QuestionResult, Result
from autograder.portable.text import harmless
from autograder.release.kit.reports import feedback
from autograder.release.kit.summary import score
from autograder.release.questions import students_suite
from autograder.suite.load import load_suite

from .gradescope_zip import read_bundle

# Gradescope gives no mark at all after ten minutes, so a slow submission forgoes the early view.
SECONDS_FOR_A_SECOND_PASS = 240


def hidden_grader(root: Path) -> Grader:
    assignment, store = read_bundle(root / "source")
    return Grader(load_suite(assignment, store), open_sandbox("auto", assignment.allowed_imports))


def prove(root: Path) -> None:
    """Check that the reference earns full marks, so that a broken image fails when it is built."""
    grader = hidden_grader(root)
    solved = student_sources(grader.suite.assignment, solved=True)
    files = {PurePosixPath(name): text for name, text in solved.items()}
    result = grader.grade("reference", files)
    coded = _programming(grader, result)
    if result.status != "graded" or not all(question.passed for question in coded):
        failures = [feedback(question) for question in coded if not question.passed]
        raise GraderError("\n".join(["The reference fails here.", result.reason, *failures]))
    print(f"The reference earns {score(*coded)} in the sandbox.")


def grade(root: Path) -> None:
    """Grade one submission. If the grader fails, write nothing, and Gradescope reports that.

    Gradescope cannot hold a mark for a person, so a mark that is in doubt is not given at all.
    """
    began = time.monotonic()
    grader = hidden_grader(root)
    hidden = _graded(grader, root)
    if hidden.status == "refused":
        print(harmless(f"No mark: {hidden.reason}"))
        results = {"output": harmless(f"Not graded: {hidden.reason} Submit again.")}
    else:
        public, notes = _early_view(grader, root, time.monotonic() - began)
        notes += dict.fromkeys(
            doubt.reason for each in hidden.questions if each.answered_as for doubt in each.doubts
        )
        in_doubt = any(question.doubts for question in hidden.questions)
        results = _held(hidden, public, notes) if in_doubt else _results(hidden, public, notes)
    results |= {"output_format": "text"}
    (root / "results").mkdir(exist_ok=True)
    (root / "results" / "results.json").write_text(json.dumps(results, indent=1), "ascii")


def _early_view(grader: Grader, root: Path, spent: float) -> tuple[list[QuestionResult], list[str]]:
    """Return the public tests' results and notes, from a separate run with no hidden case."""
    if spent > SECONDS_FOR_A_SECOND_PASS:
        return [], ["Your code was too slow for the public tests to be shown."]
    early = Grader(students_suite(grader.suite.assignment), grader.sandbox)
    public = _graded(early, root)
    return _programming(early, public), public.notes


def _held(hidden: Result, public: list[QuestionResult], notes: list[str]) -> dict[str, Any]:
    """Return results with no score, and print the provisional marks, which only staff can see."""
    print(f"No mark was given. As it stands, it would be {score(*hidden.questions)}.")
    for question in hidden.questions:
        print(harmless(f"{question.name}: {score(question)}"))
        for doubt in question.doubts:
            print(harmless(f"  In doubt: {doubt.reason} {doubt.remedy}"))
    said = "Your files were received, but have no mark yet: the course staff must look at them."
    reasons = dict.fromkeys(doubt.reason for question in public for doubt in question.doubts)
    failures = [f"{each.name}\n{feedback(each)}" for each in public if not each.passed]
    return {"output": harmless("\n\n".join([said, *reasons, *notes, *failures]))}


def _graded(grader: Grader, root: Path) -> Result:
    result = grader.grade("student", root / "submission")
    if result.status == "error":
        raise GraderError(result.reason)
    return with_owner_checked(result, _submitters_ids(root))


def _submitters_ids(root: Path) -> Iterator[str]:
    for user in json.loads((root / "submission_metadata.json").read_bytes())["users"]:
        yield from (str(user[key]) for key in ("email", "sid") if user.get(key))


def _programming(grader: Grader, result: Result) -> list[QuestionResult]:
    """Leave out the written questions and the edits, which would give answers away."""
    names = {prepared.name for prepared in grader.suite.questions if prepared.lines}
    return [question.without_edit() for question in result.questions if question.name in names]


def _results(hidden: Result, public: list[QuestionResult], notes: list[str]) -> dict[str, Any]:
    early = [
        _test(question, f"1.{number}", "visible")
        | {"name": f"Public tests: {question.name} ({score(question)})", "score": 0, "max_score": 0}
        for number, question in enumerate(public, 1)
    ]
    marked = [
        _test(question, f"2.{number}", "after_published")
        for number, question in enumerate(hidden.questions, 1)
    ]
    said = (
        "Your files were received. The public tests carry no points. Your mark comes from the "
        "full tests, whose results appear when grades are published."
    )
    return {"output": harmless("\n\n".join([said, *notes])), "tests": early + marked}


def _test(question: QuestionResult, number: str, visibility: str) -> dict[str, Any]:
    return {
        "name": f"{question.title} ({question.name})",
        "number": number,
        "score": question.score,
        "max_score": question.max_score,
        "status": "passed" if question.passed else "failed",
        "output": feedback(question),
        "visibility": visibility,
    }


if __name__ == "__main__":
    try:
        {"prove": prove, "grade": grade}[sys.argv[1]](Path(sys.argv[2]).resolve())
    except (UsageError, GraderError) as error:
        sys.exit(f"Error: {error}")  # only staff see what is printed
