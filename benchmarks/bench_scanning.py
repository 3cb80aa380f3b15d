"""Time and memory to read a class's scanned midterms, and then to mark them.

Run as `python -m benchmarks.bench_scanning [STUDENTS]`. Each student has their own nine-page paper,
which is the slower case, and the scans are simulated: one PDF of grey JPEGs at 200 dpi.
"""

import io
import os
import resource
import sys
import tempfile
from pathlib import Path

import numpy as np
import pypdfium2 as pdfium
from PIL import Image

from autograder.exams.scanning.bundles import Printed
from autograder.exams.scanning.sources import render
from autograder.exams.stored import LAYOUTS, read_layout

from .bench_misreads import sit
from .simulated_scripts import ZOOM, copier
from .usage import arad

STUDENTS = 350
SECONDS, MEGABYTES = 300, 1000  # the targets for reading them


def scan_class(exam: Path, out: Path) -> int:
    """Return the number of pages."""
    rng, stack = np.random.default_rng(0), pdfium.PdfDocument.new()
    for path in sorted((exam / LAYOUTS).glob("*.pdf")):
        pages = {n: render(page, ZOOM) for n, page in enumerate(pdfium.PdfDocument(path), 1)}
        sit(Printed(read_layout(exam, path.stem)), pages, rng)
        for page in pages.values():
            Image.fromarray(copier(page, rng)).save(pdf := io.BytesIO(), "PDF", resolution=200)
            stack.import_pages(pdfium.PdfDocument(pdf.getvalue()))
    stack.save(out)
    return len(stack)


def processor_seconds() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def main() -> None:
    students = int(sys.argv[1]) if sys.argv[1:] else STUDENTS
    print(f"The target for {STUDENTS} scripts is {SECONDS} s and {MEGABYTES} MB on 2 cores")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ["ARAD_HOME"] = str(folder / "home")
        people = "".join(f"s{number:03},Student {number}\n" for number in range(students))
        (folder / "roster.csv").write_text(f"ID,Name\n{people}", "utf-8")
        arad("exam", "midterm", "--roster", "roster.csv", cwd=folder)
        pages = scan_class(folder / "midterm", folder / "scans.pdf")
        for command in (["scan", "midterm", "scans.pdf", "--jobs", "2"], ["mark", "midterm"]):
            before = processor_seconds()
            usage = arad(*command, cwd=folder)
            used = processor_seconds() - before
            print(f"arad {command[0]}, {pages} pages: {usage}, processor {used:.1f} s", flush=True)


if __name__ == "__main__":
    main()
