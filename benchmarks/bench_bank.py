"""CPU time and memory for 1,000 variants of each kind, with solutions, as JSON.

Name kinds on the command line to run only those.
"""

import os
import subprocess
import sys

from problem_bank.registry import Bank

COUNT = 1000
SECONDS, MEGABYTES = 10, 300  # the targets
ARAD = [sys.executable, "-c", "from autograder.cli import app; app()"]


def measure(kind: str) -> tuple[float, float]:
    """The CPU seconds and peak megabytes of the whole command, start-up included."""
    command = [*ARAD, "bank", "generate", kind, "--count", str(COUNT), "--json"]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{kind} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (
        1 << (20 if sys.platform == "darwin" else 10)
    )


def main() -> None:
    print(f"{COUNT:,} variants; the target is {SECONDS} s and {MEGABYTES} MB")
    for kind in sys.argv[1:] or Bank().names():
        seconds, megabytes = measure(kind)
        verdict = "" if seconds < SECONDS and megabytes < MEGABYTES else "  over the target"
        print(f"{kind:28}{seconds:6.1f} s{megabytes:6.0f} MB{verdict}", flush=True)


if __name__ == "__main__":
    main()
