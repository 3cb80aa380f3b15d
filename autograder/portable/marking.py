"""Marks one question: judge the cases, shrink what failed, name the mistake."""

from dataclasses import replace
from itertools import product

from .diagnosis import described, diagnose
from .judge import FailedTest, Findings, apply, examine, judge
from .limits import SUBMISSION_SECONDS
from .paper import Drawing, draw_call
from .question import PreparedQuestion, RubricLine
from .results import Doubt, FailedCase, Frame, LineResult, QuestionResult
from .run import Run
from .source import defined_names
from .student_code import OutOfTime, StudentCode
from .tracing.showing import code_run

SHRINK_ROUNDS = 12
SHRINK_CANDIDATES = 40  # in one round
MOST_RUNS = 2  # that are recorded for one question
# Each try at a case that ends like this would take as long again.
_SLOW_ENDINGS = {"time", "sleep", "memory", "died", "oversized", "unreadable", "missing"}
_SLOW_REPLIES = tuple(f'["{ending}"'.encode() for ending in _SLOW_ENDINGS)


def mark(
    question: PreparedQuestion, student_code: StudentCode, *, with_runs: bool = False
) -> QuestionResult:
    """With `with_runs`, the costliest failures have a run of the code to step through."""
    try:
        if use := student_code.forbidden_use(question):
            return _against_the_rules(question, *use)
        findings = examine(question, question.cases, student_code.replies(question, question.cases))
        failing = _failing_cases(findings)
        findings, order_dependent = _judge_each_alone(question, student_code, findings)
    except OutOfTime:
        return _unfinished(question)
    basics = findings.failed_basics(question)
    slugs = diagnose(question, findings)

    recorded: set[bytes] = set()

    def with_run(shown: FailedCase, failure: FailedTest) -> FailedCase:
        if not (drawing := shown.drawing):
            return shown
        run = None
        if with_runs and len(recorded) < MOST_RUNS and failure.case.marshalled not in recorded:
            recorded.add(failure.case.marshalled)
            run = code_run(question, student_code, failure, drawing)
        return replace(shown, drawing=replace(drawing, figure=None, legend={}), run=run)

    def result(line: RubricLine) -> LineResult:
        if basics and line is not basics[0]:
            return LineResult(line.name, line.text, 0, line.points, "blocked")
        if failures := findings.failures.get(line.name):
            failure, slug = _shrunk(question, student_code, _smallest(failures)), slugs[line.name]
        elif line.repeatable and (failures := order_dependent):
            failure, slug = _smallest(failures), "remembers-earlier-calls"
        else:
            return LineResult(line.name, line.text, line.points, line.points, "passed")
        shown, slug = _counterexample(question, student_code, failure, slug)
        shown = with_run(shown, failure)
        mistake = described(question, slug, failures) if slug else None
        return LineResult(
            line.name, line.text, 0, line.points, "failed", len(failures), mistake, shown
        )

    results = {line: result(line) for line in sorted(question.lines, key=lambda n: -n.points)}
    lines = [replace(results[line], basic=line.basic) for line in question.lines]
    doubts = _doubts_about_tests(question, findings)
    return QuestionResult(
        question.name,
        question.title,
        len(question.cases),
        lines,
        doubts=doubts,
        failing_cases=failing,
    )


def _failing_cases(findings: Findings) -> tuple[int, ...]:
    failures = [failure for line in findings.failures.values() for failure in line]
    if any(failure.reply.startswith(_SLOW_REPLIES) for failure in failures):
        return ()
    return tuple(sorted({failure.position for failure in failures} | findings.untried))


def _against_the_rules(question: PreparedQuestion, name: str, place: Frame) -> QuestionResult:
    banned = ", ".join(f"`{each}`" for each in question.forbidden)
    why = "" if name in question.forbidden else ", which can reach any name"
    message = f"It uses `{name}`{why}. This question forbids {banned}."
    shown = FailedCase(message, True, traceback=[place])
    mistake = described(question, "forbidden-name", [])
    lines = [
        LineResult(line.name, line.text, 0, line.points, "blocked", basic=line.basic)
        for line in question.lines
    ]
    for at in sorted(range(len(lines)), key=lambda at: not lines[at].basic)[:1]:
        lines[at] = replace(lines[at], status="failed", mistake=mistake, counterexample=shown)
    return QuestionResult(question.name, question.title, len(question.cases), lines)


def _unfinished(question: PreparedQuestion) -> QuestionResult:
    reason = f"The submission used its {SUBMISSION_SECONDS} s before {question.name} was finished."
    remedy = "Give the slow questions more `seconds` in course.toml, or mark this one yourself."
    shown = FailedCase(reason, True)
    lines = [
        LineResult(line.name, line.text, 0, line.points, "failed", counterexample=shown)
        for line in question.lines
    ]
    doubts = [Doubt(reason, remedy)]
    return QuestionResult(question.name, question.title, len(question.cases), lines, doubts=doubts)


