"""Time and memory to print a ten-question exam for 300 students, and then to mark it.

Printing includes the keys, the worked solutions and the one file that holds every paper.
"""

import csv
import os
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

import psutil

from autograder.exams.blank_sheet import all_boxes
from autograder.exams.marking import paper_reader
from autograder.exams.stored import read_record
from problem_bank.paper.booklet import labelled_fields

STUDENTS = 300
PAPERS = {"one each": ("--roster", "roster.csv"), "26 versions": ("--versions", "26")}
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
    """Each student gets a different third of the answers wrong."""
    record, read = read_record(exam), paper_reader(exam)
    rows = []
    for turn, issued in enumerate(islice(cycle(record.papers), STUDENTS)):
        row = {"Student": f"s{turn:03}", "Paper": issued.code}
        for number, question in enumerate(read(issued).questions, 1):
            fields = labelled_fields(number, question.problem).items()
            for place, (label, cell) in enumerate(fields, turn):
                wrong = cell.distractors(1) if place % 3 == 0 else []
                row[label] = cell.show(wrong[0] if wrong else cell.key)
        rows.append(row)
    with (exam / "answers.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, ["Student", "Paper", *all_boxes(record)])
        writer.writeheader()
        writer.writerows(rows)


def main() -> None:
    print(f"{STUDENTS} midterms; the target for printing is {SECONDS} s and {MEGABYTES} MB")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        people = "".join(f"s{number:03},Student {number}\n" for number in range(STUDENTS))
        (folder / "roster.csv").write_text(f"ID,Name\n{people}", "utf-8")
        for out, papers in PAPERS.items():
            printing = measure(folder, "exam", "midterm", *papers, "--out", out)
            print(f"arad exam, {out:11}", printing, flush=True)
            answer(folder / out)
            print(f"arad mark, {out:11}", measure(folder, "mark", out), flush=True)


if __name__ == "__main__":
    main()
