"""Time and memory of `arad grade search` on a large class of mixed submissions, on two jobs.

python -m benchmarks.bench_scale 1000 10000

With --repeated, students hand in the very same files, which are run once. What is left is the
time outside the workers: reading, matching, the ledger, pages and exports.
"""

import argparse
import contextlib
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

from autograder.course.assignments import BUNDLED
from autograder.submissions.files import read_files

ARAD = Path(sys.executable).with_name("arad")
SAMPLES = BUNDLED / "search" / "samples"


def make_class(folder: Path, size: int, *, repeated: bool) -> None:
    """The sample class over and over."""
    samples = [read_files(path) for path in sorted(SAMPLES.iterdir())]
    for number in range(size):
        for name, text in samples[number % len(samples)].items():
            path = folder / f"student{number:05}" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text if repeated else f"{text}\n# handed in by {number}\n", "utf-8")


def is_sandbox(process: psutil.Process | None) -> bool:
    return process is not None and "sandbox.zygote" in " ".join(process.cmdline())


def sample(root: psutil.Process, seconds: dict[int, float]) -> float:
    """The megabytes of all its processes, with shared pages counted once. Updates `seconds`."""
    total = 0
    with contextlib.suppress(psutil.Error):
        for process in [root, *root.children(recursive=True)]:
            with contextlib.suppress(psutil.Error):
                memory, times = process.memory_full_info(), process.cpu_times()
                total += getattr(memory, "pss", memory.rss)
                # A worker's time goes to the one that forks it.
                if not is_sandbox(process.parent()):
                    seconds[process.pid] = sum(times[: 4 if is_sandbox(process) else 2])
    return total / 2**20


def measure(*arguments: object) -> tuple[float, float, float]:
    """Wall seconds, processor seconds and peak megabytes."""
    began, peak, seconds = time.perf_counter(), 0.0, {}
    command = [str(ARAD), *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        root = psutil.Process(process.pid)
        while process.poll() is None:
            peak = max(peak, sample(root, seconds))
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(0.5)
    if process.returncode:
        sys.exit(f"{command} exited with {process.returncode}")
    return time.perf_counter() - began, sum(seconds.values()), peak


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", type=int, nargs="*", default=[150])
    parser.add_argument("--repeated", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        os.environ.setdefault("ARAD_HOME", str(scratch / "home"))
        measure("check", "search", min(SAMPLES.iterdir()))  # draws the cases
        print("students  run        wall s  s/student  CPU s  peak MB")
        for size in options.sizes:
            folder, out = scratch / "class", scratch / "out"
            make_class(folder, size, repeated=options.repeated)
            for run in ("first", "unchanged"):
                wall, cpu, peak = measure("grade", "search", folder, "--out", out, "--jobs", 2)
                print(
                    f"{size:8}  {run:9}{wall:8.1f}{wall / size:11.3f}{cpu:7.1f}{peak:9.0f}",
                    flush=True,
                )
            shutil.rmtree(folder)
            shutil.rmtree(out)


if __name__ == "__main__":
    main()