def _doubts_about_tests(question: PreparedQuestion, findings: Findings) -> list[Doubt]:
    """A test that crashes fails its line. If the test itself may be at fault, staff must look.

    It may be if the answer is right or of the right type, and it crashes even with the
    reference's record.
    """
    if findings.surely_fails_basics(question):
        return []
    for failure in findings.crashes[:SHRINK_CANDIDATES]:
        test, case, reply = failure.test, failure.case, failure.reply
        run, right = question.run(case, reply), question.run(case, question.right_reply(case))
        run.record = right.record
        plausible = run.returned and (
            type(run.answer) is type(right.answer) or run.answer == right.answer
        )
        if plausible and (again := apply(test, case, reply, run)) and again.crash:
            error = again.crash.strip().rpartition("\n")[2][:200]
            reason = f"The test {test.name} crashed on an answer ({error})."
            return [Doubt(reason, "Mend the test so that it can judge any answer.")]
    return []


def _smallest(failures: list[FailedTest]) -> FailedTest:
    return min(failures, key=lambda failure: (failure.case.size, not failure.case.public))


def _worth_another_try(question: PreparedQuestion, failure: FailedTest) -> bool:
    ending = question.run(failure.case, failure.reply).ending
    return ending not in _SLOW_ENDINGS and failure.mistake != "not-implemented"


def _judge_each_alone(
    question: PreparedQuestion, student_code: StudentCode, findings: Findings
) -> tuple[Findings, list[FailedTest]]:
    """If a failing case passes alone, judge each case alone, and say which failures went away."""
    failures = [failure for line in findings.failures.values() for failure in line]
    if not failures or not any(line.repeatable for line in question.lines):
        return findings, []
    failure = max(
        _smallest(failures), min(failures, key=lambda m: m.position), key=lambda m: m.position
    )
    if not _worth_another_try(question, failure):
        return findings, []
    if judge(question, failure.case, student_code.replies(question, [failure.case])[0])[0]:
        return findings, []
    alone = examine(
        question, question.cases, student_code.replies(question, question.cases, afresh=True)
    )
    still_failing = {failure.position for line in alone.failures.values() for failure in line}
    return alone, [failure for failure in failures if failure.position not in still_failing]


def _shrunk(
    question: PreparedQuestion, student_code: StudentCode, failure: FailedTest
) -> FailedTest:
    """The smallest case found that fails in the same way."""
    for _ in range(SHRINK_ROUNDS if _worth_another_try(question, failure) else 0):
        cases = question.smaller_cases(failure.case)
        try:
            replies = student_code.replies(question, cases)
        except OutOfTime:
            break
        alike = [
            other
            for case, reply in zip(cases, replies, strict=True)
            for other in judge(question, case, reply)[0]
            if other.origin == failure.origin
        ]
        if not alike:
            break
        failure = _smallest(alike)
    return failure


def _counterexample(
    question: PreparedQuestion, student_code: StudentCode, failure: FailedTest, slug: str | None
) -> tuple[FailedCase, str | None]:
    run = question.run(failure.case, failure.reply)
    traceback = [student_code.frame(*frame) for frame in run.frames]
    # A stub stays in use if the answer below it does not parse.
    stubs = [frame.function for frame in traceback[-1:] if slug == "not-implemented"]
    if unreadable := _unreadable(
        student_code, [question.name] if run.ending == "missing" else stubs
    ):
        return unreadable, "syntax-error"
    if run.ending == "missing":
        return _why_missing(question, student_code)
    if slug == "not-implemented":
        return FailedCase(failure.message, True, traceback=traceback), slug
    case = failure.case
    drawing = _drawing(question, run, question.run(case, question.right_reply(case)))
    message = failure.message
    return FailedCase(message, case.public, case.name, drawing, traceback, run.printed), slug


def _drawing(question: PreparedQuestion, run: Run, right: Run) -> Drawing:
    try:
        return question.draw(run, right)
    except Exception:  # the worker can put anything in a record
        return draw_call(run, right)


def _unreadable(student_code: StudentCode, names: list[str]) -> FailedCase | None:
    for block, name in product(student_code.broken, names):
        if name in block.defines:
            frame = student_code.frame(block.filename, block.line, name)
            return FailedCase(f"SyntaxError: {block.message}", True, traceback=[frame])
    return None


def _why_missing(
    question: PreparedQuestion, student_code: StudentCode
) -> tuple[FailedCase, str | None]:
    file = student_code.sources.get(question.module)
    where = file.filename if file else question.module.replace(".", "/") + ".py"
    if file and question.name in defined_names(file.text) and student_code.notes:
        message = f"`{question.name}` was not defined when {where} was loaded. See the notes."
        return FailedCase(message, True), None
    message = f"There is no `{question.name}` in {where}."
    if (similar := student_code.similar_name(question)) and similar != question.name:
        message += f" Is `{similar}` meant to be it?"
    return FailedCase(message, True), "missing-function"
