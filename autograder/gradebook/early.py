"""What a student is shown while a deadline is still to come: their marks, and public cases only.

A submission can remember a hidden case and print or raise it on a public one. So all that is shown
beside the marks comes from a separate run, which meets no hidden case.
"""

from collections.abc import Container, Iterable, Mapping
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from autograder.common.times import shown
from autograder.portable.results import Doubt, FailedCase, LineResult, QuestionResult, Result

from .grades import Grade, Hold
from .policy import Policy

NOTE = "This feedback shows public cases only. Your marks come from all the tests."
_WITHHELD = FailedCase("The details are hidden for now.", public=False)
_IN_DOUBT = Doubt("The course staff must check this mark.", "See the class report.")


def waiting_students(
    deadlines: Mapping[str, datetime | None], others: Iterable[datetime], policy: Policy
) -> tuple[set[str], str]:
    """Find who may not see hidden cases yet, and a sentence that tells staff what pages show.

    The whole class has the same hidden cases, so by default all wait for the last deadline.
    `others` are all the extensions, even of students who have handed nothing in. Slip days
    put every deadline off.
    """
    if policy.show_hidden == "never":
        return set(deadlines), "Feedback shows public cases only, as policy.toml asks."
    if not (known := [*filter(None, deadlines.values()), *others]):
        return (
            set(),
            "Feedback shows hidden cases. Set a deadline in policy.toml to hold them back.",
        )
    slack = timedelta(days=policy.slip_days.most if policy.slip_days else 0)
    last = max(known)
    waiting = {
        student
        for student, own in deadlines.items()
        if _is_open(slack + (own if own and policy.show_hidden == "after_own" else last), policy)
    }
    notice = (
        f"Feedback for {len(waiting)} student(s) shows public cases only. To show hidden "
        f"cases, grade again after the last deadline, {shown(last + slack)}."
    )
    return waiting, notice if waiting else ""


def _is_open(deadline: datetime, policy: Policy) -> bool:
    """Return whether work is still in time. The deadline's minute and any grace period count."""
    return datetime.now(UTC) - timedelta(minutes=1 + policy.late.grace_minutes) < deadline


def early_grade(grade: Grade, public: Result, programming: Container[str]) -> Grade:
    """Return the same mark, with no detail of the hidden cases in its feedback or its holds."""
    private = _reasons(grade.automatic) - _reasons(public)

    def reworded(holds: list[Hold]) -> list[Hold]:
        return [replace(h, **vars(_IN_DOUBT)) if h.reason in private else h for h in holds]

    return replace(
        grade,
        automatic=early_view(grade.automatic, public, programming),
        result=early_view(grade.result, public, programming),
        holds=reworded(grade.holds),
        released=reworded(grade.released),
    )


def _reasons(result: Result) -> set[str]:
    return {doubt.reason for question in result.questions for doubt in question.doubts}


def early_view(marked: Result, public: Result, programming: Container[str]) -> Result:
    """Return the marks of `marked` with the feedback of `public`, and none on written answers."""
    evidence = {each.name: each for each in public.questions if each.name in programming}
    questions = [_question(each, evidence.get(each.name)) for each in marked.questions]
    reason = "The grader failed." if marked.status == "error" else marked.reason
    notes = [NOTE, *public.notes] if questions else []
    return replace(marked, questions=questions, reason=reason, notes=notes)


def _question(marked: QuestionResult, public: QuestionResult | None) -> QuestionResult:
    evidence = {line.name: line for line in public.lines} if public else {}
    lines = [_line(line, evidence.get(line.name)) for line in marked.lines]
    cases, doubts = (public.cases, public.doubts) if public else (0, [])
    return replace(marked.without_edit(), cases=cases, lines=lines, doubts=doubts)


def _line(marked: LineResult, public: LineResult | None) -> LineResult:
    """Combine a rubric line's real status and points with its feedback from the public run."""
    line = LineResult(marked.name, marked.text, marked.score, marked.max_score, marked.status)
    line = replace(line, basic=marked.basic)
    if marked.status != "failed" or not marked.counterexample:
        return line
    if public and public.status == "failed":
        return replace(public, score=line.score, max_score=line.max_score)
    return replace(line, counterexample=_WITHHELD)
