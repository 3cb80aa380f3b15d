"""`policy.toml`: the deadline, what lateness costs, and the rubric lines that staff mark."""

import math
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta, tzinfo
from difflib import get_close_matches
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Any, Literal
from zoneinfo import ZoneInfo

from autograder.common.times import read_time
from autograder.course.settings import Amount, Key, Settings, read_settings, rule
from autograder.portable.question import RubricLine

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

# Late days that cost nothing, from one allowance for the whole course.
# [slip_days]
# total = 5
# per_assignment = 2
# earlier = ["../search"]  # the earlier assignments' --out folders; [] for the first

# A rubric line that staff mark. Arad then writes marks-style.csv for you to fill in.
# [rubric.style]
# text = "The code is clear"
# points = 5

# Output folders or downloads to search for copies too. A path starts from this run's --out folder.
# [earlier_terms]
# autumn-2026 = "../../2026/search"
"""

_PERIODS = {"day": timedelta(days=1), "hour": timedelta(hours=1)}
Days = Annotated[int, rule(lambda days: 0 <= days <= 366, "must be from 0 to 366")]
Percent = Annotated[Amount, rule(lambda amount: amount <= 100, "must be at most 100")]


class LateRule(Settings):
    percent: Percent = 0
    per: Literal["day", "hour"] = "day"
    of: Literal["score", "maximum"] = "score"
    grace_minutes: Amount = 0
    cap_percent: Percent = 100
    zero_after: Amount | None = None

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


class SlipDayRule(Settings):
    total: Days
    per_assignment: Days | None = None
    earlier: list[str]  # output folders

    @property
    def most(self) -> int:
        """The most days that a student can spend on this assignment."""
        return self.total if self.per_assignment is None else min(self.total, self.per_assignment)


@dataclass(frozen=True)
class Policy:
    zone: tzinfo | None
    deadline: datetime | None
    late: LateRule
    rubric: tuple[RubricLine, ...]
    day_first: bool | None = None  # in a date like 03/02/2027, as spreadsheets save them
    show_hidden: str = "after_all"  # when feedback may show hidden cases
    earlier_terms: dict[str, str] = field(default_factory=dict)  # folders to search for copies
    slip_days: SlipDayRule | None = None

    def local(self, moment: datetime) -> datetime:
        """Convert a time to the course's time zone. A time with no zone is assumed to be in it."""
        if self.zone and moment.tzinfo:
            return moment.astimezone(self.zone)
        return moment.replace(tzinfo=self.zone) if self.zone else moment


class StaffLine(Settings):
    text: str | None = None
    points: Amount


class PolicySettings(Settings):
    timezone: str = ""
    deadline: Any = None  # text, or one of TOML's dates
    day_first: bool | None = None
    show_hidden: Literal["after_all", "after_own", "never"] = "after_all"
    late: LateRule | None = None
    rubric: dict[str, StaffLine] = {}
    earlier_terms: dict[str, str] = {}
    slip_days: SlipDayRule | None = None


def read_policy(path: Path) -> Policy:
    at, top = Key(path), read_settings(path, PolicySettings, optional=True)
    zone, deadline = _zone(at / "timezone", top.timezone) if top.timezone else None, None
    if top.deadline is not None:
        try:
            deadline = read_time(str(top.deadline), zone, top.day_first)
        except ValueError as error:
            raise (at / "deadline").error(str(error)) from error
        zone = zone or deadline.tzinfo
        deadline = deadline.astimezone(zone)
    elif top.late:
        raise (at / "late").error("needs a `deadline`, on a line above [late]")
    for name in top.rubric:
        if not name.isidentifier():
            raise (at / "rubric" / name).error("needs a one-word name")
    lines = tuple(
        RubricLine(name, line.text or name, line.points) for name, line in top.rubric.items()
    )
    late = top.late or LateRule()
    if top.slip_days and not late.costs_marks:
        raise (at / "slip_days").error("needs a penalty under [late], for when the days run out")
    return Policy(
        zone,
        deadline,
        late,
        lines,
        top.day_first,
        top.show_hidden,
        top.earlier_terms,
        top.slip_days,
    )


def _zone(at: Key, name: str) -> tzinfo:
    zones = files("tzdata").joinpath("zones").read_text("ascii").split()  # zoneinfo opens each
    # "EST" is in the database too, but as a zone that never moves to summer time.
    known = {zone.lower(): zone for zone in zones if "/" in zone or zone == "UTC"}
    if (key := name.strip().lower().replace(" ", "_")) in known:
        return ZoneInfo(known[key])
    near = [zone for zone in sorted(known) if zone.endswith(f"/{key}")]
    example = (near or get_close_matches(key, known, 1) or ["america/toronto"])[0]
    raise at.error(f"must name a region and a city, such as {known[example]}")
