"""Marks one question: judge the cases, shrink what failed, name the mistake."""

from itertools import islice

from .diagnosis import diagnose, known_mistake
from .judge import Findings, Miss, apply, examine, judge
from .limits import SUBMISSION_SECONDS
from .paper import Drawing, draw_call
from .question import PreparedQuestion, RubricLine
from .results import Diagnosis, Doubt, FailedCase, LineResult, QuestionResult
from .run import Run
from .student_code import OutOfTime, StudentCode

SHRINK_ROUNDS = 12
SHRINK_CANDIDATES = 40  # in one round
# Each try at a case that ends like this would take as long again.
_SLOW_ENDINGS = {"time", "sleep", "memory", "died", "oversized", "unreadable", "missing"}


def mark(question: PreparedQuestion, student_code: StudentCode) -> QuestionResult:
    try:
        findings = examine(question, question.cases, student_code.replies(question, question.cases))
        findings, carried_over = _set_aside_carried_state(question, student_code, findings)
    except OutOfTime:
        return _unfinished(question)
    basics = findings.failed_basics(question)
    slugs = diagnose(question, findings)

    def result(line: RubricLine) -> LineResult:
        if basics and line is not basics[0]:
            return LineResult(line.name, line.text, 0, line.points, "blocked")
        if misses := findings.misses.get(line.name):
            miss, slug = _shrunk(question, student_code, _smallest(misses)), slugs[line.name]
        elif line.repeatable and (misses := carried_over):
            miss, slug = _smallest(misses), "remembers-earlier-calls"
        else:
            return LineResult(line.name, line.text, line.points, line.points, "passed")
        shown, slug = _counterexample(question, student_code, miss, slug)
        known = known_mistake(question, slug) if slug else None
        mistake = Diagnosis(known.slug, known.title, known.hint) if known else None
        return LineResult(
            line.name, line.text, 0, line.points, "failed", len(misses), mistake, shown
        )

    lines = [result(line) for line in question.lines]
    doubts = _doubts_about_tests(question, findings)
    return QuestionResult(question.name, question.title, len(question.cases), lines, doubts=doubts)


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

    It may be if the answer is of the right type, and it crashes even with the reference's record.
    """
    if findings.surely_fails_basics(question):
        return []
    for _, case, reply, verdict in findings.crashes[:SHRINK_CANDIDATES]:
        run, right = question.run(case, reply), question.run(case, question.right_reply(case))
        run.record = right.record
        plausible = run.returned and type(run.answer) is type(right.answer)
        if plausible and (again := apply(verdict.test, run)) and again.crash:
            error = again.crash.strip().rpartition("\n")[2][:200]
            reason = f"The test {verdict.test.name} crashed on an answer ({error})."
            return [Doubt(reason, "Mend the test so that it can judge any answer.")]
    return []


def _smallest(misses: list[Miss]) -> Miss:
    return min(misses, key=lambda miss: (miss.case.size, not miss.case.public))


def _worth_another_try(question: PreparedQuestion, miss: Miss) -> bool:
    ending = question.run(miss.case, miss.reply).ending
    return ending not in _SLOW_ENDINGS and miss.verdict.mistake != "not-implemented"


def _set_aside_carried_state(
    question: PreparedQuestion, student_code: StudentCode, findings: Findings
) -> tuple[Findings, list[Miss]]:
    """If a failing case passes alone, judge each case alone, and say which failures went away."""
    misses = [miss for line in findings.misses.values() for miss in line]
    if not misses or not any(line.repeatable for line in question.lines):
        return findings, []
    miss = max(_smallest(misses), min(misses, key=lambda m: m.position), key=lambda m: m.position)
    if not _worth_another_try(question, miss):
        return findings, []
    if judge(question, miss.case, student_code.replies(question, [miss.case])[0]).verdicts:
        return findings, []
    alone = examine(
        question, question.cases, student_code.replies(question, question.cases, afresh=True)
    )
    still_failing = {miss.position for line in alone.misses.values() for miss in line}
    return alone, [miss for miss in misses if miss.position not in still_failing]


def _shrunk(question: PreparedQuestion, student_code: StudentCode, miss: Miss) -> Miss:
    """The smallest case found that fails in the same way."""
    for _ in range(SHRINK_ROUNDS if _worth_another_try(question, miss) else 0):
        cases = list(islice(question.smaller(miss.case), SHRINK_CANDIDATES))
        try:
            replies = student_code.replies(question, cases)
        except OutOfTime:
            break
        alike = [
            Miss(miss.position, case, reply, verdict)
            for case, reply in zip(cases, replies, strict=True)
            for verdict in judge(question, case, reply).verdicts
            if verdict.origin == miss.verdict.origin
        ]
        if not alike:
            break
        miss = _smallest(alike)
    return miss


def _counterexample(
    question: PreparedQuestion, student_code: StudentCode, miss: Miss, slug: str | None
) -> tuple[FailedCase, str | None]:
    run = question.run(miss.case, miss.reply)
    if run.ending == "missing":
        return _why_missing(question, student_code)
    traceback = [student_code.frame(*frame) for frame in run.frames]
    if slug == "not-implemented":
        return FailedCase(miss.verdict.message, True, traceback=traceback), slug
    case = miss.case
    drawing = _drawing(question, run, question.run(case, question.right_reply(case)))
    message = miss.verdict.message
    return FailedCase(message, case.public, case.name, drawing, traceback, run.printed), slug


def _drawing(question: PreparedQuestion, run: Run, right: Run) -> Drawing:
    try:
        return question.draw(run, right)
    except Exception:  # the worker can put anything in a record
        return draw_call(run, right)


def _why_missing(question: PreparedQuestion, student_code: StudentCode) -> tuple[FailedCase, str]:
    for block in student_code.broken:
        if question.name in block.defines:
            frame = student_code.frame(block.filename, block.line, question.name)
            message = f"SyntaxError: {block.message}"
            return FailedCase(message, True, traceback=[frame]), "syntax-error"
    file = student_code.sources.get(question.module)
    where = file.filename if file else question.module.replace(".", "/") + ".py"
    message = f"There is no `{question.name}` in {where}."
    if (similar := student_code.similar_name(question)) and similar != question.name:
        message += f" Is `{similar}` meant to be it?"
    return FailedCase(message, True), "missing-function"
