from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from autograder.common.errors import UsageError
from autograder.common.times import read_time
from autograder.gradebook.policy import TEMPLATE, LateRule, read_policy

TORONTO = ZoneInfo("America/Toronto")


@pytest.mark.parametrize(
    ("text", "moment"),
    [
        ("2027-02-03", "2027-02-03T23:59-05:00"),
        ("2027/2/3 17:00", "2027-02-03T17:00-05:00"),
        ("Wednesday, 3 February 2027, 5pm", "2027-02-03T17:00-05:00"),
        ("Feb 3, 2027 12:05 AM", "2027-02-03T00:05-05:00"),
        ("13/02/2027 9:30", "2027-02-13T09:30-05:00"),
        ("2/13/2027 9:30:15", "2027-02-13T09:30:15-05:00"),
        ("2027-07-03 23:59", "2027-07-03T23:59-04:00"),
        ("2027-02-03T12:00Z", "2027-02-03T07:00-05:00"),
        ("2027-02-03 12:00 UTC", "2027-02-03T07:00-05:00"),
        ("2027-02-03 12:00+00:00", "2027-02-03T07:00-05:00"),
        ("2027-02-03 12:00 +05:30", "2027-02-03T01:30-05:00"),
    ],
)
def test_spellings_of_a_time(text, moment):
    assert read_time(text, TORONTO) == datetime.fromisoformat(moment)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("03/02/2027", "day or the month"),
        ("3 Feb", "whole date"),
        ("February 2027", "whole date"),
        ("27-02-03", "year in full"),
        ("2027-02-30", "not a date"),
        ("2027-02-03 23:59 EST", "offset"),
        ("2027-02-03 23:59 UTC+2", "offset"),
        ("2027-03-14 02:30", "clocks change"),
        ("2027-11-07 01:30", "clocks change"),
        ("46421", "date"),
        ("9999-12-31", "not a date"),
        ("2027-02-03 09:1" + "9" * 30, "not a date"),
    ],
)
def test_a_time_that_could_be_misread_is_refused(text, cause):
    with pytest.raises(ValueError, match=cause):
        read_time(text, TORONTO)


@pytest.mark.parametrize(
    ("deadline", "submitted", "rule", "periods"),
    [
        ("2027-02-03 23:59", "2027-02-03 23:59:59", {}, 0),
        ("2027-02-03 23:59", "2027-02-04 00:00", {}, 1),
        ("2027-02-03 23:59", "2027-02-04 23:59:59", {}, 1),
        ("2027-02-03 23:59", "2027-02-05 00:00", {}, 2),
        ("2027-02-03 23:59", "2027-02-04 00:14", {"grace_minutes": 15}, 0),
        ("2027-02-03 23:59", "2027-02-04 00:15", {"grace_minutes": 15}, 1),
        ("2027-11-06 23:59", "2027-11-07 23:50", {}, 1),  # a day of 25 hours
        ("2027-03-13 23:59", "2027-03-15 00:10", {}, 2),  # and one of 23
        ("2027-03-14 01:00", "2027-03-14 03:00", {"per": "hour"}, 1),
    ],
)
def test_how_late(deadline, submitted, rule, periods):
    times = read_time(submitted, TORONTO), read_time(deadline, TORONTO)
    assert LateRule(**rule).periods(*times) == periods


@pytest.mark.parametrize(
    ("rule", "periods", "penalty"),
    [
        ({}, 2, 10),
        ({"of": "maximum"}, 2, 20),
        ({"of": "maximum"}, 9, 50),
        ({"cap_percent": 30}, 9, 15),
        ({"zero_after": 2}, 2, 10),
        ({"zero_after": 2}, 3, 50),
        ({"zero_after": 0}, 0, 0),
    ],
)
def test_what_lateness_costs_on_50_of_100(rule, periods, penalty):
    assert LateRule(percent=10, **rule).penalty(periods, 50, 100) == penalty


def test_the_order_of_day_and_month_can_be_stated():
    assert read_time("03/02/2027", TORONTO, day_first=True).month == 2
    assert read_time("03/02/2027", TORONTO, day_first=False).month == 3
    assert read_time("2027-03-02", TORONTO, day_first=True).month == 3


def policy(tmp_path, text):
    (tmp_path / "policy.toml").write_text(text)
    return read_policy(tmp_path / "policy.toml")


def test_the_template_is_inert_until_it_is_uncommented(tmp_path):
    assert policy(tmp_path, TEMPLATE) == read_policy(tmp_path / "absent.toml")
    settings = [line[2:] for line in TEMPLATE.splitlines() if line[2:3] in "[tdpogczea"]
    read = policy(tmp_path, "\n".join(line for line in settings if not line.startswith("rmat")))
    assert read.deadline == datetime(2027, 2, 3, 23, 59, tzinfo=TORONTO)
    assert (read.late.percent, read.rubric[0].points) == (10, 5)


def test_a_platforms_naive_time_is_on_the_courses_clock(tmp_path):
    read = policy(tmp_path, 'timezone = "asia/tokyo"\ndeadline = 2027-02-03T12:00:00Z')
    assert read.local(datetime(2027, 2, 3, 21)) == read.deadline


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('deadline = "2027-02-03"', "deadline .* no time zone"),
        ('timezone = "Toronto"', "timezone .* America/Toronto"),
        ('timezone = "EST"', "region and a city"),
        ("[late]\npercent = 10", "late needs a `deadline`"),
        ('deadline = 2027-02-03T12:00:00Z\n[late]\nper = "week"', "late.per must be"),
        ("dealine = 1", "try deadline"),
        ("[rubric.style]", "rubric.style.points is missing"),
    ],
)
def test_a_slip_in_the_policy_names_the_key(tmp_path, text, message):
    with pytest.raises(UsageError, match=f"policy.toml: .*{message}"):
        policy(tmp_path, text)
