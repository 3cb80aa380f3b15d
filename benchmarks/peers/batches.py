"""The graders that take a whole class: Arad and nbgrader."""

import contextlib
import json
import os
import shutil
import sqlite3
import subprocess
from pathlib import Path
from typing import Any

from ..usage import ARAD
from .grader import BIN, CHECK_SECONDS, Grader, write
from .processes import CORES, Command
from .task import CHECKS, SOLUTION


class Arad(Grader):
    """Each check is a rubric line with one case. Like the peers, it locates no faults."""

    name, class_size, locate = "Arad", 200, "nowhere"
    TEST = """
@check("{check.name}", on="{check.name}")
def test_{check.name}(run):
    assert run.answer == {check.expected!r}
"""

    def set_up(self) -> None:
        os.environ["ARAD_HOME"] = str(self.home.parent / "home")
        lines, points, questions = "", "", ""
        for function in dict.fromkeys(check.function for check in CHECKS):
            own = [check for check in CHECKS if check.function == function]
            lines += "".join(f"{c.name}.basic = {json.dumps(c is own[0])}\n" for c in own)
            points += "".join(f"{function}.points.{c.name} = 1\n" for c in own)
            cases = (f"Cases({c.name!r}, examples=[{c.arguments!r}])" for c in own)
            questions += f"Question({function!r}, [{', '.join(cases)}]),\n"
        tests = "".join(self.TEST.format(check=check) for check in CHECKS)
        files = {
            "assignment.toml": f"format = 1\n[lines]\n{lines}[questions]\n{points}",
            "solution/routes.py": SOLUTION,
            "public/test_routes.py": f"from autograder.portable.checks import check\n{tests}",
            "hidden/questions.py": "from autograder.authoring import Cases, Question\n"
            f"QUESTIONS = [{questions}]",
        }
        for name, text in files.items():
            write(self.home / "assignments" / "paths" / name, text)
        subprocess.run([ARAD, "init", self.home], check=True, capture_output=True)
        write(self.home / "course.toml", f"[assignments.paths]\nlocate = '{self.locate}'\n")

    def commands(self, sources: dict[str, str], folder: Path) -> list[Command]:
        for student, source in sources.items():
            write(folder / "class" / student / "routes.py", source)
        grade = [ARAD, "--course", self.home, "grade", "paths", "class"]
        return [Command([*grade, "--out", "out", "--jobs", CORES], folder)]

    def score(self, student: str, folder: Path) -> float | None:
        path = folder / "out" / "students" / student / "result.json"
        return json.loads(path.read_text())["score"] if path.exists() else None


class AradLocating(Arad):
    """The default. A slip may earn more here than from the peers, so only whole lines count."""

    name, locate = "Arad, locating", "everywhere"

    def score(self, student: str, folder: Path) -> float | None:
        path = folder / "out" / "students" / student / "result.json"
        questions = json.loads(path.read_text())["questions"].values()
        return sum(line["status"] == "passed" for q in questions for line in q["lines"].values())


class Nbgrader(Grader):
    """It grades a batch in one process, so each core gets a copy of the course and a share."""

    name, class_size = "nbgrader", 16
    CONFIG = f"""\
c.CourseDirectory.course_id = "ai"
c.Execute.timeout = {CHECK_SECONDS}
c.ClearSolutions.enabled = False
"""
    SCORE = """
        SELECT sum(auto_score) FROM grade
        JOIN submitted_notebook ON submitted_notebook.id = grade.notebook_id
        JOIN submitted_assignment ON submitted_assignment.id = submitted_notebook.assignment_id
        WHERE student_id = ?
    """

    def set_up(self) -> None:
        write(self.home / "nbgrader_config.py", self.CONFIG)
        write(self.home / "source" / "paths" / "routes.ipynb", _notebook(SOLUTION))
        generate = [BIN / "nbgrader", "generate_assignment", "paths", "--quiet"]
        subprocess.run(generate, cwd=self.home, check=True)

    def commands(self, sources: dict[str, str], folder: Path) -> list[Command]:
        courses = [folder / f"course{core}" for core in range(min(CORES, len(sources)))]
        for course in courses:
            shutil.copytree(self.home, course)
        for number, (student, source) in enumerate(sources.items()):
            submitted = courses[number % CORES] / "submitted"
            write(submitted / student / "paths" / "routes.ipynb", _notebook(source))
        return [Command([BIN / "nbgrader", "autograde", "paths"], course) for course in courses]

    def score(self, student: str, folder: Path) -> float | None:
        for graded in folder.glob(f"*/autograded/{student}/paths/routes.ipynb"):
            with contextlib.closing(sqlite3.connect(graded.parents[3] / "gradebook.db")) as book:
                return book.execute(self.SCORE, [student]).fetchone()[0]
        return None


def _notebook(source: str) -> str:
    """A cell for each of the source's functions, as a notebook would have, then the checks."""
    parts = enumerate(source.split("\n\n\n"))
    cells = [_cell(f"answer{number}", part, solution="def " in part) for number, part in parts]
    cells += [_cell(c.name, c.assertion, grade=True, locked=True, points=1) for c in CHECKS]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = {"nbformat": 4, "nbformat_minor": 5, "metadata": {"kernelspec": kernel}}
    return json.dumps(notebook | {"cells": cells})


def _cell(name: str, source: str, **role: Any) -> dict[str, Any]:
    plain = {"grade": False, "solution": False, "locked": False, "schema_version": 3}
    return {
        "id": name,
        "cell_type": "code",
        "source": source,
        "outputs": [],
        "execution_count": None,
        "metadata": {"nbgrader": plain | role | {"grade_id": name}} if any(role.values()) else {},
    }
