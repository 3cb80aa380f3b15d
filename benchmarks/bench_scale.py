"""Time and memory of `arad grade search` on a large class of mixed submissions, on two jobs.

python -m benchmarks.bench_scale 1000 10000

With --repeated, students hand in the very same files, which are run once. What is left is the
time outside the workers: reading, matching, the result store, pages and exports.
"""

import argparse
import os
import shutil
import tempfile
from pathlib import Path

from autograder.course.lookup import BUNDLED
from autograder.intake.files import read_files

from .usage import arad

SAMPLES = BUNDLED / "search" / "samples"


def make_class(folder: Path, size: int, *, repeated: bool) -> None:
    """The sample class over and over."""
    samples = [read_files(path) for path in sorted(SAMPLES.iterdir())]
    for number in range(size):
        for name, text in samples[number % len(samples)].items():
            path = folder / f"student{number:05}" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text if repeated else f"{text}\n# handed in by {number}\n", "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", type=int, nargs="*", default=[150])
    parser.add_argument("--repeated", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        os.environ.setdefault("ARAD_HOME", str(scratch / "home"))
        arad("check", "search", min(SAMPLES.iterdir()))  # draws the cases
        for size in options.sizes:
            folder, out = scratch / "class", scratch / "out"
            make_class(folder, size, repeated=options.repeated)
            for run in ("first", "unchanged"):
                usage = arad("grade", "search", folder, "--out", out, "--jobs", 2)
                print(f"{size:6} students, {run:9}{usage}", flush=True)
            shutil.rmtree(folder)
            shutil.rmtree(out)


if __name__ == "__main__":
    main()
