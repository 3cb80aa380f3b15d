"""Finds everything that may make a student's mark wrong. `holds` decides what follows from it."""

from collections.abc import Iterator, Sequence

from autograder.intake.entries import Entry
from autograder.intake.platforms.record import PlatformRecord
from autograder.portable.results import QuestionResult

from .grades import Grade, Hold, platform_deadlines
from .policy import Policy
from .slip_days import Balance
from .staff import ADJUSTMENT, TOTAL
from .staff_entries import StaffEntries

_ROUNDING = 0.0051  # gradebooks keep two decimal places
_GIVE_EXTENSION = "Give the student's deadline in staff/extensions.csv."
_NO_TIME = "No submission time"
_EXTENSION = "The student may have an extension"
_MISTYPED = "A staff row may have a mistyped ID"
_PART_OF_TEAM = "A staff row is for only part of a team"


def doubts_about_work(grade: Grade, entry: Entry) -> Iterator[Hold]:
    """Yield the doubts about what the questions earned."""
    given = {decision.item for decision in grade.decisions if decision.points is not None}
    for item in grade.awaiting:
        reason = f"{item} is still to be marked by a person."
        remedy = f"Give `{item}` its points in `arad review`, or in a marks sheet."
        yield Hold(f"Awaiting a staff mark: {item}", reason, remedy, releasable=False, awaits=item)
    unsettled = [q for q in grade.automatic.questions if not _marked_by_staff(q, given)]
    for doubt in dict.fromkeys(doubt for question in unsettled for doubt in question.doubts):
        names = tuple(question.name for question in unsettled if doubt in question.doubts)
        yield Hold("The tests may not have judged it fairly", doubt.reason, doubt.remedy, names)
    if any(question.score < question.max_score for question in unsettled):
        for doubt in entry.doubts:
            yield Hold("Other attempts may hold work", doubt.reason, doubt.remedy)


def _marked_by_staff(question: QuestionResult, given: set[str]) -> bool:
    lost = [f"{question.name}.{line.name}" for line in question.lines if line.status != "passed"]
    return question.name in given or (bool(lost) and given.issuperset(lost))


def doubts_about_lateness(
    grade: Grade, staff_entries: StaffEntries, record: PlatformRecord, policy: Policy
) -> Iterator[Hold]:
    """Yield the doubts about the late penalty, where it could move the mark."""
    if not policy.late.costs_marks or not grade.result.score:
        return
    if not grade.lateness.submitted_at and record.late is not False:
        said = f"{record.late_source} marks the work late, but not by how much."
        yield Hold(
            _NO_TIME,
            said if record.late else "There is a late penalty, and the work has no known time.",
            "Give the time in staff/submitted.csv, or in a column Submitted of the roster.",
        )
    if not grade.pays_for_lateness or staff_entries.deadline:
        return
    for text, deadline in platform_deadlines(record, policy).items():
        if deadline is None:
            reason = f"{record.source} has {text!r}, which Arad cannot read as a deadline."
            yield Hold(_EXTENSION, reason, _GIVE_EXTENSION)
    if record.late is False and record.has_due_date and not grade.lateness.extended:
        late = f"{grade.lateness.amount} late".strip()
        reason = f"The work is {late}, but {record.late_source} has it on time."
        yield Hold(_EXTENSION, reason, _GIVE_EXTENSION)


def doubts_about_slip_days(grade: Grade, balance: Balance) -> Iterator[Hold]:
    """Yield the doubt about the days spent earlier, if this work is late."""
    if balance.doubt and grade.pays_for_lateness:
        yield Hold(
            "The slip days that are left are in doubt",
            balance.doubt,
            "Check slip_days.earlier in policy.toml. Settle those assignments' held marks, and "
            "grade them again in order, with the same roster.",
        )


def slip_days_are_settled(grade: Grade) -> bool:
    """Whether later assignments can rely on the days that this work spends."""
    unsettling = {_NO_TIME}
    if grade.lateness.slip_days:
        unsettling |= {_EXTENSION, _MISTYPED, _PART_OF_TEAM}
    return not any(hold.title in unsettling for hold in grade.holds)


