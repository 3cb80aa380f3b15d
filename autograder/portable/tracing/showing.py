"""Adds the run of a student's own code to a failing case, and finds where it first goes wrong."""

from base64 import b64decode, b64encode
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace

from ..attempt import RUNAWAYS
from ..judge import FailedTest
from ..paper import Drawing
from ..question import PreparedQuestion
from ..repair.edits import Change, changed
from ..results import Fault, LineResult, QuestionResult
from ..student_code import StudentCode
from .recording import FIRST_STEPS, MOST_EVENTS, record_run
from .steps import CodeRun, Step

MAX_CASE_BYTES = 50_000
_EVENTS_OF_A_RUNAWAY = 5000
_STEPS_COMPARED = 1500  # if the first steps show no difference


def code_run(
    question: PreparedQuestion, student_code: StudentCode, failure: FailedTest, drawing: Drawing
) -> CodeRun | None:
    """Record a failing case. Return None unless the run ends as it did when it was graded."""
    case, graded = failure.case.marshalled, question.run(failure.case, failure.reply)
    if len(case) > MAX_CASE_BYTES:
        return None
    events = _EVENTS_OF_A_RUNAWAY if graded.ending in RUNAWAYS else MOST_EVENTS
    if not (found := record_run(question, student_code, case, most_events=events, watched=True)):
        return None
    if found.reply is not None:
        again = question.run(failure.case, found.reply)
        if (again.ending, again.outcome()) != (graded.ending, graded.outcome()):
            return None
    ending = "" if graded.returned else str(graded.why_no_answer())
    figure = asdict(drawing.figure) if drawing.figure else None
    text = b64encode(case).decode()
    return CodeRun(text, found.steps, found.listing, ending, figure, drawing.legend)


def opened_at_fault(
    question: PreparedQuestion,
    student_code: StudentCode,
    result: QuestionResult,
    fault: Fault | None,
) -> QuestionResult:
    """Return `result`, with the step at which each run departs from that of the repaired code.

    The repaired code runs in a worker of its own, and only that step's number is taken from it.
    """

    def opened(line: LineResult) -> LineResult:
        if not (line.counterexample and (run := line.counterexample.run)):
            return line
        if fault and fault.repair:
            run = _with_departure(question, student_code, run, fault.repair)
        else:
            run = replace(run, departure=None)  # it may be left from an earlier search
        return replace(line, counterexample=replace(line.counterexample, run=run))

    return replace(result, lines=list(map(opened, result.lines)))


def _with_departure(
    question: PreparedQuestion, student_code: StudentCode, run: CodeRun, repair: Sequence[Change]
) -> CodeRun:
    case, texts = b64decode(run.case), changed(student_code.runnable_texts(), repair)
    repaired = {change.file: texts[change.file] for change in repair}
    by_file: dict[str, list[Change]] = {}
    for change in repair:
        by_file.setdefault(student_code.sources[change.file].filename, []).append(change)

    def first_steps(count: int, edited: Mapping[str, str] | None) -> list[Step]:
        found = record_run(
            question, student_code, case, edited=edited, first=count, most_events=20 * count
        )
        return found.steps if found else []

    number = departure(run.steps, first_steps(FIRST_STEPS + 50, repaired), by_file)
    if number is not None or run.steps[-1].number < len(run.steps):
        return replace(run, departure=number)
    own, right = first_steps(_STEPS_COMPARED, None), first_steps(_STEPS_COMPARED, repaired)
    if (number := departure(own, right, by_file)) is None:
        return replace(run, departure=None)
    events = _EVENTS_OF_A_RUNAWAY + 20 * _STEPS_COMPARED if run.ending else MOST_EVENTS
    again = record_run(
        question, student_code, case, around=number, most_events=events, watched=True
    )
    return (
        replace(run, steps=again.steps, listing=again.listing, departure=number) if again else run
    )


def departure(
    own: Sequence[Step], repaired: Sequence[Step], changes: Mapping[str, Sequence[Change]]
) -> int | None:
    """Return the number of the student's first step that has another effect after the repair.

    If the runs take different paths, that is the step before they part. `changes` go by file.
    """
    others = (
        (line, step)
        for step in _unbroken(repaired)
        if (line := _line_before(step.line, changes.get(step.file, ()))) or step.event != "line"
    )
    before: Step | None = None
    stray = None  # a step on a line that the repair deletes
    for step in _unbroken(own):
        if step.event == "line" and _is_deleted(step.line, changes.get(step.file, ())):
            stray = step.number if stray is None else stray
            continue
        line, other = next(others, (0, None))
        if not other:
            return None
        if (step.file, step.line, step.depth) != (other.file, line, other.depth):
            on_edit = _is_edited(step, changes) and not (before and _is_edited(before, changes))
            return stray or (before.number if before and not on_edit else step.number)
        if not _same_effect(step, other):
            if before and _follows_insertion(before, step, changes):
                return stray or before.number
            return stray or step.number
        before, stray = step, None
    return None


def _unbroken(steps: Sequence[Step]) -> list[Step]:
    """Return the steps from the start up to the first that was left out."""
    return [s for number, s in enumerate(steps) if s.number == number and s.event != "stop"]


def _same_effect(step: Step, other: Step) -> bool:
    common = step.variables.keys() & other.variables.keys()
    same_variables = all(step.variables[name] == other.variables[name] for name in common)
    same_value = step.event == "call" or step.value == other.value
    return same_variables and same_value and step.event == other.event


def _line_before(line: int, changes: Sequence[Change]) -> int:
    """Return where a line of the repaired code stood before, or 0 if it is new."""
    for change in changes:
        if line < change.line + min(len(change.old), len(change.new)):
            break
        if line < change.line + len(change.new):
            return 0
        line += len(change.old) - len(change.new)
    return line


def _is_deleted(line: int, changes: Sequence[Change]) -> bool:
    return any(len(c.new) <= line - c.line < len(c.old) for c in changes)


def _is_edited(step: Step, changes: Mapping[str, Sequence[Change]]) -> bool:
    return any(0 <= step.line - c.line < len(c.old) for c in changes.get(step.file, ()))


def _follows_insertion(before: Step, step: Step, changes: Mapping[str, Sequence[Change]]) -> bool:
    """Return whether a line is missing after the step `before`, and `step` itself is unchanged."""
    gaps = (c.line + len(c.old) for c in changes.get(before.file, ()) if len(c.new) > len(c.old))
    return before.line + 1 in gaps and not _is_edited(step, changes)
