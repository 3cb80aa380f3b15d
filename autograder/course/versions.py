"""Which version of a written question is whose. `release/versions.js` must agree with this."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import replace

from autograder.portable.results import Doubt, Result

MAX_VERSIONS = 100
NO_OWNER = Doubt(
    "answers.txt must have one line `student: ID`, which says whose questions it answers.",
    "Put that line into the student's file and grade again, or mark these questions by hand.",
)
STUDENT_LINE = re.compile(r"^[\ufeff \t]*+student[ \t]*+[:=：](.*)", re.IGNORECASE | re.MULTILINE)

_LONGEST_ID = 100


def plain_id(typed: str) -> str:
    """Drop what a student could vary to choose a version: case, zeros and an email's domain."""
    return unicodedata.normalize("NFKC", typed).lower().partition("@")[0].strip().lstrip("0")


def named_student(text: str) -> str:
    """Return the ID that the text of a sheet gives, or "" unless it gives exactly one."""
    ids = {plain_id(typed): typed.strip()[:_LONGEST_ID] for typed in STUDENT_LINE.findall(text)}
    ids.pop("", None)
    return ids.popitem()[1] if len(ids) == 1 else ""


def version_for(student: str, question: str, versions: int) -> int:
    """Return a student's version of a question.

    Each question's versions are assigned separately.
    """
    state = 1
    for byte in f"{plain_id(student)} {question}".encode(errors="replace"):
        state = (state + byte) ** 2 % 67_108_859  # a prime whose square JavaScript holds exactly
    return state % versions


def with_owner_checked(result: Result, ids: Iterable[str]) -> Result:
    """Add a doubt to written answers whose sheet names an ID that is not among `ids`."""
    if not any(question.answered_as for question in result.questions):
        return result
    own = set(map(plain_id, ids))
    questions = [
        replace(question, doubts=[*question.doubts, _not_theirs(question.answered_as)])
        if question.answered_as and plain_id(question.answered_as) not in own
        else question
        for question in result.questions
    ]
    return replace(result, questions=questions)


def _not_theirs(typed: str) -> Doubt:
    return Doubt(
        f"The written answers are for the ID {typed!r}, which is not known to be this student's.",
        "If it is theirs, pass a roster that has it, or release the mark. If the answers are "
        "someone else's, give these questions their points yourself.",
    )
