"""Time and memory to print a ten-question exam for 300 students, and then to mark it.

Printing includes the keys, the worked solutions and the one file that holds every paper.
"""

import csv
import os
import tempfile
from itertools import cycle, islice
from pathlib import Path

from autograder.exams.blank_sheet import all_boxes
from autograder.exams.marking import paper_reader
from autograder.exams.stored import read_record
from problem_bank.paper.booklet import labelled_fields

from .usage import arad

STUDENTS = 300
PAPERS = {"one each": ("--roster", "roster.csv"), "26 versions": ("--versions", "26")}
SECONDS, MEGABYTES = 60, 1000  # the targets for printing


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
        os.environ["ARAD_HOME"] = str(folder / "home")
        people = "".join(f"s{number:03},Student {number}\n" for number in range(STUDENTS))
        (folder / "roster.csv").write_text(f"ID,Name\n{people}", "utf-8")
        for out, papers in PAPERS.items():
            printing = arad("exam", "midterm", *papers, "--out", out, cwd=folder)
            print(f"arad exam, {out:11}", printing, flush=True)
            answer(folder / out)
            print(f"arad mark, {out:11}", arad("mark", out, cwd=folder), flush=True)


if __name__ == "__main__":
    main()
