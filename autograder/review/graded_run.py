"""What the last run of `arad grade` left for the desk. It is only read."""

import contextlib
import sqlite3
import zlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from autograder.common.disk import digest
from autograder.common.errors import UsageError
from autograder.gradebook.changes import GradeRecord
from autograder.gradebook.folder import require_graded, result_store_path
from autograder.gradebook.grades import Grade, Lateness
from autograder.gradebook.history import History
from autograder.gradebook.pages.report import ClassReport
from autograder.gradebook.recovery import Safeguard
from autograder.gradebook.snapshot import Student, load_snapshot
from autograder.portable.results import Result

from .sheets import version_of


@dataclass(frozen=True)
class Work:
    """What the last run of `arad grade` knew of one student."""

    student: Student
    outline: Result  # the tests' marks, without their explanations
    published: GradeRecord

    @property
    def submission(self) -> str:
        return self.published.submission or ""


@dataclass(frozen=True)
class AlikeGroup:
    question: str
    title: str
    detail: str
    is_edit: bool  # whether `detail` is an edit that fixes the fault, as a diff
    students: list[str]

    @property
    def key(self) -> str:
        return digest([self.question, self.title, self.students[0]])[:12]


class GradedRun:
    """The last finished run. It is read from the store's copy, so the next run is free to start."""

    def __init__(self, out: Path) -> None:
        self.out = out
        self.path = Safeguard(result_store_path(out)).copy
        require_graded(out)
        with self._store() as store:
            self.version = version_of(self.path)
            if not (snapshot := load_snapshot(store)):
                raise self._unusable()
            self.snapshot, self.roster_ids = snapshot, snapshot.roster_ids
            self.works = {each.id: self._work(store, each) for each in snapshot.students}
        self.files = digest(work.submission for work in self.works.values())[:12]
        self._teams = defaultdict(list)
        for student in snapshot.students:
            self._teams[student.team].append(student.id)

    @contextlib.contextmanager
    def _store(self) -> Iterator[History]:
        if not self.path.is_file():
            raise self._unusable()
        try:
            store = History(self.path, read_only=True)
            with contextlib.closing(store.database):
                yield store
        except (sqlite3.Error, zlib.error) as error:
            raise self._unusable() from error

    def _unusable(self) -> UsageError:
        return UsageError(f"Run `arad grade` with --out {self.out} once more, to prepare the desk.")

    def _work(self, store: History, student: Student) -> Work:
        outline, published = store.outline(student.id), store.published(student.id)
        if not outline or not published:
            raise self._unusable()
        return Work(student, outline, published)

    def result(self, student: str) -> Result:
        """Return the tests' result with all its explanations."""
        with self._store() as store:
            return store.result(student) or self.works[student].outline

    def code(self, student: str) -> dict[str, str]:
        with self._store() as store:
            return store.code(student)

    def team(self, student: str) -> list[str]:
        """Return everyone who shares the student's work, the student included."""
        team = self.works[student].student.team
        return self._teams[team] if team else [student]

    @cached_property
    def alike(self) -> list[AlikeGroup]:
        """Group the students by how they fail each question, the largest group first.

        These are the class report's groups, but each is about one question, so that a mark which
        is given to a group suits everyone in it.
        """
        reports: dict[str, ClassReport] = defaultdict(lambda: ClassReport("", 0))
        with self._store() as store:
            for student, work in self.works.items():
                if work.outline.score in (None, work.outline.max_score):
                    continue
                result, entry = store.result(student) or work.outline, work.student.entry
                for question in result.questions:
                    if question.score < question.max_score:
                        alone = replace(result, questions=[question])
                        reports[question.name].add(Grade(alone, alone, "", [], Lateness()), entry)
        groups = [
            AlikeGroup(
                question,
                each.title,
                each.detail,
                each.kind == "edit",
                [row.grade.student for row in each.rows],
            )
            for question, report in reports.items()
            for each in report.fault_groups
        ]
        return sorted(groups, key=lambda group: -len(group.students))

    def alike_group(self, key: str) -> AlikeGroup | None:
        return next((group for group in self.alike if group.key == key), None)
