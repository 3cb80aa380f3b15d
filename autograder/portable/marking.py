"""Marks one question: judge the cases, shrink what failed, name the mistake."""

from itertools import islice

from .candidate import Candidate, OutOfTime
from .diagnosis import diagnose, known_mistake
from .judge import Findings, Miss, apply, examine, judge
from .limits import SUBMISSION_SECONDS
from .paper import Drawing, Line, Paper, draw_call
from .results import Counterexample, Diagnosis, Doubt, LineResult, QuestionResult
from .run import Run

SHRINK_ROUNDS = 12
SHRINK_CANDIDATES = 40  # in one round
# Each try at a case that ends like this would take as long again.
_SLOW_ENDINGS = {"time", "sleep", "memory", "died", "oversized", "unreadable", "missing"}


def mark(paper: Paper, candidate: Candidate) -> QuestionResult:
    try:
        findings = examine(paper, paper.cases, candidate.replies(paper, paper.cases))
        findings, carried_over = _set_aside_carried_state(paper, candidate, findings)
    except OutOfTime:
        return _unfinished(paper)
    basics = findings.failed_basics(paper)
    slugs = diagnose(paper, findings)

    def result(line: Line) -> LineResult:
        if basics and line is not basics[0]:
            return LineResult(line.name, line.text, 0, line.points, "blocked")
        if misses := findings.misses.get(line.name):
            miss, slug = _shrunk(paper, candidate, _smallest(misses)), slugs[line.name]
        elif line.repeatable and (misses := carried_over):
            miss, slug = _smallest(misses), "remembers-earlier-calls"
        else:
            return LineResult(line.name, line.text, line.points, line.points, "passed")
        shown, slug = _counterexample(paper, candidate, miss, slug)
        known = known_mistake(paper, slug) if slug else None
        mistake = Diagnosis(known.slug, known.title, known.hint) if known else None
        return LineResult(
            line.name, line.text, 0, line.points, "failed", len(misses), mistake, shown
        )

    lines = [result(line) for line in paper.lines]
    doubts = _doubts_about_tests(paper, findings)
    return QuestionResult(paper.name, paper.title, len(paper.cases), lines, doubts=doubts)


def _unfinished(paper: Paper) -> QuestionResult:
    reason = f"The submission used its {SUBMISSION_SECONDS} s before {paper.name} was finished."
    remedy = "Give the slow questions more `seconds` in course.toml, or mark this one yourself."
    shown = Counterexample(reason, True)
    lines = [
        LineResult(line.name, line.text, 0, line.points, "failed", counterexample=shown)
        for line in paper.lines
    ]
    doubts = [Doubt(reason, remedy)]
    return QuestionResult(paper.name, paper.title, len(paper.cases), lines, doubts=doubts)


def _doubts_about_tests(paper: Paper, findings: Findings) -> list[Doubt]:
    """A test that crashes fails its line. If the test itself may be at fault, staff must look.

    It may be if the answer is of the right type, and it crashes even with the reference's record.
    """
    if findings.surely_fails_basics(paper):
        return []
    for _, case, reply, verdict in findings.crashes[:SHRINK_CANDIDATES]:
        run, right = paper.run(case, reply), paper.run(case, paper.right_reply(case))
        run.record = right.record
        plausible = run.returned and type(run.answer) is type(right.answer)
        if plausible and (again := apply(verdict.test, run)) and again.crash:
            error = again.crash.strip().rpartition("\n")[2][:200]
            reason = f"The test {verdict.test.name} crashed on an answer ({error})."
            return [Doubt(reason, "Mend the test so that it can judge any answer.")]
    return []


def _smallest(misses: list[Miss]) -> Miss:
    return min(misses, key=lambda miss: (miss.case.size, not miss.case.public))


def _worth_another_try(paper: Paper, miss: Miss) -> bool:
    ending = paper.run(miss.case, miss.reply).ending
    return ending not in _SLOW_ENDINGS and miss.verdict.mistake != "not-implemented"


def _set_aside_carried_state(
    paper: Paper, candidate: Candidate, findings: Findings
) -> tuple[Findings, list[Miss]]:
    """If a failing case passes alone, judge each case alone, and say which failures went away."""
    misses = [miss for line in findings.misses.values() for miss in line]
    if not misses or not any(line.repeatable for line in paper.lines):
        return findings, []
    miss = max(_smallest(misses), min(misses, key=lambda m: m.position), key=lambda m: m.position)
    if not _worth_another_try(paper, miss):
        return findings, []
    if judge(paper, miss.case, candidate.replies(paper, [miss.case])[0]).verdicts:
        return findings, []
    alone = examine(paper, paper.cases, candidate.replies(paper, paper.cases, afresh=True))
    still_failing = {miss.position for line in alone.misses.values() for miss in line}
    return alone, [miss for miss in misses if miss.position not in still_failing]


def _shrunk(paper: Paper, candidate: Candidate, miss: Miss) -> Miss:
    """The smallest case found that fails in the same way."""
    for _ in range(SHRINK_ROUNDS if _worth_another_try(paper, miss) else 0):
        cases = list(islice(paper.smaller(miss.case), SHRINK_CANDIDATES))
        try:
            replies = candidate.replies(paper, cases)
        except OutOfTime:
            break
        alike = [
            Miss(miss.position, case, reply, verdict)
            for case, reply in zip(cases, replies, strict=True)
            for verdict in judge(paper, case, reply).verdicts
            if verdict.origin == miss.verdict.origin
        ]
        if not alike:
            break
        miss = _smallest(alike)
    return miss


def _counterexample(
    paper: Paper, candidate: Candidate, miss: Miss, slug: str | None
) -> tuple[Counterexample, str | None]:
    run = paper.run(miss.case, miss.reply)
    if run.ending == "missing":
        return _why_missing(paper, candidate)
    traceback = [candidate.frame(*frame) for frame in run.frames]
    if slug == "not-implemented":
        return Counterexample(miss.verdict.message, True, traceback=traceback), slug
    case = miss.case
    drawing = _drawing(paper, run, paper.run(case, paper.right_reply(case)))
    message = miss.verdict.message
    return Counterexample(message, case.public, case.name, drawing, traceback, run.printed), slug


def _drawing(paper: Paper, run: Run, right: Run) -> Drawing:
    try:
        return paper.draw(run, right)
    except Exception:  # the worker can put anything in a record
        return draw_call(run, right)


def _why_missing(paper: Paper, candidate: Candidate) -> tuple[Counterexample, str]:
    for block in candidate.broken:
        if paper.name in block.defines:
            frame = candidate.frame(block.filename, block.line, paper.name)
            message = f"SyntaxError: {block.message}"
            return Counterexample(message, True, traceback=[frame]), "syntax-error"
    file = candidate.sources.get(paper.module)
    where = file.filename if file else paper.module.replace(".", "/") + ".py"
    message = f"There is no `{paper.name}` in {where}."
    if (similar := candidate.similar_name(paper)) and similar != paper.name:
        message += f" Is `{similar}` meant to be it?"
    return Counterexample(message, True), "missing-function"
