"""The class report of 5,000 students, in a browser."""

import pytest

from autograder.gradebook.grades import final_grade
from autograder.gradebook.pages.rendering import render
from autograder.gradebook.pages.report import ClassReport
from autograder.gradebook.policy import LateRule, Policy
from autograder.gradebook.staff_entries import StaffEntries
from autograder.intake.entries import Entry
from autograder.portable.results import Diagnosis, FailedCase, LineResult, QuestionResult, Result

MARKUP = '<img src=x onerror="throw 1">'
NAMES = {4321: "Zoë Ångström", 1: MARKUP, 25: "Søren Łoś", 36: "Joanna Ek", 47: "Ann Ek"}
EARLY = Diagnosis("early", "Stops too early", "Wait.")


def result(number):
    """Of each ten: one known mistake, two wrong costs, one crash. The last student is refused."""
    student = f"s{number}"
    if number == 4999:
        return Result(student, "search", 10, "refused", MARKUP)
    wrong_cost = 7, None, f"Its path {[number, 'a']} costs {number}."
    failures = [(4, EARLY, "Too dear."), wrong_cost, wrong_cost, (0, None, f"It raised {MARKUP}")]
    line = LineResult("cheapest", "Is cheapest", 10, 10, "passed")
    if number % 10 < len(failures):
        score, mistake, message = failures[number % 10]
        shown = FailedCase(message, False)
        line = LineResult("cheapest", "Is cheapest", score, 10, "failed", 1, mistake, shown)
    return Result(student, "search", 10, questions=[QuestionResult("ucs", "UCS", 9, [line])])


@pytest.fixture(scope="module")
def report_file(tmp_path_factory):
    report, policy = ClassReport("Search", 10), Policy(None, None, LateRule(), ())
    for number in range(5000):
        entry = Entry(f"s{number}", name=NAMES.get(number, ""))
        entry = entry.noting("Two attempts, one missing") if number == 7 else entry
        report.add(final_grade(entry, result(number), StaffEntries(), policy), entry)
    path = tmp_path_factory.mktemp("report") / "index.html"
    path.write_bytes(render("class.html", report=report, changes=[], warnings=[MARKUP]))
    return path


@pytest.fixture
def report(page, report_file):
    page.goto(report_file.as_uri())
    return page


def column(report, number):
    return report.locator(f"#students td:nth-child({number})").all_inner_texts()


def test_it_sums_up_the_class_and_keeps_text_as_text(report):
    assert "4999 of 5000" in report.inner_text(".total")
    assert report.locator("dd").all_inner_texts()[:2] == ["7.8", "10"]
    bars = [text.split()[0] for text in report.locator(".histogram button").all_inner_texts()]
    assert bars == ["500", "0", "0", "0", "500", "0", "0", "1000", "0", "2999"]
    cells = report.locator("#questions td").all_inner_texts()
    assert cells == ["UCS", "7.8 / 10", "78", "60", "10", "", "Is cheapest (2000)"]
    assert report.locator("#unexplained button").all_inner_texts() == ["1000", "500"]
    assert "Could not be read" in report.inner_text("#attention")
    assert report.locator("img").count() == 0
    assert report.locator("*").count() < 1600, "only a page of students should be laid out"


def test_it_sorts_and_pages(report):
    score = report.locator("#students").get_by_role("button", name="Score", exact=True)
    score.click()
    assert set(column(report, 3)) == {"0"}
    score.click()
    assert set(column(report, 3)) == {"10"}
    report.locator("#students").get_by_role("button", name="Student").click()
    report.click("#next")
    assert column(report, 1)[:2] == ["s100", "s101"]
    assert report.inner_text("#count") == "101–200 of 5000"


def test_it_filters(report):
    report.fill("input", "two attempts")
    assert column(report, 1) == ["s7"]
    report.fill("input", "angstrom zoe")
    assert column(report, 1) == ["s4321"]
    assert report.get_attribute("#students td a", "href") == "students/s4321/feedback.html"
    report.click("#mistake button")
    assert report.inner_text("#count") == "1–100 of 500"
    assert set(column(report, 5)) == {"Stops too early"}
    report.fill("input", "refused")
    assert report.inner_text("#count") == "Nobody matches"
    report.click("#clear")
    assert column(report, 1) == ["s4999"]


@pytest.mark.parametrize(
    ("query", "count"),
    [
        ("ann", "1–1 of 1"),
        ("soren los", "1–1 of 1"),
        ("missing", "Nobody matches"),
        ("graded", "1–100 of 4999"),
    ],
)
def test_it_searches_by_status_and_by_the_start_of_a_word(report, query, count):
    report.fill("input", query)
    assert report.inner_text("#count") == count


def test_it_sorts_by_name_and_is_the_same_after_back(report):
    report.fill("input", "graded")
    report.locator("#students").get_by_role("button", name="Name").click()
    assert column(report, 2)[1:3] == ["Ann Ek", "Joanna Ek"]
    report.locator("#unexplained button").first.click()
    report.locator("#students").get_by_role("button", name="Student", exact=True).dblclick()
    report.fill("input", "s1")
    report.click("#next")
    before = column(report, 1), report.inner_text(".controls")
    report.goto("about:blank")
    report.go_back()
    assert (column(report, 1), report.inner_text(".controls")) == before
    assert report.input_value("input") == "s1"


def test_its_headings_stay_in_view_and_its_groups_use_the_rubrics_words(report):
    report.locator("#students td").last.scroll_into_view_if_needed()
    assert report.locator("#students th").first.bounding_box()["y"] >= 0
    assert "UCS: fails “Is cheapest”" in report.inner_text("#unexplained")
