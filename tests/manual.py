"""What a reader of the manual has at hand: the files that it names, and the steps in its prose."""

import os
import re
import shutil
import sys
from pathlib import Path

from openpyxl import load_workbook

from autograder.course.lookup import BUNDLED, find_assignment
from autograder.course.package import student_sources
from autograder.course.scaffold import start_course
from autograder.release.build import kit_files, write_kit
from autograder.release.notebook_layout import dumps, notebook_document
from tests.autograder.exams.scanning.hall import Script, save
from tests.autograder.intake.helpers import CANVAS, zipped
from tests.autograder.services.services import commit

PROJECT = Path(__file__).parents[1]
GRADEBOOK = CANVAS.partition('"Núñez')[0]  # Jane Doe's row alone


def write(path, content):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())


def solved_files():
    return student_sources(find_assignment("search"), solved=True)


def solved_folder(path):
    for name, text in solved_files().items():
        write(path / name, text)


def solved_notebook(path):
    write(path, dumps(notebook_document(find_assignment("search"), solved=True)))


def canvas_download(path):
    files = enumerate(solved_files().items(), 88310)
    write(path, zipped({f"doejane_4021_{n}_{name}": text for n, (name, text) in files}))


def listed_repositories(path):
    """A repository that is not on GitHub is fetched at a deadline only if its row has a commit."""
    named = commit(Path("search-ann"), solved_files())
    write(path, f"student,repository,commit\nann,{Path('search-ann').resolve()},{named}\n")


def one_sample(path):
    """Of the bundled class that `path` names."""
    samples = BUNDLED / path.parent.name / "samples"
    first = min(each for each in samples.iterdir() if each.is_dir() and each.name[0] != "_")
    shutil.copytree(first, path / first.name)


# Each is made when a command first names it, unless an earlier command has made it.
FILES = {
    "ann": solved_folder,
    "submissions": lambda path: solved_folder(path / "ann"),
    "submissions.zip": canvas_download,
    "search.ipynb": solved_notebook,
    "downloads": lambda path: solved_notebook(path / "ann.ipynb"),
    "gradebook.csv": lambda path: write(path, GRADEBOOK),
    "canvas.csv": lambda path: write(path, GRADEBOOK.replace("Search", "Midterm")),
    "class.csv": lambda path: write(path, "id,name\n4021,Jane Doe\n"),
    "repositories/search.csv": listed_repositories,
    "CLASSROOM/autograders/search": lambda path: path.mkdir(parents=True),
    **{f"assignments/{name}/samples": one_sample for name in ("search", "games", "mdp", "csp")},
}


def be_in_a_checkout_that_is_set_up(page):
    for name in ("Makefile", "pyproject.toml"):
        shutil.copy(PROJECT / name, name)
    write(".venv/installed", "")
    write(".venv/developing", "")
    Path(".venv/bin").symlink_to(Path(sys.executable).parent)
    one_sample(Path("assignments/search/samples"))


def be_in_a_course(page):
    start_course(Path())
    use_the_cases_of_the_tests()


def use_the_cases_of_the_tests():
    """Give this course the tests' own secret and cases, which are slow to draw."""
    others = shutil.ignore_patterns("trusted", ".*")
    shutil.copytree(os.environ["ARAD_HOME"], ".", ignore=others, dirs_exist_ok=True)


def be_in_the_example_course(page):
    shutil.copytree(PROJECT / "examples/course", ".", dirs_exist_ok=True)


def be_in_a_solved_kit(page):
    write_kit(kit_files(find_assignment("search"), solved=True), Path())


def save_the_course_settings(page):
    write("course.toml", re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1])


def type_in_answers(page):
    book = load_workbook("midterm/answers.xlsx")
    sheet = book.worksheets[0]
    header = [cell.value for cell in sheet[1]]
    row = {"Student": "4021", "Paper": "A"} | {h: "award full" for h in header if h[0] == "Q"}
    for column, heading in enumerate(header, 1):
        sheet.cell(2, column, row.get(heading))
    book.save("midterm/answers.xlsx")


def scan_a_script(page):
    save("copier.pdf", *Script("midterm/print.pdf", 0, 1, "midterm").sign("4021").pages)


def set_the_exchange(page):
    Path("exchange").mkdir()
    with Path("nbgrader_config.py").open("a") as config:
        config.write(f"c.Exchange.root = {str(Path('exchange').resolve())!r}\n")


def have_a_submission(page):
    """As `nbgrader submit` leaves it."""
    (course,) = Path("exchange").iterdir()
    time = "2027-02-01 12:00:00.000000 UTC"
    folder = course / "inbound" / f"{Path().owner()}+search+{time}+x"
    solved_notebook(folder / "search.ipynb")
    write(folder / "timestamp.txt", time)
    write(folder / "submission_secret.txt", "x")


# By page, each is done once, before the first command that starts with these words.
STEPS = {
    "README.md": {"make demo": be_in_a_checkout_that_is_set_up},
    "docs/authoring.md": {"arad": be_in_a_course},
    "docs/bank-kinds.md": {"arad": be_in_a_course},
    "docs/ci.md": {"arad ci workflow": be_in_a_course},
    "docs/course.md": {"arad course": save_the_course_settings},
    "docs/exams.md": {"arad mark": type_in_answers},
    "docs/notebooks.md": {
        "nbgrader release_assignment": set_the_exchange,
        "nbgrader collect": have_a_submission,
    },
    "docs/scanning.md": {"arad scan": scan_a_script},
    "docs/students.md": {"python -m pytest": be_in_a_solved_kit},
    "examples/course/README.md": {"arad": be_in_the_example_course},
}
