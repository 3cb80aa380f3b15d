"""Refuses a run that looks like an accident, before it changes anything in the output folder."""

from collections.abc import Iterable

from autograder.common.errors import UsageError
from autograder.intake.entries import Entry

from .folder import OutputFolder

_MOST_NAMED = 3


def refuse_other_secret(folder: OutputFolder, seed: str) -> None:
    result_store = folder.result_store
    earlier = next(filter(None, map(result_store.published, result_store.students())), None)
    if earlier and earlier.seed != seed:
        raise UsageError(
            f"The marks in {folder.path} come from another secret. Run this in the course folder, "
            "or with the ARAD_HOME, that the class was graded with. To grade everyone again on "
            "other cases, add --new-secret."
        )


def refuse_dropping_most(folder: OutputFolder, entries: Iterable[Entry]) -> None:
    """Refuse a download that has no work from most of the students who are already graded.

    It counts work and not entries, because a roster lists even those whom the download lacks.
    """
    result_store = folder.result_store

    def had_work(student: str) -> bool:
        grade_record = result_store.published(student)
        return bool(grade_record and grade_record.submission)

    has_work = {entry.student for entry in entries if not (entry.missing or entry.problem)}
    students = result_store.students()
    dropped = sorted(each for each in students if each not in has_work and had_work(each))
    if dropped and 2 * len(dropped) > (graded := sum(map(had_work, students))):
        raise UsageError(
            f"This download has no work from {len(dropped)} of the {graded} students who are "
            f"graded in {folder.path}, such as {', '.join(map(repr, dropped[:_MOST_NAMED]))}. "
            "Nothing was changed. If it is the right download, add --drop-students."
        )
