"""Grades each sample class in both sandboxes, and compares the marks and the processor time.

Usage: python -m benchmarks.bench_sandboxes [ASSIGNMENT...]

Each difference in a mark, or in the name of a mistake, is printed.
"""

import sys

import psutil

from autograder.course.lookup import bundled_names, find_assignment
from autograder.grading.grader import load_grader
from autograder.portable.results import Result
from autograder.sandbox.interface import SandboxKind
from autograder.suite.load import untracked


def processor_seconds() -> float:
    """Return the time used so far by this process and by all that it has started."""
    family = [psutil.Process(), *psutil.Process().children(recursive=True)]
    return sum(sum(process.cpu_times()[:4]) for process in family)


def marks(result: Result) -> dict[str, object]:
    return {"status": result.status} | {
        question.name: (question.score, question.mistake and question.mistake.slug)
        for question in result.questions
    }


def grade_samples(name: str, sandbox: SandboxKind) -> tuple[dict[str, dict[str, object]], float]:
    assignment = find_assignment(name)
    grader = load_grader(assignment, untracked, sandbox)
    samples = sorted(assignment.folder.glob("samples/*"))
    began = processor_seconds()
    graded = {path.name: marks(grader.grade(path.name, path)) for path in samples}
    seconds = processor_seconds() - began
    grader.sandbox.close()
    return graded, seconds


def main() -> None:
    print("| assignment | samples | with other marks | Linux | WebAssembly | ratio |")
    for name in sys.argv[1:] or bundled_names():
        linux, linux_seconds = grade_samples(name, "linux")
        wasm, wasm_seconds = grade_samples(name, "wasm")
        differing = [sample for sample in linux if linux[sample] != wasm[sample]]
        for sample in differing:
            print(f"  {sample}: {linux[sample].items() ^ wasm[sample].items()}")
        times = f"{linux_seconds:.1f} s | {wasm_seconds:.1f} s | {wasm_seconds / linux_seconds:.2f}"
        print(f"| {name} | {len(linux)} | {len(differing)} | {times} |", flush=True)


if __name__ == "__main__":
    main()
