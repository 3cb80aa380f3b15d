"""Chooses the classmates' right answers from which the search for a fault may borrow lines."""

from collections.abc import Collection, Iterable

from autograder.intake.matching import Matcher
from autograder.portable.student_code import SYNTAX_ERROR_NOTE, SourceFile

from .result_store import ResultStore

_BORROWED_CHARACTERS = 150_000  # of right answers, for one question
_LONGEST_LENDER = 30_000  # characters; a longer answer would use up its classmates' time


def right_answers(
    questions: Collection[str], submissions: Iterable[str], store: ResultStore, matcher: Matcher
) -> dict[str, list[dict[str, SourceFile]]]:
    """For each question, some of the class's right answers. The same class gives the same."""
    right: dict[str, list[dict[str, SourceFile]]] = {name: [] for name in questions}
    room = dict.fromkeys(questions, _BORROWED_CHARACTERS)
    for submission in sorted(set(submissions)):
        work = store.work(submission)
        # The judge parses what it borrows, so only code that a worker has compiled is safe.
        if not work or any(SYNTAX_ERROR_NOTE in note for note in work.notes):
            continue
        wanted = [q for q in work.questions if room.get(q.name, 0) > 0]
        if names := [q.name for q in wanted if q.passed]:
            sources = matcher.match(store.files(submission)).sources
            size = sum(len(file.text) for file in sources.values())
            for name in names if size <= _LONGEST_LENDER else ():
                right[name].append(sources)
                room[name] -= size
        if max(room.values()) <= 0:
            break
    return right
