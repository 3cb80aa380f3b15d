"""The one rule for uploads: a mark goes into one only if nothing about it is in doubt.

Any other mark is held until staff settle the doubt or release the mark. A release covers the
doubts that staff had been shown when they typed it, on the files that were then handed in.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from autograder.submissions.entries import Entry

from . import doubts
from .changes import Basis, Review
from .marks import Hold, Mark
from .platform_record import PlatformRecord
from .policy import Policy
from .staff import RELEASE, TOTAL, Dossier


@dataclass(frozen=True)
class Evidence:
    """Everything besides the mark itself that can put it in doubt."""

    entry: Entry
    dossier: Dossier
    record: PlatformRecord
    policy: Policy
    team: Sequence[Dossier] = ()  # those of everyone who shares the work


def review(
    mark: Mark, evidence: Evidence, basis: Basis, earlier: Basis | None, now: datetime
) -> tuple[Mark, Basis]:
    """Return the mark with its holds, and its basis with what the next run must remember."""
    shares = _uploaded_shares(earlier)
    found = _doubts(mark, evidence, basis, shares) if mark.score is not None else []
    keys = {hold: f"{basis.submission} {hold.reason} {hold.questions}" for hold in found}
    releases = _releases(mark, list(keys.values()), earlier)
    covered = {key for covering in releases.values() for key in covering}
    released = [hold for hold in found if hold.releasable and keys[hold] in covered]
    holds = [hold for hold in found if hold not in released]
    if found:
        mark = replace(mark, holds=holds, released=released)
    if mark.status == "graded" and mark.share not in shares:
        shares = [*shares, mark.share]
    record = evidence.record
    state = f"{mark.status} {mark.share} {record.maximum} {record.last_modified}"
    unchanged = earlier and earlier.review.state == state
    since = earlier.review.since if earlier and unchanged else now.isoformat(" ", "seconds")
    kept = Review(list(keys.values()), releases, shares, state, since)
    return mark, replace(basis, status=mark.status, review=kept)


def _doubts(mark: Mark, evidence: Evidence, basis: Basis, shares: list[float]) -> list[Hold]:
    entry, dossier, record = evidence.entry, evidence.dossier, evidence.record
    found = list(doubts.doubts_about_gradebook(mark, entry, record, shares))
    if mark.total_override is not None:  # nothing else counts towards the mark
        outdated = [item for item in basis.outdated if item == TOTAL]
        return [*found, *doubts.doubts_about_sheets(mark, Dossier(), outdated)]
    return [
        *found,
        *doubts.doubts_about_work(mark, entry),
        *doubts.doubts_about_lateness(mark, dossier, record, evidence.policy),
        *doubts.doubts_about_sheets(mark, dossier, basis.outdated),
        *doubts.doubts_about_team(mark, dossier, evidence.team),
    ]


def _releases(mark: Mark, current: list[str], earlier: Basis | None) -> dict[str, list[str]]:
    """Map each row that releases the mark to the doubts that it covers."""
    rows = [f"{RELEASE} {row.comment}" for row in mark.decisions if row.item == RELEASE]
    if mark.total_override is not None:
        rows.append(f"{TOTAL} {mark.total_override}")
    if not earlier:  # the folder is new, and its sheets were brought along
        return dict.fromkeys(rows, current)
    return {row: earlier.review.releases.get(row, earlier.review.doubts) for row in rows}


def _uploaded_shares(earlier: Basis | None) -> list[float]:
    if not earlier:
        return []
    if earlier.review.state or not (earlier.score is not None and earlier.max_score):
        return earlier.review.shares
    return [earlier.score / earlier.max_score]  # version 0.1.0 kept only its last mark
