"""The desk in a real browser."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from autograder.review.names import key_of
from tests.autograder.review.browsing import keys, served
from tests.autograder.review.marker import MARKUP, graded


@pytest.fixture
def home(kim):
    with served(kim.guard.app) as address:
        yield address


def test_a_class_is_marked_by_keyboard_alone(room, page, home):
    page.goto(home)
    keys(page, "nfn")  # Ann: full marks
    keys(page, "lcMind the empty list\ndPoor names\t2\n")  # Bob
    expect(page.locator("#score")).to_have_text("11 / 15")
    expect(page.locator(".row[data-line='4'] ~ .beside .comment")).to_have_count(2)
    keys(page, "n111gWell done\nnm3.5\nn")  # Cy gets the deduction on, off and on; then Dee
    expect(page.locator(".total")).to_have_text("Nobody waits for a person.")
    scores = {student: score for student, (score, _) in graded(room).items()}
    assert scores == {"ann": 15, "bob": 11, "cy": 13, "dee": 11.5, "eve": None}
    said = [(row["comment"], row.get("line")) for row in room.record("bob")["staff"]]
    assert said == [("Mind the empty list", 4), ("Poor names", 4)]
    assert "Well done" in room.feedback("cy")


def test_a_marker_steps_through_the_run_of_the_next_student(page, home):
    page.goto(f"{home}students/{key_of('ann')}")
    keys(page, "n")
    page.locator("details:has(.arad-player) > summary").first.click()
    player = page.locator(".arad-player").first
    player.get_by_role("button", name="First").click()
    expect(player).to_contain_text("Step 1 of")
    player.get_by_role("button", name="Next").click()
    expect(player).to_contain_text("Step 2 of")


def test_a_refused_mark_stops_the_keys_that_follow_it(page, home):
    page.goto(f"{home}students/{key_of('ann')}")
    keys(page, "m9\n")
    expect(page.locator("#problem")).to_contain_text("style takes from 0 to 5")
    expect(page.locator("#points-style")).to_have_value("9")
    page.fill("#points-style", "")


def test_two_tabs_and_unsaved_text_lose_nothing(kim, page, home):
    other = page.context.new_page()
    for tab in (page, other):
        tab.goto(f"{home}students/{key_of('dee')}")
    page.click(".row[data-line='3']")
    page.click("#open-comment")
    page.fill("#comment-line", MARKUP)
    keys(other, "gFrom the other tab\n")
    page.click("#full-style")
    expect(page.locator("#panel")).to_contain_text("From the other tab")
    page.locator("#line-comment button").dblclick()
    expect(page.locator("#code .comment")).to_have_text([MARKUP])
    assert page.locator("img").count() == 0
    assert kim.marks()["dee"] == (13, "graded")


def test_a_group_is_marked_together_but_for_those_left_out(kim, page, home):
    page.goto(home)
    keys(page, "a")
    page.click("section a")
    page.uncheck(f"#member-{key_of('dee')}")
    keys(page, "dNearly right\t-1\n")
    assert (kim.marks()["bob"][0], kim.marks()["dee"][0]) == (9, 8)
    expect(page.locator(f"#member-{key_of('dee')}")).not_to_be_checked()


def test_students_are_found_and_back_returns_to_the_search(page, home):
    page.goto(home)
    keys(page, "s/sonder\n")
    expect(page.locator("h1")).to_have_text("Dee Søndergaard (dee)")
    page.go_back()
    expect(page.locator("#count")).to_have_text("1 of 5")
    keys(page, "?")
    expect(page.locator("#keys")).to_contain_text("Hide names")


def test_the_students_page_is_accessible_and_fits_a_phone(kim, browser, home):
    kim.deduct("bob")
    with browser.new_context(bypass_csp=True, viewport={"width": 375, "height": 700}) as context:
        page = context.new_page()
        page.goto(f"{home}students/{key_of('bob')}")
        assert [fault["id"] for fault in Axe().run(page).response["violations"]] == []
        assert page.evaluate("document.documentElement.scrollWidth") <= 375
