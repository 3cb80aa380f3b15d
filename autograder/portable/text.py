"""Feedback for a terminal, as lines that each carry a style."""

import re
from collections.abc import Iterator
from textwrap import wrap

from .results import FailedCase, Fault, LineResult, QuestionResult, Result

WIDTH = 96
MAX_PRINTED_LINES = 15
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")

Styled = tuple[str, str]  # "good", "bad", "hint", "dim" or "", and the text


def harmless(text: str) -> str:
    """Without the characters that would steer a terminal, or that no file can hold."""
    return _CONTROL.sub("?", text)


def points(score: float | None) -> str:
    return "" if score is None else f"{score:.2f}".rstrip("0").rstrip(".")


def result_lines(result: Result) -> Iterator[Styled]:
    for question in result.questions:
        yield from question_lines(question)
    for note in result.notes:
        yield from _wrapped("hint", f"Note: {note}", "")
    if result.status == "graded":
        style = "good" if result.score == result.max_score else "bad"
        yield style, f"Total: {points(result.score)} / {points(result.max_score)}"
    else:
        yield "bad", harmless(f"Not graded: {result.reason}")


def question_lines(question: QuestionResult) -> Iterator[Styled]:
    failed = [line for line in question.lines if line.status in ("failed", "unread")]
    score = f"{points(question.score)} / {points(question.max_score)}"
    yield "bad" if failed else "good", f"{'FAIL' if failed else 'ok':5}{question.name:36}{score}"
    if question.fault:
        yield from _fault(question.fault)
        if question.fault.charged_in:
            yield "", ""
            return
    explained: set[str] = set()
    for line in failed:
        yield from _failed_line(line, explained)
    if any(line.status == "blocked" for line in question.lines):
        yield "dim", "     The other rubric lines count once this one passes."
    if failed:
        yield "", ""


def _fault(fault: Fault) -> Iterator[Styled]:
    for number, place in enumerate(fault.places):
        yield (
            "hint",
            harmless(f"     {'Or at' if number else 'Look at'} {place.file}, line {place.line}:"),
        )
        yield from _block([place.source])
    yield from _wrapped("hint", fault.explanation, " " * 5)
    yield from _block(fault.edit)


def _failed_line(line: LineResult, explained: set[str]) -> Iterator[Styled]:
    yield "bad", f"     -{points(line.max_score - line.score)}  {line.text}"
    if line.mistake and line.mistake.slug in explained:
        yield "dim", "       The same mistake."
        return
    if line.counterexample:
        yield from _counterexample(line.counterexample)
    if line.mistake:
        explained.add(line.mistake.slug)
        yield "hint", f"       Mistake: {line.mistake.title} [{line.mistake.slug}]"
        yield from _wrapped("hint", line.mistake.hint and f"Hint: {line.mistake.hint}")


def _counterexample(shown: FailedCase) -> Iterator[Styled]:
    yield from _wrapped("", shown.message)
    if drawing := shown.drawing:
        name = f" ({shown.case_name})" if shown.case_name else ""
        yield "dim", f"       Smallest failing case{name}:"
        yield from _block(drawing.text.split("\n"))
        for label, yours, right in drawing.rows:
            yield from _block(
                [f"{label + ':':12} yours      {yours}", f"{'':12} one right  {right}"]
            )
    for frame in shown.traceback:
        yield "dim", harmless(f"       {frame.file}, line {frame.line}, in {frame.function}")
        yield from _block([frame.source])
    if shown.printed:
        lines = shown.printed.rstrip("\n").split("\n")
        yield "dim", "       It printed:"
        yield from _block([f"| {line[:WIDTH]}" for line in lines[:MAX_PRINTED_LINES]])
        if len(lines) > MAX_PRINTED_LINES:
            yield from _block(["| [the rest is cut]"])


def _block(lines: list[str]) -> Iterator[Styled]:
    return (("", harmless(f"         {line}".replace("\n", " "))) for line in lines)


def _wrapped(style: str, text: str, indent: str = " " * 7) -> Iterator[Styled]:
    lines = wrap(harmless(text), WIDTH, initial_indent=indent, subsequent_indent=indent)
    return ((style, line) for line in lines)
