"""A student's final mark: the tests' result, then staff marks, lateness and adjustments."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import cached_property, lru_cache

from autograder.common.times import read_time, shown
from autograder.intake.entries import Entry
from autograder.intake.platforms.record import NO_RECORD, PlatformRecord
from autograder.portable.question import RubricLine
from autograder.portable.results import LineResult, QuestionResult, Result

from .policy import Policy
from .slip_days import NO_SPENDING, Balance, days_to_spend
from .staff import ADJUSTMENT, TOTAL
from .staff_entries import Decision, StaffEntries

STAFF_LINE = "Marked by the course staff"


@dataclass(frozen=True)
class Lateness:
    submitted_at: datetime | None = None
    deadline: datetime | None = None
    extended: bool = False
    periods: int = 0
    per: str = "day"
    slip_days: int = 0  # spent on this work; `periods` counts from the end of them
    slip_days_left: int = 0

    @property
    def amount(self) -> str:
        return f"{self.periods} {self.per}{'s' * (self.periods > 1)}" if self.periods else ""

    def __str__(self) -> str:
        whose = "Your extended" if self.extended else "The"
        due = f"{whose} deadline was {shown(self.deadline)}." if self.deadline else ""
        if self.slip_days:
            spent = f"{self.slip_days} slip day{'s' * (self.slip_days > 1)}"
            due += f" You spent {spent}, which leaves {self.slip_days_left}."
        return f"Handed in {shown(self.submitted_at)}. {due}" if self.submitted_at else due


@dataclass(frozen=True, slots=True)
class Hold:
    """One doubt about a mark. The student can read it, so it tells nothing of anyone else."""

    title: str  # the same for all doubts of its kind
    reason: str
    remedy: str
    questions: tuple[str, ...] = ()  # those that it is about, if it is not about the whole mark
    releasable: bool = True
    awaits: str = ""  # the item that a person has yet to mark, if that is the doubt

    def __str__(self) -> str:
        return f"{self.reason} ({', '.join(self.questions)})" if self.questions else self.reason


@dataclass(frozen=True)
class Grade:
    """A student's result after deadlines and staff's marks. Every page and upload shows it."""

    automatic: Result  # as the tests alone have it
    result: Result  # with the staff's own lines, and their overrides of questions and lines
    name: str
    decisions: list[Decision]
    lateness: Lateness
    penalty: float = 0
    adjustment: float = 0
    total_override: float | None = None
    awaiting: list[str] = field(default_factory=list)  # the items that a person has yet to mark
    holds: list[Hold] = field(default_factory=list)
    released: list[Hold] = field(default_factory=list)
    since: str = ""  # the time of the run in which the mark became what it is

    @property
    def student(self) -> str:
        return self.result.student

    @property
    def status(self) -> str:
        if self.holds:
            return "held"
        return self.result.status if self.total_override is None else "graded"

    @cached_property
    def score(self) -> float | None:
        if self.total_override is not None:
            return self.total_override
        if self.result.score is None:
            return None
        return max(0, round(self.result.score - self.penalty + self.adjustment, 6))

    @cached_property
    def scores(self) -> dict[str, float]:
        return {question.name: question.score for question in self.result.questions}

    def without_feedback(self) -> "Grade":
        """Return this grade with only a score for each question, so that a class fits in memory."""
        return replace(self, automatic=_scores_of(self.automatic), result=_scores_of(self.result))

    @property
    def share(self) -> float:
        """The score as a share of the maximum."""
        return (self.score or 0) / (self.result.max_score or 1)

    @property
    def pays_for_lateness(self) -> bool:
        """Whether being late costs this student anything, in points or in slip days."""
        return bool(self.penalty or self.lateness.slip_days)

    @property
    def remarks(self) -> list[Decision]:
        """The staff's rows that have something to tell the student."""
        return [row for row in self.decisions if row.comment or row.points is not None]

    def remarks_beside(self, code: Mapping[str, str]) -> dict[str, dict[int, list[Decision]]]:
        """Group the remarks by file and line.

        One with no line in `code` has the file "" and line 0.
        """
        found: dict[str, dict[int, list[Decision]]] = {"": {0: []}}
        for remark in self.remarks:
            number = remark.beside.find(code) if remark.beside else None
            file = remark.beside.file if remark.beside and number else ""
            found.setdefault(file, {}).setdefault(number or 0, []).append(remark)
        return found

    @property
    def awaiting_titles(self) -> list[str]:
        return list(map(self.title_of, self.awaiting))

    def title_of(self, item: str) -> str:
        """An item of a marks sheet, in the words of the student's own page."""
        name, _, part = item.partition(".")
        for question in self.result.questions:
            if question.name == name:
                texts = (line.text.rstrip(".") for line in question.lines if line.name == part)
                return ": ".join([question.title.rstrip("."), *texts])
        return {TOTAL: "Total", ADJUSTMENT: "Adjustment"}.get(item, item)


def _scores_of(result: Result) -> Result:
    return replace(result, questions=[_bare_score(q.name, q.score) for q in result.questions])


