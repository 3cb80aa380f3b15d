"""Whether verdicts depend on the secret, or on how busy the machine is.

Usage: python -m benchmarks.bench_secrets [SECRETS] [ASSIGNMENT...] [--loaded] [--learners]

Each sample class and each known faulty variant is graded under that many new secrets.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from autograder.course.lookup import bundled_names, find_assignment
from autograder.grading.grader import Grader
from autograder.sandbox.launcher import Sandbox
from autograder.suite.case_store import CaseStore
from autograder.suite.load import load_suite
from autograder.verify.expectations import read_samples

from .verdicts import ESCAPED, FAULTS, NOT_GRADED, learners, verdict, verdict_on


def sample_verdicts(grader: Grader) -> Iterator[tuple[str, str]]:
    for sample in read_samples(grader.suite.assignment):
        result = grader.attempt(sample.path)
        if result.status != sample.status:
            yield sample.name, NOT_GRADED
        for question in result.questions:
            mistakes = [sample.loses[question.name]] if question.name in sample.loses else []
            yield f"{sample.name} {question.name}", verdict(question, mistakes)


def trial(name: str, with_learners: bool, _number: int) -> Counter[str]:
    assignment = find_assignment(name)
    with tempfile.TemporaryDirectory() as home:
        suite = load_suite(assignment, CaseStore(Path(home)))
    grader = Grader(suite, Sandbox(assignment.allowed_imports))
    verdicts = [
        (f"{question.name} {known.slug}", "variant, caught" if variant.failures else ESCAPED)
        for question in suite.questions
        for known in question.studied_mistakes()
        for variant in known.behaviours
    ]
    verdicts += sample_verdicts(grader)
    if with_learners:
        verdicts += [(each.name, verdict_on(each, grader)[0]) for each in learners(name)]
    for who, outcome in verdicts:
        if outcome in FAULTS:
            print(f"  {name}, {who}: {outcome}", flush=True)
    return Counter(outcome for _, outcome in verdicts)


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("secrets", nargs="?", type=int, default=2)
    parser.add_argument("assignments", nargs="*", default=bundled_names())
    parser.add_argument("--loaded", action="store_true", help="keep every core busy besides")
    parser.add_argument("--learners", action="store_true", help="grade the tests' solutions too")
    options = parser.parse_args()
    with ExitStack() as stack, ProcessPoolExecutor() as pool:
        for _ in range(os.cpu_count() if options.loaded else 0):
            spinner = stack.enter_context(subprocess.Popen([sys.executable, "-c", "while 1: pass"]))
            stack.callback(spinner.kill)
        for name in options.assignments:
            tallies = pool.map(partial(trial, name, options.learners), range(options.secrets))
            total = dict(sorted(sum(tallies, Counter()).items()))
            print(f"{name}, {options.secrets} secrets: {total}", flush=True)


if __name__ == "__main__":
    main()
