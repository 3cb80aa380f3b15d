"""The one rule for uploads: a mark goes into one only if nothing about it is in doubt.

Any other mark is held until staff settle the doubt or release the mark. A release covers the
doubts that staff had been shown when they typed it, on the files that were then handed in.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from autograder.common.disk import digest
from autograder.intake.entries import Entry
from autograder.intake.platforms.record import PlatformRecord
from autograder.portable.results import Result

from . import doubts
from .changes import GradeRecord, Provenance, Review, record_of
from .grades import Grade, Hold, final_grade
from .policy import Policy
from .slip_days import NO_SPENDING, Balance
from .staff import RELEASE, TOTAL
from .staff_entries import StaffEntries


@dataclass(frozen=True)
class Evidence:
    """Everything besides the mark itself that can put it in doubt."""

    entry: Entry
    staff_entries: StaffEntries
    record: PlatformRecord
    policy: Policy
    team: Sequence[StaffEntries] = ()  # those of everyone who shares the work
    balance: Balance = NO_SPENDING

    def grade(self, automatic: Result) -> Grade:
        """Return the mark for the tests' result, before any doubt is looked for."""
        return final_grade(
            self.entry, automatic, self.staff_entries, self.policy, self.record, self.balance
        )


def review(
    grade: Grade,
    evidence: Evidence,
    provenance: Provenance,
    earlier: GradeRecord | None,
    now: datetime,
) -> tuple[Grade, GradeRecord]:
    """Return the grade with its holds, and the record of it that the next run will need."""
    grade_record = record_of(grade, provenance, earlier)
    shares = _uploaded_shares(earlier)
    found = _doubts(grade, evidence, grade_record, shares) if grade.score is not None else []
    keys = {hold: _key(hold, grade_record.submission) for hold in found}
    releases = _releases(grade, list(keys.values()), earlier)
    covered = {key for covering in releases.values() for key in covering}
    named = {row.id for row in grade.decisions if row.item == RELEASE}
    covered |= {keys[hold] for hold in found if doubt_id(hold, grade_record.submission) in named}
    released = [hold for hold in found if hold.releasable and keys[hold] in covered]
    holds = [hold for hold in found if hold not in released]
    if found:
        grade = replace(grade, holds=holds, released=released)
    if grade.status == "graded" and grade.share not in shares:
        shares = [*shares, grade.share]
    record = evidence.record
    state = f"{grade.status} {grade.share} {record.maximum} {record.last_modified}"
    unchanged = earlier and earlier.review.state == state
    since = earlier.review.since if earlier and unchanged else now.isoformat(" ", "seconds")
    kept = Review(list(keys.values()), releases, shares, state, since)
    return replace(grade, since=since), replace(grade_record, status=grade.status, review=kept)


def doubt_id(hold: Hold, submission: str | None) -> str:
    """Return an ID for one doubt about these files, so that the desk can release only that one."""
    return f"doubt-{digest([_key(hold, submission)])[:12]}"


def _key(hold: Hold, submission: str | None) -> str:
    return f"{submission} {hold.reason} {hold.questions}"


def _doubts(
    grade: Grade, evidence: Evidence, grade_record: GradeRecord, shares: list[float]
) -> list[Hold]:
    entry, staff_entries, record = evidence.entry, evidence.staff_entries, evidence.record
    found = list(doubts.doubts_about_gradebook(grade, entry, record, shares))
    if grade.total_override is not None:  # nothing else counts towards the mark
        outdated = [item for item in grade_record.outdated if item == TOTAL]
        on_total = StaffEntries(disputed=[item for item in staff_entries.disputed if item == TOTAL])
        return [*found, *doubts.doubts_about_sheets(grade, on_total, outdated)]
    return [
        *found,
        *doubts.doubts_about_work(grade, entry),
        *doubts.doubts_about_lateness(grade, staff_entries, record, evidence.policy),
        *doubts.doubts_about_slip_days(grade, evidence.balance),
        *doubts.doubts_about_sheets(grade, staff_entries, grade_record.outdated),
        *doubts.doubts_about_team(grade, staff_entries, evidence.team),
    ]


def _releases(
    grade: Grade, current: list[str], earlier: GradeRecord | None
) -> dict[str, list[str]]:
    """Map each row that releases the mark to the doubts that it covers."""
    typed = [row for row in grade.decisions if row.item == RELEASE and not row.id]
    rows = [f"{RELEASE} {row.comment}" for row in typed]
    if grade.total_override is not None:
        rows.append(f"{TOTAL} {grade.total_override}")
    if not earlier:  # the folder is new, and its sheets were brought along
        return dict.fromkeys(rows, current)
    return {row: earlier.review.releases.get(row, earlier.review.doubts) for row in rows}


def _uploaded_shares(earlier: GradeRecord | None) -> list[float]:
    if not earlier:
        return []
    if earlier.review.state or not (earlier.score is not None and earlier.max_score):
        return earlier.review.shares
    return [earlier.score / earlier.max_score]  # version 0.1.0 kept only its last mark