@lru_cache(1000, typed=True)  # most of a class have the same few
def _bare_score(question: str, score: float) -> QuestionResult:
    return QuestionResult(question, "", 0, [], staff_score=score)


def final_grade(
    entry: Entry,
    automatic: Result,
    staff_entries: StaffEntries,
    policy: Policy,
    record: PlatformRecord = NO_RECORD,
    balance: Balance = NO_SPENDING,
) -> Grade:
    scored = [(d.item, d.points) for d in staff_entries.decisions if d.points is not None]
    given = dict(scored)
    deducted = deductions_by_item(staff_entries.decisions)
    questions = [_overridden(question, given, deducted) for question in automatic.questions]
    if automatic.status == "graded":
        questions += [_staff_question(line, given, deducted) for line in policy.rubric]
    most = round(automatic.max_score + sum(line.points for line in policy.rubric), 6)
    result = replace(automatic, questions=questions, max_score=most)
    lateness = _lateness(entry, staff_entries, record, policy)
    grade = Grade(automatic, result, entry.name, staff_entries.decisions, lateness)
    if TOTAL in given or result.score is None:
        return replace(grade, total_override=given.get(TOTAL))
    added = sum(points for item, points in scored if item == ADJUSTMENT)
    lateness = _with_slip_days(lateness, policy, balance)
    return replace(
        grade,
        lateness=lateness,
        penalty=policy.late.penalty(lateness.periods, result.score, most),
        adjustment=round(added - deducted.get(ADJUSTMENT, 0), 6),
        awaiting=_unread(question for question in questions if question.name not in given),
    )


def deductions_by_item(decisions: Iterable[Decision]) -> dict[str, float]:
    """Add up what the deductions take off each item."""
    totals: dict[str, float] = defaultdict(float)
    for decision in decisions:
        if decision.deducted is not None:
            totals[decision.item] += decision.deducted
    return dict(totals)


def _unread(questions: Iterable[QuestionResult]) -> list[str]:
    return [
        question.name if line.name == question.name else f"{question.name}.{line.name}"
        for question in questions
        for line in question.lines
        if line.status == "unread"
    ]


def platform_deadlines(record: PlatformRecord, policy: Policy) -> dict[str, datetime | None]:
    """Read each deadline that the platform gives a student. An unreadable one maps to None."""
    deadlines: dict[str, datetime | None] = dict.fromkeys(record.extensions)
    for text in deadlines:
        with suppress(ValueError):
            deadlines[text] = policy.local(read_time(text, policy.zone, policy.day_first))
    return deadlines


def _lateness(
    entry: Entry, staff_entries: StaffEntries, record: PlatformRecord, policy: Policy
) -> Lateness:
    submitted = staff_entries.submitted_at or (
        entry.submitted_at and policy.local(entry.submitted_at)
    )
    deadline = staff_entries.deadline or policy.deadline
    if deadline:
        deadline = max([deadline, *filter(None, platform_deadlines(record, policy).values())])
    periods = policy.late.periods(submitted, deadline) if submitted and deadline else 0
    return Lateness(submitted, deadline, deadline != policy.deadline, periods, policy.late.per)


def _with_slip_days(lateness: Lateness, policy: Policy, balance: Balance) -> Lateness:
    submitted, deadline = lateness.submitted_at, lateness.deadline
    if not (policy.slip_days and submitted and deadline and lateness.periods):
        return lateness
    days = days_to_spend(submitted, deadline, policy, balance)
    periods = policy.late.periods(submitted, deadline + timedelta(days=days))
    left = max(0, policy.slip_days.total - balance.spent - days)
    return replace(lateness, periods=periods, slip_days=days, slip_days_left=left)


def _overridden(
    question: QuestionResult, given: Mapping[str, float], deducted: Mapping[str, float]
) -> QuestionResult:
    if not any(item.partition(".")[0] == question.name for item in (*given, *deducted)):
        return question
    lines = [_scored(line, given.get(f"{question.name}.{line.name}")) for line in question.lines]
    question = replace(question, lines=lines, staff_score=given.get(question.name))
    if not (amount := deducted.get(question.name)):
        return question
    return replace(question, staff_score=_less(question.score, amount, question.max_score))


def _staff_question(
    line: RubricLine, given: Mapping[str, float], deducted: Mapping[str, float]
) -> QuestionResult:
    """Return the result of a rubric line that staff mark.

    A deduction comes off the points that they gave or, if they gave none, off full marks.
    """
    points = given.get(line.name)
    if line.name in deducted:
        points = _less(given.get(line.name, line.points), deducted[line.name], line.points)
    unread = LineResult(line.name, STAFF_LINE, 0, line.points, "unread")
    return QuestionResult(line.name, line.text, 0, [_scored(unread, points)])


def _less(points: float, deducted: float, most: float) -> float:
    return round(min(max(0, points - deducted), most), 6) if deducted else points


def _scored(line: LineResult, points: float | None) -> LineResult:
    if points is None:
        return line
    return replace(line, score=points, status="passed" if points >= line.max_score else "failed")
