"""Time and memory to print 300 individual ten-question exams, and then to mark them.

Printing includes the keys, the worked solutions and the one file that holds every paper.
"""

import csv
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

from autograder.exams.stored import read_paper, read_record
from problem_bank.paper.booklet import labelled_fields

STUDENTS = 300
SECONDS, MEGABYTES = 60, 1000  # the targets for printing
ARAD = str(Path(sys.executable).with_name("arad"))


def measure(folder: Path, *arguments: str) -> str:
    """Wall time, CPU time, and the most memory that the command's processes held together."""
    environment = {**os.environ, "ARAD_HOME": str(folder / "home")}
    before, start, peak = os.times(), time.perf_counter(), 0
    process = psutil.Popen(
        [ARAD, *arguments], cwd=folder, env=environment, stdout=subprocess.DEVNULL
    )
    while process.poll() is None:
        try:
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        except psutil.NoSuchProcess:
            continue
        time.sleep(0.1)
    wall, after = time.perf_counter() - start, os.times()
    if process.returncode:
        sys.exit(f"arad {arguments[0]} failed")
    cpu = (
        after.children_user + after.children_system - before.children_user - before.children_system
    )
    return f"{wall:5.1f} s wall {cpu:6.1f} s CPU {peak / 1e6:6.0f} MB"


def answer(exam: Path) -> None:
    """Each student gets a different fifth of the answers wrong."""
    with (exam / "answers.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    for turn, (row, issued) in enumerate(zip(rows, read_record(exam).papers, strict=True)):
        for number, question in enumerate(read_paper(exam, issued).questions, 1):
            fields = labelled_fields(number, question.problem).items()
            for place, (label, cell) in enumerate(fields, turn):
                wrong = cell.distractors(1) if place % 5 == 0 else []
                row[f"Q{label}"] = cell.show(wrong[0] if wrong else cell.key)
    with (exam / "answers.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)


def main() -> None:
    print(f"{STUDENTS} midterms; the target for printing is {SECONDS} s and {MEGABYTES} MB")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        people = "".join(f"s{number:03},Student {number}\n" for number in range(STUDENTS))
        (folder / "roster.csv").write_text(f"ID,Name\n{people}", "utf-8")
        print("arad exam", measure(folder, "exam", "midterm", "--roster", "roster.csv"), flush=True)
        answer(folder / "midterm")
        print("arad mark", measure(folder, "mark", "midterm"))


if __name__ == "__main__":
    main()
