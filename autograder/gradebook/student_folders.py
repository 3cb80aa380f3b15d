"""Writes each student's `result.json` and `feedback.html`, on several cores in a large class."""

import json
from pathlib import Path
from typing import NamedTuple

from autograder.common.processes import forked_map

from .changes import Provenance
from .folder import OutputFolder
from .grades import Grade
from .pages.records import result_record
from .pages.rendering import render

_MOST_WAITING = 500  # so that memory does not grow with the class
_LEAST_FOR_A_PROCESS = 20


class StudentFolder(NamedTuple):
    place: Path
    inputs: bytes  # all that its files depend on
    grade: Grade
    provenance: Provenance
    code: dict[str, str]


class StudentFolders:
    def __init__(self, folder: OutputFolder, jobs: int) -> None:
        self.folder = folder
        self.jobs = jobs
        self.waiting: list[StudentFolder] = []

    def add(self, student: StudentFolder) -> None:
        self.waiting.append(student)
        if len(self.waiting) == _MOST_WAITING:
            self.flush()

    def flush(self) -> None:
        jobs = min(self.jobs, len(self.waiting) // _LEAST_FOR_A_PROCESS)
        list(forked_map(self._write, self.waiting, jobs))
        for student in self.waiting:
            self.folder.set_current(student.place, student.inputs)
        self.waiting.clear()

    def _write(self, student: StudentFolder) -> None:
        place, _, grade, provenance, code = student
        record = json.dumps(result_record(grade, provenance), indent=1) + "\n"
        page = render("feedback.html", result=grade.result, grade=grade, code=code)
        self.folder.write(place / "result.json", record.encode())
        self.folder.write(place / "feedback.html", page)
