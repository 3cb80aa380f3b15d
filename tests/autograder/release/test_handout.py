import re
from pathlib import Path

import pytest

from autograder.common.errors import UsageError
from autograder.course.lookup import find_assignment
from autograder.release.images import handout_images
from autograder.release.sections import (
    NOT_SET,
    RUBRIC,
    markdown_blocks,
    renumbered,
    without_unset_sections,
)
from tests.autograder.course.helpers import course, edit, run, week

__all__ = ["course", "week"]


def test_code_is_found_however_it_is_fenced_and_holds_no_heading():
    text = "## One\n\n~~~\n## not\n~~~\n\n- item\n\n  ```python title\n  x = 1\n  ```\n\n## Two"
    headings = [text[place] for _, place, _ in markdown_blocks(text, "h2")]
    assert headings == ["## One\n", "## Two"]
    assert [code for *_, code in markdown_blocks(text, "code")] == ["## not\n", "x = 1\n"]


def section(heading, *are_set):
    return f"## {heading}\n\n" + "".join(f"{RUBRIC if s else NOT_SET}\n\n" for s in are_set)


def test_numbers_and_mentions_close_up_around_dropped_questions():
    text = "As in questions 1, 2 and 6, Question 4 and question 1.\n\n" + "".join(
        [
            section("1. A", False),
            section("2. B", True),
            section("3 to 5. C", False, True, True),
            section("6. D", True),
        ]
    )
    text, free = renumbered(text, 1)
    assert free == 5
    assert text.startswith('As in questions 1 and 4, Question 2 and "A" (not set this time).')
    assert re.findall("## (.*)", without_unset_sections(text)) == ["1. B", "2 and 3. C", "4. D"]


def test_only_the_images_that_a_handout_shows_reach_the_kit(week):
    (week / "figures").mkdir()
    for name in ("a map.PNG", "figures/b.svg", "answers.png"):
        (week / name).write_bytes(b"\x89\xff\r\n")
    shown = '![](a%20map.PNG) <img src="./figures/b.svg"> ![](https://example.org/c.png) `![](d)`'
    edit(week / "handout.md", "Fill in", f"{shown} Fill in")
    run("release", "week", "--out", "kit", "--notebook")
    assert Path("kit/a map.PNG").read_bytes() == Path("kit/figures/b.svg").read_bytes()
    assert Path("kit/a map.PNG").read_bytes() == b"\x89\xff\r\n"
    assert not Path("kit/answers.png").exists()


@pytest.mark.parametrize("link", ["gone.png", "hidden/key.png", "../up.png", "assignment.toml"])
def test_an_image_that_is_missing_or_private_is_refused(week, link):
    for name in ("hidden/key.png", "../up.png"):
        (week / name).write_bytes(b"")
    with pytest.raises(UsageError, match=link):
        handout_images(find_assignment("week"), f"![]({link})", ())


@pytest.mark.parametrize("versions", [1, 3])
def test_a_solved_kit_has_its_written_answers(week, versions):
    written = f'written.tree = {{ kind = "game-tree", seed = 1, versions = {versions} }}\n'
    edit(week / "assignment.toml", "[lines]", f"{written}[lines]")
    run("release", "week", "--out", "kit", "--solution")
    assert "Total: 11 / 11" in run("check", "week", "kit")
