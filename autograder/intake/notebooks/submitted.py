"""Finds the notebook in a submission, and the answers in it."""

from dataclasses import dataclass
from pathlib import PurePosixPath

from autograder.course.assignment import Assignment
from autograder.portable.source import defined_names
from autograder.portable.student_code import SourceFile

from ..files import Files, Refused, of_kind
from ..kinds import FileKind, original_name
from ..names import copy_number
from .answers import Notebook
from .cells import Cell, Unreadable, plain_text, read_cells, within_limits
from .modules import modules, remarks, written_files
from .opening import opening

MAX_NOTEBOOKS = 20


@dataclass
class HandedIn:
    path: PurePosixPath
    notebook: Notebook
    notes: list[str]

    def written_files(self) -> dict[PurePosixPath, str]:
        return {self.path.parent / n: text for n, text in written_files(self.notebook).items()}


class NotebookReader:
    def __init__(self, assignment: Assignment) -> None:
        self.package = assignment.name
        self.files = {rubric.name: rubric.file for rubric in assignment.rubrics}
        self.opening = opening(assignment)

    def choose(self, files: Files) -> HandedIn | None:
        """Return the notebook that holds the work, whatever a platform or a student called it."""
        paths = list(of_kind(files, FileKind.NOTEBOOK))
        if len(paths) > MAX_NOTEBOOKS:
            raise Refused(f"It holds more than {MAX_NOTEBOOKS} notebooks.")
        read, faults = {}, {}
        for path in paths:
            try:
                read[path] = Notebook(read_cells(path.name, files[path]), self.files, self.opening)
            except Unreadable as error:
                faults[path] = f"{path} {error}."
        worked_on = [path for path in read if read[path].answered()]
        if faults and not worked_on and not self._answered_in_files(files):
            raise Refused(next(iter(faults.values())))
        if not read:
            return None
        best = self._best(worked_on or list(read), read)
        notes = [f"{path} was not graded, since {best} was." for path in worked_on if path != best]
        return HandedIn(best, read[best], [*faults.values(), *notes][:5])

    def _best(
        self, paths: list[PurePosixPath], read: dict[PurePosixPath, Notebook]
    ) -> PurePosixPath:
        def merit(path: PurePosixPath) -> tuple[int, ...]:
            named = original_name(path.name).lower() == f"{self.package}.ipynb".lower()
            return len(read[path].answered()), named, copy_number(path), -len(path.parts)

        return max(sorted(paths), key=merit)

    def _answered_in_files(self, files: Files) -> bool:
        return any(map(self.answered, of_kind(files, FileKind.PYTHON).values()))

    def answered_in_notebook(self, text: str) -> list[str]:
        """Return the questions that a notebook answers. One that cannot be read may answer any."""
        try:
            return Notebook(read_cells("", text), self.files, self.opening).answered()
        except Unreadable:
            return list(self.files)

    def answered(self, text: str) -> list[str]:
        """Return the questions for which a Python file has more than a stub."""
        if not any(question in text for question in self.files):
            return []
        try:
            return Notebook(within_limits([Cell("", plain_text(text))]), self.files, "").answered()
        except Unreadable:  # it is too large to analyse, so it cannot be a mere stub
            return [name for name in defined_names(text) if name in self.files]

    def outdoes(self, handed: HandedIn, file: str, rival: PurePosixPath | None, text: str) -> bool:
        """Return whether to take the questions of `file` from the notebook and not from `rival`.

        The one with more answers wins. On a tie the kit's own file does, but not a script that
        was exported from the notebook.
        """

        def count(answered: list[str]) -> int:
            return sum(self.files[question] == file for question in answered)

        here, there = count(handed.notebook.answered()), count(self.answered(text))
        if not here and not there:
            return bool(handed.notebook.homes) and not defined_names(text)
        wins = here > there or (here == there and not (rival and rival.name == file))
        if here and there:
            graded, other = (handed.path, rival) if wins else (rival, handed.path)
            handed.notes.append(f"{graded} and {other} both answer {file}. The first was graded.")
        return wins

    def sources(self, handed: HandedIn, taken: list[str]) -> dict[str, SourceFile]:
        """Return the modules that stand for the files `taken`."""
        files = {question: file for question, file in self.files.items() if file in taken}
        handed.notes += remarks(handed.notebook, files)
        return modules(handed.notebook, self.package, files, handed.path.name)
