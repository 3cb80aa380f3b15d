"""Whether verdicts depend on the secret: each sample class and known mistake, under new ones.

Usage: python -m benchmarks.bench_secrets [SECRETS] [ASSIGNMENT...]
"""

import sys
import tempfile
import tomllib
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from autograder.course.assignments import bundled_names, find_assignment
from autograder.grading.grader import Grader
from autograder.sandbox.launcher import Sandbox
from autograder.suite.load import load_suite
from autograder.suite.store import Store


def trial(name: str) -> Counter[str]:
    assignment, tally = find_assignment(name), Counter[str]()
    with tempfile.TemporaryDirectory() as home:
        suite = load_suite(assignment, Store(Path(home)))
    for paper in suite.papers:
        for known in paper.mistakes:
            tally["variants escaped"] += sum(not each.failures for each in known.behaviours)
    grader = Grader(suite, Sandbox(assignment.allowed_imports))
    samples = tomllib.loads((assignment.folder / "samples.toml").read_text("utf-8"))
    for student, expected in samples.items():
        (path,) = (assignment.folder / "samples").glob(f"{student}*")
        result = grader.grade(student, path)
        tally["not graded"] += result.status != expected.get("status", "graded")
        for question in result.questions:
            should = expected.get("loses", {}).get(question.name)
            full, slug = question.score == question.max_score, question.mistake
            if should is None:
                outcome = "right, passed" if full else "RIGHT, MARKED DOWN"
            elif full:
                outcome = "WRONG, PASSED"
            elif (slug.slug if slug else "") == should:
                outcome = "wrong, named as expected"
            else:
                outcome = "WRONG, MISNAMED" if slug else "wrong, not named"
            tally[outcome] += 1
            if outcome.isupper():
                print(f"{name} sample {student}, {question.name}: {outcome} ({slug})")
    return tally


def main() -> None:
    secrets = int(sys.argv[1]) if sys.argv[1:] else 2
    with ProcessPoolExecutor() as pool:
        for name in sys.argv[2:] or bundled_names():
            total = Counter[str]()
            for tally in pool.map(trial, [name] * secrets):
                total.update(tally)
            print(f"{name}, {secrets} secrets: {dict(sorted(total.items()))}", flush=True)


if __name__ == "__main__":
    main()
