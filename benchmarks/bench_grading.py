"""Time and memory of the `arad` command on each sample class, beside a bare pytest run."""

import os
import statistics
import sys
import tempfile
from pathlib import Path

from autograder.course.lookup import BUNDLED, bundled_names

from .usage import ARAD, measure

TRIVIAL = "".join(f"def test_{n}():\n    assert {n} + 1 == {n + 1}\n" for n in range(10))


def median_seconds(*command: object, cwd: Path) -> float:
    return statistics.median(measure(*command, cwd=cwd).seconds for _ in range(5))


def bare_pytest_seconds(scratch: Path) -> float:
    (scratch / "test_ten.py").write_text(TRIVIAL)
    return median_seconds(sys.executable, "-m", "pytest", "test_ten.py", cwd=scratch)


def report(name: str, scratch: Path) -> None:
    samples, kit = BUNDLED / name / "samples", scratch / name
    release, _ = measure(ARAD, "release", name, "--solution", "--out", kit, cwd=scratch)
    first, _ = measure(ARAD, "check", name, kit, cwd=scratch)
    check = median_seconds(ARAD, "check", name, kit, cwd=scratch)
    _, megabytes = measure(ARAD, "check", name, kit, cwd=scratch)
    in_kit = median_seconds(sys.executable, "-m", "pytest", cwd=kit)
    students = len(list(samples.iterdir()))
    grade = [ARAD, "grade", name, samples, "--jobs", 2, "--out"]
    runs = [measure(*grade, scratch / f"{name}-{run}", cwd=scratch).seconds for run in range(3)]
    each = statistics.median(runs) / students
    print(
        f"{name:8}{students:9}{each:12.3f}{check:9.2f}{megabytes:10.0f}{first:13.1f}"
        f"{release:11.1f}{in_kit:14.2f}"
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        os.environ["ARAD_HOME"] = str(scratch / "home")
        os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"  # pytest at its quickest
        print(f"pytest on ten trivial asserts: {bare_pytest_seconds(scratch):.3f} s")
        print(f"arad --help: {median_seconds(ARAD, '--help', cwd=scratch):.3f} s")
        print(
            "        students  s/student  check s  check MB  first use s  release s  kit pytest s"
        )
        for name in sys.argv[1:] or bundled_names():
            report(name, scratch)


if __name__ == "__main__":
    main()
