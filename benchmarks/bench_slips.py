"""The time that a right answer and an answer with one slip take, beside a bare pytest run.

The answers are the held-out slips of `bench_locating`, and the right code that they were made from.
Each class is graded on two cores, and the kit's tests are run on every fourth slip.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from autograder.course.lookup import bundled_names

from .bench_grading import bare_pytest_seconds
from .bench_locating import SOLUTIONS, slips_in, submission
from .usage import arad

CLASS_SIZE = 100


def write_answer(folder: Path, files: dict, remark: str = "") -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text(f"{text}\n{remark}", "utf-8")


def seconds_each(name: str, answers: list[dict], folder: Path) -> float:
    for number in range(CLASS_SIZE):
        answer = answers[number % len(answers)]
        write_answer(folder / "class" / str(number), answer, f"# handed in by {number}\n")
    usage = arad("grade", name, folder / "class", "--out", folder / "out", "--jobs", 2)
    return usage.seconds / CLASS_SIZE


def seconds_in_kit(kit: Path, name: str, files: dict) -> float:
    write_answer(kit / name, files)
    began = time.perf_counter()
    subprocess.run([sys.executable, "-m", "pytest"], cwd=kit, capture_output=True, check=False)
    return time.perf_counter() - began


def report(name: str, scratch: Path) -> None:
    folder, kit = SOLUTIONS / "held_out_slips" / name, scratch / "kit"
    slips = slips_in(folder)
    wrong = [submission(folder, slip) for slip in slips]
    right = [submission(folder, slip | {"new": slip["old"]}) for slip in slips]
    arad("release", name, "--solution", "--out", kit)
    arad("check", name, kit)  # draws the cases
    bare = bare_pytest_seconds(scratch)
    each = [
        seconds_each(name, answers, scratch / str(n)) for n, answers in enumerate([right, wrong])
    ]
    in_kit = [seconds_in_kit(kit, name, files) for files in wrong[::4]]
    cells = "".join(f"{seconds:9.3f} s{seconds / bare:6.2f}x" for seconds in each)
    print(f"{name:8}{bare:8.3f} s{cells}{statistics.median(in_kit):11.1f} s{max(in_kit):10.1f} s")


def main() -> None:
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"  # pytest at its quickest
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    print(f"{'pytest':>18}{'right':>18}{'one slip':>18}  kit, median  kit, most")
    for name in sys.argv[1:] or bundled_names():
        with tempfile.TemporaryDirectory() as folder:
            os.environ["ARAD_HOME"] = str(Path(folder, "home"))
            report(name, Path(folder))


if __name__ == "__main__":
    main()
