"""`policy.toml`: the deadline, what lateness costs, and the rubric lines that staff mark."""

import math
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, tzinfo
from difflib import get_close_matches
from pathlib import Path
from zoneinfo import ZoneInfo, available_timezones

from autograder.assignment.settings import Table, read_table
from autograder.portable.paper import Line

from .times import read_time

POLICY = "policy.toml"
TEMPLATE = """\
# Remove the # from what you need, then run `arad grade` again. No test is rerun.
format = 1

# timezone = "America/Toronto"
# deadline = "2027-02-03 23:59"
# show_hidden = "after_all"  # deadlines, extensions included; or "after_own", or "never"

# [late]
# percent = 10        # for each period, or part of one
# per = "day"         # or "hour"
# of = "score"        # or "maximum"
# grace_minutes = 0
# cap_percent = 100
# zero_after = 5      # periods

# A rubric line that staff mark. Arad then writes marks-style.csv for you to fill in.
# [rubric.style]
# text = "The code is clear"
# points = 5
"""

_SHOW_HIDDEN = ("after_all", "after_own", "never")
_PERIODS = {"day": timedelta(days=1), "hour": timedelta(hours=1)}


@dataclass(frozen=True)
class LateRule:
    percent: float = 0
    per: str = "day"
    of: str = "score"
    grace_minutes: float = 0
    cap_percent: float = 100
    zero_after: float | None = None

    @property
    def costs_marks(self) -> bool:
        return bool(self.percent and self.cap_percent) or self.zero_after is not None

    def periods(self, submitted: datetime, deadline: datetime) -> int:
        """How many days or hours late, counting a part as a whole. Both are in one zone."""
        if not deadline.second:  # 23:59:30 meets a deadline of 23:59
            submitted = submitted.replace(second=0, microsecond=0)
        elapsed = submitted.astimezone(UTC) - deadline.astimezone(UTC)
        if elapsed.total_seconds() <= 60 * self.grace_minutes:
            return 0
        if self.per == "day":  # a day ends at the same time on the clock, even if the clocks change
            elapsed = submitted.replace(tzinfo=None) - deadline.replace(tzinfo=None)
        return max(1, math.ceil(elapsed / _PERIODS[self.per]))

    def penalty(self, periods: int, score: float, maximum: float) -> float:
        if self.zero_after is not None and periods > self.zero_after:
            return score
        share = min(periods * self.percent, self.cap_percent) / 100
        return min(score, round(share * (score if self.of == "score" else maximum), 2))


@dataclass(frozen=True)
class Policy:
    zone: tzinfo | None
    deadline: datetime | None
    late: LateRule
    rubric: tuple[Line, ...]
    day_first: bool | None = None  # in a date like 03/02/2027, as spreadsheets save them
    show_hidden: str = "after_all"  # when feedback may show hidden cases

    def local(self, moment: datetime) -> datetime:
        """On the course's clock, which a naive time is taken to be on already."""
        if self.zone and moment.tzinfo:
            return moment.astimezone(self.zone)
        return moment.replace(tzinfo=self.zone) if self.zone else moment


def read_policy(path: Path) -> Policy:
    top = read_table(path) if path.exists() else Table({}, path)
    top.allow("format", "timezone", "deadline", "day_first", "late", "rubric", "show_hidden")
    if (hidden := top.get("show_hidden", str, "after_all")) not in _SHOW_HIDDEN:
        raise top.error("show_hidden", f"must be one of {', '.join(_SHOW_HIDDEN)}")
    day_first = top.get("day_first", bool, False) if "day_first" in top.values else None
    zone, deadline = _zone(top), None
    if "deadline" in top.values:
        try:
            deadline = read_time(str(top.values["deadline"]), zone, day_first)
        except ValueError as error:
            raise top.error("deadline", str(error)) from error
        zone = zone or deadline.tzinfo
        deadline = deadline.astimezone(zone)
    elif "late" in top.values:
        raise top.error("late", "needs a `deadline`, on a line above [late]")
    rubric = top.table("rubric")
    lines = tuple(_line(rubric, name) for name in rubric)
    return Policy(zone, deadline, _late_rule(top.table("late")), lines, day_first, hidden)


def _zone(top: Table) -> tzinfo | None:
    if not (name := top.get("timezone", str, "")):
        return None
    # "EST" is in the database too, but as a zone that never moves to summer time.
    known = {zone.lower(): zone for zone in available_timezones() if "/" in zone or zone == "UTC"}
    if (key := name.strip().lower().replace(" ", "_")) in known:
        return ZoneInfo(known[key])
    near = [zone for zone in sorted(known) if zone.endswith(f"/{key}")]
    example = (near or get_close_matches(key, known, 1) or ["america/toronto"])[0]
    raise top.error("timezone", f"must name a region and a city, such as {known[example]}")


def _late_rule(late: Table) -> LateRule:
    late.allow("percent", "per", "of", "grace_minutes", "cap_percent", "zero_after")
    for key, choices in {"per": list(_PERIODS), "of": ["score", "maximum"]}.items():
        if late.get(key, str, choices[0]) not in choices:
            raise late.error(key, f'must be "{choices[0]}" or "{choices[1]}"')
    for key in ("percent", "cap_percent"):
        if late.amount(key, 0) > 100:
            raise late.error(key, "must be at most 100")
    return LateRule(
        late.amount("percent", 0),
        late.get("per", str, "day"),
        late.get("of", str, "score"),
        late.amount("grace_minutes", 0),
        late.amount("cap_percent", 100),
        late.amount("zero_after", 0) if "zero_after" in late.values else None,
    )


def _line(rubric: Table, name: str) -> Line:
    if not name.isidentifier():
        raise rubric.error(name, "needs a one-word name")
    line = rubric.table(name)
    line.allow("text", "points")
    if "points" not in line.values:
        raise line.error("points", "is missing")
    return Line(name, line.get("text", str, name), line.amount("points", 0))
