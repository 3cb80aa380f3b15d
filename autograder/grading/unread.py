"""Holds the mark of an unanswered question when a file that was not graded could answer it."""

from dataclasses import replace

from autograder.intake.files import unread_doubt
from autograder.intake.matching import Submission
from autograder.portable.results import Doubt, FailedCase, QuestionResult

_UNANSWERED = ("not-implemented", "missing-function")

UNKNOWN_PROBLEM = Doubt(
    "The answer sheet may be for another problem than the one that this question sets today.",
    "If you changed the question's settings, change them back. If a colleague released the kit, "
    "copy their course's `released` folder. Otherwise, with the Arad that made the kit, run "
    "`arad bank generate KIND --seed SEED --difficulty LEVEL --json > q.json`. Then set the "
    "question's `kind` to that file's full path, and remove its seed, difficulty and problem.",
)


def with_unread_files(question: QuestionResult, submission: Submission) -> QuestionResult:
    """Add a doubt to an unanswered question if its answer may be in a file that was not graded."""
    slug = question.mistake.slug if question.mistake else None
    if question.score or (slug not in _UNANSWERED and question.name not in submission.blank):
        return question
    if file := submission.absent.get(question.name):
        question = _saying(question, f"{file} was not handed in.")
    if files := submission.unread.get(question.name):
        doubt = unread_doubt(question.name, files)
        return replace(question, doubts=[*question.doubts, doubt])
    return question


def _saying(question: QuestionResult, message: str) -> QuestionResult:
    """Show `message` in place of a traceback from the stub, which the student did not write."""
    lines = [
        replace(line, counterexample=FailedCase(message, public=True))
        if line.mistake and line.mistake.slug in _UNANSWERED
        else line
        for line in question.lines
    ]
    return replace(question, lines=lines)
