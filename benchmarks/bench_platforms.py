"""Time and memory to take in a Canvas download and fill in its gradebook, without the grading."""

import multiprocessing
import resource
import tempfile
import time
import zipfile
from pathlib import Path

from autograder.course.lookup import find_assignment
from autograder.course.package import student_sources
from autograder.gradebook.uploads import write_gradebook
from autograder.intake.download import read_intake


def write_class(students: int, folder: Path) -> None:
    sources = student_sources(find_assignment("search"), solved=True)
    rows = ["Student,ID,Section,Search (1)"]
    with zipfile.ZipFile(folder / "download.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for student in range(1000, 1000 + students):
            rows.append(f"Student {student},{student},A,")
            for number, (name, text) in enumerate(sources.items()):
                archive.writestr(f"student_{student}_{student}{number}_{name}", text)
    (folder / "gradebook.csv").write_text("\n".join(rows), "utf-8")


def measure(students: int, folder: Path) -> None:
    search, start = find_assignment("search"), time.process_time()
    intake = read_intake(search, folder / "download.zip", folder / "gradebook.csv")
    marks = {entry.student: len(entry.read()) for entry in intake.entries}
    write_gradebook(marks, folder, intake.roster, title=search.title, max_score=search.points)
    seconds = time.process_time() - start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{students:>6,} students: {seconds:.1f} s of CPU, peak {peak:.0f} MB")


def main() -> None:
    for students in (1_000, 10_000):
        with tempfile.TemporaryDirectory() as folder:
            for step in (write_class, measure):  # apart, so that each has its own peak
                process = multiprocessing.Process(target=step, args=(students, Path(folder)))
                process.start()
                process.join()


if __name__ == "__main__":
    main()
