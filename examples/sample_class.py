"""Write a small class as Canvas would give it to you, for the tutorial.

Usage: python examples/sample_class.py FOLDER
"""

import sys
from pathlib import Path
from zipfile import ZipFile

SAMPLES = Path(__file__).resolve().parents[1] / "assignments" / "search" / "samples"
STUDENTS = ["01", "03", "08", "09", "13", "14"]
LATE = "03"
GRADEBOOK_HEADER = """\
Student,ID,SIS User ID,SIS Login ID,Section,Search (5150)
    Points Possible,,,,,100.00
"""


def write_download(path: Path) -> None:
    with ZipFile(path, "x") as download:
        for student in STUDENTS:
            late = "_LATE" if student == LATE else ""
            for number, file in enumerate(sorted((SAMPLES / student).glob("*.py"))):
                download.write(file, f"s{student}{late}_40{student}_9{student}{number}_{file.name}")


def write_gradebook(path: Path) -> None:
    with path.open("x", encoding="utf-8") as gradebook:
        gradebook.write(GRADEBOOK_HEADER)
        gradebook.writelines(f"s{student},40{student},,s{student},A,\n" for student in STUDENTS)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    folder = Path(sys.argv[1])
    try:
        write_download(folder / "submissions.zip")
        write_gradebook(folder / "gradebook.csv")
    except OSError as error:
        sys.exit(str(error))
    print(f"Wrote submissions.zip and gradebook.csv in {folder}, for {len(STUDENTS)} students.")
