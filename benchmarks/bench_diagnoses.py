"""How many of the catalogue's mistakes are named, in styles that the grader was not written in.

Usage: python -m benchmarks.bench_diagnoses [ASSIGNMENT...] [--only TEXT] [--folder FOLDER]

Every name on every lost line must be true. Each miss is printed with its lost lines.
"""

import argparse
from collections import Counter
from pathlib import Path

from autograder.course.lookup import bundled_names, find_assignment
from autograder.grading.grader import load_grader
from autograder.suite.load import untracked

from .verdicts import LEARNERS, NAMED, PASSED, Answer, learners, verdict_on


def tally(name: str, answers: list[Answer]) -> Counter[str]:
    grader = load_grader(find_assignment(name), untracked)
    counts = Counter[str]()
    for answer in answers:
        verdict, lost = verdict_on(answer, grader)
        counts[verdict] += 1
        if verdict not in (PASSED, NAMED):
            print(f"  {answer.name}: {verdict} {lost}", flush=True)
    return counts


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("assignments", nargs="*", default=bundled_names())
    parser.add_argument("--only", default="", help="answers whose names hold this")
    parser.add_argument("--folder", type=Path, default=LEARNERS)
    options = parser.parse_args()
    for name in options.assignments:
        answers = [each for each in learners(name, options.folder) if options.only in each.name]
        slips = [answer.mistakes[0] for answer in answers if answer.mistakes]
        counts = tally(name, answers)
        print(
            f"{name}: {len(slips)} slips of {len(set(slips))} kinds, "
            f"{counts[NAMED] / max(len(slips), 1):.1%} named; {dict(sorted(counts.items()))}"
        )


if __name__ == "__main__":
    main()
