"""A student's feedback page, and the listing of their code."""

import pytest
from bs4 import BeautifulSoup

from autograder.gradebook.pages.listing import code_lines
from tests.autograder.gradebook.classroom import write


def test_the_page_speaks_the_courses_words_and_fits_a_phone(room, page, tmp_path):
    student = "x" * 90
    room.hand_in(student, "max(numbers)")
    room.edit("assignment.toml", "[lines]", 'title = "Sums and more"\n[lines]')
    room.edit("assignment.toml", "edge = {}", 'edge = { text = "Takes `[]`" }')
    room.staff("policy.toml", "[rubric.style]\npoints = 5")
    room.staff("marks.csv", f"student,item,points\n{student},largest,6\nbob,largest.edge,2")
    write(tmp_path / "roster.csv", f"ID,Login\nann,aa1\nbob,bb2\ncy,cc3\n{student},")
    room.grade("--roster", tmp_path / "roster.csv")
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto((room.out / "students" / student / "feedback.html").as_uri())
    assert page.inner_text("h1").startswith("Sums and more")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.locator("#largest .tag").all_inner_texts() == ["basic"]
    assert "Takes []" in page.inner_text("#largest")
    for waived in (student, "bob"):
        assert "✗" not in room.feedback(waived)
    report = BeautifulSoup((room.out / "index.html").read_text("utf-8"), "html.parser")
    assert report.select_one("#students td[title]").contents[0] == "?"
    assert "recorded mark" in room.run("replay", room.out, "BB2")


@pytest.mark.parametrize(
    "text",
    ['s = """<b>\n\n&"""\nx = 1', "\n\n\tif (:\x0c\u2028'\n", "\ufeffdef f():\n  " + "<" * 2000],
)
def test_a_listing_keeps_every_character_on_its_line(text):
    lines = [line.html for line in code_lines("a.py", text)]
    shown = [BeautifulSoup(f"<pre>.{line}</pre>", "html.parser").text[1:] for line in lines]
    assert shown == text.removesuffix("\n").split("\n")


def test_an_excerpt_that_starts_inside_a_string_is_coloured_as_one():
    text = 'def f():\n    """\n' + "    if not\n" * 20 + '    """\n'
    lines = list(code_lines("a.py", text, around=[12]))
    assert [line.number for line in lines] == list(range(8, 17))
    assert all("string" in line.html and "keyword" not in line.html for line in lines)
