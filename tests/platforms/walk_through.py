"""Uses Arad as a course would, with whichever Python runs this file, and checks what comes out.

`make wine` and `make gvisor` run it. On a Mac or on Windows, run `python -m
tests.platforms.walk_through` from Arad's folder. Further arguments go to the commands that grade.
"""

import csv
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
ENDLESS = "\nwhile True: pass\n"
NEWER = '\ntype Unused = int\nprint(f"{"a"}")\n'


def arad(*arguments, status=0):
    print("arad", *arguments, flush=True)
    start = "from autograder.cli import app; app()"
    done = subprocess.run([sys.executable, "-c", start, *arguments], stdin=subprocess.DEVNULL)
    assert done.returncode == status, f"It exited with {done.returncode}."


def hand_in(student, source, added=""):
    shutil.copytree(source, f"class/{student}", copy_function=shutil.copyfile)
    for file in Path("class", student).glob("*.py"):
        if added and file.name != "__init__.py":
            file.write_text(file.read_text("utf-8") + added, "utf-8")


def walk_through(options):
    arad("init", "a course")
    os.chdir("a course")
    arad("new", "week")
    arad("release", "week", "--out", "kit")
    arad("release", "week", "--out", "notebook", "--notebook", "--solution")
    solution = "assignments/week/solution"
    hand_in("right", solution)
    hand_in("endless", solution, ENDLESS)
    hand_in("newer", solution, NEWER)
    hand_in("notebook", "notebook")
    hand_in("blank", "kit")
    for _ in range(2):  # the second run replaces the first one's files
        arad("grade", "week", "class", "--out", "marks", "--jobs", "2", *options)
    with Path("marks/grades.csv").open(encoding="utf-8-sig", newline="") as file:
        scores = {row["student"]: float(row["score"]) for row in csv.DictReader(file)}
    assert scores == {"right": 10, "endless": 10, "newer": 10, "notebook": 10, "blank": 0}, scores
    arad("replay", "marks", "right", *options)
    arad("check", "week", "class/right", "--no-sandbox")
    arad("test", "week", "--submission", "class/right", "-q", *options)
    arad("verify", "week", "--no-mutants", "--jobs", "1", *options)
    arad("exam", "midterm", "--versions", "2", "--out", "exam")
    assert list(Path("exam").rglob("*.pdf")), "The exam has no PDF."
    print("Every step passed.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="arad-", ignore_cleanup_errors=True) as scratch:
        os.environ.update(ARAD_HOME=str(Path(scratch, "home")), PYTHONPATH=str(PROJECT))
        os.chdir(scratch)
        try:
            walk_through(sys.argv[1:])
        finally:
            os.chdir(PROJECT)
