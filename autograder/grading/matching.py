"""Works out which of a submission's files is which module."""

import re
from dataclasses import dataclass
from pathlib import PurePosixPath

from autograder.assignment.model import Assignment
from autograder.assignment.package import given_sources, student_sources
from autograder.notebooks.submitted import NotebookReader
from autograder.portable.candidate import SourceFile
from autograder.portable.source import defined_names
from autograder.submissions.files import Files, Refused
from autograder.submissions.names import copy_number, uncopied

_IMPORT_LINE = re.compile(r"^\s*(?:from|import)\s.*", re.MULTILINE)


@dataclass(frozen=True)
class Submission:
    sources: dict[str, SourceFile]  # by module name
    notes: list[str]


class Matcher:
    def __init__(self, assignment: Assignment) -> None:
        self.package = assignment.name
        self.questions = assignment.student_files
        self.given = given_sources(assignment)
        self.stubs = student_sources(assignment)
        self.notebooks = NotebookReader(assignment)

    def match(self, files: Files) -> Submission:
        notebook = self.notebooks.choose(files)
        files = (notebook.written_files() if notebook else {}) | files
        files = {
            path: re.sub(r"\r\n?", "\n", text)
            for path, text in files.items()
            if path.suffix.lower() == ".py"
        }
        sources: dict[str, SourceFile] = {}
        notes = [] if files or notebook else ["No Python file was handed in."]
        used, in_notebook = set(), []
        for name in self.questions:
            path = self._choose(name, files)
            if notebook and self.notebooks.outdoes(
                notebook, name, path, files[path] if path else ""
            ):
                in_notebook.append(name)
                continue
            if path:
                used.add(path)
                notes += self._passed_over(name, path, files)
            if path and path.name != name:
                notes.append(f"{path} was graded as {self.package}/{name}.")
            elif (files or notebook) and not path:
                notes.append(f"{name} was not handed in.")
            text = files[path] if path else self.stubs[name]
            sources[f"{self.package}.{name[:-3]}"] = SourceFile(f"{self.package}/{name}", text)
        folders = {path.parent for path in used}
        for path, text in files.items():
            edited = path.name in self.given and text.strip() != self.given[path.name].strip()
            if edited and path.parent in folders and text.strip():
                notes.append(f"{path.name} is given code, so its original was used.")
        if notebook:
            sources |= self.notebooks.sources(notebook, in_notebook)
            folders |= {notebook.path.parent, notebook.path.parent / self.package}
            notes += notebook.notes
        self._add_helpers(sources, files, folders)
        return Submission(sources, notes)

    def _choose(self, name: str, files: Files) -> PurePosixPath | None:
        """The file that holds the work for `name`, whatever a platform or a student called it."""

        def merit(path: PurePosixPath) -> tuple[int, ...]:
            defined = len(set(self.questions[name]) & set(defined_names(files[path])))
            worked_on = defined and files[path].strip() != self.stubs[name].strip()
            exact = path.name.lower() == name
            copy = bool(defined) and uncopied(path.name).lower() == name
            in_place = exact and path.parent.name == self.package
            return bool(worked_on), exact, in_place, copy, copy and copy_number(path), defined

        merits = {path: merit(path) for path in files if path.name not in self.given}
        best = max(merits.values(), default=())
        rivals = [path for path in merits if merits[path] == best]
        if not any(best):
            return None
        if len({files[path] for path in rivals}) > 1:
            raise Refused(f"Either {rivals[0]} or {rivals[1]} could be {name}. Remove one.")
        return rivals[0]

    def _passed_over(self, name: str, chosen: PurePosixPath, files: Files) -> list[str]:
        same = {files[chosen].strip(), self.stubs[name].strip()}
        return [
            f"{path} was not graded, since {chosen} was."
            for path, text in files.items()
            if uncopied(path.name).lower() == name and text.strip() not in same
        ][:3]

    def _add_helpers(
        self, sources: dict[str, SourceFile], files: Files, folders: set[PurePosixPath]
    ) -> None:
        """The student's own modules that their files import, from beside them or the kit's top."""
        nearby = {
            name[:-3]: files[path]
            for place in ({folder.parent for folder in folders}, folders)
            # The last one stands: the exact name, or else the latest copy.
            for path in sorted(files, key=lambda p: (p.name == uncopied(p.name), copy_number(p)))
            for name in [uncopied(path.name)]
            if path.parent in place and name not in self.given and name[:-3] != self.package
        }
        unread = [file.text for file in sources.values()]
        while unread:
            for word in re.findall(r"\w+", " ".join(_IMPORT_LINE.findall(unread.pop()))):
                module = f"{self.package}.{word}"
                if word in nearby and module not in sources:
                    sources[module] = SourceFile(f"{self.package}/{word}.py", nearby[word])
                    unread.append(nearby[word])
