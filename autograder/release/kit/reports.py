"""Results in the forms that GitHub Actions, GitLab and Classroom 50 read."""

import re
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from typing import Any
from xml.etree import ElementTree

from autograder.portable.results import QuestionResult
from autograder.portable.text import harmless, question_lines

from .summary import score

MAX_ANNOTATIONS = 10  # of one kind in one step: GitHub drops the rest
MAX_ANNOTATION = 4000  # characters
MAX_FEEDBACK = 12_000  # characters of one question's, which keeps a summary far below 1 MiB
SCALES = (1, 2, 4, 10, 20, 100)

Places = Mapping[str, tuple[str, int]]  # for each question, a file and a line to point at


def feedback(result: QuestionResult) -> str:
    text = "\n".join(text for _, text in question_lines(result)).rstrip()
    return harmless(re.sub("[\ufffe\uffff]", "?", text))[:MAX_FEEDBACK]


def markdown(
    title: str, results: Sequence[QuestionResult], notes: Sequence[str], footnote: str
) -> str:
    """Write a Markdown report. A student's output appears only in fences that it cannot close."""
    parts = [f"## {escape(title)}: {score(*results)}", "", footnote, ""]
    parts += ["| | Question | Score | Mistake |", "|---|---|---|---|"]
    for result in results:
        cause = escape(result.mistake.title).replace("|", "\\|") if result.mistake else ""
        parts.append(
            f"| {'✅' if result.passed else '❌'} | `{result.name}` | {score(result)} | {cause} |"
        )
    if notes:
        parts += ["", "### Notes", _fenced(harmless("\n".join(notes)))]
    for result in results:
        if not result.passed:
            parts += ["", f"### `{result.name}`", _fenced(feedback(result))]
    return "\n".join(parts) + "\n"


def _fenced(text: str) -> str:
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence}text\n{text}\n{fence}"


def annotations(results: Sequence[QuestionResult], places: Places) -> Iterator[str]:
    """GitHub's commands for the failures. Those not yet attempted come last, as warnings."""
    failed = [result for result in results if not result.passed]
    unwritten = [r for r in failed if r.mistake and r.mistake.slug == "not-implemented"]
    wrong = [result for result in failed if result not in unwritten]
    milder = wrong[MAX_ANNOTATIONS:] + unwritten
    kinds = {"error": wrong, "warning": milder, "notice": milder[MAX_ANNOTATIONS:]}
    for kind, group in kinds.items():
        for result in group[:MAX_ANNOTATIONS]:
            file, line = places[result.name]
            title = _property(f"{result.name}: {score(result)}")
            message = _data(feedback(result)[:MAX_ANNOTATION])
            yield f"::{kind} file={_property(file)},line={line},title={title}::{message}"


def _data(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")


def junit(package: str, results: Sequence[QuestionResult], places: Places) -> bytes:
    root = ElementTree.Element("testsuites")
    failures = sum(not result.passed for result in results)
    counts = {"tests": str(len(results)), "failures": str(failures)}
    suite = ElementTree.SubElement(root, "testsuite", counts, name=package)
    for result in results:
        names = {"classname": package, "name": result.name, "file": places[result.name][0]}
        case = ElementTree.SubElement(suite, "testcase", names)
        if not result.passed:
            ElementTree.SubElement(case, "failure", message=score(result)).text = feedback(result)
    report: bytes = ElementTree.tostring(root, "utf-8", xml_declaration=True)
    return report


def classroom50(
    results: Sequence[QuestionResult], environment: Mapping[str, str], submitted: str
) -> dict[str, Any]:
    """Write Classroom 50's result. It needs whole scores, so fractions are scaled, not rounded."""
    amounts = [line.max_score for result in results for line in result.lines]
    exact = (n for n in SCALES if all(round(amount * n, 6) % 1 == 0 for amount in amounts))
    scale = next(exact, SCALES[-1])
    tests: list[dict[str, Any]] = [
        {
            "test-name": result.name,
            "passed": result.passed,
            "score": round(result.score * scale),
            "max-score": round(result.max_score * scale),
        }
        for result in results
    ]
    return {
        "schema": "classroom50/result/v1",
        "classroom": environment["CLASSROOM"],
        "assignment": environment["ASSIGNMENT"],
        "submission": environment["SUBMISSION_TAG"],
        "commit": environment["COMMIT_URL"],
        "release": environment["RELEASE_URL"],
        "review": environment.get("REVIEW_URL") or environment["COMMIT_URL"],
        "datetime": submitted,
        "score": sum(test["score"] for test in tests),
        "max-score": sum(test["max-score"] for test in tests),
        "tests": tests,
    }
