"""Whose marks moved since the last run, and why."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from autograder.portable.text import points

from .grades import Grade, deductions_by_item


@dataclass(frozen=True)
class Provenance:
    """Digests of what a result came from. None of them tells anything of the secret."""

    submission: str | None
    suite: str
    seed: str
    tests: dict[str, str]  # by question


class QuestionRecord(NamedTuple):
    score: float
    automatic: float | None
    tests: str
    worth: list[float]  # line by line


@dataclass(frozen=True)
class Review:
    """What the rule for holding marks remembers from one run to the next."""

    doubts: list[str] = field(default_factory=list)  # all that staff were shown
    releases: dict[str, list[str]] = field(default_factory=dict)  # the doubts that each row covers
    shares: list[float] = field(default_factory=list)  # each mark that an upload has ever held
    state: str = ""  # the mark, and the gradebook's side of it
    since: str = ""  # the time of the run in which that state began


@dataclass(frozen=True)
class GradeRecord:
    """A published mark, and all that it rested on."""

    status: str
    score: float | None
    max_score: float
    submission: str | None
    seed: str
    questions: dict[str, QuestionRecord]
    late: str
    penalty: float
    adjustment: float
    total_override: float | None
    # By item: the points that staff gave, and the submission at the time that they gave them.
    staff: dict[str, tuple[float, str | None]]
    review: Review = field(default_factory=Review)

    def __str__(self) -> str:
        if self.score is None:
            return self.status
        return f"{points(self.score)} of {points(self.max_score)}"

    @property
    def outdated(self) -> list[str]:
        """Return the items that staff marked before the student's files changed."""
        return [item for item, (_, files) in self.staff.items() if files != self.submission]


class Change(NamedTuple):
    student: str
    before: str
    after: str
    why: str


def record_of(grade: Grade, provenance: Provenance, earlier: GradeRecord | None) -> GradeRecord:
    automatic = {question.name: question.score for question in grade.automatic.questions}
    questions = {
        question.name: QuestionRecord(
            question.score,
            automatic.get(question.name),
            provenance.tests.get(question.name, ""),
            [line.max_score for line in question.lines],
        )
        for question in grade.result.questions
    }
    staff = {}
    for decision in grade.decisions:
        if decision.points is not None:
            known = earlier and earlier.staff.get(decision.item)
            new = decision.points, provenance.submission
            staff[decision.item] = known if known and known[0] == decision.points else new
            if decision.submission:  # the desk says which files were marked
                staff[decision.item] = decision.points, decision.submission
    for item, amount in deductions_by_item(grade.decisions).items():
        seen = {d.submission for d in grade.decisions if d.item == item and d.deducted is not None}
        other_files = min(seen - {provenance.submission, ""}, default=provenance.submission)
        staff[f"{item}.deductions"] = amount, other_files
    return GradeRecord(
        grade.status,
        grade.score,
        grade.result.max_score,
        provenance.submission,
        provenance.seed,
        questions,
        grade.lateness.amount,
        grade.penalty,
        grade.adjustment,
        grade.total_override,
        staff,
    )


def change(student: str, old: GradeRecord | None, new: GradeRecord | None) -> Change | None:
    if not old or not new:
        why = "New in the class." if new else "No longer in the class."
        return Change(student, str(old or ""), str(new or ""), why)
    scores = [
        {name: q.score for name, q in grade_record.questions.items()} for grade_record in (old, new)
    ]
    if str(old) == str(new) and scores[0] == scores[1]:
        return None
    return Change(student, str(old), str(new), " ".join(_reasons(old, new)))


def _reasons(old: GradeRecord, new: GradeRecord) -> Iterator[str]:
    if old.submission != new.submission:
        yield "The submission changed."
    elif "error" in (old.status, new.status):
        yield f"The grader failed {'this time' if new.status == 'error' else 'last time'}."
    if old.questions and new.questions:
        for name in old.questions | new.questions:
            yield from _question_reasons(name, old, new)
    elif old.max_score != new.max_score:
        yield "The assignment's points changed."
    if old.total_override != new.total_override:
        did = "withdrew their" if new.total_override is None else "set the"
        yield f"Staff {did} total."
        return
    if old.penalty != new.penalty:
        late = f"{new.late} late" if new.late else "not late"
        yield f"Late penalty {points(old.penalty)} to {points(new.penalty)}: {late}."
    if old.adjustment != new.adjustment:
        yield f"Staff adjustment {points(old.adjustment)} to {points(new.adjustment)}."


def _question_reasons(name: str, old: GradeRecord, new: GradeRecord) -> Iterator[str]:
    before, after = old.questions.get(name), new.questions.get(name)
    if not before or not after:
        yield f"{name} was {'added to' if after else 'taken off'} the rubric."
        return
    if before.score == after.score and before.worth == after.worth:
        return
    causes = []
    if before.worth != after.worth:
        causes.append("its points changed")
    if before.automatic != after.automatic and before.tests != after.tests:
        same_secret = old.seed == new.seed
        causes.append("its tests or cases changed" if same_secret else "the secret changed")
    if _staff_points(old, name) != _staff_points(new, name):
        causes.append("staff marks changed")
    if not causes and old.submission == new.submission:
        causes.append("it was run again and behaved differently")
    because = f": {' and '.join(causes)}" if causes else ""
    yield f"{name} {points(before.score)} to {points(after.score)}{because}."


def _staff_points(grade_record: GradeRecord, question: str) -> dict[str, float]:
    return {
        item: was[0] for item, was in grade_record.staff.items() if item.split(".")[0] == question
    }
