"""Time and memory for 1,000 variants of each kind, with solutions, as JSON.

Name kinds on the command line to run only those, and give a level as in `astar-trace:hard`.
"""

import sys

from problem_bank.registry import Bank

from .usage import arad

COUNT = 1000
SECONDS, MEGABYTES = 10, 300  # the targets


def main() -> None:
    print(f"{COUNT:,} variants; the target is {SECONDS} s and {MEGABYTES} MB")
    for request in sys.argv[1:] or Bank().names():
        kind, _, level = request.partition(":")
        options = ["--difficulty", level or "medium", "--count", COUNT, "--json"]
        usage = arad("bank", "generate", kind, *options)
        met = usage.seconds < SECONDS and usage.megabytes < MEGABYTES
        print(f"{request:28}{usage}{'' if met else '  over the target'}", flush=True)


if __name__ == "__main__":
    main()
