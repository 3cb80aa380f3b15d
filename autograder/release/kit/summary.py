"""The score at a glance."""

from collections.abc import Iterator, Sequence
from textwrap import wrap

from autograder.portable.results import QuestionResult
from autograder.portable.text import WIDTH, Styled, points


def score(*results: QuestionResult) -> str:
    earned = sum(result.score for result in results)
    return f"{points(earned)} / {points(sum(result.max_score for result in results))}"


def summary_lines(
    results: Sequence[QuestionResult], notes: Sequence[str], footnote: str
) -> Iterator[Styled]:
    width = max(len(result.name) for result in results) + 2
    for result in results:
        if not result.lines:
            yield "dim", f"{'-':5}{result.name:{width}}no public test"
            continue
        style, word = ("good", "ok") if result.passed else ("bad", "FAIL")
        cause = result.mistake.title if result.mistake else ""
        if result.fault and result.fault.charged_in:
            cause = f"Caused by {result.fault.charged_in}"
        yield style, f"{word:5}{result.name:{width}}{score(result):10}{cause}".rstrip()
    yield "good" if all(result.passed for result in results) else "bad", f"Total: {score(*results)}"
    for note in notes:
        yield from (("hint", line) for line in wrap(f"Note: {note}", WIDTH))
    yield from (("dim", line) for line in wrap(footnote, WIDTH))
