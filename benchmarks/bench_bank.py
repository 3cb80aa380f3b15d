"""CPU time and memory for 1,000 variants of each kind, with solutions, as JSON.

Name kinds on the command line to run only those, and give a level as in `astar-trace:hard`.
"""

import os
import subprocess
import sys

from problem_bank.registry import Bank

COUNT = 1000
SECONDS, MEGABYTES = 10, 300  # the targets
RSS_PER_MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10
ARAD = [sys.executable, "-c", "from autograder.cli import app; app()"]


def measure(request: str) -> tuple[float, float]:
    """The CPU seconds and peak megabytes of the whole command, start-up included."""
    kind, _, level = request.partition(":")
    options = ["--difficulty", level or "medium", "--count", str(COUNT), "--json"]
    command = [*ARAD, "bank", "generate", kind, *options]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{kind} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / RSS_PER_MEGABYTE


def main() -> None:
    print(f"{COUNT:,} variants; the target is {SECONDS} s and {MEGABYTES} MB")
    for kind in sys.argv[1:] or Bank().names():
        seconds, megabytes = measure(kind)
        verdict = "" if seconds < SECONDS and megabytes < MEGABYTES else "  over the target"
        print(f"{kind:28}{seconds:6.1f} s{megabytes:6.0f} MB{verdict}", flush=True)


if __name__ == "__main__":
    main()
