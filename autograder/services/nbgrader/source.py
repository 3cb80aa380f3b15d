"""Adds an assignment to an nbgrader course. This needs no nbgrader."""

import re
from pathlib import Path

from autograder.course.assignment import Assignment
from autograder.release.build import write_kit
from autograder.release.notebook import notebook_kit_files
from autograder.release.notebook_layout import (
    Json,
    answer_id,
    cell,
    cell_id,
    check_id,
    dumps,
    notebook_document,
)

CONFIG = "nbgrader_config.py"

_STUB = re.compile(r"^( +)raise NotImplementedError$", re.MULTILINE)
_DELIMITED = r"\1### BEGIN SOLUTION\n\g<0>\n\1### END SOLUTION"

_SETTINGS = """\
c = get_config()
c.CourseDirectory.course_id = {course_id!r}
# Where students fetch and submit. All must be able to write there.
# c.Exchange.root = "/usr/local/share/nbgrader/exchange"
"""

_GUARD = '''

def leave_to_arad(notebook, resources):
    """`nbgrader autograde` would run students' code unconfined, and wipe Arad's marks."""
    if resources["nbgrader"]["assignment"] in ARAD_ASSIGNMENTS:
        raise RuntimeError("Arad marks this assignment. Run `arad nbgrader grade` instead.")
    return notebook, resources


ARAD_ASSIGNMENTS = []
get_config().Autograde.sanitize_preprocessors.prepend([leave_to_arad])
'''

_EXPORT = '''

from nbgrader.plugins import CsvExportPlugin


class ExportSettledMarks(CsvExportPlugin):
    """Leaves out Arad's marks that need a manual grade, where nbgrader would write a 0."""

    def export(self, gradebook):
        super().export(gradebook)
        held = {
            (assignment.name, submission.student_id)
            for assignment in gradebook.assignments
            if assignment.name in ARAD_ASSIGNMENTS
            for submission in assignment.submissions
            for notebook in submission.notebooks
            if any(g.needs_manual_grade and g.manual_score is None for g in notebook.grades)
        }
        with open(self.to or "grades.csv", "r+") as file:
            rows = file.readlines()
            file.seek(0)
            for row in rows:
                assignment, _, _, student = [*row.split(","), "", "", ""][:4]
                if (assignment, student) in held:
                    self.log.warning("Left out %s, whose %s needs a grade.", student, assignment)
                else:
                    file.write(row)
            file.truncate()


get_config().ExportApp.setdefault("plugin_class", ExportSettledMarks)
'''


def add_to_course(assignment: Assignment, course: Path) -> None:
    """Writes `source/ASSIGNMENT/`, which holds no solution: nbgrader releases what is there."""
    files = notebook_kit_files(assignment)
    files = {path: text for path, text in files.items() if not path.startswith(".git")}
    files[f"{assignment.name}.ipynb"] = dumps(source_document(assignment))
    write_kit(files, course / "source" / assignment.name)
    config = course / CONFIG
    if not config.exists():
        course_id = re.sub(r"[^\w-]", "-", course.resolve().name)
        config.write_text(_SETTINGS.format(course_id=course_id), "utf-8")
    configure(assignment, config)


def configure(assignment: Assignment, config: Path) -> None:
    """Adds to nbgrader's settings whatever they lack for `assignment`."""
    # Appended as bytes, so that whatever the instructor has there stays as it is.
    written, listing = config.read_bytes(), f"ARAD_ASSIGNMENTS.append({assignment.name!a})"
    with config.open("ab") as file:
        if b"def leave_to_arad" not in written:
            file.write(_GUARD.encode())
        if b"class ExportSettledMarks" not in written:
            file.write(_EXPORT.encode())
        if listing.encode() not in written:
            file.write(f"\n{listing}\n".encode())


def points_by_question(assignment: Assignment) -> dict[str, float]:
    return {each.name: each.points for each in assignment.questions}


def source_document(assignment: Assignment) -> Json:
    """Make nbgrader's source notebook. Points go on answer cells, since check cells never fail."""
    document, points = notebook_document(assignment), points_by_question(assignment)
    cells = {each["id"]: each for each in document["cells"]}
    for rubric in assignment.rubrics:
        answer = cells[answer_id(rubric.name)]
        answer["source"], stubs = _STUB.subn(_DELIMITED, answer["source"])
        if not stubs:  # a class with no methods. Without delimiters, nbgrader empties a cell
            answer["source"] = answer["source"].removesuffix("pass") + "raise NotImplementedError"
            answer["source"] = _STUB.sub(_DELIMITED, answer["source"])
        _register(answer, rubric.name, grade=True, solution=True, points=points[rubric.name])
        _register(cells[check_id(rubric.name)], check_id(rubric.name), locked=True)
    for question in assignment.written:
        text = f"**{question.name}** is in `written.html`. Answer it in `answers.txt`."
        task = cell("markdown", answer_id(question.name), text)
        _register(task, question.name, task=True, locked=True, points=question.points)
        document["cells"].insert(-2, task)
    return document


def _register(target: Json, name: str, **settings: float) -> None:
    plain = {"grade": False, "solution": False, "locked": False, "task": False}
    target["metadata"]["nbgrader"] = {"schema_version": 3, "grade_id": cell_id(name)}
    target["metadata"]["nbgrader"] |= plain | settings
