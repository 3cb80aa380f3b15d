"""Marks one question: judge the cases, shrink what failed, name the mistake."""

from itertools import islice

from .candidate import Candidate
from .diagnosis import diagnose, known_mistake
from .job import NOT_TRIED
from .judge import Findings, Miss, examine, objections
from .paper import Line, Paper
from .results import Counterexample, Diagnosis, LineResult, QuestionResult

SHRINK_ROUNDS = 12
SHRINK_CANDIDATES = 40  # in one round
# Each try at a case that ends like this would take as long again.
_SLOW_ENDINGS = {"time", "sleep", "memory", "died", "missing"}


def mark(paper: Paper, candidate: Candidate) -> QuestionResult:
    findings = examine(paper, paper.cases, candidate.replies(paper, paper.cases))
    findings, carried_over = _set_aside_carried_state(paper, candidate, findings)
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
    return QuestionResult(paper.name, paper.title, len(paper.cases), lines)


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
    if objections(paper, miss.case, candidate.replies(paper, [miss.case])[0]):
        return findings, []
    alone = examine(paper, paper.cases, candidate.replies(paper, paper.cases, afresh=True))
    still_failing = {miss.position for line in alone.misses.values() for miss in line}
    return alone, [miss for miss in misses if miss.position not in still_failing]


def _shrunk(paper: Paper, candidate: Candidate, miss: Miss) -> Miss:
    """The smallest case found that fails in the same way."""
    for _ in range(SHRINK_ROUNDS if _worth_another_try(paper, miss) else 0):
        cases = list(islice(paper.smaller(miss.case), SHRINK_CANDIDATES))
        alike = [
            Miss(miss.position, case, reply, verdict)
            for case, reply in zip(cases, candidate.replies(paper, cases), strict=True)
            if reply != NOT_TRIED
            for verdict in objections(paper, case, reply)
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
    right = paper.run(miss.case, paper.right_reply(miss.case))
    case = miss.case
    shown = Counterexample(
        miss.verdict.message, case.public, case.name, paper.draw(run, right), traceback, run.printed
    )
    return shown, slug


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
