"""Marks and time for each sample class, as packages and as the same code in used notebooks."""

import json
import os
import sys
import tempfile
import time
from pathlib import Path, PurePosixPath

from autograder.cli.grade import load_grader
from autograder.course.lookup import BUNDLED, bundled_names
from autograder.grading.grader import Grader
from autograder.intake.files import Files, Refused, read_files
from autograder.release.notebook_layout import notebook_document
from tests.autograder.intake.notebooks import cells_of

PICTURE = {"output_type": "display_data", "metadata": {}, "data": {"image/png": "A" * 20_000}}


def as_notebook(grader: Grader, files: Files) -> Files:
    """The released notebook, with an output in each cell and the student's code after it."""
    assignment = grader.suite.assignment
    document = notebook_document(assignment)
    sources = grader.matcher.match(files).sources.values()
    theirs = {f"{assignment.name}/{name}" for name in assignment.student_files}
    checks = [cell for cell in document["cells"] if cell["id"].startswith("check-")]
    cells = [cell for cell in document["cells"] if cell not in checks]
    for text in dict.fromkeys(file.text for file in sources if file.filename in theirs):
        cells += cells_of(text, assignment.name)
        cells += [c for c in checks if f" {c['id'].removeprefix('check-')}(" in text]
    document["cells"] = [cell | {"outputs": [PICTURE]} for cell in cells]
    helpers = {PurePosixPath(f.filename): f.text for f in sources if f.filename not in theirs}
    sheets = {path: text for path, text in files.items() if path.suffix == ".txt"}
    return helpers | sheets | {PurePosixPath(f"{assignment.name}.ipynb"): json.dumps(document)}


def timed(grader: Grader, files: Files) -> tuple[float, list[float]]:
    began = time.perf_counter()
    result = grader.grade("", files)
    return time.perf_counter() - began, [question.score for question in result.questions]


def report(name: str) -> None:
    grader = load_grader(name)
    packages, notebooks, differing = [], [], []
    for path in sorted((BUNDLED / name / "samples").iterdir()):
        try:
            files = read_files(path)
            notebook = as_notebook(grader, files)
        except Refused:
            continue
        (package_time, expected), (notebook_time, marks) = (
            timed(grader, form) for form in (files, notebook)
        )
        packages.append(package_time)
        notebooks.append(notebook_time)
        differing += [path.stem] if marks != expected else []
    count = len(packages)
    print(
        f"{name:8}{count:9}{sum(packages) / count:11.3f}{sum(notebooks) / count:12.3f}"
        f"{sum(notebooks) / sum(packages):7.2f}  {', '.join(differing) or 'none'}"
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.setdefault("ARAD_HOME", str(Path(folder, "home")))
        print("        students  package s  notebook s  ratio  marks differ")
        for name in sys.argv[1:] or bundled_names():
            report(name)


if __name__ == "__main__":
    main()