def doubts_about_sheets(
    grade: Grade, staff_entries: StaffEntries, outdated: Sequence[str]
) -> Iterator[Hold]:
    """Yield the doubts about what staff typed. They marked the `outdated` items on other files."""
    if outdated:
        yield Hold(
            "Handed in again after staff marked it",
            f"Staff marked {', '.join(outdated)} before the submission changed.",
            "Check those points against the new files, and change them if need be.",
        )
    for item in staff_entries.disputed:
        reason = f"Two markers gave {item} different points, and neither saw the other's."
        remedy = "Give its points again in `arad review`."
        yield Hold("Two markers disagree", reason, remedy, releasable=False)
    given = {decision.item for decision in grade.decisions if decision.points is not None}
    for row in staff_entries.mistyped:
        unextended = grade.pays_for_lateness and not staff_entries.deadline
        if row.item not in given if row.item else unextended:
            yield Hold(
                _MISTYPED,
                f"The ID in {row.place} is nobody's, and is close to this student's.",
                "Correct that row, or remove it.",
            )


def doubts_about_team(
    grade: Grade, staff_entries: StaffEntries, team: Sequence[StaffEntries]
) -> Iterator[Hold]:
    """Yield the doubts that arise when staff treat shared work differently for some members."""
    theirs = {row.item for member in team for row in member.decisions if row.points is not None}
    own = {row.item for row in staff_entries.decisions if row.points is not None}
    lacking = sorted(theirs - own - {TOTAL, ADJUSTMENT, *grade.awaiting})
    timed = [member for member in team if member.deadline or member.submitted_at]
    has_own_time = staff_entries.deadline or staff_entries.submitted_at
    if grade.pays_for_lateness and timed and not has_own_time:
        lacking.append("lateness")
    if lacking:
        yield Hold(
            _PART_OF_TEAM,
            f"Staff have a row about {', '.join(lacking)} for only some of the team.",
            "Copy that row for each member whom it concerns.",
        )


def doubts_about_gradebook(
    grade: Grade, entry: Entry, record: PlatformRecord, earlier_shares: Sequence[float]
) -> Iterator[Hold]:
    """Yield the reasons not to write this mark into the gradebook, however right it is.

    `earlier_shares` are the marks that Arad has put into uploads, as shares of the maximum.
    """
    if entry.unclaimed:
        yield Hold(
            "Not matched to the roster",
            "The submission fits no single row of the roster.",
            "Put its ID in a column Arad ID, on the right row of the roster. "
            "If you only release it, no row of the upload gets the mark.",
        )
    if record.draft:
        reason = f"{record.source} has the work as a draft, which was never submitted."
        yield Hold("Only a draft was handed in", reason, "Decide whether the draft counts.")
    if record.maximum_remedy:
        reason = f"{record.source}'s export gives no maximum for the column to scale the mark to."
        yield Hold(
            "The column's maximum is unknown", reason, record.maximum_remedy, releasable=False
        )
    elif record.locked:
        reason = f"{record.source} has this grade locked or overridden."
        remedy = "To replace it, unlock it there and download the worksheet again."
        yield Hold("The gradebook has another grade", reason, remedy)
    elif record.grade and not _is_from_arad(record, grade, earlier_shares):
        excused = record.points is None
        yield Hold(
            "The student may be excused" if excused else "The gradebook has another grade",
            f"{record.source} already has {record.grade!r} here, which did not come from Arad.",
            "To keep that, do nothing. A released mark replaces it.",
        )


def _is_from_arad(record: PlatformRecord, grade: Grade, earlier_shares: Sequence[float]) -> bool:
    if record.points is None:
        return False
    maximum = record.maximum or grade.result.max_score
    # Moodle gets a bonus cut down to its maximum.
    shares = [cut for share in (grade.share, *earlier_shares) for cut in (share, min(share, 1))]
    return any(abs(share * maximum - record.points) <= _ROUNDING for share in shares)
