"""A scanned exam in the marking desk."""

import html
import re
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from autograder.review.exam_desk import ExamDesk
from autograder.review.exam_views import exam_app
from tests.autograder.exams.scanning.hall import Script, grades, save
from tests.autograder.review.browsing import keys, served


@pytest.fixture
def app(printed, scan):
    """The third student has left their ID out."""
    printed("--copies", 3)
    copies = [Script("quiz/print.pdf", 2 * n, 2) for n in range(3)]
    for copy, student in zip(copies, ("0042", "0077", ""), strict=True):
        copy.sign(student).mark("1a", "b").write("3a", "-12.5").write("4a", "Because")
    copies[1].mark("2a", "a").mark("2a", "b", how="tick+strike")
    scan(save("all.pdf", *(page for copy in copies for page in copy.pages)))
    return exam_app(ExamDesk(Path("quiz").resolve(), "Kim"))


def test_an_exam_is_marked_by_keyboard_alone(app, run, page):
    with served(app) as home:
        page.goto(home)
        keys(page, "p")
        page.get_by_label("Student's ID").fill("0100")
        keys(page, "\nbn")
        expect(page.locator("#key")).to_have_text("a, c")
        keys(page, "a\n")
        expect(page.locator("#last")).to_contain_text("a earns 2 / 4")
        keys(page, "n=")
        assert not Axe().run(page).violations_count
        keys(page, ["ArrowUp"])
        expect(page.locator("#entry")).to_have_value("-25/2")
        keys(page, ["PageDown", *"12.5\n/n=1.5\n0\n"])
        expect(page.get_by_text("No box is waiting.")).to_be_visible()
    run("mark", "quiz")
    assert grades() == {"0042": "6", "0077": "5.5", "0100": "2"}


def test_entries_are_checked_kept_as_text_and_can_be_taken_back(app, run):
    client = app.test_client()

    def field(address, name):
        return re.findall(rf'name="{name}" value="(.*?)"', client.get(address).text)

    (script,) = field("/box/4a", "script")
    refused = client.post("/box/4a", data={"script": script, "text": "7"})
    assert refused.status_code == 409 and "worth only 3" in refused.text
    client.post("/box/4a", data={"script": script, "text": "2"})
    assert field("/box/4a", "script") != [script]
    assert client.get("/box/4a/all").text.count("data:image/jpeg") == 2
    client.post("/box/4a", data={"script": script, "text": ""})
    assert field("/box/4a", "script") == [script]

    unsigned = field("/pages", "page")
    client.post("/pages", data={"page": unsigned, "student": "<i>Cy</i>"})
    for address in ("/pages", f"/script/{unsigned[0]}"):
        assert html.escape("<i>Cy</i>") in client.get(address).text
    client.post("/pages", data={"page": unsigned, "aside": "yes"})
    assert "without a student" not in run("mark", "quiz")
    assert list(grades()) == ["0042", "0077"]
